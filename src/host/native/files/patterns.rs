//! Patterns to and from the file system.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::SafeFile;
use crate::format::{self, Document, Error, Fault, Files, Format, library};

/// Opens what a user named: a file, `-` for standard input, or else a pattern in the library.
pub fn open(argument: impl AsRef<Path>, memory: usize) -> Result<Document, Error> {
    let path = argument.as_ref();
    let name = path.to_string_lossy();
    if name == "-" {
        return format::read(io::stdin().lock(), "standard input", memory);
    }
    match library::find(&name) {
        Some(lifeform) if !path.is_file() => Ok(lifeform.document()),
        _ => match FileSystem.open(path) {
            Ok(file) => format::read_among(file, &name, Some((&FileSystem, path)), memory),
            Err(Fault::Io(error)) if error.kind() == ErrorKind::NotFound => {
                Err(Error::new(&name, Fault::Unknown { nearest: library::nearest(&name) }))
            }
            Err(fault) => Err(Error::new(name, fault)),
        },
    }
}

/// Writes a file all at once: if anything fails, whatever was there is left as it was.
pub fn save(path: impl AsRef<Path>, document: &Document, format: Format) -> Result<(), Error> {
    let path = path.as_ref();
    let save = || {
        let mut file = SafeFile::create(path)?;
        format::write(document, format, &mut file)?;
        file.commit()
    };
    save().map_err(|error| Error::new(format_args!("cannot save {}", path.display()), error))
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
