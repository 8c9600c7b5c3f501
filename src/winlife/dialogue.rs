//! The modal boxes: Set Timer, About and the message box.

use std::ops::RangeInclusive;

use super::SCREEN;
use super::skin::{self, BAR, BLACK, FRAME, SPRITES, WHITE};
use crate::gfx::font::SYSTEM;
use crate::gfx::{Align, Canvas, Point, Rect};
use crate::ui::{Event, Form, FormSkin, Kind, LineEditor, Millis, Outcome, Widget, WidgetState};

const TIMERS: RangeInclusive<Millis> = 100..=999;
/// A black line, the coloured frame and a white line.
const BORDER: i32 = FRAME + 2;
/// From the edge of a field to its text.
const INDENT: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Id {
    Ok,
    Cancel,
    Milliseconds,
}

/// How a box was answered.
pub enum Answer {
    Dismissed,
    Timer(Millis),
    /// The box stays, under this message.
    Refused(Box<Dialogue>),
}

pub struct Dialogue {
    pub outer: Rect,
    title: &'static str,
    form: Form<Id, Skin>,
    asks_for_timer: bool,
}

fn button(id: Id, x: i32, y: i32) -> Widget<Id, Skin> {
    let label = if id == Id::Ok { "OK" } else { "Cancel" };
    Widget::new(id, Rect::new(x, y, 72, 28), label, Kind::Button { default: id == Id::Ok })
}

fn text(x: i32, y: i32, width: i32, align: Align, text: impl Into<String>) -> Widget<Id, Skin> {
    Widget::shown(Rect::new(x, y, width, 16), text, Face::Text(align))
}

fn icon(x: i32, y: i32, sprite: &'static str) -> Widget<Id, Skin> {
    Widget::shown(Rect::new(x, y, 32, 32), "", Face::Icon(sprite))
}

impl Dialogue {
    fn new(
        title: &'static str,
        width: i32,
        height: i32,
        widgets: impl IntoIterator<Item = Widget<Id, Skin>>,
    ) -> Self {
        let outer =
            Rect::around(SCREEN.bounds().centre(), width + 2 * BORDER, height + 2 * BORDER + BAR);
        Self { outer, title, form: Form::new(widgets), asks_for_timer: false }
    }

    pub fn set_timer(timer: Millis) -> Self {
        let field = Kind::Field(LineEditor::new(timer.to_string(), 6));
        let widgets = [
            text(
                16,
                12,
                240,
                Align::Left,
                format!("Milliseconds per cycle ({}-{}):", TIMERS.start(), TIMERS.end()),
            ),
            Widget::new(Id::Milliseconds, Rect::new(92, 38, 84, 24), "Milliseconds", field),
            button(Id::Ok, 52, 76),
            button(Id::Cancel, 144, 76),
        ];
        Self { asks_for_timer: true, ..Self::new("Set Timer", 268, 116, widgets) }
    }

    pub fn about() -> Self {
        let line = |y, words| text(56, y, 240, Align::Centre, words);
        let widgets = [
            icon(16, 16, "icon"),
            line(12, "LIFE for Windows 3.0"),
            line(30, "Version 1.1"),
            line(48, "by Tom Wheeler, 1991"),
            line(78, "This is a recreation, written afresh from the program's manual."),
            button(Id::Ok, 124, 124),
        ];
        Self::new("About Life", 320, 164, widgets)
    }

    fn bad_timer() -> Self {
        let message = format!(
            "The timer must be a whole number from {} to {}.",
            TIMERS.start(),
            TIMERS.end()
        );
        let widgets = [
            icon(16, 14, "exclamation"),
            text(64, 14, 240, Align::Left, message),
            button(Id::Ok, 122, 62),
        ];
        Self::new("Life", 316, 102, widgets)
    }

    pub fn caption(&self) -> Rect {
        self.outer.inset(BORDER).top_edge(BAR)
    }

    fn origin(&self) -> Point {
        self.caption().top_left().offset(0, BAR)
    }

    pub fn is_typing(&self) -> bool {
        self.form.is_typing()
    }

    pub fn is_field_at(&self, at: Point) -> bool {
        self.form
            .hit(at - self.origin())
            .is_some_and(|index| self.form.widgets[index].id == Some(Id::Milliseconds))
    }

    pub fn handle(&mut self, event: Event) -> Option<Answer> {
        let outcome = self.form.handle(event, self.origin())?;
        if !self.asks_for_timer || !matches!(outcome, Outcome::Chosen(Id::Ok, _)) {
            return Some(Answer::Dismissed);
        }
        let timer = self
            .form
            .text(Id::Milliseconds)
            .trim()
            .parse()
            .ok()
            .filter(|timer| TIMERS.contains(timer));
        self.form.focus_first();
        Some(timer.map_or_else(|| Answer::Refused(Box::new(Self::bad_timer())), Answer::Timer))
    }

    pub fn draw(&self, canvas: &mut Canvas, active: bool) {
        canvas.cover(self.outer);
        skin::fill_active(canvas, self.outer, active);
        canvas.outline(self.outer, BLACK);
        canvas.fill(self.outer.inset(BORDER - 1), WHITE);
        skin::caption(canvas, self.caption(), self.title, active);
        canvas.fill(self.caption().top_edge(1).offset(0, BAR), BLACK);
        self.form.draw(canvas, self.origin(), active);
    }
}

enum Face {
    Text(Align),
    Icon(&'static str),
}

struct Skin;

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
