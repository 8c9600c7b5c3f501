//! RLE files: comments, a header such as `x = 3, y = 3, rule = B3/S23`, then the cells' runs.

use std::io::{self, Write};

use super::canvas::{Place, expect_place, parse_place};
use super::comments::{pieces, title_line};
use super::document::{Draft, Omitted};
use super::error::{excerpt, one_line};
use super::extension::{self, Extension};
use super::header::Header;
use super::lines::{Line, Lines, after, directive};
use super::paste::words::Body;
use super::paste::{self, Setting, Syntax};
use super::rule::has_history;
use super::runs::{Decoder, States, encode, is_plain};
use super::{Cells, Comment, Document, Fault};
use crate::life::Grid;

struct Reader<'a> {
    draft: &'a mut Draft,
    extension: Extension,
    position: Option<Place>,
    /// The header's x and y, which never clip.
    size: Option<Place>,
    /// What the rule makes of the letters, if there is a rule.
    states: Option<States>,
    /// What ends the text before the header, such as `<ann>` in a chat, if each line may have it.
    prefix: Option<String>,
}

/// Reads a pattern and all that follows it.
pub fn read(lines: &mut Lines, draft: &mut Draft, setting: Setting) -> Result<(), Fault> {
    let extension = Extension::default();
    let mut reader =
        Reader { draft, extension, position: None, size: None, states: None, prefix: None };
    reader.heading(lines)?;
    let is_closed = reader.cells(lines)?;
    while let Some(line) = lines.next()? {
        if !extension::is_start(line.text.trim()) {
            let length = line.text.len();
            lines.put_back(length);
            break;
        }
        reader.comment(line.whole()?)?;
    }
    let Reader { draft, mut extension, .. } = reader;
    paste::finish(lines, draft, Syntax::Rle, is_closed, |line, draft| {
        // In a file the text below the cells describes them. In a post it could be anything.
        let is_kept = line.is_remark() || setting == Setting::Top;
        if is_kept {
            comment(line.text.trim(), &mut extension, draft)?;
        }
        Ok(is_kept)
    })?;
    extension.finish(&mut draft.document)
}

fn comment(line: &str, extension: &mut Extension, draft: &mut Draft) -> Result<(), Fault> {
    if !extension.take(line, &mut draft.document, draft.canvas.spare_memory())? {
        draft.remark(line);
    }
    Ok(())
}

