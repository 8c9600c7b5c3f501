//! The inner loop: runs the stale rows of many tiles as one tall picture, a word wide.
//!
//! Each visit copies its rows into the strip with a halo of four cells all round. These windows are
//! simply stacked. What leaks from one into the next spoils a cell a generation, so after four
//! generations it has eaten the halos and no more. The circuit thus has one long, plain loop, and a
//! tile in which only a glider moves costs only the rows near the glider.

use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use super::circuit::{Circuit, LANES};
use super::layout::{HALO, SPAN};
use super::rows::{Extent, Rows, union};
use super::square::{ones, span};
use super::tiles::{EAST, Id, NORTH, SOUTH, Tile, WEST};

/// Rows that are copied at once, which is also the height of a halo.
const QUAD: usize = HALO as usize;

/// Rows in the window of a whole tile.
const TALLEST_WINDOW: usize = SPAN as usize + 2 * QUAD;

/// Rows in a strip: enough to keep the processor busy, and few enough to stay in its nearest cache.
const STRIP_ROWS: usize = 768;

/// The rows of one tile that a pass must work out, and what came of it.
#[derive(Clone, Debug)]
pub struct Visit {
    pub id: Id,
    top: u8,
    bottom: u8,
    /// Where its window starts in the strip.
    offset: u16,
    /// The cells that differ from those that they overwrote.
    pub change: Extent,
}

impl Visit {
    /// A visit to the stale rows of a tile, which must have some.
    pub fn new(id: Id, tile: &Tile, stale: u64) -> Self {
        let top = stale.trailing_zeros() as usize / QUAD * QUAD;
        let bottom = (stale.ilog2() as usize / QUAD + 1) * QUAD;
        // The halo below must come from one tile, not two.
        let bottom = if bottom + QUAD > tile.height.into() { tile.height } else { bottom as u8 };
        Self { id, top: top as u8, bottom, offset: 0, change: Extent::default() }
    }

    /// The rows that it covers, as bits.
    pub fn rows(&self) -> u64 {
        span(self.top.into(), self.bottom.into())
    }

    /// The rows of the strip that its window takes.
    pub fn window_height(&self) -> usize {
        self.height().next_multiple_of(QUAD) + 2 * QUAD
    }

    fn height(&self) -> usize {
        usize::from(self.bottom - self.top)
    }

    /// Where its top row lies in the strip after some generations.
    fn start(&self, generations: usize) -> usize {
        usize::from(self.offset) + QUAD - generations
    }
}

/// What every visit of a pass reads.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub level: Level,
    pub circuit: &'a Circuit,
    /// Generations to run.
    pub stride: usize,
    pub tiles: &'a [Tile],
    pub now: &'a [Rows],
}

/// Some visits, with the only rows that they write: those of the tiles from `first` onwards.
pub struct Share<'a> {
    pub visits: &'a mut [Visit],
    pub next: &'a mut [Rows],
    pub first: Id,
}

impl Share<'_> {
    /// Splits off the visits from `index` onwards. All must be in the order of their ids.
    pub fn split_off(&mut self, index: usize) -> Option<Self> {
        let first = self.visits.get(index)?.id;
        let next = self.next.split_off_mut((first - self.first) as usize..)?;
        Some(Self { visits: self.visits.split_off_mut(index..)?, next, first })
    }
}

/// What a strip has been filled with.
#[derive(Default)]
struct Stack {
    visits: usize,
    rows: usize,
    /// A bit for each visit to a tile on a dead edge.
    on_edge: u64,
}

/// Room for the windows, and for the circuit to read past the last.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Strip([u64; STRIP_ROWS + 2 * LANES]);

impl Strip {
    pub const EMPTY: Self = Self([0; _]);

    /// Makes the visits, and tells whether a live cell lay against a dead edge.
    pub fn run(&mut self, pass: Pass, share: Share) -> bool {
        dispatch!(pass.level, simd => self.run_with(simd, pass, share))
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, pass: Pass, mut share: Share) -> bool {
        let mut touched_edge = false;
        while !share.visits.is_empty() {
            let Stack { visits, rows, on_edge } = self.stack(simd, pass, share.visits);
            let (batch, rest) = share.visits.split_at_mut(visits);
            for generation in 0..pass.stride {
                for index in ones(on_edge) {
                    let visit = &batch[index as usize];
                    touched_edge |= self.fence(&pass.tiles[visit.id as usize], visit, generation);
                }
                pass.circuit.step(simd, &mut self.0[..rows.next_multiple_of(LANES) + 2]);
            }
            for visit in batch {
                let next = &mut share.next[(visit.id - share.first) as usize];
                visit.change = self.scatter(simd, pass, visit, next);
            }
            share.visits = rest;
        }
        touched_edge
    }

    /// Gathers as many of the visits' windows as fit.
    #[inline(always)]
    fn stack<S: Simd>(&mut self, simd: S, pass: Pass, visits: &mut [Visit]) -> Stack {
        let mut stack = Stack::default();
        // The tile, if any, whose last row is the last in the strip but for its halo.
        let mut open_end = Id::MAX;
        for visit in visits.iter_mut().take(u64::BITS as usize) {
            if stack.rows + TALLEST_WINDOW > STRIP_ROWS {
                break;
            }
            let tile = &pass.tiles[visit.id as usize];
            // Windows that meet across a seam need no halos between them.
            if visit.top == 0 && tile.links[NORTH] == open_end {
                stack.rows -= 2 * QUAD;
            }
            open_end = if visit.bottom == SPAN as u8 { visit.id } else { Id::MAX };
            visit.offset = stack.rows as u16;
            self.gather(simd, pass.now, tile, visit);
            stack.rows += visit.window_height();
            stack.on_edge |= u64::from(tile.is_on_dead_edge()) << stack.visits;
            stack.visits += 1;
        }
        stack
    }

