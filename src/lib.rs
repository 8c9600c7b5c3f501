//! Working recreations of three historic Game of Life programs on one engine and one paletted
//! framebuffer. `docs/architecture.md` says how the parts fit together.

pub mod app;
pub mod capture;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
pub mod content;
pub mod disc;
pub mod fastlife;
pub mod format;
pub mod frame;
pub mod geometry;
pub mod gfx;
pub mod host;
pub mod life;
pub mod macrolife;
pub mod program;
pub mod script;
pub mod ui;
pub mod winlife;
pub mod workspace;
