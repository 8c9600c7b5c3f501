//! The programs that have been started, their input, and the patterns that move between them.
//!
//! A program that is switched away from is parked, with its clock stopped, so nothing in it is
//! lost. `tracker` states the rule by which everything else is kept.

mod activity;
mod compare;
mod fit;
mod kept;
mod measure;
mod pane;
mod pointer;
mod tracker;
mod undo;
mod work;

use std::cmp::Reverse;
use std::collections::HashSet;

pub use self::activity::Activity;
use self::compare::Comparison;
pub use self::fit::{PLACED_IN, fit};
use self::kept::Kept;
pub use self::kept::MOST_KEPT;
pub use self::measure::{Curve, Event, Inventory, Kind, Measure, Reading};
use self::pane::Pane;
pub use self::pointer::{Buttons, ScreenPoint, WHOLE_SCREEN};
pub use self::work::{Work, Worth};
use crate::content::Message;
use crate::format::Document;
use crate::gfx::Canvas;
use crate::life::{Area, Budget, OutOfMemory};
use crate::program::{
    Destination, Explanation, Machine, Order, Profile, Program, Report, Scaling, StandIn, Status,
};
use crate::ui::{Action, Button, Key, Millis, Modifiers};

/// A pattern from outside the programs.
#[derive(Clone)]
pub struct Given {
    pub document: Document,
    /// What it is called where it is stored. One with no name exists nowhere else.
    pub name: Option<String>,
}

impl Given {
    fn worth(&self) -> Worth {
        if self.name.is_some() { Worth::Stored } else { Worth::Drawn }
    }
}

/// Where the whole of a pattern is, of which the program on show may have only a part.
#[derive(Clone)]
enum Original {
    Program(usize),
    Given(Box<Given>),
}

/// How the user comes into a program, and so where Quit leads.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Entrance {
    /// Straight in, and Quit leaves altogether.
    FromHost,
    /// Straight in, and Quit leads to the machine's shell.
    #[default]
    FromShell,
    /// By the machine's start-up, the first time.
    StartUp,
}

pub struct Workspace {
    pub entrance: Entrance,
    /// Oldest first. A program is known by its position here.
    profiles: Vec<&'static Profile>,
    machine: Machine,
    /// One for each profile, once it has been started.
    panes: Vec<Option<Pane>>,
    current: Option<usize>,
    /// The program that was left for Home.
    left: Option<usize>,
    /// The family of the pattern that was last carried, and the subject that it goes on being.
    carried: Option<(u64, u64)>,
    /// With the id of the copy on show: it holds only while that is untouched.
    original: Option<(Original, u64)>,
    /// A pattern that was given before any program was chosen, and all of it as it would be kept.
    waiting: Option<(Given, Work)>,
    kept: Kept,
    /// While the other programs are on show too, following the current one.
    comparison: Option<Comparison>,
    /// Where the pointer last was on the screen.
    pointer: ScreenPoint,
    buttons: Buttons,
    turbo: bool,
    /// Whether anything on show needs the names of the objects in a pattern that has not settled.
    pub surveys: bool,
    /// What the user should be told.
    messages: Vec<Message>,
}

impl Workspace {
    pub fn new(profiles: Vec<&'static Profile>, machine: Machine) -> Self {
        Self {
            entrance: Entrance::default(),
            panes: profiles.iter().map(|_| None).collect(),
            kept: Kept::new(machine.memory),
            profiles,
            machine,
            current: None,
            left: None,
            carried: None,
            original: None,
            waiting: None,
            comparison: None,
            pointer: ScreenPoint::CENTRE,
            buttons: Buttons::default(),
            turbo: false,
            surveys: false,
            messages: Vec::new(),
        }
    }

    pub fn profiles(&self) -> &[&'static Profile] {
        &self.profiles
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn current(&self) -> Option<usize> {
        self.current
    }

    /// Whether a program has been chosen or a pattern given.
    pub fn is_in_use(&self) -> bool {
        self.current.or(self.left).is_some() || self.waiting.is_some()
    }

    fn pane(&self) -> Option<&Pane> {
        self.panes[self.current?].as_ref()
    }

    fn pane_and_kept(&mut self) -> Option<(&mut Pane, &mut Kept)> {
        Some((self.panes[self.current?].as_mut()?, &mut self.kept))
    }

    pub fn program(&self) -> Option<&dyn Program> {
        self.pane().map(Pane::program)
    }

    /// The program at this position, if it has been started.
    pub fn started(&self, index: usize) -> Option<&dyn Program> {
        self.panes[index].as_ref().map(Pane::program)
    }

    /// Whether any number of generations can be asked for at once.
    pub fn can_leap(&self) -> bool {
        self.profile().is_some_and(|profile| profile.world.is_none()) && !self.is_comparing()
    }

    /// The pattern on show as it was last drawn or put in, before it was run.
    pub fn beginning(&self) -> Option<&Work> {
        self.pane().map(|pane| pane.tracker().beginning())
    }

    pub fn profile(&self) -> Option<&'static Profile> {
        self.pane().map(|pane| pane.profile)
    }

