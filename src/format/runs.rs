//! The run-length code that RLE writes cells in: `2o3b$o!`.
//!
//! In a dense soup no branch on the next symbol can be predicted, so the usual cases of both
//! directions are done by arithmetic.

use std::hint::select_unpredictable;
use std::io::{self, Write};

use super::Fault;
use super::canvas::{Canvas, Place};
use crate::life::{Cell, Pattern};

/// What a byte means. The values are bits, which the inner loop tests without branching.
mod symbol {
    pub const DEAD: u8 = 0;
    pub const LIVE: u8 = 1;
    pub const DIGIT: u8 = 2;
    pub const OTHER: u8 = 4;
}

/// The meaning of every byte, where the letters in `dead` are dead cells and the rest are live.
const fn symbols(dead: &[u8]) -> [u8; 256] {
    let mut table = [symbol::OTHER; 256];
    let mut byte = 0;
    while byte < table.len() {
        match byte as u8 {
            b'0'..=b'9' => table[byte] = symbol::DIGIT,
            b'a'..=b'z' | b'A'..=b'Z' | b'*' => table[byte] = symbol::LIVE,
            _ => {}
        }
        byte += 1;
    }
    let mut letter = 0;
    while letter < dead.len() {
        table[dead[letter] as usize] = symbol::DEAD;
        letter += 1;
    }
    table
}

static TWO_STATES: [u8; 256] = symbols(b".bB");
static HISTORY_STATES: [u8; 256] = symbols(b".bBDF");

/// Larger counts are held at this, which is still too far for any pattern.
const MAX_COUNT: u64 = 1 << 56;

/// Turns the code into cells. It may be fed in pieces that break anywhere.
pub struct Decoder {
    symbols: &'static [u8; 256],
    left: i64,
    /// Where bit 0 of `word` lies.
    at: Place,
    /// Cells not yet on the canvas, of which there are `filled`.
    word: u64,
    filled: u64,
    count: u64,
    ended: bool,
}

impl Decoder {
    pub fn new(top_left: Place, history: bool) -> Self {
        let symbols = if history { &HISTORY_STATES } else { &TWO_STATES };
        Self { symbols, left: top_left.0, at: top_left, word: 0, filled: 0, count: 0, ended: false }
    }

    /// Whether the closing `!` has come.
    pub fn ended(&self) -> bool {
        self.ended
    }

    /// Reads as far as `!`, and gives whatever follows that.
    pub fn feed<'a>(&mut self, mut text: &'a str, canvas: &mut Canvas) -> Result<&'a str, Fault> {
        while !self.ended {
            let mut rest = text[self.fill_word(text.as_bytes())..].chars();
            let Some(symbol) = rest.next() else { return Ok("") };
            text = rest.as_str();
            if !symbol.is_whitespace() {
                self.take(symbol, canvas)?;
            }
        }
        Ok(text)
    }

    /// Puts the last cells on the canvas.
    pub fn finish(mut self, canvas: &mut Canvas) -> Result<(), Fault> {
        if self.count > 0 {
            return Err(Fault::Syntax("the file is cut short in the middle of a run".into()));
        }
        self.take('!', canvas)
    }

    /// Takes counts and cells for as long as they fit in `word`, and says how many bytes that was.
    fn fill_word(&mut self, bytes: &[u8]) -> usize {
        let Self { mut word, mut filled, mut count, .. } = *self;
        let mut taken = 0;
        for &byte in bytes {
            let symbol = self.symbols[usize::from(byte)];
            let digit = symbol == symbol::DIGIT;
            let length = select_unpredictable(digit, 0, count.max(1));
            if symbol == symbol::OTHER || filled + length >= 64 || count >= 64 {
                break;
            }
            let live = u64::from(symbol & symbol::LIVE);
            word |= ((live << length) - live) << filled;
            filled += length;
            count = select_unpredictable(digit, count * 10 + u64::from(byte & 0xf), 0);
            taken += 1;
        }
        (self.word, self.filled, self.count) = (word, filled, count);
        taken
    }

    /// Takes any one symbol, the slow way.
    fn take(&mut self, symbol: char, canvas: &mut Canvas) -> Result<(), Fault> {
        if let Some(digit) = symbol.to_digit(10) {
            self.count = (self.count * 10 + u64::from(digit)).min(MAX_COUNT);
            return Ok(());
        }
        canvas.add_word(self.at, self.word)?;
        self.at.0 = self.at.0.saturating_add(self.filled as i64);
        let length = self.count.max(1) as i64;
        (self.word, self.filled, self.count) = (0, 0, 0);
        match (symbol, self.symbols.get(symbol as usize)) {
            ('!', _) => self.ended = true,
            ('$', _) => self.at = (self.left, self.at.1.saturating_add(length)),
            (_, Some(&symbol::LIVE)) if length < 64 => {
                (self.word, self.filled) = ((1 << length) - 1, length as u64);
            }
            (_, Some(&state @ (symbol::LIVE | symbol::DEAD))) => {
                if state == symbol::LIVE {
                    canvas.add_run(self.at, length)?;
                }
                self.at.0 = self.at.0.saturating_add(length);
            }
            _ => return Err(Fault::expected("a count, b, o, $ or !", &symbol.to_string())),
        }
        Ok(())
    }
}

/// The customary longest line.
const LINE_WIDTH: usize = 70;

/// Writes the code for `cells`, none of them above or left of `top_left`, with `prefix` on each line.
pub fn encode(
    cells: &Pattern,
    top_left: Cell,
    prefix: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut line = CodeLine { bytes: [0; _], length: 0, prefix, out };
    let mut at = top_left;
    for (start, length) in cells.runs() {
        if start.y > at.y {
            line.push(start.y - at.y, b'$')?;
            at.x = top_left.x;
        }
        if start.x > at.x {
            line.push(start.x - at.x, b'b')?;
        }
        line.push(length, b'o')?;
        at = start.offset(length, 0);
    }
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
    fn push(&mut self, count: i32, symbol: u8) -> io::Result<()> {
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

    fn put_digits(&mut self, mut count: i32) -> usize {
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
