//! What a visit reads: a tile's rows, with a halo of four cells from its neighbours all round.
//!
//! Rows are counted from [`LEAD`] above the tile's top, so that none is negative.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x4};

use super::layout::{HALO, SPAN};
use super::moves::Moves;
use super::rows::{INSIDE, QUAD, Rows};
use super::tiles::{EAST, NORTH, SOUTH, Shape, Tile, WEST};
use crate::life::square::span;

/// The number of a tile's top row. Above it are the halo, and the rows that it is delayed into.
pub const LEAD: usize = 2 * QUAD;

/// The number of the row below a whole tile.
const END: usize = LEAD + SPAN as usize;

/// The top, middle or bottom three of the tiles around one.
#[derive(Clone, Copy)]
struct Band<'a>([&'a Rows; 3]);

impl<'a> Band<'a> {
    #[inline(always)]
    fn new(now: &'a [Rows], tile: &Tile, band: usize) -> Self {
        let [west, middle, east] = tile.links.as_chunks::<3>().0[band];
        Self([&now[west as usize], &now[middle as usize], &now[east as usize]])
    }

    /// Some of the middle tile's rows, with the cells that they borrow from each side.
    #[inline(always)]
    fn rows<S: Simd, V: SimdInt<S, Element = u64>>(self, simd: S, shape: Shape, from: usize) -> V {
        let [west, middle, east] = self.0.map(|rows| &rows.0[from..][..V::LEN]);
        V::from_slice(simd, west) >> u32::from(shape.west_width)
            | V::from_slice(simd, middle)
            | V::from_slice(simd, east) << u32::from(shape.width)
    }

    /// One row of a whole tile, likewise.
    #[inline(always)]
    fn row(self, row: usize) -> u64 {
        let [west, middle, east] = self.0;
        west.0[row] >> SPAN | middle.0[row] | east.0[row] << SPAN
    }
}

/// The window of a plain tile, which is read straight from the plane.
pub struct Plain<'a, S> {
    simd: S,
    now: &'a [Rows],
    tile: &'a Tile,
    level: Band<'a>,
}

impl<'a, S: Simd> Plain<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, now: &'a [Rows], tile: &'a Tile) -> Self {
        Self { simd, now, tile, level: Band::new(now, tile, 1) }
    }

    /// A vector of rows, from the start of a quad or within one.
    #[inline(always)]
    pub fn cells(&self, row: usize) -> S::u64s {
        let (simd, shape, length) = (self.simd, Shape::WHOLE, S::u64s::LEN);
        if (LEAD..=END - length).contains(&row) {
            return self.level.rows(simd, shape, row - LEAD);
        }
        let (upper, lower, from) = if row < LEAD {
            (Band::new(self.now, self.tile, 0), self.level, row + QUAD - LEAD)
        } else {
            (self.level, Band::new(self.now, self.tile, 2), row + QUAD - END)
        };
        let last = SPAN as usize - QUAD;
        match from {
            _ if length > QUAD => {
                let [upper, lower]: [u64x4<S>; 2] =
                    [upper.rows(simd, shape, last), lower.rows(simd, shape, 0)];
                S::u64s::from_slice(simd, upper.combine(lower).as_slice())
            }
            ..QUAD => upper.rows(simd, shape, last + from),
            _ => lower.rows(simd, shape, from - QUAD),
        }
    }

    /// A vector of the tile's own rows, counted from its top, once all cells have made a move.
    #[inline(always)]
    pub fn moved(&self, row: usize, way: Moves) -> S::u64s {
        let (simd, shape, last) = (self.simd, Shape::WHOLE, SPAN as usize - 1);
        let from = (row + 1).wrapping_sub(2 * usize::from(way.is_south()));
        let rows: S::u64s = if from <= SPAN as usize - S::u64s::LEN {
            self.level.rows(simd, shape, from)
        } else {
            let own: S::u64s = self.level.rows(simd, shape, row);
            if way.is_south() {
                own.shift_elements_right::<1>(Band::new(self.now, self.tile, 0).row(last))
            } else {
                own.shift_elements_left::<1>(Band::new(self.now, self.tile, 2).row(0))
            }
        };
        (rows >> 1) << (2 * u32::from(way.is_east())) & INSIDE
    }
}

/// Room for the window of a tile on a seam or a dead edge.
#[repr(align(64))]
pub struct Bordered([u64; END + LEAD]);

