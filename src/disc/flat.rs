//! A disc made of a flat store of names and bytes, such as memory or a browser's storage.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Write};
use std::rc::Rc;

use super::{Contents, Disc, Drive, Entry, is_within};

pub trait Store {
    /// Each name in order, with the length of what it holds.
    fn list(&self) -> Vec<(String, u64)>;
    fn get(&self, name: &str) -> io::Result<Rc<[u8]>>;
    /// Replaces what a name holds, whole or not at all.
    fn put(&self, name: &str, contents: Contents) -> io::Result<()>;
    fn remove(&self, name: &str) -> io::Result<()>;

    /// Moves bytes to a name that is free.
    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let bytes = self.get(from)?;
        self.put(to, &mut |file| file.write_all(&bytes))?;
        self.remove(from).inspect_err(|_| _ = self.remove(to))
    }
}

/// Each file is held under its path, and a folder that was made empty under its path and a `/`.
pub struct FlatDisc<S>(pub S);

/// A disc that vanishes with the process.
pub type RamDisc = FlatDisc<Memory>;

impl RamDisc {
    pub fn drive(capacity: usize) -> Drive {
        Drive::new(Rc::new(Self(Memory::new(capacity))))
    }
}

impl<S: Store> FlatDisc<S> {
    /// Takes away each name at or under a path. The folder that held them stays.
    fn take(&self, path: &str, take: impl Fn(&str) -> io::Result<()>) -> io::Result<()> {
        let mut names = self.0.list();
        names.retain(|(name, _)| is_within(name, path));
        if names.is_empty() {
            return Err(ErrorKind::NotFound.into());
        }
        names.iter().try_for_each(|(name, _)| take(name))?;
        // On a disc too full for that, an empty folder is no loss.
        _ = path.rsplit_once('/').map(|(folder, _)| self.make_folder(folder));
        Ok(())
    }
}

impl<S: Store> Disc for FlatDisc<S> {
    fn entries(&self, folder: &str) -> Vec<Entry> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let files = self.0.list();
        let mut entries: Vec<_> = files
            .iter()
            .filter_map(|(path, bytes)| Some((path.strip_prefix(&prefix)?, *bytes)))
            .filter(|(inside, _)| !inside.is_empty())
            .map(|(inside, bytes)| match inside.split_once('/') {
                Some((name, _)) => Entry { name: name.into(), is_folder: true, bytes: 0 },
                None => Entry { name: inside.into(), is_folder: false, bytes },
            })
            .collect();
        entries.dedup();
        entries
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(io::Cursor::new(self.0.get(path)?)))
    }

    fn save(&self, path: &str, contents: Contents) -> io::Result<()> {
        self.0.put(path, contents)
    }

    fn make_folder(&self, path: &str) -> io::Result<()> {
        self.0.put(&format!("{path}/"), &mut |_| Ok(()))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.take(from, |name| self.0.rename(name, &name.replacen(from, to, 1)))
    }

    fn delete(&self, path: &str) -> io::Result<()> {
        self.take(path, |name| self.0.remove(name))
    }
}

pub struct Memory {
    capacity: usize,
    files: RefCell<BTreeMap<String, Rc<[u8]>>>,
}

impl Memory {
    /// What a file costs beyond its bytes, so that tiny files are capped too.
    const SECTOR: usize = 64 << 10;

    pub fn new(capacity: usize) -> Self {
        Self { capacity, files: RefCell::default() }
    }
}

impl Store for Memory {
    fn list(&self) -> Vec<(String, u64)> {
        self.files.borrow().iter().map(|(name, bytes)| (name.clone(), bytes.len() as u64)).collect()
    }

    fn get(&self, name: &str) -> io::Result<Rc<[u8]>> {
        Ok(self.files.borrow().get(name).cloned().ok_or(ErrorKind::NotFound)?)
    }

    fn put(&self, name: &str, contents: Contents) -> io::Result<()> {
        let others = self
            .files
            .borrow()
            .iter()
            .filter(|(own, _)| *own != name)
            .map(|(_, bytes)| bytes.len() + Self::SECTOR)
            .sum::<usize>();
        let room = self.capacity.checked_sub(others + Self::SECTOR).ok_or_else(disc_full)?;
        let mut file = CappedBytes::new(room);
        contents(&mut file)?;
        self.files.borrow_mut().insert(name.to_owned(), file.bytes.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.files.borrow_mut().remove(name);
        Ok(())
    }

    /// It needs no room.
    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let mut files = self.files.borrow_mut();
        let bytes = files.remove(from).ok_or(ErrorKind::NotFound)?;
        files.insert(to.to_owned(), bytes);
        Ok(())
    }
}

pub fn disc_full() -> io::Error {
    io::Error::new(ErrorKind::StorageFull, "Disc full")
}

/// Takes no more bytes than it has room for.
pub struct CappedBytes {
    pub bytes: Vec<u8>,
    room: usize,
}

impl CappedBytes {
    pub fn new(room: usize) -> Self {
        Self { bytes: Vec::new(), room }
    }
}

impl Write for CappedBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.room {
            return Err(disc_full());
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

    #[test]
    fn a_disc_in_memory_fills_up() {
        let drive = RamDisc::drive(1 << 20);
        let saved = (0..100)
            .filter(|n| drive.save(&n.to_string(), |file| file.write_all(b"x")).is_ok())
            .count();
        assert_eq!(saved, 15);
    }
}
