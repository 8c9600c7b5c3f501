//! Birth and survival rules, over any choice of the eight neighbours.

bitflags::bitflags! {
    /// Which of the eight cells around a cell are counted.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Neighbours: u8 {
        const NW = 1 << 0;
        const N = 1 << 1;
        const NE = 1 << 2;
        const W = 1 << 3;
        const E = 1 << 4;
        const SW = 1 << 5;
        const S = 1 << 6;
        const SE = 1 << 7;
    }
}

impl Neighbours {
    /// All eight.
    pub const MOORE: Self = Self::all();
    /// The four that share a side.
    pub const VON_NEUMANN: Self = Self::N.union(Self::W).union(Self::E).union(Self::S);
    /// The six that make a skewed hexagonal grid, as in Golly.
    pub const HEXAGONAL: Self = Self::MOORE.difference(Self::NE.union(Self::SW));

    /// The (dx, dy) of each counted neighbour, in reading order.
    pub fn offsets(self) -> impl Iterator<Item = (i32, i32)> {
        const OFFSETS: [(i32, i32); 8] =
            [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        self.iter().map(|neighbour| OFFSETS[neighbour.bits().trailing_zeros() as usize])
    }
}

/// The counts of live neighbours at which a cell is born and at which it survives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
    neighbours: Neighbours,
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

    /// Bit n of `birth` or `survival` stands for a count of n; counts that cannot occur are
    /// dropped. Birth at 0 gives `None`, since it would fill the whole plane at once.
    pub const fn new(birth: u16, survival: u16, neighbours: Neighbours) -> Option<Self> {
        if birth & 1 != 0 {
            return None;
        }
        let possible = (2 << neighbours.bits().count_ones()) - 1;
        Some(Self { birth: birth & possible, survival: survival & possible, neighbours })
    }

    /// Bit n is set if a dead cell with n live neighbours is born.
    pub const fn birth(self) -> u16 {
        self.birth
    }

    /// Bit n is set if a live cell with n live neighbours survives.
    pub const fn survival(self) -> u16 {
        self.survival
    }

    /// The cells that are counted.
    pub const fn neighbours(self) -> Neighbours {
        self.neighbours
    }

    /// Whether a cell with `count` live neighbours lives in the next generation.
    pub const fn next(self, alive: bool, count: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        count <= 8 && counts >> count & 1 != 0
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}
