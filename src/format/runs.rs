//! The run-length code that RLE writes cells in: `2o3b$o!`.
//!
//! In a dense soup no branch on the next symbol can be predicted, so short runs are read with a
//! table and written by arithmetic.

use std::io::{self, Write};
use std::mem::take;

use super::canvas::{Canvas, Place};
use super::{Cells, Fault};

/// The cells that one byte of code adds, bit 0 first.
#[derive(Clone, Copy)]
struct ShortRun {
    bits: u8,
    length: u8,
}

impl ShortRun {
    /// Stands for any byte that takes more thought. Its length shows in any sum.
    const NONE: Self = Self { bits: 0, length: u8::MAX };

    const fn of(previous: u8, byte: u8) -> Self {
        let counted = previous.is_ascii_digit();
        let length = if counted { previous - b'0' } else { 1 };
        match byte {
            b'1'..=b'8' | b'\r' | b'\n' if !counted => Self { bits: 0, length: 0 },
            b'b' | b'.' => Self { bits: 0, length },
            b'o' | b'A' if matches!(length, 1..=8) => {
                Self { bits: u8::MAX >> (8 - length), length }
            }
            _ => Self::NONE,
        }
    }
}

/// The run for every pair of bytes, with the earlier in the high half of the index.
static SHORT_RUNS: [ShortRun; 1 << 16] = {
    let mut table = [ShortRun::NONE; _];
    let mut pair = 0;
    while pair < table.len() {
        table[pair] = ShortRun::of((pair >> 8) as u8, pair as u8);
        pair += 1;
    }
    table
};

/// Whether a byte is a digit, `b`, `o` or `$`. It has no branches, so many can be tested at once.
pub fn is_plain(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'b') | (byte == b'o') | (byte == b'$')
}

/// What the letters of the code stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum States {
    /// `b` and `B` are dead, and all others live.
    Two,
    /// `A` to `X` are the states of a History or Super rule, of which the odd ones live.
    Marked,
    /// `A` to `X` are MCell's colours, which all live.
    Colours,
}

/// Turns the code into cells. It may be fed in pieces that break anywhere.
pub struct Decoder {
    states: States,
    /// A bit for each ASCII symbol so far, but for `b`, `o` and `.`.
    seen: u128,
    top: i64,
    left: i64,
    /// Where bit 0 of `word` lies: a multiple of 64 across, as in a pattern.
    at: Place,
    /// Cells not yet on the canvas, of which there are `filled`.
    word: u64,
    filled: u32,
    count: i64,
    ended: bool,
}

impl Decoder {
    pub fn new(top_left: Place, states: States) -> Self {
        let mut decoder = Self {
            states,
            seen: 0,
            top: top_left.1,
            left: top_left.0,
            at: top_left,
            word: 0,
            filled: 0,
            count: 0,
            ended: false,
        };
        decoder.go_to(top_left);
        decoder
    }

    /// Whether the closing `!` has come.
    pub fn ended(&self) -> bool {
        self.ended
    }

    /// Whether a letter has come already. `b` and `o` count as seen until a capital has.
    pub fn has_seen(&self, letter: char) -> bool {
        matches!(letter, 'b' | 'o') && !self.has_capitals()
            || letter.is_ascii() && self.seen >> letter as u32 & 1 != 0
    }

    /// Whether any cell has been a capital letter.
    pub fn has_capitals(&self) -> bool {
        ('A'..='Z').any(|letter| self.seen >> letter as u32 & 1 != 0)
    }

    /// Whether the letters have said more than which cells live.
    pub fn has_marks(&self) -> bool {
        let plain = if self.states == States::Two || self.has_seen('O') { "boABO" } else { "boA" };
        ('A'..='Z').chain('a'..='z').any(|letter| self.has_seen(letter) && !plain.contains(letter))
    }

    /// How many cells the last row has so far.
    pub fn columns(&self) -> i64 {
        self.at.0.saturating_add(self.filled.into()).saturating_sub(self.left)
    }

    /// How many rows have begun.
    pub fn rows(&self) -> i64 {
        self.at.1.saturating_sub(self.top).saturating_add((self.columns() > 0).into())
    }

