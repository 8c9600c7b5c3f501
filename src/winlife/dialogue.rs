//! The modal boxes: Set Timer, About and the message box.

use std::ops::RangeInclusive;

use super::SCREEN;
use super::controls::{Face, Skin};
use super::skin::{self, BAR, BLACK, FRAME, WHITE};
use crate::gfx::{Align, Canvas, Point, Rect};
use crate::ui::{Event, Form, Kind, LineEditor, Millis, Outcome, Widget};

const TIMERS: RangeInclusive<Millis> = 100..=999;
/// A black line, the coloured frame and a white line.
const BORDER: i32 = FRAME + 2;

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

/// A box that takes all the input until it is answered.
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

    /// It opens near the top left of the window's `work` area, where a message does not hide it.
    pub fn set_timer(timer: Millis, work: Rect) -> Self {
        let label = format!("Milliseconds per cycle ({}-{}):", TIMERS.start(), TIMERS.end());
        let field = Kind::Field(LineEditor::new(timer.to_string(), 6));
        let widgets = [
            text(16, 12, 240, Align::Left, label),
            Widget::new(Id::Milliseconds, Rect::new(92, 38, 84, 24), "Milliseconds", field),
            button(Id::Ok, 52, 76),
            button(Id::Cancel, 144, 76),
        ];
        let centred = Self::new("Set Timer", 268, 116, widgets);
        let outer =
            Rect::at(work.top_left().offset(36, 28), centred.outer.width, centred.outer.height);
        Self { outer: outer.kept_inside(SCREEN.bounds()), asks_for_timer: true, ..centred }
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

    /// Takes an event, and gives the answer once there is one.
    pub fn handle(&mut self, event: Event) -> Option<Answer> {
        let outcome = self.form.handle(event, self.origin())?;
        if !self.asks_for_timer || !matches!(outcome, Outcome::Chosen(Id::Ok, _)) {
            return Some(Answer::Dismissed);
        }
        let typed = self.form.text(Id::Milliseconds).trim();
        let timer = typed.parse().ok().filter(|timer| TIMERS.contains(timer));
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
