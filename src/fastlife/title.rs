//! The page that FastLife shows as DOS starts it.

use std::sync::LazyLock;

use super::text::{self, CHARACTER, CYAN, MAGENTA, WHITE};
use crate::gfx::{Align, Canvas, Font, font::CGA};
use crate::ui::Millis;

pub const LENGTH: Millis = 2000;

static HEADLINE: LazyLock<Font> = LazyLock::new(|| CGA.enlarged(3, 3));

pub fn draw(canvas: &mut Canvas) {
    let screen = canvas.screen().bounds();
    text::double_border(canvas, screen.trimmed(32, 40, 32, 40), MAGENTA);
    let name = &*HEADLINE;
    canvas.text_in(
        name,
        screen.top_edge(name.height).offset(0, 60),
        Align::Centre,
        WHITE,
        "FastLife",
    );
    let lines = [
        (12, CYAN, "Version 1.00"),
        (14, WHITE, "by Dan McMullen, 1986"),
        (17, CYAN, "A recreation"),
    ];
    for (row, ink, words) in lines {
        let line = screen.top_edge(CHARACTER).shifted(text::place(0, row));
        canvas.text_in(&CGA, line, Align::Centre, ink, words);
    }
}
