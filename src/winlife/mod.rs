//! Tom Wheeler's LIFE 1.1 for Windows 3.0 (1991), on a desktop with Program Manager.

mod colony;
mod command;
mod controls;
mod desktop;
mod dialogue;
mod draw;
mod input;
mod menus;
mod outline;
mod skin;
mod start_up;
mod view;
mod window;

use self::colony::{CYCLES_PER_AGE, Colony, WORLD};
use self::command::Command;
use self::desktop::Desktop;
use self::dialogue::Dialogue;
use self::input::Gesture;
use self::menus::Menus;
use self::window::Id;
use crate::format::Document;
use crate::gfx::{Canvas, Point, Screen, palette};
use crate::life::{Area, Cell, OutOfMemory, Rule};
use crate::program::{
    Change, Destination, Explanation, Machine, Order, Pace, Profile, Program, Random, Report,
    Scaling, Sequence, StandIn, Status, Tick,
};
use crate::ui::{Event, Key, Millis, Modifiers};

/// What the workspace knows of WinLife.
pub static PROFILE: Profile = Profile {
    name: "winlife",
    title: "WinLife",
    world: Some(WORLD),
    has_turbo: false,
    double_click: (500, 2),
    stand_ins: &[
        ("Esc", StandIn::Key(Key::Escape)),
        ("Ctrl", StandIn::Modifier(Modifiers::CTRL)),
        ("Alt", StandIn::Modifier(Modifiers::ALT)),
        ("PgUp", StandIn::Key(Key::PageUp)),
        ("PgDn", StandIn::Key(Key::PageDown)),
    ],
    start: |machine| Box::new(WinLife::new(&machine)),
};

const SCREEN: Screen = Screen { width: 640, height: 480, palette: palette::VGA };
const FIRST_TIMER: Millis = 250;

struct WinLife {
    colony: Colony,
    /// The most bytes that a colony may take.
    memory: usize,
    random: Random,
    /// The run in progress.
    pace: Option<Pace>,
    /// The time from one cycle to the next.
    timer: Millis,
    grid_lines: bool,
    desktop: Desktop,
    /// It hides the desktop while it plays.
    start_up: Option<Sequence>,
    /// Whether the last press was on Life's icon in Program Manager.
    has_pressed_icon: bool,
    /// The menu bar, while it is in use.
    menus: Option<Menus>,
    /// Modal boxes, from back to front.
    dialogues: Vec<Dialogue>,
    gesture: Option<Gesture>,
    pointer: Point,
    /// Whether any of the cells are the user's own work, which this program cannot save.
    edited: bool,
    reports: Vec<Report>,
}

impl WinLife {
    fn new(machine: &Machine) -> Self {
        Self {
            colony: Colony::new(&Document::default(), machine.memory),
            memory: machine.memory,
            random: machine.random(),
            pace: None,
            timer: FIRST_TIMER,
            grid_lines: true,
            desktop: Desktop::default(),
            start_up: None,
            has_pressed_icon: false,
            menus: None,
            dialogues: Vec::new(),
            gesture: None,
            pointer: Point::ORIGIN,
            edited: false,
            reports: Vec::new(),
        }
    }

    fn cycle(&mut self) {
        if let Some(display) = self.desktop.view.display() {
            self.colony.cycle(display, &mut self.random);
        }
    }

    /// Closes whatever stands between the user and the cells.
    fn come_forward(&mut self) {
        self.close_overlays();
        self.desktop.switch_to(Id::Life);
    }

    fn close_overlays(&mut self) {
        (self.start_up, self.menus, self.gesture, self.dialogues) = Default::default();
    }

    /// Goes back to Program Manager, and forgets everything that Life held.
    fn end_program(&mut self) {
        self.replace(&Document::default(), false);
        (self.timer, self.grid_lines) = (FIRST_TIMER, true);
        self.desktop.close_life();
        self.reports.push(Report::Changed(0, Change::Replaced));
    }

    /// The cell that no other window hides at a pixel.
    fn cell_at(&self, at: Point) -> Option<Cell> {
        let is_on_life = self.start_up.is_none() && self.desktop.hit(at)?.0 == Id::Life;
        self.desktop.view.cell_at(at).filter(|_| is_on_life)
    }

    /// Stops, and puts a new colony in place of the old.
    fn replace(&mut self, document: &Document, edited: bool) {
        self.colony = Colony::new(document, self.memory);
        (self.edited, self.pace) = (edited, None);
        self.refresh_menus();
    }
}

impl Program for WinLife {
    fn handle(&mut self, event: Event) {
        self.pointer = event.at;
        match self.start_up {
            Some(_) if Sequence::is_skipped_by(event) => self.start_up = None,
            Some(_) => {}
            None => self.dispatch(event),
        }
    }

    fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    fn advance(&mut self, tick: Tick) {
        self.start_up = self.start_up.and_then(|sequence| sequence.at(tick.now));
        self.follow_scroll(tick.now);
        if let Some(pace) = &mut self.pace {
            let cycles = pace.due(tick);
            pace.paid(cycles, tick);
            (0..cycles).for_each(|_| self.cycle());
        }
    }

    fn wake(&self) -> Option<Millis> {
        let repeat = self.gesture.as_ref().and_then(Gesture::wake);
        let times = [self.pace.as_ref().map(Pace::wake), repeat, self.start_up.map(Sequence::wake)];
        times.into_iter().flatten().min()
    }

    fn switch_on(&mut self, destination: Destination, now: Millis) {
        self.close_overlays();
        if destination == Destination::Shell {
            self.desktop = Desktop::default();
            self.end_program();
        }
        (self.start_up, self.pace) = (Some(Sequence::begin(now, start_up::LENGTH)), None);
    }

    fn screen(&self) -> Screen {
        SCREEN
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        if let Some(sequence) = self.start_up {
            return start_up::draw(canvas, sequence.elapsed());
        }
        self.draw_desktop(canvas);
        if let Some(at) = pointer {
            canvas.sprite(&skin::SPRITES[self.cursor(at)], at, skin::BLACK);
        }
    }

    fn status(&self) -> Status {
        Status {
            generation: self.colony.generation(),
            population: self.colony.population(),
            rule: Rule::CONWAY,
            running: self.pace.is_some(),
            field: 0,
            met_edge: self.colony.met_edge(),
            unsaved: self.edited,
            typing: self.dialogues.last().is_some_and(Dialogue::is_typing),
            in_shell: self.start_up.is_some() || !self.desktop.window(Id::Life).is_open(),
        }
    }

    fn locate(&self, cell: Cell) -> Option<Point> {
        self.desktop.view.display().filter(|display| display.contains(cell))?;
        self.desktop
            .view
            .viewport()
            .locate(cell)
            .filter(|&at| SCREEN.bounds().contains(at) && self.cell_at(at).is_some())
    }

    fn explain(&self, at: Point) -> Option<Explanation> {
        let in_menu = self.menus.as_ref().is_some_and(|menus| menus.contains(at));
        let in_dialogue = self.dialogues.iter().any(|dialogue| dialogue.outer.contains(at));
        let cell = self.cell_at(at).filter(|_| !in_menu && !in_dialogue)?;
        self.colony.explain(cell, self.desktop.view.display()?)
    }

    fn visible(&self) -> Option<Area> {
        self.desktop.view.display()
    }

    fn show(&mut self, area: Area, scaling: Scaling) {
        self.come_forward();
        self.desktop.view.show(area, scaling);
    }

    fn obey(&mut self, order: Order, now: Millis) {
        self.come_forward();
        if self.pace.is_some() != (order == Order::Play) {
            self.carry_out(Command::StartOrStop, now);
        }
        match order {
            Order::Play | Order::Stop => {}
            Order::Step => self.carry_out(Command::Step, now),
            Order::Clear => self.carry_out(Command::Clear, now),
        }
    }

    /// It has no way to carry cells about, so they go in the middle of the view.
    fn place(&mut self, document: Document) -> anyhow::Result<()> {
        self.come_forward();
        let cells =
            document.cells.centred_on(self.desktop.view.page().intersection(WORLD).centre());
        self.colony.add(&cells.clipped(WORLD));
        self.edited = true;
        self.reports.push(Report::Changed(0, Change::Edited));
        Ok(())
    }

    fn ages(&self) -> Vec<(u32, u64, u64)> {
        let colours = skin::AGES.map(|colour| palette::VGA[usize::from(colour)]);
        let firsts = (0..).step_by(CYCLES_PER_AGE.into());
        let mut ages: Vec<_> =
            colours.into_iter().zip(firsts).map(|(colour, first)| (colour, first, 0)).collect();
        for (_, age) in self.colony.living(WORLD) {
            ages[usize::from(age / CYCLES_PER_AGE)].2 += 1;
        }
        ages
    }

    fn past_population(&self, generation: u64) -> Option<u64> {
        self.colony.past_population(generation)
    }

    fn step_on(&mut self, generations: u64) -> Result<(), OutOfMemory> {
        self.come_forward();
        (0..generations).for_each(|_| self.cycle());
        Ok(())
    }

    fn step_back(&mut self) -> bool {
        self.pace = None;
        self.refresh_menus();
        self.colony.step_back()
    }

    fn hand_over(&self) -> Document {
        self.colony.document()
    }

    fn accept(&mut self, document: Document, name: Option<&str>) -> Result<(), OutOfMemory> {
        self.replace(&document, name.is_none());
        self.come_forward();
        if let Some(bounds) = document.cells.bounds() {
            self.desktop.view.bring_into_view(bounds);
        }
        Ok(())
    }

    fn rewind(&mut self, document: Document) -> Result<(), OutOfMemory> {
        self.replace(&document, true);
        if self.status().in_shell {
            self.come_forward();
        }
        Ok(())
    }
}
