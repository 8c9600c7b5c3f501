//! What the frame shows for a while: captions, notices, a script's keys and the flash of a beep.

use super::Exhibit;
use super::stage::Remarks;
use crate::ui::Millis;

const NOTICE_TIME: Millis = 6000;
const KEY_BADGE_TIME: Millis = 1200;
const FLASH_TIME: Millis = 150;

/// Words in the frame. A caption has no end, and stays until it is replaced.
pub struct Message {
    pub text: String,
    pub until: Option<Millis>,
}

impl Exhibit {
    /// Shows a caption until the next one. An empty one clears it.
    pub fn say(&mut self, caption: &str) {
        self.message =
            (!caption.is_empty()).then(|| Message { text: caption.to_owned(), until: None });
        self.frame_revision += 1;
    }

    /// Shows a few words for a few seconds, unless a tour is speaking.
    pub fn notice(&mut self, text: impl Into<String>) {
        if !self.is_touring() {
            self.message = Some(Message { text: text.into(), until: Some(self.now + NOTICE_TIME) });
            self.frame_revision += 1;
        }
    }

    /// Shows the name of a key that a script is pressing, so that a person can follow.
    pub fn show_key(&mut self, name: String) {
        self.key_badge = Some(Message { text: name, until: Some(self.now + KEY_BADGE_TIME) });
        self.frame_revision += 1;
    }

    /// Follows a change of program or pattern, and passes on anything said about it.
    pub(super) fn remark(&mut self, remarks: Remarks) {
        if remarks.is_empty() {
            self.message.take_if(|message| message.until.is_some());
        } else {
            self.notice(remarks.join(" "));
        }
        self.changed();
    }

    pub(super) fn flash(&mut self) {
        self.flash_until = Some(self.now + FLASH_TIME);
        self.frame_revision += 1;
    }

    pub(super) fn expire_messages(&mut self) {
        let now = self.now;
        let is_over = |message: &mut Message| message.until.is_some_and(|until| until <= now);
        let ended = [
            self.message.take_if(is_over).is_some(),
            self.key_badge.take_if(is_over).is_some(),
            self.flash_until.take_if(|until| *until <= now).is_some(),
        ];
        self.frame_revision += u64::from(ended.contains(&true));
    }

    /// How long it is until one of them ends.
    pub(super) fn next_expiry(&self) -> Option<Millis> {
        let messages = [&self.message, &self.key_badge].into_iter().flatten();
        let ends = messages.filter_map(|message| message.until).chain(self.flash_until);
        ends.min().map(|end| end.saturating_sub(self.now))
    }
}
