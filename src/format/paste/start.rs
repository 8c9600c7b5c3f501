//! Finding where the first pattern in a text begins, and in which format.
//!
//! Some beginnings are sure, such as a header with runs after it. Others, such as a lone `OOO`,
//! could be chance, and count only if the text has no sure one.

use super::Syntax;
use super::markup::as_typed;
use super::picture::{Block, last_row, resembles_row};
use super::rle::{are_many, has_runs, header_for, unwrapped};
use super::words::{bare_runs, is_code, is_runs};
use crate::format::canvas::parse_place;
use crate::format::header::Header;
use crate::format::lines::{Line, Lines, directive, is_comment};
use crate::format::{Fault, apgcode, life105, mcell, plaintext, xlife};

/// The beginning of a pattern. Lines are numbered as [`Lines::peek`] numbers them.
pub struct Start {
    pub syntax: Syntax,
    /// The first of its comments.
    pub heading: usize,
    /// Its first line that is no comment.
    pub at: usize,
    /// How many lines from `at` to replace, and with what, to leave only the pattern on them.
    pub tidied: Option<(usize, String)>,
    pub evidence: Evidence,
}

/// How clearly a pattern is one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    Sure,
    /// Enough if nothing surer follows.
    Likely,
    /// Enough only if the text holds nothing else.
    Slight,
}

/// What the comments above a line say about the format.
#[derive(Clone, Copy, Default)]
struct Heading {
    from: usize,
    /// The format that they hint at.
    syntax: Option<Syntax>,
    /// Whether they leave no doubt that cells come next.
    is_explicit: bool,
    /// Whether the last was one of text, which a mailer may have wrapped.
    is_open: bool,
}

impl Heading {
    fn note(&mut self, line: &str, is_first: bool) {
        let directive = directive(line);
        self.is_open = is_comment(line);
        if mcell::is_heading(line) {
            (self.syntax, self.is_explicit) = (Some(Syntax::MCell), true);
        } else if life105::is_heading(line) {
            (self.syntax, self.is_explicit) = (Some(Syntax::Life105), line.contains("1.0"));
        } else if is_first && line.starts_with('!') {
            self.syntax = Some(Syntax::Plaintext);
        } else if xlife::is_own_line(line) && self.syntax.is_none_or(|is| is == Syntax::XLife) {
            self.syntax = Some(Syntax::XLife);
            self.is_explicit |= directive.is_some_and(|(_, at)| parse_place(at).is_some());
        }
    }
}

/// A search through the lines that lie ahead.
struct Search<'a, 'b> {
    lines: &'a mut Lines<'b>,
    heading: Heading,
    /// The line in hand.
    index: usize,
    /// Whether all before it belongs to its heading.
    is_top: bool,
    /// Whether a header with a rule has gone by, which runs with no header would lose.
    has_header: bool,
    /// The first beginning that is not sure.
    fallback: Option<Start>,
}

/// Looks ahead for the first pattern, and takes no line.
pub fn find(lines: &mut Lines) -> Result<Option<Start>, Fault> {
    let mut search = Search {
        lines,
        heading: Heading::default(),
        index: 0,
        is_top: true,
        has_header: false,
        fallback: None,
    };
    let mut in_comment = None;
    while let Some(line) = search.line(search.index)? {
        let text = line.text.trim();
        if text.contains('\0') && !line.is_remark() {
            break;
        }
        if line.fence {
            search.heading = Heading { from: search.index, ..Heading::default() };
        }
        let is_mcell = search.heading.syntax == Some(Syntax::MCell);
        if line.is_remark() && !(is_mcell && mcell::runs_in(text).is_some()) {
            search.heading.note(text, search.index == search.heading.from);
            in_comment = in_comment.or_else(|| search.in_comment(text));
        } else {
            match search.judge(&line)? {
                Some(start) if start.evidence == Evidence::Sure => return Ok(Some(start)),
                Some(start) => _ = search.fallback.get_or_insert(start),
                None => {}
            }
            if !search.is_wrapped(&line) {
                search.heading = Heading { from: search.index + 1, ..Heading::default() };
                search.is_top = false;
            }
        }
        search.index += 1;
    }
    // A file with no cells, or with only includes, is all heading.
    let is_whole = search.is_top && !search.lines.is_window_full();
    let bare = search.heading.syntax.filter(|_| is_whole || search.heading.is_explicit);
    let bare = bare.map(|syntax| search.here(syntax, Evidence::Slight));
    Ok(search.fallback.or(in_comment).or(bare))
}

