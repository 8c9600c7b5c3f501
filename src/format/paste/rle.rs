//! Signs that a line begins RLE, from the lines just below it.

use super::words::{bare_runs, is_code, is_runs};
use crate::format::header::Header;
use crate::format::lines::{Lines, after};
use crate::format::{Fault, RuleOnGrid};

/// The line at `index`, joined to those below it if a mailer broke it in the middle of a header,
/// and how many lines that took.
pub fn unwrapped(lines: &mut Lines, index: usize) -> Result<(usize, String), Fault> {
    const MOST: usize = 4;
    let mut text = lines.peek(index)?.map_or("", |line| line.text.trim_end()).to_owned();
    let mut count = 1;
    while count < MOST
        && let Some(line) = lines.peek(index + count)?
        && !line.is_apart()
        && !line.is_remark()
        && goes_on(&text, line.text.trim())
    {
        (count, text) = (count + 1, format!("{text} {}", line.text.trim()));
    }
    Ok((count, text))
}

fn goes_on(text: &str, below: &str) -> bool {
    let is_open = [",", "=", " y", "rule"].iter().any(|end| text.ends_with(end));
    let first = below.split(' ').next().unwrap_or(below);
    let is_cells = first.contains(['$', '!']) || is_code(first);
    if text.contains('=') {
        below.starts_with('=') || after("rule", below).is_some() || is_open && !is_cells
    } else {
        text.ends_with(" x") && below.starts_with('=')
    }
}

/// Whether a header has runs beside it, or at `below` after any comments.
pub fn has_runs(header: &Header, lines: &mut Lines, mut below: usize) -> Result<bool, Fault> {
    if !header.runs.is_empty() {
        return Ok(true);
    }
    while lines.peek(below)?.is_some_and(|line| line.text.trim_start().starts_with('#')) {
        below += 1;
    }
    let Some(line) = lines.peek(below)? else { return Ok(false) };
    let text = line.text.trim();
    // A sentence may give an x and a y for many reasons, so it needs more to bear it out.
    let is_in_sentence = !header.before.trim().is_empty();
    if is_in_sentence && line.is_apart() || Header::find(text).is_some() {
        return Ok(false);
    }
    let is_plain = is_runs(text) && (text == "!" || !line.is_remark());
    Ok(is_plain && (!is_in_sentence || text.contains(['o', 'A']))
        || text.split_whitespace().any(is_code))
}

/// Whether runs with no header, which begin with `first` and may go on at `below`, are too many to
/// be chance. If they fill their first line they need not have an end.
pub fn are_many(
    first: &str,
    fills_line: bool,
    lines: &mut Lines,
    mut below: usize,
) -> Result<bool, Fault> {
    const LONG: usize = 200;
    let word = first.split_whitespace().next().unwrap_or(first);
    if !is_code(word) && word.contains(|c| !"bo$".contains(c)) {
        return Ok(false);
    }
    let mut runs = first.to_owned();
    while !runs.contains('!')
        && runs.len() < LONG
        && let Some(line) = lines.peek(below)?
        && !line.is_apart()
        && is_runs(line.text.trim())
    {
        runs += line.text.trim();
        below += 1;
    }
    let cells = runs.split('!').next().unwrap_or(&runs);
    let row_ends = cells.matches('$').count();
    let is_enough = if cells.len() < runs.len() {
        row_ends > 0 && !cells.ends_with(|c: char| c.is_ascii_digit())
    } else {
        cells.len() >= LONG || fills_line && row_ends > 1
    };
    Ok(is_enough && bare_runs(cells).is_some())
}

/// A header for the rule that a text ends with, as what is left of a header does.
pub fn header_for(text: &str) -> Option<String> {
    let rest = text[text.to_ascii_lowercase().rfind("rule")? + "rule".len()..].trim_start();
    let rule = rest.trim_start_matches(['=', ':']).trim().trim_end_matches([':', ',', '.']);
    (rest.starts_with('=') || rule.parse::<RuleOnGrid>().is_ok())
        .then(|| format!("x = 0, y = 0, rule = {rule}"))
}
