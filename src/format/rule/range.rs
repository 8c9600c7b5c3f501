//! Larger than Life notation, whose rules of range 1 are ordinary ones: `R1,C0,M0,S2..3,B3..3,NM`
//! or `R1,C2,S2-3,B3`.

use super::RuleError;
use crate::life::{Neighbours, Rule};

/// Whether a rule, in capitals, is in this notation.
pub fn is_one(text: &str) -> bool {
    let range = text.strip_prefix('R').and_then(|rest| rest.split_once(','));
    range.is_some_and(|(range, _)| range.parse::<u32>().is_ok())
}

pub fn parse(text: &str, name: String) -> Result<Rule, RuleError> {
    let (mut birth, mut survival, mut neighbours) = (0, 0, Neighbours::MOORE);
    let (mut key, mut counts_itself) = ("", false);
    for field in text.split(',') {
        // A field with no letter goes on with the list before it.
        let (letters, value) = field.split_at(field.find(char::is_numeric).unwrap_or(field.len()));
        if !letters.is_empty() {
            key = letters;
        }
        let counts = || counts(value).ok_or_else(|| RuleError::Invalid(name.clone(), 8));
        match (key, value) {
            ("R", "1") | ("C", "0" | "1" | "2") | ("M", "0") | ("NM", "") => {}
            ("M", "1") => counts_itself = true,
            ("NN", "") => neighbours = Neighbours::VON_NEUMANN,
            ("B", _) => birth |= counts()?,
            ("S", _) => survival |= counts()?,
            ("C", _) => return Err(RuleError::MultiState(name)),
            _ => return Err(RuleError::Range(name)),
        }
    }
    let survival = if counts_itself { survival >> 1 } else { survival };
    Rule::new(birth, survival, neighbours).ok_or(RuleError::BirthOnZero(name))
}

/// A bit for each count of `2..3`, `2-3`, `3` or nothing.
fn counts(text: &str) -> Option<u16> {
    if text.is_empty() {
        return Some(0);
    }
    let (least, most) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let count = |text: &str| text.parse::<u32>().ok().filter(|&count| count <= 9);
    Some((count(least)?..=count(most)?).map(|count| 1 << count).sum())
}
