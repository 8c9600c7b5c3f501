//! Sharing input out between the frame and the program, and keeping the promises of [`Event`].

use super::Exhibit;
use super::command::Command;
use super::layout::{TUBE, TubePoint};
use super::slot::Slot;
use crate::gfx::Point;
use crate::life::Cell;
use crate::program::StandIn;
use crate::ui::{Action, Button, Event, Key, Millis, Modifiers};

/// Something done with the keyboard or pointer, as it comes.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    pub action: Action,
    pub at: TubePoint,
    pub modifiers: Modifiers,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Origin {
    Person,
    /// A key that is being held down.
    Repeat,
    /// A script says outright which presses are the second of a double click.
    Script {
        double: bool,
    },
}

/// The state of the pointer and the latches.
pub struct Hands {
    pub pointer: TubePoint,
    /// Where the pointer last was on the historic screen.
    pub on_screen: TubePoint,
    /// Where a person's own pointer is, while a tour has the other.
    pub onlooker: Option<TubePoint>,
    /// The button that is down on the program, and the one that the program was told of.
    held: Option<(Button, Button)>,
    /// Latches that went into that press, and last until its release.
    held_modifiers: Modifiers,
    latched_button: Option<Button>,
    latched_modifiers: Modifiers,
    /// The press that another could make a double click of.
    first_click: Option<(Button, Point, Millis)>,
}

impl Default for Hands {
    fn default() -> Self {
        Self {
            pointer: TubePoint::CENTRE,
            on_screen: TubePoint::CENTRE,
            onlooker: None,
            held: None,
            held_modifiers: Modifiers::empty(),
            latched_button: None,
            latched_modifiers: Modifiers::empty(),
            first_click: None,
        }
    }
}

impl Hands {
    pub fn is_latched(&self, stand_in: StandIn) -> bool {
        match stand_in {
            StandIn::Button(button) => self.latched_button == Some(button),
            StandIn::Modifier(modifiers) => self.latched_modifiers.contains(modifiers),
            StandIn::Key(_) => false,
        }
    }

    pub fn unlatch(&mut self) {
        (self.latched_button, self.latched_modifiers) = (None, Modifiers::empty());
    }
}

impl Exhibit {
    pub fn input(&mut self, input: Input) {
        let was_on_program = self.is_on_program();
        self.hands.pointer = input.at;
        if self.is_on_program() {
            self.hands.on_screen = input.at;
            self.tell_of_pointer(input.modifiers);
        }
        match input.action {
            Action::Move if was_on_program && self.is_on_program() && !self.stage.explaining => {
                return;
            }
            Action::Move => {
                self.choice = None;
                self.follow_pointer_in_panel();
            }
            Action::Key(key) => self.key(key, input),
            Action::Press(_) if self.hands.held.is_some() => {}
            Action::Press(button) if self.is_on_program() => self.press(button, input),
            Action::Press(_) => self.press_frame(),
            Action::Release(button) if self.hands.held.is_some_and(|(held, _)| held == button) => {
                self.release(input.modifiers);
            }
            Action::Release(_) => {}
        }
        self.changed();
    }

    /// Gives up any drag, since a plain release would carry it out half made.
    pub fn let_go(&mut self) {
        if self.hands.held.is_some() {
            self.send(Action::Key(Key::Escape), Modifiers::empty(), false);
        }
        self.release(Modifiers::empty());
    }

    /// Whether the pointer belongs to the program: it is over its screen, or began a drag there.
    pub(super) fn is_on_program(&self) -> bool {
        self.hands.held.is_some() || self.shows_program_at(self.hands.pointer)
    }

    fn shows_program_at(&self, at: TubePoint) -> bool {
        let pixel = self.layout.frame_pixel(at);
        self.program().is_some()
            && TUBE.contains(at)
            && !self.overlays().iter().any(|rect| rect.contains(pixel))
    }

    /// Takes a person's input while a tour has the pointer. Says whether that was only looking on,
    /// which leaves the tour playing; any other input is left undone.
    pub fn look_on(&mut self, input: Input) -> bool {
        let command = match input.action {
            _ if input.origin == Origin::Repeat => return true,
            Action::Move | Action::Release(_) => {
                self.frame_revision +=
                    u64::from(self.hands.onlooker.replace(input.at) != Some(input.at));
                return true;
            }
            Action::Key(key) => self.command_for_key(key, input.modifiers),
            Action::Press(_) => self.command_at(self.layout.frame_pixel(input.at)),
        };
        command
            .filter(|command| command.only_looks_on())
            .map(|command| self.carry_out(command))
            .is_some()
    }

    /// Whether this input would reach the program.
    pub fn is_for_program(&self, input: Input) -> bool {
        match input.action {
            Action::Key(Key::Function(_)) => false,
            Action::Key(_) => self.program().is_some(),
            _ => self.program().is_some() && TUBE.contains(input.at),
        }
    }

