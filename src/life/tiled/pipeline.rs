//! The inner loop: rows go through four generations without leaving the registers.
//!
//! Each of four stages is given a vector of rows and keeps the one before, so what it gives lies a
//! row higher. One window simply follows another. What leaks between them spoils a row a
//! generation, and so eats the halo and no more.

use std::mem::replace;

use fearless_simd::prelude::*;

use super::layout::HALO;
use crate::life::circuit::{Column, Gates};

pub const STAGES: usize = HALO as usize;

/// Runs `STRIDE` generations; any other stages only move the rows up. Rows travel with a tag.
pub struct Pipeline<'a, S: Simd, G, T, const STRIDE: usize> {
    gates: &'a G,
    /// What each stage was given last, and what it gave.
    given: [S::u64s; STAGES],
    done: [(S::u64s, T); STAGES],
}

impl<'a, S: Simd, G: Gates<S>, T: Copy, const STRIDE: usize> Pipeline<'a, S, G, T, STRIDE> {
    /// One that holds empty rows with this tag.
    #[inline(always)]
    pub fn new(simd: S, gates: &'a G, tag: T) -> Self {
        let empty = S::u64s::splat(simd, 0);
        Self { gates, given: [empty; _], done: [(empty, tag); _] }
    }

    /// What has become of the rows that were fed [`STAGES`] turns ago.
    #[inline(always)]
    pub fn finished(&self) -> (S::u64s, T) {
        self.done[STAGES - 1]
    }

    /// Gives each stage a turn. They work on different rows, so none waits for another.
    #[inline(always)]
    pub fn feed(&mut self, cells: S::u64s, tag: T) {
        let [first, second, third, _] = self.done;
        self.done[3] = (self.stage(3, third.0), third.1);
        self.done[2] = (self.stage(2, second.0), second.1);
        self.done[1] = (self.stage(1, first.0), first.1);
        self.done[0] = (self.stage(0, cells), tag);
    }

    /// Gives one stage the rows below its last.
    #[inline(always)]
    pub fn stage(&mut self, stage: usize, below: S::u64s) -> S::u64s {
        let last = replace(&mut self.given[stage], below);
        let (above, cell) = match S::u64s::LEN {
            2 => (last, last.slide::<1>(below)),
            4 => (last.slide::<2>(below), last.slide::<3>(below)),
            _ => (last.slide::<6>(below), last.slide::<7>(below)),
        };
        if stage < STAGES - STRIDE { cell } else { self.gates.next(Column { above, cell, below }) }
    }
}
