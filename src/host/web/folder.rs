//! A curator's data folder, which comes as a zip and is only ever read.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

use anyhow::{Result, ensure};
use zip::ZipArchive;

use crate::disc::{Contents, Drive, FlatDisc, Memory, Store};

const MOST_BYTES: u64 = 128 << 20;
const MOST_FILES: usize = 20_000;
/// A data folder has at least one of these.
const PARTS: [&str; 9] = [
    "exhibit.toml",
    "attract/",
    "fastlife/",
    "fonts/",
    "languages/",
    "macrolife/",
    "patterns/",
    "placards/",
    "tours/",
];

/// Each file by its path.
#[derive(Clone, Default)]
pub struct Folder(BTreeMap<String, Rc<[u8]>>);

impl Folder {
    /// `None` unless it is a zip of a data folder, or of what is in one.
    pub fn unzip(bytes: &[u8]) -> Result<Option<Self>> {
        let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(None) };
        let names = Vec::from_iter(archive.file_names().map(|name| name.replace('\\', "/")));
        let Some(top) = top_of(&names) else { return Ok(None) };
        ensure!(names.len() <= MOST_FILES, "it has more than the limit of 20,000 files");
        let (mut folder, mut room) = (Self::default(), MOST_BYTES);
        for (index, name) in names.iter().enumerate() {
            if let Some(path) = name.strip_prefix(top).filter(|_| !name.ends_with('/')) {
                let mut file = Vec::new();
                room -= archive.by_index(index)?.take(room).read_to_end(&mut file)? as u64;
                ensure!(room > 0, "it holds more than the limit of 128 MiB");
                folder.0.insert(path.to_owned(), file.into());
            }
        }
        Ok(Some(folder))
    }

    pub fn add(&mut self, path: &str, text: &str) {
        self.0.insert(path.to_owned(), text.as_bytes().into());
    }

    pub fn drive(&self) -> Drive {
        self.under(Rc::new(Memory::new(0)))
    }

    /// A disc that has these files until the user saves their own over them.
    pub fn under(&self, own: Rc<dyn Store>) -> Drive {
        Drive::new(Rc::new(FlatDisc(Layers { given: self.clone(), own })))
    }
}

/// What comes before the data folder's own paths: nothing, or the name of one folder.
fn top_of(names: &[String]) -> Option<&str> {
    let is_part = |path: &str| PARTS.iter().any(|part| path.starts_with(part));
    if names.iter().any(|name| is_part(name)) {
        return Some("");
    }
    let mut split = names.iter().filter_map(|name| Some(name.split_at(name.find('/')? + 1)));
    split.find(|(_, rest)| is_part(rest)).map(|(top, _)| top)
}

struct Layers {
    given: Folder,
    own: Rc<dyn Store>,
}

impl Store for Layers {
    fn list(&self) -> Vec<(String, u64)> {
        let given = self.given.0.iter().map(|(name, bytes)| (name.clone(), bytes.len() as u64));
        BTreeMap::from_iter(given.chain(self.own.list())).into_iter().collect()
    }

    fn get(&self, name: &str) -> io::Result<Rc<[u8]>> {
        self.own.get(name).or_else(|error| self.given.0.get(name).cloned().ok_or(error))
    }

    fn put(&self, name: &str, contents: Contents) -> io::Result<()> {
        self.own.put(name, contents)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        if self.given.0.contains_key(name) && self.own.get(name).is_err() {
            return Err(io::Error::other("it is read-only"));
        }
        self.own.remove(name)
    }
}
