//! A pattern among other text, as it comes in a post or an e-mail. A clean file is the case with
//! no other text, and takes the same path.
//!
//! `markup` takes quoting and tags off each line. [`begin`] passes over the prose above the first
//! pattern, the format's own reader takes lines until the pattern ends, and [`finish`] looks
//! through the rest. A line that looks like damaged cells is never passed over: it is an error.

pub mod markup;
mod picture;
mod rle;
mod start;
pub mod words;

use self::picture::{is_foreign, live_symbol, resembles_row};
use self::start::{Evidence, Start};
use self::words::is_code;
use super::canvas::parse_place;
use super::document::{Draft, Omitted};
use super::error::excerpt;
use super::lines::{Line, Lines, after, directive};
use super::{Fault, apgcode, life105, mcell, plaintext};

/// A format that can be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Macrocell,
    Rle,
    Life105,
    Plaintext,
    XLife,
    MCell,
    Apgcode,
}

impl Syntax {
    /// Whether a line is meant as cells, though it may be damaged.
    fn resembles(self, line: &Line) -> bool {
        let text = line.text.trim();
        let is_numbers = || {
            let is_figure = |c: char| c.is_ascii_digit() || c.is_whitespace() || "+-,".contains(c);
            let first = text.split([' ', '\t', ',']).next().unwrap_or(text);
            first.parse::<i64>().is_ok() && (!line.is_apart() || text.chars().all(is_figure))
        };
        match self {
            Self::Macrocell => {
                is_numbers() || text.starts_with(['.', '*', '$']) && text.contains('$')
            }
            Self::Life105 | Self::XLife => is_numbers() || resembles_row(line),
            Self::Plaintext => resembles_row(line) || plaintext::is_cursor(text),
            Self::Rle => is_code(text),
            Self::MCell => {
                !text.contains(' ')
                    && (is_code(text)
                        || words::is_runs(text) && !text.contains('o') && !line.is_apart())
            }
            Self::Apgcode => false,
        }
    }

    /// Whether a line below a pattern's seeming end can only be more of its cells.
    fn is_stray(self, line: &str) -> bool {
        let is_numbers = |count: usize| {
            let mut words = line.split_whitespace();
            words.clone().all(|word| word.parse::<u64>().is_ok()) && words.nth(count - 1).is_some()
        };
        match self {
            Self::Macrocell => is_numbers(5),
            Self::Life105 | Self::XLife => {
                parse_place(line).is_some()
                    || matches!(directive(line), Some(('P', _)))
                    || plaintext::is_row(line) && line.contains('.') && line.contains('*')
            }
            Self::MCell => mcell::runs_in(line).is_some(),
            Self::Rle => line.split_whitespace().any(|word| word.ends_with('!') && is_code(word)),
            Self::Plaintext | Self::Apgcode => false,
        }
    }
}

/// Where in a text its first pattern is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Top,
    AmidProse,
}

/// Where the first pattern is, if there is one. A heading too long to see past counts as one.
pub fn locate(lines: &mut Lines) -> Result<Option<Setting>, Fault> {
    Ok(match start::find(lines)? {
        Some(start) if start.heading == 0 && !is_doubtful(lines, &start)? => Some(Setting::Top),
        Some(start) if start.evidence != Evidence::Slight => Some(Setting::AmidProse),
        _ if lines.is_window_full() && lines.ahead().iter().all(Line::is_remark) => {
            Some(Setting::Top)
        }
        _ => None,
    })
}

/// Whether prose lies between a pattern's comments and its cells, or in place of them.
fn is_doubtful(lines: &mut Lines, start: &Start) -> Result<bool, Fault> {
    let is_prose = |line: &Line| !line.is_remark() && !start.syntax.resembles(line);
    Ok(start.evidence != Evidence::Sure && lines.ahead().iter().any(is_prose))
}

/// Passes over all that comes before the first pattern, and has `lines` stop at its end.
pub fn begin(lines: &mut Lines, draft: &mut Draft) -> Result<(Syntax, Setting), Fault> {
    let Some(start) = start::find(lines)? else { return Err(refusal(lines)) };
    let Start { syntax, heading, at, tidied, evidence } = start;
    let ahead = lines.ahead();
    if let Some((count, text)) = tidied {
        let (first, mut below) = (ahead[at].clone(), ahead.split_off(at));
        let parts = text.split('\n').map(|part| Line { text: part.into(), ..first.clone() });
        ahead.extend(parts.chain(below.drain(count..)));
    }
    for wrapped in ahead.range_mut(heading..at).filter(|line| !line.is_remark()) {
        wrapped.text.insert_str(0, "#C ");
    }
    ahead.drain(..heading);
    let setting = if heading == 0 { Setting::Top } else { Setting::AmidProse };
    if setting == Setting::AmidProse {
        draft.omit(Omitted::Text);
    }
    // RLE has an end of its own, and slight evidence holds only if all the text is cells.
    if syntax != Syntax::Rle && evidence != Evidence::Slight {
        let mut end = End { syntax, setting, has_cells: false, symbol: None };
        lines.stop_at(move |line| end.is_at(line));
    }
    Ok((syntax, setting))
}

