//! Takes a tree any number of generations on, in one pass that can be put down and taken up again.

use fearless_simd::{Level as Instructions, dispatch, prelude::*};

use super::collect::Collector;
use super::frame::{Frame, Stage};
use super::list::List;
use super::requests::{Requests, note_corners};
use super::store::Store;
use super::windows::Windows;
use super::{Key, LEAF, NodeId, Tree};
use crate::life::circuit::Circuit;
use crate::life::{Halt, Rule};

/// The most misses that are worked out together.
const RUN: usize = 256;

/// What a look-up, a miss above the leaves, a batch, a look at the memory and a generation of a window cost, in the units
/// of [`Leaper::work`].
const LOOK_UP_WORK: u64 = 10;
const MISS_WORK: u64 = 60;
const BATCH_WORK: u64 = 60;
const CHECK_WORK: u64 = 1000;
const WINDOW_WORK: u64 = 6;

/// All that is known of the futures of one tree's nodes under one rule.
#[derive(Clone, Debug)]
pub struct Leaper {
    /// The vector instructions to use.
    pub instructions: Instructions,
    circuit: Circuit,
    /// By level.
    frames: Vec<Frame>,
    /// The level of the key whose result is wanted, and the level that is being worked on.
    top: usize,
    level: usize,
    requests: Requests,
    new_nodes: List<Key>,
    windows: Box<Windows>,
    collector: Collector,
    /// Misses in a run, which are fewer where their room would be much of the memory limit.
    run: usize,
    work: u64,
}

/// The generations in a level's full step.
const fn full_step(level: usize) -> u128 {
    1 << (level - 1)
}

impl Leaper {
    /// One for this tree alone, which together with it stays within `memory_limit` bytes.
    pub fn new(tree: &mut Tree, rule: Rule, memory_limit: usize) -> Self {
        tree.store.forget_results();
        Self {
            instructions: Instructions::new(),
            circuit: Circuit::new(rule),
            frames: Vec::new(),
            top: 0,
            level: 0,
            requests: Requests::default(),
            new_nodes: List::default(),
            windows: Windows::new(),
            collector: Collector::new(memory_limit),
            run: (memory_limit >> 18).clamp(8, RUN),
            work: 0,
        }
    }

    /// The effort so far, in nanoseconds of a typical machine. It is the same on every one.
    pub const fn work(&self) -> u64 {
        self.work
    }

    /// The bytes that it takes, without the tree's.
    pub fn memory(&self) -> usize {
        self.frames.iter().map(Frame::memory).sum()
    }

    /// How many times the tree's nodes have been renumbered.
    pub const fn collections(&self) -> u64 {
        self.collector.count()
    }

    /// Starts a leap of at least one generation. Any before it must be finished or abandoned.
    pub fn begin(&mut self, tree: &mut Tree, generations: u64) {
        // The result must hold every cell, however fast the pattern spreads.
        let reach = u128::from(generations).next_power_of_two().ilog2() as usize;
        let top = tree.level.max(reach) + 2;
        let key = tree.padded(top);
        tree.store.reach(top);
        self.frames.resize_with(self.frames.len().max(top + 1), Frame::default);
        self.requests.one(key, &mut self.frames[top].results);
        (self.top, self.level) = (top, top);
        dispatch!(self.instructions, simd => self.ask(simd, &mut tree.store, generations));
    }

    /// Goes on for under a millisecond, unless it has to collect, and tells whether the leap is over.
    /// Until then, and after an error, the tree shows the cells that it had.
    pub fn resume(&mut self, tree: &mut Tree) -> Result<bool, Halt> {
        self.work += CHECK_WORK + self.collector.check(tree, &mut self.frames)?;
        let (pause, store) = (self.work + self.collector.work_between_checks(), &mut tree.store);
        let result = dispatch!(self.instructions, simd => self.run_until(simd, store, pause));
        let Some(result) = result else { return Ok(false) };
        let before = tree.quarters();
        tree.set_root(self.top - 1, tree.store.children(self.top, result));
        if tree.level > Tree::MAX_LEVEL {
            (tree.level, tree.root) = before;
            return Err(Halt::TooFar);
        }
        self.frames.iter_mut().for_each(|frame| frame.results.set_len(0));
        Ok(true)
    }

    /// Gives up a leap, and keeps the results that it has found.
    pub fn abandon(&mut self) {
        for frame in &mut self.frames {
            frame.abandon();
        }
    }

