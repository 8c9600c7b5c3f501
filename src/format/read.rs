//! Reading a pattern in whichever format its contents show it to be.

use std::io::{Cursor, Read};
use std::path::Path;

use super::document::Draft;
use super::lines::{Lines, MAX_TEXT, TEXT_LIMIT};
use super::paste::{self, Syntax};
use super::{Cells, Document, Error, Fault, Files, Kind, is_archive, read_archive};
use super::{apgcode, extension, library, life105, macrocell, mcell, plaintext, rle, xlife};

/// How files that are known but cannot be read begin.
const UNSUPPORTED: [(&str, &str); 2] = [
    ("LifeForm", "a binary Lifeform from the original MacroLife"),
    ("Life    ", "a binary plane from the original MacroLife"),
];

/// Reads a pattern in any format, whose cells may take `memory` bytes. Errors call it `name`.
pub fn read(input: impl Read, name: &str, memory: usize) -> Result<Document, Error> {
    read_among(input, name, None, memory)
}

/// As [`read`], for input with a `home`: the files that it may include, and its own path there.
pub fn read_among<C: Cells>(
    mut input: impl Read,
    name: &str,
    home: Option<(&dyn Files, &Path)>,
    memory: usize,
) -> Result<Document<C>, Error> {
    let mut bytes = Vec::new();
    input.by_ref().take(4).read_to_end(&mut bytes).map_err(|error| Error::new(name, error))?;
    if !is_archive(&bytes) {
        return read_text(Cursor::new(bytes).chain(input), name, home, memory);
    }
    // An archive lists its files at its end, so all of it must be held.
    let most = MAX_TEXT.min(memory as u64);
    input.take(most).read_to_end(&mut bytes).map_err(|error| Error::new(name, error))?;
    match bytes.len() as u64 {
        length if length > MAX_TEXT => Err(Error::new(name, TEXT_LIMIT)),
        length if length > most => Err(Error::new(name, Fault::Memory)),
        _ => read_archive(Cursor::new(bytes), name, None, memory),
    }
}

/// As [`read_among`], for what is not an archive.
pub(super) fn read_text<C: Cells>(
    input: impl Read,
    name: &str,
    home: Option<(&dyn Files, &Path)>,
    memory: usize,
) -> Result<Document<C>, Error> {
    let mut lines = Lines::new(input).map_err(|error| Error::new(name, error))?;
    let mut draft = Draft::new(memory);
    draft.canvas.is_endless = C::IS_ENDLESS;
    let parts = read_lines(&mut lines, &mut draft).map_err(|fault| lines.blame(name, fault))?;
    if let Some(parts) = parts {
        xlife::assemble(parts, &mut draft, name, home)?;
    }
    draft.finish().map_err(|fault| Error::new(name, fault))
}

/// Reads the first pattern into `draft`, all but any XLife includes.
fn read_lines(lines: &mut Lines, draft: &mut Draft) -> Result<Option<xlife::Parts>, Fault> {
    let first = &lines.peek(0)?.ok_or(Fault::Empty)?.text;
    let known = UNSUPPORTED.iter().find(|(start, _)| first.starts_with(start));
    let (syntax, setting) = paste::begin(lines, draft)
        .map_err(|fault| known.map_or(fault, |(_, what)| Fault::Unsupported(what)))?;
    let mut parts = None;
    match syntax {
        Syntax::Rle => return rle::read(lines, draft, setting).map(|()| None),
        Syntax::Macrocell => macrocell::read(lines, draft)?,
        Syntax::Life105 => life105::read(lines, draft)?,
        Syntax::Plaintext => plaintext::read(lines, draft)?,
        Syntax::XLife => parts = Some(xlife::read(lines, draft)?),
        Syntax::MCell => mcell::read(lines, draft)?,
        Syntax::Apgcode => apgcode::read(lines, draft)?,
    }
    paste::finish(lines, draft, syntax, false, |_, _| Ok(false))?;
    Ok(parts)
}

/// The pattern that a name stands for with no file: one in the library, or an apgcode.
pub fn named(name: &str, memory: usize) -> Option<Result<Document, Error>> {
    if let Some(lifeform) = library::find(name) {
        return Some(Ok(lifeform.document()));
    }
    let is_code = apgcode::find(name).is_some_and(|code| code == name || name.contains("://"));
    (is_code || apgcode::is_cell_less(name) && !name.contains('.'))
        .then(|| read(name.as_bytes(), name, memory).map_err(|error| Error { line: None, ..error }))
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
