//! Life 1.05, which has pictures, and Life 1.06, which has co-ordinates. Real files have either
//! under either heading, so one reader takes both.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::canvas::expect_place;
use super::comments::{comment_lines, title_line};
use super::document::Draft;
use super::lines::{Lines, after, directive};
use super::plaintext::{Picture, pictured, write_rows};
use super::{Cells, Document, Fault, RuleOnGrid};

/// Whether a line is the heading, `#Life 1.05` or the like.
pub fn is_heading(line: &str) -> bool {
    after("#Life", line).is_some_and(|version| !version.starts_with(char::is_alphabetic))
}

/// Whether a line is meant as co-ordinates and not as a row of a picture.
pub fn is_pair(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Fault> {
    let mut picture = Picture::default();
    while let Some(line) = lines.next()? {
        let text = line.whole()?;
        match directive(text) {
            Some(('P', "")) => picture = Picture::default(),
            Some(('P', place)) => {
                picture = Picture::at(expect_place(place)?);
                draft.document.positioned = true;
            }
            Some(('N' | 'R', "")) => {}
            Some(('R' | 'r', rule)) => draft.set_rule(rule)?,
            _ if is_pair(text) => {
                draft.canvas.add_word(expect_place(text)?, 1)?;
                draft.document.positioned = true;
            }
            _ if is_heading(text) => {}
            _ if line.is_remark() => draft.remark(text),
            _ => picture.add_row(line, &mut draft.canvas)?,
        }
    }
    Ok(())
}

/// Writes a picture for each 64×64 square with live cells, which keeps to the format's 80 columns.
pub fn write_pictures(document: &Document<impl Cells>, out: &mut impl Write) -> io::Result<()> {
    // Squares count from the pattern's corner, so that a small one is a single picture.
    let (corner, cells) = pictured(&document.cells)?;
    writeln!(out, "#Life 1.05")?;
    let title = title_line(document);
    if !title.is_empty() {
        writeln!(out, "#D Name: {title}")?;
    }
    comment_lines(document).try_for_each(|comment| writeln!(out, "#D {comment}"))?;
    match document.rule_on_grid() {
        rule if rule == RuleOnGrid::default() => writeln!(out, "#N")?,
        rule => writeln!(out, "#R {}", rule.in_digits())?,
    }
    let mut words = cells.words().peekable();
    while let Some(&(first, _)) = words.peek() {
        let mut band = BTreeMap::<i32, Vec<(i32, u64)>>::new();
        while let Some((at, bits)) = words.next_if(|(at, _)| at.y / 64 == first.y / 64) {
            band.entry(at.x).or_default().push((at.y, bits));
        }
        for (x, rows) in band {
            let top = rows[0].0;
            writeln!(out, "#P {} {}", corner.0 + i64::from(x), corner.1 + i64::from(top))?;
            write_rows(rows.into_iter().map(|(y, bits)| (0, y - top, bits)), b'*', out)?;
        }
    }
    Ok(())
}

pub fn write_pairs(document: &Document<impl Cells>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    let cells = &document.cells;
    cells.for_each_run(|(x, y), length| (x..x + length).try_for_each(|x| writeln!(out, "{x} {y}")))
}
