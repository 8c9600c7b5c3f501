//! What a library pattern is said to do. The tests prove each claim by running the pattern.

use std::fmt::{self, Display};

/// How a pattern behaves. A `shift` is the cells moved in a period, along x and y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Never changes.
    StillLife,
    /// Comes back to itself.
    Oscillator { period: u64 },
    /// Comes back to itself in another place.
    Spaceship { period: u64, shift: (i32, i32) },
    /// Stays where it is and sends out spaceships.
    Gun { period: u64 },
    /// Moves, and grows by what it leaves behind.
    Puffer { period: u64, shift: (i32, i32) },
    /// Turns a glider through a right angle, and carries on.
    Mirror { period: u64 },
    /// Has only still lifes, oscillators and escaping spaceships from generation `lifespan`.
    Methuselah { lifespan: u64 },
    /// Has no cells left at generation `lifespan`.
    Vanishes { lifespan: u64 },
    /// Grows as the square of the generation.
    Quadratic,
    /// Is nothing but copies of itself at generation `period`.
    Replicator { period: u64 },
}

impl Claim {
    /// Reads the form that the library's files use, such as `spaceship 4 1 1`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let word = words.next()?;
        let time = words.next().and_then(|time| time.parse().ok());
        let mut shift = || Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?));
        Some(match word {
            "still" => Self::StillLife,
            "oscillator" => Self::Oscillator { period: time? },
            "spaceship" => Self::Spaceship { period: time?, shift: shift()? },
            "gun" => Self::Gun { period: time? },
            "puffer" => Self::Puffer { period: time?, shift: shift()? },
            "mirror" => Self::Mirror { period: time? },
            "methuselah" => Self::Methuselah { lifespan: time? },
            "vanishes" => Self::Vanishes { lifespan: time? },
            "quadratic" => Self::Quadratic,
            "replicator" => Self::Replicator { period: time? },
            _ => return None,
        })
    }

    /// The usual word for such a pattern.
    pub const fn kind(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator { .. } => "oscillator",
            Self::Spaceship { .. } => "spaceship",
            Self::Gun { .. } => "gun",
            Self::Puffer { .. } => "puffer",
            Self::Mirror { .. } => "mirror",
            Self::Methuselah { .. } | Self::Vanishes { .. } => "methuselah",
            Self::Quadratic => "breeder",
            Self::Replicator { .. } => "replicator",
        }
    }

    /// The generations after which it repeats what it does.
    pub const fn period(self) -> Option<u64> {
        match self {
            Self::StillLife => Some(1),
            Self::Oscillator { period }
            | Self::Spaceship { period, .. }
            | Self::Gun { period }
            | Self::Puffer { period, .. }
            | Self::Mirror { period }
            | Self::Replicator { period } => Some(period),
            Self::Methuselah { .. } | Self::Vanishes { .. } | Self::Quadratic => None,
        }
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = self.kind();
        f.pad(&match (*self, self.period()) {
            (Self::Methuselah { lifespan }, _) => format!("{kind}, settles at {lifespan}"),
            (Self::Vanishes { lifespan }, _) => format!("{kind}, vanishes at {lifespan}"),
            (_, Some(period @ 2..)) => format!("{kind}, period {period}"),
            _ => kind.into(),
        })
    }
}
