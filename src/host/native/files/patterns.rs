//! Patterns to and from the file system.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use same_file::Handle;

use super::SafeFile;
use crate::format::{self, Cells, Document, Error, Fault, Files, Format, library};

/// Opens what a user named: a file, `-` for standard input, a file in an archive
/// (`pack.zip/glider.rle`), or else a pattern in the library or an apgcode.
pub fn open(argument: impl AsRef<Path>, memory: usize) -> Result<Document, Error> {
    open_as(argument, memory)
}

/// As [`open`], with the cells in either form.
pub fn open_as<C: Cells>(argument: impl AsRef<Path>, memory: usize) -> Result<Document<C>, Error> {
    let path = argument.as_ref();
    let name = path.to_string_lossy();
    if name == "-" {
        return format::read_among(io::stdin().lock(), "standard input", None, memory);
    }
    if let Some((archive, file)) = archive_of(path) {
        let inside = path.strip_prefix(archive).unwrap_or(path).iter();
        let member = inside.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let member = Some(member.as_str()).filter(|member| !member.is_empty());
        return format::read_archive(file, &archive.to_string_lossy(), member, memory);
    }
    if !path.is_file()
        && let Some(document) = format::named(&name, memory)
    {
        return document.map(Document::converted);
    }
    match FileSystem.open(path) {
        Ok(file) => format::read_among(file, &name, Some((&FileSystem, path)), memory),
        Err(Fault::Io(error)) if error.kind() == ErrorKind::NotFound => {
            Err(Error::new(&name, Fault::Unknown { nearest: library::nearest(&name) }))
        }
        Err(fault) => Err(Error::new(name, fault)),
    }
}

/// The file that a path names, or leads into as if it were a folder.
fn file_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|path| path.is_file())
}

/// The archive that a path names or leads into, opened.
fn archive_of(path: &Path) -> Option<(&Path, BufReader<File>)> {
    let path = file_of(path)?;
    let (mut file, mut start) = (BufReader::new(File::open(path).ok()?), [0; 4]);
    file.read_exact(&mut start).and_then(|()| file.rewind()).ok()?;
    format::is_archive(&start).then_some((path, file))
}

/// Writes a file all at once: if anything fails, whatever was there is left as it was.
pub fn save(path: impl AsRef<Path>, document: &Document, format: Format) -> Result<(), Error> {
    Output::create(path.as_ref())?.save(document, format)
}

/// A file that is opened before the work whose result it will hold, so that none is wasted.
pub struct Output {
    path: PathBuf,
    file: SafeFile,
}

impl Output {
    /// Fails if the file cannot be written. Nothing changes until it is saved.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let file = SafeFile::create(path).map_err(|error| cannot_save(path, error))?;
        Ok(Self { path: path.into(), file })
    }

    /// Refuses to replace the `source` that a document was opened from with less than it holds.
    pub fn spare<C>(
        &self,
        source: &Path,
        document: &Document<C>,
        format: Format,
    ) -> Result<(), Error> {
        let (Some(target), Some(loss)) = (self.file.target(), document.loss_in(format)) else {
            return Ok(());
        };
        let source = if source == "-" {
            Some(Handle::stdin())
        } else {
            file_of(source).map(Handle::from_path)
        };
        match (source, Handle::from_path(target)) {
            (Some(Ok(source)), Ok(target)) if source == target => {
                Err(cannot_save(&self.path, Fault::WouldLose(loss)))
            }
            _ => Ok(()),
        }
    }

    /// Writes the document, compressed if its name ends in `.gz`, and puts it in the place of
    /// whatever was there.
    pub fn save(mut self, document: &Document<impl Cells>, format: Format) -> Result<(), Error> {
        let written = if format::is_gzip(&self.path) {
            let mut zipper = GzEncoder::new(&mut self.file, Compression::default());
            format::write(document, format, &mut zipper).and_then(|()| zipper.try_finish())
        } else {
            format::write(document, format, &mut self.file)
        };
        written.and_then(|()| self.file.commit()).map_err(|error| cannot_save(&self.path, error))
    }
}

fn cannot_save(path: &Path, fault: impl Into<Fault>) -> Error {
    Error::new(format_args!("cannot save {}", path.display()), fault)
}

struct FileSystem;

impl Files for FileSystem {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok().filter(|path| path.is_file())
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Read + '_>, Fault> {
        let mut file = File::open(path)?;
        let length = file.metadata()?.len();
        format::check_length(&mut file, length)?;
        Ok(Box::new(file))
    }
}