    pub fn status(&self) -> Status {
        self.program().map(Program::status).unwrap_or_default()
    }

    /// A number that stays the same while the pattern on show, or waiting to be, is edited, run
    /// and carried from program to program.
    pub fn subject(&self) -> u64 {
        let pane = self.current.or(self.left).and_then(|index| self.panes[index].as_ref());
        let work = self
            .waiting
            .as_ref()
            .map(|(_, whole)| whole)
            .or(pane.map(|pane| pane.tracker().current()));
        let family = work.map_or(u64::MAX, |work| work.family);
        self.carried
            .filter(|&(carried, _)| carried == family)
            .map_or(family, |(_, subject)| subject)
    }

    /// Why there is nothing to see, if there is not.
    pub fn activity(&self) -> Option<Activity> {
        self.pane()?.activity()
    }

    /// What has been measured of the pattern on show.
    pub fn measure(&self) -> Option<&Measure> {
        self.pane().filter(|pane| !pane.program().status().in_shell).map(Pane::measure)
    }

    /// Draws the program on show, with its pointer if that is given.
    pub fn draw(&self, canvas: &mut Canvas, pointer: Option<ScreenPoint>) {
        if let Some(program) = self.program() {
            program.draw(canvas, pointer.map(|at| at.pixel(program.screen())));
        }
    }

    /// The prospects of the cell that the pointer was last on.
    pub fn explanation(&self) -> Option<Explanation> {
        let program = self.program()?;
        program.explain(self.pointer.pixel(program.screen()))
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        let dropped = self.kept.take_dropped().into_iter();
        self.messages.extend(dropped.map(|cells| Message::new("dropped").with("cells", cells)));
        std::mem::take(&mut self.messages)
    }

    /// The beeps of the program on show, and a Quit that leaves altogether.
    pub fn take_reports(&mut self) -> Vec<Report> {
        let reports = self.pane_and_kept().map(|(pane, _)| std::mem::take(&mut pane.reports));
        let mut reports = reports.unwrap_or_default();
        reports.retain(|&report| report != Report::Quit || self.entrance == Entrance::FromHost);
        reports
    }

    // Time.

    /// The clock of the program on show.
    pub fn clock(&self) -> Millis {
        self.pane().map_or(0, Pane::clock)
    }

    pub fn pass(&mut self, time: Millis) {
        if let Some((pane, _)) = self.pane_and_kept() {
            pane.pass(time);
        }
    }

    /// How long it is until something happens by itself.
    pub fn idle_for(&self) -> Option<Millis> {
        self.pane()?.idle_for()
    }

    /// Does what has fallen due, and says whether the budget was enough for all of it.
    pub fn work(&mut self, budget: Budget, scripted: bool) -> bool {
        // A script's pace is one that the slowest program can keep up with.
        let (turbo, is_due, scripted) =
            (self.turbo, self.idle_for() == Some(0), scripted || self.is_comparing());
        let surveys = self.surveys;
        if let Some((pane, kept)) = self.pane_and_kept() {
            if is_due {
                pane.advance(budget, scripted, turbo, kept);
            }
            pane.watch(budget, surveys);
        }
        if let Some((comparison, leader)) = self.comparison.as_mut().zip(self.current) {
            comparison.follow(leader, &mut self.panes, &mut self.kept);
        }
        self.idle_for() != Some(0)
    }

    pub fn is_turbo(&self) -> bool {
        self.turbo
    }

    pub fn toggle_turbo(&mut self) {
        self.turbo = !self.turbo;
        if let Some((pane, _)) = self.pane_and_kept() {
            pane.wake();
        }
    }

    // Input, which keeps the promises of `ui::Event`.

    pub fn pointer(&self) -> ScreenPoint {
        self.pointer
    }

    pub fn is_button_down(&self) -> bool {
        self.buttons.held.is_some()
    }

