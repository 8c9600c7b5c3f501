//! How a grid is cut into tiles.
//!
//! A tile is 56 cells a side, so that a row of it and four cells from each side fill a word. The
//! last column and row of tiles are narrower, which lets a torus of any size close on itself.

use crate::geometry::{Point, Rect, Unit};
use crate::life::{Area, Cell, Edges, Grid};

/// Cells along a side of a whole tile.
pub const SPAN: i32 = 56;

/// Cells borrowed from each neighbouring tile, and so the most generations that one visit can run.
pub const HALO: i32 = 4;

/// The unit that counts tiles, from the top left of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Places {}

impl Unit for Places {}

/// Where a tile lies.
pub type Place = Point<Places>;

/// The cuts along one side of a grid.
#[derive(Clone, Copy, Debug)]
struct Axis {
    start: i32,
    end: i32,
    tiles: i32,
}

impl Axis {
    fn new(start: i32, length: i32) -> Self {
        Self { start, end: start + length, tiles: (length + SPAN - 1) / SPAN }
    }

    /// Where a tile starts. The last takes cells from the one before if it could not fill a halo.
    fn cut(self, tile: i32) -> i32 {
        if tile == self.tiles {
            return self.end;
        }
        (self.start + tile * SPAN).min(self.end - HALO).max(self.start)
    }

    fn tile_of(self, cell: i32) -> i32 {
        if cell >= self.end - HALO { self.tiles - 1 } else { (cell - self.start) / SPAN }
    }

    fn beside(self, tile: i32, step: i32, edges: Edges) -> Option<i32> {
        match tile + step {
            next if (0..self.tiles).contains(&next) => Some(next),
            next => (edges == Edges::Wrap).then(|| next.rem_euclid(self.tiles)),
        }
    }
}

/// Converts between the cells and the tiles of one grid.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub grid: Grid,
    across: Axis,
    down: Axis,
}

impl Layout {
    pub fn new(grid: Grid) -> Self {
        let Area { x, y, width, height, .. } = grid.area();
        Self { grid, across: Axis::new(x, width), down: Axis::new(y, height) }
    }

    /// The tile that holds a cell of the grid.
    pub fn place_of(&self, cell: Cell) -> Place {
        Place::new(self.across.tile_of(cell.x), self.down.tile_of(cell.y))
    }

    /// The cells of a tile.
    pub fn area_of(&self, place: Place) -> Area {
        let (x, y) = (self.across.cut(place.x), self.down.cut(place.y));
        Area::new(x, y, self.across.cut(place.x + 1) - x, self.down.cut(place.y + 1) - y)
    }

    /// The tiles that hold any of `area`.
    pub fn places_under(&self, area: Area) -> Rect<Places> {
        let area = area.intersection(self.grid.area());
        if area.is_empty() {
            return Rect::new(0, 0, 0, 0);
        }
        Rect::spanning(self.place_of(area.top_left()), self.place_of(area.bottom_right()))
    }

    /// One of the 3×3 tiles around `place`, counted in reading order, unless it is past a dead
    /// edge.
    pub fn neighbour(&self, place: Place, direction: usize) -> Option<Place> {
        let (dx, dy) = (direction as i32 % 3 - 1, direction as i32 / 3 - 1);
        let edges = self.grid.edges;
        let x = self.across.beside(place.x, dx, edges)?;
        Some(Place::new(x, self.down.beside(place.y, dy, edges)?))
    }

    /// Whether the 3×3 tiles around `place` are clear of the grid's border, and of the last two rows
    /// and columns, which may not be whole.
    pub fn is_inland(&self, place: Place) -> bool {
        (1..self.across.tiles - 3).contains(&place.x) && (1..self.down.tiles - 3).contains(&place.y)
    }

    /// Whether every tile is large enough to lend a whole halo.
    pub fn fills_halos(&self) -> bool {
        let area = self.grid.area();
        area.width.min(area.height) >= HALO
    }
}

/// The number of tiles in a rectangle of them, as far as it can be counted.
pub const fn count(places: Rect<Places>) -> usize {
    (places.width as usize).saturating_mul(places.height as usize)
}
