//! Named files, in a real folder or in memory.
//!
//! A path is relative, with `/` between its names. No path can leave the disc, and no error
//! message shows where on the host the disc is.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

use crate::safe_file::SafeFile;

/// Writes a file's contents.
pub type Contents<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Entry {
    pub name: String,
    pub is_folder: bool,
}

pub trait Disc {
    /// What a folder holds, in no order. The top folder is `""`, and a missing one is empty.
    fn entries(&self, folder: &str) -> Vec<Entry>;
    fn open(&self, path: &str) -> io::Result<Box<dyn Read>>;
    /// Replaces a file whole or not at all, making its folders if need be.
    fn save(&self, path: &str, contents: Contents) -> io::Result<()>;
}

/// Refuses a typed name that some platform would take for anything but one ordinary file.
pub fn check_name(name: &str) -> io::Result<()> {
    let reason = if name.trim().is_empty() {
        "The name is empty".to_owned()
    } else if let Some(bad) = name.chars().find(|&c| c.is_control() || r#"/\:*?"<>|"#.contains(c)) {
        format!("A name cannot contain {}", bad.escape_debug().last().unwrap_or(bad))
    } else if name.starts_with('.') {
        "A name cannot start with a dot".to_owned()
    } else {
        return Ok(());
    };
    Err(io::Error::new(ErrorKind::InvalidFilename, reason))
}

/// A text file of the host's, such as a script, with plain line ends and each accent joined to its
/// letter. `-` is standard input.
pub fn read_text(path: &Path) -> io::Result<String> {
    const MOST: u64 = 256 << 20;
    let read = || {
        let file: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(fs::File::open(path)?) };
        io::read_to_string(DecodeReaderBytesBuilder::new().strip_bom(true).build(file).take(MOST))
    };
    let cause = match read() {
        Ok(text) if (text.len() as u64) < MOST => {
            return Ok(text.replace("\r\n", "\n").replace('\r', "\n").nfc().collect());
        }
        Ok(_) => "longer than the limit of 256 MiB".to_owned(),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            "not UTF-8 text; save it again with that encoding".to_owned()
        }
        Err(error) => error.to_string(),
    };
    Err(io::Error::other(format!("{}: {cause}", path.display())))
}

/// The files in a folder of the host that have this extension, in order, each with its stem in
/// lower case. A missing folder has none.
pub fn files_in(folder: &Path, extension: &str) -> Vec<(String, PathBuf)> {
    let entries = Drive::new(Rc::new(Folder(folder.to_owned()))).list("");
    let stem = |entry: Entry| {
        let stem = entry.name.to_lowercase().strip_suffix(extension)?.to_owned();
        Some((stem, folder.join(entry.name)))
    };
    entries.into_iter().filter_map(stem).collect()
}

/// A program's way to its files. Clones share the disc, which can be changed under them.
#[derive(Clone)]
pub struct Drive(Rc<RefCell<Rc<dyn Disc>>>);

impl Drive {
    pub fn new(disc: Rc<dyn Disc>) -> Self {
        Self(Rc::new(RefCell::new(disc)))
    }

    pub fn insert(&self, disc: Rc<dyn Disc>) {
        self.0.replace(disc);
    }

    /// What a folder holds, in alphabetical order.
    pub fn list(&self, folder: &str) -> Vec<Entry> {
        let mut entries = self.0.borrow().entries(folder);
        entries.retain(|entry| check_name(&entry.name).is_ok());
        entries.sort_by_cached_key(|entry| (entry.name.to_lowercase(), entry.name.clone()));
        entries
    }

    pub fn exists(&self, path: &str) -> bool {
        self.open(path).is_ok()
    }

    pub fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        path.split('/').try_for_each(check_name)?;
        self.0.borrow().open(path).map_err(in_plain_words)
    }

    pub fn save(
        &self,
        path: &str,
        mut contents: impl FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        path.split('/').try_for_each(check_name)?;
        self.0.borrow().save(path, &mut contents).map_err(in_plain_words)
    }
}

/// The host's account of an error, without the number that no period program would have shown.
pub fn in_plain_words(error: io::Error) -> io::Error {
    let words: String = match error.kind() {
        ErrorKind::AlreadyExists => "a file has the name of its folder".into(),
        _ => error.to_string().split(" (os error").take(1).collect(),
    };
    io::Error::new(error.kind(), words)
}

