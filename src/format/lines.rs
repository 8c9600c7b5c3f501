//! A file as a stream of lines: unzipped, decoded, rid of markup, and never held in memory all at once.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::mem::{replace, take};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::paste::markup::Markup;
use super::{Error, Fault};

/// The most text that a file may hold.
pub const MAX_TEXT: u64 = 1 << 30;
/// [`MAX_TEXT`] in words.
pub const TEXT_LIMIT: Fault = Fault::Limit("1 GiB of text");

/// Longer lines come in pieces of this many bytes.
const MAX_PIECE: usize = 1 << 20;
/// The most bytes of lines that are held while looking for the first cells.
const WINDOW: usize = 16 << 20;
const CTRL_Z: u8 = 0x1a;

/// Refuses a file of `length` bytes that holds too much text, which is far quicker to count than to
/// read.
pub fn check_length(mut file: impl Read + Seek, length: u64) -> Result<(), Fault> {
    const BEST_COMPRESSION: u64 = 1032;
    let mut unzipped = 0;
    if length > MAX_TEXT / BEST_COMPRESSION {
        // What is not gzip, or is damaged, fails here and is left to the reader.
        let mut text = MultiGzDecoder::new(&mut file).take(MAX_TEXT + 1);
        unzipped = io::copy(&mut text, &mut io::sink()).unwrap_or(0);
        file.rewind()?;
    }
    if length.max(unzipped) > MAX_TEXT { Err(TEXT_LIMIT) } else { Ok(()) }
}

/// A line that is not empty, or a piece of a very long one.
#[derive(Clone, Default)]
pub struct Line {
    /// Everything but the line end.
    pub text: String,
    /// Counts from 1, empty lines included.
    pub number: u64,
    /// The blank lines just above it.
    pub blanks: u64,
    /// Whether a block of code or a quotation begins or ends just above it.
    pub fence: bool,
    /// Whether the next piece belongs to the same line.
    pub cut: bool,
}

impl Line {
    /// The text with no space round it, for the formats whose lines are all short.
    pub fn whole(&self) -> Result<&str, Fault> {
        if self.cut { Err(Fault::Limit("1 MiB on a line")) } else { Ok(self.text.trim()) }
    }

    /// Whether it is a comment or a directive.
    pub fn is_remark(&self) -> bool {
        is_remark(&self.text)
    }

    /// Whether a blank line or a fence parts it from the line above.
    pub fn is_apart(&self) -> bool {
        self.blanks > 0 || self.fence
    }
}

/// Whether a line's text is a comment or a directive.
pub fn is_remark(text: &str) -> bool {
    text.trim_start().starts_with(['#', '!'])
}

/// Whether a line's text is a remark that holds only words.
pub fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with('!')
        || matches!(directive(text), Some(('C' | 'c' | 'D' | 'N' | 'O', _)))
}

/// A test for the first line that is not part of a pattern.
type Stop = Box<dyn FnMut(&Line) -> bool>;

/// The lines of a file.
pub struct Lines<'a> {
    text: BufReader<Box<dyn Read + 'a>>,
    zipped: bool,
    bytes_read: u64,
    line_ends: u64,
    /// The number of the last line that was fetched, and whether it goes on.
    last: (u64, bool),
    markup: Markup,
    /// The lines that `markup` has made of one.
    parts: VecDeque<Line>,
    /// The lines that have been looked at but not taken.
    ahead: VecDeque<Line>,
    /// The bytes that more of those may take.
    window: usize,
    stop: Option<Stop>,
    current: Line,
}

