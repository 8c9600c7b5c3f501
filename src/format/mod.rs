//! Pattern files to and from the engine's types, and the built-in library. `docs/formats.md`
//! describes what is read and written.

mod apgcode;
mod archive;
mod canvas;
mod cells;
mod comments;
pub mod count;
mod document;
mod error;
mod extension;
mod header;
mod identity;
pub mod library;
mod life105;
mod lines;
mod macrocell;
mod mcell;
mod paste;
mod plaintext;
mod read;
mod rle;
mod rule;
mod runs;
mod summary;
mod write;
mod xlife;

pub use archive::{is_archive, read_archive};
pub use cells::Cells;
pub use document::{Comment, Document, Kind, Omitted};
pub use error::{Error, Fault, one_line};
pub use identity::{Census, Identity};
pub use lines::check_length;
pub use read::{named, peek_kind, read, read_among};
pub use rule::{RuleError, RuleOnGrid};
pub use summary::{CSV_HEADING, Summary};
pub use write::{Format, is_gzip, write};
pub use xlife::Files;
