//! The programs that have been started, and moving patterns between them.
//!
//! A program that is switched away from is parked, with its clock stopped, so nothing in it is
//! lost. Each move gives back whatever the user should be told about it.

use std::collections::HashSet;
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
    pub shelf: Shelf,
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
            shelf: Shelf::new(setup.memory),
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
    pub fn is_unused(&self) -> bool {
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
    pub fn switch(&mut self, to: usize) -> Remarks {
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
            Some(Original::Given(given)) => self.put(*given),
            Some(Original::Program(source)) if source != to => {
                self.carry(source, to).unwrap_or_else(refusal)
            }
            _ => Remarks::new(),
        }
    }

    fn carry(&mut self, source: usize, to: usize) -> Result<Remarks, OutOfMemory> {
        let Some(from) = &self.slots[source] else { return Ok(Remarks::new()) };
        let (original, is_own, title) = (from.program.hand_over(), from.is_own, from.profile.title);
        let (profile, slot) = (self.profiles[to], self.enter(to));
        if original.cells.is_empty() && slot.program.status().population == 0 {
            return Ok(Remarks::new());
        }
        let cells = original.cells.centred_on(Cell::ORIGIN);
        let (document, mut remarks) =
            fit(Document { rule: original.rule, ..Document::of(cells) }, profile);
        let displaced = slot.accept(document, None, is_own)?;
        slot.set_original(Some(Original::Program(source)));
        remarks.extend((!remarks.is_empty()).then(|| format!("{title} still has it as it was.")));
        if self.shelf.add_all(displaced) {
            remarks.push(format!("What {} had before is under Bring back.", profile.title));
        }
        Ok(remarks)
    }

    /// The newest program, which has the most room.
    fn roomiest(&self) -> &'static Profile {
        self.profiles[self.profiles.len() - 1]
    }

    /// A pattern that no program has whole, as the shelf would keep it.
    fn for_shelf(&self, (document, name): &Given) -> (Work, Worth) {
        let work = Work {
            program: self.roomiest().name,
            document: fit(document.clone(), self.roomiest()).0,
        };
        (work, if name.is_some() { Worth::Stored } else { Worth::Own })
    }

    /// Replaces the pattern on show, or the one that will be.
    pub fn put(&mut self, given: Given) -> Remarks {
        let Some(slot) = self.slot_mut() else {
            let displaced = self.waiting.replace(given).map(|given| self.for_shelf(&given));
            self.shelf.add_all(displaced);
            return vec!["Now choose a program to see the pattern in.".to_owned()];
        };
        let (document, mut remarks) = fit(given.0.clone(), slot.profile);
        let mut displaced = match slot.accept(document, given.1.as_deref(), given.1.is_none()) {
            Ok(displaced) => displaced,
            Err(error) => return refusal(error),
        };
        if !remarks.is_empty() {
            slot.set_original(Some(Original::Given(Box::new(given.clone()))));
            if self.roomiest().world.is_none() {
                displaced.extend(given.1.is_none().then(|| self.for_shelf(&given)));
                remarks.push(format!(
                    "Switch to {} to run it as it should be.",
                    self.roomiest().title
                ));
            }
        }
        self.shelf.add_all(displaced);
        remarks
    }

    /// Swaps something on the shelf for whatever its program holds now.
    pub fn bring_back(&mut self, position: usize) -> Remarks {
        self.shelf
            .take(position)
            .map(|wanted| self.restore(wanted.work, wanted.worth))
            .unwrap_or_default()
    }

    /// Gives each program the first of this work that belongs in it, and shelves the rest. The
    /// first of all ends on show.
    pub fn recover(&mut self, all: Vec<Work>) -> Remarks {
        let mut seen = HashSet::new();
        let (firsts, rest): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|work| seen.insert(work.program));
        let shelved = self.shelf.add_all(rest.into_iter().rev().map(|work| (work, Worth::Own)));
        let mut remarks: Remarks =
            firsts.into_iter().rev().flat_map(|work| self.restore(work, Worth::Own)).collect();
        if shelved || seen.len() > 1 {
            remarks.push(
                "Here is your work. The rest is in the other programs, or under Bring back."
                    .to_owned(),
            );
        }
        remarks
    }

    fn restore(&mut self, work: Work, worth: Worth) -> Remarks {
        let Some(index) = self.profiles.iter().position(|profile| profile.name == work.program)
        else {
            return Remarks::new();
        };
        let name = Some(work.document.title.as_str())
            .filter(|title| worth == Worth::Stored && !title.is_empty());
        let (displaced, remarks) =
            match self.enter(index).accept(work.document.clone(), name, worth == Worth::Own) {
                Ok(displaced) => (displaced, Remarks::new()),
                Err(error) => (vec![(work, worth)], refusal(error)),
            };
        self.shelf.add_all(displaced);
        remarks
    }

    pub fn step_back(&mut self) -> Remarks {
        let Some(slot) = self.slot_mut() else { return Remarks::new() };
        let edited = slot.edits_of_this_generation();
        let remark = if !slot.step_back() {
            "This is as far back as it goes."
        } else if self.shelf.add_all(edited.map(|work| (work, Worth::Own))) {
            "That was before your last changes. They are under Bring back."
        } else {
            return Remarks::new();
        };
        vec![remark.to_owned()]
    }

    /// Each program that has been started, with the one on show first.
    fn started(&self) -> impl DoubleEndedIterator<Item = &Slot> {
        let others = (0..self.slots.len()).filter(|&index| Some(index) != self.current);
        self.current.into_iter().chain(others).filter_map(|index| self.slots[index].as_ref())
    }

    /// Everything that exists nowhere else, with what is on show first.
    pub fn unsaved(&self) -> Vec<Work> {
        let waiting = self
            .waiting
            .iter()
            .filter(|(_, name)| name.is_none())
            .map(|given| self.for_shelf(given).0);
        let mut all: Vec<_> = waiting.chain(self.started().flat_map(Slot::unsaved)).collect();
        let shelved: Vec<_> =
            self.shelf.unsaved().filter(|work| !all.contains(work)).cloned().collect();
        all.extend(shelved);
        all
    }

    /// Sums that change with edits, and with running.
    pub fn revision(&self) -> (u64, u64) {
        let add = |sum: (u64, u64), (edits, generations): (u64, u64)| {
            (sum.0.wrapping_add(edits), sum.1.wrapping_add(generations))
        };
        self.started()
            .map(Slot::revision)
            .fold((self.shelf.revision() + u64::from(self.waiting.is_some()), 0), add)
    }

    /// Puts every pattern on the shelf, and gives that.
    pub fn retire(mut self) -> Shelf {
        let waiting = self.waiting.iter().map(|given| self.for_shelf(given));
        let held: Vec<_> = waiting.chain(self.started().rev().flat_map(Slot::holdings)).collect();
        self.shelf.add_all(held);
        self.shelf
    }
}

fn refusal(error: OutOfMemory) -> Remarks {
    vec![format!("Nothing was changed: {error}.")]
}
