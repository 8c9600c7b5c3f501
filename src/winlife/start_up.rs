//! What the screen shows from switching on until Program Manager appears.

use std::sync::LazyLock;

use super::SCREEN;
use super::skin::{self, BAR, BLACK, FRAME, GREY, NAVY, WHITE};
use crate::gfx::font::{CGA, SYSTEM};
use crate::gfx::{Align, Canvas, Font, Point, Rect};
use crate::ui::Millis;

pub const LENGTH: Millis = 3000;
const TITLE_PAGE: Millis = 900;
const BARE_DESKTOP: Millis = 2700;

static TEXT_MODE: LazyLock<Font> = LazyLock::new(|| CGA.enlarged(1, 2));
static HEADLINE: LazyLock<Font> = LazyLock::new(|| SYSTEM.enlarged(3, 3));

pub fn draw(canvas: &mut Canvas, elapsed: Millis) {
    canvas.reset(SCREEN);
    match elapsed {
        ..TITLE_PAGE => draw_prompt(canvas, elapsed),
        TITLE_PAGE..BARE_DESKTOP => draw_title_page(canvas, elapsed - TITLE_PAGE),
        _ => canvas.fill(SCREEN.bounds(), GREY),
    }
}

/// The command is typed a letter at a time.
fn draw_prompt(canvas: &mut Canvas, elapsed: Millis) {
    let line = "C:\\>WIN";
    let typed = &line[..line.len().min(4 + elapsed as usize / 200)];
    let taken = canvas.text(&TEXT_MODE, Point::new(0, 16), GREY, typed);
    canvas.fill(Rect::new(taken.right(), taken.bottom() - 3, 8, 2), GREY);
}

fn draw_title_page(canvas: &mut Canvas, elapsed: Millis) {
    const WINDOWS: i32 = 3;
    canvas.fill(SCREEN.bounds(), NAVY);
    let opened = WINDOWS.min(1 + elapsed as i32 / 300);
    for index in 0..opened {
        let (outer, active) =
            (Rect::new(200 + 32 * index, 84 + 28 * index, 176, 112), index + 1 == opened);
        skin::sizing_frame(canvas, outer, active);
        let inner = outer.inset(FRAME);
        skin::control_box(canvas, inner.top_edge(BAR).left_edge(BAR), skin::PROGRAM_BAR);
        skin::fill_active(canvas, inner.top_edge(BAR).trimmed(BAR + 1, 0, 0, 0), active);
        canvas.fill(inner.trimmed(0, BAR + 1, 0, 0), WHITE);
    }
    let line = SCREEN.bounds().top_edge(48).offset(0, 284);
    canvas.text_in(&HEADLINE, line.offset(3, 3), Align::Centre, BLACK, "Desktop 3.0");
    canvas.text_in(&HEADLINE, line, Align::Centre, WHITE, "Desktop 3.0");
    canvas.text_in(&SYSTEM, line.offset(0, 48), Align::Centre, GREY, "A recreation");
}
