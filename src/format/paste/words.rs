//! Telling runs from words. Any letter may be a cell in RLE, so only its look marks a sentence.

use crate::format::canvas::Place;
use crate::format::lines::Line;
use crate::format::runs::{Decoder, is_plain};

const LONGER_THAN_WORDS: usize = 40;

/// Whether a word can only be meant as runs, though they may be damaged.
pub fn is_code(word: &str) -> bool {
    let word = word.split('!').next().unwrap_or(word).as_bytes();
    let count = |test: fn(u8) -> bool| word.iter().filter(|&&byte| test(byte)).count();
    let counted = |test: fn(u8) -> bool| {
        word.windows(2).filter(|pair| pair[0].is_ascii_digit() && test(pair[1])).count()
    };
    if word.contains(&b'$') {
        let symbols = count(|byte| byte.is_ascii_alphanumeric() || b".*$".contains(&byte));
        return word.iter().any(u8::is_ascii_alphabetic) && 4 * symbols >= 3 * word.len();
    }
    let two_states = counted(|byte| matches!(byte, b'b' | b'o')) > 0;
    two_states && 3 * count(is_two_state) >= 2 * word.len()
        || count(is_many_state) == word.len()
            && counted(|byte| !byte.is_ascii_digit()) > 1
            && word.iter().any(u8::is_ascii_alphabetic)
}

/// Whether a byte can be part of two-state runs, in which `x`, `y` and `z` often mark live cells.
fn is_two_state(byte: u8) -> bool {
    is_plain(byte) || matches!(byte, b'x'..=b'z')
}

/// Whether a byte can be part of the runs of a rule with many states.
fn is_many_state(byte: u8) -> bool {
    byte.is_ascii_digit()
        | (byte.wrapping_sub(b'A') <= b'X' - b'A')
        | (byte == b'.')
        | (byte == b'$')
}

/// Whether a text is wholly runs of one kind or the other, as far as any `!`.
pub fn is_runs(text: &str) -> bool {
    let runs = text.split('!').next().unwrap_or(text);
    let all = |test: fn(u8) -> bool| runs.bytes().all(|byte| test(byte) || byte == b' ');
    all(is_two_state) || all(is_many_state)
}

/// Each word of a text, and where it starts.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_whitespace().map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

/// Where a line's runs begin, if it has some that reach a `!` or the end of the line.
pub fn bare_runs(line: &str) -> Option<usize> {
    let mut start = 0;
    line.split_inclusive('!').find_map(|sentence| {
        let offset = start;
        start += sentence.len();
        let text = sentence.strip_suffix('!').unwrap_or(sentence);
        let from =
            [is_two_state, is_many_state].into_iter().find_map(|test| runs_ending(text, test))?;
        Some(offset + from)
    })
}

/// Where the runs that end a text begin, if their bytes all pass a test.
fn runs_ending(text: &str, test: fn(u8) -> bool) -> Option<usize> {
    let before = text.trim_end_matches(|c: char| c == ' ' || c.is_ascii() && test(c as u8));
    let (from, _) = words(&text[before.len()..])
        .map(|(at, word)| (before.len() + at, word))
        .skip_while(|&(at, _)| text[..at].ends_with(char::is_alphanumeric))
        .find(|(_, word)| is_code(word))?;
    let (before, runs) = text.split_at(from);
    // What is left of damaged runs is no pattern, and nor is a price or a word in capitals.
    let is_tail = before
        .ends_with(|c: char| !c.is_whitespace() && !"([]{<>\"'“‘«=:|*_".contains(c))
        || before.split_whitespace().next_back().is_some_and(is_code);
    let is_spelling = !runs.contains(|c: char| c.is_ascii_digit() || c == '.')
        && runs.contains(|c| matches!(c, 'G'..='N' | 'P'..='X'));
    (!is_tail && !is_spelling && runs.contains(['o', 'x', 'O', 'A', 'C', 'E', 'M'])).then_some(from)
}

