//! What the workspace needs of a historic program, and what it gives one.
//!
//! A program brings its machine with it: a start-up, and a shell that Quit leads to. Whatever needs
//! the Life program (`obey`, `show`, `place`, `step_on`, `accept` and `rewind`) starts it first.
//!
//! Time, the seed and the disc are passed in, so the same input always gives the same pixels.

mod explanation;
mod pace;
mod start_up;

pub use explanation::{Explanation, Fate, Need, Twists};
pub use pace::{Pace, Speed, Tick};
pub use start_up::{Destination, Sequence};

use rand::SeedableRng;

use crate::disc::{Drive, RamDisc};
use crate::format::{Document, RuleOnGrid};
use crate::gfx::{Canvas, Point, Screen, palette::Cga};
use crate::life::{Area, Budget, Cell, OutOfMemory, Rule};
use crate::ui::{Button, Event, Key, Millis, Modifiers};

pub trait Program {
    /// Takes one event. Anything slow is only begun here, and goes on in `advance`.
    fn handle(&mut self, event: Event);

    /// Whether this press or key could begin an edit. Undo copies the cells before one that could,
    /// so a program with room for huge patterns should say no where it can.
    fn may_edit(&self, _event: Event) -> bool {
        true
    }

    /// What has happened since this was last called.
    fn take_reports(&mut self) -> Vec<Report>;

    /// Does what has fallen due by `tick.now`, as far as `tick.budget` allows.
    fn advance(&mut self, tick: Tick);

    /// When `advance` next has something to do or the screen next changes by itself. After an
    /// `advance`, this is later than its `now` unless the budget cut work short.
    fn wake(&self) -> Option<Millis>;

    /// Plays the machine's start-up. On the way to the shell, its patterns are let go unasked.
    fn switch_on(&mut self, destination: Destination, now: Millis);

    fn screen(&self) -> Screen;

    /// Resets the canvas and draws everything, and the pointer if it is given. Controls and opaque
    /// things are declared to the canvas, which is how scripts find them.
    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>);

    /// Asked for several times a frame, so it must be cheap.
    fn status(&self) -> Status;

    /// A pixel that shows this cell, in the most magnified view that has it on show.
    fn locate(&self, cell: Cell) -> Option<Point>;

    /// The prospects of the cell shown at this pixel.
    fn explain(&self, at: Point) -> Option<Explanation>;

    /// The cells in its main view.
    fn visible(&self) -> Option<Area>;

    /// Centres its view on an area, and changes the scale by its own commands if `scaling` asks.
    fn show(&mut self, area: Area, scaling: Scaling);

    /// Gives its own command for this, as if it had been chosen at `now`.
    fn obey(&mut self, order: Order, now: Millis);

    /// Lets the user add these cells to the pattern, in the program's own way.
    fn place(&mut self, document: Document) -> anyhow::Result<()>;

    /// Moves the view as a wheel or a pinch over this pixel asks, if its view can be moved so.
    fn roll(&mut self, _at: Point, _wheel: Wheel) {}

    /// For a program whose cells age: each colour, the first age that has it, and how many have.
    fn ages(&self) -> Vec<(u32, u64, u64)> {
        Vec::new()
    }

    /// For a program whose cells age: the population of an earlier generation, if it remembers.
    fn past_population(&self, _generation: u64) -> Option<u64> {
        None
    }

    /// Goes on by that many generations at once, as its Step command would one by one.
    fn step_on(&mut self, generations: u64) -> Result<(), OutOfMemory>;

    /// As `step_on`, but a program with a large world stops when the budget is spent. Says how many
    /// generations it made.
    fn step_towards(&mut self, generations: u64, _: Budget) -> Result<u64, OutOfMemory> {
        self.step_on(generations).map(|()| generations)
    }

    /// Stops, goes back one generation, and says whether it could.
    fn step_back(&mut self) -> bool;

    /// The pattern in use, in the program's own co-ordinates, with whatever settings `accept`
    /// needs to put it back as it is now.
    fn hand_over(&self) -> Document;

    /// Stops and replaces the pattern in use. The cells are already placed and fit the profile's
    /// world. `name` is what the pattern is called where it is stored; without one it is unsaved.
    fn accept(&mut self, document: Document, name: Option<&str>) -> Result<(), OutOfMemory>;

    /// Stops and goes back to an earlier `hand_over` of the same pattern, keeping its view and file.
    fn rewind(&mut self, document: Document) -> Result<(), OutOfMemory> {
        self.accept(document, None)
    }
}

