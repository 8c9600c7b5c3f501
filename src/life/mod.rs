//! The engine: rules, patterns, the plane that runs them and its history. It knows nothing of
//! pixels, input or files.
//!
//! A [`Plane`] cuts its grid into tiles (`layout`) and keeps those in use (`tiles`). To advance,
//! the `stepper` asks the `agenda` which rows are `stale`, makes a `visit` to each tile that has
//! some, stacks those rows into a `strip`, and runs the rule's `circuit` down it.

mod agenda;
pub mod analysis;
mod bitmap;
mod block;
mod circuit;
mod cycle;
mod edit;
mod extent;
mod grid;
mod halt;
mod hashed;
mod history;
mod layout;
mod limits;
mod lookup;
mod neighbours;
mod pattern;
mod plane;
mod rows;
mod rule;
mod sample;
mod scout;
mod square;
mod stale;
mod stepper;
mod strip;
mod tiles;
mod transfer;
mod universe;
mod visit;
mod world;

pub use bitmap::Bitmap;
pub use block::{Block, Turn};
pub use edit::Edit;
pub use extent::{Extent, Place};
pub use grid::{Area, Cell, Cells, Edges, Grid};
pub use halt::Halt;
pub use hashed::{Key, Leaf, NodeId, Store, Tree};
pub use limits::{Budget, OutOfMemory};
pub use neighbours::Neighbours;
pub use pattern::Pattern;
pub use plane::Plane;
pub use rule::{Counts, Rule};
pub use transfer::Transfer;
pub use universe::{Engine, Universe};
pub use world::World;
