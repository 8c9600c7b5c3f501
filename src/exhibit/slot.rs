//! One running program, and what the exhibit knows about where its pattern came from.

use std::collections::BTreeSet;

use super::shelf::{Work, Worth};
use crate::format::Document;
use crate::gfx::Point;
use crate::life::OutOfMemory;
use crate::program::{Machine, Profile, Program, Status};
use crate::ui::Millis;

/// More than any program can step back through.
const EDITS_REMEMBERED: usize = 256;

/// A pattern from outside the programs, with its name if it is stored anywhere.
pub type Given = (Document, Option<String>);

/// Where the whole of a pattern is, of which a program may have only a part.
#[derive(Clone)]
pub enum Original {
    /// In the program at this position in the setup.
    Program(usize),
    Given(Box<Given>),
}

pub struct Slot {
    pub program: Box<dyn Program>,
    pub profile: &'static Profile,
    pub clock: Millis,
    /// Where the program last saw the pointer.
    pub pointer: Option<Point>,
    /// Whether something has been done to it since it was last advanced.
    pub is_stirred: bool,
    /// Its status when last heeded.
    pub heeded: Status,
    /// Whether anyone has had a hand in its pattern, beyond running it.
    pub is_own: bool,
    /// The latest generations at which there were edits.
    edited_at: BTreeSet<u64>,
    /// With the revision at which the copy arrived.
    original: Option<(Original, (u64, u64))>,
}

impl Slot {
    pub fn start(profile: &'static Profile, machine: Machine) -> Self {
        let program = (profile.start)(machine);
        let heeded = program.status();
        Self {
            program,
            profile,
            clock: 0,
            pointer: None,
            is_stirred: false,
            heeded,
            is_own: false,
            edited_at: BTreeSet::new(),
            original: None,
        }
    }

    /// Takes in the program's status, and gives the one before.
    pub fn heed(&mut self) -> Status {
        let before = std::mem::replace(&mut self.heeded, self.program.status());
        if self.heeded.revision != before.revision {
            self.is_own = true;
            self.edited_at.insert(self.heeded.generation);
            if self.edited_at.len() > EDITS_REMEMBERED {
                self.edited_at.pop_first();
            }
        }
        before
    }

    /// Counts that change with edits, and with running.
    pub fn revision(&self) -> (u64, u64) {
        let status = self.program.status();
        (status.revision, status.generation)
    }

    /// Where the original is, while this program's copy is untouched.
    pub fn original(&self) -> Option<&Original> {
        self.original
            .as_ref()
            .filter(|(_, arrived)| *arrived == self.revision())
            .map(|(original, _)| original)
    }

    pub fn set_original(&mut self, original: Option<Original>) {
        self.original = original.map(|original| (original, self.revision()));
    }

    fn is_copy(&self) -> bool {
        matches!(self.original(), Some(Original::Program(_)))
    }

    fn work(&self, document: Document) -> Work {
        Work { program: self.profile.name, document }
    }

    /// What the program has not saved, less any copy of another program's pattern.
    pub fn unsaved(&self) -> Vec<Work> {
        let mut documents = self.program.unsaved();
        if self.is_copy() && !documents.is_empty() {
            let copy = self.program.hand_over();
            documents.retain(|document| document.cells != copy.cells);
        }
        documents.into_iter().map(|document| self.work(document)).collect()
    }

    /// Everything that someone might want back, with the most precious last.
    pub fn holdings(&self) -> Vec<(Work, Worth)> {
        let in_use = (!self.is_copy() && self.program.status().population > 0)
            .then(|| self.work(self.program.hand_over()));
        let worth = if self.is_own { Worth::Own } else { Worth::Run };
        let unsaved = self.unsaved().into_iter().rev().map(|work| (work, worth));
        in_use.map(|work| (work, Worth::Stored)).into_iter().chain(unsaved).collect()
    }

    /// Replaces the pattern in use, and gives whatever went with it.
    pub fn accept(
        &mut self,
        document: Document,
        name: Option<&str>,
        is_own: bool,
    ) -> Result<Vec<(Work, Worth)>, OutOfMemory> {
        let mut displaced = self.holdings();
        self.program.accept(document, name)?;
        self.heeded = self.program.status();
        (self.is_own, self.edited_at, self.original) = (is_own, BTreeSet::new(), None);
        if !displaced.is_empty() {
            let kept = self.unsaved();
            displaced.retain(|(work, _)| !kept.contains(work));
        }
        Ok(displaced)
    }

    /// The pattern, if stepping back would undo an edit to it.
    pub fn edits_of_this_generation(&self) -> Option<Work> {
        self.edited_at
            .contains(&self.program.status().generation)
            .then(|| self.work(self.program.hand_over()))
    }

    /// Goes back a generation, and says whether it could.
    pub fn step_back(&mut self) -> bool {
        let stepped = self.program.step_back();
        self.heeded = self.program.status();
        self.edited_at.retain(|&generation| generation <= self.heeded.generation);
        stepped
    }
}