    /// Where the pointer must be for a cell.
    pub fn find_cell(&self, cell: Cell) -> Option<TubePoint> {
        let program = self.program()?;
        Some(TubePoint::of_pixel(program.locate(cell)?, program.screen()))
    }

    /// Where the pointer must be for a control, on the historic screen or else in the frame.
    pub fn find_control(&self, label: &str) -> Option<TubePoint> {
        let on_screen = || {
            let control = self.screen_legend().control(label)?;
            Some(TubePoint::of_pixel(control.centre(), self.program()?.screen()))
        };
        let in_frame = || {
            let control = self.layout.in_window(self.frame_legend().control(label)?);
            Some(self.layout.pointer_at(control.centre()))
        };
        on_screen().filter(|&at| self.shows_program_at(at)).or_else(in_frame)
    }

    fn key(&mut self, key: Key, input: Input) {
        let closes = key == Key::Function(4) && input.modifiers.contains(Modifiers::ALT);
        if matches!(key, Key::Function(_)) && !closes {
            let command = self.command_for_key(key, input.modifiers);
            // Holding a key steps back again and again, but must not fill a folder with pictures.
            if let Some(command) = command
                .filter(|&command| input.origin != Origin::Repeat || command == Command::StepBack)
            {
                self.carry_out(command);
            }
        } else if !self.key_in_panel(key) && !self.key_in_chooser(key) {
            self.send_key(key, input.modifiers);
        }
    }

    fn send_key(&mut self, key: Key, modifiers: Modifiers) {
        let latched = std::mem::take(&mut self.hands.latched_modifiers);
        let modifiers = modifiers | latched;
        let key = match key {
            Key::Char(letter) if modifiers.intersects(Modifiers::CTRL | Modifiers::ALT) => {
                Key::Char(letter.to_ascii_lowercase())
            }
            Key::Char(letter) if latched.contains(Modifiers::SHIFT) => {
                Key::Char(letter.to_ascii_uppercase())
            }
            key => key,
        };
        self.send(Action::Key(key), modifiers, false);
    }

    pub(super) fn use_stand_in(&mut self, stand_in: StandIn) {
        match stand_in {
            StandIn::Button(button) => {
                self.hands.latched_button =
                    Some(button).filter(|_| !self.hands.is_latched(stand_in));
            }
            StandIn::Modifier(modifiers) => self.hands.latched_modifiers.toggle(modifiers),
            StandIn::Key(key) => self.send_key(key, Modifiers::empty()),
        }
    }

    fn press(&mut self, pressed: Button, input: Input) {
        self.panel = None;
        // A finger cannot hover, so for a visitor a touch asks about a cell and does not change it.
        if self.setup.kiosk
            && !self.is_touring()
            && self.stage.explaining
            && self.explanation().is_some()
        {
            return;
        }
        let alt_click = pressed == Button::Left && input.modifiers.contains(Modifiers::ALT);
        let button =
            if alt_click { Button::Middle } else { self.hands.latched_button.unwrap_or(pressed) };
        self.hands.held = Some((pressed, button));
        self.hands.held_modifiers = self.hands.latched_modifiers;
        self.hands.unlatch();
        let double = match input.origin {
            Origin::Script { double } => double,
            Origin::Person | Origin::Repeat => self.completes_double_click(button),
        };
        self.send(Action::Press(button), input.modifiers - Modifiers::ALT, double);
    }

    fn completes_double_click(&mut self, button: Button) -> bool {
        let (Some(profile), Some(at)) =
            (self.profile(), self.stage.slot().and_then(|slot| slot.pointer))
        else {
            return false;
        };
        let (time, pixels) = profile.double_click;
        let follows = |&(first, place, then): &(Button, Point, Millis)| {
            first == button && place.distance(at) <= pixels && self.now - then < time
        };
        let double = self.hands.first_click.as_ref().is_some_and(follows);
        self.hands.first_click = (!double).then_some((button, at, self.now));
        double
    }

    fn release(&mut self, modifiers: Modifiers) {
        if let Some((_, button)) = self.hands.held.take() {
            self.send(Action::Release(button), modifiers - Modifiers::ALT, false);
            self.hands.held_modifiers = Modifiers::empty();
        }
    }

    fn tell_of_pointer(&mut self, modifiers: Modifiers) {
        let has_moved =
            |slot: &Slot| slot.pointer != Some(self.hands.on_screen.pixel(slot.program.screen()));
        if self.stage.slot().is_some_and(has_moved) {
            self.send(Action::Move, modifiers, false);
        }
    }

    fn send(&mut self, action: Action, modifiers: Modifiers, double: bool) {
        let (pointer, modifiers) = (self.hands.on_screen, modifiers | self.hands.held_modifiers);
        let Some(slot) = self.stage.slot_mut() else { return };
        let at = pointer.pixel(slot.program.screen());
        match action {
            Action::Move => slot.pointer = Some(at),
            _ => slot.is_stirred = true,
        }
        slot.program.handle(Event { action, at, modifiers, double, now: slot.clock });
        self.screen_revision += 1;
        self.heed_program();
    }
}