/// Why a text with no pattern in it is refused.
fn refusal(lines: &mut Lines) -> Fault {
    let is_full = lines.is_window_full();
    let ahead = lines.ahead();
    let Some(line) = ahead.iter().find(|line| !line.is_remark()) else {
        return match () {
            _ if ahead.is_empty() => Fault::Empty,
            _ if is_full => Fault::Limit("16 MiB of comments before the cells"),
            _ => Fault::NotAPattern("it holds only comments".into()),
        };
    };
    let (number, text) = (line.number, line.text.trim());
    Fault::NotAPattern(match () {
        _ if text.contains('\0') || text.starts_with('\u{fffd}') => "it is not text".into(),
        _ if apgcode::is_cell_less(text) => {
            "only an apgcode that begins with xs, xp or xq holds its cells".into()
        }
        _ if is_full => "there are no cells in its first 16 MiB".into(),
        _ => format!("line {number} is neither a comment nor cells: \"{}\"", excerpt(text)),
    })
}

/// Watches the lines of a pattern for the first that is not part of it.
struct End {
    syntax: Syntax,
    setting: Setting,
    has_cells: bool,
    /// What a picture's live cells are drawn with.
    symbol: Option<char>,
}

impl End {
    fn is_at(&mut self, line: &Line) -> bool {
        if self.has_cells && is_plainly_cells(line) {
            return false;
        }
        let text = line.text.trim_start();
        let is_picture = self.syntax == Syntax::Plaintext;
        if line.is_remark() && (self.syntax != Syntax::MCell || mcell::runs_in(text).is_none()) {
            let is_title = after("!Name:", text).is_some() || text.starts_with("#N ");
            let starts_another =
                life105::is_heading(text) || mcell::is_heading(text) || is_picture && is_title;
            return self.has_cells && (line.fence || starts_another);
        }
        if is_picture && self.setting == Setting::AmidProse {
            if is_foreign(line, self.symbol) {
                return true;
            }
            self.symbol = self.symbol.or_else(|| live_symbol(text));
        }
        if !std::mem::replace(&mut self.has_cells, true) {
            return false;
        }
        line.fence || !(line.is_remark() || self.syntax.resembles(line))
    }
}

/// A quick test that most lines of a large file pass.
fn is_plainly_cells(line: &Line) -> bool {
    let bytes = line.text.as_bytes();
    !line.is_apart()
        && match bytes {
            [b'-' | b'0'..=b'9', .., b'0'..=b'9'] => bytes.contains(&b' '),
            _ => bytes.first_chunk::<16>().is_some_and(|start| {
                start.iter().fold(true, |all, &byte| {
                    all & ((byte == b'.') | (byte == b'O') | (byte == b'*'))
                })
            }),
        }
}

/// Reads the text below a pattern, as far as any other. `keep` is given its trailing comments.
/// Unless the pattern `is_closed` by a mark of its own, more of its cells there are an error.
pub fn finish(
    lines: &mut Lines,
    draft: &mut Draft,
    syntax: Syntax,
    is_closed: bool,
    mut keep: impl FnMut(&Line, &mut Draft) -> Result<bool, Fault>,
) -> Result<(), Fault> {
    lines.resume();
    let Some(first) = lines.peek(0)?.cloned() else { return Ok(()) };
    let interrupted = || {
        let (number, text) = (first.number, excerpt(first.text.trim()));
        Fault::Interrupted(number, text)
    };
    let is_squeezed =
        !first.is_apart() && !first.is_remark() && !first.text.trim_end().ends_with(':');
    let is_row = |line: &Line| !line.is_apart() && plaintext::is_row(line.text.trim());
    if syntax == Syntax::Plaintext && is_squeezed && lines.peek(1)?.is_some_and(is_row) {
        return Err(interrupted());
    }
    let is_another = |start: &Start| match (start.syntax, start.evidence) {
        // More cells of the same kind need a heading of their own to be another pattern.
        (Syntax::XLife, _) if syntax != Syntax::Rle && syntax != Syntax::Plaintext => false,
        (Syntax::Apgcode, _) if syntax == Syntax::Apgcode => true,
        (_, evidence) => evidence == Evidence::Sure,
    };
    let another = start::find(lines)?.filter(is_another);
    draft.document.first_of_several = another.is_some();
    let mut before = another.map_or(usize::MAX, |start| start.heading);
    let mut is_ours = true;
    // The rest is read to its end in any case, since that is where an archive's checksum is.
    while let Some(line) = lines.next()? {
        if before == 0 {
            continue;
        }
        before -= 1;
        if !is_closed && syntax.is_stray(line.text.trim()) {
            return Err(interrupted());
        }
        is_ours &= !line.fence;
        if !(is_ours && keep(line, draft)?) {
            draft.omit(Omitted::Text);
        }
    }
    Ok(())
}
