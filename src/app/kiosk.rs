//! Telling whether a visitor is there, and what each one did.

use super::options::Opening;
use crate::script::{Input, Origin};
use crate::ui::{Action, Millis};
use crate::workspace::ScreenPoint;

const COUNTDOWN: Millis = 10_000;
/// A pointer that stays within this, a twentieth of the screen, is only trembling.
const JITTER: i32 = 960;

/// One visit, with nothing in it that tells who made it.
#[derive(Clone, Default, Debug)]
pub struct Visit {
    /// How long ago it began, and how long it was until its last touch.
    pub began: Millis,
    pub length: Millis,
    pub language: String,
    /// The names of what was used, in order, and of the challenges that were solved.
    pub programs: Vec<String>,
    pub tours: Vec<String>,
    pub challenges: Vec<String>,
}

pub struct Kiosk {
    idle: Millis,
    /// The time until everything starts afresh.
    left: Millis,
    /// None while nobody is there.
    visit: Option<Visit>,
    /// What each visit begins from.
    pub(super) opening: Opening,
    is_attracting: bool,
    /// How many parts of the attract loop have been played.
    parts_played: usize,
    /// Where the pointer was when it last really moved.
    anchor: ScreenPoint,
}

impl Kiosk {
    /// What one program's cells may take. With Undo edit, Bring back, the disc and a 4K screen,
    /// everything stays within 256 MiB.
    pub const MEMORY: usize = 24 << 20;

    /// `idle` is how long it waits before the countdown. It starts deserted as soon as its clock
    /// moves, so only a script that acts at once finds it as it was opened.
    pub fn new(idle: Millis) -> Self {
        Self {
            idle,
            left: 1,
            visit: None,
            opening: Opening::default(),
            is_attracting: false,
            parts_played: 0,
            anchor: ScreenPoint::ORIGIN,
        }
    }

    /// Whether an input is a sign of a visitor: a stuck key or a loose mouse could not have made it.
    pub(super) fn is_visitor(&mut self, input: Input, at: ScreenPoint) -> bool {
        let is_visitor = match input.action {
            Action::Key(_) => input.origin != Origin::Repeat,
            Action::Press(_) => true,
            // A touch begins with a move, and it is its press that answers the countdown.
            Action::Move => {
                self.visit.is_some()
                    && self.countdown().is_none()
                    && at.distance(self.anchor) > JITTER
            }
            Action::Release(_) => false,
        };
        if is_visitor {
            self.anchor = at;
        }
        is_visitor
    }

    /// Gives a visitor the whole of the idle time.
    pub(super) fn welcome(&mut self) {
        (self.left, self.is_attracting) = (self.idle + COUNTDOWN, false);
        let visit = self.visit.get_or_insert_default();
        visit.length = visit.began;
    }

    /// Adds a name, once, to one of the lists of any visit.
    pub(super) fn note(&mut self, list: fn(&mut Visit) -> &mut Vec<String>, name: &str) {
        if let Some(list) = self.visit.as_mut().map(list)
            && !list.iter().any(|own| own == name)
        {
            list.push(name.to_owned());
        }
    }

    /// Which of so many parts of the attract loop comes next.
    pub(super) fn next_part(&mut self, parts: usize) -> Option<usize> {
        self.parts_played += 1;
        (self.parts_played - 1).checked_rem(parts)
    }

    /// The idle time does not run out while `is_watched`, as a tour is.
    pub(super) fn pass(&mut self, time: Millis, is_watched: bool) {
        if let Some(visit) = &mut self.visit {
            visit.began += time;
            if is_watched {
                visit.length = visit.began;
            }
        }
        if !is_watched {
            self.left = self.left.saturating_sub(time);
        }
    }

    pub(super) fn is_deserted(&self) -> bool {
        self.left == 0
    }

    pub(super) fn is_attracting(&self) -> bool {
        self.is_attracting
    }

    /// The seconds left, while they are being counted down.
    pub(super) fn countdown(&self) -> Option<u64> {
        (self.left <= COUNTDOWN && self.visit.is_some()).then(|| self.left.div_ceil(1000))
    }

    /// How long it is until the countdown next changes.
    pub(super) fn idle_for(&self) -> Millis {
        self.left - (self.left.saturating_sub(1) / 1000 * 1000).min(COUNTDOWN)
    }

    /// Goes on to the next part of the attract loop once this much time has passed with none
    /// playing, and gives the visit that has ended.
    pub(super) fn attract_after(&mut self, time: Millis) -> Option<Visit> {
        (self.left, self.is_attracting) = (time, true);
        self.visit.take()
    }
}
