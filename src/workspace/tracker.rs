//! Following one field of a program, so that no input loses a drawing.
//!
//! The rule: **cells that a user drew stay reachable until they save them, answer a question about
//! them, or a cap in [`Kept`] is reached.** To hold it, the tracker copies the field after each
//! edit, and gives that copy to `Kept` before any of its cells leave the screen, whether they are
//! rubbed out, cleared, run, replaced or undone. [`Undo`] is a convenience that the rule does not
//! rest on.

use super::kept::Kept;
use super::undo::{StepKind, Undo};
use super::{Work, Worth};
use crate::format::Document;
use crate::life::OutOfMemory;
use crate::program::{Change, Program};

pub struct Tracker {
    /// The field when it was last copied.
    current: Work,
    /// The field when it was last drawn or replaced.
    beginning: Work,
    /// Whether the field has run on since then.
    is_stale: bool,
    /// Whether all of `current`'s cells are in a version that is already kept or stored.
    is_covered: bool,
    /// A change that is still being made, such as a stroke, and what its result will be worth.
    pending: Option<(StepKind, Worth)>,
    undo: Undo,
}

/// The worth of a pattern that the user has not just edited.
fn unedited_worth(program: &dyn Program) -> Worth {
    if program.status().unsaved { Worth::Run } else { Worth::Stored }
}

impl Tracker {
    /// The steps that can be undone take at most `memory` bytes.
    pub fn new(current: Work, memory: usize) -> Self {
        Self {
            beginning: current.clone(),
            current,
            is_stale: false,
            is_covered: false,
            pending: None,
            undo: Undo::new(memory),
        }
    }

    pub fn current(&self) -> &Work {
        &self.current
    }

