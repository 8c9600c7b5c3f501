//! Dan McMullen's FastLife 1.00, for the IBM PC with a Color Graphics Adapter (1986).
//!
//! `input` turns an event into a `Command`, `perform` carries it out with `select` and `ask`, and
//! `stage` and `panel` draw the upper and lower parts of the screen. What FastLife is waiting for
//! is its `Mode`.

mod ask;
mod catalogue;
mod command;
mod dos;
mod field;
mod files;
mod help;
mod input;
mod mode;
mod panel;
mod perform;
mod select;
mod stage;
mod text;
mod title;
mod trace;
mod vary;
mod views;
mod wording;

use self::command::Command;
use self::dos::Dos;
use self::field::{FIELD, Field};
use self::mode::Mode;
use self::trace::Trace;
use self::vary::Vary;
use self::views::{Motion, Views};
use crate::format::Document;
use crate::gfx::{Canvas, Point, Screen};
use crate::life::{Area, Block, Budget, Cell, OutOfMemory, Rule};
use crate::program::{
    Change, Destination, Explanation, Machine, Order, Profile, Program, Report, Scaling, Sequence,
    Speed, StandIn, Status, Tick,
};
use crate::ui::{Button, Event, Key, Millis, Modifiers};

/// What the workspace knows of FastLife.
pub static PROFILE: Profile = Profile {
    name: "fastlife",
    title: "FastLife",
    world: Some(FIELD),
    has_turbo: true,
    double_click: (0, 0),
    stand_ins: &[
        ("Esc", StandIn::Key(Key::Escape)),
        ("Return", StandIn::Key(Key::Enter)),
        ("R-click", StandIn::Button(Button::Right)),
        ("Shift", StandIn::Modifier(Modifiers::SHIFT)),
        ("Ctrl", StandIn::Modifier(Modifiers::CTRL)),
        ("←", StandIn::Key(Key::Left)),
        ("↑", StandIn::Key(Key::Up)),
        ("↓", StandIn::Key(Key::Down)),
        ("→", StandIn::Key(Key::Right)),
        ("Ins", StandIn::Key(Key::Insert)),
        ("Del", StandIn::Key(Key::Delete)),
        ("Home key", StandIn::Key(Key::Home)),
        ("End", StandIn::Key(Key::End)),
        ("PgUp", StandIn::Key(Key::PageUp)),
        ("PgDn", StandIn::Key(Key::PageDown)),
        ("Pad 5", StandIn::Key(Key::Keypad5)),
    ],
    start: |machine| Box::new(FastLife::new(machine)),
};

const SPEED: Speed = Speed::PerSecond(30);
/// Whatever flickers is lit for the first part of each period.
const FLICKER_PERIOD: Millis = 700;
const FLICKER_LIT: Millis = 450;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Video {
    Graphics,
    Text,
}

/// News for the Message Line, which stays until the next key or click.
struct Notice {
    line: String,
    cause: Option<String>,
}

struct FastLife {
    machine: Machine,
    mode: Mode,
    views: Views,
    /// The field on show.
    field: Field,
    other_field: Field,
    /// Whether Quit has already asked about the field that is now out of sight.
    asked_about_other: bool,
    save_buffer: Option<Block>,
    trace: Trace,
    vary: Option<Vary>,
    plotting: bool,
    /// The state of the last point entered by hand.
    pen: bool,
    notice: Option<Notice>,
    now: Millis,
    reports: Vec<Report>,
}

impl FastLife {
    fn new(machine: Machine) -> Self {
        Self {
            mode: Mode::MAIN,
            views: Views::default(),
            field: Field::new(0, machine.memory / 4),
            other_field: Field::new(1, machine.memory / 4),
            asked_about_other: false,
            save_buffer: None,
            trace: Trace::new(machine.memory / 2),
            vary: None,
            plotting: false,
            pen: true,
            notice: None,
            now: 0,
            reports: Vec::new(),
            machine,
        }
    }

    /// Goes back to DOS, which forgets everything that the program held.
    fn end_program(&mut self) {
        for field in [&mut self.field, &mut self.other_field] {
            if field.population() > 0 || field.generation() > 0 {
                field.report(Change::Replaced);
            }
        }
        let (mode, now, reports) = (Mode::Dos(Dos::new()), self.now, self.take_reports());
        *self = Self { mode, now, reports, ..Self::new(self.machine.clone()) };
    }

    /// Stops, and drops any half-made command, which may hold cells of this generation.
    fn interrupt(&mut self) {
        if !matches!(self.mode, Mode::Menu(_)) {
            self.perform(Command::Cancel);
        }
        self.notice = None;
    }

    fn video(&self) -> Video {
        match self.mode {
            Mode::Help(_) | Mode::StartUp(..) | Mode::Dos(_) => Video::Text,
            _ => Video::Graphics,
        }
    }

    fn shows_cells(&self) -> bool {
        !matches!(self.mode, Mode::Help(_) | Mode::Catalogue(_)) && !self.mode.is_outside()
    }

    fn is_typing(&self) -> bool {
        matches!(self.mode, Mode::Prompt(_) | Mode::Catalogue(_) | Mode::Dos(_))
    }

    fn is_flicker_lit(&self) -> bool {
        self.now % FLICKER_PERIOD < FLICKER_LIT
    }

    fn next_flicker(&self) -> Option<Millis> {
        let flickers = self.is_typing() || self.shows_cells() && self.views.field().is_some();
        let change = if self.is_flicker_lit() { FLICKER_LIT } else { FLICKER_PERIOD };
        flickers.then_some(self.now - self.now % FLICKER_PERIOD + change)
    }
}