    /// Reads as far as `!`, and gives whatever follows that.
    pub fn feed<'a>(&mut self, mut text: &'a str, canvas: &mut Canvas) -> Result<&'a str, Fault> {
        // The table takes `A` without a note of it.
        if !self.has_seen('A') && text.contains('A') {
            self.seen |= 1 << b'A';
        }
        while !self.ended {
            let is_short = self.count == 0 && self.states != States::Colours;
            let taken = if is_short { self.take_short_runs(text, canvas)? } else { 0 };
            let mut rest = text[taken..].chars();
            let Some(mut symbol) = rest.next() else { return Ok("") };
            while let Some(digit) = symbol.to_digit(10) {
                self.count = self.count.saturating_mul(10).saturating_add(digit.into());
                let Some(next) = rest.next() else { return Ok("") };
                symbol = next;
            }
            text = rest.as_str();
            self.take(symbol, canvas)?;
        }
        Ok(text)
    }

    /// Puts the last cells on the canvas.
    pub fn finish(self, canvas: &mut Canvas) -> Result<(), Fault> {
        if self.count > 0 {
            return Err(Fault::Syntax("the file is cut short in the middle of a run".into()));
        }
        canvas.add_word(self.at, self.word)
    }

    /// Takes as many bytes as are in the table, and says how many that was.
    fn take_short_runs(&mut self, text: &str, canvas: &mut Canvas) -> Result<usize, Fault> {
        let Self { mut word, mut filled, .. } = *self;
        let (mut pair, mut taken) = (0_u16, 0);
        let mut add = |bits: u64, length: u32| -> Result<(), Fault> {
            word |= bits << filled;
            filled += length;
            if filled >= 64 {
                canvas.add_word(self.at, word)?;
                self.at.0 = self.at.0.saturating_add(64);
                filled -= 64;
                word = bits >> (length - filled);
            }
            Ok(())
        };
        // Seven bytes add at most 63 cells, so they can be joined before any test is made.
        for block in text.as_bytes().as_chunks::<7>().0 {
            let (mut last, mut bits, mut length) = (pair, 0, 0);
            for &byte in block {
                last = last << 8 | u16::from(byte);
                let run = SHORT_RUNS[usize::from(last)];
                bits |= u64::from(run.bits).wrapping_shl(length);
                length += u32::from(run.length);
            }
            if length >= 64 {
                break;
            }
            add(bits, length)?;
            (pair, taken) = (last, taken + block.len());
        }
        for &byte in &text.as_bytes()[taken..] {
            let next = pair << 8 | u16::from(byte);
            let ShortRun { bits, length } = SHORT_RUNS[usize::from(next)];
            if length == ShortRun::NONE.length {
                break;
            }
            add(bits.into(), length.into())?;
            (pair, taken) = (next, taken + 1);
        }
        (self.word, self.filled) = (word, filled);
        self.count = char::from(pair as u8).to_digit(10).map_or(0, i64::from);
        Ok(taken)
    }

    /// Takes any one symbol but a digit, the slow way.
    fn take(&mut self, symbol: char, canvas: &mut Canvas) -> Result<(), Fault> {
        let (x, y) = (self.at.0.saturating_add(self.filled.into()), self.at.1);
        let length = self.count.max(1);
        let mut next = (x.saturating_add(length), y);
        self.seen |= 1_u128.checked_shl(symbol.into()).unwrap_or(0);
        let is_marked = self.states == States::Marked;
        match symbol {
            '!' => self.ended = true,
            '$' => next = (self.left, y.saturating_add(length)),
            // These begin a state past X, which lives or not as its second letter does.
            'p' if is_marked => return Ok(()),
            'a'..='j' if self.states == States::Colours => return Ok(()),
            'F' if is_marked => return Err(Fault::KillingState),
            'A'..='X' if is_marked && (symbol as u8).is_multiple_of(2) => {}
            'B' if self.states == States::Two => {}
            '.' | 'b' => {}
            'a'..='z' | 'A'..='Z' | '*' => canvas.add_run((x, y), length)?,
            _ if symbol.is_whitespace() => return Ok(()),
            _ => return Err(Fault::expected("a count, b, o, $ or !", &symbol.to_string())),
        }
        if (next.0 & -64, next.1) != self.at {
            canvas.add_word(self.at, take(&mut self.word))?;
        }
        self.go_to(next);
        self.count = 0;
        Ok(())
    }

    fn go_to(&mut self, (x, y): Place) {
        (self.at, self.filled) = ((x & -64, y), (x & 63) as u32);
    }
}

/// The customary longest line.
const LINE_WIDTH: usize = 70;

/// Writes the code for `cells`, none of them above or left of `top_left`, with `prefix` on each
/// line.
pub fn encode(
    cells: &impl Cells,
    top_left: Place,
    prefix: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut line = CodeLine { bytes: [0; _], length: 0, prefix, out };
    let mut at = top_left;
    cells.for_each_run(|(x, y), length| {
        if y > at.1 {
            line.push(y - at.1, b'$')?;
            at.0 = top_left.0;
        }
        if x > at.0 {
            line.push(x - at.0, b'b')?;
        }
        at = (x + length, y);
        line.push(length, b'o')
    })?;
    line.push(1, b'!')?;
    line.flush(line.length)
}

/// A line of code, with room for the run that overfills it.
struct CodeLine<'a, W> {
    bytes: [u8; 128],
    length: usize,
    prefix: &'a str,
    out: &'a mut W,
}

impl<W: Write> CodeLine<'_, W> {
    #[inline(always)]
    fn push(&mut self, count: i64, symbol: u8) -> io::Result<()> {
        let start = self.length;
        let digits = if count < 10 {
            self.bytes[start] = b'0' + count as u8;
            usize::from(count > 1)
        } else {
            self.put_digits(count)
        };
        self.bytes[start + digits] = symbol;
        self.length = start + digits + 1;
        if self.length > LINE_WIDTH { self.flush(start) } else { Ok(()) }
    }

    fn put_digits(&mut self, mut count: i64) -> usize {
        let digits = count.ilog10() as usize + 1;
        for byte in self.bytes[self.length..][..digits].iter_mut().rev() {
            *byte = b'0' + (count % 10) as u8;
            count /= 10;
        }
        digits
    }

    /// Writes the first `length` bytes as a line, and keeps the rest for the next.
    fn flush(&mut self, length: usize) -> io::Result<()> {
        for part in [self.prefix.as_bytes(), &self.bytes[..length], b"\n"] {
            self.out.write_all(part)?;
        }
        self.bytes.copy_within(length..self.length, 0);
        self.length -= length;
        Ok(())
    }
}
