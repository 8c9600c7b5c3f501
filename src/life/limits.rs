//! The two things that stop long work: time and memory.

use std::time::Instant;

/// How long a piece of work may go on before it yields. Some progress is made however small it is.
#[derive(Clone, Copy, Debug)]
pub struct Budget(Option<Instant>);

impl Budget {
    /// Never spent, so the work runs to its end.
    pub const UNLIMITED: Self = Self(None);

    /// Spent once the clock reaches `deadline`.
    pub const fn until(deadline: Instant) -> Self {
        Self(Some(deadline))
    }

    /// Whether it is time to yield.
    pub fn is_spent(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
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
