//! Cell co-ordinates, and the size and edges of a plane.

use crate::geometry::{Point, Rect, Unit};

/// The unit of positions on a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cells {}

impl Unit for Cells {}

/// The position of a cell.
pub type Cell = Point<Cells>;

/// A rectangle of cells.
pub type Area = Rect<Cells>;

/// What lies beyond the border of a plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edges {
    /// Cells that never live.
    #[default]
    Dead,
    /// The opposite border, as on a torus.
    Wrap,
}

/// The size and edges of a plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    /// Cells across; 0 stands for [`Grid::MAX_SIDE`].
    pub width: u32,
    /// Cells down; 0 stands for [`Grid::MAX_SIDE`].
    pub height: u32,
    /// What lies beyond the border.
    pub edges: Edges,
}

impl Grid {
    /// The most cells that a side can have.
    pub const MAX_SIDE: u32 = 65_536;

    /// The largest plane, with dead edges.
    pub const FULL: Self = Self { width: 0, height: 0, edges: Edges::Dead };

    /// The largest plane, with its edges joined.
    pub const TORUS: Self = Self { edges: Edges::Wrap, ..Self::FULL };

    /// Every cell of the grid. As in Golly, (0,0) is in the middle.
    pub const fn area(self) -> Area {
        const fn side(cells: u32) -> i32 {
            (if cells == 0 || cells > Grid::MAX_SIDE { Grid::MAX_SIDE } else { cells }) as i32
        }
        Area::around(Cell::ORIGIN, side(self.width), side(self.height))
    }
}
