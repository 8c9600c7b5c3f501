//! All the words of one language.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::words::Words;
use super::{BUILT_IN, LANGUAGES, Message, Placard, built_in, noting};
use crate::disc::Drive;

const WORDS: &str = "frame.ftl";
const CAPTIONS: &str = "captions.txt";

pub struct Language {
    /// Such as `fr`.
    pub code: String,
    words: Words,
    placards: HashMap<String, Placard>,
    /// The translation of each thing that a tour says, by its English.
    captions: HashMap<String, String>,
}

/// Pairs of lines, parted by empty lines and `#` comments.
fn parse_captions(name: &str, text: &str) -> Result<Vec<(String, String)>> {
    let lines: Vec<_> = (1..).zip(text.lines().map(str::trim)).collect();
    let groups = lines.split(|(_, line)| line.is_empty() || line.starts_with("# "));
    let pair = |group: &[(usize, &str)]| match *group {
        [(_, english), (_, translation)] => Ok((english.to_owned(), translation.to_owned())),
        _ => bail!(
            "{name}, line {}: expected a caption, its translation, and then an empty line",
            group[0].0
        ),
    };
    groups.filter(|group| !group.is_empty()).map(pair).collect()
}

impl Language {
    /// With English placards wherever it has none of its own.
    pub(super) fn built_in(code: &str) -> Self {
        let file = |name| BUILT_IN.get_file(format!("{code}/{name}"))?.contents_utf8();
        let mut words = Words::new(code);
        words.add(WORDS, file(WORDS).unwrap_or_default()).expect("the tests read all the content");
        let captions = parse_captions(CAPTIONS, file(CAPTIONS).unwrap_or_default());
        let placards = built_in("en/placards").chain(built_in(&format!("{code}/placards")));
        Self {
            code: code.to_owned(),
            words,
            placards: placards
                .map(|(name, text)| (name.to_owned(), Placard::parse(text)))
                .collect(),
            captions: captions.expect("the tests read all the content").into_iter().collect(),
        }
    }

    /// The built-in language, if there is one, under whatever the data folder has for it.
    pub(super) fn load(code: &str, data: &Drive, faults: &mut Vec<String>) -> Self {
        let (mut language, folder) = (Self::built_in(code), format!("{LANGUAGES}/{code}"));
        let read = |path: &str| Ok(data.read_text(path)?);
        let [words, captions] = [WORDS, CAPTIONS].map(|name| format!("{folder}/{name}"));
        if data.exists(&words) {
            noting(read(&words).and_then(|text| language.words.add(&words, &text)), faults);
        }
        if data.exists(&captions) {
            let pairs = read(&captions).and_then(|text| parse_captions(&captions, &text));
            language.captions.extend(noting(pairs, faults).unwrap_or_default());
        }
        let folders = ["placards".to_owned(), format!("{folder}/placards")];
        for (name, path) in folders.iter().flat_map(|folder| data.files_in(folder, ".txt")) {
            if let Some(placard) = language.placards.get_mut(&name)
                && let Some(text) = noting(read(&path), faults)
            {
                *placard = Placard::parse(&text);
            }
        }
        language
    }

    /// What it calls itself.
    pub fn name(&self) -> String {
        self.say(&Message::new("language-name")).unwrap_or_else(|| self.code.clone())
    }

    pub fn say(&self, message: &Message) -> Option<String> {
        self.words.get(message)
    }

    pub fn placard(&self, name: &str) -> &Placard {
        static BLANK: Placard =
            Placard { title: String::new(), byline: Vec::new(), passages: Vec::new() };
        self.placards.get(name).unwrap_or(&BLANK)
    }

    pub fn translation(&self, caption: &str) -> Option<&str> {
        self.captions.get(caption).map(String::as_str)
    }
}
