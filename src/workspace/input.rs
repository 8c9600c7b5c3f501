//! Input for the program on show, which keeps the promises of `ui::Event`.

use super::pane::Pane;
use super::{ScreenPoint, Workspace, fit};
use crate::life::Area;
use crate::program::{Order, Program, Scaling, StandIn};
use crate::ui::{Action, Button, Key, Millis, Modifiers};

impl Workspace {
    pub fn pointer(&self) -> ScreenPoint {
        self.pointer
    }

    pub fn is_button_down(&self) -> bool {
        self.buttons.held.is_some()
    }

    pub fn is_latched(&self, stand_in: StandIn) -> bool {
        self.buttons.is_latched(stand_in)
    }

    pub fn point(&mut self, at: ScreenPoint, modifiers: Modifiers) {
        self.pointer = at;
        let has_moved = |pane: &Pane| pane.pointer() != Some(at.pixel(pane.program().screen()));
        if self.pane().is_some_and(has_moved) {
            self.send(Action::Move, modifiers, false);
        }
    }

    /// Presses a button, unless one is down. A script says whether it is a `double` click; a
    /// person's is timed.
    pub fn press(&mut self, pressed: Button, modifiers: Modifiers, double: Option<bool>) {
        let Some(pane) = self.pane().filter(|_| !self.is_button_down()) else { return };
        let (at, now) = (self.pointer.pixel(pane.program().screen()), pane.clock());
        let within = pane.profile.double_click;
        let button = self.buttons.press(pressed, modifiers);
        let double =
            double.unwrap_or_else(|| self.buttons.is_second_click((button, at, now), within));
        self.send(Action::Press(button), modifiers - Modifiers::ALT, double);
    }

    pub fn release(&mut self, button: Button, modifiers: Modifiers) {
        if let Some(held) = self.buttons.held.filter(|held| held.pressed == button) {
            self.send(Action::Release(held.meant), modifiers - Modifiers::ALT, false);
            self.buttons.held = None;
        }
    }

    /// Gives up any drag, since a plain release would carry it out half made.
    pub fn let_go(&mut self) {
        if let Some(held) = self.buttons.held {
            self.send(Action::Key(Key::Escape), Modifiers::empty(), false);
            self.release(held.pressed, Modifiers::empty());
        }
    }

    /// Gives up a press that has turned out to be something else, and takes back what it drew.
    pub fn take_back_press(&mut self) {
        if self.is_button_down() && self.pane().is_some_and(|pane| pane.tracker().is_editing()) {
            self.undo();
        }
        self.let_go();
    }

    /// Does something to the program on show, which is also given its clock.
    pub fn act<T>(&mut self, act: impl FnOnce(&mut dyn Program, Millis) -> T) -> Option<T> {
        self.let_go();
        let (pane, kept) = self.pane_and_kept()?;
        let now = pane.clock();
        Some(pane.act(kept, |program| act(program, now)))
    }

    /// Gives the program's own command.
    pub fn order(&mut self, order: Order) {
        if order == Order::Clear {
            self.refresh();
        }
        self.act(|program, now| program.obey(order, now));
    }

    /// Makes the cells as large as they can be with that many in view round the pattern.
    pub fn view(&mut self, width: i32, height: i32) {
        self.act(|program, _| {
            let middle = program.hand_over().cells.bounds().or(program.visible());
            program.show(
                Area::around(middle.map_or(crate::life::Cell::ORIGIN, Area::centre), width, height),
                Scaling::Largest,
            );
        });
    }

    /// Brings the view back to the pattern.
    pub fn find_cells(&mut self) {
        self.act(|program, _| {
            let (width, height) =
                program.visible().map_or((64, 64), |view| (view.width, view.height));
            if let Some(area) = fit::fullest(&program.hand_over().cells, width, height) {
                program.show(area, Scaling::AsNeeded);
            }
        });
    }

    pub fn key(&mut self, key: Key, modifiers: Modifiers) {
        let (key, modifiers) = self.buttons.key(key, modifiers);
        self.send(Action::Key(key), modifiers, false);
    }

    pub fn use_stand_in(&mut self, stand_in: StandIn) {
        match stand_in {
            StandIn::Button(button) => self.buttons.toggle_button(button),
            StandIn::Modifier(modifiers) => self.buttons.toggle_modifiers(modifiers),
            StandIn::Key(key) => self.key(key, Modifiers::empty()),
        }
    }

    pub(super) fn send(&mut self, action: Action, modifiers: Modifiers, double: bool) {
        let modifiers =
            modifiers | self.buttons.held.map(|held| held.modifiers).unwrap_or_default();
        let pointer = self.pointer;
        if let Some((pane, kept)) = self.pane_and_kept() {
            pane.send(action, pointer.pixel(pane.program().screen()), modifiers, double, kept);
        }
    }
}
