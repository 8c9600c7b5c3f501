//! Cell co-ordinates, and the size and edges of a plane.

use super::Extent;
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

/// The size and edges of a plane. A side of 0 is endless in a [`Universe`](super::Universe), as in
/// Golly, and [`Grid::MAX_SIDE`] in a [`Plane`](super::Plane).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    /// Cells across.
    pub width: u32,
    /// Cells down.
    pub height: u32,
    /// What lies beyond the border.
    pub edges: Edges,
}

impl Grid {
    /// The most cells that a file or a program can give a side.
    pub const MAX_SIDE: u32 = 65_536;

    /// The side of a plane that stands in for an endless one.
    pub(super) const LONGEST_SIDE: u32 = 2_000_000_000;

    /// The endless plane, or else the largest with dead edges.
    pub const FULL: Self = Self { width: 0, height: 0, edges: Edges::Dead };

    /// The largest plane, with its edges joined. It is never endless.
    pub const TORUS: Self = Self { edges: Edges::Wrap, ..Self::FULL };

    /// Every cell of the grid. As in Golly, (0,0) is in the middle.
    pub const fn area(self) -> Area {
        const fn side(cells: u32) -> i32 {
            (if cells == 0 || cells > Grid::LONGEST_SIDE { Grid::MAX_SIDE } else { cells }) as i32
        }
        Area::around(Cell::ORIGIN, side(self.width), side(self.height))
    }

    /// The same grid with no endless side, as a plane takes it.
    pub const fn bounded(self) -> Self {
        let area = self.area();
        Self { width: area.width as u32, height: area.height as u32, ..self }
    }

    /// Its width and height, where they are not endless.
    pub fn sides(self) -> [Option<u32>; 2] {
        let Self { width, height, .. } = if self == Self::TORUS { self.bounded() } else { self };
        [width, height].map(|side| (side != 0).then_some(side))
    }

    /// Whether it is joined one way and endless the other, which no plane can be.
    pub fn is_tube(self) -> bool {
        self.edges == Edges::Wrap && self.sides().contains(&None)
    }

    /// The fewest cells between `cells` and an edge or seam, or `None` if they stick out.
    pub fn gap_around(self, cells: Extent) -> Option<u64> {
        let gaps = cells.gaps_within(self.area().into()).into_iter().zip(self.sides());
        let least = gaps.filter_map(|(gap, side)| side.and(Some(gap))).min();
        least.map_or(Some(u64::MAX), |gap| gap.try_into().ok())
    }

    /// The generations for which cells inside the grid are sure to run as on the endless plane.
    pub(super) fn clearance(self, cells: Extent) -> u64 {
        self.gap_around(cells).unwrap_or(0)
    }
}
