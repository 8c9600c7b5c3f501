//! The toolbar: where its controls are, what each kind of click on them means, and how they look.

use super::choices::Setting;
use super::command::{Command, Job};
use super::dialogue::{Change, Subject};
use super::files::Saving;
use super::plane::LifePlane;
use super::skin::{self, BLACK, DARK_BLUE, PALE_GREY, RED, SPRITES, WHITE};
use crate::gfx::{Align, Canvas, Point, Rect, font};
use crate::ui::{Action, Button, Event};

const BUTTON: i32 = 24;
const THIN_BUTTON: i32 = 22;
/// The digits in a display, and in one of half the height.
const DIGITS: usize = 10;
const SMALL_DIGITS: usize = 8;
const MARGIN: i32 = 2;
/// Between groups of controls.
const GAP: i32 = 4;

/// A button or a display.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Run,
    Step,
    Scale,
    Gen,
    Pop,
    X,
    Centre,
    Y,
    Grid,
    Lifeforms,
    Random,
    Block(Job),
    Speed,
    StopAt,
    Rule,
    Save,
    Mouse,
    Overview,
}

/// One line of the toolbar's tables.
pub struct Entry {
    pub control: Control,
    label: &'static str,
    /// The sprite of a button; empty for a display.
    picture: &'static str,
    quick_help: &'static str,
    gap_before: i32,
    width: i32,
}

const fn button(
    gap_before: i32,
    control: Control,
    label: &'static str,
    picture: &'static str,
    quick_help: &'static str,
) -> Entry {
    Entry { control, label, picture, quick_help, gap_before, width: BUTTON }
}

const fn display(
    control: Control,
    label: &'static str,
    digits: i32,
    quick_help: &'static str,
) -> Entry {
    let width = (label.len() as i32 + digits) * skin::CHARACTER + 12;
    Entry { control, label, picture: "", quick_help, gap_before: GAP + 2, width }
}

#[rustfmt::skip]
static MAIN: [Entry; 8] = [
    button(0, Control::Run, "Run", "run", "Run or stop"),
    button(0, Control::Step, "Step", "step", "One generation"),
    button(GAP, Control::Scale, "Scale", "scale", "Change the scale"),
    display(Control::Gen, "Gen", 10, "Generation"),
    display(Control::Pop, "Pop", 10, "Population"),
    display(Control::X, "X", 6, "X of the view's centre"),
    button(GAP + 2, Control::Centre, "Centre", "centre", "Centre the view"),
    display(Control::Y, "Y", 6, "Y of the view's centre"),
];

#[rustfmt::skip]
static ADDITIONAL: [Entry; 14] = [
    button(0, Control::Grid, "Grid", "grid", "Grid lines on or off"),
    button(0, Control::Lifeforms, "Lifeforms", "lifeforms", "Add a Lifeform"),
    button(GAP, Control::Random, "Random", "random", "Make a random field"),
    button(0, Control::Block(Job::Clear), "Block clear", "block-clear", "Clear a block"),
    button(0, Control::Block(Job::Fill), "Block fill", "block-fill", "Fill a block"),
    button(0, Control::Block(Job::Move), "Block move", "block-move", "Move a block"),
    button(0, Control::Block(Job::Copy), "Block copy", "block-copy", "Copy a block"),
    button(GAP, Control::Speed, "Speed", "speed", "Set the speed"),
    button(0, Control::StopAt, "Stop at", "stop-at", "Stop at a generation"),
    button(0, Control::Rule, "Rule", "rule-conway", "Choose the rule"),
    button(GAP, Control::Save, "Save", "save", "Save the plane"),
    button(0, Control::Block(Job::Save), "Save area", "save-area", "Save an area"),
    button(GAP, Control::Mouse, "Mouse", "mouse", "Show mouse position"),
    button(0, Control::Overview, "Overview", "overview", "Show the overviews"),
];

impl Control {
    /// What a plain click with Select means; on a display, a double click.
    pub fn usual_command(self) -> Command {
        match self {
            Self::Run => Command::RunOrStop,
            Self::Step => Command::Step,
            Self::Scale => Command::Ask(Subject::Magnifier),
            Self::Gen => Command::Ask(Subject::Confirm(Change::Reset)),
            Self::Pop => Command::Ask(Subject::Confirm(Change::Clear)),
            Self::X | Self::Y => Command::Ask(Subject::MoveView),
            Self::Centre => Command::CentreView,
            Self::Grid => Command::Set(Setting::ToggleGrid),
            Self::Lifeforms => Command::PopUpLifeforms,
            Self::Random => Command::Ask(Subject::Random),
            Self::Block(job) => Command::Arm(job),
            Self::Speed => Command::Ask(Subject::Speed),
            Self::StopAt => Command::Ask(Subject::StopAt),
            Self::Rule => Command::Ask(Subject::Rule),
            Self::Save => Command::Ask(Subject::Save(Saving::Plane(None))),
            Self::Mouse => Command::ToggleMouse,
            Self::Overview => Command::ShowOverviews,
        }
    }

