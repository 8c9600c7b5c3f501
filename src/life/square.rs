//! 64×64 cells as a matrix of bits: the form in which cells pass between patterns and planes.

use std::iter::from_fn;
use std::num::NonZero;

use super::{Area, Cell};

/// Cells along a side of a square.
pub const SIDE: i32 = 64;

/// One word to a row, top row first, with bit 0 leftmost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Square(pub [u64; SIDE as usize]);

impl Square {
    pub const EMPTY: Self = Self([0; _]);
    pub const FULL: Self = Self([u64::MAX; _]);
    pub const AREA: Area = Area::new(0, 0, SIDE, SIDE);

    /// The columns that hold a live cell.
    fn columns(&self) -> u64 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }

    pub fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    pub fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The sums of the live cells' x and of their y.
    pub fn moments(&self) -> (u32, u32) {
        let sum_of_y = |square: &Self| -> u32 {
            square.0.iter().zip(0..).map(|(row, y)| row.count_ones() * y).sum()
        };
        let mut transposed = self.clone();
        transposed.transpose();
        (sum_of_y(&transposed), sum_of_y(self))
    }

    /// The smallest area that holds every live cell.
    pub fn bounds(&self) -> Option<Area> {
        let top = self.0.iter().position(|&row| row != 0)? as i32;
        let bottom = self.0.iter().rposition(|&row| row != 0)? as i32;
        let columns = self.columns();
        let (left, right) = (columns.trailing_zeros() as i32, columns.ilog2() as i32);
        Some(Area::spanning(Cell::new(left, top), Cell::new(right, bottom)))
    }

    /// Kills every cell outside `area`.
    pub fn clip(&mut self, area: Area) {
        let columns = span(area.x, area.right());
        for (row, y) in self.0.iter_mut().zip(0..) {
            *row &= if y >= area.y && y < area.bottom() { columns } else { 0 };
        }
    }

    /// Kills every cell inside `area`.
    pub fn erase(&mut self, area: Area) {
        let mut inside = self.clone();
        inside.clip(area);
        self.0.iter_mut().zip(inside.0).for_each(|(row, inside)| *row ^= inside);
    }

    /// Adds the cells of `other`, whose top left lies at `at`, less than a side away.
    pub fn add(&mut self, other: &Self, at: Cell) {
        let (down, up) = (at.y.max(0) as usize, (-at.y).max(0) as usize);
        let (right, left) = (at.x.max(0), (-at.x).max(0));
        for (row, source) in self.0[down..].iter_mut().zip(&other.0[up..]) {
            *row |= source << right >> left;
        }
    }

    /// Swaps rows for columns, by exchanging the off-diagonal quarters of ever smaller squares.
    pub fn transpose(&mut self) {
        let mut left_halves = u64::from(u32::MAX);
        for half in [32, 16, 8, 4, 2, 1] {
            for rows in self.0.chunks_exact_mut(2 * half) {
                let (upper, lower) = rows.split_at_mut(half);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let swapped = (*upper >> half ^ *lower) & left_halves;
                    *upper ^= swapped << half;
                    *lower ^= swapped;
                }
            }
            left_halves ^= left_halves << (half / 2);
        }
    }
}

/// A word with bits `from..to` set. Either end may lie outside the word.
pub const fn span(from: i32, to: i32) -> u64 {
    const fn from_bit(bit: i32) -> u64 {
        u64::MAX.unbounded_shl(if bit < 0 { 0 } else { bit as u32 })
    }
    from_bit(from) & !from_bit(to)
}

/// The positions of the set bits, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = i32> {
    from_fn(move || {
        let bit = NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(bit as i32)
    })
}
