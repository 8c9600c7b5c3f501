//! One tile's part in a pass: its stale quads are copied out with a halo all round, as a *window*,
//! and copied back when the generations have been run.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32, u64x4};

use super::layout::{HALO, SPAN};
use super::rows::{Extent, QUAD, Quad, Quads, Rows};
use super::tiles::{Id, Shape, Tile};

/// Quads in the window of a whole tile.
pub const TALLEST_WINDOW: usize = SPAN as usize / QUAD + 2;

/// The quads of one tile that a pass must work out, and what came of it.
#[derive(Clone, Debug)]
pub struct Visit {
    pub id: Id,
    /// From the first stale quad to the last.
    stale: Range<u8>,
    /// The quad of the strip at which its window starts.
    pub offset: u8,
    /// The cells that differ from those that they overwrote.
    pub change: Extent,
}

impl Visit {
    /// A visit to the stale quads of a tile, which must have some.
    pub fn new(id: Id, stale: Quads) -> Self {
        let stale = u32::from(stale);
        let stale = stale.trailing_zeros() as u8..stale.ilog2() as u8 + 1;
        Self { id, stale, offset: 0, change: Extent::default() }
    }

    /// The quads that are stale again if it is not made.
    pub fn stale(&self) -> Quads {
        (1 << self.stale.end) - (1 << self.stale.start)
    }

    /// About how many rows its window has.
    pub fn cost(&self) -> usize {
        (self.quads(Shape::WHOLE).len() + 2) * QUAD
    }

    /// The quads that it works out. A tile that ends within a quad is worked out whole, so that the
    /// halo below never comes from two tiles.
    #[inline(always)]
    pub fn quads(&self, shape: Shape) -> Range<usize> {
        if shape.ends_within_quad() {
            return 0..shape.quads();
        }
        self.stale.start.into()..self.stale.end.into()
    }

    /// The row of the strip at which its top row lies after some generations.
    pub fn start(&self, generations: usize) -> usize {
        (usize::from(self.offset) + 1) * QUAD - generations
    }

    /// Copies its rows out of a window, and notes how they differ from those that they replace.
    #[inline(always)]
    pub fn scatter<S: Simd>(&mut self, simd: S, shape: Shape, rows: &mut [u64], next: &mut Rows) {
        if shape.ends_within_quad() {
            rows[shape.height.into()..][..QUAD].fill(0);
        }
        let quads = self.quads(shape);
        let (old, new) = (&mut next.0.as_chunks_mut().0[quads.clone()], rows.as_chunks().0);
        let change = match old.split_at_mut_checked(8) {
            None => overwrite(simd, shape, old, new).0,
            Some((upper, lower)) => {
                overwrite(simd, shape, upper, new).0
                    | overwrite(simd, shape, lower, &new[8..]).0 << 8
            }
        };
        self.change = Extent(change << quads.start);
    }
}

/// Writes up to eight quads over older ones, and returns how they differ. Rows are compared by the
/// byte, since the first and last of a whole tile's hold just the cells that its neighbours borrow.
#[inline(always)]
fn overwrite<S: Simd>(simd: S, shape: Shape, old: &mut [Quad], new: &[Quad]) -> Extent {
    let inside = u64x4::splat(simd, ((1 << shape.width) - 1) << HALO);
    let zero = u8x32::splat(simd, 0);
    let mut changed = zero;
    for ((old, new), bit) in old.iter_mut().zip(new).zip([1, 2, 4, 8, 16, 32, 64, 128]) {
        let new = u64x4::load_array_ref(simd, new) & inside;
        let same = new.to_bytes().simd_eq(u64x4::load_array_ref(simd, old).to_bytes());
        new.store_array(old);
        changed |= same.select(zero, u8x32::splat(simd, bit));
    }
    let (upper, lower) = u64x4::from_bytes(changed).split();
    let [even, odd] = (upper | lower).to_array();
    let bytes = even | odd;
    let all = [32, 16, 8].into_iter().fold(bytes, |any, half| any | any >> half);
    let east = if shape.width == SPAN as u8 { bytes >> 56 } else { all };
    Extent::new([bytes, all, east].map(|byte| Quads::from(byte as u8)))
}

/// A tile among its neighbours, from which windows are read.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub now: &'a [Rows],
    pub tile: &'a Tile,
    pub shape: Shape,
}

impl Source<'_> {
    /// Copies the halo that lies above the tile.
    #[inline(always)]
    pub fn gather_north<S: Simd>(self, simd: S, halo: &mut Quad) {
        let end = usize::from(self.shape.north_height);
        self.copy(simd, 0, end.saturating_sub(QUAD), halo);
        if end < QUAD {
            // So short a grid runs a generation at a time, and needs only the nearest row.
            halo[QUAD - 1] = halo[end - 1];
        }
    }

    /// Copies all the rest of the window around some quads.
    #[inline(always)]
    pub fn gather<S: Simd>(self, simd: S, quads: Range<usize>, window: &mut [Quad]) {
        let (from, to) = (quads.start.saturating_sub(1), self.shape.quads().min(quads.end + 1));
        let own = &mut window[usize::from(quads.start == 0)..][..to - from];
        self.copy(simd, 1, from * QUAD, own.as_flattened_mut());
        if quads.end == self.shape.quads() {
            let end = QUAD + usize::from(self.shape.height) - quads.start * QUAD;
            self.copy(simd, 2, 0, &mut window.as_flattened_mut()[end..][..QUAD]);
        }
    }

    /// Fills whole quads from the top, middle or bottom three of the tiles, from row `from` on.
    #[inline(always)]
    fn copy<S: Simd>(self, simd: S, band: usize, from: usize, to: &mut [u64]) {
        let (links, length) = (self.tile.links.as_chunks::<3>().0[band], to.len());
        let rows = |side: usize| &self.now[links[side] as usize].0[from..][..length];
        let (west, middle, east) = (rows(0), rows(1), rows(2));
        let widths = (self.shape.west_width.into(), self.shape.width.into());
        let sides = [west, middle, east];
        if length < S::u64s::LEN {
            return join::<S, u64x4<S>>(simd, sides, widths, 0, to);
        }
        // The last vector may overlap the one before, which takes less time than a shorter one.
        let (mut at, last) = (0, length - S::u64s::LEN);
        while at < last {
            join::<S, S::u64s>(simd, sides, widths, at, to);
            at += S::u64s::LEN;
        }
        join::<S, S::u64s>(simd, sides, widths, last, to);
    }
}

/// Copies a vector of rows from `at`, with the cells that they borrow from each side.
#[inline(always)]
fn join<S: Simd, V: SimdInt<S, Element = u64>>(
    simd: S,
    [west, middle, east]: [&[u64]; 3],
    (west_width, width): (u32, u32),
    at: usize,
    to: &mut [u64],
) {
    let west = V::from_slice(simd, &west[at..][..V::LEN]) >> west_width;
    let east = V::from_slice(simd, &east[at..][..V::LEN]) << width;
    (west | V::from_slice(simd, &middle[at..][..V::LEN]) | east)
        .store_slice(&mut to[at..][..V::LEN]);
}
