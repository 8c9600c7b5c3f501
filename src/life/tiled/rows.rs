//! The cells of one tile, and two summaries of them.

use std::array::from_fn;

use super::layout::{HALO, SPAN};
use super::moves::Moves;
use crate::life::square::{Square, span};

/// Rows that are copied, compared and woken together, which is also the height of a halo.
pub const QUAD: usize = HALO as usize;

/// The bits of a whole tile's own cells in a row.
pub const INSIDE: u64 = span(HALO, HALO + SPAN);

/// A bit for each quad of a tile, with bit 0 for the top one.
pub type Quads = u16;

/// The quads that hold any of the rows `from..to`.
pub const fn quads_over(from: usize, to: usize) -> Quads {
    (1 << to.div_ceil(QUAD)) - (1 << (from / QUAD))
}

/// One word to a row. The leftmost cell is bit [`HALO`], so a neighbour's cells can be or-ed in on
/// both sides. Bits and rows outside the tile are zero.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Rows(pub [u64; SPAN as usize]);

impl Rows {
    pub const EMPTY: Self = Self([0; _]);

    /// The top left of a square, which must hold no cell outside the tile.
    pub fn from_square(square: &Square) -> Self {
        Self(from_fn(|y| square.0[y] << HALO))
    }

    pub fn to_square(&self) -> Square {
        let mut square = Square::EMPTY;
        square.0.iter_mut().zip(&self.0).for_each(|(to, from)| *to = from >> HALO);
        square
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.chunks(8).all(|rows| union(rows) == 0)
    }

    /// Where the live cells are, in a tile `width` cells wide.
    pub fn extent(&self, width: u8) -> Extent {
        let quads_with = |columns: u64| {
            let quads = self.0.chunks(QUAD).map(|quad| union(quad) & columns != 0);
            quads.rfold(0, |quads, any| quads << 1 | Quads::from(any))
        };
        let rim = (1 << HALO) - 1;
        Extent::new([rim << HALO, u64::MAX, rim << width].map(quads_with))
    }
}

/// The columns in which any of the rows has a live cell.
pub fn union(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |columns, row| columns | row)
}

/// The quads of a tile that hold some cells of interest, such as those that changed: within a halo
/// of its west side, anywhere, and within a halo of its east side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent(pub u64);

impl Extent {
    /// Packs the three into a word, so that they can be worked on together.
    pub const fn new([west, all, east]: [Quads; 3]) -> Self {
        Self(west as u64 | (all as u64) << Quads::BITS | (east as u64) << (2 * Quads::BITS))
    }

    /// As much as matters of a change that drifts. The next pass can only move it, so it cannot reach
    /// the tiles behind.
    #[inline(always)]
    pub const fn ahead(self, way: Moves) -> Self {
        let behind = if way.is_east() { [Quads::MAX, 0, 0] } else { [0, 0, Quads::MAX] };
        Self(self.0 & !Self::new(behind).0)
    }

    /// One of the three, counted from the west.
    pub const fn part(self, column: usize) -> Quads {
        (self.0 >> (column as u32 * Quads::BITS)) as Quads
    }
}

/// A tile's population and a thumbnail of it, in one word so that a whole plane's are quick to
/// read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Census(u64);

impl Census {
    /// Not yet taken.
    pub const UNKNOWN: Self = Self(u64::MAX);

    /// Cells along a side of one dot of the thumbnail.
    pub const DOT: i32 = 8;

    const DOTS: usize = (SPAN / Self::DOT) as usize;

    pub fn of(rows: &Rows) -> Self {
        let population: u64 = rows.0.iter().map(|row| u64::from(row.count_ones())).sum();
        Self(rows.0.chunks(Self::DOT as usize).rfold(population, |census, band| {
            let bytes = (union(band) >> HALO).to_le_bytes();
            let dots = bytes.iter().rfold(0, |dots, &byte| dots << 1 | u64::from(byte != 0));
            census << Self::DOTS | dots
        }))
    }

    pub const fn population(self) -> u64 {
        self.0 >> (Self::DOTS * Self::DOTS)
    }

    /// One word to a row of dots, with bit 0 leftmost.
    pub fn thumbnail(self) -> [u64; Self::DOTS] {
        from_fn(|y| self.0 >> (y * Self::DOTS) & ((1 << Self::DOTS) - 1))
    }
}
