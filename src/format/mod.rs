//! Pattern files to and from the engine's types, and the built-in library. `docs/formats.md`
//! describes what is read and written.

mod canvas;
mod document;
mod error;
mod extension;
pub mod library;
mod life105;
mod lines;
mod macrocell;
mod plaintext;
mod read;
mod rle;
mod rule;
mod runs;
mod summary;
mod write;
mod xlife;

pub use document::{Document, Kind};
pub use error::{Error, Fault};
pub use lines::check_length;
pub use read::{peek_kind, read, read_among};
pub use rule::{RuleError, RuleOnGrid};
pub use summary::Summary;
pub use write::{Format, write};
pub use xlife::Files;