    pub fn beginning(&self) -> &Work {
        &self.beginning
    }

    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn is_editing(&self) -> bool {
        self.pending.is_some()
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Takes note that the field has gone to another generation.
    pub fn moved_on(&mut self, kept: &mut Kept) {
        if !self.is_stale && self.current.is_own() {
            kept.add(&self.current);
        }
        self.is_stale = true;
    }

    /// Takes note of what the program reported. It is on show if `program` is given.
    pub fn changed(&mut self, change: Change, program: Option<&dyn Program>, kept: &mut Kept) {
        let is_running = program.is_some_and(|program| program.status().running);
        match change {
            Change::Edited => {
                let kind = self.pending.map_or(StepKind::Edit, |(kind, _)| kind);
                self.pending = Some((kind, if is_running { Worth::Draft } else { Worth::Drawn }));
            }
            Change::Replaced => self.pending = Some((StepKind::Replacement, Worth::Stored)),
            Change::Altered => match program.filter(|_| self.pending.is_none() && !self.is_stale) {
                // Another rule leaves a drawing the same drawing.
                Some(program) if self.current.is_own() => {
                    let altered =
                        self.current.next_version(program.hand_over(), self.current.worth);
                    if altered.document.cells == self.current.document.cells {
                        self.current = altered;
                    } else {
                        self.moved_on(kept);
                    }
                }
                _ => self.moved_on(kept),
            },
            Change::Saved { with_start } => {
                if let Some(program) = program {
                    self.refresh(program);
                }
                let Document { cells, start, .. } = &*self.current.document;
                let start = start.as_ref().filter(|_| with_start);
                kept.settle(self.current.family, |work| {
                    let own = &work.document.cells;
                    work.worth != Worth::Drawn || own == cells || Some(own) == start
                });
                self.current = self.current.with_worth(Worth::Stored);
            }
            Change::Discarded => {
                kept.settle(self.current.family, |_| true);
                (self.current, self.is_stale) = (self.current.with_worth(Worth::Stored), false);
            }
        }
    }

    /// Copies the field again if it has run on.
    pub fn refresh(&mut self, program: &dyn Program) {
        if self.is_stale && self.pending.is_none() {
            let run = self.current.next_version(program.hand_over(), unedited_worth(program));
            self.show(run);
        }
    }

    /// Ends the change that is being made, as one step to undo.
    pub fn finish(&mut self, program: &dyn Program, kept: &mut Kept) {
        let Some((kind, worth)) = self.pending.take() else { return };
        let after =
            self.current.next_version(program.hand_over(), worth.max(unedited_worth(program)));
        if kind == StepKind::Edit && after.document.cells == self.current.document.cells {
            self.current = after.with_worth(self.current.worth);
        } else {
            self.undo.push(self.current.clone(), kind);
            self.give_way(after, kind, kept);
        }
    }

    /// Puts another pattern in the field, and says whether what was there is now kept.
    pub fn replace(
        &mut self,
        program: &mut dyn Program,
        (document, name): (Document, Option<&str>),
        worth: Worth,
        kept: &mut Kept,
    ) -> Result<bool, OutOfMemory> {
        self.finish(program, kept);
        self.refresh(program);
        program.accept(document, name)?;
        let after = Work::new(self.current.program, program.hand_over(), worth);
        if after.is_like(&self.current) {
            self.show(after.with_worth(worth.max(self.current.worth)));
            return Ok(false);
        }
        self.undo.push(self.current.clone(), StepKind::Replacement);
        Ok(self.give_way(after, StepKind::Replacement, kept))
    }

    /// Makes the field a copy of another program's, with its view left alone.
    pub fn mirror(&mut self, program: &mut dyn Program, document: Document, kept: &mut Kept) {
        self.finish(program, kept);
        self.moved_on(kept);
        if program.rewind(document).is_ok() {
            self.show(self.current.next_version(program.hand_over(), Worth::Stored));
        }
    }

    /// Goes back to before the last edit or replacement, and says whether there was one.
    pub fn undo(
        &mut self,
        program: &mut dyn Program,
        kept: &mut Kept,
    ) -> Result<bool, OutOfMemory> {
        self.finish(program, kept);
        self.refresh(program);
        let Some((before, kind)) = self.undo.pop() else { return Ok(false) };
        let document = Document::clone(&before.document);
        let outcome = match kind {
            StepKind::Edit => program.rewind(document),
            StepKind::Replacement => program.accept(document, before.name()),
        };
        if let Err(error) = outcome {
            self.undo.push(before, kind);
            return Err(error);
        }
        // There is no Redo, so what came of running the edit is kept too.
        if self.current.worth == Worth::Run {
            kept.add(&self.current);
        }
        let before = kept.take_like(&before);
        self.give_way(before.with_worth(before.worth.max(unedited_worth(program))), kind, kept);
        Ok(true)
    }

    /// Makes the field a pattern that nobody would miss, with nothing to undo.
    pub fn disown(&mut self) {
        self.current = self.current.with_worth(Worth::Stored);
        while self.undo.pop().is_some() {}
    }

    /// Moves on to `after`, first keeping whatever that would lose. Says whether it kept anything.
    fn give_way(&mut self, mut after: Work, kind: StepKind, kept: &mut Kept) -> bool {
        let before = self.current.clone();
        if kind == StepKind::Replacement || after.population == 0 {
            after.family = after.id;
        }
        self.beginning = after.clone();
        if kind == StepKind::Replacement {
            self.show(after);
            return kept.add(&before);
        }
        let changed = before.document.cells.xor(&after.document.cells).population();
        let lost = (changed + before.population - after.population) / 2;
        let is_safe = self.is_stale || !before.is_own();
        let is_covered = self.is_covered;
        self.show(after);
        self.is_covered = lost == changed;
        if is_safe || lost == 0 {
            false
        } else if lost > 1 && 2 * lost > before.population {
            kept.add(&before)
        } else {
            !is_covered && kept.add(&before.with_worth(Worth::Draft))
        }
    }

    fn show(&mut self, work: Work) {
        (self.current, self.is_stale, self.is_covered) = (work, false, false);
    }
}