/// A folder of the host, which need not exist until something is saved.
pub struct Folder(pub PathBuf);

impl Disc for Folder {
    fn entries(&self, folder: &str) -> Vec<Entry> {
        let entries = fs::read_dir(self.0.join(folder)).into_iter().flatten().flatten();
        entries
            .filter_map(|entry| {
                Some(Entry {
                    name: entry.file_name().into_string().ok()?,
                    is_folder: entry.path().is_dir(),
                })
            })
            .collect()
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(fs::File::open(self.0.join(path))?))
    }

    fn save(&self, path: &str, contents: Contents) -> io::Result<()> {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
        let mut file = SafeFile::create(&path)?;
        contents(&mut file)?;
        file.commit()
    }
}

/// A disc that vanishes with the process.
pub struct RamDisc {
    capacity: usize,
    files: RefCell<BTreeMap<String, Rc<[u8]>>>,
}

impl RamDisc {
    /// What a file costs beyond its bytes, so that tiny files are capped too.
    const SECTOR: usize = 64 << 10;

    pub fn new(capacity: usize) -> Self {
        Self { capacity, files: RefCell::default() }
    }
}

impl Disc for RamDisc {
    fn entries(&self, folder: &str) -> Vec<Entry> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let files = self.files.borrow();
        let mut entries: Vec<_> = files
            .keys()
            .filter_map(|path| path.strip_prefix(&prefix))
            .map(|inside| Entry {
                name: inside.split('/').take(1).collect(),
                is_folder: inside.contains('/'),
            })
            .collect();
        entries.dedup();
        entries
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        let bytes = self.files.borrow().get(path).cloned().ok_or(ErrorKind::NotFound)?;
        Ok(Box::new(io::Cursor::new(bytes)))
    }

    fn save(&self, path: &str, contents: Contents) -> io::Result<()> {
        let others = self
            .files
            .borrow()
            .iter()
            .filter(|(name, _)| *name != path)
            .map(|(_, bytes)| bytes.len() + Self::SECTOR)
            .sum::<usize>();
        let mut file = CappedFile {
            bytes: Vec::new(),
            room: self.capacity.saturating_sub(others + Self::SECTOR),
        };
        contents(&mut file)?;
        self.files.borrow_mut().insert(path.to_owned(), file.bytes.into());
        Ok(())
    }
}

struct CappedFile {
    bytes: Vec<u8>,
    room: usize,
}

impl Write for CappedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.room {
            return Err(io::Error::new(ErrorKind::StorageFull, "Disc full"));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(drive: &Drive, path: &str) -> String {
        io::read_to_string(drive.open(path).unwrap()).unwrap()
    }

    #[test]
    fn a_failed_save_leaves_the_old_file_and_no_path_leaves_the_disc() {
        let folder = tempfile::tempdir().unwrap();
        let discs: [Rc<dyn Disc>; 2] =
            [Rc::new(Folder(folder.path().into())), Rc::new(RamDisc::new(1 << 20))];
        for drive in discs.map(Drive::new) {
            drive.save("a/b", |file| file.write_all(b"old")).unwrap();
            let failure =
                drive.save("a/b", |file| file.write_all(b"new").and(Err(io::Error::other("no"))));
            assert!(failure.is_err());
            assert_eq!(read(&drive, "a/b"), "old");
            assert_eq!(drive.list(""), [Entry { name: "a".into(), is_folder: true }]);
            assert_eq!(drive.list("a"), [Entry { name: "b".into(), is_folder: false }]);
            for path in ["../b", "/b", "a/../../b", "c:b", "a\\b", ""] {
                assert_eq!(
                    drive.save(path, |_| Ok(())).unwrap_err().kind(),
                    ErrorKind::InvalidFilename
                );
            }
        }
    }

    #[test]
    fn a_disc_in_memory_fills_up() {
        let drive = Drive::new(Rc::new(RamDisc::new(1 << 20)));
        let saved = (0..100)
            .filter(|n| drive.save(&n.to_string(), |file| file.write_all(b"x")).is_ok())
            .count();
        assert_eq!(saved, 15);
    }
}
