//! What a script can ask about the exhibit.

use std::fmt::Debug;

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::exhibit::Exhibit;
use crate::format::{Document, Summary};
use crate::gfx::{Canvas, Legend, Point};
use crate::life::Cell;

pub enum Expectation {
    Generation(u64),
    Population(u64),
    Running(bool),
    /// Some words, and whether they should be on show.
    Text(String, bool),
    Cell(Cell, bool),
    Bounds([i32; 4]),
    Pixel(Point, u32),
    Mode(String),
}

impl Expectation {
    pub fn check(&self, exhibit: &mut Exhibit) -> Result<()> {
        let status = exhibit.status();
        match self {
            Self::Generation(expected) => same("generation", *expected, status.generation),
            Self::Population(expected) => same("population", *expected, status.population),
            Self::Running(expected) => same("running", *expected, status.running),
            Self::Text(words, wanted) => {
                let on_show =
                    [strings(&exhibit.screen_legend()), strings(&exhibit.frame_words())].concat();
                let found = on_show.iter().any(|text| text.contains(words));
                ensure!(
                    found == *wanted,
                    "expected {}text {words:?}, but on show is {on_show:?}",
                    if found { "no " } else { "" }
                );
                Ok(())
            }
            Self::Cell(cell, alive) => {
                let state = |alive| if alive { "alive" } else { "dead" };
                same(
                    &format!("cell {cell:?}"),
                    state(*alive),
                    state(pattern_on_show(exhibit).cells.get(*cell)),
                )
            }
            Self::Bounds(expected) => same(
                "bounds",
                &expected[..],
                summary(exhibit).bounds.as_ref().map_or(&[], |found| found),
            ),
            Self::Pixel(at, expected) => {
                let mut canvas = Canvas::default();
                exhibit.draw_screen(&mut canvas);
                ensure!(canvas.screen().bounds().contains(*at), "pixel {at:?} is off the screen");
                let found = canvas.screen().palette[usize::from(canvas.row(at.y)[at.x as usize])];
                same(&format!("pixel {at:?}"), format!("{expected:06X}"), format!("{found:06X}"))
            }
            Self::Mode(expected) => same(
                "mode",
                expected.as_str(),
                exhibit.profile().map_or("none", |profile| profile.name),
            ),
        }
    }
}

fn same<T: PartialEq + Debug>(what: &str, expected: T, found: T) -> Result<()> {
    ensure!(expected == found, "expected {what} {expected:?}, but it is {found:?}");
    Ok(())
}

fn strings(legend: &Legend) -> Vec<String> {
    legend.strings().map(str::to_owned).collect()
}

/// Empty at the chooser.
pub fn pattern_on_show(exhibit: &Exhibit) -> Document {
    exhibit.program().map(|program| program.hand_over()).unwrap_or_default()
}

fn summary(exhibit: &Exhibit) -> Summary {
    let (status, pattern) = (exhibit.status(), pattern_on_show(exhibit));
    Summary::new(
        status.generation,
        status.population,
        pattern.rule,
        pattern.grid,
        pattern.cells.bounds(),
    )
}

/// What the `state` command prints.
#[derive(Serialize)]
pub struct State {
    #[serde(flatten)]
    summary: Summary,
    mode: Option<&'static str>,
    running: bool,
    text: Vec<String>,
    frame_text: Vec<String>,
}

impl State {
    pub fn of(exhibit: &mut Exhibit) -> Self {
        Self {
            summary: summary(exhibit),
            mode: exhibit.profile().map(|profile| profile.name),
            running: exhibit.status().running,
            text: strings(&exhibit.screen_legend()),
            frame_text: strings(&exhibit.frame_words()),
        }
    }
}
