//! MacroLife's part of the disc. Paths here are from its own folder, with `/` between their names.

use std::io::{self, ErrorKind, Read, Write};

use anyhow::{Context, Result};

use super::PROFILE;
use super::choices::Choices;
use crate::disc::{Drive, Entry};
use crate::format::{self, Document, Format, Kind, library};
use crate::life::Pattern;

/// The most characters in a typed path.
pub const PATH_LENGTH: usize = 200;
/// The most characters in the title of a Lifeform.
pub const TITLE_LENGTH: usize = 32;
/// What a plane with no name is shown as.
pub const UNTITLED: &str = "<untitled>";
/// The plane that opens at start-up.
pub const START_UP_PLANE: &str = "LifePlane";
pub const CHOICES: &str = "Choices";

/// Where a pattern comes from.
#[derive(Clone)]
pub enum Source {
    Library(&'static library::Lifeform),
    Disc(String),
}

impl Source {
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Library(own), Self::Library(other)) => own.name == other.name,
            (Self::Disc(own), Self::Disc(other)) => own == other,
            _ => false,
        }
    }
}

/// What a file declares itself to be. Any other is text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileType {
    Plane,
    Lifeform,
    Text,
}

impl FileType {
    /// The sprite of its icon.
    pub fn picture(self) -> &'static str {
        ["file-plane", "file-lifeform", "file-text"][self as usize]
    }
}

/// What a Save as box saves.
#[derive(Clone)]
pub enum Saving {
    /// The plane, and what is waiting for it to be safe.
    Plane(Option<Leave>),
    Lifeform(Pattern),
    /// The plane's cells, for other programs.
    Text,
}

impl Saving {
    /// The type of file that it makes.
    pub fn file_type(&self) -> FileType {
        match self {
            Self::Plane(_) => FileType::Plane,
            Self::Lifeform(_) => FileType::Lifeform,
            Self::Text => FileType::Text,
        }
    }
}

/// A Save as box, filled in.
#[derive(Clone)]
pub struct SaveRequest {
    pub saving: Saving,
    /// The directory that the icon was dragged to.
    pub directory: Option<String>,
    pub name: String,
    pub title: String,
    pub with_settings: bool,
}

/// The path of something in a directory.
pub fn child_of(directory: &str, name: &str) -> String {
    if directory.is_empty() { name.to_owned() } else { format!("{directory}/{name}") }
}

/// The directory that holds something, and its name there.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn failure(path: &str, verb: &str) -> String {
    format!("'{}' could not be {verb}", split(path).1)
}

/// The files, and how much memory a pattern read from one may take.
pub struct Files {
    pub drive: Drive,
    pub memory: usize,
}

impl Files {
    fn on_drive(path: &str) -> String {
        format!("{}/{path}", PROFILE.name).trim_end_matches('/').to_owned()
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        self.drive.open(&Self::on_drive(path))
    }

    fn save(
        &self,
        path: &str,
        contents: impl FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.drive.save(&Self::on_drive(path), contents).with_context(|| failure(path, "saved"))
    }

    /// Whether there is a file at a path.
    pub fn exists(&self, path: &str) -> bool {
        self.drive.exists(&Self::on_drive(path))
    }

    /// The user's files and directories in a directory.
    pub fn list(&self, directory: &str) -> Vec<Entry> {
        const MOST: usize = 2000;
        let mut entries = self.drive.list(&Self::on_drive(directory));
        entries.retain(|entry| child_of(directory, &entry.name) != CHOICES);
        entries.truncate(MOST);
        entries
    }

    /// The type that a file declares in its first lines.
    pub fn file_type(&self, source: &Source) -> FileType {
        let Source::Disc(path) = source else { return FileType::Lifeform };
        match self.open(path).ok().and_then(format::peek_kind) {
            Some(Kind::Plane) => FileType::Plane,
            Some(Kind::Lifeform) => FileType::Lifeform,
            _ => FileType::Text,
        }
    }

    /// Reads a pattern. An error names the file, but not where the disc is.
    pub fn read(&self, source: &Source) -> Result<Document> {
        match source {
            Source::Library(lifeform) => Ok(lifeform.document()),
            Source::Disc(path) => {
                let name = split(path).1;
                let file = self.open(path).with_context(|| failure(path, "opened"))?;
                Ok(format::read(file, name, self.memory)?)
            }
        }
    }

    /// The title that a file gives itself. A large one is not read, so that start-up stays quick.
    pub fn title(&self, path: &str) -> Option<String> {
        const LARGE: usize = 256 << 10;
        let document = format::read(self.open(path).ok()?.take(LARGE as u64), path, LARGE).ok()?;
        Some(document.title).filter(|title| !title.is_empty())
    }

    /// The start of a text file, with anything that is not text replaced.
    pub fn text(&self, path: &str) -> io::Result<String> {
        const LONGEST: u64 = 1 << 16;
        let mut bytes = Vec::new();
        self.open(path)?.take(LONGEST).read_to_end(&mut bytes)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    /// Copies a file or a directory. One of the library's becomes a Lifeform file.
    pub fn copy(&self, source: &Source, to: &str) -> Result<()> {
        match source {
            Source::Library(lifeform) => {
                let document = Document { kind: Some(Kind::Lifeform), ..lifeform.document() };
                self.write(to, &document, Format::Rle)
            }
            Source::Disc(from) => {
                let outcome = self.drive.copy(&Self::on_drive(from), &Self::on_drive(to));
                outcome.with_context(|| failure(from, "copied"))
            }
        }
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<()> {
        let outcome = self.drive.rename(&Self::on_drive(from), &Self::on_drive(to));
        outcome.with_context(|| failure(from, "renamed"))
    }

    pub fn delete(&self, path: &str) -> Result<()> {
        self.drive.delete(&Self::on_drive(path)).with_context(|| failure(path, "deleted"))
    }

    pub fn make_directory(&self, path: &str) -> Result<()> {
        self.drive.make_folder(&Self::on_drive(path)).with_context(|| failure(path, "made"))
    }

    /// Replaces a file whole or not at all.
    pub fn write(&self, path: &str, document: &Document, format: Format) -> Result<()> {
        self.save(path, |file| format::write(document, format, file))
    }

    /// The saved choices, or the defaults if there are none.
    pub fn choices(&self) -> Result<Choices> {
        const LONGEST: u64 = 1 << 16;
        let read = || match self.open(CHOICES) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(Choices::default())
            }
            file => toml::from_str(&io::read_to_string(file?.take(LONGEST))?)
                .map_err(|error| io::Error::other(error.message())),
        };
        read().context("The Choices file could not be read, so the standard choices are in use")
    }

    /// Writes the Choices file.
    pub fn save_choices(&self, choices: &Choices) -> Result<()> {
        let text = toml::to_string(choices)?;
        self.save(CHOICES, |file| file.write_all(text.as_bytes()))
    }
}

/// A way of letting go of the plane.
#[derive(Clone)]
pub enum Leave {
    Close,
    Quit,
    /// Quitting, and then starting the machine again.
    Shutdown,
    /// Opening the plane file at this path.
    Open(String),
}
