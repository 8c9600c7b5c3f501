//! Chris Taylor's !MacroLife 1.60 (1995), on a RISC OS 3.1 desktop.
//!
//! Select, Menu and Adjust are the left, middle and right buttons. `input` finds what a press or a
//! key is aimed at; menus, the toolbar and dialogue boxes turn it into a `Command`; `perform`
//! carries that out.

mod banner;
mod choices;
mod command;
mod dialogue;
mod drag;
mod draw;
mod filer;
mod files;
mod gesture;
mod hints;
mod icon_bar;
mod input;
mod lifeforms;
mod menus;
mod overview;
mod palette;
mod patterns;
mod perform;
mod plane;
mod popup;
mod skin;
mod start_up;
mod storage;
mod toolbar;
mod view;
mod window;

use self::banner::Banner;
use self::choices::Choices;
use self::command::Command;
use self::dialogue::{Change, Dialogue};
use self::drag::Drag;
use self::files::Files;
use self::gesture::Gesture;
use self::lifeforms::Lifeform;
use self::palette::Palette;
use self::plane::LifePlane;
use self::popup::Popup;
use self::skin::{Anchor, DASH_PERIOD, Frame, SCREEN};
use self::window::{Content, Windows};
use crate::format::Document;
use crate::format::library::Group;
use crate::gfx::{Canvas, Point, Screen};
use crate::life::{Area, Budget, Cell, OutOfMemory};
use crate::program::{
    Destination, Explanation, Machine, Order, Profile, Program, Random, Report, Scaling, Sequence,
    StandIn, Status, Tick, Wheel,
};
use crate::ui::{Action, Button, Event, Key, Millis, Modifiers};

/// MacroLife, as the workspace knows it.
pub static PROFILE: Profile = Profile {
    name: "macrolife",
    title: "MacroLife",
    world: None,
    has_turbo: false,
    double_click: (1000, 16),
    stand_ins: &[
        ("Menu", StandIn::Button(Button::Middle)),
        ("Adjust", StandIn::Button(Button::Right)),
        ("Shift", StandIn::Modifier(Modifiers::SHIFT)),
        ("Ctrl", StandIn::Modifier(Modifiers::CTRL)),
        ("Esc", StandIn::Key(Key::Escape)),
        ("Rotate", StandIn::Key(Key::Char('c'))),
        ("Flip", StandIn::Key(Key::Char('h'))),
    ],
    start: |machine| Box::new(MacroLife::new(machine)),
};

/// How long the desktop is kept waiting before the pointer becomes an hourglass.
const HOURGLASS_DELAY: Millis = 330;
/// How long the pointer rests near the edge before Auto scroll begins, and the time between its
/// steps.
const AUTO_SCROLL: (Millis, Millis) = (300, 60);

struct MacroLife {
    files: Files,
    /// It hides the desktop while it plays.
    start_up: Option<Sequence>,
    /// Whether the program is on the icon bar. Without it there is only the desktop.
    is_loaded: bool,
    palette: Palette,
    random: Random,
    /// What a new plane starts with.
    saved_choices: Choices,
    lifeforms: Vec<(Group, Vec<Lifeform>)>,
    /// It is open exactly when `windows` has its window.
    plane: Option<LifePlane>,
    windows: Windows,
    popup: Popup,
    alert: Option<Dialogue>,
    drag: Option<Drag>,
    banner: Option<Banner>,
    /// Where the desktop last saw the pointer.
    pointer: Option<Point>,
    /// Whether Shift was down at the last press in a directory. A touch screen's lasts for one.
    had_shift: bool,
    now: Millis,
    /// From when the hourglass shows.
    hourglass: Option<Millis>,
    /// When Auto scroll next moves the view.
    next_scroll: Option<Millis>,
    reports: Vec<Report>,
}