impl Search<'_, '_> {
    fn line(&mut self, index: usize) -> Result<Option<Line>, Fault> {
        Ok(self.lines.peek(index)?.cloned())
    }

    /// The line above the one in hand, if nothing parts them and it is no comment.
    fn above(&mut self, line: &Line) -> Result<Option<Line>, Fault> {
        match self.index.checked_sub(1) {
            Some(index) if !line.is_apart() => Ok(self.line(index)?.filter(|it| !it.is_remark())),
            _ => Ok(None),
        }
    }

    fn here(&self, syntax: Syntax, evidence: Evidence) -> Start {
        Start { syntax, heading: self.heading.from, at: self.index, tidied: None, evidence }
    }

    /// A sure beginning on the line above, which was taken for prose. `text` replaces that line.
    fn one_above(&self, syntax: Syntax, text: &str) -> Start {
        let at = self.index - 1;
        let tidied = Some((1, text.into()));
        Start {
            heading: self.heading.from.min(at),
            at,
            tidied,
            ..self.here(syntax, Evidence::Sure)
        }
    }

    fn is_wrapped(&self, line: &Line) -> bool {
        self.heading.is_open && line.blanks == 0 && !Syntax::Life105.resembles(line)
    }

    fn judge(&mut self, line: &Line) -> Result<Option<Start>, Fault> {
        let text = line.text.trim();
        let hint = self.heading.syntax;
        if let Some(at) = text.find("[M2]")
            && (at == 0 || text[..at].trim_end().ends_with(':'))
        {
            let tidied = Some((1, text[at..].into()));
            return Ok(Some(Start { tidied, ..self.here(Syntax::Macrocell, Evidence::Sure) }));
        }
        if let Some(start) = self.header()? {
            return Ok(Some(start));
        }
        let is_named = matches!(hint, Some(Syntax::Life105 | Syntax::MCell));
        if !(is_named && self.heading.is_explicit)
            && let Some(start) = self.runs(line)?
        {
            return Ok(Some(start));
        }
        if let Some(syntax) = hint.filter(|&syntax| syntax != Syntax::Plaintext) {
            let is_cells =
                line.is_remark() || plaintext::is_row(text) || parse_place(text).is_some();
            if is_cells || self.heading.is_explicit && !self.is_wrapped(line) {
                return Ok(Some(self.here(syntax, Evidence::Sure)));
            }
        }
        if let Some(start) = self.picture(line)? {
            return Ok(Some(start));
        }
        if let Some(start) = self.apgcode(line)? {
            return Ok(Some(start));
        }
        if (self.is_top || line.fence) && parse_place(text).is_some() {
            return self.pairs();
        }
        Ok(hint
            .filter(|_| self.is_top && !self.heading.is_explicit)
            .map(|syntax| self.here(syntax, Evidence::Slight)))
    }

    /// Numbers in pairs with no heading, which are cells only at the top of a text or a block.
    fn pairs(&mut self) -> Result<Option<Start>, Fault> {
        for index in self.index + 1..self.index + 3 {
            if self.lines.peek(index)?.is_none_or(|line| parse_place(&line.text).is_none()) {
                return Ok(self.is_top.then(|| self.here(Syntax::XLife, Evidence::Slight)));
            }
        }
        Ok(Some(self.here(Syntax::XLife, Evidence::Sure)))
    }

    fn header(&mut self) -> Result<Option<Start>, Fault> {
        let (count, text) = unwrapped(self.lines, self.index)?;
        let Some(header) = Header::find_loosely(&text) else { return Ok(None) };
        let begins_text = self.is_top && header.before.trim().is_empty();
        let evidence = match (begins_text, header.has_rule()) {
            _ if has_runs(&header, self.lines, self.index + count)? => Evidence::Sure,
            (true, true) => Evidence::Sure,
            (false, true) => Evidence::Likely,
            (true, false) => Evidence::Slight,
            (false, false) => return Ok(None),
        };
        self.has_header |= header.has_rule();
        let tidied = (count > 1).then_some((count, text));
        Ok(Some(Start { tidied, ..self.here(Syntax::Rle, evidence) }))
    }

    /// A whole pattern on one line with its comments, as a chat leaves it.
    fn in_comment(&self, text: &str) -> Option<Start> {
        let text = &as_typed(text);
        let header = Header::find(text).filter(|header| header.runs.contains('!'))?;
        let (comments, rest) = text.split_at(header.before.len());
        let tidied = Some((1, format!("{}\n{rest}", comments.replace(" #", "\n#"))));
        Some(Start { tidied, ..self.here(Syntax::Rle, Evidence::Likely) })
    }