    pub fn is_latched(&self, stand_in: StandIn) -> bool {
        self.buttons.is_latched(stand_in)
    }

    pub fn point(&mut self, at: ScreenPoint, modifiers: Modifiers) {
        self.pointer = at;
        let has_moved = |pane: &Pane| pane.pointer() != Some(at.pixel(pane.program().screen()));
        if self.pane().is_some_and(has_moved) {
            self.send(Action::Move, modifiers, false);
        }
    }

    /// Presses a button, unless one is down. A script says whether it is a `double` click; a
    /// person's is timed.
    pub fn press(&mut self, pressed: Button, modifiers: Modifiers, double: Option<bool>) {
        let Some(pane) = self.pane().filter(|_| !self.is_button_down()) else { return };
        let (at, now) = (self.pointer.pixel(pane.program().screen()), pane.clock());
        let within = pane.profile.double_click;
        let button = self.buttons.press(pressed, modifiers);
        let double =
            double.unwrap_or_else(|| self.buttons.is_second_click((button, at, now), within));
        self.send(Action::Press(button), modifiers - Modifiers::ALT, double);
    }

    pub fn release(&mut self, button: Button, modifiers: Modifiers) {
        if let Some(held) = self.buttons.held.filter(|held| held.pressed == button) {
            self.send(Action::Release(held.meant), modifiers - Modifiers::ALT, false);
            self.buttons.held = None;
        }
    }

    /// Gives up any drag, since a plain release would carry it out half made.
    pub fn let_go(&mut self) {
        if let Some(held) = self.buttons.held {
            self.send(Action::Key(Key::Escape), Modifiers::empty(), false);
            self.release(held.pressed, Modifiers::empty());
        }
    }

    /// Gives up a press that has turned out to be something else, and takes back what it drew.
    pub fn take_back_press(&mut self) {
        if self.is_button_down() && self.pane().is_some_and(|pane| pane.tracker().is_editing()) {
            self.undo();
        }
        self.let_go();
    }

    /// Does something to the program on show, which is also given its clock.
    pub fn act<T>(&mut self, act: impl FnOnce(&mut dyn Program, Millis) -> T) -> Option<T> {
        self.let_go();
        let (pane, kept) = self.pane_and_kept()?;
        let now = pane.clock();
        Some(pane.act(kept, |program| act(program, now)))
    }

    /// Gives the program's own command.
    pub fn order(&mut self, order: Order) {
        if order == Order::Clear {
            self.refresh();
        }
        self.act(|program, now| program.obey(order, now));
    }

    /// Makes the cells as large as they can be with that many in view round the pattern.
    pub fn view(&mut self, width: i32, height: i32) {
        self.act(|program, _| {
            let middle = program.hand_over().cells.bounds().or(program.visible());
            program.show(
                Area::around(middle.map_or(crate::life::Cell::ORIGIN, Area::centre), width, height),
                Scaling::Largest,
            );
        });
    }

    /// Brings the view back to the pattern.
    pub fn find_cells(&mut self) {
        self.act(|program, _| {
            let (width, height) =
                program.visible().map_or((64, 64), |view| (view.width, view.height));
            if let Some(area) = fit::fullest(&program.hand_over().cells, width, height) {
                program.show(area, Scaling::AsNeeded);
            }
        });
    }

    pub fn key(&mut self, key: Key, modifiers: Modifiers) {
        let (key, modifiers) = self.buttons.key(key, modifiers);
        self.send(Action::Key(key), modifiers, false);
    }

    pub fn use_stand_in(&mut self, stand_in: StandIn) {
        match stand_in {
            StandIn::Button(button) => self.buttons.toggle_button(button),
            StandIn::Modifier(modifiers) => self.buttons.toggle_modifiers(modifiers),
            StandIn::Key(key) => self.key(key, Modifiers::empty()),
        }
    }

    fn send(&mut self, action: Action, modifiers: Modifiers, double: bool) {
        let modifiers =
            modifiers | self.buttons.held.map(|held| held.modifiers).unwrap_or_default();
        let pointer = self.pointer;
        if let Some((pane, kept)) = self.pane_and_kept() {
            pane.send(action, pointer.pixel(pane.program().screen()), modifiers, double, kept);
        }
    }

    // Moving patterns.

