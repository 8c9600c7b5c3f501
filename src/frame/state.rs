//! What the frame remembers, and what it is told of the rest.

use std::rc::Rc;

use super::{About, Catalogue, Command, Page, Place, Shelf, Stopwatch};
use crate::content::Message;
use crate::life::Bitmap;
use crate::ui::Millis;
use crate::workspace::{ScreenPoint, Workspace};

const NOTICE_TIME: Millis = 8000;
const KEY_BADGE_TIME: Millis = 1200;
const FLASH_TIME: Millis = 150;

/// A part of the frame that scrolls.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Scroller {
    /// The placard, or Home.
    Main,
    Panel,
    Messages,
}

#[derive(Clone, Copy)]
pub struct Pointer {
    pub at: Place,
    /// Whether it is a mouse that has moved, and so has an arrow.
    pub is_mouse: bool,
    /// The control that it is over.
    pub hovered: Option<Command>,
    /// The control that it went down on, which acts if it also comes up there.
    pub pressed: Option<Command>,
    /// The list that it went down on, the height at which it did, and the list's offset then.
    pub grip: Option<(Scroller, i32, i32)>,
}

impl Default for Pointer {
    fn default() -> Self {
        Self {
            at: Place::Screen(ScreenPoint::CENTRE),
            is_mouse: false,
            hovered: None,
            pressed: None,
            grip: None,
        }
    }
}

impl Pointer {
    pub fn is_on(&self, command: Command) -> bool {
        self.hovered == Some(command) && (self.is_mouse || self.pressed == Some(command))
    }
}

/// What lasts through a tour.
#[derive(Clone, Copy, Default)]
pub struct Preferences {
    /// By position among those on offer.
    pub language: usize,
    pub large_text: bool,
    /// Whether the Tube is the other way from how it began.
    pub is_tube_switched: bool,
    pub limits_flashing: bool,
    /// Whether a key has been pressed, so that function keys are worth showing.
    pub has_keyboard: bool,
}

#[derive(Default)]
pub struct FrameState {
    pub preferences: Preferences,
    /// The pointer that works the program: a person's, or while one plays, the tour's.
    pub pointer: Pointer,
    /// A person's own, while a tour has the other.
    pub onlooker: Option<Pointer>,
    pub page: Option<Page>,
    pub shelf: Shelf,
    /// The patterns on offer, as they were when last looked for.
    pub catalogue: Rc<Catalogue>,
    /// The entry that the keyboard has picked out.
    pub focus: Option<Command>,
    scroll: [i32; 3],
    pub explaining: bool,
    pub stopwatch: Option<Stopwatch>,
    pub recording: bool,
    /// The pattern that was last chosen, and its subject in the workspace.
    pub about: Option<(About, u64)>,
    pub caption: Option<String>,
    /// What Take it home shows, unless the pattern was too large for it.
    pub qr_code: Option<Rc<Bitmap>>,
    /// Each of these has the time that it has left.
    notice: Option<(Vec<Message>, Millis)>,
    key_badge: Option<(String, Millis)>,
    flash: Option<((), Millis)>,
}

impl FrameState {
    /// Takes down all that belonged to the programs that were on show.
    pub fn clear(&mut self) {
        let Pointer { at, is_mouse, .. } = self.onlooker.unwrap_or(self.pointer);
        let (pointer, catalogue) =
            (Pointer { at, is_mouse, ..Pointer::default() }, self.catalogue.clone());
        *self = Self {
            preferences: self.preferences,
            pointer,
            catalogue,
            recording: self.recording,
            ..Self::default()
        };
    }

    /// The label of the pattern that was last chosen, while that is the one on show.
    pub fn chosen(&self, workspace: &Workspace) -> Option<&About> {
        let (about, subject) = self.about.as_ref()?;
        (*subject == workspace.subject()).then_some(about)
    }

