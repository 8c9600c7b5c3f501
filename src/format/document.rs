//! Everything that a pattern file can hold.

use std::collections::BTreeMap;

use super::canvas::Canvas;
use super::{Fault, RuleOnGrid};
use crate::life::{Grid, Pattern, Rule};

/// Which of retrolife's own files a document is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A whole MacroLife plane.
    Plane,
    /// A MacroLife pattern that is added to a plane.
    Lifeform,
    /// A FastLife screen.
    Image,
}

/// The contents of a pattern file. Once read, its cells lie inside its grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    /// The live cells.
    pub cells: Pattern,
    /// Conway's, unless the file names another.
    pub rule: Rule,
    /// The full plane, unless the file's rule has a suffix.
    pub grid: Grid,
    /// The generation that the cells have reached.
    pub generation: u64,
    /// Whether the cells' place matters. Those read without one are centred on (0,0).
    pub positioned: bool,
    /// The pattern's name, or nothing.
    pub title: String,
    /// Lines of description.
    pub comments: Vec<String>,
    /// `None` for a file from another program.
    pub kind: Option<Kind>,
    /// Whatever else a program wants kept.
    pub settings: BTreeMap<String, String>,
    /// The cells that a reset returns to.
    pub start: Option<Pattern>,
}

impl Document {
    /// These cells, where they are, under Conway's rule on the full plane.
    pub fn of(cells: Pattern) -> Self {
        Self { cells, positioned: true, ..Self::default() }
    }

    /// Changes the grid, centring any cells that would lie off it.
    pub fn move_to(&mut self, grid: Grid) -> Result<(), Fault> {
        let moved = |cells: &Pattern| Canvas::holding(cells.clone(), usize::MAX).onto(grid, true);
        (self.cells, self.start) =
            (moved(&self.cells)?, self.start.as_ref().map(moved).transpose()?);
        self.grid = grid;
        Ok(())
    }

    /// The rule and grid together, which print as `B3/S23:T31,20`.
    pub fn rule_on_grid(&self) -> RuleOnGrid {
        RuleOnGrid { rule: self.rule, grid: self.grid }
    }
}

/// A document while it is being read.
pub(super) struct Draft {
    pub document: Document,
    pub canvas: Canvas,
    comment_bytes: usize,
}

impl Draft {
    /// Comments past this are dropped, since the cells matter more.
    const MAX_COMMENT_BYTES: usize = 4 << 20;

    pub fn new(memory: usize) -> Self {
        Self { document: Document::default(), canvas: Canvas::new(memory), comment_bytes: 0 }
    }

    pub fn set_rule(&mut self, text: &str) -> Result<(), Fault> {
        RuleOnGrid { rule: self.document.rule, grid: self.document.grid } = text.parse()?;
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Fault> {
        let malformed = |_| Fault::expected("a generation from 0 to 2^64 - 1", text);
        self.document.generation = text.parse().map_err(malformed)?;
        Ok(())
    }

    pub fn comment(&mut self, text: &str) {
        self.comment_bytes = self.comment_bytes.saturating_add(text.len() + size_of::<String>());
        if self.comment_bytes <= Self::MAX_COMMENT_BYTES {
            self.document.comments.push(text.trim().into());
        }
    }

    /// Takes a `#` or `!` line that says nothing about the cells.
    pub fn remark(&mut self, line: &str) {
        let tags = ["#C", "#c", "#D", "#O", "##", "#", "!"];
        let text = tags.iter().find_map(|tag| line.strip_prefix(tag)).unwrap_or(line);
        let name = line.strip_prefix("#N ").or_else(|| {
            text.trim_start().strip_prefix("Name:").filter(|_| !line.starts_with("#C"))
        });
        match name {
            Some(name) if self.document.title.is_empty() => {
                self.document.title = name.trim().into()
            }
            _ => self.comment(text),
        }
    }

    pub fn finish(self) -> Result<Document, Fault> {
        let Self { mut document, canvas, .. } = self;
        document.cells = canvas.onto(document.grid, document.positioned)?;
        Ok(document)
    }
}
