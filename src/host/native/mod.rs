//! A desktop computer, with a window or without one.
//!
//! Each platform has a `Desktop` with the same methods, which adds what minifb lacks there. It is
//! connected, adopts minifb's window, and then in turn waits, gives what has happened, and presents.

mod busy;
mod clipboard;
pub mod clock;
pub mod files;
mod happening;
mod headless;
#[cfg(not(target_os = "macos"))]
mod icon;
mod keyboard;
#[cfg(target_os = "macos")]
mod macos;
mod recorder;
mod recovery;
mod services;
pub mod visits;
mod window;
#[cfg(windows)]
mod windows;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

pub use self::clipboard::Clipboard;
use self::happening::Happening;
pub use self::headless::run_headless;
#[cfg(target_os = "macos")]
pub use self::macos::Desktop;
pub use self::recorder::Recorder;
pub use self::recovery::Recovery;
pub use self::services::Services;
pub use self::window::run_window;
#[cfg(windows)]
pub use self::windows::{Desktop, console};
#[cfg(all(unix, not(target_os = "macos")))]
pub use self::x11::Desktop;