impl<'a> Lines<'a> {
    pub fn new(mut input: impl Read + 'a) -> io::Result<Self> {
        let mut magic = Vec::new();
        input.by_ref().take(2).read_to_end(&mut magic)?;
        let zipped = magic == [0x1f, 0x8b];
        let input = Cursor::new(magic).chain(input);
        let bytes: Box<dyn Read> =
            if zipped { Box::new(MultiGzDecoder::new(input)) } else { Box::new(input) };
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(bytes);
        Ok(Self {
            text: BufReader::with_capacity(1 << 15, Box::new(text)),
            zipped,
            bytes_read: 0,
            line_ends: 0,
            last: (0, false),
            markup: Markup::default(),
            parts: VecDeque::new(),
            ahead: VecDeque::new(),
            window: WINDOW,
            stop: None,
            current: Line::default(),
        })
    }

    /// The error for a fault met just now, with the line's number if the line is to blame.
    pub fn blame(&self, name: &str, fault: Fault) -> Error {
        let line = matches!(fault, Fault::Syntax(_) | Fault::Rule(_) | Fault::KillingState)
            .then_some(self.current.number);
        Error { line, ..Error::new(name, fault) }
    }

    /// The bytes of text so far.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// Limits the bytes that `peek` may look through from now on.
    pub fn set_window(&mut self, bytes: usize) {
        self.window = bytes;
    }

    /// Whether `peek` has looked as far as it may.
    pub fn is_window_full(&self) -> bool {
        self.window == 0
    }

    /// The line that `next` will give after `index` others, if the window reaches it.
    pub fn peek(&mut self, index: usize) -> Result<Option<&Line>, Fault> {
        while self.ahead.len() <= index && !self.is_window_full() {
            let mut line = Line::default();
            if !self.fetch_text(&mut line)? {
                break;
            }
            self.window = self.window.saturating_sub(line.text.len() + size_of::<Line>());
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(index))
    }

    /// The lines that `peek` has seen and `next` has not given.
    pub fn ahead(&mut self) -> &mut VecDeque<Line> {
        &mut self.ahead
    }

    /// Has `next` give nothing in place of the first line that passes a test.
    pub fn stop_at(&mut self, test: impl FnMut(&Line) -> bool + 'static) {
        self.stop = Some(Box::new(test));
    }

    /// Lets `next` go on past where it stopped, and `peek` look as far again.
    pub fn resume(&mut self) {
        (self.stop, self.window) = (None, WINDOW);
    }

    /// The next line that is not blank.
    pub fn next(&mut self) -> Result<Option<&Line>, Fault> {
        let number = self.current.number;
        if let Some(line) = self.ahead.pop_front() {
            self.current = line;
        } else {
            let mut line = take(&mut self.current);
            let found = self.fetch_text(&mut line);
            self.current = line;
            if !found? {
                return Ok(None);
            }
        }
        if self.stop.as_mut().is_some_and(|stop| stop(&self.current)) {
            self.ahead.push_front(take(&mut self.current));
            self.current.number = number;
            return Ok(None);
        }
        Ok(Some(&self.current))
    }

    /// Has `next` give the last `length` bytes of the last line again, unless they are blank.
    pub fn put_back(&mut self, length: usize) {
        let text = self.current.text.split_off(self.current.text.len() - length);
        let mut line = Line { text, ..self.current.clone() };
        if !self.current.text.trim().is_empty() {
            (line.blanks, line.fence) = (0, false);
        }
        if !line.text.trim().is_empty() {
            self.ahead.push_front(line);
        }
    }

    /// Some of the lines that follow, line ends included, in which every other byte is `plain`.
    /// Taking many lines at once is quicker, where no error can need the number of one.
    pub fn next_while(&mut self, plain: impl Fn(u8) -> bool) -> Result<&str, Fault> {
        let is_held = !self.ahead.is_empty() || !self.parts.is_empty();
        let buffer = if is_held { &[] } else { self.text.buffer() };
        // Only LFs are counted, so CRs can pass only in a file that pairs the two.
        let other_end = if buffer.starts_with(b"\r\n") { b'\r' } else { b'\n' };
        let passes = |all, &byte: &u8| all & (plain(byte) | (byte == b'\n') | (byte == other_end));
        let blocks = buffer.as_chunks::<64>().0.iter();
        let length = 64 * blocks.take_while(|block| block.iter().fold(true, passes)).count();
        // The last line may go on as prose, and the one before may be a word such as `bob`.
        let text = (0..2).fold(&buffer[..length], |text, _| {
            text[..memchr::memrchr(b'\n', text).unwrap_or(0)].trim_ascii_end()
        });
        self.line_ends += memchr::memchr_iter(b'\n', text).count() as u64;
        self.current.text.clear();
        self.current.text += str::from_utf8(text).map_err(io::Error::other)?;
        if !text.is_empty() {
            self.last = (self.line_ends + 1, false);
        }
        self.consume(self.current.text.len())?;
        Ok(&self.current.text)
    }