impl MacroLife {
    fn new(machine: Machine) -> Self {
        let random = machine.random();
        let files = Files { drive: machine.drive, memory: machine.memory };
        let mut program = Self {
            start_up: None,
            is_loaded: false,
            palette: Palette::default(),
            had_shift: false,
            lifeforms: Vec::new(),
            files,
            random,
            saved_choices: Choices::default(),
            plane: None,
            windows: Windows::default(),
            popup: Popup::default(),
            alert: None,
            drag: None,
            banner: None,
            pointer: None,
            now: 0,
            hourglass: None,
            next_scroll: None,
            reports: Vec::new(),
        };
        let outcome = program.launch();
        program.report(outcome);
        program
    }

    fn plane_and_frame(&self) -> Option<(&LifePlane, Frame)> {
        self.plane.as_ref().zip(self.windows.find(&Content::Plane).map(|window| window.frame()))
    }

    fn plane_in_frame(&mut self) -> Option<(&mut LifePlane, Frame)> {
        self.plane.as_mut().zip(self.windows.find(&Content::Plane).map(|window| window.frame()))
    }

    fn choices_in_use(&self) -> Choices {
        self.plane.as_ref().map_or(self.saved_choices, |plane| *plane.choices())
    }

    /// Whether the plane's window is what a press here would reach.
    fn is_on_plane_window(&self, at: Point) -> bool {
        let covered = self.start_up.is_some()
            || self.alert.is_some()
            || self.popup.has_dialogue_at(at)
            || self.popup.has_menu_at(at);
        !covered && self.windows.at(at).is_some_and(|window| window.content == Content::Plane)
    }

    /// The cell that can be seen at a pixel.
    fn cell_at(&self, at: Point) -> Option<Cell> {
        let (plane, frame) = self.plane_and_frame().filter(|_| self.is_on_plane_window(at))?;
        let view = plane.viewport(frame);
        view.rect
            .intersection(view.rect_of(plane.area()))
            .contains(at)
            .then(|| plane.area().nearest(view.cell_at(at)))
    }

    fn is_typing(&self) -> bool {
        self.alert.is_none() && self.popup.dialogue.as_ref().is_some_and(Dialogue::is_typing)
    }

    /// Where Auto scroll would next move the view.
    fn drift(&self) -> Option<Cell> {
        let at = self
            .pointer
            .filter(|&at| matches!(self.drag, Some(Drag::Plane)) || self.is_on_plane_window(at))?;
        self.plane_and_frame()
            .filter(|(plane, _)| !plane.is_busy())
            .and_then(|(plane, frame)| plane.drift(at, frame))
    }

    /// Closes whatever stands between the user and the plane, and opens one if there is none.
    fn come_forward(&mut self) -> Option<(&mut LifePlane, Frame)> {
        // Nobody could find the Default button to put that right.
        if !self.palette.is_legible() {
            self.palette = Palette::default();
        }
        self.perform(Command::ShowPlane, Anchor::Centre);
        (self.popup, self.drag, self.alert, self.banner, self.start_up) = Default::default();
        self.plane_in_frame()
    }

    fn leave_shell(&mut self) {
        if self.status().in_shell {
            self.come_forward();
        }
    }

    /// Brings whatever follows the pointer or the plane up to date.
    fn settle(&mut self, shift: bool) {
        let (now, pointer) = (self.now, self.pointer);
        if let (Some((plane, frame)), Some(at)) = (self.plane_in_frame(), pointer) {
            plane.match_speed(now);
            let outcome = plane.follow(at, shift, frame);
            self.report(outcome);
        }
        if self.alert.is_some() && matches!(self.drag, Some(Drag::Plane)) {
            self.drag = None;
            self.plane.iter_mut().for_each(|plane| plane.gesture = Gesture::Pen);
        }
        self.plane.iter_mut().for_each(LifePlane::review_floating);
        let busy = self.plane.as_ref().is_some_and(LifePlane::is_busy);
        self.hourglass = busy.then(|| self.hourglass.unwrap_or(now + HOURGLASS_DELAY));
        self.next_scroll = self.next_scroll.filter(|_| self.drift().is_some());
        self.refresh_popup();
    }
}