    /// Shows a program as it was left, starting it if need be.
    fn enter(&mut self, index: usize) -> (&mut Pane, &mut Kept) {
        self.let_go();
        self.refresh();
        (self.current, self.left) = (Some(index), None);
        let start = || Pane::start(self.profiles[index], self.machine.clone());
        (self.panes[index].get_or_insert_with(start), &mut self.kept)
    }

    pub fn start_all(&mut self) {
        for (pane, profile) in self.panes.iter_mut().zip(&self.profiles) {
            pane.get_or_insert_with(|| Pane::start(profile, self.machine.clone()));
        }
    }

    pub fn is_comparing(&self) -> bool {
        self.comparison.is_some()
    }

    /// Shows every program at once, and works in `leader` if that is given.
    pub fn compare(&mut self, leader: Option<usize>) {
        if self.current.is_none() {
            self.switch(leader.or(self.left).unwrap_or(self.profiles.len() - 1));
        }
        self.start_all();
        let Some(current) = self.current else { return };
        let mut comparison = self.comparison.take().unwrap_or_default();
        comparison.follow(current, &mut self.panes, &mut self.kept);
        if let Some(leader) = leader.filter(|&leader| leader != current) {
            self.order(Order::Stop);
            comparison.agree_with(self.enter(leader).0);
        }
        (self.comparison, self.original) = (Some(comparison), None);
    }

    /// Goes back to one program. The others stay as they are.
    pub fn stop_comparing(&mut self) {
        if self.comparison.take().is_some() {
            self.panes.iter_mut().flatten().for_each(|pane| pane.refresh(&mut self.kept));
        }
    }

    /// Parks the program on show.
    pub fn go_home(&mut self) {
        self.stop_comparing();
        self.let_go();
        self.refresh();
        self.left = self.current.take().or(self.left);
        self.stay_in_machine();
    }

    /// From now on Quit leads to a shell.
    fn stay_in_machine(&mut self) {
        if self.entrance == Entrance::FromHost {
            self.entrance = Entrance::FromShell;
        }
    }

    /// Starts the machine on show again from cold. Its patterns go under Bring back.
    pub fn switch_on(&mut self) {
        let Some(index) = self.current else { return };
        self.let_go();
        self.refresh();
        self.stop_comparing();
        let pane = self.panes[index].take();
        let kept = pane.iter().flat_map(Pane::works).filter(|work| self.kept.add(work)).count();
        self.messages.extend((kept > 0).then(|| Message::new("before-switching-on-is-kept")));
        (self.original, self.buttons) = Default::default();
        self.stay_in_machine();
        let (pane, kept) = self.enter(index);
        pane.switch_on(Destination::Shell, kept);
    }

    /// Plays the start-up of a machine that has just been entered, if that is the way in. With a
    /// pattern to show it goes on into the program.
    pub fn finish_entering(&mut self) {
        let (boots, has_cells) = (self.entrance == Entrance::StartUp, self.status().population > 0);
        if let Some((pane, kept)) = self.pane_and_kept().filter(|_| boots) {
            pane.switch_on(if has_cells { Destination::Program } else { Destination::Shell }, kept);
        }
    }

    /// Shows another program with the same pattern, starting it if its shell is on show.
    pub fn switch(&mut self, to: usize) {
        if self.is_comparing() {
            self.compare(Some(to));
            self.stop_comparing();
        }
        let is_new = self.panes[to].is_none();
        if self.current != Some(to) {
            self.switch_with_pattern(to);
        }
        if is_new {
            self.finish_entering();
        } else if self.status().in_shell {
            self.order(Order::Stop);
        }
    }

    fn switch_with_pattern(&mut self, to: usize) {
        self.let_go();
        self.refresh();
        let (subject, from) = (self.subject(), self.current.or(self.left));
        let copy =
            from.and_then(|from| self.panes[from].as_ref()).map(|pane| pane.tracker().current().id);
        // An untouched copy may have been clipped, so its original travels instead.
        let original = match (self.waiting.take(), self.original.take()) {
            (Some((given, _)), _) => Some(Original::Given(Box::new(given))),
            (None, original) if from == Some(to) => {
                self.original = original;
                None
            }
            (None, Some((original, id))) if Some(id) == copy => Some(original),
            (None, _) => from.map(Original::Program),
        };
        self.enter(to);
        match original {
            Some(Original::Given(given)) => self.put(*given),
            Some(Original::Program(source)) if source != to => self.carry(source),
            _ => {}
        }
        self.carried = self.pane().map(|pane| (pane.tracker().current().family, subject));
    }

