//! One line of typed text.

use super::{Action, Event, Key};
use crate::gfx::Font;

/// A line of text with a caret.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct LineEditor {
    text: String,
    /// A byte offset into `text`.
    caret: usize,
    /// Whether the whole text is selected, so that typing replaces it.
    selected: bool,
    /// In characters.
    capacity: usize,
}

impl LineEditor {
    /// Starts with the caret at the end of `text`.
    pub fn new(text: impl Into<String>, capacity: usize) -> Self {
        let text = text.into();
        Self { caret: text.len(), text, selected: false, capacity }
    }

    /// All that has been typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text to the left of the caret.
    pub fn before_caret(&self) -> &str {
        &self.text[..self.caret]
    }

    /// Whether typing would replace the whole text.
    pub fn is_selected(&self) -> bool {
        self.selected
    }

    /// Selects the text, so that typing replaces it.
    pub fn select_all(&mut self) {
        (self.selected, self.caret) = (true, self.text.len());
    }

    /// Puts the caret at the gap nearest to `x` pixels along the text.
    pub fn point_at(&mut self, font: &Font, x: i32) {
        (self.selected, self.caret) =
            (false, font.fitting(&self.text, x + font.width("0") / 2).len());
    }

    /// Takes a key, and says whether it was one for editing.
    pub fn handle(&mut self, event: Event) -> bool {
        let Action::Key(key) = event.action else { return false };
        let previous = self.text.floor_char_boundary(self.caret.saturating_sub(1));
        let next = self.text.ceil_char_boundary(self.caret + 1);
        match (key, event.typed()) {
            (_, Some(character)) => {
                self.erase(self.caret..self.caret);
                if self.text.chars().count() < self.capacity {
                    self.text.insert(self.caret, character);
                    self.caret += character.len_utf8();
                }
            }
            (Key::Char('u'), _) if event.ctrl() => self.erase(0..self.text.len()),
            // With nothing to its right, Delete rubs out to the left, as it always does on RISC OS.
            (Key::Delete, _) if next > self.caret => self.erase(self.caret..next),
            (Key::Backspace | Key::Delete, _) => self.erase(previous..self.caret),
            (Key::Left, _) => self.caret = previous,
            (Key::Right, _) => self.caret = next,
            (Key::Home, _) => self.caret = 0,
            (Key::End, _) => self.caret = self.text.len(),
            _ => return false,
        }
        self.selected = false;
        true
    }

    /// Erases the selection if there is one, or else `range`.
    fn erase(&mut self, range: std::ops::Range<usize>) {
        let range = if self.selected { 0..self.text.len() } else { range };
        self.caret = range.start;
        self.text.replace_range(range, "");
    }
}
