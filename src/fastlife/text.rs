//! Printing on the character grid, as the PC did in both of its video modes.

use crate::gfx::{Canvas, Colour, Point, Rect, font::CGA};

/// The width and height of a character.
pub const CHARACTER: i32 = 8;

/// The colours of the graphics screen, by their names in the usual palette.
pub const BLACK: Colour = 0;
pub const CYAN: Colour = 1;
pub const MAGENTA: Colour = 2;
pub const WHITE: Colour = 3;

/// The top left of a character.
pub const fn place(column: i32, row: i32) -> Point {
    Point::new(column * CHARACTER, row * CHARACTER)
}

/// Changes one colour to another inside `rect`.
pub fn tint(canvas: &mut Canvas, rect: Rect, from: Colour, to: Colour) {
    canvas.paint(rect, |_, old| if old == from { to } else { old });
}

/// Box-drawing characters round the inside of `rect`.
pub fn double_border(canvas: &mut Canvas, rect: Rect, colour: Colour) {
    let rule = "═".repeat((rect.width / CHARACTER - 2) as usize);
    let last = rect.bottom_right().offset(1 - CHARACTER, 1 - CHARACTER);
    canvas.text(&CGA, rect.top_left(), colour, &format!("╔{rule}╗"));
    canvas.text(&CGA, Point::new(rect.x, last.y), colour, &format!("╚{rule}╝"));
    for y in (rect.y + CHARACTER..last.y).step_by(CHARACTER as usize) {
        for x in [rect.x, last.x] {
            canvas.text(&CGA, Point::new(x, y), colour, "║");
        }
    }
}

/// A count with its noun, such as `1 cell` or `5 cells`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
