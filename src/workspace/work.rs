//! A pattern as it stood at one moment, and how bad it would be to lose it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use crate::format::Document;
use crate::life::Pattern;

/// From the first to be dropped to the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Worth {
    /// It is also in a file, the library or another program.
    Stored,
    /// It came of running something that is kept.
    Run,
    /// An earlier version of a drawing, from before a few cells were rubbed out or one was added
    /// during a run.
    Draft,
    /// The user drew, edited or pasted it.
    Drawn,
}

#[derive(Clone, Debug)]
pub struct Work {
    /// Two works with one id are the same in every way, and a later work has a higher id.
    pub id: u64,
    /// Shared by all the versions of one pattern.
    pub family: u64,
    /// The name of the program that it belongs in.
    pub program: &'static str,
    pub document: Arc<Document>,
    pub population: u64,
    pub worth: Worth,
}

fn next_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Work {
    /// The first version of a pattern.
    pub fn new(program: &'static str, document: Document, worth: Worth) -> Self {
        let (id, population) = (next_id(), document.cells.population());
        Self { id, family: id, program, document: Arc::new(document), population, worth }
    }

    pub fn next_version(&self, document: Document, worth: Worth) -> Self {
        Self { family: self.family, ..Self::new(self.program, document, worth) }
    }

    pub fn with_worth(&self, worth: Worth) -> Self {
        let id = if worth == self.worth { self.id } else { next_id() };
        Self { id, worth, ..self.clone() }
    }

    /// Whether the user drew it, so that it must stay reachable.
    pub fn is_own(&self) -> bool {
        self.worth >= Worth::Draft && self.population > 0
    }

    /// Whether it would be lost with the process.
    pub fn is_unsaved(&self) -> bool {
        self.worth > Worth::Stored && self.population > 0
    }

    /// Whether having one is as good as having the other.
    pub fn is_like(&self, other: &Self) -> bool {
        let facts = |work: &Self| {
            let Document { generation, rule, grid, .. } = *work.document;
            (work.program, work.population, generation, rule, grid)
        };
        facts(self) == facts(other) && self.document.cells == other.document.cells
    }

    /// The name that it is stored under.
    pub fn name(&self) -> Option<&str> {
        Some(self.document.title.as_str())
            .filter(|title| self.worth == Worth::Stored && !title.is_empty())
    }

    /// Roughly the bytes that it takes.
    pub fn memory(&self) -> usize {
        const COMMENT: usize = 128;
        let Document { cells, start, comments, .. } = &*self.document;
        cells.memory() + start.as_ref().map_or(0, Pattern::memory) + comments.len() * COMMENT
    }
}
