//! Keeps a tree and its remembered results within a memory limit.
//!
//! Each result is stamped when it is used. A collection keeps the best of them, the cells on show
//! and the leap in hand, and then closes up each level in order, so that children stay older than
//! their parents.

use std::hint::select_unpredictable;

use super::frame::{Frame, PENDING};
use super::retention::Retention;
use super::stamp::Stamp;
use super::table::{Entry, Table};
use super::{LEAF, NodeId, Tree};
use crate::life::OutOfMemory;
use crate::life::square::ones;

/// No level may have as many nodes as [`PENDING`], and a node takes over 32 bytes.
const MOST_MEMORY: u64 = 32 * PENDING as u64;

/// The nodes of one level that are to be kept.
#[derive(Default)]
pub struct Marks {
    words: Vec<u64>,
    /// How many are marked before each word, once that has been counted.
    before: Vec<NodeId>,
    /// The same for each node within its word. Not every processor can count bits quickly.
    within: Vec<u8>,
}

impl Marks {
    fn new(nodes: usize) -> Self {
        let mut marks = Self { words: vec![0; nodes.div_ceil(64)], ..Self::default() };
        marks.set(0);
        marks
    }

    fn set(&mut self, id: NodeId) {
        self.set_if(true, id);
    }

    fn set_if(&mut self, is_wanted: bool, id: NodeId) {
        self.words[id as usize / 64] |= u64::from(is_wanted) << (id % 64);
    }

    fn tally(&mut self) {
        self.before.push(0);
        self.within = vec![0; 64 * self.words.len()];
        for (index, (&word, within)) in
            self.words.iter().zip(self.within.chunks_mut(64)).enumerate()
        {
            self.before.push(self.before[index] + word.count_ones());
            ones(word).zip(0..).for_each(|(bit, count)| within[bit as usize] = count);
        }
    }

    pub fn count(&self) -> usize {
        self.before[self.words.len()] as usize
    }

    pub fn iter(&self) -> impl Iterator<Item = NodeId> {
        let words = self.words.iter().zip((0..).step_by(64));
        words.flat_map(|(&word, first)| ones(word).map(move |bit| first + bit as NodeId))
    }

    /// The number that a marked node is given.
    pub fn renumbered(&self, id: NodeId) -> NodeId {
        self.before[id as usize / 64] + NodeId::from(self.within[id as usize])
    }
}

#[derive(Clone, Debug)]
pub struct Collector {
    limit: usize,
    stamp: Stamp,
    /// The memory in use at which the stamp next changes.
    next_stamp_at: usize,
    count: u64,
}

impl Collector {
    pub fn new(memory_limit: usize) -> Self {
        // The allocator has gaps, and a collection needs a little room.
        // A small limit is given less margin, since a little more may be what lets a run finish.
        let whole = (memory_limit as u64).min(MOST_MEMORY) as usize;
        let limit = whole - (whole / 8).saturating_sub(1 << 20).max(whole / 16);
        // Stamping costs time, so it waits until a collection looks likely.
        Self {
            limit,
            stamp: Stamp::NONE,
            next_stamp_at: (limit / 4).saturating_sub(1 << 20),
            count: 0,
        }
    }

    pub const fn stamp(&self) -> Stamp {
        self.stamp
    }

    pub const fn count(&self) -> u64 {
        self.count
    }

    /// Work that takes only a small part of the limit, at about a byte for each unit.
    pub fn work_between_checks(&self) -> u64 {
        (self.limit / 64).clamp(1000, 500_000) as u64
    }

    /// Collects if the limit has been reached, and returns the work that it took.
    pub fn check(&mut self, tree: &mut Tree, frames: &mut [Frame]) -> Result<u64, OutOfMemory> {
        let mut work = 0;
        if memory(tree, frames) > self.limit {
            // Unless some room is freed, the time would all go in collecting.
            let is_enough = |share| {
                work += self.collect(tree, frames, share);
                memory(tree, frames) <= self.limit / 16 * 15
            };
            if ![0.7, 0.7, 0.4, 0.0].into_iter().any(is_enough) {
                return Err(OutOfMemory);
            }
            self.next_stamp_at = 0;
        }
        let memory = memory(tree, frames);
        if memory >= self.next_stamp_at {
            self.stamp = self.stamp.next();
            self.next_stamp_at = memory + self.limit / Stamp::PER_FILLING;
        }
        Ok(work)
    }

    /// Keeps at most a share of the results, and returns the work that it took.
    pub fn collect(&mut self, tree: &mut Tree, frames: &mut [Frame], share: f64) -> u64 {
        let work = memory(tree, frames) as u64 / 2;
        let retention = Retention::keeping(share, frames, self.stamp);
        let marks = mark(tree, frames, &retention);
        for (level, frame) in frames.iter_mut().enumerate().skip(LEAF) {
            let marks = &marks[level];
            for memo in &mut frame.memo {
                memo.rebuild(Table::dense(), |entry @ Entry { key, value, stamp }| {
                    retention.keeps(level, entry).then(|| Entry {
                        key: key.map(|id| marks.renumbered(id)),
                        value: marks.renumbered(value),
                        stamp: stamp.renewed(self.stamp),
                    })
                });
                memo.cover(marks.count());
            }
            frame.nodes().for_each(|id| *id = marks.renumbered(*id));
        }
        tree.root = tree.root.map(|id| marks[tree.level].renumbered(id));
        tree.store.leaves.keep(&marks[LEAF]);
        for (level, nodes) in tree.store.levels.iter_mut().enumerate().skip(LEAF + 1) {
            nodes.keep(&marks[level], &marks[level - 1]);
        }
        self.count += 1;
        work
    }
}

/// The nodes of each level that the cells, the leap in hand and the kept results need.
fn mark(tree: &Tree, frames: &mut [Frame], retention: &Retention) -> Vec<Marks> {
    let store = &tree.store;
    let levels = store.levels.len().max(tree.level + 1);
    let count = |level| if level < LEAF { 1 } else { store.count(level) };
    let mut marks: Vec<_> = (0..levels).map(|level| Marks::new(count(level))).collect();
    tree.root.iter().for_each(|&id| marks[tree.level].set(id));
    for (level, (frame, marks)) in frames.iter_mut().zip(&mut marks).enumerate() {
        frame.nodes().for_each(|id| marks.set(*id));
        for memo in &frame.memo {
            memo.for_each(|entry| {
                // A branch on this could not be predicted.
                let (is_kept, [a, b, c, d]) = (retention.keeps(level, entry), entry.key);
                for id in [a, b, c, d, select_unpredictable(is_kept, entry.value, a)] {
                    marks.set_if(is_kept, id);
                }
            });
        }
    }
    for (level, nodes) in store.levels.iter().enumerate().skip(LEAF + 1).rev() {
        let (lower, upper) = marks.split_at_mut(level);
        let below = &mut lower[level - 1];
        for id in upper[0].iter() {
            nodes.nodes[id].children.into_iter().for_each(|child| below.set(child));
        }
    }
    marks.iter_mut().for_each(Marks::tally);
    marks
}

fn memory(tree: &Tree, frames: &[Frame]) -> usize {
    tree.memory() + frames.iter().map(Frame::memory).sum::<usize>()
}
