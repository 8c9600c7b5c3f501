//! Scripts: tests, tours, the attract loop and slides, in one language. A script does only
//! what a person could, by input or by the frame's own commands.

mod expectation;
mod find;
mod input;
mod parse;
mod player;

use std::path::PathBuf;

use anyhow::{Context, Result};

use self::expectation::Expectation;
pub use self::expectation::{State, pattern_on_show};
pub use self::input::{Input, Origin};
pub use self::player::{Performer, Player, Role};
use crate::gfx::Point;
use crate::life::Cell;
use crate::ui::{Button, Key, Millis, Modifiers};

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
    Wait(Millis),
    Mode(String),
    /// By position in the library.
    Pattern(usize),
    Say(String),
    Expect(Expectation),
    Output(Output),
}

enum Target {
    Pixel(Point),
    Cell(Cell),
    Label(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stroke {
    Click,
    DoubleClick,
    Press,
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

impl Script {
    /// Reads every line first, so that a mistake is found before anything has been done.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let mut steps = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let step = parse::step(line).with_context(|| place(name, number))?;
            steps.extend(step.map(|step| (number, step)));
        }
        Ok(Self { name: name.to_owned(), steps })
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The name of each program that it switches to.
    pub fn modes(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().filter_map(|(_, step)| match step {
            Step::Mode(name) => Some(name.as_str()),
            _ => None,
        })
    }
}

fn place(name: &str, line: usize) -> String {
    format!("{name}, line {line}")
}
