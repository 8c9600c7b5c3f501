//! The engine: rules, patterns, the plane that runs them and its history. It knows nothing of
//! pixels, input or files.

mod bitmap;
mod block;
mod grid;
mod limits;
mod pattern;
mod rule;
mod square;

pub use bitmap::Bitmap;
pub use block::{Block, Turn};
pub use grid::{Area, Cell, Cells, Edges, Grid};
pub use limits::{Budget, OutOfMemory};
pub use pattern::Pattern;
pub use rule::{Neighbours, Rule};