impl Program for MacroLife {
    fn handle(&mut self, event: Event) {
        self.now = event.now;
        if self.start_up.is_some() || event.action == Action::Key(Key::Alt) {
            self.start_up.take_if(|_| Sequence::is_skipped_by(event));
            return;
        }
        self.banner.take_if(|_| Sequence::is_skipped_by(event));
        match self.plane.as_mut().filter(|plane| plane.is_busy()) {
            Some(plane)
                if matches!(
                    event.action,
                    Action::Key(Key::Escape) | Action::Press(Button::Right)
                ) =>
            {
                plane.stop()
            }
            Some(_) => return self.drag = None,
            None => {
                self.pointer = Some(event.at);
                self.take(event);
                // A pointer that is only resting where a menu left it does not scroll.
                if event.action == Action::Move || matches!(self.drag, Some(Drag::Plane)) {
                    self.next_scroll.get_or_insert(event.now + AUTO_SCROLL.0);
                }
            }
        }
        self.settle(event.shift());
    }

    fn may_edit(&self, event: Event) -> bool {
        let Some((plane, frame)) = self.plane_and_frame() else { return true };
        let is_on_tools =
            self.is_on_plane_window(event.at) && !plane.viewport(frame).rect.contains(event.at);
        match event.action {
            _ if plane.is_busy() => false,
            // The close tool lets go of the plane, whose last state should be kept.
            Action::Press(button) => {
                button != Button::Middle && !(is_on_tools && frame.work().contains(event.at))
            }
            action => action == Action::Key(Key::Enter),
        }
    }

    fn take_reports(&mut self) -> Vec<Report> {
        let mut reports = std::mem::take(&mut self.reports);
        if let Some(plane) = &mut self.plane {
            reports.append(&mut plane.reports);
        }
        reports
    }

    fn advance(&mut self, tick: Tick) {
        self.now = tick.now;
        self.start_up = self.start_up.and_then(|sequence| sequence.at(tick.now));
        self.banner.take_if(|banner| tick.now >= banner.until);
        if let (Some(Drag::Scroll(..)), Some(at)) = (&self.drag, self.pointer) {
            self.follow_drag(at);
        }
        let drift = self.next_scroll.filter(|&due| due <= tick.now).and_then(|_| self.drift());
        if let Some(plane) = &mut self.plane {
            if let Some(centre) = drift {
                plane.move_view(centre);
                self.next_scroll = Some(tick.now + AUTO_SCROLL.1);
            }
            match plane.advance(tick) {
                Ok(true) if plane.choices().beep => self.reports.push(Report::Beep),
                Ok(_) => {}
                Err(error) => {
                    plane.stop();
                    self.report(Err(error.into()));
                }
            }
        }
        self.settle(false);
    }

    fn wake(&self) -> Option<Millis> {
        let dashes = self.ghost().is_some()
            || self.plane.as_ref().is_some_and(|plane| plane.dragged_area().is_some());
        let times = [
            self.plane.as_ref().and_then(|plane| plane.wake(self.now)),
            self.start_up.map(Sequence::wake),
            self.banner.as_ref().map(|banner| banner.until),
            self.drag.as_ref().and_then(Drag::wake),
            self.next_scroll,
            dashes.then(|| (self.now + 1).next_multiple_of(DASH_PERIOD)),
        ];
        times.into_iter().flatten().min()
    }

    fn switch_on(&mut self, destination: Destination, now: Millis) {
        (self.now, self.palette) = (now, Palette::default());
        if destination == Destination::Shell {
            self.windows = Windows::default();
            self.end_program();
        }
        self.start_up = Some(Sequence::begin(now, start_up::LENGTH));
    }

    fn screen(&self) -> Screen {
        SCREEN
    }

    fn draw(&self, canvas: &mut Canvas, pointer: Option<Point>) {
        if let Some(sequence) = self.start_up {
            return start_up::draw(canvas, sequence.elapsed());
        }
        self.draw_desktop(canvas);
        if let Some(at) = pointer {
            self.draw_pointer(canvas, at);
        }
    }