impl Program for FastLife {
    fn handle(&mut self, event: Event) {
        self.now = event.now;
        self.take_event(event);
    }

    fn take_reports(&mut self) -> Vec<Report> {
        let all = [&mut self.field.reports, &mut self.other_field.reports, &mut self.reports];
        all.into_iter().flat_map(std::mem::take).collect()
    }

    fn advance(&mut self, tick: Tick) {
        self.now = tick.now;
        if let Mode::StartUp(sequence, _) | Mode::Title(sequence) = &mut self.mode {
            match sequence.at(tick.now) {
                Some(later) => *sequence = later,
                None => self.mode = self.mode.sequel(tick.now),
            }
        } else if let Mode::Running(mut pace) = self.mode {
            pace.set_speed(if tick.turbo { Speed::Unlimited } else { SPEED }, tick.now);
            let due = pace.due(tick);
            pace.paid(self.run(due, tick.budget), tick);
            self.mode = Mode::Running(pace);
            // A file can start the count anywhere, even at its end.
            if self.field.generation() == u64::MAX {
                self.perform(Command::Stop);
            }
        }
    }

    fn wake(&self) -> Option<Millis> {
        match &self.mode {
            // Flicker keeps step with the generations, which come much more often.
            Mode::Running(pace) => Some(pace.wake()),
            Mode::StartUp(sequence, _) | Mode::Title(sequence) => Some(sequence.wake()),
            _ => self.next_flicker(),
        }
    }

    fn switch_on(&mut self, destination: Destination, now: Millis) {
        self.now = now;
        if destination == Destination::Shell {
            self.end_program();
        }
        self.mode = Mode::StartUp(Sequence::begin(now, dos::START_UP), destination);
    }

    fn screen(&self) -> Screen {
        match self.video() {
            Video::Graphics => {
                Screen { width: 320, height: 200, palette: self.machine.cga.graphics() }
            }
            Video::Text => Screen {
                width: help::SCREEN.width,
                height: help::SCREEN.height,
                palette: self.machine.cga.text(),
            },
        }
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        canvas.reset(self.screen());
        match &self.mode {
            Mode::StartUp(sequence, _) => return dos::draw_start_up(canvas, sequence.elapsed()),
            Mode::Dos(dos) => return dos.draw(canvas, pointer, self.is_flicker_lit()),
            Mode::Title(_) => return title::draw(canvas),
            Mode::Help(page) => {
                page.draw(canvas);
                panel::draw_items(canvas, &command::help_menu(), Video::Text, pointer);
                return pointer.into_iter().for_each(|at| help::draw_pointer(canvas, at));
            }
            Mode::Catalogue(catalogue) => catalogue.draw(canvas, pointer),
            _ => self.draw_stage(canvas),
        }
        self.draw_panel(canvas, pointer);
        if let Some(at) = pointer {
            self.draw_pointer(canvas, at);
        }
    }

    fn status(&self) -> Status {
        Status {
            generation: self.field.generation(),
            population: self.field.population(),
            rule: Rule::CONWAY,
            running: matches!(self.mode, Mode::Running(_)),
            field: self.field.number,
            met_edge: self.field.met_edge(),
            unsaved: self.field.is_unsaved(),
            typing: self.is_typing(),
            in_shell: self.mode.is_outside(),
        }
    }

    fn locate(&self, cell: Cell) -> Option<Point> {
        self.views.locate(cell).filter(|_| self.shows_cells())
    }

    fn explain(&self, at: Point) -> Option<Explanation> {
        self.field.explain(self.views.cell_at(at).filter(|_| self.shows_cells())?)
    }

    fn visible(&self) -> Option<Area> {
        let view = self.views.field().or(self.views.magnified());
        view.filter(|_| !self.mode.is_outside()).map(|view| view.visible())
    }

    fn show(&mut self, area: Area, scaling: Scaling) {
        if !self.shows_cells() {
            self.interrupt();
        }
        self.views.show(area, scaling);
    }

    fn obey(&mut self, order: Order, now: Millis) {
        self.now = now;
        self.interrupt();
        let commands: &[_] = match order {
            Order::Play => &[Command::Go],
            Order::Stop => &[],
            Order::Step => &[Command::Step],
            Order::Clear => &[Command::EndVary, Command::Clear],
        };
        commands.iter().for_each(|&command| self.perform(command));
    }

    fn place(&mut self, document: Document) -> anyhow::Result<()> {
        self.interrupt();
        self.perform(Command::EndVary);
        self.put_down(Block::trimmed(document.cells), true);
        Ok(())
    }

    fn step_on(&mut self, generations: u64) -> Result<(), OutOfMemory> {
        self.interrupt();
        self.run(generations, Budget::UNLIMITED);
        Ok(())
    }

    fn step_back(&mut self) -> bool {
        // With nowhere to go back to, a half-made command is left alone.
        if self.field.can_step_back() || self.status().running {
            self.interrupt();
        }
        self.field.step_back()
    }

    fn hand_over(&self) -> Document {
        self.field.document()
    }

    fn accept(&mut self, document: Document, name: Option<&str>) -> Result<(), OutOfMemory> {
        (self.mode, self.vary, self.notice) = (Mode::MAIN, None, None);
        self.field.accept(&document, name.is_none());
        let image = self.field.image();
        if let Some(bounds) = image.cells.bounds()
            && image.cells.cells().all(|cell| self.views.locate(cell).is_none())
        {
            self.views.apply(Motion::CentreOn(bounds.centre()));
        }
        Ok(())
    }
}
