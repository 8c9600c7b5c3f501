//! How the buttons, fields and text of a box look.

use super::skin::{self, BLACK, SPRITES, WHITE};
use crate::gfx::font::SYSTEM;
use crate::gfx::{Align, Canvas, Point, Rect};
use crate::ui::{FormSkin, Kind, LineEditor, Widget, WidgetState};

/// From the edge of a field to its text.
const INDENT: i32 = 4;

/// A part of a box that is neither a button nor a field.
pub enum Face {
    Text(Align),
    Icon(&'static str),
    /// The edge of a list box.
    List,
    /// A line of a list box, and whether it is the selected one.
    Row(bool),
}

/// The look and habits of a Windows form.
pub struct Skin;

impl FormSkin for Skin {
    type Face = Face;
    const ACTS_ON_RELEASE: bool = true;
    const TABS_TO_BUTTONS: bool = true;

    fn place_caret(editor: &mut LineEditor, rect: Rect, at: Point) {
        editor.point_at(&SYSTEM, at.x - rect.x - INDENT);
    }

    fn draw_widget<I>(
        canvas: &mut Canvas,
        rect: Rect,
        widget: &Widget<I, Self>,
        state: WidgetState,
    ) {
        match &widget.kind {
            Kind::Button { default } => draw_button(canvas, rect, &widget.label, *default, state),
            Kind::Field(editor) => draw_field(canvas, rect, editor, state.focused),
            Kind::Face(Face::Text(align)) => {
                _ = canvas.paragraph(&SYSTEM, rect, *align, BLACK, &widget.label)
            }
            Kind::Face(Face::Icon(name)) => canvas.sprite_centred(&SPRITES[name], rect, BLACK),
            Kind::Face(Face::List) => canvas.outline(rect, BLACK),
            &Kind::Face(Face::Row(selected)) => {
                let (paper, ink) = if selected { (BLACK, WHITE) } else { (WHITE, BLACK) };
                canvas.fill(rect, paper);
                canvas.text_in(&SYSTEM, rect.trimmed(2, 0, 0, 0), Align::Left, ink, &widget.label);
            }
        }
    }
}

fn draw_button(canvas: &mut Canvas, rect: Rect, label: &str, default: bool, state: WidgetState) {
    // Two overlapping rectangles leave the corners rounded.
    canvas.fill(rect.trimmed(1, 0, 1, 0), BLACK);
    canvas.fill(rect.trimmed(0, 1, 0, 1), BLACK);
    let face = skin::bevel(
        canvas,
        rect.inset(if default || state.focused { 2 } else { 1 }),
        2,
        state.pressed,
    );
    let taken = canvas.text_in(&SYSTEM, face, Align::Centre, BLACK, label);
    if state.focused {
        canvas.paint_border(taken.trimmed(-2, 0, -2, 0), 1, |at, old| {
            if (at.x + at.y) & 1 == 0 { BLACK } else { old }
        });
    }
}

fn draw_field(canvas: &mut Canvas, rect: Rect, editor: &LineEditor, focused: bool) {
    canvas.panel(rect, BLACK, WHITE);
    canvas.clipped(rect.inset(1), |canvas| {
        let taken = canvas.text_in(
            &SYSTEM,
            rect.trimmed(INDENT, 0, 0, 0),
            Align::Left,
            BLACK,
            editor.text(),
        );
        if focused && editor.is_selected() {
            canvas.paint(taken, |_, old| old ^ WHITE);
        } else if focused {
            canvas.fill(taken.left_edge(1).offset(SYSTEM.width(editor.before_caret()), 0), BLACK);
        }
    });
}