impl Bordered {
    pub const EMPTY: Self = Self([0; _]);

    /// Copies some rows of a tile, which are counted from its top, and their halo.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, now: &[Rows], tile: &Tile, rows: &Range<usize>) {
        let (height, north) =
            (usize::from(tile.shape.height), usize::from(tile.shape.north_height));
        let [above, level, below] = [0, 1, 2].map(|band| Band::new(now, tile, band));
        // A grid too short to lend a halo runs a generation at a time, and needs only one row.
        self.copy(simd, above, tile.shape, north.saturating_sub(QUAD), LEAD - north.min(QUAD));
        for row in (rows.start.saturating_sub(QUAD)..height.min(rows.end + QUAD)).step_by(QUAD) {
            self.copy(simd, level, tile.shape, row, LEAD + row);
        }
        self.copy(simd, below, tile.shape, 0, LEAD + height);
    }

    #[inline(always)]
    fn copy<S: Simd>(&mut self, simd: S, band: Band, shape: Shape, from: usize, to: usize) {
        band.rows::<S, u64x4<S>>(simd, shape, from).store_slice(&mut self.0[to..][..QUAD]);
    }

    /// A vector of rows.
    #[inline(always)]
    pub fn cells<S: Simd>(&self, simd: S, row: usize) -> S::u64s {
        S::u64s::from_slice(simd, &self.0[row..][..S::u64s::LEN])
    }
}

/// The limits of a tile on a seam or a dead edge, for one visit.
pub struct Border<S: Simd> {
    simd: S,
    /// The tile's own columns, and the row below it.
    columns: u64,
    end: usize,
    /// The columns and the rows that lie just past a dead edge.
    dead_columns: u64,
    dead_rows: [usize; 2],
    /// The rows of the visit, which alone are right in every generation.
    rows: Range<usize>,
    touching: S::u64s,
}

impl<S: Simd> Border<S> {
    /// A row that no window reaches.
    const NO_ROW: usize = 2 * END;

    /// For a visit to some rows, which are counted from the tile's top.
    #[inline(always)]
    pub fn new(simd: S, tile: &Tile, rows: &Range<usize>) -> Self {
        let (east, end) =
            (HALO + i32::from(tile.shape.width), LEAD + usize::from(tile.shape.height));
        let column = |side, bit: i32| u64::from(tile.is_closed(side)) << bit;
        let row = |side, row| if tile.is_closed(side) { row } else { Self::NO_ROW };
        Self {
            simd,
            columns: span(HALO, east),
            end,
            dead_columns: column(WEST, HALO - 1) | column(EAST, east),
            dead_rows: [row(NORTH, LEAD - 1), row(SOUTH, end)],
            rows: LEAD + rows.start..end.min(LEAD + rows.end),
            touching: S::u64s::splat(simd, 0),
        }
    }

    /// The tile's own cells, in a vector of rows.
    #[inline(always)]
    pub fn inside(&self, row: usize) -> S::u64s {
        let (own, none) = (S::u64s::splat(self.simd, self.columns), S::u64s::splat(self.simd, 0));
        self.numbers(row).simd_lt(self.end as i64).select(own, none)
    }

    /// Kills what was born just past a dead edge, in a vector of rows.
    #[inline(always)]
    pub fn fence(&mut self, row: usize, cells: S::u64s) -> S::u64s {
        let ([north, south], dead) = (self.dead_rows.map(|row| row as i64), self.dead_columns);
        let (y, none) = (self.numbers(row), S::u64s::splat(self.simd, 0));
        let is_outermost = y.simd_eq(north + 1) | y.simd_eq(south - 1);
        let rim = is_outermost.select(cells, cells & (dead << 1 | dead >> 1));
        let is_visited = y.simd_ge(self.rows.start as i64) & y.simd_lt(self.rows.end as i64);
        self.touching |= is_visited.select(rim, none);
        (y.simd_eq(north) | y.simd_eq(south)).select(none, cells & !dead)
    }

    /// Whether a live cell has lain against a dead edge.
    #[inline(always)]
    pub fn is_touched(&self) -> bool {
        (self.touching & self.columns).simd_eq(0).any_false()
    }

    /// The numbers of a vector of rows.
    #[inline(always)]
    fn numbers(&self, row: usize) -> S::i64s {
        S::i64s::from_slice(self.simd, &[0, 1, 2, 3, 4, 5, 6, 7][..S::i64s::LEN]) + row as i64
    }
}
