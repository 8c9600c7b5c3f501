//! When a remembered result was last used, and whether it has ever been used again.

/// The times that a stamp counts round, from 1.
const TIMES: u8 = 127;

const REUSED: u8 = 128;

/// The oldest age that is told apart. The rest leave room to count on between collections.
const OLDEST: u8 = 80;

/// A time, in sixteenths of a filling of the memory limit, with a bit for reuse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(pub u8);

impl Stamp {
    /// What is used while nobody is counting.
    pub const NONE: Self = Self(0);

    /// How many times the stamp changes while the whole limit is filled.
    pub const PER_FILLING: usize = 16;

    /// The time after this one.
    pub const fn next(self) -> Self {
        Self(self.0 % TIMES + 1)
    }

    /// The stamp for a result that is found again now.
    #[inline(always)]
    pub const fn reused(self) -> Self {
        Self(if self.0 == 0 { 0 } else { self.0 | REUSED })
    }

    pub const fn is_reused(self) -> bool {
        self.0 & REUSED != 0
    }

    /// How many times have passed by `now`.
    pub fn age(self, now: Self) -> u8 {
        match self.0 & !REUSED {
            0 => OLDEST,
            time => ((now.0 + TIMES - time) % TIMES).min(OLDEST),
        }
    }

    /// The same, but in no danger of going round and looking new.
    pub fn renewed(self, now: Self) -> Self {
        if self.age(now) == OLDEST { Self(self.0 & REUSED) } else { self }
    }
}
