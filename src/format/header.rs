//! The header of an RLE file, `x = 3, y = 3, rule = B3/S23`, wherever it stands in a line.

use super::Fault;
use super::canvas::Place;
use super::lines::after;
use super::paste::words::{is_code, is_runs, words};

/// A line that holds a header, in its parts.
pub struct Header<'a> {
    /// What comes before the `x`.
    pub before: &'a str,
    /// The `x` and `y`, or zeros where they cannot be read.
    pub size: Place,
    /// The rule and any other fields.
    fields: &'a str,
    /// Any runs on the same line, and all that follows them.
    pub runs: &'a str,
}

impl<'a> Header<'a> {
    /// The first `x = …, y = …` in a line that has a number for each.
    pub fn find(line: &'a str) -> Option<Self> {
        line.match_indices(['x', 'X']).find_map(|(at, _)| {
            let (width, rest) = field("x", &line[at..])?;
            let (height, rest) = field("y", rest.trim_start().trim_start_matches([',', ';']))?;
            let (fields, runs) = rest.split_at(runs_start(rest));
            Some(Self { before: &line[..at], size: (width, height), fields, runs })
        })
    }

    /// As [`Self::find`], or else any line that begins with `x =`.
    pub fn find_loosely(line: &'a str) -> Option<Self> {
        Self::find(line).or_else(|| {
            let fields = after("x", line.trim_start())?.trim_start().strip_prefix('=')?;
            Some(Self { before: "", size: (0, 0), fields, runs: "" })
        })
    }

    /// The text of the rule, if there is one.
    pub fn rule(&self) -> Result<Option<String>, Fault> {
        if self.fields.contains(['$', '!']) {
            let advice = "the header runs into the cells: put a space or a line break between them";
            return Err(Fault::Syntax(advice.into()));
        }
        let Some(at) = self.fields.to_ascii_lowercase().find("rule") else { return Ok(None) };
        let field = &self.fields[at..];
        let malformed = || Fault::expected("a rule such as rule = B3/S23", field);
        // A grid has a comma of its own, and old programs add fields such as `, skip = 10`.
        let mut parts = field.split_once('=').ok_or_else(malformed)?.1.split(',');
        let first = parts.next();
        let more = parts.take_while(|part| !part.contains('=') && !part.trim().is_empty());
        let rule = first.into_iter().chain(more).collect::<Vec<_>>().join(",");
        Ok(Some(rule.trim().trim_end_matches(['.', ';']).to_owned())
            .filter(|rule| !rule.is_empty()))
    }

    /// Whether it has a field for the rule, readable or not.
    pub fn has_rule(&self) -> bool {
        self.fields.to_ascii_lowercase().contains("rule")
    }
}

/// The number in `name = 3` at the start of a text, and what follows it.
fn field<'a>(name: &str, text: &'a str) -> Option<(i64, &'a str)> {
    let value = after(name, text.trim_start())?.trim_start().strip_prefix('=')?.trim_start();
    let rest = value.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &value[..value.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse::<u32>().map_or(0, i64::from), rest))
}

/// Where the fields after the size give way to runs. A rule may have spaces in it.
fn runs_start(text: &str) -> usize {
    let has_rows = text.contains(['$', '!']);
    let mut previous = "";
    for (at, word) in words(text) {
        let first_row = word.split(['$', '!']).next().unwrap_or(word);
        let is_runs = if first_row.len() < word.len() {
            !first_row.contains(['=', '/']) && (is_runs(word) || is_code(word))
        } else {
            let is_value = previous.ends_with(['=', '/', ':', '&']) || word.parse::<u64>().is_ok();
            !is_value && is_runs(word) && (has_rows || is_code(word))
        };
        if is_runs && at > 0 {
            return at;
        }
        previous = word;
    }
    text.len()
}
