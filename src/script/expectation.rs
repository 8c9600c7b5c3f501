//! What a script can ask about what is on show.

use std::fmt::Debug;

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::format::{Document, Summary};
use crate::frame::{self, Context, Window};
use crate::gfx::{Canvas, Legend, Point, WindowRect};
use crate::life::Cell;
use crate::workspace::Workspace;

pub enum Expectation {
    Generation(u64),
    Population(u64),
    Running(bool),
    /// Some words, and whether they should be on show.
    Text(String, bool),
    Cell(Cell, bool),
    Bounds([i64; 4]),
    Pixel(Point, u32),
    Mode(String),
}

impl Expectation {
    pub fn check(&self, context: &Context) -> Result<()> {
        let (workspace, status) = (context.workspace, context.workspace.status());
        match self {
            Self::Generation(expected) => same("generation", *expected, status.generation),
            Self::Population(expected) => same("population", *expected, status.population),
            Self::Running(expected) => same("running", *expected, status.running),
            Self::Text(words, wanted) => {
                let on_show =
                    [strings(&screen_legend(context)), frame_text(context, false)].concat();
                // A tour's claims are in English, whatever it is being watched in.
                let has_words = |texts: &[String]| texts.iter().any(|text| text.contains(words));
                let is_translated = context.language().code != "en";
                let found =
                    has_words(&on_show) || is_translated && has_words(&frame_text(context, true));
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
                    state(pattern_on_show(workspace).cells.get(*cell)),
                )
            }
            Self::Bounds(expected) => same(
                "bounds",
                &expected[..],
                summary(workspace).bounds.as_ref().map_or(&[], |found| found),
            ),
            Self::Pixel(at, expected) => {
                let mut canvas = Canvas::default();
                frame::draw_screen(context, &mut canvas);
                ensure!(canvas.screen().bounds().contains(*at), "pixel {at:?} is off the screen");
                let found = canvas.colours()[usize::from(canvas.row(at.y)[at.x as usize])];
                same(&format!("pixel {at:?}"), format!("{expected:06X}"), format!("{found:06X}"))
            }
            Self::Mode(expected) => same(
                "mode",
                expected.as_str(),
                workspace.profile().map_or("none", |profile| profile.name),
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

pub fn screen_legend(context: &Context) -> Legend {
    Canvas::legend_of(|canvas| frame::draw_screen(context, canvas))
}

/// What the frame says, in a window of a fixed size so that no script depends on the real one.
fn frame_text(context: &Context, is_english: bool) -> Vec<String> {
    let window = Window::at_scale(2, context.setup.bare);
    frame::view(&Context { window, is_english, ..context.clone() })
        .texts()
        .map(|(text, _)| text.to_owned())
        .collect()
}

/// Empty at Home.
pub fn pattern_on_show(workspace: &Workspace) -> Document {
    workspace.program().map(|program| program.hand_over()).unwrap_or_default()
}

fn summary(workspace: &Workspace) -> Summary {
    let (status, pattern) = (workspace.status(), pattern_on_show(workspace));
    Summary::new(
        status.generation,
        status.population.into(),
        pattern.rule,
        pattern.grid,
        pattern.cells.bounds().map(Into::into),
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
    language: String,
    screens: Vec<[i32; 4]>,
    controls: Vec<OnShow>,
}

#[derive(Serialize)]
struct OnShow {
    label: String,
    rect: [i32; 4],
}

fn corner_and_size(rect: WindowRect) -> [i32; 4] {
    [rect.x, rect.y, rect.width, rect.height]
}

impl State {
    pub fn of(context: &Context) -> Self {
        let scene = frame::view(context);
        let on_show = scene.controls.iter().filter(|placed| scene.scroll_to(placed).is_none());
        Self {
            summary: summary(context.workspace),
            mode: context.workspace.profile().map(|profile| profile.name),
            running: context.workspace.status().running,
            text: strings(&screen_legend(context)),
            frame_text: frame_text(context, false),
            language: context.language().code.clone(),
            screens: scene.screens().map(corner_and_size).collect(),
            controls: on_show
                .map(|placed| OnShow {
                    label: placed.control.name.clone(),
                    rect: corner_and_size(placed.rect),
                })
                .collect(),
        }
    }
}