    /// Copies a parked program's pattern into the one on show, with what was in view in the middle.
    fn carry(&mut self, source: usize) {
        let (Some(from), Some(to)) = (&self.panes[source], self.pane()) else { return };
        let (original, titles) =
            (from.tracker().current(), [from, to].map(|pane| pane.profile.title));
        let are_empty = original.population == 0 && to.program().status().population == 0;
        if are_empty || from.program().status().in_shell {
            return;
        }
        let cells = &original.document.cells;
        let in_view = from
            .program()
            .visible()
            .map(|view| cells.clipped(view))
            .filter(|cells| !cells.is_empty());
        let (width, height) =
            to.program().visible().map_or((64, 64), |view| (view.width, view.height));
        let focus = fit::fullest(in_view.as_ref().unwrap_or(cells), width, height);
        let (document, losses, focus) = fit::carried(&original.document, focus, to.profile);
        let Some(is_kept) = self.replace(document, None, Worth::Stored) else { return };
        if let Some(focus) = focus {
            self.act(|program, _| program.show(focus, Scaling::AsNeeded));
        }
        self.remember(Original::Program(source));
        if !losses.is_empty() {
            self.messages.extend(losses);
            self.messages.push(Message::new("still-has-it").with("program", titles[0]));
        }
        if is_kept {
            self.messages.push(Message::new("replaced-is-kept").with("program", titles[1]));
        }
    }

    /// Replaces the pattern on show, or the one that will be.
    pub fn put(&mut self, mut given: Given) {
        if std::mem::take(&mut given.document.first_of_several) {
            self.messages.push(Message::new("first-of-several"));
        }
        let roomiest = self.profiles[self.profiles.len() - 1];
        let whole =
            || Work::new(roomiest.name, fit(given.document.clone(), roomiest).0, given.worth());
        let Some(profile) = self.profile() else {
            if let Some((_, displaced)) = self.waiting.replace((given.clone(), whole())) {
                self.kept.add(&displaced);
            }
            return self.messages.push(Message::new("choose-a-program"));
        };
        let (document, losses) = fit(given.document.clone(), profile);
        if self.replace(document, given.name.as_deref(), given.worth()).is_none() {
            // It may have been waiting, and be nowhere else.
            self.kept.add(&whole());
        } else if !losses.is_empty() {
            self.messages.extend(losses);
            if roomiest.world.is_none() {
                if given.name.is_none() {
                    self.kept.add(&whole());
                }
                self.messages.push(Message::new("switch-for-all").with("program", roomiest.title));
            }
            self.remember(Original::Given(Box::new(given)));
        }
    }

    /// Lets the user add cells to the pattern on show.
    pub fn place(&mut self, document: Document) {
        let Some(profile) = self.profile() else { return };
        let (document, losses) = fit(document, profile);
        self.refresh();
        match self.act(|program, _| program.place(document)) {
            Some(Err(error)) => self.messages.push(Message::error(&error)),
            _ => self.messages.extend(
                losses
                    .into_iter()
                    .chain([Message::named(format!("how-to-place-{}", profile.name))]),
            ),
        }
    }

    fn remember(&mut self, original: Original) {
        self.original = self.pane().map(|pane| (original, pane.tracker().current().id));
    }

    /// Says whether what was on show is now kept, unless the new pattern was refused.
    fn replace(&mut self, document: Document, name: Option<&str>, worth: Worth) -> Option<bool> {
        self.let_go();
        let (pane, kept) = self.pane_and_kept()?;
        let outcome = pane.replace((document, name), worth, kept);
        self.unless_refused(outcome)
    }

    fn unless_refused<T>(&mut self, outcome: Result<T, OutOfMemory>) -> Option<T> {
        outcome.map_err(|OutOfMemory| self.messages.push(Message::new("out-of-memory"))).ok()
    }

    pub fn can_undo(&self) -> bool {
        self.pane().is_some_and(|pane| pane.tracker().can_undo())
    }

    pub fn undo(&mut self) {
        self.let_go();
        if let Some((pane, kept)) = self.pane_and_kept() {
            let outcome = pane.undo(kept);
            self.unless_refused(outcome);
        }
    }

