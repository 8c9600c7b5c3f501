//! The engine: rules, patterns, the plane that runs them and its history. It knows nothing of
//! pixels, input or files.
//!
//! There are two ways to work out generations, which share a rule's `circuit`. A [`Plane`] is
//! `tiled`, and suits a program that shows and edits every generation; a [`World`] adds its history.
//! A [`Tree`] is `hashed`, and can leap. A [`Universe`] runs a pattern to a goal on the endless
//! plane, and moves it between the two as it sees fit.

pub mod analysis;
mod bitmap;
mod block;
mod circuit;
mod cycle;
mod extent;
mod grid;
mod halt;
mod hashed;
mod history;
mod limits;
mod lookup;
mod neighbours;
mod pattern;
mod plane;
mod rule;
mod scout;
mod square;
mod tiled;
mod transfer;
mod universe;
mod world;

pub use bitmap::Bitmap;
pub use block::{Block, Turn};
pub use extent::{Extent, Place};
pub use grid::{Area, Cell, Cells, Edges, Grid};
pub use halt::Halt;
pub use hashed::{Key, Leaf, NodeId, Store, Tree};
pub use limits::{Budget, OutOfMemory};
pub use neighbours::Neighbours;
pub use pattern::Pattern;
pub use plane::Plane;
pub use rule::{Counts, Rule};
pub use tiled::edit::Edit;
pub use transfer::Transfer;
pub use universe::{Engine, Universe};
pub use world::World;
