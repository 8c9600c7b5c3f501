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

impl Turn {
    /// Where an area lies once it has been turned, with its top left where it was.
    pub(super) fn of_area(self, area: Area) -> Area {
        if self.transposes() { Area::at(area.top_left(), area.height, area.width) } else { area }
    }

    const fn transposes(self) -> bool {
        matches!(self, Self::Clockwise | Self::Anticlockwise)
    }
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
    /// A block of dead cells.
    pub fn empty(area: Area) -> Self {
        Self { area, cells: Pattern::default() }
    }

    /// The block with no margins, unless the pattern is empty.
    pub fn trimmed(cells: Pattern) -> Option<Self> {
        Some(Self { area: cells.bounds()?, cells })
    }

    /// The block turned or flipped, with its top left where it was.
    pub fn turned(&self, turn: Turn) -> Self {
        let mut turned = Self::empty(turn.of_area(self.area));
        self.cells.squares().for_each(|(at, square)| turned.add_turned(at, square, turn));
        turned
    }

    /// Adds a square of the block that this one is being turned from.
    pub(super) fn add_turned(&mut self, at: Cell, square: &Square, turn: Turn) {
        let corner = self.area.top_left();
        let (mut at, mut square) = (at - corner, square.clone());
        if turn.transposes() {
            square.transpose();
            at = Cell::new(at.y, at.x);
        }
        if matches!(turn, Turn::Clockwise | Turn::FlipHorizontal) {
            square.0 = square.0.map(u64::reverse_bits);
            at.x = self.area.width - SIDE - at.x;
        } else {
            square.0.reverse();
            at.y = self.area.height - SIDE - at.y;
        }
        self.cells.add_square(corner + at, &square);
    }

    /// The block with its top left at `top_left`.
    pub fn moved_to(&self, top_left: Cell) -> Self {
        let by = top_left - self.area.top_left();
        Self { area: self.area.shifted(by), cells: self.cells.shifted(by) }
    }
}