    pub fn step_back(&mut self) {
        self.let_go();
        let generation = self.status().generation;
        let Some((pane, kept)) = self.pane_and_kept() else { return };
        let family = pane.tracker().current().family;
        let has_stepped = pane.act(kept, |program| program.step_back());
        let was_edited = self.kept.works().any(|work| {
            work.is_own() && work.family == family && work.document.generation == generation
        });
        if let Some((comparison, leader)) =
            self.comparison.as_mut().zip(self.current).filter(|_| has_stepped)
        {
            comparison.step_back(leader, &mut self.panes, &mut self.kept);
        }
        if !has_stepped {
            self.messages.push(Message::new("no-further-back"));
        } else if was_edited {
            self.messages.push(Message::new("before-your-changes"));
        }
    }

    // Keeping work.

    /// Counts the pattern on show as saved, though not by its program.
    pub fn mark_saved(&mut self) {
        self.refresh();
        if let Some((pane, kept)) = self.pane_and_kept() {
            pane.mark_saved(kept);
        }
    }

    /// What is under Bring back.
    pub fn kept(&self) -> impl Iterator<Item = &Work> {
        self.kept.works()
    }

    /// Swaps something under Bring back for whatever its program holds now.
    pub fn bring_back(&mut self, id: u64) {
        if let Some(work) = self.kept.take(id) {
            self.restore(&work);
        }
    }

    fn restore(&mut self, work: &Work) {
        let index = self.profiles.iter().position(|profile| profile.name == work.program);
        let worth = if work.is_own() { Worth::Drawn } else { work.worth };
        let replaced = index.and_then(|index| {
            self.enter(index);
            self.replace(Document::clone(&work.document), work.name(), worth)
        });
        if replaced.is_none() {
            self.kept.add(work);
        }
    }

    /// Gives each program the first of this work that belongs in it, and keeps the rest. The first
    /// of all ends on show.
    pub fn recover(&mut self, mut all: Vec<Work>) {
        all.retain(|work| work.population > 0);
        all.sort_by_key(|work| work.worth == Worth::Draft);
        let mut seen = HashSet::new();
        let (firsts, rest): (Vec<_>, Vec<_>) =
            all.iter().partition(|work| seen.insert(work.program));
        rest.into_iter().rev().for_each(|work| _ = self.kept.add(work));
        firsts.into_iter().rev().for_each(|work| self.restore(work));
        if all.len() > 1 {
            self.messages.push(Message::new("recovered"));
        }
    }

    /// Brings the copy of the pattern on show up to date, for [`Self::works`].
    pub fn refresh(&mut self) {
        if let Some((pane, kept)) = self.pane_and_kept() {
            pane.refresh(kept);
        }
    }

    /// Whether the pattern on show is unsaved, and has run on since it was last copied.
    pub fn has_run_on(&self) -> bool {
        self.pane().is_some_and(|pane| pane.tracker().is_stale() && pane.program().status().unsaved)
    }

    /// Every pattern that is on show, parked, waiting or kept, newest first.
    pub fn works(&self) -> Vec<&Work> {
        let in_programs = self.panes.iter().flatten().flat_map(Pane::works);
        let waiting = self.waiting.iter().map(|(_, whole)| whole);
        let mut all: Vec<_> = in_programs.chain(waiting).chain(self.kept.works()).collect();
        all.sort_by_key(|work| Reverse(work.id));
        all.dedup_by_key(|work| work.id);
        all
    }

    /// Takes all that has been drawn here until now to be a tour's, which nobody would miss.
    pub fn disown(&mut self) {
        self.let_go();
        self.refresh();
        self.panes.iter_mut().flatten().for_each(Pane::disown);
        self.kept = Kept::new(self.machine.memory);
    }

    /// Keeps whatever the user drew in another workspace.
    pub fn keep_drawings_of(&mut self, other: &mut Self) {
        other.refresh();
        other
            .works()
            .into_iter()
            .rev()
            .filter(|work| work.is_own())
            .for_each(|work| _ = self.kept.add(work));
    }

    /// Takes the place of the user's own workspace, whose patterns go under Bring back.
    pub fn take_over_from(&mut self, mut own: Self) {
        own.stop_comparing();
        own.refresh();
        let parked = own.panes.iter().flatten().flat_map(Pane::works);
        let on_show = own.current.or(own.left).and_then(|index| own.panes[index].as_ref());
        let on_show = on_show.map(|pane| pane.tracker().current());
        for work in own.waiting.iter().map(|(_, whole)| whole).chain(parked).chain(on_show) {
            own.kept.add(work);
        }
        self.kept.works().for_each(|work| _ = own.kept.add(work));
        self.machine.drive.use_disc_of(&own.machine.drive);
        (self.kept, self.buttons, self.entrance) = (own.kept, Buttons::default(), own.entrance);
    }
}
