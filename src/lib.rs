//! Working recreations of three historic Game of Life programs on one engine and one paletted
//! framebuffer. `docs/architecture.md` says how the parts fit together.

pub mod capture;
pub mod cli;
pub mod director;
pub mod disc;
pub mod exhibit;
pub mod fastlife;
pub mod format;
pub mod geometry;
pub mod gfx;
pub mod host;
pub mod life;
pub mod macrolife;
pub mod program;
mod safe_file;
pub mod script;
pub mod ui;
pub mod winlife;
