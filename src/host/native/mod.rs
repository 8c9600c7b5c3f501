//! A desktop computer, with a window or without one.

mod clipboard;
pub mod clock;
pub mod files;
mod headless;
mod keyboard;
#[cfg(not(all(unix, not(target_os = "macos"))))]
mod polled;
mod recorder;
mod recovery;
mod services;
pub mod visits;
mod window;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::path::PathBuf;

pub use self::clipboard::Clipboard;
pub use self::headless::run_headless;
use self::keyboard::Stroke;
#[cfg(not(all(unix, not(target_os = "macos"))))]
pub use self::polled::Desktop;
pub use self::recorder::Recorder;
pub use self::recovery::Recovery;
pub use self::services::Services;
pub use self::window::run_window;
#[cfg(all(unix, not(target_os = "macos")))]
pub use self::x11::Desktop;
use crate::app::Roll;
use crate::gfx::WindowPoint;
use crate::ui::{Action, Modifiers};

/// What one notch of a wheel does: across, or away from the user. With Shift it scrolls.
fn notch(across: i32, away: i32, modifiers: Modifiers) -> Roll {
    const PIXELS: i32 = 60;
    if across == 0 && !modifiers.contains(Modifiers::SHIFT) {
        Roll::Notches(away)
    } else {
        Roll::Scroll(WindowPoint::new(across * PIXELS, -away * PIXELS))
    }
}

/// What a desktop reports, in the order that it happened.
enum Happening {
    Key(Stroke),
    Pointer(Action, WindowPoint, Modifiers),
    Rolled(WindowPoint, Roll),
    /// The window lost the keyboard, and will not hear of what is let go.
    Blurred,
    /// The window's contents were lost.
    Exposed,
    #[cfg_attr(
        not(all(unix, not(target_os = "macos"))),
        expect(dead_code, reason = "only X11 reports drops")
    )]
    Dropped(PathBuf),
}
