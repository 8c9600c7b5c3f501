//! The pointer on a historic screen, and the latches that stand in for missing buttons and keys.

use crate::geometry::{self, Unit};
use crate::gfx::{Point, Screen};
use crate::program::StandIn;
use crate::ui::{Button, Key, Millis, Modifiers};

/// Fine steps across and down a historic screen, whatever its resolution and size. A script's
/// pointer is kept in these, so that its results do not depend on the window.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ScreenSteps {}
impl Unit for ScreenSteps {}

pub type ScreenPoint = geometry::Point<ScreenSteps>;

/// Each pixel of every video mode is a whole number of steps.
pub const WHOLE_SCREEN: geometry::Rect<ScreenSteps> = geometry::Rect::new(0, 0, 19_200, 19_200);

impl ScreenPoint {
    /// Where every pointer starts.
    pub const CENTRE: Self = WHOLE_SCREEN.centre();

    pub fn of_pixel(pixel: Point, screen: Screen) -> Self {
        pixel.rescaled(screen.bounds(), WHOLE_SCREEN)
    }

    /// The nearest pixel of the screen.
    pub fn pixel(self, screen: Screen) -> Point {
        WHOLE_SCREEN.nearest(self).rescaled(WHOLE_SCREEN, screen.bounds())
    }
}

/// A button that is down on a program.
#[derive(Clone, Copy)]
pub struct Held {
    pub pressed: Button,
    /// The button that the program was told of.
    pub meant: Button,
    /// Latches that went into the press, and last until its release.
    pub modifiers: Modifiers,
}

/// What is held or latched, and so applies to the next press or key.
#[derive(Default)]
pub struct Buttons {
    pub held: Option<Held>,
    latched_button: Option<Button>,
    latched_modifiers: Modifiers,
    /// The press that another could make a double click of.
    first_click: Option<(Button, Point, Millis)>,
}

impl Buttons {
    pub fn is_latched(&self, stand_in: StandIn) -> bool {
        match stand_in {
            StandIn::Button(button) => self.latched_button == Some(button),
            StandIn::Modifier(modifiers) => self.latched_modifiers.contains(modifiers),
            StandIn::Key(_) => false,
        }
    }

    pub fn toggle_button(&mut self, button: Button) {
        self.latched_button = (self.latched_button != Some(button)).then_some(button);
    }

    pub fn toggle_modifiers(&mut self, modifiers: Modifiers) {
        self.latched_modifiers.toggle(modifiers);
    }

    /// Uses up the latches on a press, and gives the button that it stands for.
    pub fn press(&mut self, pressed: Button, modifiers: Modifiers) -> Button {
        let latched = self.latched_button.take();
        let is_alt_click = pressed == Button::Left && modifiers.contains(Modifiers::ALT);
        let meant = if is_alt_click { Button::Middle } else { latched.unwrap_or(pressed) };
        let modifiers = std::mem::take(&mut self.latched_modifiers);
        self.held = Some(Held { pressed, meant, modifiers });
        meant
    }

    /// Uses up the latched modifiers on a key, and gives what it stands for.
    pub fn key(&mut self, key: Key, modifiers: Modifiers) -> (Key, Modifiers) {
        let latched = std::mem::take(&mut self.latched_modifiers);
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
        (key, modifiers)
    }

    /// Notes a press, and says whether it came within the time and pixels of a double click.
    pub fn is_second_click(
        &mut self,
        press: (Button, Point, Millis),
        within: (Millis, i32),
    ) -> bool {
        let (button, at, now) = press;
        let is_second = self.first_click.is_some_and(|(first, place, then)| {
            first == button && place.distance(at) <= within.1 && now.abs_diff(then) < within.0
        });
        self.first_click = (!is_second).then_some(press);
        is_second
    }
}
