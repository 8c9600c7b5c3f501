//! Image files: their names, and reading and writing them.

use std::collections::HashSet;
use std::fmt;
use std::io::{self, Read};

use super::PROFILE;
use super::field::FIELD;
use super::vary::Vary;
use crate::disc::{self, Drive, in_plain_words};
use crate::format::library::{self, Lifeform};
use crate::format::{self, Document, Fault, Format, Kind};
use crate::life::{Area, Block, Pattern, Rule};

const EXTENSION: &str = ".RLE";
pub const MAX_NAME: usize = 8;
/// A file's cells may take this many bytes, which is some hundreds of fields.
const READ_MEMORY: usize = 4 << 20;
/// The setting that holds the AREA that was written, since RLE drops its blank margins.
const AREA: &str = "area";

fn path(file: &str) -> String {
    format!("{}/{file}", PROFILE.name)
}

fn own_files(drive: &Drive) -> impl Iterator<Item = disc::Entry> {
    drive.list(PROFILE.name).into_iter().filter(|entry| !entry.is_folder)
}

/// A file's name as DOS would show it, without the usual extension.
fn dos_name(file: &str) -> String {
    let upper = file.to_uppercase();
    upper.strip_suffix(EXTENSION).unwrap_or(&upper).to_owned()
}

/// An image on the disc.
pub struct Entry {
    pub name: String,
    source: Source,
}

enum Source {
    File(disc::Entry),
    Library(&'static Lifeform),
}

/// The user's own images, and then the library's.
pub fn entries(drive: &Drive) -> Vec<Entry> {
    let own = own_files(drive)
        .map(|file| Entry { name: dos_name(&file.name), source: Source::File(file) });
    let built_in = library::listed_in(include_str!("images.txt"))
        .map(|(name, lifeform)| Entry { name: name.into(), source: Source::Library(lifeform) });
    own.chain(built_in).collect()
}

impl Entry {
    pub fn is_own(&self) -> bool {
        matches!(self.source, Source::File(_))
    }

    /// What the command line calls it, if it is one of the library's.
    pub fn library_name(&self) -> Option<&'static str> {
        match self.source {
            Source::File(_) => None,
            Source::Library(lifeform) => Some(lifeform.name),
        }
    }

    /// Its name with its extension, and its length.
    pub fn file(&self) -> (String, u64) {
        match &self.source {
            Source::File(file) => (file.name.to_uppercase(), file.bytes),
            Source::Library(lifeform) => {
                (self.name.clone() + EXTENSION, lifeform.text.len() as u64)
            }
        }
    }

    pub fn open(&self, drive: &Drive) -> io::Result<Box<dyn Read>> {
        match &self.source {
            Source::File(file) => drive.open(&path(&file.name)),
            Source::Library(lifeform) => Ok(Box::new(lifeform.text.as_bytes())),
        }
    }

    /// The image where Absolute would put it, or else what is wrong with it.
    pub fn read(&self, drive: &Drive) -> Result<Block, String> {
        let document = match &self.source {
            Source::Library(lifeform) => Document { positioned: false, ..lifeform.document() },
            Source::File(file) => {
                let input = self.open(drive).map_err(|error| error.to_string())?;
                format::read(input, &file.name, READ_MEMORY).map_err(|error| {
                    match (error.fault, error.line) {
                        (Fault::Memory, _) => "it is far too large".into(),
                        (Fault::Io(error), _) => in_plain_words(error).to_string(),
                        (fault, Some(line)) => format!("line {line}: {fault}"),
                        (fault, None) => fault.to_string(),
                    }
                })?
            }
        };
        if document.rule != Rule::CONWAY {
            return Err(format!("its rule is {}, which only MacroLife can run", document.rule));
        }
        let written = document.settings.get(AREA).and_then(|text| parse_area(text));
        let image = Block::trimmed(document.cells).ok_or("it has no cells")?;
        Ok(if document.positioned && FIELD.contains(image.area.top_left()) {
            Block {
                area: written.filter(|area| area.encloses(image.area)).unwrap_or(image.area),
                ..image
            }
        } else {
            image.moved_to(
                Area::around(FIELD.centre(), image.area.width, image.area.height).top_left(),
            )
        })
    }
}

