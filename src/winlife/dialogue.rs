//! The modal boxes: Set Timer, About, the Task List and the message boxes.

use std::ops::RangeInclusive;

use super::SCREEN;
use super::command::Command;
use super::controls::{Face, Skin};
use super::skin::{self, BAR, BLACK, FRAME, WHITE};
use super::window::{self, Control};
use crate::gfx::{Align, Canvas, Point, Rect};
use crate::ui::{Action, Event, Form, Key, Kind, LineEditor, Millis, Outcome, Widget};

const TIMERS: RangeInclusive<Millis> = 100..=999;
/// A black line, the coloured frame and a white line.
const BORDER: i32 = FRAME + 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Id {
    Ok,
    Cancel,
    Milliseconds,
    EndTask,
    /// A line of the Task List.
    Task(window::Id),
}

enum Purpose {
    /// OK gives this command, if there is one.
    Message(Option<Command>),
    Timer,
    /// With the task that is selected.
    TaskList(window::Id),
}

/// How a box was answered.
pub enum Answer {
    Dismissed,
    Command(Command),
    Timer(Millis),
    /// The box stays, under this message.
    Refused(Box<Dialogue>),
}

/// A box that takes all the input until it is answered.
pub struct Dialogue {
    pub outer: Rect,
    title: &'static str,
    form: Form<Id, Skin>,
    purpose: Purpose,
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
        Self { outer, title, form: Form::new(widgets), purpose: Purpose::Message(None) }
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
        Self { outer: outer.kept_inside(SCREEN.bounds()), purpose: Purpose::Timer, ..centred }
    }

    pub fn about(program: window::Id) -> Self {
        let (title, lines) = match program {
            window::Id::Life => (
                "About Life",
                [
                    "LIFE for Windows 3.0",
                    "Version 1.1",
                    "by Tom Wheeler, 1991",
                    "This is a recreation, written afresh from the program's manual.",
                ],
            ),
            _ => (
                "About Program Manager",
                [
                    "Program Manager",
                    "Version 3.0",
                    "A recreation",
                    "To start a program, double-click its icon, or choose Open.",
                ],
            ),
        };
        let lines = [12, 30, 48, 78].into_iter().zip(lines);
        let lines = lines.map(|(y, words)| text(56, y, 240, Align::Centre, words));
        let others = [icon(16, 16, program.sprite()), button(Id::Ok, 124, 124)];
        Self::new(title, 320, 164, lines.chain(others))
    }

    pub fn exit() -> Self {
        let widgets = [
            icon(16, 14, "exclamation"),
            text(
                64,
                14,
                240,
                Align::Left,
                "Every program will close, and the machine will start again.",
            ),
            button(Id::Ok, 76, 62),
            button(Id::Cancel, 168, 62),
        ];
        Self {
            purpose: Purpose::Message(Some(Command::Exit)),
            ..Self::new("Exit", 316, 102, widgets)
        }
    }

    /// The first of the tasks is selected.
    pub fn task_list(tasks: Vec<window::Id>) -> Self {
        let list = Rect::new(12, 10, 288, 98);
        let rows = (0..).zip(&tasks).map(|(row, &task)| {
            let rect = list.inset(1).top_edge(16).offset(0, 16 * row);
            Widget::new(Id::Task(task), rect, task.title(), Kind::Face(Face::Row(row == 0)))
        });
        let buttons = [(Id::Ok, "Switch To"), (Id::EndTask, "End Task"), (Id::Cancel, "Cancel")];
        let buttons = (0..).zip(buttons).map(|(column, (id, label))| {
            let rect = Rect::new(12 + 100 * column, 120, 88, 28);
            Widget::new(id, rect, label, Kind::Button { default: id == Id::Ok })
        });
        let widgets = rows.chain(buttons).chain([Widget::shown(list, "", Face::List)]);
        Self { purpose: Purpose::TaskList(tasks[0]), ..Self::new("Task List", 312, 160, widgets) }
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

    pub fn control_box(&self) -> Rect {
        self.outer.inset(BORDER).top_edge(BAR).left_edge(BAR)
    }

    pub fn caption(&self) -> Rect {
        self.outer.inset(BORDER).top_edge(BAR).trimmed(BAR + 1, 0, 0, 0)
    }

    /// Whether a click elsewhere closes it, instead of being refused.
    pub fn gives_way(&self) -> bool {
        matches!(self.purpose, Purpose::TaskList(_))
    }

    fn origin(&self) -> Point {
        self.control_box().top_left().offset(0, BAR)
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
        if let Purpose::TaskList(selected) = self.purpose {
            return self.handle_in_list(event, selected);
        }
        let is_ok = matches!(self.form.handle(event, self.origin())?, Outcome::Chosen(Id::Ok, _));
        match self.purpose {
            Purpose::Timer if is_ok => Some(self.typed_timer()),
            Purpose::Message(Some(command)) if is_ok => Some(Answer::Command(command)),
            _ => Some(Answer::Dismissed),
        }
    }

    fn handle_in_list(&mut self, event: Event, selected: window::Id) -> Option<Answer> {
        let task_of = |widget: &Widget<Id, Skin>| match widget.id {
            Some(Id::Task(task)) => Some(task),
            _ => None,
        };
        // There are never more than two tasks.
        let widgets = &self.form.widgets;
        let picked = match event.action {
            Action::Key(Key::Up) => widgets.iter().find_map(task_of),
            Action::Key(Key::Down) => widgets.iter().rev().find_map(task_of),
            Action::Press(_) => {
                self.form.hit(event.at - self.origin()).and_then(|index| task_of(&widgets[index]))
            }
            _ => None,
        };
        if let Some(task) = picked {
            self.purpose = Purpose::TaskList(task);
            for row in self.form.widgets.iter_mut().filter(|widget| task_of(widget).is_some()) {
                row.kind = Kind::Face(Face::Row(row.id == Some(Id::Task(task))));
            }
            return event.double.then_some(Answer::Command(Command::SwitchTo(task)));
        }
        Some(match self.form.handle(event, self.origin())? {
            Outcome::Chosen(Id::Ok, _) => Answer::Command(Command::SwitchTo(selected)),
            Outcome::Chosen(Id::EndTask, _) => {
                Answer::Command(Command::Window(selected, Control::Close))
            }
            _ => Answer::Dismissed,
        })
    }

    fn typed_timer(&mut self) -> Answer {
        let typed = self.form.text(Id::Milliseconds).trim();
        let timer = typed.parse().ok().filter(|timer| TIMERS.contains(timer));
        self.form.focus_first();
        timer.map_or_else(|| Answer::Refused(Box::new(Self::bad_timer())), Answer::Timer)
    }

    pub fn draw(&self, canvas: &mut Canvas, active: bool) {
        canvas.cover(self.outer);
        skin::fill_active(canvas, self.outer, active);
        canvas.outline(self.outer, BLACK);
        canvas.fill(self.outer.inset(BORDER - 1), WHITE);
        canvas.fill(self.outer.inset(BORDER).top_edge(BAR + 1), BLACK);
        skin::control_box(canvas, self.control_box(), skin::PROGRAM_BAR);
        canvas.control(self.control_box(), "Control menu");
        skin::caption(canvas, self.caption(), self.title, active);
        self.form.draw(canvas, self.origin(), active);
    }
}
