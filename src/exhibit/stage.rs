//! The programs that have been started, and moving patterns between them.
//!
//! A program that is switched away from is parked, with its clock stopped, so nothing in it is lost.
//! Each move gives back whatever the user should be told about it.

use std::rc::Rc;

use super::shelf::{Shelf, Work, Worth};
use super::slot::{Given, Original, Slot};
use super::{Setup, fit};
use crate::disc::{Disc, Drive};
use crate::format::Document;
use crate::life::{Budget, Cell, OutOfMemory};
use crate::program::{Machine, Profile, Tick};
use crate::ui::Millis;

/// Sentences for the user.
pub type Remarks = Vec<String>;

pub struct Stage {
    profiles: Vec<&'static Profile>,
    machine: Machine,
    /// One for each profile.
    slots: Vec<Option<Slot>>,
    current: Option<usize>,
    /// A pattern given at the chooser.
    waiting: Option<Given>,
    pub explaining: bool,
    pub turbo: bool,
}

impl Stage {
    pub fn new(setup: &Setup, disc: Rc<dyn Disc>, seed: u64) -> Self {
        Self {
            profiles: setup.programs.clone(),
            machine: Machine {
                drive: Drive::new(disc),
                seed,
                memory: setup.memory,
                cga: setup.cga,
            },
            slots: setup.programs.iter().map(|_| None).collect(),
            current: None,
            waiting: None,
            explaining: false,
            turbo: false,
        }
    }

    pub fn drive(&self) -> &Drive {
        &self.machine.drive
    }

    pub fn current(&self) -> Option<usize> {
        self.current
    }

    /// Whether no program has been chosen and no pattern given.
    pub fn is_bare(&self) -> bool {
        self.current.is_none() && self.waiting.is_none()
    }

    pub fn slot(&self) -> Option<&Slot> {
        self.slots[self.current?].as_ref()
    }

    pub fn slot_mut(&mut self) -> Option<&mut Slot> {
        self.slots[self.current?].as_mut()
    }

    /// Shows a program, starting it if need be.
    fn enter(&mut self, index: usize) -> &mut Slot {
        self.current = Some(index);
        self.slots[index]
            .get_or_insert_with(|| Slot::start(self.profiles[index], self.machine.clone()))
    }

    /// Starts the program on show again from nothing.
    pub fn restart(&mut self) {
        if let Some(index) = self.current {
            self.slots[index] = None;
            self.slots.iter_mut().flatten().for_each(|slot| slot.set_original(None));
            self.enter(index);
        }
    }

    pub fn pass(&mut self, time: Millis) {
        if let Some(slot) = self.slot_mut() {
            slot.clock += time;
        }
    }

    pub fn idle_for(&self) -> Option<Millis> {
        let slot = self.slot()?;
        if slot.is_stirred {
            Some(0)
        } else {
            Some(slot.program.wake()?.saturating_sub(slot.clock))
        }
    }

    pub fn advance(&mut self, budget: Budget, scripted: bool) {
        let turbo = self.turbo;
        if let Some(slot) = self.slot_mut() {
            slot.is_stirred = false;
            slot.program.advance(Tick { now: slot.clock, budget, scripted, turbo });
        }
    }

    /// Shows another program with the same pattern.
    pub fn switch(&mut self, to: usize, shelf: &mut Shelf) -> Remarks {
        // An untouched copy may have been clipped, so its original travels instead.
        let original = match self.current {
            Some(from) if from == to => None,
            Some(from) => {
                self.slot().and_then(Slot::original).cloned().or(Some(Original::Program(from)))
            }
            None => self.waiting.take().map(|given| Original::Given(Box::new(given))),
        };
        self.enter(to);
        match original {
            Some(Original::Given(given)) => self.put(*given, shelf),
            Some(Original::Program(source)) if source != to => {
                self.carry(source, to, shelf).unwrap_or_else(refusal)
            }
            _ => Remarks::new(),
        }
    }

