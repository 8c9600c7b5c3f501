//! One tile's part in a pass.

use std::ops::Range;

use super::layout::SPAN;
use super::moves::Moves;
use super::rows::{Extent, QUAD, Quads, Rows};
use super::tiles::Id;

/// The quads of one tile that a pass must work out, and what came of it.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub struct Visit {
    pub id: Id,
    /// The first stale quad, and the one after the last.
    start: u8,
    end: u8,
    /// The cells that differ from those that they overwrote.
    pub change: Extent,
    /// The way that the cells move, if that is all that they do.
    pub drift: Moves,
}

impl Visit {
    /// A visit to the stale quads of a tile, which must have some.
    pub fn new(id: Id, stale: Quads) -> Self {
        let stale = u32::from(stale);
        let (start, end) = (stale.trailing_zeros() as u8, stale.ilog2() as u8 + 1);
        Self { id, start, end, change: Extent::default(), drift: Moves::empty() }
    }

    /// The quads from the first stale one to the last.
    pub fn stale(&self) -> Quads {
        (1 << self.end) - (1 << self.start)
    }

    /// About how many rows it reads. Those that only drift count for a third.
    pub fn cost(&self) -> usize {
        let rows = usize::from(self.end - self.start + 2) * QUAD;
        if self.drift.is_empty() { rows } else { rows / 3 }
    }

    /// The rows that it works out, in whole vectors of some length.
    #[inline(always)]
    pub fn rows(&self, vector: usize) -> Range<usize> {
        let length = (usize::from(self.end - self.start) * QUAD).next_multiple_of(vector);
        let end = (usize::from(self.start) * QUAD + length).min(SPAN as usize);
        end - length..end
    }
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
