//! Undo edit: the pattern as it stood before each edit.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Work;
use crate::format::Document;
use crate::life::Pattern;

/// The most steps that can be undone.
pub const MOST_STEPS: usize = 100;

/// What followed an earlier state.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum StepKind {
    Edit,
    /// Another pattern took its place, with its own name and view.
    Replacement,
}

struct Step {
    before: Work,
    kind: StepKind,
    /// Whether `before` holds only the cells in which it differs from the next step's, so that a
    /// stroke on a huge pattern costs only the stroke.
    is_difference: bool,
    /// Its bytes, less what it shares with the next step.
    memory: usize,
}

pub struct Undo {
    /// Oldest first. The newest is always whole.
    steps: VecDeque<Step>,
    /// In bytes.
    capacity: usize,
}

fn with_cells(work: &Work, cells: Pattern) -> Work {
    Work {
        document: Arc::new(Document { cells, ..Document::clone(&work.document) }),
        ..work.clone()
    }
}

impl Undo {
    pub fn new(capacity: usize) -> Self {
        Self { steps: VecDeque::new(), capacity }
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn push(&mut self, before: Work, kind: StepKind) {
        if let Some(last) = self.steps.back_mut().filter(|last| last.kind == StepKind::Edit) {
            let difference = last.before.document.cells.xor(&before.document.cells);
            if difference.memory() < last.before.document.cells.memory() {
                (last.before, last.is_difference) = (with_cells(&last.before, difference), true);
            }
            let start = &last.before.document.start;
            let shared = start.as_ref().filter(|_| *start == before.document.start);
            last.memory = last.before.memory() - shared.map_or(0, Pattern::memory);
        }
        self.steps.push_back(Step { memory: before.memory(), before, kind, is_difference: false });
        while self.steps.len() > MOST_STEPS || self.steps.len() > 1 && self.memory() > self.capacity
        {
            self.steps.pop_front();
        }
    }

    pub fn pop(&mut self) -> Option<(Work, StepKind)> {
        let Step { before, kind, .. } = self.steps.pop_back()?;
        if let Some(last) = self.steps.back_mut() {
            if std::mem::take(&mut last.is_difference) {
                let cells = last.before.document.cells.xor(&before.document.cells);
                last.before = with_cells(&last.before, cells);
            }
            last.memory = last.before.memory();
        }
        Some((before, kind))
    }

    fn memory(&self) -> usize {
        self.steps.iter().map(|step| step.memory).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Cell;
    use crate::workspace::Worth;

    #[test]
    fn sixty_strokes_on_a_large_pattern_fit_in_the_room_of_two_copies() {
        let mut cells: Pattern = (0..200).map(|n| Cell::new(64 * n, 0)).collect();
        let mut undo = Undo::new(2 * cells.memory());
        let mut states = Vec::new();
        for y in 1..=60 {
            undo.push(Work::new("test", Document::of(cells.clone()), Worth::Drawn), StepKind::Edit);
            states.push(cells.clone());
            cells.set(Cell::new(y, y), true);
        }
        while let Some(state) = states.pop() {
            assert_eq!(undo.pop().unwrap().0.document.cells, state);
        }
        assert!(undo.is_empty());
    }
}
