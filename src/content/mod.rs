//! Every word of the frame, its placards and its tours, by language: those in `content/`, and a
//! curator's own. A curator's file that cannot be used is noted and passed over.

mod exhibit;
mod language;
mod message;
mod placard;
mod words;

use std::io::Read;

use include_dir::{Dir, include_dir};

pub use self::exhibit::{Exhibit, Named};
pub use self::language::Language;
pub use self::message::Message;
pub use self::placard::{Passage, Placard};
use crate::disc::Drive;

pub static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");
const BUILT_IN_LANGUAGES: [&str; 3] = ["en", "fr", "de"];
/// The folder of the data folder that has a folder for each language.
pub const LANGUAGES: &str = "languages";

pub struct Content {
    pub exhibit: Exhibit,
    /// Those on offer, with the usual one first. There is at least one.
    pub languages: Vec<Language>,
    /// The built-in English, which scripts use and which fills any gap.
    pub english: Language,
    /// Font files for other scripts than Latin, Greek and Cyrillic.
    pub fonts: Vec<Vec<u8>>,
    /// What is wrong with the curator's files, each with its file and line.
    pub faults: Vec<String>,
}

/// The stem and text of each built-in file in a folder.
pub fn built_in(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let files = BUILT_IN.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
}

/// Gives the value, or notes the fault.
pub fn noting<T>(outcome: anyhow::Result<T>, faults: &mut Vec<String>) -> Option<T> {
    outcome.map_err(|error| faults.push(format!("{error:#}"))).ok()
}

/// A file that is not text, up to a size that no font or logo needs.
fn read_bytes(data: &Drive, path: &str) -> anyhow::Result<Vec<u8>> {
    const MOST: u64 = 64 << 20;
    let mut bytes = Vec::new();
    let length = data.open(path).and_then(|file| file.take(MOST).read_to_end(&mut bytes));
    let length = length.map_err(|error| anyhow::anyhow!("{path}: {error}"))?;
    anyhow::ensure!((length as u64) < MOST, "{path}: larger than the limit of 64 MiB");
    Ok(bytes)
}

impl Content {
    pub fn load(data: &Drive) -> Self {
        let mut faults = Vec::new();
        let own = data.list(LANGUAGES).into_iter().filter(|entry| entry.is_folder);
        let mut codes = Vec::from(BUILT_IN_LANGUAGES.map(str::to_owned));
        codes.extend(
            own.map(|entry| entry.name).filter(|code| !BUILT_IN_LANGUAGES.contains(&&**code)),
        );
        let exhibit = Exhibit::load(data, &codes, &mut faults);
        let offered = if exhibit.languages.is_empty() { &codes } else { &exhibit.languages };
        let languages =
            offered.iter().map(|code| Language::load(code, data, &mut faults)).collect();
        let files =
            [".ttf", ".otf", ".ttc"].into_iter().flat_map(|end| data.files_in("fonts", end));
        let fonts =
            files.filter_map(|(_, path)| noting(read_bytes(data, &path), &mut faults)).collect();
        // A placard for every language is read once for each.
        let mut seen = std::collections::HashSet::new();
        faults.retain(|fault| seen.insert(fault.clone()));
        Self { exhibit, languages, english: Language::built_in("en"), fonts, faults }
    }

    /// The position of the language on offer that best suits a tag such as `de` or `fr-CA`.
    pub fn find_language(&self, tag: &str) -> Option<usize> {
        let find =
            |tag: &str| self.languages.iter().position(|own| own.code.eq_ignore_ascii_case(tag));
        find(&tag.replace('_', "-")).or_else(|| find(tag.split(['-', '_', '.']).next()?))
    }

    /// `None` if there is no such message even in English.
    pub fn try_to_say(&self, language: &Language, message: &Message) -> Option<String> {
        language.say(message).or_else(|| self.english.say(message))
    }

    pub fn say(&self, language: &Language, message: &Message) -> String {
        let text = self.try_to_say(language, message);
        debug_assert!(text.is_some(), "there are no words for {message:?}");
        text.unwrap_or_default()
    }
}

/// Each built-in file, with the path at which a curator's copy takes its place.
pub fn starting_copy() -> Vec<(String, &'static [u8])> {
    let (mut folders, mut files) = (vec![&BUILT_IN], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path =
                Vec::from_iter(file.path().iter().filter_map(|name| name.to_str())).join("/");
            let path = match path.split_once('/') {
                Some((_, script)) if script.ends_with(".script") => script.to_owned(),
                Some(_) => format!("{LANGUAGES}/{path}"),
                None => path,
            };
            files.push((path, file.contents()));
        }
    }
    files
}
