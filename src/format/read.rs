//! Finding a pattern and telling its format, which only its contents can.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::document::Draft;
use super::error::excerpt;
use super::lines::{Line, Lines, open_file};
use super::{Document, Error, Fault, Kind};
use super::{extension, library, life105, macrocell, plaintext, rle, xlife};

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
    read_from(input, name, None, memory)
}

/// As [`read`], for input whose `path` says where to find any files that it includes.
fn read_from(
    input: impl Read,
    name: &str,
    path: Option<&Path>,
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
        xlife::assemble(parts, &mut draft, name, path)?;
    }
    draft.finish().map_err(|fault| Error::new(name, fault))
}

/// Opens what a user named: a file, `-` for standard input, or else a pattern in the library.
pub fn open(argument: impl AsRef<Path>, memory: usize) -> Result<Document, Error> {
    let path = argument.as_ref();
    let name = path.to_string_lossy();
    if name == "-" {
        return read(io::stdin().lock(), "standard input", memory);
    }
    match library::find(&name) {
        Some(lifeform) if !path.is_file() => Ok(lifeform.document()),
        _ => match open_file(path) {
            Ok(file) => read_from(file, &name, Some(path), memory),
            Err(Fault::Io(error)) if error.kind() == ErrorKind::NotFound => {
                Err(Error::new(&name, Fault::Unknown { nearest: library::nearest(&name) }))
            }
            Err(fault) => Err(Error::new(name, fault)),
        },
    }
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
