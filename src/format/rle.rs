//! RLE files: comments, a header such as `x = 3, y = 3, rule = B3/S23`, then the cells' runs.

use std::io::{self, Write};

use super::canvas::{Place, expect_place, parse_place};
use super::document::Draft;
use super::extension::{self, Extension};
use super::lines::{Lines, after, directive};
use super::rule::has_history;
use super::runs::{Decoder, encode, is_plain};
use super::write::{comment_lines, title_line};
use super::{Document, Fault};
use crate::life::{Area, Grid};

/// Whether a line is the header.
pub fn is_header(line: &str) -> bool {
    after("x", line).is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Whether a line can only be runs, for a file with no header.
pub fn is_runs(line: &str) -> bool {
    let runs = line.split_inclusive('!').next().unwrap_or(line);
    runs.bytes().all(|byte| is_plain(byte) || byte == b'!')
        && runs.contains(|c| !matches!(c, 'b' | 'o'))
}

struct Reader<'a> {
    draft: &'a mut Draft,
    extension: Extension,
    position: Option<Place>,
    /// The header's x and y, which are only hints.
    size: Option<Place>,
    history: bool,
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Fault> {
    let extension = Extension::default();
    let mut reader = Reader { draft, extension, position: None, size: None, history: false };
    let mut decoder: Option<Decoder> = None;
    while let Some(line) = lines.next()? {
        let text = line.text.trim_start();
        if decoder.as_ref().is_some_and(Decoder::ended) {
            reader.comment(text.trim_end())?;
        } else if text.starts_with('#') {
            reader.remark(line.whole()?)?;
        } else if decoder.is_none() && is_header(text) {
            reader.header(line.whole()?)?;
        } else if decoder.is_none() && reader.size.is_none() && text.starts_with('!') {
            reader.comment(line.whole()?)?;
        } else {
            let decoder = decoder.get_or_insert_with(|| reader.decoder());
            let prose = decoder.feed(text, &mut reader.draft.canvas)?.trim();
            if !prose.is_empty() {
                reader.draft.comment(prose);
            }
            if !decoder.ended() {
                decoder.feed(lines.next_while(is_plain)?, &mut reader.draft.canvas)?;
            }
        }
    }
    let decoder = decoder.unwrap_or_else(|| reader.decoder());
    // Other programs leave the `!` out, but this one never does.
    if reader.draft.document.kind.is_some() && !decoder.ended() {
        return Err(Fault::Syntax("the file is cut short: its cells have no closing !".into()));
    }
    decoder.finish(&mut reader.draft.canvas)?;
    reader.extension.finish(&mut reader.draft.document)
}

impl Reader<'_> {
    /// Without a position the header's box is centred, which on a bounded grid is a position.
    fn decoder(&mut self) -> Decoder {
        let document = &mut self.draft.document;
        document.positioned = self.position.is_some() || document.grid != Grid::FULL;
        let (width, height) = self.size.unwrap_or_default();
        Decoder::new(self.position.unwrap_or((-width / 2, -height / 2)), self.history)
    }

    fn set_rule(&mut self, rule: &str) -> Result<(), Fault> {
        self.history = has_history(rule);
        self.draft.set_rule(rule)
    }

    fn header(&mut self, line: &str) -> Result<(), Fault> {
        let malformed = || Fault::expected("a line such as x = 3, y = 3, rule = B3/S23", line);
        if line.contains(['$', '!']) {
            return Err(malformed());
        }
        let (size, rule) =
            line.split_at(line.to_ascii_lowercase().find("rule").unwrap_or(line.len()));
        let numbers = size.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let mut numbers = numbers.map(|digits| digits.parse::<u32>().map_or(0, i64::from));
        self.size = Some(numbers.next().zip(numbers.next()).unwrap_or_default());
        if rule.is_empty() {
            return Ok(());
        }
        // A grid has a comma of its own, and old programs add fields such as `, skip = 10`.
        let mut fields = rule.split_once('=').ok_or_else(malformed)?.1.split(',');
        let first = fields.next();
        let more = fields.take_while(|field| !field.contains('=') && !field.trim().is_empty());
        match first.into_iter().chain(more).collect::<Vec<_>>().join(",").trim() {
            "" => Ok(()),
            rule => self.set_rule(rule),
        }
    }

    fn remark(&mut self, line: &str) -> Result<(), Fault> {
        if let Some(fields) = after("#CXRLE", line) {
            return self.extended_fields(fields);
        }
        match directive(line) {
            Some(('P' | 'R', place)) if let Some(place) = parse_place(place) => {
                self.position = Some(place);
                Ok(())
            }
            Some(('r' | 'R', rule)) if !rule.is_empty() && !rule.contains(' ') => {
                self.set_rule(rule)
            }
            _ => self.comment(line),
        }
    }

    /// Golly's `Pos=x,y Gen=n`.
    fn extended_fields(&mut self, fields: &str) -> Result<(), Fault> {
        let fields = fields.split_whitespace().collect::<Vec<_>>().join(" ");
        let fields = fields.replace(" =", "=").replace("= ", "=").replace(", ", ",");
        for field in fields.split(' ') {
            if let Some(place) = after("Pos=", field) {
                self.position = Some(expect_place(place)?);
            } else if let Some(generation) = after("Gen=", field) {
                self.draft.set_generation(generation)?;
            }
        }
        Ok(())
    }

    fn comment(&mut self, line: &str) -> Result<(), Fault> {
        let memory = self.draft.canvas.spare_memory();
        if !self.extension.take(line, &mut self.draft.document, memory)? {
            self.draft.remark(line);
        }
        Ok(())
    }
}

pub fn write(document: &Document, out: &mut impl Write) -> io::Result<()> {
    let bounds = document.cells.bounds().unwrap_or(Area::new(0, 0, 0, 0));
    let placed = document.positioned || document.start.is_some();
    let position = placed.then(|| format!(" Pos={},{}", bounds.x, bounds.y));
    let generation = (document.generation > 0).then(|| format!(" Gen={}", document.generation));
    let fields: String = position.into_iter().chain(generation).collect();
    // Golly looks for this line only at the very top.
    if !fields.is_empty() {
        writeln!(out, "#CXRLE{fields}")?;
    }
    extension::write_heading(document, out)?;
    let title = title_line(document);
    if !title.is_empty() {
        writeln!(out, "#N {title}")?;
    }
    for comment in comment_lines(document) {
        let tag = if extension::resembles(&format!("#C {comment}")) { "#c" } else { "#C" };
        writeln!(out, "{tag} {comment}")?;
    }
    let rule = document.rule_on_grid();
    writeln!(out, "x = {}, y = {}, rule = {rule}", bounds.width, bounds.height)?;
    encode(&document.cells, bounds.top_left(), "", out)?;
    document.start.iter().try_for_each(|start| extension::write_start(start, out))
}