    fn carry(
        &mut self,
        source: usize,
        to: usize,
        shelf: &mut Shelf,
    ) -> Result<Remarks, OutOfMemory> {
        let Some(from) = &self.slots[source] else { return Ok(Remarks::new()) };
        let (original, is_own, title) = (from.program.hand_over(), from.is_own, from.profile.title);
        let (slot, mut remarks) = (self.enter(to), Remarks::new());
        if !original.cells.is_empty() || slot.program.status().population > 0 {
            let cells = original.cells.centred_on(Cell::ORIGIN);
            let (document, losses) =
                fit(Document { rule: original.rule, ..Document::of(cells) }, slot.profile);
            remarks = losses;
            remarks
                .extend((!remarks.is_empty()).then(|| format!("{title} still has it as it was.")));
            if shelf.add_all(slot.accept(document, None, is_own)?) {
                remarks
                    .push(format!("What {} had before is under Bring back.", slot.profile.title));
            }
            slot.set_original(Some(Original::Program(source)));
        }
        Ok(remarks)
    }

    /// Replaces the pattern on show, or the one that will be.
    pub fn put(&mut self, given: Given, shelf: &mut Shelf) -> Remarks {
        let roomiest = self
            .profiles
            .iter()
            .find(|profile| profile.world.is_none())
            .map(|profile| profile.title);
        let Some(slot) = self.slot_mut() else {
            self.waiting = Some(given);
            return vec!["Now choose a program to see the pattern in.".to_owned()];
        };
        let (document, mut remarks) = fit(given.0.clone(), slot.profile);
        match slot.accept(document, given.1.as_deref(), given.1.is_none()) {
            Ok(displaced) => _ = shelf.add_all(displaced),
            Err(error) => return refusal(error),
        }
        if !remarks.is_empty() {
            slot.set_original(Some(Original::Given(Box::new(given))));
            remarks.extend(
                roomiest.map(|title| format!("Switch to {title} to run it as it should be.")),
            );
        }
        remarks
    }

    /// Swaps something on the shelf for whatever its program holds now.
    pub fn bring_back(&mut self, position: usize, shelf: &mut Shelf) -> Remarks {
        let program = shelf.entries().get(position).map(|entry| entry.work.program);
        let index = self.profiles.iter().position(|profile| Some(profile.name) == program);
        let (Some(index), Some(wanted)) = (index, shelf.take(position)) else {
            return Remarks::new();
        };
        let document = wanted.work.document.clone();
        let name = Some(document.title.clone())
            .filter(|title| wanted.worth == Worth::Stored && !title.is_empty());
        match self.enter(index).accept(document, name.as_deref(), wanted.worth == Worth::Own) {
            Ok(displaced) => {
                shelf.add_all(displaced);
                Remarks::new()
            }
            Err(error) => {
                shelf.add(wanted.work, wanted.worth);
                refusal(error)
            }
        }
    }

    pub fn step_back(&mut self, shelf: &mut Shelf) -> Remarks {
        let remark = match self.slot_mut().and_then(Slot::step_back) {
            None => "This is as far back as it goes.",
            Some(None) => return Remarks::new(),
            Some(Some(edited)) => {
                shelf.add(edited, Worth::Own);
                "That was before your last changes. They are under Bring back."
            }
        };
        vec![remark.to_owned()]
    }

    /// Each program that has been started, with the one on show first.
    fn started(&self) -> impl DoubleEndedIterator<Item = &Slot> {
        let others = (0..self.slots.len()).filter(|&index| Some(index) != self.current);
        self.current.into_iter().chain(others).filter_map(|index| self.slots[index].as_ref())
    }

    pub fn unsaved(&self) -> Vec<Work> {
        self.started().flat_map(Slot::unsaved).collect()
    }

    /// Sums that change with edits, and with running.
    pub fn revision(&self) -> (u64, u64) {
        let add = |sum: (u64, u64), (edits, generations): (u64, u64)| {
            (sum.0.wrapping_add(edits), sum.1.wrapping_add(generations))
        };
        self.started().map(Slot::revision).fold((0, 0), add)
    }

    /// Puts every pattern on the shelf, and says whether there was any.
    pub fn retire(mut self, shelf: &mut Shelf) -> bool {
        if self.waiting.is_some() {
            // The newest program has the most room for it.
            self.switch(self.profiles.len() - 1, shelf);
        }
        shelf.add_all(self.started().rev().flat_map(Slot::holdings).collect())
    }
}

fn refusal(error: OutOfMemory) -> Remarks {
    vec![format!("Nothing was changed: {error}.")]
}