    /// Keeps the better half of the results, even in the middle of a leap.
    pub fn collect(&mut self, tree: &mut Tree) {
        self.work += self.collector.collect(tree, &mut self.frames, 0.5);
    }

    /// Drops every result, and every node but those of the cells. No leap may be in hand.
    pub fn forget(&mut self, tree: &mut Tree) {
        self.frames = Vec::new();
        self.work += self.collector.collect(tree, &mut [], 0.0);
    }

    /// Roughly how much of the leap has been done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.frames.iter().take(self.top + 1).fold(0.0, |below, frame| {
            let halves = match frame.stage {
                Stage::Nothing => 0.0,
                Stage::Nine => below,
                Stage::Four => 1.0 + below,
            };
            let in_hand = frame.next_misses(self.run).len() as f64 * halves / 2.0;
            (frame.answers.len() as f64 + in_hand) / frame.misses.len().max(1) as f64
        })
    }

    #[inline(always)]
    fn run_until<S: Simd>(&mut self, simd: S, store: &mut Store, work: u64) -> Option<NodeId> {
        while self.work < work {
            let (level, run) = (self.level, self.run);
            let [below, frame] = self.frames.get_disjoint_mut([level - 1, level]).ok()?;
            let (keys, half) = (frame.next_misses(run), full_step(level - 1));
            // The nine parts go a full step or none, and the four go the rest of the way.
            let first = if half <= frame.generations.into() { half as u64 } else { 0 };
            let onwards = match frame.stage {
                Stage::Nothing if keys.is_empty() => {
                    frame.finish(simd, self.collector.stamp());
                    if level == self.top {
                        return Some(frame.results[0]);
                    }
                    self.level += 1;
                    continue;
                }
                Stage::Nothing if level == LEAF => {
                    let keys = &frame.misses[frame.answers.len()..][..keys.len()];
                    let task = (&self.circuit, frame.generations as usize);
                    let gates = frame.generations * self.circuit.weight();
                    self.work += keys.len() as u64 * (MISS_WORK + WINDOW_WORK * gates);
                    let ids = frame.answers.extend(keys.len());
                    self.windows.run(simd, task, keys, &mut store.leaves, ids);
                    continue;
                }
                Stage::Nothing => {
                    self.work += keys.len() as u64 * MISS_WORK;
                    let nodes = (keys, &store.levels[level]);
                    self.requests.nine(simd, nodes, first != 0, &mut below.results);
                    frame.stage = Stage::Nine;
                    first
                }
                Stage::Nine => {
                    if first != 0 {
                        note_corners(keys, &mut store.levels[level], &below.results);
                    }
                    self.requests.four(simd, &mut below.results);
                    frame.stage = Stage::Four;
                    frame.generations - first
                }
                Stage::Four => {
                    let children = (below.results.as_chunks().0, store.count(level - 1));
                    let ids = frame.answers.extend(children.0.len());
                    let found = |index: usize, id| ids[index] = id;
                    store.levels[level].add_all(simd, children, &mut self.new_nodes, found);
                    frame.stage = Stage::Nothing;
                    continue;
                }
            };
            self.level -= 1;
            self.ask(simd, store, onwards);
        }
        None
    }

    /// Hands the requests to the level in hand.
    #[inline(always)]
    fn ask<S: Simd>(&mut self, simd: S, store: &mut Store, generations: u64) {
        let (level, requests) = (self.level, &mut self.requests);
        let frame = &mut self.frames[level];
        self.work += BATCH_WORK + requests.places.len() as u64 * LOOK_UP_WORK;
        // The centre of four leaves takes long enough to be worth remembering. That of four nodes is
        // only a child of each.
        if generations > 0 || level == LEAF {
            frame.set_generations(generations, full_step(level));
            frame.look_up(simd, requests, store.count(level), self.collector.stamp());
            return;
        }
        let (below, level) = (store.count(level - 1), &mut store.levels[level]);
        for key in &mut *requests.keys {
            for (quarter, id) in key.iter_mut().enumerate() {
                *id = level.nodes[*id].children[3 - quarter];
            }
        }
        let found = |index: usize, id| frame.results[requests.places[index] as usize] = id;
        level.add_all(simd, (&requests.keys, below), &mut self.new_nodes, found);
    }
}
