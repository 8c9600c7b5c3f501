//! The bottom of the screen: two rows of Command Menu, and the Message Line.

use super::command::{self, Command, Commands, Operation};
use super::mode::{Mode, Prompt, Purpose, Question, Selection};
use super::text::{self, BLACK, CHARACTER, CYAN, MAGENTA, WHITE, counted};
use super::vary::{self, Vary};
use super::views::STAGE;
use super::{FastLife, Notice, Video, help};
use crate::gfx::{Align, Canvas, Colour, Point, Rect, font::CGA};
use crate::ui::{LineEditor, Menu};

const TITLE_ROW: Rect = Rect::new(0, STAGE.bottom(), STAGE.width, CHARACTER);
const ITEM_ROW: Rect = TITLE_ROW.offset(0, CHARACTER);
const MESSAGE_LINE: Rect = ITEM_ROW.offset(0, CHARACTER);

/// Where the main menu's six columns start.
const MAIN_COLUMNS: [i32; 6] = [0, 7, 13, 20, 27, 33];
const GAP: i32 = 2 * CHARACTER;

/// Where each item of a menu is printed.
pub fn item_rects(menu: &Menu<Command>, video: Video) -> Vec<Rect> {
    let mut pen = match video {
        Video::Graphics => ITEM_ROW.top_left(),
        Video::Text => MESSAGE_LINE.top_left().offset(GAP, 0),
    };
    let fills_both_rows = video == Video::Graphics && menu.title.is_empty();
    let place = |(index, label): (usize, &str)| {
        if fills_both_rows {
            let (column, row) =
                (MAIN_COLUMNS[index % MAIN_COLUMNS.len()], index / MAIN_COLUMNS.len());
            pen = TITLE_ROW.top_left() + text::place(column, row as i32);
        }
        let rect = Rect::at(pen, CGA.width(label), CHARACTER);
        pen.x = rect.right() + GAP;
        // Half of the gap on each side belongs to the word, for the sake of fingers.
        rect.trimmed(-GAP / 2, 0, -GAP / 2, 0)
    };
    menu.items.iter().map(|item| item.label.as_str()).enumerate().map(place).collect()
}

/// Prints a menu's words with their first letters bright, and the one under the pointer inverted.
pub fn draw_items(canvas: &mut Canvas, menu: &Menu<Command>, video: Video, pointer: Option<Point>) {
    let (ink, bright) = match video {
        Video::Graphics => (CYAN, WHITE),
        Video::Text => (help::CYAN, help::WHITE),
    };
    for (item, rect) in menu.items.iter().zip(item_rects(menu, video)) {
        let hovered = pointer.is_some_and(|at| rect.contains(at));
        if hovered {
            canvas.fill(rect.trimmed(GAP / 4, 0, GAP / 4, 0), ink);
        }
        let word = canvas.text_in(
            &CGA,
            rect,
            Align::Centre,
            if hovered { BLACK } else { ink },
            &item.label,
        );
        let is_key_name = command::PAGING.iter().any(|&(label, _)| label == item.label);
        if !hovered {
            text::tint(
                canvas,
                if is_key_name { word } else { word.left_edge(CHARACTER) },
                ink,
                bright,
            );
        }
        canvas.control(rect, &item.label);
    }
}

/// One row of the panel. Its right part is left out if there is no room for it.
#[derive(Default)]
struct Row {
    left: String,
    right: String,
}

fn row(left: impl Into<String>, right: impl Into<String>) -> Row {
    Row { left: left.into(), right: right.into() }
}

impl Row {
    fn draw(&self, canvas: &mut Canvas, rect: Rect, left_ink: Colour, right_ink: Colour) {
        let left = canvas.text_in(&CGA, rect, Align::Left, left_ink, &self.left);
        if left.width + CGA.width(&self.right) < rect.width {
            canvas.text_in(&CGA, rect, Align::Right, right_ink, &self.right);
        }
    }
}

impl FastLife {
    pub(super) fn draw_panel(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        let menu = self.mode.menu();
        let (title, hint) = self.heading();
        let name = menu.as_ref().map_or(&title.left, |menu| &menu.title);
        row(name, &title.right).draw(canvas, TITLE_ROW, MAGENTA, CYAN);
        if let Some(menu) = &menu {
            draw_items(canvas, menu, Video::Graphics, pointer);
        }
        match (&self.notice, self.typing()) {
            (Some(notice), typing) => {
                // The question waits one row up while its answer is complained of.
                if let (Some((label, editor)), None) = (typing, menu) {
                    self.draw_typing(canvas, ITEM_ROW, &label, editor);
                }
                notice.draw(canvas);
            }
            (None, typing) => {
                canvas.text_in(&CGA, ITEM_ROW, Align::Left, CYAN, &hint);
                match typing {
                    Some((label, editor)) => self.draw_typing(canvas, MESSAGE_LINE, &label, editor),
                    None => self.message().draw(canvas, MESSAGE_LINE, WHITE, MAGENTA),
                }
            }
        }
    }

    /// The line that is being typed, and what is printed before it.
    fn typing(&self) -> Option<(String, &LineEditor)> {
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

    fn draw_typing(&self, canvas: &mut Canvas, line: Rect, label: &str, editor: &LineEditor) {
        canvas.text_in(&CGA, line, Align::Left, WHITE, &format!("{label}{}", editor.text()));
        if self.is_flicker_lit() {
            let column = CGA.width(label) + CGA.width(editor.before_caret());
            canvas.fill(line.left_edge(CHARACTER - 1).bottom_edge(2).offset(column, 0), MAGENTA);
        }
    }

    /// The upper row, and a hint to stand in place of a menu.
    fn heading(&self) -> (Row, String) {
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
    fn message(&self) -> Row {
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
                    (self.on_secondary, "2nd "),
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
    if CGA.width(&in_full) <= MESSAGE_LINE.width {
        in_full
    } else {
        format!("{number}/{total}: {change}")
    }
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

impl Notice {
    /// A cause that does not fit on the Message Line goes in a box above the menu.
    fn draw(&self, canvas: &mut Canvas) {
        const MOST_LINES: usize = 8;
        let whole = self.cause.as_ref().map(|cause| format!("{}: {cause}", self.line));
        let line = whole.as_ref().filter(|whole| CGA.width(whole) <= MESSAGE_LINE.width);
        canvas.text_in(&CGA, MESSAGE_LINE, Align::Left, WHITE, line.unwrap_or(&self.line));
        if let (Some(cause), None) = (&self.cause, line) {
            let width = STAGE.width - 4 * CHARACTER;
            let lines = CGA.wrap(cause, width).len().min(MOST_LINES) as i32;
            let frame = STAGE.bottom_edge((lines + 2) * CHARACTER);
            canvas.cover(frame);
            canvas.fill(frame, BLACK);
            text::double_border(canvas, frame, MAGENTA);
            let first_line = Rect::at(frame.top_left() + text::place(2, 1), width, CHARACTER);
            canvas.clipped(frame.inset(CHARACTER), |canvas| {
                _ = canvas.paragraph(&CGA, first_line, Align::Left, WHITE, cause)
            });
        }
    }
}