/// A command that every program has.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Order {
    Play,
    Stop,
    Step,
    Clear,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Scaling {
    /// Smaller cells only if the area would not fit.
    AsNeeded,
    /// The largest cells at which the area fits.
    Largest,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Wheel {
    /// That many steps closer.
    Zoom(i32),
    /// That many pixels right and down.
    Scroll(Point),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Report {
    Beep,
    /// The user has left the Life program, and its machine's shell is now on show.
    Quit,
    /// Cells that were meant for this rule and grid have been added to a pattern that keeps its own.
    Dropped(RuleOnGrid),
    /// A file's endless tube has been given the longest side that there is, and its ends joined.
    ClosedTube,
    /// Something other than running happened to the cells of the field with this number.
    Changed(usize, Change),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Change {
    /// The user set or cleared cells.
    Edited,
    /// It has another rule, or has jumped to another generation.
    Altered,
    /// Another pattern, or none, has taken its place.
    Replaced,
    /// Its cells are now in a file, and perhaps those of its start point too.
    Saved { with_start: bool },
    /// The user was asked about it, and chose to let it go.
    Discarded,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Status {
    pub generation: u64,
    pub population: u64,
    pub rule: Rule,
    pub running: bool,
    /// The number of the field on show, in a program that holds more than one pattern.
    pub field: usize,
    /// Whether the program counts its pattern as changed since it was opened or saved.
    pub unsaved: bool,
    /// Whether a prompt or field is waiting for text.
    pub typing: bool,
    /// Whether the pattern has run with a live cell against a dead edge, since it was last replaced.
    pub met_edge: bool,
    /// Whether the machine is starting up or in its shell, with no Life program on show.
    pub in_shell: bool,
}

/// What a program is started with.
#[derive(Clone)]
pub struct Machine {
    /// Each program keeps its files in a folder with its profile's name.
    pub drive: Drive,
    pub seed: u64,
    /// The most bytes that cells, start point and history may take.
    pub memory: usize,
    pub cga: Cga,
}

/// A source of chance that gives the same numbers from a seed on every platform.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

impl Machine {
    /// One for a program that is only looked at: nothing can be saved, and the seed is 0.
    pub fn discless(memory: usize) -> Self {
        Self { drive: RamDisc::drive(0), seed: 0, memory, cga: Cga::default() }
    }

    /// The program's source of chance, at the start of its sequence.
    pub fn random(&self) -> Random {
        Random::seed_from_u64(self.seed)
    }
}

/// The fixed facts about a program.
pub struct Profile {
    /// As given to `--mode`.
    pub name: &'static str,
    pub title: &'static str,
    /// The cells of a program with one small world and Conway's rule, whose centre is where
    /// patterns are put. `None` for one that takes any rule, grid and position.
    pub world: Option<Area>,
    /// Whether it has a pace that Turbo lifts.
    pub has_turbo: bool,
    /// The most time and pixels between the presses of a double click; zeros if it has no use for
    /// one.
    pub double_click: (Millis, i32),
    /// The inputs that it needs and a laptop or touch screen lacks, with their labels.
    pub stand_ins: &'static [(&'static str, StandIn)],
    pub start: fn(Machine) -> Box<dyn Program>,
}

impl Profile {
    /// Where the program with this name is among some that are on offer.
    pub fn position(name: &str, programs: &[&Self]) -> anyhow::Result<usize> {
        let names: Vec<_> = programs.iter().map(|profile| profile.name).collect();
        let position = names.iter().position(|own| *own == name);
        position.ok_or_else(|| {
            anyhow::anyhow!("no mode {name:?} is on offer; there are {}", names.join(", "))
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum StandIn {
    /// The next press is made with this button.
    Button(Button),
    /// The next press or key is made with this held.
    Modifier(Modifiers),
    /// This key is pressed at once.
    Key(Key),
}
