//! The Filer: what directories hold, how they are shown and named, and changes to them.

mod actions;
mod contents;
mod listing;
pub mod path;

pub use self::actions::{Naming, Task};
pub use self::contents::{APPS, Item, Object, is_read_only};
pub use self::listing::Listing;
