//! What the frame shows for a while: captions, notices, a script's keys and the flash of a beep.

use super::Exhibit;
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
        self.caption =
            (!caption.is_empty()).then(|| Message { text: caption.to_owned(), until: None });
        self.notice = None;
        self.frame_revision += 1;
    }

    /// Shows a few words for a few seconds, in front of any caption.
    pub fn notice(&mut self, text: impl Into<String>) {
        self.notice = Some(Message { text: text.into(), until: Some(self.now + NOTICE_TIME) });
        self.frame_revision += 1;
    }

    pub(super) fn message(&self) -> Option<&Message> {
        self.notice.as_ref().or(self.caption.as_ref())
    }

    /// Shows the name of a key that a script is pressing, so that a person can follow.
    pub fn show_key(&mut self, name: String) {
        self.key_badge = Some(Message { text: name, until: Some(self.now + KEY_BADGE_TIME) });
        self.frame_revision += 1;
    }

    pub(super) fn flash(&mut self) {
        self.flash_until = Some(self.now + FLASH_TIME);
        self.frame_revision += 1;
    }

    pub(super) fn expire_messages(&mut self) {
        let now = self.now;
        let is_over = |message: &mut Message| message.until.is_some_and(|until| until <= now);
        let ended = [
            self.notice.take_if(is_over).is_some(),
            self.key_badge.take_if(is_over).is_some(),
            self.flash_until.take_if(|until| *until <= now).is_some(),
        ];
        self.frame_revision += u64::from(ended.contains(&true));
    }

    /// How long it is until one of them ends.
    pub(super) fn next_expiry(&self) -> Option<Millis> {
        let messages = [&self.notice, &self.key_badge].into_iter().flatten();
        let ends = messages.filter_map(|message| message.until).chain(self.flash_until);
        ends.min().map(|end| end.saturating_sub(self.now))
    }
}
