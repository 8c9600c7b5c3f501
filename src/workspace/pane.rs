//! One running program, with its clock and a tracker for each of its fields.

use super::activity::{Activity, Watcher};
use super::kept::Kept;
use super::measure::Measure;
use super::tracker::Tracker;
use super::{Work, Worth};
use crate::format::Document;
use crate::gfx::Point;
use crate::life::{Budget, OutOfMemory};
use crate::program::{Change, Destination, Machine, Profile, Program, Report, Tick};
use crate::ui::{Action, Event, Millis, Modifiers};

pub struct Pane {
    pub profile: &'static Profile,
    program: Box<dyn Program>,
    /// It stands still while the program is parked.
    clock: Millis,
    /// Where the program last saw the pointer.
    pointer: Option<Point>,
    is_button_down: bool,
    /// Whether it has had input since it was last advanced.
    needs_advance: bool,
    trackers: Vec<Tracker>,
    /// The field and generation on show when the trackers last heard.
    seen: (usize, u64),
    /// What each tracker's steps may take, in bytes.
    undo_memory: usize,
    watcher: Watcher,
    /// One for each tracker.
    measures: Vec<Measure>,
    /// How many times something other than running has changed its cells.
    changes: u64,
    /// Those that are not the trackers' business.
    pub reports: Vec<Report>,
}

/// A program's reports, but for those of changes that are known already.
fn news(program: &mut dyn Program) -> Vec<Report> {
    let mut reports = program.take_reports();
    reports.retain(|report| !matches!(report, Report::Changed(..)));
    reports
}

impl Pane {
    pub fn start(profile: &'static Profile, machine: Machine) -> Self {
        let undo_memory = machine.memory / 2;
        let mut program = (profile.start)(machine);
        let reports = news(&mut *program);
        let first = Work::new(profile.name, program.hand_over(), Worth::Stored);
        let mut measure = Measure::new(&*program, profile.world);
        measure.follow(&*program, first.family, true);
        Self {
            profile,
            measures: vec![measure],
            clock: 0,
            pointer: None,
            is_button_down: false,
            needs_advance: false,
            seen: (0, program.status().generation),
            trackers: vec![Tracker::new(first, undo_memory)],
            program,
            undo_memory,
            watcher: Watcher::default(),
            changes: 0,
            reports,
        }
    }

    pub fn program(&self) -> &dyn Program {
        &*self.program
    }

    pub fn clock(&self) -> Millis {
        self.clock
    }

    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    /// The tracker of the field on show.
    pub fn tracker(&self) -> &Tracker {
        &self.trackers[self.seen.0]
    }

    /// Each field as it was last copied, with the one on show first.
    pub fn works(&self) -> impl Iterator<Item = &Work> {
        let (before, from_shown) = self.trackers.split_at(self.seen.0);
        from_shown.iter().chain(before).map(Tracker::current)
    }

    pub fn pass(&mut self, time: Millis) {
        self.clock += time;
    }

    /// Has the program advanced soon, whether or not it expects to be.
    pub fn wake(&mut self) {
        self.needs_advance = true;
    }

    pub fn idle_for(&self) -> Option<Millis> {
        if self.needs_advance {
            return Some(0);
        }
        let own = self.program.wake().map(|wake| wake.saturating_sub(self.clock));
        own.into_iter().chain(self.measure().idle_for()).min()
    }

    pub fn send(
        &mut self,
        action: Action,
        at: Point,
        modifiers: Modifiers,
        double: bool,
        kept: &mut Kept,
    ) {
        let event = Event { action, at, modifiers, double, now: self.clock };
        if matches!(action, Action::Press(_) | Action::Key(_)) && self.program.may_edit(event) {
            self.refresh(kept);
        }
        match action {
            Action::Move => self.pointer = Some(at),
            Action::Press(_) => self.is_button_down = true,
            Action::Release(_) => self.is_button_down = false,
            Action::Key(_) => {}
        }
        self.needs_advance |= action != Action::Move;
        self.program.handle(event);
        self.track(kept);
    }

    pub fn advance(&mut self, budget: Budget, scripted: bool, turbo: bool, kept: &mut Kept) {
        self.needs_advance = false;
        self.program.advance(Tick { now: self.clock, budget, scripted, turbo });
        self.track(kept);
    }

    /// Does something to the program that it reports as it would report input.
    pub fn act<T>(&mut self, kept: &mut Kept, act: impl FnOnce(&mut dyn Program) -> T) -> T {
        let outcome = act(&mut *self.program);
        self.needs_advance = true;
        self.track(kept);
        outcome
    }