fn parse_area(text: &str) -> Option<Area> {
    let numbers: Vec<i32> = text
        .split(' ')
        .map(|number| number.parse::<u16>().map(i32::from))
        .collect::<Result<_, _>>()
        .ok()?;
    let [x, y, width, height] = numbers.try_into().ok()?;
    Some(Area::new(x, y, width, height))
}

/// The name of a file to be written.
pub struct Name {
    /// As it is on the disc, where an existing file may be in lower case.
    file: String,
    pub is_taken: bool,
}

impl Name {
    /// The typed name, or else what is wrong with it.
    pub fn new(typed: &str, drive: &Drive) -> Result<Self, String> {
        let stem = dos_name(typed);
        let device = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Some(bad) = stem.chars().find(|&c| !c.is_ascii_alphanumeric() && !"-_".contains(c)) {
            return Err(format!("A name cannot contain \"{bad}\""));
        } else if !(1..=MAX_NAME).contains(&stem.len()) {
            return Err(format!("A name has 1 to {MAX_NAME} characters"));
        } else if matches!(
            (device, stem.len()),
            ("CON" | "PRN" | "AUX" | "NUL", 3) | ("COM" | "LPT", 4)
        ) {
            return Err(format!("{stem} is the name of a device"));
        }
        let file = stem + EXTENSION;
        let existing = own_files(drive)
            .map(|other| other.name)
            .find(|other| other.eq_ignore_ascii_case(&file));
        Ok(Self { is_taken: existing.is_some(), file: existing.unwrap_or(file) })
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.file.to_uppercase())
    }
}

/// A name to offer, so that a mouse alone can save and never replaces a file.
pub fn unused_name(drive: &Drive, sequel: Sequel) -> String {
    let stem = if sequel == Sequel::Vary { "VARY" } else { "IMAGE" };
    let taken: HashSet<_> = own_files(drive).map(|file| dos_name(&file.name)).collect();
    let numbered = |number: u32| {
        let digits = number.to_string();
        format!("{stem:.room$}{digits}", room = MAX_NAME.saturating_sub(digits.len()))
    };
    (1..).map(numbered).find(|name| !taken.contains(name)).expect("a folder is finite")
}

/// Cells on their way to a file.
#[derive(Clone)]
pub struct Saving {
    pub block: Block,
    comment: Option<String>,
    pub sequel: Sequel,
}

/// Where FastLife goes once a file is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sequel {
    Main,
    Vary,
    Quit,
}

impl Saving {
    pub fn area(block: Block) -> Self {
        Self { block, comment: None, sequel: Sequel::Main }
    }

    /// The field as the current variation began.
    pub fn variation(vary: &Vary) -> Self {
        let comment = format!("Variation {} of {}: {}", vary.number(), vary.total(), vary.change());
        Self {
            comment: Some(comment),
            sequel: Sequel::Vary,
            ..Self::before_quitting(vary.image().cells)
        }
    }

    pub fn before_quitting(cells: Pattern) -> Self {
        Self {
            block: Block { area: cells.bounds().unwrap_or(FIELD), cells },
            comment: None,
            sequel: Sequel::Quit,
        }
    }

    pub fn title(&self) -> &'static str {
        match self.sequel {
            Sequel::Main => "WRITE",
            Sequel::Vary => "VARY: save its start",
            Sequel::Quit => "QUIT: save the image",
        }
    }

    /// Writes the file, or says why it could not.
    pub fn write(&self, drive: &Drive, name: &Name) -> Result<(), String> {
        let Area { x, y, width, height, .. } = self.block.area;
        let document = Document {
            title: dos_name(&name.file),
            comments: self.comment.iter().cloned().map(format::Comment::Text).collect(),
            kind: Some(Kind::Image),
            settings: [(AREA.to_owned(), format!("{x} {y} {width} {height}"))].into(),
            ..Document::of(self.block.cells.clone())
        };
        drive
            .save(&path(&name.file), |out| format::write(&document, Format::Rle, out))
            .map_err(|error| error.to_string())
    }
}