    /// What a press of Select or Adjust means.
    pub fn command(self, press: Event) -> Option<Command> {
        let adjust = press.action == Action::Press(Button::Right);
        let way = if adjust { 1 } else { -1 };
        Some(match self {
            Self::Gen | Self::Pop | Self::X | Self::Y if !press.double => return None,
            Self::Gen if adjust => Command::Ask(Subject::Confirm(Change::NewStart)),
            Self::Pop if adjust => return None,
            Self::Scale if press.shift() => Command::Set(Setting::Zoom(way)),
            Self::Centre if adjust => Command::AverageView,
            Self::Centre if press.shift() => Command::ShiftView,
            Self::Speed if press.ctrl() => Command::Set(Setting::FullSpeed(adjust)),
            Self::Speed if press.shift() => Command::Set(Setting::Accelerate(way)),
            Self::Rule if press.shift() => Command::Set(Setting::CycleRule(way)),
            _ => self.usual_command(),
        })
    }
}

/// The toolbar as it lies across the top of the plane window.
#[derive(Clone, Copy)]
pub struct Toolbar {
    /// Has no height when the tools are turned off.
    pub rect: Rect,
    narrow: bool,
}

impl Toolbar {
    /// The toolbar of a plane whose window has this work area.
    pub fn of(plane: &LifePlane, work: Rect) -> Self {
        let narrow = plane.choices().options.narrow_toolbar;
        let rows = if narrow { 1 } else { 2 };
        let height = if plane.choices().tools { rows * (BUTTON + MARGIN) + MARGIN + 1 } else { 0 };
        Self { rect: work.top_edge(height), narrow }
    }

    fn entries(self) -> Vec<(&'static Entry, Rect)> {
        let start = self.rect.top_left().offset(MARGIN, MARGIN);
        if self.narrow {
            return in_one_row(start);
        }
        let row = |table: &'static [Entry], mut pen: Point| {
            table.iter().map(move |entry| {
                let rect = Rect::at(pen.offset(entry.gap_before, 0), entry.width, BUTTON);
                pen.x = rect.right();
                (entry, rect)
            })
        };
        row(&MAIN, start.offset(0, BUTTON + MARGIN)).chain(row(&ADDITIONAL, start)).collect()
    }

    /// The control at a point, and where it is.
    pub fn hit(self, at: Point) -> Option<(&'static Entry, Rect)> {
        self.entries().into_iter().find(|(_, rect)| rect.intersection(self.rect).contains(at))
    }

    /// Draws it, with quick help for the control at `pointer`.
    pub fn draw(self, canvas: &mut Canvas, plane: &LifePlane, pointer: Option<Point>) {
        canvas.clipped(self.rect, |canvas| {
            canvas.fill(self.rect, PALE_GREY);
            canvas.fill(self.rect.bottom_edge(1), BLACK);
            let entries = self.entries();
            for &(entry, rect) in &entries {
                if entry.picture.is_empty() {
                    draw_display(canvas, entry, rect, plane);
                } else {
                    draw_button(canvas, entry, rect, plane);
                }
            }
            let pointed = pointer
                .filter(|_| plane.choices().options.toolbar_help)
                .and_then(|at| self.hit(at));
            if let (Some((entry, _)), Some((_, eye))) = (pointed, entries.last()) {
                let line = Rect::new(eye.right() + 2 * GAP, eye.y + 1, self.rect.width, BUTTON);
                let help =
                    if plane.is_frozen() { "Adjust or Escape stops" } else { entry.quick_help };
                // The narrow toolbar has room for only a scrap of it.
                if !self.narrow {
                    skin::write(canvas, line, Align::Left, DARK_BLUE, help);
                }
            }
        });
    }
}

