//! The outside world: files, the clock, threads, the clipboard and a window. Nothing below this
//! touches them.

#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(not(target_family = "wasm"))]
pub use self::native::*;
