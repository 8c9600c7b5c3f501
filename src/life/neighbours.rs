//! Sets of the eight cells around a cell, and Alan Hensel's letters for their shapes.

bitflags::bitflags! {
    /// Some of the eight cells around a cell.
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

    /// Those at whose (dx, dy) `is_member` holds.
    pub fn from_fn(mut is_member: impl FnMut(i32, i32) -> bool) -> Self {
        let all = Self::MOORE.iter().zip(Self::MOORE.offsets());
        all.filter(|&(_, (dx, dy))| is_member(dx, dy)).map(|(neighbour, _)| neighbour).collect()
    }

    /// All 256 arrangements.
    pub fn arrangements() -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).map(Self::from_bits_retain)
    }

    /// How many there are.
    pub const fn count(self) -> u32 {
        self.bits().count_ones()
    }

    /// The (dx, dy) of each, in reading order.
    pub fn offsets(self) -> impl Iterator<Item = (i32, i32)> {
        const OFFSETS: [(i32, i32); 8] =
            [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        self.iter().map(|neighbour| OFFSETS[neighbour.bits().trailing_zeros() as usize])
    }

    /// The same shape in each of its eight turns and reflections.
    pub fn images(self) -> [Self; 8] {
        let has = |dx, dy| self.offsets().any(|offset| offset == (dx, dy));
        std::array::from_fn(|symmetry| {
            let sign = |bit: usize| if symmetry & bit == 0 { 1 } else { -1 };
            Self::from_fn(|dx, dy| {
                let (dx, dy) = (dx * sign(1), dy * sign(2));
                if symmetry & 4 == 0 { has(dx, dy) } else { has(dy, dx) }
            })
        })
    }

    /// Each shape that `count` neighbours can make, with its letter, in alphabetical order. There
    /// are no letters for 0 or 8.
    pub fn shapes(count: u32) -> impl Iterator<Item = (char, Self)> + Clone {
        SHAPES[count.min(8 - count) as usize].iter().map(move |&(letter, bits)| {
            (letter, Self::from_bits_retain(if count > 4 { !bits } else { bits }))
        })
    }

    /// The letter for its shape.
    pub fn letter(self) -> Option<char> {
        let images = self.images();
        let mut shapes = Self::shapes(self.count());
        shapes.find(|(_, shape)| images.contains(shape)).map(|(letter, _)| letter)
    }
}

/// One arrangement for each letter of the counts up to four. Above that, a letter stands for the
/// cells that are missing.
#[expect(clippy::unusual_byte_groupings, reason = "the groups are the three rows")]
const SHAPES: [&[(char, u8)]; 5] = [
    &[],
    &[('c', 0b000_00_001), ('e', 0b000_00_010)],
    &[
        ('a', 0b000_00_011),
        ('c', 0b000_00_101),
        ('e', 0b000_01_010),
        ('i', 0b000_11_000),
        ('k', 0b000_10_001),
        ('n', 0b001_00_100),
    ],
    &[
        ('a', 0b000_01_011),
        ('c', 0b001_00_101),
        ('e', 0b000_11_010),
        ('i', 0b000_00_111),
        ('j', 0b000_01_110),
        ('k', 0b001_10_010),
        ('n', 0b000_01_101),
        ('q', 0b001_00_110),
        ('r', 0b000_11_001),
        ('y', 0b001_10_001),
    ],
    &[
        ('a', 0b000_01_111),
        ('c', 0b101_00_101),
        ('e', 0b010_11_010),
        ('i', 0b000_11_101),
        ('j', 0b001_11_010),
        ('k', 0b001_10_011),
        ('n', 0b001_00_111),
        ('q', 0b001_10_110),
        ('r', 0b000_11_011),
        ('t', 0b001_11_001),
        ('w', 0b001_01_110),
        ('y', 0b001_10_101),
        ('z', 0b001_11_100),
    ],
];
