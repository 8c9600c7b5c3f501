//! What a script can ask about what is on show: in an `expect`, or as a task's condition.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::report::{frame_text, pattern_on_show, screen_text};
use crate::format::Document;
use crate::frame::{self, Context};
use crate::gfx::{Canvas, Point};
use crate::life::{Budget, Cell, Pattern, Plane, analysis};

/// The longest period that is looked for.
const LONGEST_PERIOD: u64 = 60;
/// A larger pattern is not run ahead, since a task asks after every change.
const MOST_CELLS: u64 = 5000;
const MEMORY: usize = 16 << 20;

pub enum Expectation {
    Generation(RangeInclusive<u64>),
    Population(RangeInclusive<u64>),
    Running(bool),
    /// Some words, and whether they should be on show.
    Text(String, bool),
    Pixel(Point, u32),
    Mode(String),
    /// Always true. In a task it turns off the frame's Play, Step on and Clear all.
    Unaided,
    /// Of the cells as they will be after that many more generations.
    Cells(u64, Property),
}

/// Something that is true of a pattern or not.
pub enum Property {
    Population(RangeInclusive<u64>),
    Cell(Cell, bool),
    Bounds([i32; 4]),
    /// These cells and no others, anywhere.
    Shape(Pattern),
    Behaviour(Behaviour),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Behaviour {
    Empty,
    StillLife,
    Oscillator,
    Spaceship,
    Changing,
}

impl Expectation {
    pub fn check(&self, context: &Context) -> Result<()> {
        let (workspace, status) = (context.workspace, context.workspace.status());
        match self {
            Self::Generation(range) => within("generation", range, status.generation),
            Self::Population(range) => within("population", range, status.population),
            Self::Running(expected) => same("running", *expected, status.running),
            Self::Text(words, wanted) => {
                let on_show = [screen_text(context), frame_text(context, false)].concat();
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
            Self::Unaided => Ok(()),
            Self::Cells(generations, property) => {
                let runs = *generations > 0 || matches!(property, Property::Behaviour(_));
                ensure!(
                    !runs || status.population <= MOST_CELLS,
                    "a pattern of more than {MOST_CELLS} cells is not run ahead"
                );
                let mut document = pattern_on_show(workspace);
                if *generations > 0 {
                    let mut plane = Plane::new(document.grid, document.rule, MEMORY);
                    plane.load(&document.cells, 0)?;
                    plane.advance(*generations, Budget::UNLIMITED)?;
                    document.cells = plane.cells();
                }
                property.check(&document)
            }
        }
    }
}

impl Property {
    fn check(&self, document: &Document) -> Result<()> {
        let cells = &document.cells;
        match self {
            Self::Population(range) => within("population", range, cells.population()),
            Self::Cell(cell, alive) => {
                let state = |alive| if alive { "alive" } else { "dead" };
                same(&format!("cell {cell:?}"), state(*alive), state(cells.get(*cell)))
            }
            Self::Bounds(expected) => {
                let found = cells
                    .bounds()
                    .map(|bounds| [bounds.x, bounds.y, bounds.right() - 1, bounds.bottom() - 1]);
                same("bounds", &expected[..], found.as_ref().map_or(&[], |found| found))
            }
            Self::Shape(shape) => {
                ensure!(
                    shape.centred_on(Cell::ORIGIN) == cells.centred_on(Cell::ORIGIN),
                    "the cells have another shape"
                );
                Ok(())
            }
            Self::Behaviour(expected) => same("behaviour", *expected, behaviour(document)),
        }
    }
}

fn behaviour(document: &Document) -> Behaviour {
    match analysis::motion(&document.cells, document.rule, LONGEST_PERIOD) {
        _ if document.cells.is_empty() => Behaviour::Empty,
        Some(motion) if motion.is_still() => Behaviour::StillLife,
        Some(motion) if motion.is_moving() => Behaviour::Spaceship,
        Some(_) => Behaviour::Oscillator,
        None => Behaviour::Changing,
    }
}

fn within(what: &str, range: &RangeInclusive<u64>, found: u64) -> Result<()> {
    let expected = match (*range.start(), *range.end()) {
        (least, most) if least == most => least.to_string(),
        (0, most) => format!("at most {most}"),
        (least, _) => format!("at least {least}"),
    };
    ensure!(range.contains(&found), "expected {what} {expected}, but it is {found}");
    Ok(())
}

fn same<T: PartialEq + Debug>(what: &str, expected: T, found: T) -> Result<()> {
    ensure!(expected == found, "expected {what} {expected:?}, but it is {found:?}");
    Ok(())
}
