//! MCell files of the Life family: `#GAME`, `#RULE` and `#BOARD` lines, and runs on `#L` lines.

use super::Fault;
use super::document::{Draft, Omitted};
use super::error::excerpt;
use super::lines::{Lines, after, directive};
use super::runs::{Decoder, States};

/// Whether a line is the heading, `#MCell 4.20` or the like.
pub fn is_heading(line: &str) -> bool {
    after("#MCell", line).is_some_and(|version| !version.starts_with(char::is_alphabetic))
}

/// The runs that a line holds.
pub fn runs_in(line: &str) -> Option<&str> {
    directive(line).and_then(|(letter, runs)| (letter == 'L').then_some(runs))
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Fault> {
    let mut decoder = Decoder::new((0, 0), States::Colours);
    let (mut rule, mut board, mut edges) = (String::from("23/3"), None, 'P');
    while let Some(line) = lines.next()? {
        let text = line.whole()?;
        // A line with no `#` is the rest of one that a mailer has wrapped.
        if let Some(runs) = runs_in(text).or((!line.is_remark()).then_some(text)) {
            decoder.feed(runs, &mut draft.canvas)?;
            continue;
        }
        let (keyword, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let value = value.trim();
        match keyword.to_ascii_uppercase().as_str() {
            "#MCELL" => {}
            // The rules of these two may have two states, which `set_rule` will tell.
            "#GAME" if ["life", "generations"].contains(&value.to_lowercase().as_str()) => {}
            "#GAME" => {
                let game = excerpt(value);
                let cause = format!("MCell's {game} family cannot run: only its Life family can");
                return Err(Fault::Syntax(cause));
            }
            "#RULE" => {
                draft.set_rule(value)?;
                rule = value.into();
            }
            "#BOARD" => {
                let malformed = || Fault::expected("a board such as 300x300", value);
                let (width, height) = value.split_once(['x', 'X']).ok_or_else(malformed)?;
                board = Some(format!("{width},{height}"));
            }
            "#WRAP" => edges = if value == "0" { 'P' } else { 'T' },
            "#DIV" if value.starts_with("#SYSTEM") && value.contains("act=1") => {
                let cause = "MCell's diversities, such as noise and black holes, cannot run";
                return Err(Fault::Syntax(cause.into()));
            }
            "#D" | "#N" | "#C" => draft.remark(text),
            _ => draft.omit(Omitted::Text),
        }
    }
    if let Some(board) = board {
        draft.set_rule(&format!("{rule}:{edges}{board}"))?;
    }
    if decoder.has_marks() {
        draft.omit(Omitted::Marks);
    }
    decoder.finish(&mut draft.canvas)
}
