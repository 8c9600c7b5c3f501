//! A rectangle of cells that can be turned and moved.

use super::square::{SIDE, Square};
use super::{Area, Cell, Pattern};

/// A quarter turn or a reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    /// Left and right change places.
    FlipHorizontal,
    /// Top and bottom change places.
    FlipVertical,
}

/// A rectangle of cells, dead margins and all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Where it lies.
    pub area: Area,
    /// Its live cells, at their own co-ordinates inside `area`.
    pub cells: Pattern,
}

impl Block {
    /// The block with no margins, unless the pattern is empty.
    pub fn trimmed(cells: Pattern) -> Option<Self> {
        Some(Self { area: cells.bounds()?, cells })
    }

    /// The block turned or flipped, with its top left where it was.
    pub fn turned(&self, turn: Turn) -> Self {
        let Area { width, height, .. } = self.area;
        let corner = self.area.top_left();
        let transposed = matches!(turn, Turn::Clockwise | Turn::Anticlockwise);
        let (width, height) = if transposed { (height, width) } else { (width, height) };
        let mut cells = Pattern::default();
        for (at, square) in self.cells.squares() {
            let (mut at, mut square): (Cell, Square) = (at - corner, square.clone());
            if transposed {
                square.transpose();
                at = Cell::new(at.y, at.x);
            }
            if matches!(turn, Turn::Clockwise | Turn::FlipHorizontal) {
                square.0 = square.0.map(u64::reverse_bits);
                at.x = width - SIDE - at.x;
            } else {
                square.0.reverse();
                at.y = height - SIDE - at.y;
            }
            cells.add_square(corner + at, &square);
        }
        Self { area: Area::at(corner, width, height), cells }
    }

    /// The block with its top left at `top_left`.
    pub fn moved_to(&self, top_left: Cell) -> Self {
        let by = top_left - self.area.top_left();
        Self { area: self.area.shifted(by), cells: self.cells.shifted(by) }
    }
}