/// Finds where the runs of an RLE file give way to prose, in case they have no closing `!`.
pub struct Body {
    /// The width and height that the header gives, or zeros.
    size: Place,
    started: bool,
    /// Whether there have been blank lines among the runs, so that one more means little.
    spaced: bool,
}

impl Body {
    pub fn new(size: Place) -> Self {
        Self { size, started: false, spaced: false }
    }

    /// How many bytes are runs at the start of `text`, which is the end of `line`.
    pub fn length(&mut self, text: &str, line: &Line, decoder: &Decoder) -> usize {
        let end = memchr::memchr(b'!', text.as_bytes()).map_or(text.len(), |at| at + 1);
        let (text, apart) = (&text[..end], line.is_apart());
        // A long pattern may be split among blocks of code, but not one that has all its rows.
        if line.fence && self.started && decoder.rows() == self.size.1 && text.contains('$') {
            return 0;
        }
        let is_sure = match text.len() {
            LONGER_THAN_WORDS.. => holds_only(text, is_plain) || holds_only(text, is_many_state),
            _ => {
                !apart
                    && holds_only(text, is_plain)
                    && (decoder.rows() != self.size.1 || text.ends_with('!'))
            }
        };
        let length = if is_sure { end } else { self.judge(text, apart, decoder) };
        self.spaced |= apart && self.started;
        self.started = true;
        length
    }

    fn judge(&self, text: &str, apart: bool, decoder: &Decoder) -> usize {
        let is_usual = |c: char| match c {
            _ if !c.is_alphabetic() || decoder.has_seen(c) => true,
            'b' | 'o' | 'x' | 'y' | 'z' => !decoder.has_seen('A'),
            _ => c.is_ascii_uppercase() && (decoder.has_capitals() || !self.started),
        };
        let mut sure = 0;
        for (at, word) in words(text) {
            let has_symbol = word.contains(|c: char| c.is_alphanumeric() || ".*$!".contains(c));
            // The whole of a one-row pattern may be in letters of its own.
            let is_whole = !self.started && word == text && word.ends_with('!');
            let is_damage = text.chars().nth(1).is_none() && !has_symbol || word.starts_with('\0');
            let is_last_run = sure > 0 && word.ends_with('o') && word.bytes().all(is_plain);
            if is_code(word) || is_last_run || !apart && (is_whole || is_damage) {
                sure = at + word.len();
            } else if !has_symbol || !word.chars().all(is_usual) {
                let is_sentence = self.started
                    && !text[..sure].contains('$')
                    && !self.fits(&text[..sure], decoder);
                return if is_sentence { 0 } else { sure };
            }
        }
        if sure > 0 || self.continues(text, apart, decoder) { text.len() } else { 0 }
    }

    /// Whether a line that could be either, such as `bob` or `OK`, is runs.
    fn continues(&self, text: &str, apart: bool, decoder: &Decoder) -> bool {
        let is_familiar = text.chars().all(|c| !is_letter(c) || decoder.has_seen(c));
        let is_closed = text.ends_with('!');
        if !self.started || decoder.rows() < self.size.1 || is_familiar && is_closed && !apart {
            return true;
        }
        let is_likely = is_familiar || !apart && is_closed;
        is_likely && self.fits(text, decoder) && (!apart || self.spaced || is_closed)
    }

    /// Whether the last row has room for more runs, as far as the header can tell.
    fn fits(&self, runs: &str, decoder: &Decoder) -> bool {
        let room = self.size.0.saturating_sub(decoder.columns());
        let is_header_true = decoder.rows() == self.size.1 && room >= 0;
        !is_header_true || runs.chars().filter(|&c| is_letter(c)).count() as i64 <= room
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == '*'
}

/// Whether every byte but a `!` passes a test. It never stops early, so can test many at once.
fn holds_only(text: &str, test: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(true, |all, byte| all & (test(byte) | (byte == b'!')))
}
