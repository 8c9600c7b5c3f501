//! Named files, on a disc that a host gives or in memory.
//!
//! A path is relative, with `/` between its names. No path can leave the disc, and no error
//! message shows where on the host the disc is.

mod flat;

use std::cell::RefCell;
use std::io::{self, ErrorKind, Read, Write};
use std::rc::Rc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

pub use self::flat::{CappedBytes, FlatDisc, Memory, RamDisc, Store, disc_full};

/// Writes a file's contents.
pub type Contents<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Entry {
    pub name: String,
    pub is_folder: bool,
    /// The length of a file.
    pub bytes: u64,
}

pub trait Disc {
    /// What a folder holds, in no order. The top folder is `""`, and a missing one is empty.
    fn entries(&self, folder: &str) -> Vec<Entry>;
    fn open(&self, path: &str) -> io::Result<Box<dyn Read>>;
    /// Replaces a file whole or not at all, making its folders if need be.
    fn save(&self, path: &str, contents: Contents) -> io::Result<()>;
    /// Makes an empty folder, and any that lead to it.
    fn make_folder(&self, path: &str) -> io::Result<()>;
    /// Moves a file or a folder to a path that is free, making that one's folders if need be.
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;
    /// Deletes a file, or a folder and all that it holds.
    fn delete(&self, path: &str) -> io::Result<()>;
}

/// Refuses a typed name that would be taken for anything but one ordinary file.
pub fn check_name(name: &str) -> io::Result<()> {
    let reason = if name.trim().is_empty() {
        "The name is empty".to_owned()
    } else if let Some(bad) = name.chars().find(|&c| c.is_control() || r#"/\:*?"<>|"#.contains(c)) {
        format!("A name cannot contain {}", bad.escape_debug().last().unwrap_or(bad))
    } else if name.starts_with('.') {
        "A name cannot start with a dot".to_owned()
    } else if cfg!(windows) && name.ends_with(['.', ' ']) {
        "A name cannot end with a dot or a space".to_owned()
    } else if cfg!(windows) && is_device(name) {
        "Windows keeps that name for a device".to_owned()
    } else {
        return Ok(());
    };
    Err(io::Error::new(ErrorKind::InvalidFilename, reason))
}

/// Whether Windows has a device of this name in every folder, whatever its extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || port.is_some_and(|port| port.parse().is_ok_and(char::is_numeric))
}

/// The text of a file, with plain line ends and each accent joined to its letter.
pub fn text_of(file: impl Read) -> io::Result<String> {
    const MOST: u64 = 256 << 20;
    match io::read_to_string(DecodeReaderBytesBuilder::new().strip_bom(true).build(file).take(MOST))
    {
        Ok(text) if (text.len() as u64) < MOST => {
            Ok(text.replace("\r\n", "\n").replace('\r', "\n").nfc().collect())
        }
        Ok(_) => Err(io::Error::other("longer than the limit of 256 MiB")),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            Err(io::Error::other("not UTF-8 text; save it again with that encoding"))
        }
        Err(error) => Err(error),
    }
}

/// A program's way to its files. Clones share the disc, which can be changed under them.
#[derive(Clone)]
pub struct Drive(Rc<RefCell<Rc<dyn Disc>>>);

impl Drive {
    pub fn new(disc: Rc<dyn Disc>) -> Self {
        Self(Rc::new(RefCell::new(disc)))
    }

    /// Changes to another drive's disc, as when the user takes over from a tour.
    pub fn use_disc_of(&self, other: &Self) {
        let (earlier, own) = (Self::new(self.0.borrow().clone()), other.0.borrow().clone());
        self.0.replace(Rc::new(Changed { earlier, own }));
    }

    /// The files in a folder that have this extension, in order: each one's stem in lower case,
    /// and its path.
    pub fn files_in(&self, folder: &str, extension: &str) -> Vec<(String, String)> {
        let with_stem = |entry: Entry| {
            let stem = entry.name.to_lowercase().strip_suffix(extension)?.to_owned();
            Some((stem, format!("{folder}/{}", entry.name).trim_start_matches('/').to_owned()))
        };
        self.list(folder)
            .into_iter()
            .filter(|entry| !entry.is_folder)
            .filter_map(with_stem)
            .collect()
    }

