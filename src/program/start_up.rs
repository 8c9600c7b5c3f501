//! The clock of a short sequence that plays by itself, such as a machine's start-up.

use crate::ui::{Action, Event, Millis};

/// Where a start-up ends.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Destination {
    Shell,
    /// The Life program, with whatever pattern it has been given.
    Program,
}

/// A sequence in progress. Any key or press ends it, and does nothing else.
#[derive(Clone, Copy, Debug)]
pub struct Sequence {
    began: Millis,
    length: Millis,
    elapsed: Millis,
}

impl Sequence {
    const FRAME: Millis = 50;

    pub fn begin(now: Millis, length: Millis) -> Self {
        Self { began: now, length, elapsed: 0 }
    }

    pub fn is_skipped_by(event: Event) -> bool {
        matches!(event.action, Action::Key(_) | Action::Press(_))
    }

    /// How far it has got, in whole frames.
    pub fn elapsed(self) -> Millis {
        self.elapsed
    }

    /// The sequence at a later time, unless it is over by then.
    pub fn at(self, now: Millis) -> Option<Self> {
        let elapsed = now.saturating_sub(self.began) / Self::FRAME * Self::FRAME;
        (elapsed < self.length).then_some(Self { elapsed, ..self })
    }

    /// When its next frame is due.
    pub fn wake(self) -> Millis {
        self.began + self.elapsed + Self::FRAME
    }
}
