//! Taking off what mailers, forums and web pages put round a pattern's lines.

use std::collections::VecDeque;
use std::mem::take;
use std::ops::Range;

use crate::format::lines::{Line, after, is_comment, is_remark};

/// The BBCode and HTML tags that enclose a block of text.
const FENCES: [&str; 11] = [
    "c",
    "code",
    "pre",
    "quote",
    "blockquote",
    "spoiler",
    "nowiki",
    "syntaxhighlight",
    "textarea",
    "tt",
    "rle",
];
/// The label on a forum's code box. A browser may copy it with no line end after it.
const LABEL: &str = "Code: Select all";
const LONGEST_TAG: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Tag {
    /// Starts or ends a block.
    Fence,
    /// Ends a line, even an empty one.
    Break,
    /// Only parts the text on either side.
    Inline,
}

/// Turns the lines of a text into the lines that its reader saw.
#[derive(Default)]
pub struct Markup {
    /// The blank lines since the last line with text.
    blanks: u64,
    /// Whether a block has begun or ended since then.
    fence: bool,
    /// How many times over that line was quoted.
    depth: usize,
    /// Until a tag has been seen, what looks like one in a comment is part of the comment.
    has_tags: bool,
}

impl Markup {
    /// True if `line` is fit to read. Otherwise the lines that it holds, if any, go to `parts`.
    pub fn sift(&mut self, line: &mut Line, parts: &mut VecDeque<Line>) -> bool {
        self.blanks += line.blanks;
        // This has no branches, so that many bytes can be tested at once.
        let is_odd = |byte| b"<>[`\\:".iter().fold(byte >= b'|', |any, &odd| any | (byte == odd));
        let is_plain = !line.text.bytes().fold(false, |any, byte| any | is_odd(byte));
        if is_plain && self.depth == 0 && !line.text.trim_start().is_empty() {
            (line.blanks, line.fence) = (take(&mut self.blanks), take(&mut self.fence));
            return true;
        }
        let (depth, text) = unquoted(&line.text);
        if text.chars().all(is_unseen) {
            self.blanks += 1;
            return false;
        }
        // With no blank line, a change of depth is a mailer's wrapping or a careless selection.
        self.fence |= depth != self.depth && self.blanks > 0;
        self.depth = depth;
        self.split(text, line, parts);
        false
    }

    fn split(&mut self, mut text: &str, line: &Line, parts: &mut VecDeque<Line>) {
        if let Some(rest) = after(LABEL, text.trim_start_matches(is_unseen)) {
            (text, self.fence) = (rest, true);
        }
        let mut is_blank = true;
        loop {
            text = text.trim_start_matches(is_invisible);
            let remark = is_remark(text);
            let tag = (self.has_tags || !remark).then(|| next_tag(text, remark)).flatten();
            let part = tag.as_ref().map_or(text, |(_, span)| &text[..span.start]);
            // Some scripts and emoji need their joiners.
            let part = if is_comment(part) { part.into() } else { as_typed(part) };
            if !part.trim().is_empty() {
                let (blanks, fence) = (take(&mut self.blanks), take(&mut self.fence));
                let cut = line.cut && tag.is_none();
                parts.push_back(Line { text: part, number: line.number, blanks, fence, cut });
                is_blank = false;
            }
            let Some((tag, span)) = tag else { return };
            if tag == Tag::Break && is_blank {
                self.blanks += 1;
            }
            is_blank = tag == Tag::Break;
            self.fence |= tag == Tag::Fence;
            self.has_tags = true;
            text = &text[span.end..];
        }
    }
}

/// How many `>` or `|` marks a line begins with, and what follows them.
fn unquoted(mut text: &str) -> (usize, &str) {
    let mut depth = 0;
    while let Some(rest) = text.trim_start_matches(is_unseen).strip_prefix(['>', '|']) {
        (depth, text) = (depth + 1, rest.strip_prefix([' ', '\u{a0}']).unwrap_or(rest));
    }
    (depth, text)
}

fn is_unseen(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// Soft hyphens, zero-width spaces and joiners, and marks of direction.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// The text without invisible characters, an editor's corrections or Markdown's escapes.
pub fn as_typed(text: &str) -> String {
    let mut typed = String::with_capacity(text.len());
    for c in text.chars().filter(|&c| !is_invisible(c)) {
        if matches!(c, '$' | '!' | '*' | '.' | '#') && typed.ends_with('\\') {
            typed.pop();
        }
        match c {
            '…' => typed.push_str("..."),
            '−' => typed.push('-'),
            _ => typed.push(c),
        }
    }
    typed
}

/// The first tag in a text, and where it lies.
fn next_tag(text: &str, in_remark: bool) -> Option<(Tag, Range<usize>)> {
    text.char_indices().find_map(|(at, c)| {
        let rest = &text[at..];
        let (tag, length) = match c {
            '`' | '~' if rest.starts_with("```") || rest.starts_with("~~~") => {
                let after_marks = rest.trim_start_matches(c);
                let skipped = if names_a_language(after_marks) { 0 } else { after_marks.len() };
                (Tag::Fence, rest.len() - skipped)
            }
            '`' if !in_remark || rest.len() == 1 => (Tag::Inline, 1),
            '\u{85}' | '\u{2028}' | '\u{2029}' if !in_remark => (Tag::Break, c.len_utf8()),
            '[' => named_tag(rest, b']')?,
            '<' => named_tag(rest, b'>')?,
            _ => return None,
        };
        Some((tag, at..at + length))
    })
}

/// Whether what follows a Markdown fence is a word such as `text`, and not cells.
fn names_a_language(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_lowercase()) && text.contains(|c| !"box".contains(c))
}

/// The kind and length of a tag such as `[quote="a name"]` or `</pre>` at the start of a text.
fn named_tag(text: &str, close: u8) -> Option<(Tag, usize)> {
    let end = memchr::memchr(close, &text.as_bytes()[..text.len().min(LONGEST_TAG)])?;
    let inside = &text[1..end];
    let name = inside.strip_prefix('/').unwrap_or(inside).split([' ', '=', '/']).next()?;
    let is = |known: &str| known.eq_ignore_ascii_case(name);
    let tag = match () {
        _ if FENCES.into_iter().any(is) => Tag::Fence,
        _ if is("br") => Tag::Break,
        _ if is("p") || is("div") => Tag::Inline,
        _ => return None,
    };
    Some((tag, end + 1))
}
