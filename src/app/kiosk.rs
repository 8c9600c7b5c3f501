//! Telling whether a visitor is there.

use crate::script::{Input, Origin};
use crate::ui::{Action, Millis};
use crate::workspace::ScreenPoint;

const COUNTDOWN: Millis = 10_000;
/// How long the opening screen shows between two tours of the attract loop.
const INTERVAL: Millis = 6000;
/// A pointer that stays within this, a twentieth of the screen, is only trembling.
const JITTER: i32 = 960;

pub struct Kiosk {
    idle: Millis,
    /// The time until everything starts afresh.
    left: Millis,
    is_attracting: bool,
    tours_played: usize,
    /// Where the pointer was when it last really moved.
    anchor: ScreenPoint,
}

impl Kiosk {
    /// What one program's cells may take. With Bring back, the disc and a 4K screen, everything
    /// stays within 256 MiB.
    pub const MEMORY: usize = 24 << 20;

    /// `idle` is how long it waits before the countdown.
    pub fn new(idle: Millis) -> Self {
        Self {
            idle,
            left: idle + COUNTDOWN,
            is_attracting: false,
            tours_played: 0,
            anchor: ScreenPoint::ORIGIN,
        }
    }

    /// Takes an input as a sign of a visitor, unless a stuck key or a loose mouse could have made
    /// it. Says whether it stopped a countdown.
    pub(super) fn watch(&mut self, input: Input, at: ScreenPoint) -> bool {
        let is_counting = self.countdown().is_some();
        let is_visitor = match input.action {
            Action::Key(_) => input.origin != Origin::Repeat,
            Action::Press(_) => true,
            // A touch begins with a move, and it is its press that answers the countdown.
            Action::Move => {
                !self.is_attracting && !is_counting && at.distance(self.anchor) > JITTER
            }
            Action::Release(_) => false,
        };
        if is_visitor {
            self.anchor = at;
            self.welcome();
        }
        is_visitor && is_counting
    }

    /// Gives a visitor the whole of the idle time.
    pub(super) fn welcome(&mut self) {
        (self.left, self.is_attracting) = (self.idle + COUNTDOWN, false);
    }

    pub(super) fn pass(&mut self, time: Millis) {
        self.left = self.left.saturating_sub(time);
    }

    pub(super) fn is_deserted(&self) -> bool {
        self.left == 0
    }

    pub(super) fn is_attracting(&self) -> bool {
        self.is_attracting
    }

    /// The seconds left, while they are being counted down.
    pub(super) fn countdown(&self) -> Option<u64> {
        (self.left <= COUNTDOWN && !self.is_attracting).then(|| self.left.div_ceil(1000))
    }

    /// How long it is until the countdown next changes.
    pub(super) fn idle_for(&self) -> Millis {
        self.left - (self.left.saturating_sub(1) / 1000 * 1000).min(COUNTDOWN)
    }

    /// Goes on with the attract loop, and says which of `count` tours is due.
    pub(super) fn next_tour(&mut self, count: usize) -> Option<usize> {
        (self.left, self.is_attracting) = (self.idle + COUNTDOWN, true);
        let tour = self.tours_played.checked_rem(count)?;
        self.tours_played += 1;
        Some(tour)
    }

    /// Marks the end of one tour of the attract loop.
    pub(super) fn rest(&mut self) {
        self.left = INTERVAL;
    }
}
