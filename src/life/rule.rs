//! Two-state rules on the 3×3 cells around a cell.

use super::Neighbours;

/// The numbers of live neighbours that give life: bit n stands for n of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counts {
    /// Those at which a dead cell is born.
    pub birth: u16,
    /// Those at which a live cell survives.
    pub survival: u16,
}

impl Counts {
    /// Whether a cell with `count` live neighbours lives in the next generation.
    pub const fn next(self, alive: bool, count: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts >> count & 1 != 0
    }
}

/// What becomes of a cell in each of the 512 arrangements of it and its neighbours. Birth with no
/// neighbours is never allowed, since it would fill the whole plane at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// For a dead cell and a live one, a bit for each arrangement of live neighbours.
    outcomes: [[u8; 32]; 2],
    neighbours: Neighbours,
    counts: Option<Counts>,
}

impl Rule {
    /// B3/S23.
    pub const CONWAY: Self = Self::new(0b1000, 0b1100, Neighbours::MOORE).unwrap();
    /// B36/S23.
    pub const HIGHLIFE: Self = Self::new(0b100_1000, 0b1100, Neighbours::MOORE).unwrap();
    /// B34/S34.
    pub const THREE_FOUR: Self = Self::new(0b1_1000, 0b1_1000, Neighbours::MOORE).unwrap();
    /// B13/S13V, in which every pattern copies itself.
    pub const FREDKIN: Self = Self::new(0b1010, 0b1010, Neighbours::VON_NEUMANN).unwrap();

    /// A rule that counts some neighbours. Bit n of `birth` or `survival` stands for a count of n;
    /// counts that cannot occur are dropped. Birth at 0 gives `None`.
    pub const fn new(birth: u16, survival: u16, neighbours: Neighbours) -> Option<Self> {
        if birth & 1 != 0 {
            return None;
        }
        let possible = (2 << neighbours.count()) - 1;
        let counts = Counts { birth: birth & possible, survival: survival & possible };
        let (mut outcomes, mut case) = ([[0; 32]; 2], 0);
        while case < 512 {
            let (alive, live) = (case / 256, case % 256);
            if counts.next(alive == 1, (live as u8 & neighbours.bits()).count_ones()) {
                outcomes[alive][live / 8] |= 1 << (live % 8);
            }
            case += 1;
        }
        Some(Self { outcomes, neighbours, counts: Some(counts) })
    }

    /// The rule whose [`Self::next`] is `next`, unless that has birth with no neighbours.
    pub fn from_fn(next: impl Fn(bool, Neighbours) -> bool) -> Option<Self> {
        let mut outcomes = [[0; 32]; 2];
        let mut neighbours = Neighbours::empty();
        for alive in [false, true] {
            for live in Neighbours::arrangements() {
                let (lives, case) = (next(alive, live), usize::from(live.bits()));
                outcomes[usize::from(alive)][case / 8] |= u8::from(lives) << (case % 8);
                neighbours.extend(live.iter().filter(|&one| next(alive, live - one) != lives));
            }
        }
        // Counts are read off one arrangement each, and kept if they give the same table.
        let counts = |alive| {
            let first = |count| neighbours.iter().take(count).collect();
            (0..=8).map(|count| u16::from(next(alive, first(count))) << count).sum()
        };
        let counting = Self::new(counts(false), counts(true), neighbours)?;
        let counts = counting.counts.filter(|_| counting.outcomes == outcomes);
        Some(Self { outcomes, neighbours, counts })
    }

    /// The counts of a totalistic rule. `None` if it matters where the neighbours lie.
    pub const fn counts(self) -> Option<Counts> {
        self.counts
    }

    /// The counts that give life wherever the neighbours lie.
    pub fn sure_counts(self) -> Counts {
        let counts = |alive| {
            let fatal = Neighbours::arrangements().filter(|&live| !self.next(alive, live));
            let possible = (2 << self.neighbours.count()) - 1;
            fatal.fold(possible, |counts, live| counts & !(1 << (live & self.neighbours).count()))
        };
        Counts { birth: counts(false), survival: counts(true) }
    }

    /// The cells that it looks at.
    pub const fn neighbours(self) -> Neighbours {
        self.neighbours
    }

    /// Whether a cell with these live neighbours lives in the next generation.
    pub const fn next(&self, alive: bool, live: Neighbours) -> bool {
        let case = live.bits() as usize;
        self.outcomes[alive as usize][case / 8] >> (case % 8) & 1 != 0
    }

    /// Whether it treats a pattern alike however that is turned or reflected.
    pub fn is_isotropic(&self) -> bool {
        let alike = |alive, live: Neighbours| {
            live.images().iter().all(|&image| self.next(alive, image) == self.next(alive, live))
        };
        Neighbours::arrangements().all(|live| alike(false, live) && alike(true, live))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}
