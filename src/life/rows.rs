//! The cells of one tile, and two summaries of them.

use std::array::from_fn;

use super::layout::{HALO, SPAN};
use super::square::Square;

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

    pub fn is_empty(&self) -> bool {
        self.0.chunks(8).all(|rows| union(rows) == 0)
    }

    /// Where the live cells are, in a tile `width` cells wide.
    pub fn extent(&self, width: u8) -> Extent {
        let rows_with = |columns: u64| {
            self.0.iter().rfold(0, |rows, &row| rows << 1 | u64::from(row & columns != 0))
        };
        Extent(Extent::columns(width, HALO as usize).map(rows_with))
    }
}

/// The columns in which any of the rows has a live cell.
pub fn union(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |columns, row| columns | row)
}

/// The rows of a tile that hold some cells of interest, such as those that changed: near its west
/// side, anywhere, and near its east side. Bit 0 is the top row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent(pub [u64; 3]);

impl Extent {
    /// The columns of a tile that each of the three parts covers, where "near" is within `margin`.
    #[inline(always)]
    pub const fn columns(width: u8, margin: usize) -> [u64; 3] {
        let (all, near) = (((1 << width) - 1) << HALO, (1 << margin) - 1);
        [near << HALO, all, near << (HALO as usize + width as usize - margin)]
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
