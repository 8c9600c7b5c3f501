//! Zip archives, and which of their files is the pattern.

use std::io::{Read, Seek};

use zip::ZipArchive;
use zip::result::ZipError;

use super::document::Omitted;
use super::error::excerpt;
use super::lines::{Lines, MAX_TEXT, TEXT_LIMIT};
use super::paste::{Setting, locate};
use super::read::read_text;
use super::{Cells, Document, Error, Fault};

/// How much of each file is looked at, to see whether it is a pattern.
const GLANCE: usize = 1 << 16;
/// The most names that a message lists.
const LISTED: usize = 20;

/// Whether the first bytes of a file are those of an archive, which may be empty.
pub fn is_archive(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

/// Reads the file called `member` in an archive, or else its only pattern.
pub fn read_archive<C: Cells>(
    input: impl Read + Seek,
    name: &str,
    member: Option<&str>,
    memory: usize,
) -> Result<Document<C>, Error> {
    let blame = |fault| Error::new(name, fault);
    let mut archive = ZipArchive::new(input).map_err(|error| blame(error.into()))?;
    let files = files(&archive);
    let (index, member) = match member {
        Some(member) => named(&files, member),
        None => only_pattern(&mut archive, &files),
    }
    .map_err(blame)?;
    let name = format!("{name}/{member}");
    let file = archive.by_index(index).map_err(|error| Error::new(&name, error))?;
    if file.size() > MAX_TEXT {
        return Err(Error::new(name, TEXT_LIMIT));
    }
    let document = read_text(file, &name, None, memory)?;
    Ok(Document { omitted: Some(Omitted::Archive), ..document })
}

/// A file's number in its archive, and its name.
type Member = (usize, String);

/// All but the folders, and the hidden files that a Mac adds.
fn files(archive: &ZipArchive<impl Read + Seek>) -> Vec<Member> {
    let names = archive.file_names().enumerate();
    let names = names.map(|(index, name)| (index, name.replace('\\', "/")));
    names.filter(|(_, name)| !base(name).is_empty() && !base(name).starts_with('.')).collect()
}

fn base(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The file with this path in the archive, or else the only one with this name in any folder.
fn named(files: &[Member], wanted: &str) -> Result<Member, Fault> {
    if let Some(file) = files.iter().find(|(_, name)| name == wanted) {
        return Ok(file.clone());
    }
    let alike: Vec<_> =
        files.iter().filter(|(_, name)| base(name).eq_ignore_ascii_case(wanted)).cloned().collect();
    match &alike[..] {
        [file] => Ok(file.clone()),
        [] => Err(Fault::Archive(format!("has no {}, but has {}", excerpt(wanted), list(files)))),
        _ => Err(several(&alike)),
    }
}

/// A pattern that a read-me file quotes counts only if the archive has no other.
fn only_pattern(
    archive: &mut ZipArchive<impl Read + Seek>,
    files: &[Member],
) -> Result<Member, Fault> {
    match files {
        [] => return Err(Fault::Archive("is empty".into())),
        [file] => return Ok(file.clone()),
        _ if archive.decompressed_size().is_some_and(|size| size > MAX_TEXT.into()) => {
            return Err(TEXT_LIMIT);
        }
        _ => {}
    }
    let (mut patterns, mut quoted, mut text) = (Vec::new(), Vec::new(), 0);
    for file in files {
        let mut lines = Lines::new(archive.by_index(file.0)?)?;
        lines.set_window(GLANCE);
        match locate(&mut lines) {
            Ok(Some(Setting::Top)) => patterns.push(file.clone()),
            Ok(Some(Setting::AmidProse)) => quoted.push(file.clone()),
            Err(fault @ Fault::Io(_)) => return Err(fault),
            Ok(None) | Err(_) => {}
        }
        // The sizes that an archive declares may be false.
        text += lines.bytes_read();
        if text > MAX_TEXT {
            return Err(TEXT_LIMIT);
        }
    }
    match &(if patterns.is_empty() { quoted } else { patterns })[..] {
        [] => Err(Fault::Archive(format!("holds no pattern, only {}", list(files)))),
        [file] => Ok(file.clone()),
        patterns => Err(several(patterns)),
    }
}

fn several(patterns: &[Member]) -> Fault {
    let (count, list, first) = (patterns.len(), list(patterns), patterns[0].1.clone());
    Fault::SeveralInArchive { count, list, first }
}

fn list(files: &[Member]) -> String {
    let names: Vec<_> = files.iter().take(LISTED).map(|(_, name)| name.as_str()).collect();
    match files.len() - names.len() {
        0 if names.is_empty() => "no files".into(),
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Self {
        Self::Archive(match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                "needs a password: unpack it first".into()
            }
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                format!("is of a kind that cannot be read ({error}): unpack it first")
            }
            _ => format!("is truncated or damaged ({error})"),
        })
    }
}
