//! How RISC OS 3.1 looks: its colours, its sprites, and its windows, menus and dialogue boxes.

mod form;
mod frame;
mod menu;

use std::sync::LazyLock;

pub use form::{Face, Wimp};
pub use frame::{Frame, TOOL, Tool, Trim};
pub use menu::{ABOVE_HELP, Anchor};

use crate::gfx::{Align, Canvas, Colour, Font, Point, Rect, Screen, Sheet, font, palette};
use crate::ui::Millis;

/// Screen mode 27.
pub const SCREEN: Screen = Screen { width: 640, height: 480, palette: palette::RISC_OS };

/// Every picture of the desktop, the toolbar and the pointer.
pub static SPRITES: Sheet = Sheet::new(concat!(
    include_str!("../sprites/tools.txt"),
    include_str!("../sprites/toolbar.txt"),
    include_str!("../sprites/icons.txt"),
    include_str!("../sprites/pointers.txt"),
));

/// The system font, large enough for a banner.
pub static HEADLINE: LazyLock<Font> = LazyLock::new(|| font::RISC_OS.enlarged(3, 2));

pub const WHITE: Colour = 0;
pub const PALE_GREY: Colour = 1;
pub const LIGHT_GREY: Colour = 2;
pub const GREY: Colour = 3;
pub const MID_GREY: Colour = 4;
pub const DARK_GREY: Colour = 5;
pub const BLACK: Colour = 7;
pub const DARK_BLUE: Colour = 8;
pub const GREEN: Colour = 10;
pub const RED: Colour = 11;
pub const CREAM: Colour = 12;
pub const LIGHT_BLUE: Colour = 15;

/// The names of the sixteen Wimp colours.
#[rustfmt::skip]
pub const COLOUR_NAMES: [&str; 16] = [
    "white", "grey 1", "grey 2", "grey 3", "grey 4", "grey 5", "grey 6", "black",
    "dark blue", "yellow", "green", "red", "cream", "olive", "orange", "light blue",
];

/// The width of every character of the system font.
pub const CHARACTER: i32 = 8;
/// The height of a line of the system font.
pub const LINE: i32 = 16;

/// How long the dashes of a drag box rest between moves.
pub const DASH_PERIOD: Millis = 100;

/// The width of a string in the system font.
pub fn width_of(text: &str) -> i32 {
    font::RISC_OS.width(text)
}

/// Draws one line in the system font. One too long for `rect` keeps its start.
pub fn write(canvas: &mut Canvas, rect: Rect, align: Align, ink: Colour, text: &str) {
    let align = if width_of(text) > rect.width { Align::Left } else { align };
    canvas.clipped(rect, |canvas| {
        canvas.text_in(&font::RISC_OS, rect, align, ink, text);
    });
}

/// Draws a white box that displays a value.
pub fn readout(canvas: &mut Canvas, rect: Rect, align: Align, text: &str) {
    canvas.panel(rect, BLACK, WHITE);
    write(canvas, rect.trimmed(3, 1, 3, 0), align, BLACK, text);
}

/// Draws the face of a button that stands out, or is pushed in and cream.
pub fn slab(canvas: &mut Canvas, rect: Rect, pushed: bool) {
    let (face, upper, lower) =
        if pushed { (CREAM, MID_GREY, WHITE) } else { (PALE_GREY, WHITE, MID_GREY) };
    canvas.fill(rect, face);
    canvas.paint_border(rect, 2, |at, _| {
        let (near, far) = (at - rect.top_left(), rect.bottom_right() - at);
        if near.x.min(near.y) < far.x.min(far.y) { upper } else { lower }
    });
}

/// Draws a drag box, whose dashes travel clockwise as time passes.
pub fn dashed_box(canvas: &mut Canvas, rect: Rect, now: Millis) {
    let travelled = (now / DASH_PERIOD % 4 * 2) as i32;
    canvas.paint_border(rect, 1, |at, under| {
        let outbound = at.y == rect.y || at.x == rect.right() - 1;
        let along = if outbound { at.x + at.y } else { -at.x - at.y };
        match (along - travelled).rem_euclid(8) {
            6.. => under,
            _ => contrasting(under),
        }
    });
}

/// Black or white, whichever shows on a colour.
pub fn contrasting(colour: Colour) -> Colour {
    if matches!(colour, MID_GREY..=DARK_BLUE) { WHITE } else { BLACK }
}

/// Draws a named sprite with its hot spot at `at`.
pub fn sprite(canvas: &mut Canvas, name: &str, at: Point) {
    canvas.sprite(&SPRITES[name], at, BLACK);
}

/// Draws a named sprite in the middle of `rect`.
pub fn sprite_in(canvas: &mut Canvas, name: &str, rect: Rect) {
    canvas.sprite_centred(&SPRITES[name], rect, BLACK);
}