    /// As [`text_of`]. An error names the file.
    pub fn read_text(&self, path: &str) -> io::Result<String> {
        let named = |error: io::Error| io::Error::new(error.kind(), format!("{path}: {error}"));
        self.open(path).and_then(text_of).map_err(named)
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

    pub fn make_folder(&self, path: &str) -> io::Result<()> {
        self.check_free(path)?;
        self.0.borrow().make_folder(path).map_err(in_plain_words)
    }

    /// Moves a file or a folder. It never replaces anything.
    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        check_transfer(from, to)?;
        self.check_free(to)?;
        self.0.borrow().rename(from, to).map_err(in_plain_words)
    }

    /// Copies a file or a folder, whole or not at all. It never replaces anything.
    pub fn copy(&self, from: &str, to: &str) -> io::Result<()> {
        check_transfer(from, to)?;
        self.check_free(to)?;
        let entry = self.entry(from).ok_or(ErrorKind::NotFound)?;
        self.copy_entry(from, to, entry.is_folder).inspect_err(|_| _ = self.delete(to))
    }

    fn copy_entry(&self, from: &str, to: &str, is_folder: bool) -> io::Result<()> {
        // A host's links can make a folder endless.
        const DEEPEST: usize = 16;
        if !is_folder {
            let mut source = self.open(from)?;
            return self.save(to, |file| io::copy(&mut source, file).map(drop));
        } else if to.split('/').count() > DEEPEST {
            return Err(io::Error::other("it is too deep"));
        }
        let entries = self.list(from);
        self.make_folder(to)?;
        entries.iter().try_for_each(|Entry { name, is_folder, .. }| {
            self.copy_entry(&format!("{from}/{name}"), &format!("{to}/{name}"), *is_folder)
        })
    }

    /// Deletes a file, or a folder and all that it holds.
    pub fn delete(&self, path: &str) -> io::Result<()> {
        path.split('/').try_for_each(check_name)?;
        self.0.borrow().delete(path).map_err(in_plain_words)
    }

    fn entry(&self, path: &str) -> Option<Entry> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        self.0.borrow().entries(folder).into_iter().find(|entry| entry.name == name)
    }

    fn check_free(&self, path: &str) -> io::Result<()> {
        path.split('/').try_for_each(check_name)?;
        // Only opening it finds a file that some hosts would match in another case.
        if self.entry(path).is_some() || self.exists(path) {
            return Err(io::Error::new(ErrorKind::AlreadyExists, "the name is taken"));
        }
        Ok(())
    }
}

/// A disc that has taken the place of an earlier one. A program may still hold one of that one's
/// paths as its own file, or be asking whether to delete it, and it now means another file. So the
/// first change to such a file is refused.
struct Changed {
    earlier: Drive,
    own: Rc<dyn Disc>,
}

impl Changed {
    fn check(&self, path: &str) -> io::Result<()> {
        if self.earlier.delete(path).is_ok() && Drive::new(self.own.clone()).entry(path).is_some() {
            return Err(io::Error::other(
                "that is your own, not the tour's. Try again if you mean it",
            ));
        }
        Ok(())
    }
}

impl Disc for Changed {
    fn entries(&self, folder: &str) -> Vec<Entry> {
        self.own.entries(folder)
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        self.own.open(path)
    }

    fn save(&self, path: &str, contents: Contents) -> io::Result<()> {
        self.check(path).and_then(|()| self.own.save(path, contents))
    }

    fn make_folder(&self, path: &str) -> io::Result<()> {
        self.own.make_folder(path)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.check(from).and_then(|()| self.own.rename(from, to))
    }

    fn delete(&self, path: &str) -> io::Result<()> {
        self.check(path).and_then(|()| self.own.delete(path))
    }
}

/// Whether `path` is `folder` itself or lies somewhere inside it.
pub fn is_within(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn check_transfer(from: &str, to: &str) -> io::Result<()> {
    from.split('/').try_for_each(check_name)?;
    if from != to && is_within(to, from) {
        return Err(io::Error::other("it cannot go inside itself"));
    }
    Ok(())
}

/// The host's account of an error, without the number that no period program would have shown.
pub fn in_plain_words(error: io::Error) -> io::Error {
    let words: String = match error.kind() {
        ErrorKind::AlreadyExists => "a file has the name of its folder".into(),
        _ => error.to_string().split(" (os error").take(1).collect(),
    };
    io::Error::new(error.kind(), words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_windows_refuses_its_reserved_names() {
        for name in ["nul", "Con.rle", "aux .txt", "COM1", "lpt²", "abc.", "abc "] {
            assert_eq!(check_name(name).is_err(), cfg!(windows), "{name}");
        }
        for name in ["null", "console.rle", "com", "com10", "a.con"] {
            assert!(check_name(name).is_ok(), "{name}");
        }
    }
}
