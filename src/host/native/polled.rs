//! Windows and macOS, with only what minifb gives: the pointer is polled, and frames go whole.

use std::time::Duration;

use anyhow::{Result, bail};
use minifb::{MouseButton, MouseMode, Window};

use super::Happening;
use super::keyboard::Keyboard;
use crate::gfx::{Picture, WindowPoint, WindowRect};
use crate::ui::{Action, Button};

/// Short enough to see the click of a real mouse.
const POLL: Duration = Duration::from_millis(8);
const BUTTONS: [(MouseButton, Button); 3] = [
    (MouseButton::Left, Button::Left),
    (MouseButton::Middle, Button::Middle),
    (MouseButton::Right, Button::Right),
];

pub struct Desktop {
    pointer: WindowPoint,
    is_down: [bool; 3],
    is_active: bool,
    /// On Windows minifb repaints from the last buffer that it was given, so that one is kept.
    presented: Vec<u32>,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        Ok(Self {
            pointer: WindowPoint::ORIGIN,
            is_down: [false; 3],
            is_active: false,
            presented: Vec::new(),
        })
    }

    pub fn monitor(&self) -> Option<WindowRect> {
        None
    }

    pub(super) fn adopt(&mut self, _window: &Window, _is_kiosk: bool) -> Result<()> {
        Ok(())
    }

    pub(super) fn toggle_full_screen(&mut self) -> Result<()> {
        bail!("Full screen needs X11. Maximise the window instead.")
    }

    pub(super) fn bell(&self) -> Result<()> {
        Ok(())
    }

    pub(super) fn wait(&mut self, longest: Duration) -> Result<()> {
        std::thread::sleep(longest.min(POLL));
        Ok(())
    }

    pub(super) fn happenings(
        &mut self,
        window: &mut Window,
        keyboard: &Keyboard,
    ) -> Result<Vec<Happening>> {
        window.update();
        let mut happenings: Vec<_> =
            std::iter::from_fn(|| keyboard.next_stroke()).map(Happening::Key).collect();
        if std::mem::replace(&mut self.is_active, window.is_active()) != self.is_active {
            keyboard.release_all();
            happenings.extend([Happening::Blurred, Happening::Exposed]);
        }
        let at = window
            .get_unscaled_mouse_pos(MouseMode::Pass)
            .map_or(self.pointer, |(x, y)| WindowPoint::new(x as i32, y as i32));
        if std::mem::replace(&mut self.pointer, at) != at {
            happenings.push(Happening::Pointer(Action::Move, at, keyboard.modifiers()));
        }
        if let Some((across, away)) = window.get_scroll_wheel() {
            let sign = |turn: f32| if turn == 0.0 { 0 } else { turn.signum() as i32 };
            happenings.push(Happening::Rolled(
                at,
                super::notch(sign(across), sign(away), keyboard.modifiers()),
            ));
        }
        for ((physical, button), was_down) in BUTTONS.into_iter().zip(&mut self.is_down) {
            let is_down = window.get_mouse_down(physical);
            if std::mem::replace(was_down, is_down) != is_down {
                let action = if is_down { Action::Press(button) } else { Action::Release(button) };
                happenings.push(Happening::Pointer(action, at, keyboard.modifiers()));
            }
        }
        Ok(happenings)
    }

    pub(super) fn present(
        &mut self,
        window: &mut Window,
        picture: &Picture,
        _damage: &[WindowRect],
    ) -> Result<()> {
        let pixels = picture.pixels.clone();
        window.update_with_buffer(&pixels, picture.width as usize, picture.height as usize)?;
        self.presented = pixels;
        Ok(())
    }
}
