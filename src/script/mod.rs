//! Scripts: tests, tours, challenges, the attract loop and slides, in one language. A script does
//! only what a person could, by input or by the frame's own commands.

mod expectation;
mod find;
mod input;
mod parse;
mod player;
mod report;
pub mod write;

use std::path::PathBuf;

use anyhow::{Context as _, Result, bail};

use self::expectation::Expectation;
pub use self::input::{Input, Origin};
pub use self::player::{Performer, Player, Role, TICK, Waiting};
pub use self::report::{State, pattern_on_show, screen_legend};
use crate::gfx::Point;
use crate::life::Cell;
use crate::ui::{Button, Key, Millis, Modifiers};
use crate::workspace::Given;

pub struct Script {
    /// What messages call it.
    name: String,
    /// Each with its line number.
    steps: Vec<(usize, Step)>,
}

enum Step {
    /// With its name as written.
    Key(Key, Modifiers, String),
    Type(String),
    /// With the time that the pointer takes.
    Move(Target, Millis),
    Mouse(Stroke, Option<Button>, Modifiers),
    /// A control of the frame, by its English label.
    Use(String),
    Wait(Millis),
    WaitFor {
        generation: u64,
    },
    Advance {
        generations: u64,
    },
    Mode(String),
    /// With the program to work in.
    Compare(Option<String>),
    /// By position in the library.
    Lifeform(usize),
    Pattern(Box<Given>),
    /// The cells across and down that the view should hold.
    View(i32, i32),
    Say(String),
    Pause,
    Task(Task),
    /// Taken into its task when the script is read.
    Hint(String),
    Done,
    Expect(Vec<Expectation>),
    Output(Output),
}

/// Something for the user to do. The steps up to its `done` are its solution.
struct Task {
    words: String,
    hint: Option<String>,
    condition: Vec<Expectation>,
}

enum Target {
    Pixel(Point),
    Cell(Cell),
    Label(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stroke {
    Click { is_second: bool },
    DoubleClick,
    Press { is_second: bool },
    Release,
}

/// What a script can print or save.
pub enum Output {
    State,
    Cells(PathBuf),
    Screenshot { path: PathBuf, frame: bool },
    Record(PathBuf),
    StopRecording,
}

/// Opens a pattern file that a script names. `None` if there is no such file.
pub type Opener<'a> = &'a dyn Fn(&str) -> Option<Result<Given>>;

impl Script {
    /// As [`Self::parse_among`], with no files.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Self::parse_among(name, text, &|_| None)
    }

    /// Reads every line first, so that a mistake is found before anything has been done.
    pub fn parse_among(name: &str, text: &str, open: Opener) -> Result<Self> {
        let (mut steps, mut open_task) = (Vec::<(usize, Step)>::new(), None);
        for (number, line) in (1..).zip(text.lines()) {
            let Some(step) = parse::step(line, open).with_context(|| place(name, number))? else {
                continue;
            };
            match (&step, open_task.map(|position: usize| &mut steps[position].1)) {
                (Step::Task(_), None) => open_task = Some(steps.len()),
                (Step::Hint(hint), Some(Step::Task(task))) => task.hint = Some(hint.clone()),
                (Step::Done, Some(_)) => open_task = None,
                (Step::Task(_) | Step::Pause, Some(_)) => {
                    bail!("{}: the last task has no `done`", place(name, number))
                }
                (Step::Hint(_) | Step::Done, None) => {
                    bail!("{}: this belongs to a `task`", place(name, number))
                }
                _ => {}
            }
            steps.push((number, step));
        }
        if let Some(position) = open_task {
            bail!("{}: this task has no `done`", place(name, steps[position].0));
        }
        Ok(Self { name: name.to_owned(), steps })
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn has_task(&self) -> bool {
        self.steps.iter().any(|(_, step)| matches!(step, Step::Task(_)))
    }

    /// Whether it keeps to the programs that `is_offered` allows. `None` asks about them all.
    pub fn keeps_to(&self, is_offered: impl Fn(Option<&str>) -> bool) -> bool {
        self.steps.iter().all(|(_, step)| match step {
            Step::Mode(name) => is_offered(Some(name)),
            Step::Compare(_) => is_offered(None),
            _ => true,
        })
    }

    /// Everything that it says, each with its line.
    pub fn captions(&self) -> impl Iterator<Item = (usize, &str)> {
        self.steps.iter().filter_map(|(line, step)| match step {
            Step::Say(words) | Step::Hint(words) | Step::Task(Task { words, .. })
                if !words.is_empty() =>
            {
                Some((*line, words.as_str()))
            }
            _ => None,
        })
    }

    /// The steps that Next and Back go to: each pause and task or, if it has none, each caption.
    fn stops(&self) -> Vec<usize> {
        let positions = |is_stop: fn(&Step) -> bool| {
            Vec::from_iter(
                (0..self.steps.len()).filter(|&position| is_stop(&self.steps[position].1)),
            )
        };
        let stops = positions(|step| matches!(step, Step::Pause | Step::Task(_)));
        if stops.is_empty() { positions(|step| matches!(step, Step::Say(_))) } else { stops }
    }
}

fn place(name: &str, line: usize) -> String {
    format!("{name}, line {line}")
}
