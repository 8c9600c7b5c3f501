//! Telling the rows of a picture from the text round them.

use crate::format::lines::Line;
use crate::format::plaintext::{LIVE, is_kisses, is_row};

/// The symbol that a row draws live cells with.
pub fn live_symbol(row: &str) -> Option<char> {
    row.chars().find(|c| LIVE.contains(c))
}

/// Whether a line is meant as a row, though it may be damaged or have a note beside it.
pub fn resembles_row(line: &Line) -> bool {
    let text = line.text.trim();
    let first = text.split(char::is_whitespace).next().unwrap_or(text);
    if is_row(first) && (first == text || first.len() > 1 && live_symbol(first).is_some()) {
        return first == text || !line.is_apart() || first.contains('.');
    }
    let is_cell = |c: char| c == '.' || LIVE.contains(&c);
    let is_word = text.starts_with(char::is_alphabetic)
        && text.contains(|c: char| c.is_alphabetic() && !is_cell(c));
    let symbols = if is_word { text.trim_end_matches('.') } else { text };
    let cells = symbols.chars().filter(|&c| is_cell(c)).count();
    let others = symbols.chars().filter(|&c| !is_cell(c) && !c.is_whitespace()).count();
    let is_slip = first == text && !line.is_apart() && text.starts_with(is_cell) && cells > others;
    let is_ornament = is_kisses(text) || text.chars().all(|c| c == '*' || c == ' ');
    !text.ends_with(':')
        && !is_ornament
        && cells >= others
        && (!is_word || is_slip || cells > 3 * others)
}

/// The row that ends a line such as `Glider: .O.`
pub fn last_row(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace().rev();
    let row = words.next().filter(|row| is_row(row) && !row.contains(char::is_numeric))?;
    let is_labelled = words.next()?.ends_with([':', '>', ']']);
    (live_symbol(row).is_some() && (is_labelled || row.len() > 2)).then_some(row)
}

/// Rows that follow one another, and how much they look like a picture.
pub struct Block {
    symbol: Option<char>,
    /// Whether the block starts the text, where a file may mix its symbols.
    is_top: bool,
    /// Whether it is set off as code, by a fence or by a tab.
    is_fenced: bool,
    is_indented: bool,
    has_dots: bool,
    /// Whether two of its rows have no blank line between them.
    has_neighbours: bool,
    live: usize,
}

impl Block {
    /// A block that starts at `line`, or at the row `above` it.
    pub fn new(line: &Line, above: Option<&str>, is_top: bool) -> Self {
        let mut block = Self {
            symbol: None,
            is_top,
            is_fenced: line.fence && (line.blanks == 0 || !line.text.contains('*')),
            is_indented: line.text.starts_with('\t'),
            has_dots: false,
            has_neighbours: above.is_some(),
            live: 0,
        };
        for row in [&line.text].into_iter().map(String::as_str).chain(above) {
            block.count(row);
        }
        block
    }

    /// Takes the next line if it is part of the block.
    pub fn add(&mut self, line: &Line) -> bool {
        let row = line.text.trim();
        let belongs = is_row(row) && !line.fence && (self.is_top || !is_foreign(line, self.symbol));
        if belongs {
            self.has_neighbours |= line.blanks == 0;
            self.count(row);
        }
        belongs
    }

    fn count(&mut self, row: &str) {
        self.symbol = self.symbol.or_else(|| live_symbol(row));
        self.has_dots |= row.contains('.');
        self.live += row.matches(LIVE).count();
    }

    /// Lines of nothing but stars are as often ornament.
    pub fn is_sure(&self) -> bool {
        let is_drawn = self.has_dots || self.symbol != Some('*');
        self.live >= 3 && is_drawn && (self.has_neighbours || self.is_fenced)
    }

    pub fn is_likely(&self) -> bool {
        let is_drawn = self.has_dots && self.symbol != Some('x') && self.symbol != Some('o');
        self.live >= 3 && (is_drawn || self.is_fenced || self.is_indented)
            || self.live >= 2 && is_drawn && self.has_neighbours
    }
}

/// Whether a row stands apart from a picture drawn with `symbol`, as `***` or `xx` may in a letter.
pub fn is_foreign(line: &Line, symbol: Option<char>) -> bool {
    line.blanks > 0 && symbol.zip(live_symbol(&line.text)).is_some_and(|(ours, its)| ours != its)
}
