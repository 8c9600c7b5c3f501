//! The stepper: cells in tiles, which are worked out generation by generation where they change.
//!
//! A [`Plane`](super::Plane) cuts its grid into tiles (`layout`) and keeps those in use (`tiles`).
//! To advance, the `stepper` asks the `agenda` which rows are `stale`, makes a `visit` to each tile
//! that has some, stacks those rows into a `strip`, and runs the rule's circuit down it.

mod agenda;
pub mod edit;
pub mod layout;
pub mod rows;
pub mod sample;
mod stale;
pub mod stepper;
mod strip;
pub mod tiles;
mod visit;
