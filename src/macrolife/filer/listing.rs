//! A directory laid out as large icons.

use super::contents::{self, Item};
use crate::gfx::{Align, Canvas, Point, Rect, font};
use crate::macrolife::files::Files;
use crate::macrolife::skin::{self, BLACK, CHARACTER, LINE, PALE_GREY, WHITE};

const ICON: i32 = 34;
const SLOT_HEIGHT: i32 = 6 + ICON + 2 + LINE;
/// The characters in a RISC OS name, and the most that are shown of one from another machine.
const NAME: (usize, usize) = (10, 24);

/// A directory as its window shows it.
pub struct Listing {
    items: Vec<Item>,
    selected: Option<usize>,
    /// Wide enough for the longest name.
    slot_width: i32,
}

fn slot_width(characters: usize) -> i32 {
    (characters.clamp(NAME.0, NAME.1) as i32 + 1) * CHARACTER
}

impl Listing {
    pub fn of(files: &Files, directory: &str) -> Self {
        let items = contents::read(files, directory);
        let longest = items.iter().map(|item| item.name.chars().count()).max();
        Self { items, selected: None, slot_width: slot_width(longest.unwrap_or(0)) }
    }

    /// The width and height of a new window's work area.
    pub fn opening_size(large: bool) -> (i32, i32) {
        let (columns, height) = if large { (5, 222) } else { (4, 148) };
        (columns * slot_width(0), height)
    }

    fn columns(&self, width: i32) -> i32 {
        (width / self.slot_width).max(1)
    }

    /// Its height when it is laid out that wide.
    pub fn height(&self, width: i32) -> i32 {
        self.items.len().div_ceil(self.columns(width) as usize) as i32 * SLOT_HEIGHT + 4
    }

    fn slot(&self, index: usize, sheet: Rect) -> Rect {
        let (index, columns) = (index as i32, self.columns(sheet.width));
        Rect::at(sheet.top_left(), self.slot_width, SLOT_HEIGHT)
            .offset(index % columns * self.slot_width, index / columns * SLOT_HEIGHT)
    }

    fn icon(slot: Rect) -> Rect {
        Rect::new(slot.x + (slot.width - ICON) / 2, slot.y + 6, ICON, ICON)
    }

    fn index_at(&self, sheet: Rect, at: Point) -> Option<usize> {
        (0..self.items.len())
            .find(|&index| self.slot(index, sheet).trimmed(4, 2, 4, 0).contains(at))
    }

    /// The item at a point, and where its icon is.
    pub fn hit(&self, sheet: Rect, at: Point) -> Option<(&Item, Rect)> {
        let index = self.index_at(sheet, at)?;
        Some((&self.items[index], Self::icon(self.slot(index, sheet))))
    }

    /// Selects what is at a point, or nothing.
    pub fn select(&mut self, sheet: Rect, at: Option<Point>) {
        self.selected = at.and_then(|at| self.index_at(sheet, at));
    }

    pub fn selected(&self) -> Option<&Item> {
        self.items.get(self.selected?)
    }

    /// Draws the part of `sheet` that shows in `work`.
    pub fn draw(&self, canvas: &mut Canvas, work: Rect, sheet: Rect) {
        canvas.fill(work, PALE_GREY);
        for (index, item) in self.items.iter().enumerate() {
            let slot = self.slot(index, sheet);
            if slot.intersection(work).is_empty() {
                continue;
            }
            let (icon, selected) = (Self::icon(slot), self.selected == Some(index));
            skin::sprite_in(canvas, item.object.picture(), icon);
            let name = font::RISC_OS.fitting(&item.name, slot.width - CHARACTER);
            let line = slot.bottom_edge(LINE);
            if selected {
                canvas.fill(Rect::around(line.centre(), skin::width_of(name) + 4, LINE), BLACK);
            }
            skin::write(canvas, line, Align::Centre, if selected { WHITE } else { BLACK }, name);
            canvas.control(icon, &item.name);
            if let Some(title) = item.title.filter(|&title| title != item.name) {
                canvas.control(icon, title);
            }
        }
    }
}