    /// Brings the copy of the field on show up to date.
    pub fn refresh(&mut self, kept: &mut Kept) {
        self.trackers[self.seen.0].finish(&*self.program, kept);
        self.trackers[self.seen.0].refresh(&*self.program);
    }

    /// As [`Tracker::replace`].
    pub fn replace(
        &mut self,
        given: (Document, Option<&str>),
        worth: Worth,
        kept: &mut Kept,
    ) -> Result<bool, OutOfMemory> {
        self.by_tracker(|tracker, program| tracker.replace(program, given, worth, kept))
    }

    /// As [`Tracker::undo`].
    pub fn undo(&mut self, kept: &mut Kept) -> Result<bool, OutOfMemory> {
        self.by_tracker(|tracker, program| tracker.undo(program, kept))
    }

    /// Counts the pattern on show as saved, though not by its program.
    pub fn mark_saved(&mut self, kept: &mut Kept) {
        self.trackers[self.seen.0].changed(
            Change::Saved { with_start: false },
            Some(&*self.program),
            kept,
        );
    }

    /// Measures the field on show, for as long as the budget allows.
    pub fn watch(&mut self, budget: Budget, surveys: bool) {
        self.measures[self.seen.0].work(&*self.program, budget, surveys, self.clock);
        self.watcher.follow(
            &*self.program,
            self.profile.world,
            self.tracker().current().id,
            self.clock,
        );
    }

    pub fn measure(&self) -> &Measure {
        &self.measures[self.seen.0]
    }

    pub fn activity(&self) -> Option<Activity> {
        self.watcher.activity
    }

    /// Plays the start-up of a machine that has only just been started.
    pub fn switch_on(&mut self, destination: Destination, kept: &mut Kept) {
        let now = self.clock;
        self.act(kept, |program| program.switch_on(destination, now));
        if destination == Destination::Shell {
            self.disown();
        }
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// As [`Tracker::mirror`].
    pub fn mirror(&mut self, document: Document, kept: &mut Kept) {
        self.by_tracker(|tracker, program| tracker.mirror(program, document, kept));
    }

    pub fn disown(&mut self) {
        self.trackers.iter_mut().for_each(Tracker::disown);
    }

    /// Lets the tracker change the program. It needs no report of what it did itself.
    fn by_tracker<T>(&mut self, change: impl FnOnce(&mut Tracker, &mut dyn Program) -> T) -> T {
        let outcome = change(&mut self.trackers[self.seen.0], &mut *self.program);
        self.reports.extend(news(&mut *self.program));
        self.changes += 1;
        self.seen.1 = self.program.status().generation;
        self.follow(true);
        outcome
    }

    /// Tells the trackers what the program has just done.
    fn track(&mut self, kept: &mut Kept) {
        let (reports, status) = (self.program.take_reports(), self.program.status());
        while self.trackers.len() <= status.field {
            let empty = Work::new(self.profile.name, Document::default(), Worth::Stored);
            self.trackers.push(Tracker::new(empty, self.undo_memory));
            self.measures.push(Measure::new(&*self.program, self.profile.world));
        }
        let (field, generation) =
            std::mem::replace(&mut self.seen, (status.field, status.generation));
        let is_rearranged = reports.iter().any(|report| matches!(report, Report::Changed(..)));
        if field == status.field && generation != status.generation && !is_rearranged {
            self.trackers[field].moved_on(kept);
        }
        let is_edited = reports.iter().any(|report| {
            matches!(
                report,
                Report::Changed(_, Change::Edited | Change::Altered | Change::Replaced)
            )
        });
        if field != status.field || is_edited {
            self.changes += 1;
        }
        for report in reports {
            match report {
                Report::Changed(field, change) => {
                    let on_show = (field == status.field).then_some(&*self.program);
                    self.trackers[field].changed(change, on_show, kept);
                }
                Report::Beep | Report::Quit | Report::Dropped(_) | Report::ClosedTube => {
                    self.reports.push(report)
                }
            }
        }
        if !self.is_button_down {
            self.trackers[status.field].finish(&*self.program, kept);
        }
        self.follow(is_edited);
    }

    fn follow(&mut self, is_edited: bool) {
        let family = self.tracker().current().family;
        self.measures[self.seen.0].follow(&*self.program, family, is_edited);
    }
}
