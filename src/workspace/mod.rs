//! The programs that have been started, their input, and the patterns that move between them.
//!
//! A program that is switched away from is parked, with its clock stopped, so nothing in it is
//! lost. `tracker` states the rule by which everything else is kept.

mod activity;
mod compare;
mod fit;
mod input;
mod keeping;
mod kept;
mod measure;
mod moving;
mod pane;
mod pointer;
mod tracker;
mod undo;
mod work;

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
use crate::life::Budget;
use crate::program::{Explanation, Machine, Profile, Program, Report, Status};
use crate::ui::Millis;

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
}
