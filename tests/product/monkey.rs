//! Seeded random input.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use retrolife::app::App;
use retrolife::frame::Place;
use retrolife::gfx::{Canvas, WindowPoint};
use retrolife::script::{Input, Origin};
use retrolife::ui::{Action, Button, Key, Modifiers};
use retrolife::workspace::ScreenPoint;

pub struct Monkey {
    pub random: Xoshiro256PlusPlus,
    pointer: Place,
}

impl Monkey {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            pointer: Place::Screen(ScreenPoint::CENTRE),
        }
    }

    /// Anywhere in the window and a little beyond, or often a control that is on show.
    fn place(&mut self, app: &App) -> Place {
        let random = &mut self.random;
        let controls: Vec<_> = match (random.random_range(0..16), app.workspace().program()) {
            (0, _) | (1..8, None) => app
                .scene()
                .controls
                .iter()
                .map(|placed| Place::Window(placed.rect.centre()))
                .collect(),
            (1..8, Some(program)) => {
                let legend = Canvas::legend_of(|canvas| program.draw(canvas, None));
                let place = |at| Place::Screen(ScreenPoint::of_pixel(at, program.screen()));
                legend.controls.iter().map(|(rect, _)| place(rect.centre())).collect()
            }
            (8, _) => {
                let window = app.context().window;
                let mut along = |length| random.random_range(-50..length + 50);
                return Place::Window(WindowPoint::new(along(window.width), along(window.height)));
            }
            _ => Vec::new(),
        };
        // The frontmost are likeliest, since that is where menus and boxes are.
        let front = &controls[controls.len().saturating_sub(1 << random.random_range(2..8))..];
        front.choose(random).copied().unwrap_or_else(|| {
            Place::Screen(ScreenPoint::new(
                random.random_range(0..19_200),
                random.random_range(0..19_200),
            ))
        })
    }

    fn key(&mut self) -> Key {
        use Key::*;
        let named = [
            Enter, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown, Up,
            Down, Left, Right, Keypad5,
        ];
        match self.random.random_range(0..40) {
            0..2 => Function(self.random.random_range(1..=12)),
            2 => Char(*['é', '字', '/', '.', '-', ' '].choose(&mut self.random).unwrap()),
            3..8 => Char(self.random.random_range('0'..='9')),
            8..11 => Char(self.random.random_range('A'..='Z')),
            11..26 => Char(self.random.random_range('a'..='z')),
            _ => *named.choose(&mut self.random).unwrap(),
        }
    }

    /// A click, a drag, part of one, or a key.
    pub fn gesture(&mut self, app: &App) -> Vec<Input> {
        let modifiers = if self.random.random_ratio(1, 4) {
            Modifiers::from_bits_truncate(self.random.random())
        } else {
            Modifiers::empty()
        };
        let buttons = [Button::Left, Button::Left, Button::Left, Button::Middle, Button::Right];
        let button = *buttons.choose(&mut self.random).unwrap();
        let (press, release) = (Action::Press(button), Action::Release(button));
        let (here, kind) = (self.pointer, self.random.random_range(0..20));
        let there = if kind < 13 { self.place(app) } else { here };
        let actions = match kind {
            0..8 => vec![(Action::Move, there), (press, there), (release, there)],
            8..10 => vec![(press, here), (Action::Move, there), (release, there)],
            10 => vec![(press, there)],
            11 => vec![(release, there)],
            12 => vec![(Action::Move, there)],
            _ => vec![(Action::Key(self.key()), here)],
        };
        self.pointer = there;
        let origin = match self.random.random_range(0..16) {
            finger @ 0..3 if button == Button::Left && kind < 13 => Origin::Touch(finger / 2),
            chance => Origin::Script { double: chance > 13, is_tour: false },
        };
        actions.into_iter().map(|(action, at)| Input { action, at, modifiers, origin }).collect()
    }
}