    /// Runs with no header.
    fn runs(&mut self, line: &Line) -> Result<Option<Start>, Fault> {
        let text = line.text.trim();
        if self.has_header || plaintext::is_row(text) || parse_place(text).is_some() {
            return Ok(None);
        }
        let from = bare_runs(text);
        let (before, runs) = text.split_at(from.unwrap_or(0));
        let fills_line = before.is_empty() && is_runs(text);
        if from.is_none() && !fills_line {
            return Ok(None);
        }
        if !are_many(runs, fills_line, self.lines, self.index + 1)? {
            let evidence = fills_line.then(|| self.few_runs(text)).flatten();
            return Ok(evidence.map(|evidence| self.here(Syntax::Rle, evidence)));
        }
        // The runs may have begun further up, with damage or strange letters that hid them.
        let (mut first, mut start) = (line.clone(), None);
        while fills_line && let Some(above) = self.above(&first)? {
            let code = above.text.split_whitespace().next_back().filter(|word| is_code(word));
            let Some(text) = header_for(&above.text).or(code.map(String::from)) else { break };
            start = Some(self.one_above(Syntax::Rle, &text));
            if text != above.text.trim() {
                break;
            }
            (first, self.index) = (above, self.index - 1);
        }
        if start.is_some() {
            return Ok(start);
        }
        let text = header_for(before).map_or(runs.into(), |header| format!("{header}\n{runs}"));
        Ok(Some(Start { tidied: Some((1, text)), ..self.here(Syntax::Rle, Evidence::Sure) }))
    }

    /// What a line of too few runs to be sure of, such as `3o!`, counts for.
    fn few_runs(&self, text: &str) -> Option<Evidence> {
        let runs = text.split('!').next().unwrap_or(text);
        let is_closed = runs.len() + 1 == text.len();
        let is_word = !runs.contains(|c: char| c.is_ascii_digit() || c == '$');
        let is_capitals = runs.contains(char::is_uppercase);
        if runs.contains(' ') || is_capitals && (is_word || !runs.contains(['A', 'O'])) {
            None
        } else if is_closed && !is_word && runs.contains(['o', 'A']) {
            Some(Evidence::Likely)
        } else {
            (self.is_top && (is_closed || !is_word)).then_some(Evidence::Slight)
        }
    }

    fn picture(&mut self, line: &Line) -> Result<Option<Start>, Fault> {
        let text = line.text.trim();
        if self.is_top && plaintext::is_cursor(text) {
            return Ok(Some(self.here(Syntax::Plaintext, Evidence::Sure)));
        }
        if !plaintext::is_row(text) {
            return Ok(None);
        }
        let is_headed = self.heading.syntax == Some(Syntax::Plaintext);
        let above = self.above(line)?;
        let first = above.as_ref().and_then(|above| match resembles_row(above) {
            true => Some(above.text.as_str()),
            false => last_row(&above.text),
        });
        let mut block = Block::new(line, first, self.is_top);
        let mut end = self.index + 1;
        while !is_headed
            && !block.is_sure()
            && self.lines.peek(end)?.is_some_and(|row| block.add(row))
        {
            end += 1;
        }
        let start = match first {
            Some(first) if is_headed || block.is_sure() => self.one_above(Syntax::Plaintext, first),
            _ if is_headed || block.is_sure() => self.here(Syntax::Plaintext, Evidence::Sure),
            _ if block.is_likely() => self.here(Syntax::Plaintext, Evidence::Likely),
            // A number and a dot begin an item in a list.
            _ if self.is_top && text.trim_end_matches('.').parse::<u32>().is_err() => {
                self.here(Syntax::Plaintext, Evidence::Slight)
            }
            _ => {
                self.index = end - 1;
                return Ok(None);
            }
        };
        self.index = end - 1;
        Ok(Some(start))
    }

    /// A code that is only mentioned in a sentence gives way to any pattern below it.
    fn apgcode(&mut self, line: &Line) -> Result<Option<Start>, Fault> {
        let mut words = line.text.split_whitespace();
        let Some(code) = words.clone().find_map(apgcode::find) else { return Ok(None) };
        let mut is_alone = words.nth(1).is_none();
        for index in [self.index.checked_sub(1), Some(self.index + 1)].into_iter().flatten() {
            is_alone &= self.lines.peek(index)?.is_none_or(|other| other.number != line.number);
        }
        let evidence = if is_alone { Evidence::Sure } else { Evidence::Likely };
        Ok(Some(Start { tidied: Some((1, code.into())), ..self.here(Syntax::Apgcode, evidence) }))
    }
}
