//! The stepper: cells in tiles, which are worked out generation by generation where they change.
//!
//! A [`Plane`](super::Plane) cuts its grid into tiles (`layout`) and keeps those in use (`tiles`).
//! To advance, the `stepper` asks the `agenda` which rows are `stale`, makes a `visit` to each tile
//! that has some, and in one `pass` sends those rows of each `window` through the `pipeline` of the
//! rule's circuit. Tiles of nothing but gliders `drift` instead, by one of four `moves`.

mod agenda;
mod drift;
pub mod edit;
pub mod layout;
mod moves;
mod pass;
mod pipeline;
pub mod rows;
pub mod sample;
mod stale;
pub mod stepper;
pub mod tiles;
mod visit;
mod window;
