//! What a desktop reports, in terms that are the same on every platform.

use std::path::PathBuf;

use super::keyboard::Press;
use crate::app::Roll;
use crate::gfx::WindowPoint;
use crate::ui::{Action, Modifiers};

#[allow(dead_code, reason = "no desktop reports all of these")]
pub enum Happening {
    /// A key went down or repeated. Whatever it typed comes next.
    KeyDown(Press),
    Typed(char),
    /// The key with this code came up.
    KeyUp(u32),
    Pointer(Action, WindowPoint, Modifiers),
    /// The finger with this number pressed, moved or lifted.
    Touch(u32, Action, WindowPoint, Modifiers),
    Rolled(WindowPoint, Roll),
    Dropped(PathBuf),
    /// The window lost the keyboard or the pointer, and will not hear of what is let go.
    Blurred,
    /// The window's contents were lost.
    Exposed,
    ReducedMotion(bool),
    /// How many of the window's pixels make one of an ordinary monitor's.
    Density(f32),
    /// The window was asked to close, which a kiosk ignores.
    CloseAsked,
    /// The process is about to be ended, whatever it says.
    Ending,
}

impl Happening {
    /// Notches of a wheel, across and away from the user. With Shift they scroll.
    pub fn wheel(at: WindowPoint, (across, away): (i32, i32), modifiers: Modifiers) -> Self {
        const PIXELS: i32 = 60;
        let roll = if across == 0 && !modifiers.contains(Modifiers::SHIFT) {
            Roll::Notches(away)
        } else {
            Roll::Scroll(WindowPoint::new(across * PIXELS, -away * PIXELS))
        };
        Self::Rolled(at, roll)
    }
}