    fn status(&self) -> Status {
        let plane = self.plane.as_ref();
        Status {
            generation: plane.map_or(0, |plane| plane.cells().generation()),
            population: plane.map_or(0, |plane| plane.cells().population()),
            rule: plane.map(|plane| plane.cells().rule()).unwrap_or_default(),
            running: plane.is_some_and(LifePlane::is_running),
            field: 0,
            met_edge: plane.is_some_and(|plane| plane.cells().touched_edge()),
            unsaved: plane.is_some_and(LifePlane::is_unsaved),
            typing: self.is_typing(),
            in_shell: self.start_up.is_some() || !self.is_loaded,
        }
    }

    fn locate(&self, cell: Cell) -> Option<Point> {
        let (plane, frame) =
            self.plane_and_frame().filter(|(plane, _)| plane.area().contains(cell))?;
        let at = plane.viewport(frame).locate(cell).filter(|&at| SCREEN.bounds().contains(at))?;
        (self.windows.at(at)?.content == Content::Plane).then_some(at)
    }

    fn explain(&self, at: Point) -> Option<Explanation> {
        Explanation::of(self.plane.as_ref()?.cells(), self.cell_at(at)?)
    }

    fn visible(&self) -> Option<Area> {
        self.plane_and_frame().map(|(plane, frame)| plane.viewport(frame).visible())
    }

    fn show(&mut self, area: Area, scaling: Scaling) {
        if let Some((plane, frame)) = self.come_forward() {
            plane.show(area, scaling, frame);
        }
    }

    fn obey(&mut self, order: Order, now: Millis) {
        self.now = now;
        if let Some((plane, _)) = self.come_forward() {
            if order != Order::Step || plane.is_busy() {
                plane.stop();
            }
            match order {
                Order::Stop => {}
                Order::Play => self.perform(Command::RunOrStop, Anchor::Centre),
                Order::Step => self.perform(Command::Step, Anchor::Centre),
                Order::Clear => self.perform(Command::Make(Change::Clear), Anchor::Centre),
            }
        }
        self.settle(false);
    }

    fn place(&mut self, document: Document) -> anyhow::Result<()> {
        if let Some((plane, frame)) = self.come_forward() {
            plane.stop();
            plane.float_lifeform(document, frame)?;
        }
        self.windows.give_focus(&Content::Plane);
        self.settle(false);
        Ok(())
    }

    fn roll(&mut self, at: Point, wheel: Wheel) {
        let is_on_plane = self.is_on_plane_window(at);
        let content = self.windows.at(at).map(|window| window.content.clone());
        if let Some((plane, frame)) = self.plane_in_frame().filter(|_| is_on_plane) {
            if !plane.is_busy() {
                plane.roll(at, wheel, frame);
            }
        } else if let Some(window) = content.and_then(|content| self.windows.find_mut(&content))
            && let Some(bar) = window.bar()
        {
            window.scroll_to(
                bar.position
                    + match wheel {
                        Wheel::Zoom(steps) => -3 * steps * bar.line,
                        Wheel::Scroll(pixels) => pixels.y,
                    },
            );
        }
        self.settle(false);
    }

    fn step_on(&mut self, generations: u64) -> Result<(), OutOfMemory> {
        self.step_towards(generations, Budget::UNLIMITED).map(drop)
    }

    fn step_towards(&mut self, generations: u64, budget: Budget) -> Result<u64, OutOfMemory> {
        self.leave_shell();
        self.plane.as_mut().map_or(Ok(generations), |plane| plane.step_on(generations, budget))
    }

    fn step_back(&mut self) -> bool {
        let stepped = self.plane.as_mut().is_some_and(LifePlane::step_back);
        self.settle(false);
        stepped
    }

    fn hand_over(&self) -> Document {
        self.whole_plane()
    }

    fn accept(&mut self, document: Document, name: Option<&str>) -> Result<(), OutOfMemory> {
        self.leave_shell();
        self.take_over(document, name)?;
        (self.banner, self.alert) = (None, None);
        self.settle(false);
        Ok(())
    }

    fn rewind(&mut self, document: Document) -> Result<(), OutOfMemory> {
        let Some(plane) = &mut self.plane else { return self.accept(document, None) };
        plane.rewind(document)?;
        (self.popup, self.drag, self.alert, self.start_up) = Default::default();
        self.settle(false);
        Ok(())
    }
}
