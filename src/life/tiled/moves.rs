//! The ways that a glider can go.

bitflags::bitflags! {
    /// Some moves of one cell diagonally.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Moves: u8 {
        const NORTH_WEST = 1;
        const NORTH_EAST = 2;
        const SOUTH_WEST = 4;
        const SOUTH_EAST = 8;
    }
}

impl Moves {
    /// Just one of them.
    #[inline(always)]
    pub const fn first(self) -> Self {
        Self::from_bits_retain(self.bits() & self.bits().wrapping_neg())
    }

    /// The opposite of each.
    #[inline(always)]
    pub const fn reversed(self) -> Self {
        Self::from_bits_retain(self.bits().reverse_bits() >> 4)
    }

    #[inline(always)]
    pub const fn is_south(self) -> bool {
        self.intersects(Self::SOUTH_WEST.union(Self::SOUTH_EAST))
    }

    #[inline(always)]
    pub const fn is_east(self) -> bool {
        self.intersects(Self::NORTH_EAST.union(Self::SOUTH_EAST))
    }
}
