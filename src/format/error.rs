//! Why a pattern could not be read or saved.

use std::fmt::{self, Display};
use std::io;

use super::RuleError;
use crate::life::OutOfMemory;

/// A fault and the file that it is in. It prints as one line.
#[derive(Debug, thiserror::Error)]
pub struct Error {
    /// What the user calls the file.
    pub name: String,
    /// The line at fault, counting from 1.
    pub line: Option<u64>,
    /// What went wrong.
    pub fault: Fault,
}

impl Error {
    /// A fault that is on no one line.
    pub fn new(name: impl Display, fault: impl Into<Fault>) -> Self {
        Self { name: name.to_string(), line: None, fault: fault.into() }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let Self { name, fault, .. } = self;
        let advice = match fault {
            Fault::SeveralInArchive { first, .. } if name.to_lowercase().ends_with(".zip") => {
                format!("; name one, as in {name}/{first}")
            }
            Fault::SeveralInArchive { first, .. } => format!("; name one, as in FILE.zip/{first}"),
            _ => String::new(),
        };
        f.write_str(&one_line(&format!("{name}{line}: {fault}{advice}")))
    }
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("no such file or library pattern; {}", match .nearest {
        Some(name) => format!("did you mean {name}?"),
        None => "`retrolife patterns` lists the library".into(),
    })]
    Unknown { nearest: Option<&'static str> },
    #[error("the file is empty")]
    Empty,
    #[error("not a pattern file: {0}")]
    NotAPattern(String),
    #[error("this is {0}, which cannot be read")]
    Unsupported(&'static str),
    #[error("saved in version {0} of retrolife's format, which needs a later retrolife")]
    LaterVersion(String),
    #[error("{0}")]
    Syntax(String),
    #[error("the cells are interrupted on line {0}, by \"{1}\"")]
    Interrupted(u64, String),
    #[error("state 6 (F) kills its neighbours, which a rule with two states cannot do")]
    KillingState,
    #[error("the zip archive {0}")]
    Archive(String),
    #[error("the zip archive holds {count} patterns: {list}")]
    SeveralInArchive { count: usize, list: String, first: String },
    #[error("it is the pattern's source, and would lose {0}: save under another name")]
    WouldLose(&'static str),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("the pattern is {0} than the plane, which is 65,536 cells a side")]
    LargerThanPlane(&'static str),
    #[error("the pattern is {}x{} cells, larger than its {}x{} grid", .size.0, .size.1, .grid.0, .grid.1)]
    LargerThanGrid { size: (u64, u64), grid: (u32, u32) },
    #[error("past the limit of {0}")]
    Limit(&'static str),
    #[error("{OutOfMemory} (see --memory)")]
    Memory,
}

impl From<OutOfMemory> for Fault {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}

impl Fault {
    /// A syntax error that quotes what stood in place of `wanted`.
    pub(super) fn expected(wanted: &str, found: &str) -> Self {
        Self::Syntax(format!("expected {wanted}, found \"{}\"", excerpt(found)))
    }
}

/// Enough of a text to know it by.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// The text with a space for each character that could end a line or command a terminal.
pub fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
