//! The inner loop: runs the stale rows of many tiles as one tall picture, a word wide.
//!
//! Each visit copies its rows into the strip with a halo of four cells all round. These windows are
//! simply stacked. What leaks from one into the next spoils a cell a generation, so after four
//! generations it has eaten the halos and no more. The circuit thus has one long, plain loop, and a
//! tile in which only a glider moves costs only the rows near the glider. Where one window ends
//! with the rows that the next starts with, they overlap.

use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use super::layout::{HALO, SPAN};
use super::rows::{QUAD, Quad, Rows, union};
use super::tiles::{EAST, Id, NORTH, SOUTH, Shape, Tile, WEST, with_shape};
use super::visit::{Source, TALLEST_WINDOW, Visit};
use crate::life::circuit::{Circuit, LANES};
use crate::life::square::{ones, span};

/// Quads in a strip: enough to keep the processor busy, and few enough for its nearest cache.
const STRIP_QUADS: usize = 192;

/// Quads in the tallest window that is likely to have empty ends, such as one around a glider.
const SHORT_WINDOW: usize = 8;

/// The most empty quads that two windows share. No window has fewer quads.
const OVERLAP: usize = 3;

/// An id that no link holds.
const NO_TILE: Id = Id::MAX;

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
    quads: usize,
    /// A bit for each visit to a tile on a dead edge.
    on_edge: u64,
    /// The tile whose last row is the last in the strip but for its halo, or `NO_TILE`.
    open_end: Id,
    /// Whether the last window is a plain tile's, in which nothing but the circuit will write.
    ends_plain: bool,
}

/// Room for a window at any offset that a byte can hold, which spares the checks on it.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Strip([Quad; u8::MAX as usize + 2 * TALLEST_WINDOW]);

impl Strip {
    pub const EMPTY: Self = Self([[0; _]; _]);

    /// Makes the visits, and tells whether a live cell lay against a dead edge.
    pub fn run(&mut self, pass: Pass, share: Share) -> bool {
        dispatch!(pass.level, simd => self.run_with(simd, pass, share))
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, pass: Pass, mut share: Share) -> bool {
        let mut touched_edge = false;
        while !share.visits.is_empty() {
            let Stack { visits, quads, on_edge, .. } = self.stack(simd, pass, share.visits);
            let (batch, rest) = share.visits.split_at_mut(visits);
            for generation in 0..pass.stride {
                for index in ones(on_edge) {
                    let visit = &batch[index as usize];
                    touched_edge |= self.fence(&pass.tiles[visit.id as usize], visit, generation);
                }
                let rows = (quads * QUAD).next_multiple_of(LANES) + 2;
                pass.circuit.step(simd, &mut self.0.as_flattened_mut()[..rows]);
            }
            for visit in batch {
                let next = &mut share.next[(visit.id - share.first) as usize];
                let rows = &mut self.0.as_flattened_mut()[visit.start(pass.stride)..];
                let rows = &mut rows[..TALLEST_WINDOW * QUAD];
                let tile = &pass.tiles[visit.id as usize];
                with_shape!(tile, |shape| visit.scatter(simd, shape, rows, next));
            }
            share.visits = rest;
        }
        touched_edge
    }

    /// Gathers as many of the visits' windows as fit.
    #[inline(always)]
    fn stack<S: Simd>(&mut self, simd: S, pass: Pass, visits: &mut [Visit]) -> Stack {
        let mut stack = Stack { open_end: NO_TILE, ..Stack::default() };
        for visit in visits.iter_mut().take(u64::BITS as usize) {
            if stack.quads + TALLEST_WINDOW > STRIP_QUADS {
                break;
            }
            let (now, tile) = (pass.now, &pass.tiles[visit.id as usize]);
            with_shape!(tile, |shape| self.push(
                simd,
                &mut stack,
                Source { now, tile, shape },
                visit
            ));
        }
        stack
    }

    /// Adds a visit's window to the stack.
    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, stack: &mut Stack, source: Source, visit: &mut Visit) {
        let (tile, quads) = (source.tile, visit.quads(source.shape));
        let height = quads.end - quads.start + 2;
        // Windows that meet across a seam need no halos between them.
        let joins = quads.start == 0 && stack.open_end == tile.links[NORTH];
        let reaches_seam = quads.end * QUAD == SPAN as usize && source.shape.height == SPAN as u8;
        let mut offset = (stack.quads - if joins { 2 } else { 0 }) as u8;
        let window = &mut self.0[offset.into()..][..TALLEST_WINDOW];
        if quads.start == 0 && !joins {
            source.gather_north(simd, &mut window[0]);
        }
        source.gather(simd, quads, window);
        if !tile.is_plain {
            stack.on_edge |= u64::from(tile.is_on_dead_edge()) << stack.visits;
        } else if height <= SHORT_WINDOW && !joins && stack.ends_plain {
            offset -= self.close_up(simd, offset);
        }
        (visit.offset, stack.quads) = (offset, usize::from(offset) + height);
        stack.open_end = if reaches_seam { visit.id } else { NO_TILE };
        stack.ends_plain = tile.is_plain;
        stack.visits += 1;
    }

    /// Moves a short window up over the one before, as far as both are empty, and tells how far.
    #[inline(always)]
    fn close_up<S: Simd>(&mut self, simd: S, offset: u8) -> u8 {
        let quads = &mut self.0[usize::from(offset) - OVERLAP..][..2 * OVERLAP + SHORT_WINDOW];
        let (mut overlap, mut cells) = (0, u64x4::splat(simd, 0));
        for depth in 0..OVERLAP {
            cells |= u64x4::load_array_ref(simd, &quads[OVERLAP - 1 - depth]);
            cells |= u64x4::load_array_ref(simd, &quads[OVERLAP + depth]);
            overlap += usize::from(cells.simd_eq(0).all_true());
        }
        for quad in OVERLAP..OVERLAP + SHORT_WINDOW {
            u64x4::load_array_ref(simd, &quads[quad + overlap]).store_array(&mut quads[quad]);
        }
        overlap as u8
    }

    /// Kills what was born just past a dead edge, and tells whether a cell lives just inside it.
    #[inline(always)]
    fn fence(&mut self, tile: &Tile, visit: &Visit, generation: usize) -> bool {
        let (quads, rows) = (visit.quads(tile.shape), self.0.as_flattened_mut());
        let bottom = (quads.end * QUAD).min(tile.shape.height.into());
        let (start, height) = (visit.start(generation), bottom - quads.start * QUAD);
        let east = HALO + i32::from(tile.shape.width);
        let column = |side, bit: i32| u64::from(tile.is_closed(side)) << bit;
        let outside = column(WEST, HALO - 1) | column(EAST, east);
        let mut touching = 0;
        if outside != 0 {
            let window = &mut rows[visit.start(QUAD)..start + height + QUAD - generation];
            window.iter_mut().for_each(|row| *row &= !outside);
            let inside = column(WEST, HALO) | column(EAST, east - 1);
            touching |= union(&rows[start..start + height]) & inside;
        }
        if tile.is_closed(NORTH) && quads.start == 0 {
            rows[start - 1] = 0;
            touching |= rows[start];
        }
        if tile.is_closed(SOUTH) && bottom == usize::from(tile.shape.height) {
            rows[start + height] = 0;
            touching |= rows[start + height - 1];
        }
        touching & span(HALO, east) != 0
    }
}
