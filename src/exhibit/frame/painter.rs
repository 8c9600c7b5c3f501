//! The frame's colours and its few kinds of thing: ivory labels and slate buttons on a dark wall.

use std::sync::LazyLock;

use crate::exhibit::command::{Command, Control};
use crate::gfx::font::LABEL;
use crate::gfx::{Align, Canvas, Colour, Font, Palette, Point, Rect, Sheet};

pub const FRAME_PALETTE: Palette = &[
    0x17181C, 0x2B2D34, 0x3D404A, 0x555965, 0x9498A3, 0xF4F1E8, 0xE8A838, 0xEFEADB, 0xD9D2BE,
    0x24221E, 0x6E685A, 0x9C3D1E,
];
pub const WALL: Colour = 0;
pub const SLATE: Colour = 1;
pub const BEZEL: Colour = 2;
const SHADED: Colour = 3;
pub const MIST: Colour = 4;
pub const CHALK: Colour = 5;
pub const ACCENT: Colour = 6;
pub const IVORY: Colour = 7;
pub const FAWN: Colour = 8;
pub const INK: Colour = 9;
pub const FADED_INK: Colour = 10;
pub const RUST: Colour = 11;

pub static LARGE: LazyLock<Font> = LazyLock::new(|| LABEL.enlarged(2, 2));
static POINTER: Sheet = Sheet::new(include_str!("pointer.txt"));

/// The distance between lines of text.
pub const LINE: i32 = 15;

pub struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pointer: Option<Point>,
    pointed_at: Option<Command>,
}

impl<'a> Painter<'a> {
    pub fn new(canvas: &'a mut Canvas, pointer: Option<Point>) -> Self {
        Self { canvas, pointer, pointed_at: None }
    }

    /// The frontmost control so far that is under the pointer.
    pub fn pointed_at(&self) -> Option<Command> {
        self.pointed_at
    }

    /// Fills a rectangle, hiding whatever was drawn there.
    pub fn cover(&mut self, rect: Rect, colour: Colour) {
        self.canvas.cover(rect);
        self.canvas.fill(rect, colour);
        self.pointed_at.take_if(|_| self.pointer.is_some_and(|at| rect.contains(at)));
    }

    /// Makes a rectangle a control, and says whether the pointer is on it.
    pub fn control(&mut self, rect: Rect, control: &Control) -> bool {
        self.canvas.control(rect, &control.label);
        let pointed_at = control.enabled && self.pointer.is_some_and(|at| rect.contains(at));
        if pointed_at {
            self.pointed_at = Some(control.command);
        }
        pointed_at
    }

    /// A button with its function key under its label. It takes clicks to its very edge.
    pub fn button(&mut self, rect: Rect, control: &Control) {
        let (face, ink, key_ink) = match self.control(rect, control) {
            _ if control.lit => (ACCENT, WALL, BEZEL),
            _ if !control.enabled => (SLATE, SHADED, SHADED),
            true => (SHADED, CHALK, ACCENT),
            false => (BEZEL, CHALK, MIST),
        };
        let inside = rect.inset(1);
        self.canvas.fill(inside.trimmed(1, 0, 1, 0), face);
        self.canvas.fill(inside.trimmed(0, 1, 0, 1), face);
        let raise = if control.hot_key.is_some() { 6 } else { 0 };
        self.line(inside.offset(0, -raise), Align::Centre, ink, &control.label);
        if let Some(key) = control.hot_key {
            self.line(inside.offset(0, raise + 1), Align::Centre, key_ink, &key.to_string());
        }
    }

    /// One line of small text, cut short if it is too long.
    pub fn line(&mut self, rect: Rect, align: Align, ink: Colour, text: &str) {
        if LABEL.width(text) <= rect.width {
            self.canvas.text_in(&LABEL, rect, align, ink, text);
        } else {
            let start = LABEL.fitting(text, rect.width - LABEL.width("…"));
            self.canvas.text_in(&LABEL, rect, align, ink, &format!("{start}…"));
        }
    }

    /// Small text wrapped from the top of `rect`. Gives what is left of `rect` below it.
    pub fn paragraph(&mut self, rect: Rect, ink: Colour, text: &str) -> Rect {
        let taken = self.canvas.paragraph(&LABEL, rect.top_edge(LINE), Align::Left, ink, text);
        rect.trimmed(0, taken.height, 0, 0)
    }

    /// Text halfway down `rect`; in large letters if that is wanted and they fit.
    pub fn message(&mut self, rect: Rect, text: &str, large: bool) {
        let height = |font: &Font, pitch| font.wrap(text, rect.width).len() as i32 * pitch;
        let (font, pitch) = if large && height(&LARGE, 2 * LINE - 2) <= rect.height {
            (&*LARGE, 2 * LINE - 2)
        } else {
            (&*LABEL, LINE)
        };
        let first_line =
            rect.top_edge(pitch).offset(0, (rect.height - height(font, pitch)).max(0) / 2);
        self.canvas.clipped(rect, |canvas| {
            _ = canvas.paragraph(font, first_line, Align::Left, CHALK, text)
        });
    }
}

/// Each pixel of the frame's pointer, with its true colour. It can lie over the historic screen, so
/// it is painted last and belongs to neither canvas.
pub fn pointer_dots(at: Point) -> impl Iterator<Item = (Rect, u32)> {
    let arrow = &POINTER["arrow"];
    arrow.bounds().points().filter_map(move |dot| {
        Some((
            Rect::at(at + dot - arrow.hot_spot, 1, 1),
            FRAME_PALETTE[usize::from(arrow.colour(dot, CHALK)?)],
        ))
    })
}

/// Equal cells without end, `columns` to a row, from the top of `rect`.
pub fn table(rect: Rect, columns: i32, row_height: i32) -> impl Iterator<Item = Rect> {
    let edge = move |column: i32| rect.x + rect.width * column / columns;
    (0..).map(move |index| {
        let (row, column) = (index / columns, index % columns);
        Rect::new(
            edge(column),
            rect.y + row * row_height,
            edge(column + 1) - edge(column),
            row_height,
        )
    })
}
