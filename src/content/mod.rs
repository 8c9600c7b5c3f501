//! The frame's words, placards and tours: those in `content/`, and a curator's own.

mod message;
mod placard;
mod words;

use std::collections::HashMap;

use anyhow::{Result, bail};
use include_dir::{Dir, include_dir};

pub use self::message::Message;
pub use self::placard::{Passage, Placard};
use self::words::Words;
use crate::disc::Drive;
use crate::gfx::font::LABEL;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");

pub struct Content {
    words: Words,
    placards: HashMap<String, Placard>,
}

/// The stem and text of each built-in file in a folder.
pub fn built_in(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let files = BUILT_IN.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
}

impl Content {
    /// The built-in content, with any placards in the data folder in its place.
    pub fn load(data: &Drive) -> Result<Self> {
        let mut placards: HashMap<_, _> = built_in("en/placards")
            .map(|(name, text)| (name.to_owned(), Placard::parse(text)))
            .collect();
        for (name, path) in data.files_in("placards", ".txt") {
            if let Some(placard) = placards.get_mut(&name) {
                *placard = Placard::parse(&read_legible(data, &path)?);
            }
        }
        let mut words = Words::new("en");
        built_in("en").try_for_each(|(name, text)| words.add(name, text))?;
        Ok(Self { words, placards })
    }

    pub fn placard(&self, name: &str) -> &Placard {
        static BLANK: Placard =
            Placard { title: String::new(), byline: Vec::new(), passages: Vec::new() };
        self.placards.get(name).unwrap_or(&BLANK)
    }

    pub fn say(&self, message: &Message) -> String {
        self.words.get(message).unwrap_or_else(|| message.id.to_owned())
    }
}

/// Reads a file, and refuses it if it would show a visitor a box in place of a letter.
pub fn read_legible(data: &Drive, path: &str) -> Result<String> {
    let text = data.read_text(path)?;
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(missing) =
            line.chars().find(|&character| character != '\t' && !LABEL.has(character))
        {
            bail!("{path}, line {number}: the frame's font has no {missing:?}; it covers Latin-1");
        }
    }
    Ok(text)
}
