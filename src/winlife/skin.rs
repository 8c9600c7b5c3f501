//! The colours, measures and small parts of Windows 3.0 on VGA.

use crate::gfx::font::SYSTEM;
use crate::gfx::{Align, Canvas, Colour, Rect, Sheet};
use crate::ui::{ScrollBar, ScrollPart};

pub static SPRITES: Sheet = Sheet::new(include_str!("sprites.txt"));

pub const BLACK: Colour = 0;
pub const NAVY: Colour = 4;
pub const TEAL: Colour = 6;
pub const GREY: Colour = 7;
pub const DARK_GREY: Colour = 8;
const BLUE: Colour = 12;
pub const WHITE: Colour = 15;
/// A cell's colour at each of its ages: green, dark green, cyan, blue, navy, magenta, red, maroon.
pub const AGES: [Colour; 8] = [10, 2, 14, 12, 4, 13, 9, 1];

/// The thickness of a sizing frame.
pub const FRAME: i32 = 4;
/// How far from a corner of the frame its notches are.
pub const NOTCH: i32 = 22;
/// The height of a caption, a menu bar and a menu item.
pub const BAR: i32 = 18;
/// The breadth of a scroll bar, with its black edges.
pub const SCROLL_BAR: i32 = 17;

/// The blue of whatever is active. Sixteen colours had no such blue, so Windows dithered it.
pub fn fill_active(canvas: &mut Canvas, rect: Rect, active: bool) {
    canvas.fill(rect, if active { BLUE } else { WHITE });
    if active {
        canvas.dither(rect, TEAL);
    }
}

pub fn caption(canvas: &mut Canvas, rect: Rect, title: &str, active: bool) {
    fill_active(canvas, rect, active);
    canvas.text_in(&SYSTEM, rect, Align::Centre, if active { WHITE } else { BLACK }, title);
    canvas.control(rect, title);
}

/// The title under an icon, which is like a caption while that is active and is otherwise bare.
pub fn icon_title(canvas: &mut Canvas, rect: Rect, title: &str, active: bool) {
    if active {
        fill_active(canvas, rect, true);
    }
    canvas.text_in(&SYSTEM, rect, Align::Centre, if active { WHITE } else { BLACK }, title);
}

pub fn sizing_frame(canvas: &mut Canvas, outer: Rect, active: bool) {
    canvas.panel(outer, BLACK, if active { DARK_GREY } else { GREY });
    for notch in [outer.left_edge(1).offset(NOTCH, 0), outer.right_edge(1).offset(-NOTCH, 0)] {
        canvas.fill(notch, BLACK);
    }
    for notch in [outer.top_edge(1).offset(0, NOTCH), outer.bottom_edge(1).offset(0, -NOTCH)] {
        canvas.fill(notch, BLACK);
    }
    canvas.fill(outer.inset(FRAME - 1), BLACK);
}

/// The length of the bar on a control-menu box, which stands for the key that opens it with Alt:
/// the space bar for a program, and the hyphen for a window inside one.
pub const PROGRAM_BAR: i32 = 13;
pub const CHILD_BAR: i32 = 7;

pub fn control_box(canvas: &mut Canvas, rect: Rect, length: i32) {
    let bar = Rect::at(rect.top_left().offset(8 - length / 2, 7), length, 3);
    canvas.fill(rect, GREY);
    canvas.fill(bar.offset(1, 1), DARK_GREY);
    canvas.panel(bar, BLACK, WHITE);
}

/// Draws a raised or pressed grey face, and returns where what is on it should be centred.
pub fn bevel(canvas: &mut Canvas, rect: Rect, light: i32, pressed: bool) -> Rect {
    canvas.fill(rect, DARK_GREY);
    if pressed {
        canvas.fill(rect.trimmed(1, 1, 0, 0), GREY);
        return rect.offset(1, 1);
    }
    for step in 0..light {
        let ring = rect.inset(step).trimmed(0, 0, 1, 1);
        canvas.fill(ring.top_edge(1), WHITE);
        canvas.fill(ring.left_edge(1), WHITE);
    }
    canvas.fill(rect.trimmed(light, light, 2, 2), GREY);
    rect
}

pub fn arrow_button(canvas: &mut Canvas, rect: Rect, sprite: &str, pressed: bool) {
    let face = bevel(canvas, rect, 1, pressed);
    canvas.sprite_centred(&SPRITES[sprite], face, BLACK);
}

pub fn scroll_bar(canvas: &mut Canvas, bar: &ScrollBar, held: Option<ScrollPart>) {
    canvas.panel(bar.rect, BLACK, WHITE);
    canvas.dither(bar.rect.inset(1), GREY);
    for (part, rect) in bar.parts() {
        canvas.control(rect, part.label(bar.axis));
        let pressed = held == Some(part);
        match part {
            ScrollPart::PageBack | ScrollPart::PageOn if pressed => {
                canvas.dither(rect.intersection(bar.rect.inset(1)), BLACK);
                continue;
            }
            ScrollPart::PageBack | ScrollPart::PageOn => continue,
            ScrollPart::LineBack => {
                arrow_button(canvas, rect.inset(1), bar.axis.pick("left", "up"), pressed)
            }
            ScrollPart::LineOn => {
                arrow_button(canvas, rect.inset(1), bar.axis.pick("right", "down"), pressed)
            }
            ScrollPart::Thumb => _ = bevel(canvas, rect.inset(1), 1, false),
        }
        canvas.outline(rect, BLACK);
    }
}

/// The checkered outline that stands for a window while it is moved or sized.
pub fn drag_outline(canvas: &mut Canvas, rect: Rect) {
    canvas.paint_border(
        rect,
        FRAME - 1,
        |at, old| if (at.x + at.y) & 1 == 0 { old ^ WHITE } else { old },
    );
}
