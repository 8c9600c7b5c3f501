//! XLife files: co-ordinates and pictures, in named blocks that can include one another.

mod assemble;

use std::collections::HashMap;

pub use self::assemble::{Files, assemble};
use super::Fault;
use super::canvas::{Canvas, Place, expect_place, parse_place};
use super::document::Draft;
use super::life105::is_pair;
use super::lines::{Lines, directive};
use super::plaintext::Picture;
use crate::life::OutOfMemory;

/// The most `#B` and `#I` lines in a file, and the most includes that a pattern may expand to.
const MAX_INCLUDES: usize = 100_000;
const INCLUDE_LIMIT: Fault = Fault::Limit("100,000 XLife blocks and includes");

/// Whether a line is one that marks a file as XLife's.
pub fn is_own_line(line: &str) -> bool {
    matches!(directive(line), Some(('P' | 'A' | 'R' | 'I' | 'B', _))) || parse_place(line).is_some()
}

/// The part of a file that is not cells on the draft's canvas.
#[derive(Default)]
pub struct Parts {
    /// The includes outside any block.
    includes: Vec<Include>,
    blocks: HashMap<String, Block>,
    /// The bytes that the blocks' cells take.
    memory: usize,
}

struct Block {
    cells: Canvas,
    includes: Vec<Include>,
}

/// `#I file:block dx dy turns flip delay`.
struct Include {
    line: u64,
    /// Empty for the file that the line is in.
    file: String,
    /// Empty for the cells outside any block.
    block: String,
    placing: Placing,
}

/// Where and when included cells arrive.
#[derive(Clone, Copy, Default)]
struct Placing {
    flipped: bool,
    /// Clockwise quarter turns, made after the flip.
    turns: i64,
    shift: Place,
    /// The generation at which they arrive, counted from the arrival of what includes them.
    delay: u64,
}

impl Placing {
    fn apply(self, (x, y): Place) -> Place {
        let y = if self.flipped { -y } else { y };
        let (x, y) = (0..self.turns.rem_euclid(4)).fold((x, y), |(x, y), _| (-y, x));
        (x + self.shift.0, y + self.shift.1)
    }

    /// The placing of something that is put by `inner` into a block placed like this.
    fn of(self, inner: Self) -> Self {
        Self {
            flipped: self.flipped != inner.flipped,
            turns: self.turns + if self.flipped { -inner.turns } else { inner.turns },
            shift: self.apply(inner.shift),
            delay: self.delay + inner.delay,
        }
    }
}

impl Include {
    fn parse(text: &str, line: u64) -> Option<Self> {
        let mut words = text.split_whitespace();
        let name = words.next().filter(|name| name.len() <= 1024)?;
        let (file, block) = name.split_once(':').unwrap_or((name, ""));
        let mut number = || words.next().map_or(Some(0), |word| word.parse::<i32>().ok());
        let placing = Placing {
            shift: (number()?.into(), number()?.into()),
            turns: number()?.into(),
            // XLife's own library has flips of 0, which mean none.
            flipped: number()? < 0,
            delay: number()?.try_into().ok()?,
        };
        Some(Self { line, file: file.into(), block: block.into(), placing })
    }
}

impl Parts {
    fn close(&mut self, open: Option<(String, Block)>) {
        if let Some((name, block)) = open {
            self.memory += block.cells.memory() + name.len();
            // XLife searches from the top, so of two blocks with one name the first counts.
            self.blocks.entry(name).or_insert(block);
        }
    }
}

/// Reads a file's own cells into `draft`, and leaves its includes for [`assemble`].
pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<Parts, Fault> {
    let mut parts = Parts::default();
    let mut open: Option<(String, Block)> = None;
    let (mut offset, mut picture) = ((0, 0), Picture::default());
    let mut count = 0;
    draft.document.positioned = true;
    while let Some(line) = lines.next()? {
        let text = line.whole()?;
        let (canvas, includes) = match &mut open {
            Some((_, block)) => (&mut block.cells, &mut block.includes),
            None => (&mut draft.canvas, &mut parts.includes),
        };
        match directive(text) {
            Some(('r' | 'U', rule)) => draft.set_rule(rule)?,
            Some(('R', rule)) if rule.contains('/') => draft.set_rule(rule)?,
            Some(('A', _)) => offset = (0, 0),
            Some(('P' | 'R', place)) => {
                offset = if place.is_empty() { (0, 0) } else { expect_place(place)? };
                picture = Picture::at((offset.0, offset.1.saturating_add(1)));
            }
            Some(('I', include)) => {
                let malformed = || Fault::expected("#I name dx dy turns flip delay", text);
                includes.push(Include::parse(include, line.number).ok_or_else(malformed)?);
                count += 1;
            }
            Some((letter @ ('B' | 'E'), name)) => {
                parts.close(open.take());
                let memory = draft.canvas.spare_memory().checked_sub(parts.memory);
                let cells = Canvas::new(memory.ok_or(OutOfMemory)?);
                if letter == 'B' {
                    open = Some((name.into(), Block { cells, includes: Vec::new() }));
                    count += 1;
                }
                (offset, picture) = ((0, 0), Picture::default());
            }
            _ if is_pair(text) => {
                let (x, y) = expect_place(text)?;
                canvas.add_word((x.saturating_add(offset.0), y.saturating_add(offset.1)), 1)?;
            }
            _ if !line.is_remark() => picture.add_row(line, canvas)?,
            _ if open.is_none() => draft.remark(text),
            _ => {}
        }
        if count > MAX_INCLUDES {
            return Err(INCLUDE_LIMIT);
        }
    }
    parts.close(open);
    Ok(parts)
}
