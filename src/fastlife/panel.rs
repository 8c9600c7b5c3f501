//! The bottom of the screen: two rows of Command Menu, and the Message Line.

use super::command::{self, Command};
use super::text::{self, BLACK, CHARACTER, CYAN, MAGENTA, WHITE};
use super::views::STAGE;
use super::wording::Row;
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

impl Row {
    fn draw(&self, canvas: &mut Canvas, rect: Rect, left_ink: Colour, right_ink: Colour) {
        let left = canvas.text_in(&CGA, rect, Align::Left, left_ink, &self.left);
        if left.width + CGA.width(&self.right) < rect.width {
            canvas.text_in(&CGA, rect, Align::Right, right_ink, &self.right);
        }
    }
}

impl FastLife {
    /// Draws the Command Menu and the Message Line.
    pub(super) fn draw_panel(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        let menu = self.mode.menu();
        let (heading, hint) = self.heading();
        let left = menu.as_ref().map_or(heading.left, |menu| menu.title.clone());
        Row { left, ..heading }.draw(canvas, TITLE_ROW, MAGENTA, CYAN);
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

    fn draw_typing(&self, canvas: &mut Canvas, line: Rect, label: &str, editor: &LineEditor) {
        canvas.text_in(&CGA, line, Align::Left, WHITE, &format!("{label}{}", editor.text()));
        if self.is_flicker_lit() {
            let column = CGA.width(label) + CGA.width(editor.before_caret());
            canvas.fill(line.left_edge(CHARACTER - 1).bottom_edge(2).offset(column, 0), MAGENTA);
        }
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
