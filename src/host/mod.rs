//! The outside world: files, the clock, threads, the clipboard and a window. Nothing below this
//! touches them.

mod exports;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;

pub use self::exports::Recording;
#[cfg(not(target_family = "wasm"))]
pub use self::native::*;
