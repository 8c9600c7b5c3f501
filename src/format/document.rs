//! Everything that a pattern file can hold.

use std::collections::BTreeMap;

use super::canvas::Canvas;
use super::lines::directive;
use super::{Cells, Fault, Format, RuleOnGrid};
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

/// A line of description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comment {
    /// `#C` and a space.
    Text(String),
    /// Who found the pattern: `#O`, or `Author:` in the formats that have no such line.
    Author(String),
    /// `#C` with no space, as in `#CSYNTH`, which another program may look for.
    Tagged(String),
}

impl Comment {
    /// Its words, without the `#C` or `#O`.
    pub fn text(&self) -> &str {
        let (Self::Text(text) | Self::Author(text) | Self::Tagged(text)) = self;
        text
    }
}

/// Something in a file that its document does not hold. The later matter more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omitted {
    /// Prose round the pattern, another program's settings, or comments past the limit.
    Text,
    /// XLife's blocks and includes.
    Blocks,
    /// States other than dead and live, such as LifeHistory's.
    Marks,
    /// The archive that the pattern is in.
    Archive,
}

/// The contents of a pattern file. Once read, its cells lie inside its grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document<C = Pattern> {
    /// The live cells.
    pub cells: C,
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
    pub comments: Vec<Comment>,
    /// `None` for a file from another program.
    pub kind: Option<Kind>,
    /// Whatever else a program wants kept.
    pub settings: BTreeMap<String, String>,
    /// The cells that a reset returns to.
    pub start: Option<Pattern>,
    /// Whether the text went on to another pattern, which was left unread.
    pub first_of_several: bool,
    /// What else the file had.
    pub omitted: Option<Omitted>,
}

impl Document {
    /// These cells, where they are, under Conway's rule on the full plane.
    pub fn of(cells: Pattern) -> Self {
        Self { cells, positioned: true, ..Self::default() }
    }

    /// The same, with its cells in either form.
    pub fn converted<C: Cells>(self) -> Document<C> {
        let (document, cells) = self.with_cells(());
        document.with_cells(cells.into()).0
    }
}

impl<C: Cells> Document<C> {
    /// The same on another grid, with any cells that would lie off it centred.
    pub fn moved_to(self, grid: Grid, memory: usize) -> Result<Self, Fault> {
        let (mut document, cells) = self.with_cells(());
        let start = document.start.map(|start| Canvas::holding(start, memory).onto(grid, true));
        (document.start, document.grid) = (start.transpose()?, grid);
        Ok(document.with_cells(C::from_canvas(cells.into_canvas(memory), grid, true)?).0)
    }
}

impl<C> Document<C> {
    /// The same with other cells, and the cells that it had.
    pub fn with_cells<D>(self, cells: D) -> (Document<D>, C) {
        let document = Document {
            cells,
            rule: self.rule,
            grid: self.grid,
            generation: self.generation,
            positioned: self.positioned,
            title: self.title,
            comments: self.comments,
            kind: self.kind,
            settings: self.settings,
            start: self.start,
            first_of_several: self.first_of_several,
            omitted: self.omitted,
        };
        (document, self.cells)
    }

    /// What the file that this was read from would lose, if written again in a format.
    pub fn loss_in(&self, format: Format) -> Option<&'static str> {
        let has_words = !self.title.is_empty() || !self.comments.is_empty();
        let has_own = self.kind.is_some() || !self.settings.is_empty() || self.start.is_some();
        let is_old = matches!(format, Format::Plaintext | Format::Life105 | Format::Life106);
        Some(match self.omitted {
            _ if self.first_of_several => "its other patterns",
            Some(Omitted::Text) => "the text round the pattern",
            Some(Omitted::Blocks) => "its blocks and includes",
            Some(Omitted::Marks) => "its marked cells",
            Some(Omitted::Archive) => "the rest of the archive",
            None if has_own && format != Format::Rle => "its settings and start point",
            None if self.generation > 0 && is_old => "its generation",
            None if has_words && format == Format::Life106 => "its title and comments",
            None if self.positioned && format == Format::Plaintext => "its position",
            None => return None,
        })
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

    /// Notes that the file has something that the document will not.
    pub fn omit(&mut self, omitted: Omitted) {
        self.document.omitted = self.document.omitted.max(Some(omitted));
    }

    fn comment(&mut self, kind: fn(String) -> Comment, text: &str) {
        self.comment_bytes = self.comment_bytes.saturating_add(text.len() + size_of::<Comment>());
        if self.comment_bytes <= Self::MAX_COMMENT_BYTES {
            // Any further indent may be part of a table or a drawing.
            let text = text.strip_prefix(' ').unwrap_or(text).trim_end();
            self.document.comments.push(kind(text.into()));
        } else {
            self.omit(Omitted::Text);
        }
    }

    /// Takes a line that says nothing about the cells.
    pub fn remark(&mut self, line: &str) {
        let tags = ["#C", "#c", "#D", "##", "#", "!"];
        let text = tags.iter().find_map(|tag| line.strip_prefix(tag)).unwrap_or(line);
        let labelled =
            |label| text.trim_start().strip_prefix(label).filter(|_| !line.starts_with("#C"));
        let (name, author) = match directive(line) {
            Some(('N', name)) if !name.is_empty() => (Some(name), None),
            Some(('O', author)) => (None, Some(author)),
            _ => (labelled("Name:"), labelled("Author:")),
        };
        let is_tagged = line.starts_with("#C") && !text.starts_with(char::is_whitespace);
        match (name, author) {
            (Some(name), _) if self.document.title.is_empty() => {
                self.document.title = name.trim().into()
            }
            (Some(name), _) => self.comment(Comment::Text, name),
            (_, Some(author)) => self.comment(Comment::Author, author),
            _ if is_tagged && !text.is_empty() => self.comment(Comment::Tagged, text),
            _ => self.comment(Comment::Text, text),
        }
    }

    pub fn finish<C: Cells>(self) -> Result<Document<C>, Fault> {
        let Self { document, canvas, .. } = self;
        let cells = C::from_canvas(canvas, document.grid, document.positioned)?;
        Ok(document.with_cells(cells).0)
    }
}