/// The narrow toolbar. To fit the window its buttons are thinner, and its displays stand in pairs.
fn in_one_row(mut pen: Point) -> Vec<(&'static Entry, Rect)> {
    let [run, step, scale, generation, population, x, centre, y] = MAIN.each_ref();
    let mut next = |gap: i32, width: i32| {
        let rect = Rect::at(pen.offset(gap, 0), width, BUTTON);
        pen.x = rect.right();
        rect
    };
    let mut placed = Vec::from([run, step, scale].map(|entry| (entry, next(0, THIN_BUTTON))));
    for (upper, lower, digits) in [(generation, population, SMALL_DIGITS), (x, y, 6)] {
        let rect = next(GAP, (upper.label.len() + digits) as i32 * skin::CHARACTER + 6);
        placed.extend([(upper, rect.top_edge(BUTTON / 2)), (lower, rect.bottom_edge(BUTTON / 2))]);
    }
    placed.push((centre, next(MARGIN, THIN_BUTTON)));
    placed.extend(ADDITIONAL.iter().map(|entry| (entry, next(0, THIN_BUTTON))));
    placed
}

fn draw_button(canvas: &mut Canvas, entry: &Entry, rect: Rect, plane: &LifePlane) {
    let (choices, job) = (plane.choices(), plane.gesture.job());
    let (label, picture) = match entry.control {
        Control::Run if plane.is_running() => ("Stop", "stop"),
        Control::Rule => (entry.label, choices.rule.symbol()),
        _ => (entry.label, entry.picture),
    };
    let pushed = match entry.control {
        Control::Grid => choices.grid,
        Control::Random => matches!(job, Some(Job::Random(_))),
        Control::Block(own) => job == Some(own),
        Control::Speed => choices.full_speed,
        Control::StopAt => plane.stop_at.is_some(),
        _ => false,
    };
    skin::slab(canvas, rect, pushed);
    canvas.sprite_centred(&SPRITES[picture], rect, BLACK);
    if entry.control == Control::Speed {
        const TIPS: [(i32, i32); 8] =
            [(-7, 0), (-6, -3), (-5, -6), (-2, -7), (1, -7), (4, -6), (5, -3), (6, -1)];
        let (dx, dy) = if choices.full_speed { (7, 1) } else { TIPS[choices.rate.index()] };
        let pivot = rect.centre().offset(0, 4);
        pivot.line_to(pivot.offset(dx, dy)).for_each(|at| canvas.plot(at, RED));
    }
    canvas.control(rect, label);
}

fn draw_display(canvas: &mut Canvas, entry: &Entry, rect: Rect, plane: &LifePlane) {
    let (readings, centre) = (plane.readings(), plane.centre());
    let is_small = rect.height < BUTTON;
    let (digits, height, width) =
        if is_small { (SMALL_DIGITS, "Hgt", "Wid") } else { (DIGITS, "Height", "Width") };
    let (label, value) = match (entry.control, plane.dragged_area()) {
        (Control::Gen, Some(area)) => (height, area.height.to_string()),
        (Control::Pop, Some(area)) => (width, area.width.to_string()),
        (Control::Gen, None) => (entry.label, abridged(readings.generation, digits)),
        (Control::Pop, None) => (entry.label, abridged(readings.population, digits)),
        (Control::X, _) => (entry.label, centre.x.to_string()),
        _ => (entry.label, centre.y.to_string()),
    };
    if is_small {
        let (field, line) =
            (rect.trimmed(skin::width_of(label) + 2, 0, 0, 0), rect.trimmed(0, 1, 0, 0));
        canvas.panel(field.trimmed(0, 0, 0, -1), BLACK, WHITE);
        canvas.text_in(&font::RISC_OS_SMALL, line.offset(0, 1), Align::Left, BLACK, label);
        canvas.text_in(&font::RISC_OS_SMALL, line.offset(-2, 1), Align::Right, BLACK, &value);
    } else {
        skin::write(canvas, rect.offset(0, 1), Align::Left, BLACK, label);
        skin::readout(
            canvas,
            rect.trimmed(skin::width_of(label) + 4, 1, 0, 1),
            Align::Right,
            &value,
        );
    }
    canvas.control(rect, entry.label);
}

/// A number in at most that many characters.
fn abridged(number: u64, room: usize) -> String {
    let units =
        [(1, ""), (1_000_000, "M"), (1_000_000_000_000, "T"), (1_000_000_000_000_000_000, "E")];
    let mut forms = units.into_iter().map(|(unit, letter)| format!("{}{letter}", number / unit));
    forms.find(|form| form.len() <= room).unwrap_or_default()
}
