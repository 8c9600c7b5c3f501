//! Apgcodes, Catagolue's names for objects that repeat: `xq4_153` is the glider.
//!
//! After the `_`, the cells are in strips five rows high. Each symbol is a column of a strip, as a
//! number in base 32 with the top cell lowest, or else stands for empty columns or the next strip.

use super::Fault;
use super::canvas::Canvas;
use super::document::Draft;
use super::lines::Lines;
use crate::life::analysis::{Cycle, bounds};
use crate::life::{Cell, Neighbours, Rule};

const STRIP_HEIGHT: i64 = 5;
const TWO_EMPTY: char = 'w';
const THREE_EMPTY: char = 'x';
/// Four empty columns, and as many more as the next symbol says in base 36.
const MANY_EMPTY: char = 'y';
const NEXT_STRIP: char = 'z';

/// The kind (`s`, `p` or `q`), the number and the strips of a code.
fn parts(code: &str) -> Option<(char, u64, &str)> {
    let (prefix, strips) = code.strip_prefix('x')?.split_once('_')?;
    let number = prefix.strip_prefix(['s', 'p', 'q'])?.parse().ok()?;
    let is_symbol = |byte: u8| byte.is_ascii_digit() || byte.is_ascii_lowercase();
    (!strips.is_empty() && strips.bytes().all(is_symbol)).then_some((
        prefix.chars().next()?,
        number,
        strips,
    ))
}

/// The code that a word is, or that it holds as a Catagolue address does: `xq4_153/b3s23`.
pub fn find(word: &str) -> Option<&str> {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    let word = word.split_once("/object/").map_or(word, |(_, object)| object);
    parts(word.split('/').next()?).map(|_| word)
}

/// Whether a word is one of the codes that Catagolue gives to what it cannot write the cells of.
pub fn is_cell_less(word: &str) -> bool {
    let growing = word.strip_prefix("yl").and_then(|rest| rest.split_once('_'));
    growing.is_some_and(|(period, _)| period.parse::<u64>().is_ok())
        || word.starts_with("ov_")
        || word.starts_with("zz_")
}

/// Reads a line that [`find`] gave.
pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Fault> {
    while let Some(line) = lines.next()? {
        let text = line.whole()?;
        if line.is_remark() {
            draft.remark(text);
            continue;
        }
        let (code, rule) = text.split_once('/').unwrap_or((text, "B3/S23"));
        draft.set_rule(rule)?;
        if draft.document.title.is_empty() {
            draft.document.title = code.into();
        }
        return decode(code, &mut draft.canvas);
    }
    Ok(())
}

fn decode(code: &str, canvas: &mut Canvas) -> Result<(), Fault> {
    let malformed = || Fault::expected("an apgcode such as xq4_153", code);
    let (kind, number, strips) = parts(code).ok_or_else(malformed)?;
    let mut symbols = strips.chars();
    let (mut x, mut top, mut population) = (0, 0, 0);
    while let Some(symbol) = symbols.next() {
        match symbol {
            TWO_EMPTY => x += 2,
            THREE_EMPTY => x += 3,
            MANY_EMPTY => {
                let more = symbols.next().and_then(|more| more.to_digit(36));
                x += 4 + i64::from(more.ok_or_else(malformed)?);
            }
            NEXT_STRIP => (x, top) = (0, top + STRIP_HEIGHT),
            _ => {
                let column = symbol.to_digit(32).ok_or_else(malformed)?;
                for row in (0..STRIP_HEIGHT).filter(|row| column >> row & 1 != 0) {
                    canvas.add_word((x, top + row), 1)?;
                    population += 1;
                }
                x += 1;
            }
        }
    }
    // A still life's number is its population, which shows up a code that was copied in part.
    if kind == 's' && population != number {
        let cause = format!("the apgcode is for {number} cells but holds {population}");
        return Err(Fault::Syntax(cause));
    }
    Ok(())
}

/// Writes the codes of things under one rule.
pub struct Encoder {
    /// The turns and reflections that the rule is blind to, numbered as in [`Neighbours::images`].
    symmetries: Vec<usize>,
}

impl Encoder {
    pub fn new(rule: Rule) -> Self {
        let mut symmetries = Vec::from_iter(0..8);
        if rule.counts().is_none() || rule.neighbours() != Neighbours::MOORE {
            for live in Neighbours::arrangements() {
                let (images, fates) =
                    (live.images(), |it| [false, true].map(|on| rule.next(on, it)));
                symmetries.retain(|&symmetry| fates(images[symmetry]) == fates(live));
            }
        }
        Self { symmetries }
    }

    pub fn code(&self, cycle: &Cycle) -> String {
        let prefix = match cycle.motion {
            motion if motion.is_still() => format!("xs{}", cycle.phases[0].len()),
            motion if motion.is_moving() => format!("xq{}", motion.period),
            motion => format!("xp{}", motion.period),
        };
        format!("{prefix}_{}", first(cycle.phases.iter().map(|phase| self.shape(phase))))
    }

    /// What follows the `_` for one phase, which is the same however that is turned.
    pub fn shape(&self, cells: &[Cell]) -> String {
        let Some(area) = bounds(cells) else { return String::new() };
        first(self.symmetries.iter().map(|symmetry| {
            strips(cells.iter().map(|cell| {
                let x = if symmetry & 1 == 0 { cell.x - area.x } else { area.right() - 1 - cell.x };
                let y =
                    if symmetry & 2 == 0 { cell.y - area.y } else { area.bottom() - 1 - cell.y };
                if symmetry & 4 == 0 { (x as u64, y as u64) } else { (y as u64, x as u64) }
            }))
        }))
    }
}

/// The shortest, and of those the first in the alphabet.
fn first(codes: impl Iterator<Item = String>) -> String {
    codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default()
}

fn strips(cells: impl Iterator<Item = (u64, u64)>) -> String {
    const HEIGHT: u64 = STRIP_HEIGHT as u64;
    let symbol = |number: u64| char::from_digit(number as u32, 36);
    // From the top bits down: the strip, the column, and the cell's own bit in that.
    let mut cells =
        Vec::from_iter(cells.map(|(x, y)| (y / HEIGHT) << 37 | x << 5 | 1 << (y % HEIGHT)));
    cells.sort_unstable();
    let (mut code, mut strip, mut next_x) = (String::new(), 0, 0);
    for column in cells.chunk_by(|a, b| a >> 5 == b >> 5) {
        while strip < column[0] >> 37 {
            code.push(NEXT_STRIP);
            (strip, next_x) = (strip + 1, 0);
        }
        let x = u64::from((column[0] >> 5) as u32);
        while next_x < x {
            let empty = (x - next_x).min(39);
            code.push(
                *['0', TWO_EMPTY, THREE_EMPTY].get(empty as usize - 1).unwrap_or(&MANY_EMPTY),
            );
            code.extend(empty.checked_sub(4).and_then(symbol));
            next_x += empty;
        }
        code.extend(symbol(column.iter().map(|cell| cell & 31).sum()));
        next_x += 1;
    }
    code
}
