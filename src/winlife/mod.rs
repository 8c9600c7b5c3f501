//! Tom Wheeler's LIFE 1.1 for Windows 3.0 (1991).

mod colony;
mod command;
mod controls;
mod dialogue;
mod draw;
mod input;
mod menus;
mod outline;
mod skin;
mod window;

use self::colony::{CYCLES_PER_AGE, Colony, WORLD};
use self::command::Command;
use self::dialogue::Dialogue;
use self::input::Gesture;
use self::menus::Menus;
use self::window::{Placement, Window};
use crate::format::Document;
use crate::gfx::{Canvas, Point, Screen, palette};
use crate::life::{Area, Cell, OutOfMemory, Rule};
use crate::program::{
    Change, Explanation, Machine, Order, Pace, Profile, Program, Random, Report, Scaling, StandIn,
    Status, Tick,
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
    window: Window,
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
            timer: 250,
            grid_lines: true,
            window: Window::default(),
            menus: None,
            dialogues: Vec::new(),
            gesture: None,
            pointer: Point::ORIGIN,
            edited: false,
            reports: Vec::new(),
        }
    }

    fn cycle(&mut self) {
        if let Some(display) = self.window.display() {
            self.colony.cycle(display, &mut self.random);
        }
    }

    /// Closes whatever stands between the user and the cells.
    fn come_forward(&mut self) {
        (self.menus, self.gesture) = (None, None);
        self.dialogues.clear();
        if self.window.placement == Placement::Minimized {
            self.window.restore();
        }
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
        self.dispatch(event);
    }

    fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    fn advance(&mut self, tick: Tick) {
        self.follow_scroll(tick.now);
        if let Some(pace) = &mut self.pace {
            let cycles = pace.due(tick);
            pace.paid(cycles, tick);
            (0..cycles).for_each(|_| self.cycle());
        }
    }

    fn wake(&self) -> Option<Millis> {
        let repeat = self.gesture.as_ref().and_then(Gesture::wake);
        self.pace.as_ref().map(Pace::wake).into_iter().chain(repeat).min()
    }

    fn screen(&self) -> Screen {
        SCREEN
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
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
        }
    }

    fn locate(&self, cell: Cell) -> Option<Point> {
        self.window.display().filter(|display| display.contains(cell))?;
        self.window.viewport().locate(cell).filter(|&at| SCREEN.bounds().contains(at))
    }

    fn explain(&self, at: Point) -> Option<Explanation> {
        let in_menu = self.menus.as_ref().is_some_and(|menus| menus.contains(at));
        let in_dialogue = self.dialogues.iter().any(|dialogue| dialogue.outer.contains(at));
        let cell = self.window.cell_at(at).filter(|_| !in_menu && !in_dialogue)?;
        self.colony.explain(cell, self.window.display()?)
    }

    fn visible(&self) -> Option<Area> {
        self.window.display()
    }

    fn show(&mut self, area: Area, scaling: Scaling) {
        self.come_forward();
        self.window.show(area, scaling);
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
        let cells = document.cells.centred_on(self.window.page().intersection(WORLD).centre());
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

    fn step_on(&mut self, generations: u64) -> Result<(), OutOfMemory> {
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
            self.window.bring_into_view(bounds);
        }
        Ok(())
    }

    fn rewind(&mut self, document: Document) -> Result<(), OutOfMemory> {
        self.replace(&document, true);
        Ok(())
    }
}
