//! The programs that have been started, and moving patterns between them.
//!
//! A program that is switched away from is parked, with its clock stopped, so nothing in it is lost.

use std::rc::Rc;

use super::shelf::{Shelf, Work};
use super::{Setup, fit};
use crate::disc::{Disc, Drive};
use crate::format::Document;
use crate::gfx::Point;
use crate::life::{Budget, Cell, OutOfMemory};
use crate::program::{Machine, Profile, Program, Status, Tick};
use crate::ui::Millis;

pub struct Slot {
    pub program: Box<dyn Program>,
    pub clock: Millis,
    /// Where the program last saw the pointer.
    pub pointer: Option<Point>,
    /// The status that the exhibit last acted on.
    pub heeded: Status,
    carried: Option<Carried>,
}

/// Where a program's pattern was carried from, and how it stood on arrival.
struct Carried {
    source: usize,
    arrived: (u64, u64),
}

impl Slot {
    fn revision(&self) -> (u64, u64) {
        let status = self.program.status();
        (status.revision, status.generation)
    }

    /// The program that holds the original, while this one has only an untouched copy.
    fn source(&self) -> Option<usize> {
        self.carried
            .as_ref()
            .filter(|carried| carried.arrived == self.revision())
            .map(|carried| carried.source)
    }

    /// What the program has not saved, less any copy of another program's pattern.
    fn unsaved(&self, profile: &Profile) -> Vec<Work> {
        let mut documents = self.program.unsaved();
        if self.source().is_some() {
            let copy = self.program.hand_over();
            documents.retain(|document| document.cells != copy.cells);
        }
        documents.into_iter().map(|document| Work { program: profile.name, document }).collect()
    }

    /// The pattern in use and whether it is unsaved, unless there is nothing to lose.
    fn keepsake(&self, profile: &Profile) -> Option<(Work, bool)> {
        (self.source().is_none() && self.program.status().population > 0).then(|| {
            let work = Work { program: profile.name, document: self.program.hand_over() };
            (work, !self.program.unsaved().is_empty())
        })
    }
}

pub struct Stage {
    profiles: Vec<&'static Profile>,
    machine: Machine,
    /// One for each profile.
    slots: Vec<Option<Slot>>,
    current: Option<usize>,
    /// A pattern given at the chooser, and its name.
    waiting: Option<(Document, Option<String>)>,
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

    pub fn slot(&self) -> Option<&Slot> {
        self.slots[self.current?].as_ref()
    }

    pub fn slot_mut(&mut self) -> Option<&mut Slot> {
        self.slots[self.current?].as_mut()
    }

    /// Shows a program, starting it if need be.
    fn enter(&mut self, index: usize) -> &mut Slot {
        self.current = Some(index);
        self.slots[index].get_or_insert_with(|| {
            let program = (self.profiles[index].start)(self.machine.clone());
            Slot { program, clock: 0, pointer: None, heeded: Status::default(), carried: None }
        })
    }