    pub fn pointers(&self) -> impl Iterator<Item = &Pointer> {
        [&self.pointer].into_iter().chain(&self.onlooker)
    }

    pub fn open(&mut self, page: Option<Page>) {
        (self.page, self.focus) = (page, None);
        self.scroll_to(Scroller::Panel, 0);
    }

    pub fn scroll(&self, id: Scroller) -> i32 {
        self.scroll[id as usize]
    }

    pub fn scroll_to(&mut self, id: Scroller, offset: i32) {
        self.scroll[id as usize] = offset;
    }

    /// Shows a caption until the next one. An empty one clears it.
    pub fn say(&mut self, caption: &str) {
        self.caption = (!caption.is_empty()).then(|| caption.to_owned());
        self.notify([]);
    }

    /// Shows some sentences for a few seconds. With none, it clears them.
    pub fn notify(&mut self, messages: impl IntoIterator<Item = Message>) {
        let messages = Vec::from_iter(messages);
        self.notice = (!messages.is_empty()).then_some((messages, NOTICE_TIME));
        self.scroll_to(Scroller::Messages, 0);
    }

    pub fn notice(&self) -> &[Message] {
        self.notice.as_ref().map_or(&[], |(messages, _)| messages)
    }

    /// Shows the name of a key that a script is pressing, so that a person can follow.
    pub fn show_key(&mut self, name: String) {
        self.key_badge = Some((name, KEY_BADGE_TIME));
    }

    pub fn key_badge(&self) -> Option<&str> {
        self.key_badge.as_ref().map(|(name, _)| name.as_str())
    }

    /// Shows a beep.
    pub fn flash(&mut self) {
        self.flash = Some(((), FLASH_TIME));
    }

    pub fn is_flashing(&self) -> bool {
        self.flash.is_some()
    }

    pub fn pass(&mut self, time: Millis) {
        count_down(&mut self.notice, time);
        count_down(&mut self.key_badge, time);
        count_down(&mut self.flash, time);
    }

    /// How long it is until something is taken down.
    pub fn idle_for(&self) -> Option<Millis> {
        [left(&self.notice), left(&self.key_badge), left(&self.flash)].into_iter().flatten().min()
    }
}

fn left<T>(timed: &Option<(T, Millis)>) -> Option<Millis> {
    timed.as_ref().map(|&(_, left)| left)
}

fn count_down<T>(timed: &mut Option<(T, Millis)>, time: Millis) {
    timed.take_if(|(_, left)| {
        *left = left.saturating_sub(time);
        *left == 0
    });
}

/// What tours, the kiosk and the autosave are doing. It is worked out afresh for each scene.
#[derive(Clone, Default)]
pub struct Conditions {
    pub tour: Option<Playback>,
    /// Whether that tour sets the user tasks.
    pub is_challenge: bool,
    /// The challenges that have been solved, by their numbers.
    pub solved: Vec<usize>,
    /// Whether a tour is being recorded.
    pub is_recording: bool,
    /// Whether flashing is limited whatever the user would like.
    pub must_limit_flashing: bool,
    /// The seconds until the kiosk starts afresh.
    pub countdown: Option<u64>,
    pub offer: Option<Offer>,
    /// Why work is not being kept, for as long as it is not.
    pub autosave_failure: Option<String>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Playback {
    Playing,
    Paused,
    /// For Next.
    Waiting,
    /// The user has the program, and something to do in it.
    Task {
        /// If there is one, its words once it has been asked for.
        hint: Option<Option<String>>,
        /// Whether only the program's own commands may be used.
        is_unaided: bool,
    },
    /// To whoever passes the kiosk.
    Attracting,
    /// As the tour itself sees the frame: without the controls that stop it.
    Performing,
}

/// Work that an earlier process left unsaved.
#[derive(Clone)]
pub enum Offer {
    Standing,
    /// The user is being asked whether to delete these.
    Deleting(Vec<Message>),
}
