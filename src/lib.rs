//! Working recreations of three historic Game of Life programs on one engine and one paletted
//! framebuffer. `docs/architecture.md` says how the parts fit together.

pub mod cli;
pub mod disc;
pub mod fastlife;
pub mod format;
pub mod geometry;
pub mod gfx;
pub mod life;
pub mod macrolife;
pub mod program;
pub mod ui;
pub mod winlife;