    /// Copies a visit's window into the strip.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, now: &[Rows], tile: &Tile, visit: &Visit) {
        let (top, bottom) = (usize::from(visit.top), usize::from(visit.bottom));
        let north_height = usize::from(tile.north_height);
        let (above, end) = if top == 0 { (0, north_height) } else { (1, top) };
        let (below, start) = if visit.bottom == tile.height { (2, 0) } else { (1, bottom) };
        let window = &mut self.0[visit.offset.into()..][..TALLEST_WINDOW];

        Band::new(simd, now, tile, above).copy(end.saturating_sub(QUAD), window, 0);
        if end < QUAD {
            // So short a grid runs a generation at a time, and needs only the nearest row.
            window[QUAD - 1] = window[end - 1];
        }
        let band = Band::new(simd, now, tile, 1);
        for quad in 0..visit.height().div_ceil(QUAD) {
            band.copy(top + quad * QUAD, window, (quad + 1) * QUAD);
        }
        Band::new(simd, now, tile, below).copy(start, window, QUAD + visit.height());
    }

    /// Kills what was born just past a dead edge, and tells whether a cell lives just inside it.
    #[inline(always)]
    fn fence(&mut self, tile: &Tile, visit: &Visit, generation: usize) -> bool {
        let (start, height) = (visit.start(generation), visit.height());
        let east = HALO + i32::from(tile.width);
        let column = |side, bit: i32| u64::from(tile.is_closed(side)) << bit;
        let outside = column(WEST, HALO - 1) | column(EAST, east);
        let mut touching = 0;
        if outside != 0 {
            let window = &mut self.0[visit.offset.into()..start + height + QUAD - generation];
            window.iter_mut().for_each(|row| *row &= !outside);
            let inside = column(WEST, HALO) | column(EAST, east - 1);
            touching |= union(&self.0[start..start + height]) & inside;
        }
        if tile.is_closed(NORTH) && visit.top == 0 {
            self.0[start - 1] = 0;
            touching |= self.0[start];
        }
        if tile.is_closed(SOUTH) && visit.bottom == tile.height {
            self.0[start + height] = 0;
            touching |= self.0[start + height - 1];
        }
        touching & span(HALO, east) != 0
    }

    /// Copies a visit's rows out of the strip, and returns how they differ from those they replace.
    #[inline(always)]
    fn scatter<S: Simd>(&mut self, simd: S, pass: Pass, visit: &Visit, next: &mut Rows) -> Extent {
        let (top, height) = (usize::from(visit.top), visit.height());
        let window = &mut self.0[visit.start(pass.stride)..];
        if height % QUAD != 0 {
            window[height..height + QUAD].fill(0);
        }
        let columns = Extent::columns(pass.tiles[visit.id as usize].width, pass.stride);
        let [west, inside, east] = columns;
        let zero = u64x4::splat(simd, 0);
        let mut changed = [zero; 3];
        let mut row_bits = u64x4::load_array(simd, [1, 2, 4, 8]);
        let quads = height.div_ceil(QUAD);
        let old = &mut next.0[top..].as_chunks_mut::<QUAD>().0[..quads];
        let new = &window.as_chunks::<QUAD>().0[..quads];
        for (old, new) in old.iter_mut().zip(new) {
            let new = u64x4::load_array_ref(simd, new) & inside;
            let change = new ^ u64x4::load_array_ref(simd, old);
            new.store_array(old);
            for (changed, change) in changed.iter_mut().zip([change & west, change, change & east])
            {
                *changed |= change.simd_eq(zero).select(zero, row_bits);
            }
            row_bits <<= QUAD as u32;
        }
        let [west, all, east] = changed;
        Extent([west.reduce_sum() << top, all.reduce_sum() << top, east.reduce_sum() << top])
    }
}

/// Three tiles side by side, from which rows of the middle one are read with their halos.
struct Band<'a, S: Simd> {
    tiles: [&'a Rows; 3],
    west_width: u64x4<S>,
    width: u64x4<S>,
}

impl<'a, S: Simd> Band<'a, S> {
    /// The top, middle or bottom three of the tiles around `tile`.
    #[inline(always)]
    fn new(simd: S, now: &'a [Rows], tile: &Tile, band: usize) -> Self {
        let [west, middle, east] = tile.links.as_chunks().0[band];
        Self {
            tiles: [&now[west as usize], &now[middle as usize], &now[east as usize]],
            west_width: u64x4::splat(simd, tile.west_width.into()),
            width: u64x4::splat(simd, tile.width.into()),
        }
    }

    /// Copies four rows, starting with row `from`, to `window[to..]`.
    #[inline(always)]
    fn copy(&self, from: usize, window: &mut [u64], to: usize) {
        let (simd, [west, middle, east]) = (self.width.simd, self.tiles);
        let west = u64x4::from_slice(simd, &west.0[from..from + QUAD]);
        let middle = u64x4::from_slice(simd, &middle.0[from..from + QUAD]);
        let east = u64x4::from_slice(simd, &east.0[from..from + QUAD]);
        let rows = (west >> self.west_width) | middle | (east << self.width);
        rows.store_slice(&mut window[to..to + QUAD]);
    }
}
