//! Finding a pattern and telling its format, which only its contents can.

use std::io::Read;
use std::path::Path;

use super::document::Draft;
use super::error::excerpt;
use super::lines::{Line, Lines};
use super::{Document, Error, Fault, Files, Kind};
use super::{extension, life105, macrocell, plaintext, rle, xlife};

/// How files that are known but cannot be read begin.
const UNSUPPORTED: [(&str, &str); 4] = [
    ("#MCell", "an MCell file"),
    ("LifeForm", "a binary Lifeform from the original MacroLife"),
    ("Life    ", "a binary plane from the original MacroLife"),
    ("PK\u{3}\u{4}", "a zip archive"),
];

enum Syntax {
    Macrocell,
    Rle,
    Life105,
    Plaintext,
    XLife,
}

/// Reads a pattern in any format, whose cells may take `memory` bytes. Errors call it `name`.
pub fn read(input: impl Read, name: &str, memory: usize) -> Result<Document, Error> {
    read_among(input, name, None, memory)
}

/// As [`read`], for input with a `home`: the files that it may include, and its own path there.
pub fn read_among(
    input: impl Read,
    name: &str,
    home: Option<(&dyn Files, &Path)>,
    memory: usize,
) -> Result<Document, Error> {
    let mut lines = Lines::new(input).map_err(|error| Error::new(name, error))?;
    let mut draft = Draft::new(memory);
    let mut parts = None;
    let outcome = lines.heading().and_then(detect).and_then(|syntax| match syntax {
        Syntax::Macrocell => macrocell::read(&mut lines, &mut draft),
        Syntax::Rle => rle::read(&mut lines, &mut draft),
        Syntax::Life105 => life105::read(&mut lines, &mut draft),
        Syntax::Plaintext => plaintext::read(&mut lines, &mut draft),
        Syntax::XLife => xlife::read(&mut lines, &mut draft).map(|read| parts = Some(read)),
    });
    outcome.map_err(|fault| lines.blame(name, fault))?;
    if let Some(parts) = parts {
        xlife::assemble(parts, &mut draft, name, home)?;
    }
    draft.finish().map_err(|fault| Error::new(name, fault))
}

/// The kind that a file declares near its top, without reading the rest.
pub fn peek_kind(input: impl Read) -> Option<Kind> {
    let mut lines = Lines::new(input.take(4096)).ok()?;
    loop {
        let line = lines.next().ok()?.filter(|line| line.is_remark())?;
        if let Some(kind) = extension::kind_in(line.text.trim()) {
            return Some(kind);
        }
    }
}

/// Tells the format from the lines up to and including the first that is no remark.
fn detect(heading: &[Line]) -> Result<Syntax, Fault> {
    let first = &heading.first().ok_or(Fault::Empty)?.text;
    if let Some((_, what)) = UNSUPPORTED.iter().find(|(start, _)| first.starts_with(start)) {
        return Err(Fault::Unsupported(what));
    }
    let first = first.trim_start();
    let data_line = heading.last().filter(|line| !line.is_remark());
    let data = data_line.map_or("", |line| line.text.trim());
    Ok(if first.starts_with("[M2]") {
        Syntax::Macrocell
    } else if rle::is_header(data) {
        Syntax::Rle
    } else if heading.iter().any(|line| life105::is_heading(line.text.trim())) {
        Syntax::Life105
    } else if first.starts_with('!') {
        Syntax::Plaintext
    } else if rle::is_runs(data) {
        Syntax::Rle
    } else if heading.iter().any(|line| xlife::is_own_line(&line.text)) {
        Syntax::XLife
    } else if plaintext::is_row(data) || plaintext::is_cursor(data) {
        Syntax::Plaintext
    } else {
        return Err(Fault::NotAPattern(match data_line {
            None => "it holds only comments".into(),
            Some(_) if data.contains(['\0', '\u{fffd}']) => "it is not text".into(),
            Some(line) => {
                format!(
                    "line {} is neither a comment nor cells: \"{}\"",
                    line.number,
                    excerpt(data)
                )
            }
        }));
    })
}