impl Reader<'_> {
    /// Reads as far as the first runs.
    fn heading(&mut self, lines: &mut Lines) -> Result<(), Fault> {
        while let Some(line) = lines.next()? {
            let text = line.text.trim_start();
            let mut rest = text.len();
            if text.starts_with('#') || text.starts_with('!') && self.size.is_none() {
                self.remark(line.whole()?)?;
                continue;
            } else if let Some(header) = Header::find_loosely(text) {
                self.header(&header)?;
                rest = header.runs.len();
            }
            if rest > 0 {
                lines.put_back(rest);
                break;
            }
        }
        Ok(())
    }

    fn header(&mut self, header: &Header) -> Result<(), Fault> {
        self.size = Some(header.size);
        if let Some(word) = header.before.split_whitespace().next_back() {
            self.draft.omit(Omitted::Text);
            self.prefix =
                word.ends_with([':', '>', ']', '|', '/', '*', '%', ';']).then(|| word.into());
        }
        header.rule()?.map_or(Ok(()), |rule| self.set_rule(&rule))
    }

    fn set_rule(&mut self, rule: &str) -> Result<(), Fault> {
        self.states = Some(if has_history(rule) { States::Marked } else { States::Two });
        self.draft.set_rule(rule)
    }

    /// Reads the runs, and says whether they had their closing `!`.
    fn cells(&mut self, lines: &mut Lines) -> Result<bool, Fault> {
        let size = self.size.unwrap_or_default();
        let mut decoder = self.decoder(lines.peek(0)?);
        let mut body = Body::new(size);
        let mut prose = None;
        while let Some(line) = lines.next()? {
            let text = self.unprefixed(&line.text);
            if text.starts_with('#') {
                // With no `!` to end this pattern, a heading is that of the next.
                if line.is_apart() && decoder.rows() >= size.1.max(1) && !text.starts_with("#C ") {
                    let length = line.text.len();
                    lines.put_back(length);
                    break;
                }
                self.remark(text.trim_end())?;
                continue;
            }
            let (runs, rest) = text.split_at(body.length(text, line, &decoder));
            decoder.feed(runs, &mut self.draft.canvas)?;
            if decoder.ended() || !rest.trim().is_empty() {
                prose = Some(excerpt(rest.trim()));
                let length = rest.len();
                lines.put_back(length);
                break;
            }
            decoder.feed(lines.next_while(is_plain)?, &mut self.draft.canvas)?;
        }
        if !decoder.ended() {
            self.check_whole(&decoder, prose)?;
        }
        if decoder.has_marks() {
            self.draft.omit(Omitted::Marks);
        }
        let is_closed = decoder.ended();
        decoder.finish(&mut self.draft.canvas).map(|()| is_closed)
    }

    fn unprefixed<'a>(&self, line: &'a str) -> &'a str {
        let split = self.prefix.as_deref().and_then(|prefix| line.split_once(prefix));
        split
            .filter(|(before, _)| !before.contains(['$', '!']))
            .map_or(line, |(_, rest)| rest)
            .trim_start()
    }

    /// Refuses runs with no `!` unless they seem complete. `prose` is what came in their place.
    fn check_whole(&self, decoder: &Decoder, prose: Option<String>) -> Result<(), Fault> {
        let (rows, wanted) = (decoder.rows(), self.size.unwrap_or_default().1);
        let cause = match prose {
            Some(prose) if rows == 0 => {
                return Err(Fault::expected("runs such as bo$2bo$3o!", &prose));
            }
            // Other programs leave the `!` out, but this one never does.
            _ if self.draft.document.kind.is_some() => "its cells have no closing !".into(),
            _ if rows < wanted => format!("it has no closing !, and {rows} of its {wanted} rows"),
            _ if rows == 0 && self.states.is_none() => "it has no cells and no closing !".into(),
            _ => return Ok(()),
        };
        Err(Fault::Syntax(format!("the pattern is cut short: {cause}")))
    }

    /// Without a position the header's box is centred, which on a bounded grid is a position.
    fn decoder(&mut self, first: Option<&Line>) -> Decoder {
        let document = &mut self.draft.document;
        document.positioned = self.position.is_some() || document.grid != Grid::FULL;
        let (width, height) = self.size.unwrap_or_default();
        let runs = first.and_then(|line| line.text.split('!').next());
        // Runs in capitals that come with no header are nearly always LifeHistory's.
        let is_bare = self.size.is_none() && runs.is_some_and(|runs| !runs.contains(['b', 'o']));
        let states = self.states.unwrap_or(if is_bare { States::Marked } else { States::Two });
        Decoder::new(self.position.unwrap_or((-width / 2, -height / 2)), states)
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
        comment(line, &mut self.extension, self.draft)
    }
}

pub fn write(document: &Document<impl Cells>, out: &mut impl Write) -> io::Result<()> {
    let extent = document.cells.extent();
    let ((x, y), (width, height)) = extent.map(|it| (it.least, it.size())).unwrap_or_default();
    let placed = document.positioned || document.start.is_some();
    let position = placed.then(|| format!(" Pos={x},{y}"));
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
    write_comments(document, out)?;
    let rule = document.rule_on_grid();
    writeln!(out, "x = {width}, y = {height}, rule = {rule}")?;
    encode(&document.cells, (x, y), "", out)?;
    document.start.iter().try_for_each(|start| extension::write_start(start, out))
}

/// Writes the comments as `#C` and `#O` lines.
pub fn write_comments<C>(document: &Document<C>, out: &mut impl Write) -> io::Result<()> {
    for comment in &document.comments {
        for text in pieces(comment.text()).map(one_line) {
            // No comment may be read back as one of the lines that say more.
            let is_tag = !text.starts_with(' ') && after("XRLE", &text).is_none();
            let tag = match comment {
                Comment::Author(_) => "#O ",
                Comment::Tagged(_) if is_tag => "#C",
                _ if extension::resembles(&format!("#C {text}")) => "#c ",
                _ => "#C ",
            };
            writeln!(out, "{tag}{text}")?;
        }
    }
    Ok(())
}
