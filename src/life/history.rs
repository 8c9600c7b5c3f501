//! Past generations, kept as checkpoints from which the ones between can be run again.

use std::collections::VecDeque;

use super::{Edges, Pattern, Plane, Rule};

/// The most checkpoints kept. Even with an edit in every generation, that many can be gone back to.
const MOST_CHECKPOINTS: usize = 256;

/// All that decides the generations that follow one.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub cells: Pattern,
    pub generation: u64,
    pub rule: Rule,
    pub edges: Edges,
}

impl Checkpoint {
    pub fn of(plane: &Plane) -> Self {
        let (generation, rule, edges) = (plane.generation(), plane.rule(), plane.grid().edges);
        Self { cells: plane.cells(), generation, rule, edges }
    }
}

/// Checkpoints, oldest first, with no edit between one and the generation of the next.
#[derive(Clone, Debug, Default)]
pub struct History {
    checkpoints: VecDeque<Checkpoint>,
    memory: usize,
}

impl History {
    pub const fn memory(&self) -> usize {
        self.memory
    }

    /// The latest checkpoint that is earlier than `generation`.
    pub fn before(&self, generation: u64) -> Option<&Checkpoint> {
        self.checkpoints.iter().rfind(|checkpoint| checkpoint.generation < generation)
    }

    /// Adds a checkpoint in place of any that are as late.
    pub fn push(&mut self, checkpoint: Checkpoint) {
        self.forget_from(checkpoint.generation);
        self.memory += checkpoint.cells.memory();
        self.checkpoints.push_back(checkpoint);
    }

    /// Drops the checkpoints of `generation` and later.
    pub fn forget_from(&mut self, generation: u64) {
        while let Some(late) = self.checkpoints.pop_back_if(|last| last.generation >= generation) {
            self.memory -= late.cells.memory();
        }
    }

    /// Drops the oldest checkpoints until the rest take no more than `bytes`.
    pub fn shrink_to(&mut self, bytes: usize) {
        while (self.memory > bytes || self.checkpoints.len() > MOST_CHECKPOINTS)
            && let Some(oldest) = self.checkpoints.pop_front()
        {
            self.memory -= oldest.cells.memory();
        }
    }
}
