//! The two forms in which a document holds its cells.

use std::borrow::Cow;
use std::io;

use super::Fault;
use super::canvas::Canvas;
use crate::life::{Cell, Extent, Grid, Leaf, Pattern, Place, Tree};

/// The most squares of 64×64 cells that are written out one by one: about as many as can be read
/// back within the usual memory limit.
const MOST_SQUARES: u64 = 4 << 20;

/// Live cells that can be read and written: a [`Pattern`], which lies on the largest plane and is
/// what the programs take, or a [`Tree`], which may lie anywhere.
pub trait Cells: From<Pattern> {
    /// Whether they may be too large for the largest plane.
    const IS_ENDLESS: bool;

    /// The cells of a canvas: where they were put, if `positioned` and all on the grid, and
    /// otherwise centred.
    fn from_canvas(canvas: Canvas, grid: Grid, positioned: bool) -> Result<Self, Fault>;

    /// A canvas that holds them, and may use `memory` bytes.
    fn into_canvas(self, memory: usize) -> Canvas;

    /// Their least and greatest co-ordinates.
    fn extent(&self) -> Option<Extent>;

    /// Gives the start and length of every unbroken row of live cells, in reading order.
    fn for_each_run(&self, each: impl FnMut(Place, i64) -> io::Result<()>) -> io::Result<()>;

    /// A number of bytes that writing them out cell by cell is sure to take.
    fn least_text(&self) -> u128;

    /// The cells, with `origin` as their (0,0). They must lie within 2^30 of it.
    fn flat(&self, origin: Place) -> Pattern;

    /// The cells as a tree.
    fn tree(&self) -> Cow<'_, Tree>;
}

impl Cells for Pattern {
    const IS_ENDLESS: bool = false;

    fn from_canvas(canvas: Canvas, grid: Grid, positioned: bool) -> Result<Self, Fault> {
        canvas.onto(grid, positioned)
    }

    fn into_canvas(self, memory: usize) -> Canvas {
        Canvas::holding(self, memory)
    }

    fn extent(&self) -> Option<Extent> {
        self.bounds().map(Extent::from)
    }

    fn for_each_run(&self, mut each: impl FnMut(Place, i64) -> io::Result<()>) -> io::Result<()> {
        self.runs().try_for_each(|(at, length)| each((at.x.into(), at.y.into()), length.into()))
    }

    /// A plane's cells are soon found to be too many by writing them.
    fn least_text(&self) -> u128 {
        0
    }

    fn flat(&self, (x, y): Place) -> Pattern {
        self.shifted(Cell::new(-x as i32, -y as i32))
    }

    fn tree(&self) -> Cow<'_, Tree> {
        Cow::Owned(self.clone().into())
    }
}

impl Cells for Tree {
    const IS_ENDLESS: bool = true;

    fn from_canvas(canvas: Canvas, grid: Grid, positioned: bool) -> Result<Self, Fault> {
        canvas.into_tree(grid, positioned)
    }

    fn into_canvas(self, memory: usize) -> Canvas {
        let mut canvas = Canvas::new(memory);
        canvas.set_tree(self);
        canvas
    }

    fn extent(&self) -> Option<Extent> {
        self.bounds()
    }

    fn for_each_run(&self, each: impl FnMut(Place, i64) -> io::Result<()>) -> io::Result<()> {
        Self::for_each_run(self, each)
    }

    /// RLE has a letter for each change within a row, and a digit if the next cell is no change.
    fn least_text(&self) -> u128 {
        let in_row = |row: &u32| {
            let changes = (row ^ row >> 1) & u32::MAX >> 1;
            changes.count_ones() + (changes & !(changes >> 1) & u32::MAX >> 2).count_ones()
        };
        match self.squares(MOST_SQUARES) {
            MOST_SQUARES => u128::MAX,
            _ => self.sum(|leaf: &Leaf| leaf.0.iter().map(in_row).sum()),
        }
    }

    fn flat(&self, origin: Place) -> Pattern {
        self.to_pattern(origin)
    }

    fn tree(&self) -> Cow<'_, Tree> {
        Cow::Borrowed(self)
    }
}
