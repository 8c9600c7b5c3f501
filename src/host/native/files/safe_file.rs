//! Writing a file so that a failure leaves whatever was there as it was.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// A buffered file that takes the old one's place only when it is committed.
pub enum SafeFile {
    Replacement(BufWriter<AtomicWriteFile>),
    /// A device or a pipe, which can only be written to.
    Stream(BufWriter<File>),
}

impl SafeFile {
    /// Follows links, and refuses to replace a read-only file.
    pub fn create(path: &Path) -> io::Result<Self> {
        // Renaming over a link or a device would replace it, and not what it leads to.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        match target.metadata() {
            Ok(old) if !old.is_file() => {
                Ok(Self::Stream(BufWriter::new(File::options().write(true).open(path)?)))
            }
            Ok(old) if old.permissions().readonly() => {
                Err(io::Error::other("the file is read-only"))
            }
            _ => Ok(Self::Replacement(BufWriter::new(AtomicWriteFile::open(target)?))),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Replacement(file) => file.into_inner()?.commit(),
            Self::Stream(mut stream) => stream.flush(),
        }
    }

    fn out(&mut self) -> &mut dyn Write {
        match self {
            Self::Replacement(file) => file,
            Self::Stream(stream) => stream,
        }
    }
}

impl Write for SafeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out().flush()
    }
}
