//! One level's part in a leap: the results that it remembers, and the batch of keys in hand.
//!
//! A level never has more than one batch, so the frames together are the whole state of a leap. It
//! can therefore be put down between any two steps, and its nodes can be renumbered.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::list::List;
use super::requests::Requests;
use super::stamp::Stamp;
use super::table::Table;
use super::{Key, NodeId};

/// Marks a result as the number of one of the misses in hand. It is remembered like any other, so a
/// key that comes twice in a batch is worked out once.
pub const PENDING: NodeId = 1 << 31;

/// What a frame is waiting for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Nothing,
    /// The results of nine keys for each of the next few misses.
    Nine,
    /// The results of four keys for each of them.
    Four,
}

#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// Results after the most generations that the level can run, and after `partial_generations`.
    pub memo: [Table; 2],
    partial_generations: u64,
    /// How far the batch is to be run.
    pub generations: u64,
    /// Which of `memo` that belongs in.
    which: usize,
    pub stage: Stage,
    /// What the level above asked for.
    pub results: List<NodeId>,
    /// The keys that were not remembered, and the results of the first of them.
    pub misses: List<Key>,
    pub answers: List<NodeId>,
}

impl Frame {
    pub const fn memory(&self) -> usize {
        let batch = self.results.memory() + self.misses.memory() + self.answers.memory();
        self.memo[0].memory() + self.memo[1].memory() + batch
    }

    /// Sets how far the next batch is to be run, where the most is `full`. One leap asks a level for
    /// only one lesser number, so results for any other are dropped.
    #[inline(always)]
    pub fn set_generations(&mut self, generations: u64, full: u128) {
        (self.generations, self.which) = (generations, usize::from(full != generations.into()));
        if self.which == 1 && self.partial_generations != generations {
            (self.memo[1], self.partial_generations) = (Table::default(), generations);
        }
    }

    /// Fills in the results that are remembered, of keys among `nodes` nodes, and lists the rest.
    #[inline(always)]
    pub fn look_up<S: Simd>(&mut self, simd: S, requests: &Requests, nodes: usize, stamp: Stamp) {
        let (memo, results, places) =
            (&mut self.memo[self.which], &mut *self.results, &*requests.places);
        memo.cover(nodes);
        let found = |index: usize, result| results[places[index] as usize] = result;
        memo.find_or_add_all(simd, (&requests.keys, stamp), (PENDING, &mut self.misses), found);
    }

    /// The next misses to be worked out, at most `run` of them.
    #[inline(always)]
    pub fn next_misses(&self, run: usize) -> &[Key] {
        let rest = &self.misses[self.answers.len()..];
        &rest[..run.min(rest.len())]
    }

    /// Remembers the answers to all the misses, and completes the results with them.
    #[inline(always)]
    pub fn finish<S: Simd>(&mut self, simd: S, stamp: Stamp) {
        let answers = &*self.answers;
        let Some(last) = answers.len().checked_sub(1) else { return };
        self.memo[self.which].set_all(simd, &self.misses, answers, stamp);
        for result in &mut *self.results {
            let answer = answers[last.min((*result ^ PENDING) as usize)];
            *result = select_unpredictable(*result & PENDING == 0, *result, answer);
        }
        self.clear_batch();
    }

    /// Drops the batch, and the marks that it left in the memo.
    pub fn abandon(&mut self) {
        if !self.misses.is_empty() {
            self.memo[self.which]
                .rebuild(Table::default(), |entry| (entry.value & PENDING == 0).then_some(entry));
        }
        self.results.set_len(0);
        self.clear_batch();
    }

    /// Every node that the batch holds.
    pub fn nodes(&mut self) -> impl Iterator<Item = &mut NodeId> {
        let results = self.results.iter_mut().filter(|result| **result & PENDING == 0);
        self.misses.as_flattened_mut().iter_mut().chain(&mut *self.answers).chain(results)
    }

    #[inline(always)]
    const fn clear_batch(&mut self) {
        self.misses.set_len(0);
        self.answers.set_len(0);
        self.stage = Stage::Nothing;
    }
}