    /// Starts the program on show again from nothing.
    pub fn restart(&mut self) {
        if let Some(index) = self.current {
            self.slots[index] = None;
            self.slots.iter_mut().flatten().for_each(|slot| slot.carried = None);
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
        Some(slot.program.wake()?.saturating_sub(slot.clock))
    }

    pub fn advance(&mut self, budget: Budget, scripted: bool) {
        let turbo = self.turbo;
        if let Some(slot) = self.slot_mut() {
            slot.program.advance(Tick { now: slot.clock, budget, scripted, turbo });
        }
    }

    /// Shows another program with the same pattern, and says what could not be carried.
    pub fn switch(&mut self, to: usize, shelf: &mut Shelf) -> Option<String> {
        // An untouched copy may have been clipped, so its original travels instead.
        let source = self.slot().and_then(Slot::source).or(self.current);
        let from = self.current;
        self.enter(to);
        if let Some((document, name)) = self.waiting.take() {
            return self.put(document, name.as_deref(), shelf);
        }
        let source = source.filter(|&source| source != to && from != Some(to))?;
        let original = self.slots[source].as_ref()?.program.hand_over();
        if original.cells.is_empty() {
            self.enter(to).carried = None;
            return None;
        }
        let cells = original.cells.centred_on(Cell::ORIGIN);
        let (document, losses) =
            fit(Document { rule: original.rule, ..Document::of(cells) }, self.profiles[to]);
        if let Err(error) = self.replace(to, document, None, shelf) {
            return Some(refusal(error));
        }
        let slot = self.enter(to);
        slot.carried = Some(Carried { source, arrived: slot.revision() });
        let title = self.profiles[source].title;
        (!losses.is_empty())
            .then(|| format!("{} {title} still has it as it was.", losses.join(" ")))
    }

    /// Replaces the pattern on show, and says what did not fit.
    pub fn put(
        &mut self,
        document: Document,
        name: Option<&str>,
        shelf: &mut Shelf,
    ) -> Option<String> {
        let Some(index) = self.current else {
            self.waiting = Some((document, name.map(str::to_owned)));
            return Some("Now choose a program to see the pattern in.".to_owned());
        };
        let (document, losses) = fit(document, self.profiles[index]);
        match self.replace(index, document, name, shelf) {
            Ok(()) => (!losses.is_empty()).then(|| losses.join(" ")),
            Err(error) => Some(refusal(error)),
        }
    }

    /// Swaps something on the shelf for whatever its program holds now.
    pub fn bring_back(&mut self, position: usize, shelf: &mut Shelf) -> Option<String> {
        let program = shelf.entries().get(position)?.work.program;
        let index = self.profiles.iter().position(|profile| profile.name == program)?;
        let wanted = shelf.take(position)?;
        let document = wanted.work.document.clone();
        let name =
            (!wanted.unsaved).then(|| document.title.clone()).filter(|title| !title.is_empty());
        let error = self.replace(index, document, name.as_deref(), shelf).err()?;
        shelf.add(wanted.work, wanted.unsaved);
        Some(refusal(error))
    }

    fn replace(
        &mut self,
        index: usize,
        document: Document,
        name: Option<&str>,
        shelf: &mut Shelf,
    ) -> Result<(), OutOfMemory> {
        let profile = self.profiles[index];
        let slot = self.enter(index);
        let (replaced, mut lost) = (slot.keepsake(profile), slot.unsaved(profile));
        slot.program.accept(document, name)?;
        slot.carried = None;
        // More than the pattern in use can go with it, such as the field that a Vary began from.
        let kept = if lost.is_empty() { Vec::new() } else { slot.unsaved(profile) };
        lost.retain(|work| !kept.contains(work));
        let lost = lost.into_iter().map(|work| (work, true));
        replaced.into_iter().chain(lost).for_each(|(work, unsaved)| shelf.add(work, unsaved));
        Ok(())
    }

    /// Each program that has been started, with the one on show first.
    fn started(&self) -> impl Iterator<Item = (&Slot, &'static Profile)> {
        let order = self
            .current
            .into_iter()
            .chain((0..self.slots.len()).filter(|&index| Some(index) != self.current));
        order.filter_map(|index| Some((self.slots[index].as_ref()?, self.profiles[index])))
    }

    pub fn unsaved(&self) -> Vec<Work> {
        self.started().flat_map(|(slot, profile)| slot.unsaved(profile)).collect()
    }

    /// Sums that change with edits, and with running.
    pub fn revision(&self) -> (u64, u64) {
        let add = |sum: (u64, u64), (edits, generations): (u64, u64)| {
            (sum.0.wrapping_add(edits), sum.1.wrapping_add(generations))
        };
        self.started().map(|(slot, _)| slot.revision()).fold((0, 0), add)
    }

    /// Puts every pattern on the shelf, and says whether there was any.
    pub fn retire(self, shelf: &mut Shelf) -> bool {
        let before = shelf.revision();
        let in_use: Vec<_> =
            self.started().filter_map(|(slot, profile)| slot.keepsake(profile)).collect();
        let unsaved = self.unsaved().into_iter().map(|work| (work, true));
        unsaved
            .chain(in_use.into_iter().rev())
            .for_each(|(work, unsaved)| shelf.add(work, unsaved));
        shelf.revision() != before
    }
}

fn refusal(error: OutOfMemory) -> String {
    format!("Nothing was changed: {error}.")
}
