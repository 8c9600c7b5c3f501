//! Pictures of cells, a character each: plaintext files, and the rows that Life 1.05 and XLife use.

use std::io::{self, Write};

use super::canvas::{Canvas, Place};
use super::comments::{comment_lines, title_line};
use super::document::Draft;
use super::lines::{Line, Lines};
use super::{Cells, Document, Fault};
use crate::life::Pattern;

/// The symbols for a live cell.
pub const LIVE: [char; 5] = ['O', 'o', '*', 'x', 'X'];

/// Whether a line holds nothing but the symbols of a row, and any counts of them.
pub fn is_row(line: &str) -> bool {
    let is_cell = |c: char| c == '.' || LIVE.contains(&c);
    line.ends_with(is_cell)
        && line.chars().all(|c| is_cell(c) || c.is_ascii_digit())
        && !is_kisses(line)
}

/// Whether a line mixes only x and o, as the end of a letter may and no picture does.
pub fn is_kisses(line: &str) -> bool {
    !line.contains('.') && line.contains(['x', 'X']) && line.contains(['o', 'O'])
}

/// Whether a line is where dblife keeps its cursor, such as `87k45h@!`.
pub fn is_cursor(line: &str) -> bool {
    line.strip_suffix("@!").is_some_and(|keys| keys.chars().all(|c| c.is_ascii_alphanumeric()))
}

/// Draws rows one below another.
#[derive(Default)]
pub struct Picture {
    /// The left end of the next row.
    at: Place,
    indent: Option<usize>,
    /// The first row, until the second has come.
    first: Option<String>,
}

impl Picture {
    pub fn at(top_left: Place) -> Self {
        Self { at: top_left, ..Self::default() }
    }

    pub fn add_row(&mut self, line: &Line, canvas: &mut Canvas) -> Result<(), Fault> {
        let row = line.whole()?;
        let indent = line.text.chars().take_while(|c| c.is_whitespace()).count();
        match self.first.take() {
            Some(first) if self.indent < Some(indent) && lost_its_indent(&first, &line.text) => {
                self.indent = Some(indent)
            }
            None if self.indent.is_none() => self.first = Some(row.into()),
            _ => {}
        }
        if *self.indent.get_or_insert(indent) != indent {
            // The spaces might be dead cells or a slip, and the two would give different patterns.
            return Err(Fault::Syntax("rows are unevenly indented: write dead cells as .".into()));
        }
        let (mut at, mut count) = (self.at, 0_i64);
        let (mut word, mut filled) = (0, 0);
        for (index, byte) in row.bytes().enumerate() {
            let live = matches!(byte, b'O' | b'o' | b'*' | b'x' | b'X');
            if live | (byte == b'.') {
                if count == 0 && filled < 63 {
                    word |= u64::from(live) << filled;
                    filled += 1;
                    continue;
                }
                canvas.add_word(at, word)?;
                at.0 = at.0.saturating_add(filled);
                let length = count.max(1);
                if live {
                    canvas.add_run(at, length)?;
                }
                (at.0, word, filled, count) = (at.0.saturating_add(length), 0, 0, 0);
            } else if byte.is_ascii_digit() && index + 1 < row.len() {
                count = count.saturating_mul(10).saturating_add((byte - b'0').into());
            } else {
                return Err(Fault::expected(
                    ". for a dead cell or O for a live one",
                    &row[index..],
                ));
            }
        }
        self.skip_rows(1);
        canvas.add_word(at, word)
    }

    fn skip_rows(&mut self, rows: u64) {
        self.at.1 = self.at.1.saturating_add_unsigned(rows);
    }
}

/// Whether the spaces that the second row has and the first lacks cannot be dead cells. A selection
/// often starts after the first row's indent.
fn lost_its_indent(first: &str, second: &str) -> bool {
    let is_wide = second.starts_with("    ") && second.trim().len() == first.len();
    first.contains('.') || second.contains(['.', '\t']) || is_wide
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Fault> {
    let mut picture = Picture::default();
    while let Some(line) = lines.next()? {
        let text = line.whole()?;
        // Each blank line is a dead row.
        picture.skip_rows(line.blanks);
        if line.is_remark() {
            draft.remark(text);
        } else if !is_cursor(text) {
            picture.add_row(line, &mut draft.canvas)?;
        }
    }
    Ok(())
}

pub fn write(document: &Document<impl Cells>, out: &mut impl Write) -> io::Result<()> {
    let (_, cells) = pictured(&document.cells)?;
    writeln!(out, "!Name: {}", title_line(document))?;
    comment_lines(document).try_for_each(|comment| writeln!(out, "!{comment}"))?;
    if cells.is_empty() {
        return Ok(());
    }
    write_rows(cells.words().map(|(at, bits)| (at.x, at.y, bits)), b'O', out)
}

/// Writes a picture from the x, y and bits of its words, which come in reading order. Rows stop at
/// their last live cell, and a dead row is one dot, since some programs pass over empty lines.
pub fn write_rows(
    words: impl Iterator<Item = (i32, i32, u64)>,
    live: u8,
    out: &mut impl Write,
) -> io::Result<()> {
    static DOTS: [u8; 1024] = [b'.'; _];
    let (mut column, mut row) = (0, 0);
    for (x, y, bits) in words {
        for _ in row..y {
            out.write_all(if column == 0 { b".\n" } else { b"\n" })?;
            column = 0;
        }
        let (first, last) = (bits.trailing_zeros() as usize, bits.ilog2() as usize);
        let gap = (x + first as i32 - column) as usize;
        for done in (0..gap).step_by(DOTS.len()) {
            out.write_all(&DOTS[..DOTS.len().min(gap - done)])?;
        }
        let cells: [u8; 64] = std::array::from_fn(|bit| [b'.', live][(bits >> bit & 1) as usize]);
        out.write_all(&cells[first..=last])?;
        (column, row) = (x + last as i32 + 1, y);
    }
    out.write_all(b"\n")
}

pub fn too_large() -> io::Error {
    io::Error::other("the pattern is too large to write cell by cell: save it as .mc")
}

/// The top left of the cells, and their shape from there, for a format that draws pictures.
pub fn pictured(cells: &impl Cells) -> io::Result<(Place, Pattern)> {
    let Some(extent) = cells.extent() else { return Ok(Default::default()) };
    let (width, height) = extent.size();
    if width.max(height) >= 1 << 30 {
        return Err(too_large());
    }
    Ok((extent.least, cells.flat(extent.least)))
}
