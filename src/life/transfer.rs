//! Lifting, turning and moving a block a band of rows at a time, so that it can be given up.

use super::square::SIDE;
use super::{Area, Block, Cell, Pattern, Plane, Turn};

/// The rows in a band. Across the whole plane, that is a few milliseconds of work.
const BAND: i32 = 4 * SIDE;

/// A block that is being made from other cells, which stay as they are.
#[derive(Clone, Debug)]
pub struct Transfer {
    source: Source,
    /// The part of the source that has yet to be read.
    left: Area,
    made: Block,
}

#[derive(Clone, Debug)]
enum Source {
    Plane,
    Turned(Pattern, Turn),
    Shifted(Pattern, Cell),
}

impl Transfer {
    /// Begins a copy of part of a plane.
    pub fn lifting(area: Area) -> Self {
        Self { source: Source::Plane, left: area, made: Block::empty(area) }
    }

    /// Begins what [`Block::turned`] does at once.
    pub fn turning(block: &Block, turn: Turn) -> Self {
        let source = Source::Turned(block.cells.clone(), turn);
        Self { source, left: block.area, made: Block::empty(turn.of_area(block.area)) }
    }

    /// Begins what [`Block::moved_to`] does at once.
    pub fn moving(block: &Block, top_left: Cell) -> Self {
        let by = top_left - block.area.top_left();
        let source = Source::Shifted(block.cells.clone(), by);
        Self { source, left: block.area, made: Block::empty(block.area.shifted(by)) }
    }

    /// Does one more band, and tells whether that was the last. Only a lift reads `plane`, which
    /// must not change until then.
    pub fn step(&mut self, plane: &Plane) -> bool {
        // Bands end between squares, so that no square is read twice.
        let height = (BAND - self.left.y.rem_euclid(SIDE)).min(self.left.height);
        let (band, made) = (self.left.top_edge(height), &mut self.made);
        match self.source {
            Source::Plane => plane.copy_into(&mut made.cells, band),
            Source::Turned(ref cells, turn) => {
                cells.squares_level_with(band).for_each(|(at, square)| {
                    made.add_turned(at, square, turn);
                });
            }
            Source::Shifted(ref cells, by) => {
                cells.squares_level_with(band).for_each(|(at, square)| {
                    made.cells.add_square(at + by, square);
                });
            }
        }
        self.left = self.left.trimmed(0, height, 0, 0);
        self.left.height == 0
    }

    /// The block, as far as it has been made.
    pub const fn made(&self) -> &Block {
        &self.made
    }
}
