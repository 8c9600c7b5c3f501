//! Golly's `MAP` notation: a bit for each arrangement of a cell and its neighbours, in base 64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{RuleError, SUFFIXES};
use crate::life::{Neighbours, Rule};

/// The number of an arrangement: a bit for the cell and for each of `frame`, in reading order and
/// with the first highest.
fn number(frame: Neighbours, alive: bool, live: Neighbours) -> usize {
    let around = frame.iter().fold(0, |bits, one| bits << 1 | usize::from(live.contains(one)));
    // Golly's hexagonal table has the two cells below first, and the two above last.
    let around = match frame {
        Neighbours::HEXAGONAL => around >> 4 | around & 0b1100 | (around & 0b11) << 4,
        _ => around,
    };
    let half = frame.count() / 2;
    (around >> half << 1 | usize::from(alive)) << half | around & ((1 << half) - 1)
}

const fn table_bytes(frame: Neighbours) -> usize {
    (2 << frame.count()) / 8
}

/// The table of a rule. One that only counts always has the full table, as stored files do.
pub fn write(rule: &Rule) -> String {
    let fits = |frame: &Neighbours| rule.counts().is_none() && frame.contains(rule.neighbours());
    let frame = SUFFIXES.map(|(frame, _)| frame).into_iter().find(fits);
    let frame = frame.unwrap_or(Neighbours::MOORE);
    let mut table = vec![0; table_bytes(frame)];
    for alive in [false, true] {
        for live in Neighbours::arrangements().filter(|&live| rule.next(alive, live)) {
            let number = number(frame, alive, live);
            table[number / 8] |= 0x80 >> (number % 8);
        }
    }
    STANDARD_NO_PAD.encode(table)
}

/// The rule with this table, whose length tells its neighbourhood.
pub fn parse(text: &str, name: String) -> Result<Rule, RuleError> {
    let table = STANDARD_NO_PAD.decode(text.trim_end_matches('=')).unwrap_or_default();
    let mut frames = SUFFIXES.map(|(frame, _)| frame).into_iter();
    let Some(frame) = frames.find(|&frame| table.len() == table_bytes(frame)) else {
        return Err(RuleError::Map(name));
    };
    let next = |alive, live| {
        let number = number(frame, alive, live);
        table[number / 8] << (number % 8) & 0x80 != 0
    };
    Rule::from_fn(next).ok_or(RuleError::BirthOnZero(name))
}
