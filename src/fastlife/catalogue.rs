//! Read's paged menu of images.

use super::command::Command;
use super::files::{self, Entry, MAX_NAME};
use super::text::{self, BLACK, CHARACTER, CYAN, MAGENTA, WHITE};
use super::views::STAGE;
use crate::disc::Drive;
use crate::gfx::{Canvas, Point, Rect, font::CGA};
use crate::ui::{Action, Event, Key, LineEditor};

const ROWS: usize = 20;
const PAGE: usize = 3 * ROWS;
const NAME_WIDTH: i32 = 12 * CHARACTER;

/// A file from another machine may have too long a name. The Message Line has it in full.
fn shortened(name: &str) -> String {
    match name.char_indices().nth(MAX_NAME) {
        Some((end, _)) => format!("{}»", &name[..end]),
        None => name.into(),
    }
}

pub struct Catalogue {
    /// Never empty, because the library is built in.
    entries: Vec<Entry>,
    lit: usize,
    /// The start of a name.
    pub typed: LineEditor,
}

impl Catalogue {
    pub fn new(drive: &Drive) -> Self {
        Self { entries: files::entries(drive), lit: 0, typed: Self::nothing_typed() }
    }

    fn nothing_typed() -> LineEditor {
        LineEditor::new("", 30)
    }

    /// The same, with nothing typed.
    pub fn cleared(self) -> Self {
        Self { typed: Self::nothing_typed(), ..self }
    }

    pub fn entry(&self, index: usize) -> Option<&Entry> {
        self.entries.get(index)
    }

    pub fn lit(&self) -> &Entry {
        &self.entries[self.lit]
    }

    /// The number of the page on show, and how many there are.
    pub fn page(&self) -> (usize, usize) {
        (self.lit / PAGE + 1, self.entries.len().div_ceil(PAGE))
    }

    /// Goes to the top of another page, round from the last to the first.
    pub fn turn_page(&mut self, by: i32) {
        let (page, pages) = self.page();
        self.light((page as i32 - 1 + by).rem_euclid(pages as i32) as usize * PAGE);
    }

    fn light(&mut self, index: usize) {
        (self.lit, self.typed) = (index.min(self.entries.len() - 1), Self::nothing_typed());
    }

    /// The entry with the typed name, or else the first whose name starts so.
    fn find_typed(&self) -> Option<usize> {
        let typed = self.typed.text().trim().to_lowercase();
        let typed = typed.strip_suffix(".rle").unwrap_or(&typed);
        let names = || self.entries.iter().map(|entry| entry.name.to_lowercase());
        names()
            .position(|name| name == typed)
            .or_else(|| self.entries.iter().position(|entry| entry.library_name() == Some(typed)))
            .or_else(|| names().position(|name| name.starts_with(typed)))
    }

    pub fn handle(&mut self, event: Event) -> Option<Command> {
        let Action::Key(key) = event.action else { return None };
        match (key, key.direction()) {
            (Key::Enter | Key::Insert, _) if self.typed.text().is_empty() => {
                return Some(Command::Read(self.lit));
            }
            (Key::Enter | Key::Insert, _) => {
                return Some(Command::Read(self.find_typed().unwrap_or(self.entries.len())));
            }
            (Key::PageUp, _) => self.turn_page(-1),
            (Key::PageDown, _) => self.turn_page(1),
            (Key::Home, _) => self.light(0),
            (Key::End, _) => self.light(usize::MAX),
            (_, Some((dx, dy))) => self
                .light(self.lit.saturating_add_signed(dx as isize * ROWS as isize + dy as isize)),
            _ if self.typed.handle(event) => self.lit = self.find_typed().unwrap_or(self.lit),
            _ => {}
        }
        None
    }

    /// The index and place of each entry of the page on show.
    fn places(&self) -> impl DoubleEndedIterator<Item = (usize, Rect)> {
        let first = self.lit / PAGE * PAGE;
        (first..self.entries.len().min(first + PAGE)).map(|index| {
            let (column, row) = ((index % PAGE / ROWS) as i32, (index % ROWS) as i32);
            (
                index,
                Rect::at(text::place(2, 1 + row), NAME_WIDTH, CHARACTER)
                    .offset(column * NAME_WIDTH, 0),
            )
        })
    }

    pub fn entry_at(&self, at: Point) -> Option<usize> {
        self.places().find(|(_, rect)| rect.contains(at)).map(|(index, _)| index)
    }

    pub fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        text::double_border(canvas, STAGE, MAGENTA);
        for (index, rect) in self.places() {
            let entry = &self.entries[index];
            let mut ink = if entry.is_own() { WHITE } else { CYAN };
            if index == self.lit {
                canvas.fill(rect, ink);
                ink = BLACK;
            } else if pointer.is_some_and(|at| rect.contains(at)) {
                ink = MAGENTA;
            }
            canvas.text(&CGA, rect.top_left().offset(2, 0), ink, &shortened(&entry.name));
        }
        // Last is frontmost, so a name that the library has too means the user's own.
        for (index, rect) in self.places().rev() {
            let entry = &self.entries[index];
            canvas.control(rect, &entry.name);
            if let Some(name) =
                entry.library_name().filter(|it| !it.eq_ignore_ascii_case(&entry.name))
            {
                canvas.control(rect, name);
            }
        }
    }
}
