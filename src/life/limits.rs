//! The two things that stop long work: time and memory.

use std::time::Duration;

/// Gives the time since some fixed moment. Only a host has a real one.
pub type Clock = fn() -> Duration;

/// How long a piece of work may go on before it yields. Some progress is made however small it is.
#[derive(Clone, Copy, Debug)]
pub struct Budget(Option<(Clock, Duration)>);

impl Budget {
    /// Never spent, so the work runs to its end.
    pub const UNLIMITED: Self = Self(None);

    /// Already spent, so the work does the least that it can.
    pub const SPENT: Self = Self::until(|| Duration::ZERO, Duration::ZERO);

    /// Spent once `clock` reaches `deadline`.
    pub const fn until(clock: Clock, deadline: Duration) -> Self {
        Self(Some((clock, deadline)))
    }

    /// Whether it is time to yield.
    pub fn is_spent(self) -> bool {
        self.0.is_some_and(|(clock, deadline)| clock() >= deadline)
    }

    /// As `is_spent`, for work that goes tile by tile: it looks at the clock only now and then.
    pub(super) fn is_spent_after(self, tiles: usize) -> bool {
        tiles % 512 == 511 && self.is_spent()
    }
}

/// The work would have passed the memory limit, so it was not done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pattern needs more memory than the limit allows")]
pub struct OutOfMemory;
