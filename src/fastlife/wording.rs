//! What the bottom of the screen says, in each mode.

use super::FastLife;
use super::command::{Commands, Operation};
use super::mode::{Mode, Prompt, Purpose, Question, Selection};
use super::text::{CHARACTER, counted};
use super::vary::{self, Vary};
use super::views::STAGE;
use crate::gfx::font::CGA;
use crate::ui::LineEditor;

/// One row of the panel. Its right part is left out if there is no room for it.
#[derive(Default)]
pub struct Row {
    pub left: String,
    pub right: String,
}

fn row(left: impl Into<String>, right: impl Into<String>) -> Row {
    Row { left: left.into(), right: right.into() }
}

impl FastLife {
    /// The line that is being typed, and what is printed before it.
    pub(super) fn typing(&self) -> Option<(String, &LineEditor)> {
        let (label, default, editor) = match &self.mode {
            Mode::Prompt(Prompt { question, default, editor }) => {
                let label = match question {
                    Question::Interval => "Interval",
                    Question::Phases { .. } => "Phases",
                    Question::Name(_) => "Name",
                };
                (label, default, editor)
            }
            Mode::Catalogue(catalogue) if catalogue.typed.text().is_empty() => {
                ("Name", &catalogue.lit().name, &catalogue.typed)
            }
            Mode::Catalogue(catalogue) => return Some(("Name: ".into(), &catalogue.typed)),
            _ => return None,
        };
        Some((format!("{label} [{}]: ", CGA.fitting(default, 30 * CHARACTER)), editor))
    }

    /// The upper row, and a hint to stand in place of a menu.
    pub(super) fn heading(&self) -> (Row, String) {
        let population = counted(self.field.population(), "cell");
        match (&self.mode, &self.vary) {
            (Mode::Running(_), None) => (row("GO", population), "Any key or button stops".into()),
            (Mode::Running(_), Some(_)) => {
                (self.vary_heading(), "Return: next one    Other keys: pause".into())
            }
            (Mode::Menu(Commands::Vary), _) => (self.vary_heading(), String::new()),
            (Mode::Menu(Commands::Trace), _) => {
                let state = self
                    .trace
                    .interval()
                    .map_or("off".into(), |interval| format!("on, every {interval}"));
                (row("", state), String::new())
            }
            (Mode::Catalogue(catalogue), _) => {
                let (page, pages) = catalogue.page();
                (row("", format!("Page {page} of {pages}")), String::new())
            }
            (Mode::Selecting(selection), _) => selection.heading(),
            (Mode::Prompt(prompt), _) => prompt.question.heading(),
            _ => Default::default(),
        }
    }

    fn vary_heading(&self) -> Row {
        let (generation, population) =
            (self.field.generation(), counted(self.field.population(), "cell"));
        row("VARY", format!("Generation {generation}, {population}"))
    }

    /// What the Message Line says when there is no news.
    pub(super) fn message(&self) -> Row {
        let generation = format!("Generation {}", self.field.generation());
        match (&self.mode, &self.vary) {
            (Mode::Selecting(selection), _) => selection.message(),
            (Mode::Replace { name, .. }, _) => row(format!("Replace {name}?"), ""),
            (Mode::Read { image, .. }, _) => {
                let (width, height) = (image.area.width, image.area.height);
                row(
                    format!("{} in {width}x{height}", counted(image.cells.population(), "cell")),
                    "",
                )
            }
            (Mode::Menu(Commands::Quit), _) => row("Save this image first?", ""),
            (Mode::Menu(Commands::Trace), _) => {
                let position = self
                    .trace
                    .position()
                    .map(|(number, count)| format!("Image {number} of {count}"));
                row(generation, position.unwrap_or_default())
            }
            (_, Some(vary)) => row(variation_line(vary), ""),
            (_, None) => {
                let flags = [
                    (self.field.number == 1, "2nd "),
                    (self.plotting, "Plot "),
                    (self.trace.interval().is_some(), "Trace "),
                ];
                let flags: String =
                    flags.iter().filter(|(on, _)| *on).map(|(_, flag)| *flag).collect();
                let cursor = self.views.cursor();
                row(generation, format!("{flags}{},{}", cursor.x, cursor.y))
            }
        }
    }
}

fn variation_line(vary: &Vary) -> String {
    let (number, total, change) = (vary.number(), vary.total(), vary.change());
    let in_full = format!("Variation {number} of {total}: {change}");
    if CGA.width(&in_full) <= STAGE.width { in_full } else { format!("{number}/{total}: {change}") }
}

impl Selection {
    fn heading(&self) -> (Row, String) {
        let title = match &self.purpose {
            Purpose::Position(_) => "Select a POSITION",
            Purpose::Range(_) => "VARY: select the RANGE",
            Purpose::Area(Operation::Yank) => "YANK: select an AREA",
            Purpose::Area(Operation::Copy) => "COPY: select an AREA",
            Purpose::Area(Operation::Blank) => "BLANK: select an AREA",
            Purpose::Area(Operation::Write) => "WRITE: select an AREA",
            Purpose::Area(Operation::Rotate) => "ROTATE: select an AREA",
            Purpose::Area(Operation::Vary) => "VARY: select the AREA to move",
        };
        let size = match (&self.purpose, self.first) {
            (Purpose::Range(_), Some(first)) => {
                counted(vary::positions(self.aim - first), "position")
            }
            _ => self
                .area()
                .map(|area| format!("{}x{}", area.width, area.height))
                .unwrap_or_default(),
        };
        let hint = if self.first.is_some() {
            "Left/Ins: mark    Right/Del: start over"
        } else {
            "Left/Ins: mark    Esc: cancel"
        };
        (row(title, size), hint.into())
    }

    fn message(&self) -> Row {
        let aim = format!("{},{}", self.aim.x, self.aim.y);
        match (&self.purpose, self.first) {
            (Purpose::Position(_), _) => row("Top left corner?", aim),
            (Purpose::Range(_), None) => row("Measure from where?", aim),
            (Purpose::Range(_), Some(first)) => {
                row("How far may it move?", vary::offset_text(self.aim - first))
            }
            (Purpose::Area(_), None) => row("Beginning corner?", aim),
            (Purpose::Area(_), Some(_)) => row("Ending corner?", aim),
        }
    }
}

impl Question {
    fn heading(&self) -> (Row, String) {
        let (title, hint) = match self {
            Self::Interval => (row("TRACE", ""), "How many generations between images?"),
            Self::Phases { range, .. } => (
                row("VARY", counted(vary::positions(*range), "position")),
                "How many PHASES in each position?",
            ),
            Self::Name(saving) => {
                let cells = counted(saving.block.cells.population(), "cell");
                (row(saving.title(), cells), "Name the file, in up to 8 characters")
            }
        };
        (title, hint.into())
    }
}
