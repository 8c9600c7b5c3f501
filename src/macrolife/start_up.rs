//! What the screen shows from switching on until the desktop appears.

use super::skin::{self, BLACK, DARK_BLUE, LINE, MID_GREY, SCREEN, WHITE};
use crate::gfx::{Align, Canvas, Point, Rect, font};
use crate::ui::Millis;

pub const LENGTH: Millis = 2800;
const TITLE_BOX: Millis = 1300;

/// Each line, and when it is printed.
const LINES: [(Millis, &str); 3] =
    [(100, "Memory 4096K"), (500, "Disc filing system"), (900, "*Desktop")];

pub fn draw(canvas: &mut Canvas, elapsed: Millis) {
    canvas.reset(SCREEN);
    if elapsed < TITLE_BOX {
        canvas.fill(SCREEN.bounds(), BLACK);
        for (row, (_, line)) in (0..).zip(LINES).filter(|(_, (due, _))| *due <= elapsed) {
            canvas.text(&font::RISC_OS, Point::new(0, (1 + 2 * row) * LINE), WHITE, line);
        }
        return;
    }
    canvas.fill(SCREEN.bounds(), MID_GREY);
    let outer = Rect::around(SCREEN.bounds().centre(), 340, 160);
    canvas.outline(outer, BLACK);
    skin::slab(canvas, outer.inset(1), false);
    let inside = outer.inset(20);
    canvas.text_in(&skin::HEADLINE, inside.top_edge(48), Align::Centre, DARK_BLUE, "Desktop 3.1");
    skin::write(canvas, inside.top_edge(LINE).offset(0, 56), Align::Centre, BLACK, "A recreation");
    skin::write(canvas, inside.bottom_edge(LINE), Align::Centre, BLACK, "Initialising...");
}
