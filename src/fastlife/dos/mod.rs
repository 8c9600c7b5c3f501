//! The PC without FastLife: its memory count, and the DOS prompt.

mod commands;

use std::collections::VecDeque;

use self::commands::Answer;
use super::help::draw_pointer;
use super::text::{self, CHARACTER};
use crate::disc::Drive;
use crate::gfx::{Canvas, Colour, Point, Rect, font::CGA};
use crate::ui::{Action, Event, Key, LineEditor, Millis};

pub const START_UP: Millis = 2600;

const COLUMNS: usize = 80;
/// The rows above the one that the cursor is on.
const ROWS: usize = 24;
const GREY: Colour = 7;
const PROMPT: &str = "A>";
const PROGRAM: &str = "FASTLIFE";
const GREETING: &str = "Type FASTLIFE to play Life, DIR to list the disc, or TYPE README.TXT";
/// A touch on one of these, wherever it is on the screen, gives that command.
const TOUCHABLE: [&str; 5] = [PROGRAM, "DIR", "TYPE README.TXT", "CLS", "VER"];

fn memory_count(elapsed: Millis) -> String {
    format!("{:03} KB OK", (16 + elapsed / 50 * 16).min(640))
}

pub fn draw_start_up(canvas: &mut Canvas, elapsed: Millis) {
    canvas.text(&CGA, Point::ORIGIN, GREY, &memory_count(elapsed));
    draw_cursor(canvas, text::place(0, 1));
}

fn draw_cursor(canvas: &mut Canvas, at: Point) {
    canvas.fill(Rect::at(at, CHARACTER, CHARACTER).bottom_edge(2), GREY);
}

/// The screen, and the line that is being typed under it.
pub struct Dos {
    lines: VecDeque<String>,
    /// Lines that wait for a key.
    held: VecDeque<String>,
    typed: LineEditor,
}

impl Dos {
    /// The prompt as a program leaves it.
    pub fn new() -> Self {
        Self::showing(&format!("{GREETING}\n\n"))
    }

    pub fn after_start_up() -> Self {
        let (count, version) = (memory_count(START_UP), commands::VERSION);
        Self::showing(&format!("{count}\n\n{version}\n\n{GREETING}\n\n"))
    }

    fn showing(text: &str) -> Self {
        Self { lines: rows(text), held: VecDeque::new(), typed: line_of("") }
    }

    /// Takes an event, and says whether it starts FastLife.
    pub fn handle(&mut self, event: Event, drive: &Drive) -> bool {
        match event.action {
            Action::Move | Action::Release(_) => {}
            Action::Key(Key::Char('c')) if event.ctrl() => self.abandon("^C"),
            _ if !self.held.is_empty() => self.print(ROWS - 1),
            Action::Key(Key::Escape) => self.abandon("\\"),
            Action::Key(Key::Enter) => return self.enter(drive),
            Action::Key(_) => _ = self.typed.handle(event),
            Action::Press(_) => {
                let touched = self.touchable().find(|(rect, _)| rect.contains(event.at));
                match touched.map(|(_, command)| command) {
                    Some(command) => self.typed = line_of(command),
                    // So two touches anywhere start the program, even on an empty screen.
                    None if self.typed.text().is_empty() => {
                        self.typed = line_of(PROGRAM);
                        return false;
                    }
                    None => {}
                }
                return self.enter(drive);
            }
        }
        false
    }

    fn abandon(&mut self, mark: &str) {
        self.held = rows(&format!("{}{mark}\n\n", self.last_line()));
        self.typed = line_of("");
        self.print(usize::MAX);
    }

    fn enter(&mut self, drive: &Drive) -> bool {
        let echo = self.last_line();
        let typed = std::mem::replace(&mut self.typed, line_of(""));
        let (text, at_once) = match commands::answer(typed.text(), drive) {
            Answer::RunFastLife => return true,
            Answer::ClearScreen => {
                self.lines = [String::new()].into();
                return false;
            }
            Answer::Text(text) => (text, usize::MAX),
            Answer::Pages(text) => (text, ROWS),
        };
        let gap = if text.is_empty() { "" } else { "\n\n" };
        self.held = rows(&format!("{echo}\n{}{gap}", text.trim_end()));
        self.print(at_once);
        false
    }

    /// Moves up to `most` of the held lines onto the screen.
    fn print(&mut self, most: usize) {
        self.lines.extend(self.held.drain(..most.min(self.held.len())));
        self.lines.drain(..self.lines.len().saturating_sub(ROWS));
    }

    fn last_line(&self) -> String {
        if self.held.is_empty() {
            format!("{PROMPT}{}", self.typed.text())
        } else {
            "Press a key for more . . . ".into()
        }
    }

    fn touchable(&self) -> impl Iterator<Item = (Rect, &'static str)> {
        (0..).zip(&self.lines).flat_map(|(row, line)| {
            TOUCHABLE.into_iter().filter_map(move |command| {
                let (before, after) = line.split_once(command)?;
                let neighbours =
                    before.chars().next_back().into_iter().chain(after.chars().take(1));
                let at = Point::new(CGA.width(before), row * CHARACTER);
                // Half a row above and below belongs to the word, for the sake of fingers.
                let rect = Rect::at(at, CGA.width(command), CHARACTER).inset(-CHARACTER / 2);
                (!neighbours.into_iter().any(char::is_alphanumeric)).then_some((rect, command))
            })
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>, is_cursor_lit: bool) {
        let last = self.last_line();
        for (row, line) in (0..).zip(self.lines.iter().chain([&last])) {
            canvas.text(&CGA, text::place(0, row), GREY, line);
        }
        self.touchable().for_each(|(rect, command)| canvas.control(rect, command));
        if is_cursor_lit {
            let after_caret = CGA.width(self.typed.text()) - CGA.width(self.typed.before_caret());
            let row = text::place(0, self.lines.len() as i32);
            draw_cursor(canvas, row.offset(CGA.width(&last) - after_caret, 0));
        }
        if let Some(at) = pointer {
            draw_pointer(canvas, at);
        }
    }
}

fn line_of(text: &str) -> LineEditor {
    LineEditor::new(text, COLUMNS - PROMPT.len() - 1)
}

/// Text as it falls on the screen, where a long line runs on into the next row.
fn rows(text: &str) -> VecDeque<String> {
    let wrapped = |line: &str| {
        let characters: Vec<_> = line.replace('\t', "        ").chars().collect();
        let rows = characters.chunks(COLUMNS).map(String::from_iter);
        Vec::from_iter(rows.chain(line.is_empty().then(String::new)))
    };
    text.lines().flat_map(wrapped).collect()
}
