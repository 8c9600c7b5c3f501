//! The icons of a dialogue box.

use super::{
    BLACK, CREAM, GREY, LINE, PALE_GREY, RED, SPRITES, WHITE, contrasting, readout, sprite_in,
    width_of, write,
};
use crate::gfx::{Align, Canvas, Colour, Point, Rect, font};
use crate::ui::{FormSkin, Kind, LineEditor, Widget, WidgetState};

/// The RISC OS window manager, as the skin of a form.
pub struct Wimp;

/// What an icon that is neither an action button nor writable looks like.
pub enum Face {
    Text,
    Centred,
    /// Text wrapped and centred in a box.
    Message,
    /// A cream button that is not the default, as every answer to a question is.
    Answer,
    /// A value on white.
    Readout,
    /// A line round related icons, with its label let into the top.
    Group,
    Radio(bool),
    Option(bool),
    Picture(&'static str),
    /// A button that stays in while it is on. It shows this character, not its label.
    Latch(char, bool),
    /// A colour, and whether it is the chosen one.
    Swatch(Colour, bool),
}

impl FormSkin for Wimp {
    type Face = Face;

    const ACTS_ON_RELEASE: bool = false;
    const TABS_TO_BUTTONS: bool = false;

    fn place_caret(editor: &mut LineEditor, rect: Rect, at: Point) {
        editor.point_at(&font::RISC_OS, at.x - text_start(editor, rect).x);
    }

    fn draw_widget<I>(
        canvas: &mut Canvas,
        rect: Rect,
        widget: &Widget<I, Self>,
        state: WidgetState,
    ) {
        match &widget.kind {
            Kind::Button { default } => {
                draw_button(canvas, rect, if *default { CREAM } else { WHITE }, &widget.label);
            }
            Kind::Field(editor) => draw_field(canvas, rect, editor, state.focused),
            Kind::Face(face) => draw_face(canvas, rect, face, &widget.label),
        }
        if !widget.enabled {
            canvas.paint(rect, |_, colour| if colour == BLACK { GREY } else { PALE_GREY });
        }
    }
}

fn draw_button(canvas: &mut Canvas, rect: Rect, face: Colour, label: &str) {
    canvas.panel(rect, BLACK, face);
    write(canvas, rect.trimmed(1, 1, 1, 0), Align::Centre, BLACK, label);
}

fn draw_face(canvas: &mut Canvas, rect: Rect, face: &Face, label: &str) {
    let labelled = |canvas: &mut Canvas, picture| {
        sprite_in(canvas, picture, rect.left_edge(rect.height));
        write(canvas, rect.trimmed(rect.height + 2, 1, 0, 0), Align::Left, BLACK, label);
    };
    match *face {
        Face::Text => write(canvas, rect.trimmed(0, 1, 0, 0), Align::Left, BLACK, label),
        Face::Centred => write(canvas, rect, Align::Centre, BLACK, label),
        Face::Message => {
            const SPACING: i32 = LINE + 4;
            canvas.panel(rect, BLACK, WHITE);
            let inside = rect.trimmed(6, 1, 6, 1);
            let height = font::RISC_OS.wrap(label, inside.width).len() as i32 * SPACING;
            let first_line =
                inside.top_edge(SPACING).offset(0, (inside.height - height).max(0) / 2);
            canvas.clipped(inside, |canvas| {
                canvas.paragraph(&font::RISC_OS, first_line, Align::Centre, BLACK, label);
            });
        }
        Face::Answer => draw_button(canvas, rect, CREAM, label),
        Face::Readout => readout(canvas, rect, Align::Centre, label),
        Face::Group => {
            let heading = Rect::new(rect.x + 8, rect.y, width_of(label) + 8, LINE);
            canvas.outline(rect.trimmed(0, LINE / 2, 0, 0), BLACK);
            canvas.fill(heading, PALE_GREY);
            write(canvas, heading, Align::Centre, BLACK, label);
        }
        Face::Radio(on) => labelled(canvas, if on { "radio-on" } else { "radio-off" }),
        Face::Option(on) => labelled(canvas, if on { "option-on" } else { "option-off" }),
        Face::Picture(name) => sprite_in(canvas, name, rect),
        Face::Latch(character, on) => {
            canvas.panel(rect, BLACK, if on { BLACK } else { WHITE });
            let ink = if on { WHITE } else { BLACK };
            write(canvas, rect.trimmed(1, 1, 0, 0), Align::Centre, ink, &character.to_string());
        }
        Face::Swatch(colour, chosen) => {
            canvas.panel(rect, BLACK, colour);
            if chosen {
                canvas.sprite_centred(&SPRITES["tick"], rect, contrasting(colour));
            }
        }
    }
}

/// Text is centred while it fits, and after that slides to keep the caret on show.
fn text_start(editor: &LineEditor, rect: Rect) -> Point {
    let inside = rect.trimmed(4, 1, 4, 0);
    if width_of(editor.text()) <= inside.width {
        return font::RISC_OS.place(editor.text(), inside, Align::Centre);
    }
    let overflow = (width_of(editor.before_caret()) - inside.width).max(0);
    font::RISC_OS.place("", inside, Align::Left).offset(-overflow, 0)
}

fn draw_field(canvas: &mut Canvas, rect: Rect, editor: &LineEditor, focused: bool) {
    canvas.panel(rect, BLACK, WHITE);
    canvas.clipped(rect.inset(1), |canvas| {
        let start = text_start(editor, rect);
        canvas.text(&font::RISC_OS, start, BLACK, editor.text());
        if focused {
            let caret = Rect::new(
                start.x + width_of(editor.before_caret()),
                rect.y + 2,
                1,
                rect.height - 4,
            );
            let serifs = caret.trimmed(-2, 0, -2, 0);
            for stroke in [caret.trimmed(0, 1, 0, 1), serifs.top_edge(1), serifs.bottom_edge(1)] {
                canvas.fill(stroke, RED);
            }
        }
    });
}