    /// As `fetch`, but passes over markup and blank lines.
    fn fetch_text(&mut self, line: &mut Line) -> Result<bool, Fault> {
        loop {
            if let Some(part) = self.parts.pop_front() {
                *line = part;
                return Ok(true);
            }
            if !self.fetch(line)? {
                return Ok(false);
            }
            if self.markup.sift(line, &mut self.parts) {
                return Ok(true);
            }
        }
    }

    /// Reads into `line`, to reuse its buffer. False at the end of the file.
    fn fetch(&mut self, line: &mut Line) -> Result<bool, Fault> {
        self.skip_line_ends()?;
        let mut bytes = take(&mut line.text).into_bytes();
        bytes.clear();
        line.cut = loop {
            let buffer = self.buffer()?;
            let end = memchr::memchr3(b'\n', b'\r', CTRL_Z, buffer);
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length]);
            self.consume(length)?;
            if end.is_some() || length == 0 || bytes.len() >= MAX_PIECE {
                break end.is_none() && length > 0;
            }
        };
        if bytes.is_empty() {
            return Ok(false);
        }
        line.number = self.line_ends + 1;
        // Only a cut through the middle of a character can fail.
        line.text = String::from_utf8(bytes)
            .unwrap_or_else(|cut| String::from_utf8_lossy(cut.as_bytes()).into());
        let (last, goes_on) = replace(&mut self.last, (line.number, line.cut));
        line.blanks = line.number.saturating_sub(last + 1);
        if line.cut && !goes_on && line.is_remark() {
            return Err(Fault::Limit("1 MiB on a comment line"));
        }
        Ok(true)
    }

    /// CRs before an LF end one line with it: a file converted twice has CR CR LF.
    fn skip_line_ends(&mut self) -> Result<(), Fault> {
        let (mut feeds, mut returns) = (0, 0);
        loop {
            let buffer = self.buffer()?;
            let mut length = 0;
            for byte in buffer {
                match byte {
                    b'\n' => (feeds, returns) = (feeds + 1, 0),
                    b'\r' => returns += 1,
                    _ => break,
                }
                length += 1;
            }
            let done = length < buffer.len() || length == 0;
            self.consume(length)?;
            if done {
                self.line_ends += feeds + returns;
                return Ok(());
            }
        }
    }

    fn buffer(&mut self) -> io::Result<&[u8]> {
        self.text.fill_buf().map_err(|error| match self.zipped {
            true => io::Error::other(format!("the gzip data is truncated or damaged ({error})")),
            false => error,
        })
    }

    fn consume(&mut self, length: usize) -> Result<(), Fault> {
        self.text.consume(length);
        self.bytes_read += length as u64;
        if self.bytes_read > MAX_TEXT { Err(TEXT_LIMIT) } else { Ok(()) }
    }
}

/// The letter and the argument of a line such as `#P 3 4`. `#Pretty` is only a comment.
pub fn directive(line: &str) -> Option<(char, &str)> {
    let mut rest = line.trim().strip_prefix('#')?.chars();
    let letter = rest.next()?;
    (!rest.as_str().starts_with(char::is_alphabetic)).then(|| (letter, rest.as_str().trim()))
}

/// The rest of `text` after `prefix` in either case.
pub fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
