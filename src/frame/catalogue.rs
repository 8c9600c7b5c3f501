//! The patterns that the picker offers: the library's, and the files in the data folder.

use std::cell::OnceCell;
use std::io::Read;
use std::rc::Rc;

use anyhow::{Context as _, Result};

use crate::content::Exhibit;
use crate::disc::Drive;
use crate::format::library::{self, Claim, Group, Lifeform};
use crate::format::{self, Comment, Document};
use crate::life::{Area, Bitmap, Cell, Pattern, Rule};
use crate::workspace::Given;

/// The folder of the data folder that the picker lists.
pub const PATTERNS: &str = "patterns";
const MOST_FILES: usize = 500;
/// A larger file gets no picture, so that the picker opens at once.
const PICTURED_BYTES: usize = 256 << 10;
/// The most dots along a side of a picture.
const DOTS: i32 = 64;

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub enum Shelf {
    #[default]
    StartHere,
    Spaceships,
    Oscillators,
    Guns,
    Puffers,
    StillLifes,
    LongLived,
    Others,
    Files,
}

impl Shelf {
    /// In the picker's order, each with the message that names it.
    pub const ALL: [(Self, &str); 9] = [
        (Self::StartHere, "start-here"),
        (Self::Spaceships, "spaceships"),
        (Self::Oscillators, "oscillators"),
        (Self::Guns, "guns"),
        (Self::Puffers, "puffers"),
        (Self::StillLifes, "still-lifes"),
        (Self::LongLived, "long-lived"),
        (Self::Others, "others"),
        (Self::Files, "your-files"),
    ];

    fn of(lifeform: &Lifeform) -> Self {
        match (lifeform.claim, lifeform.group) {
            (Claim::StillLife, _) => Self::StillLifes,
            (Claim::Methuselah { .. } | Claim::Vanishes { .. }, _) => Self::LongLived,
            (_, Group::Spaceships) => Self::Spaceships,
            (_, Group::Oscillators) => Self::Oscillators,
            (_, Group::Guns) => Self::Guns,
            (_, Group::Puffers) => Self::Puffers,
            (_, Group::Others) => Self::Others,
        }
    }
}

/// What can be said of a pattern.
#[derive(Clone, Default)]
pub struct About {
    /// Its name in the library, under which it may have translations.
    pub name: Option<&'static str>,
    pub title: String,
    pub description: String,
    /// Who found it, and when.
    pub credit: String,
    pub rule: Rule,
}

impl About {
    pub fn of(given: &Given) -> Self {
        let Document { title, comments, rule, .. } = &given.document;
        let lifeform = given.name.as_deref().and_then(library::find);
        if let Some(lifeform) = lifeform.filter(|lifeform| lifeform.title == title) {
            return Self::of_lifeform(lifeform);
        }
        let (authors, others): (Vec<_>, Vec<_>) =
            comments.iter().partition(|comment| matches!(comment, Comment::Author(_)));
        let start = |text: &str, most| text[..text.floor_char_boundary(most)].to_owned();
        let joined = |comments: Vec<&Comment>| {
            Vec::from_iter(comments.iter().take(6).map(|comment| comment.text())).join(" ")
        };
        Self {
            name: None,
            title: start(
                if title.is_empty() { given.name.as_deref().unwrap_or_default() } else { title },
                80,
            ),
            description: start(&joined(others), 400),
            credit: start(&joined(authors), 80),
            rule: *rule,
        }
    }

    /// The part of the plane in which what it does is best seen, if it lies in `bounds`.
    pub fn room(&self, bounds: Area) -> Area {
        let (width, height) = match self.name.and_then(library::find).map(|lifeform| lifeform.claim)
        {
            Some(Claim::StillLife | Claim::Oscillator { .. }) => (0, 0),
            Some(Claim::Spaceship { .. } | Claim::Gun { .. } | Claim::Vanishes { .. }) => (36, 20),
            _ => (120, 80),
        };
        Area::around(bounds.centre(), width.max(bounds.width + 4), height.max(bounds.height + 4))
    }

    fn of_lifeform(lifeform: &'static Lifeform) -> Self {
        let credit = lifeform
            .finder
            .map(str::to_owned)
            .into_iter()
            .chain(lifeform.year.map(|year| year.to_string()));
        Self {
            name: Some(lifeform.name),
            title: lifeform.title.into(),
            description: lifeform.description.into(),
            credit: Vec::from_iter(credit).join(", "),
            rule: lifeform.rule,
        }
    }
}

enum Origin {
    Library(&'static Lifeform),
    /// With its path.
    File(Drive, String),
}

pub struct Entry {
    pub about: About,
    origin: Origin,
    picture: OnceCell<Option<Rc<Bitmap>>>,
}

impl Entry {
    pub fn open(&self, memory: usize) -> Result<Given> {
        Ok(match &self.origin {
            Origin::Library(lifeform) => {
                Given { document: lifeform.document(), name: Some(lifeform.name.into()) }
            }
            Origin::File(drive, path) => {
                let document =
                    format::read(drive.open(path).with_context(|| path.clone())?, path, memory)?;
                Given { document, name: Some(self.about.title.clone()) }
            }
        })
    }

    pub fn picture(&self) -> Option<Rc<Bitmap>> {
        let cells = || match &self.origin {
            Origin::Library(lifeform) => Some(lifeform.document().cells),
            Origin::File(drive, path) => {
                let mut start = Vec::new();
                drive.open(path).ok()?.take(PICTURED_BYTES as u64).read_to_end(&mut start).ok()?;
                let whole = Some(start).filter(|start| start.len() < PICTURED_BYTES)?;
                Some(format::read(&whole[..], path, 4 * PICTURED_BYTES).ok()?.cells)
            }
        };
        self.picture.get_or_init(|| picture(&cells()?)).clone()
    }
}

/// A dot for each cell, or for each square of cells if there are many.
pub fn picture(cells: &Pattern) -> Option<Rc<Bitmap>> {
    let bounds = cells.bounds()?;
    let to_dot = (bounds.width.max(bounds.height) + DOTS - 1) / DOTS;
    let dots = |length: i32| (length + to_dot - 1) / to_dot;
    let mut bitmap = Bitmap::new(dots(bounds.width), dots(bounds.height));
    for (start, length) in cells.runs() {
        let Cell { x, y, .. } = start - bounds.top_left();
        (x / to_dot..=(x + length - 1) / to_dot).for_each(|x| bitmap.add_word(x, y / to_dot, 1));
    }
    Some(Rc::new(bitmap))
}

#[derive(Default)]
pub struct Catalogue {
    /// The library's in its own order, and then the files.
    pub entries: Vec<Entry>,
    /// The entries of Start here.
    start: Vec<usize>,
    has_library: bool,
    /// What the curator asked for that is not there.
    pub faults: Vec<String>,
}

impl Catalogue {
    pub fn new(exhibit: &Exhibit, data: &Drive) -> Self {
        let entry = |about, origin| Entry { about, origin, picture: OnceCell::new() };
        let built_in = library::all()
            .iter()
            .map(|lifeform| entry(About::of_lifeform(lifeform), Origin::Library(lifeform)));
        let files =
            data.list(PATTERNS).into_iter().filter(|file| !file.is_folder).take(MOST_FILES).map(
                |file| {
                    let title =
                        file.name.rsplit_once('.').map_or(&*file.name, |(stem, _)| stem).to_owned();
                    entry(
                        About { title, ..About::default() },
                        Origin::File(data.clone(), format!("{PATTERNS}/{}", file.name)),
                    )
                },
            );
        let mut catalogue = Self {
            entries: built_in.chain(files).collect(),
            has_library: exhibit.library,
            ..Self::default()
        };
        for wanted in &exhibit.patterns {
            match catalogue.find(&wanted.name) {
                Some(index) => catalogue.start.push(index),
                None => {
                    catalogue.faults.push(format!("{}: no pattern {:?}", wanted.place, wanted.name))
                }
            }
        }
        catalogue
    }

    /// The position of a pattern by its name, its title or its file's name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.entries.iter().position(|entry| {
            let own = match &entry.origin {
                Origin::Library(lifeform) => lifeform.name,
                Origin::File(_, path) => &path[PATTERNS.len() + 1..],
            };
            own.eq_ignore_ascii_case(name) || entry.about.title.eq_ignore_ascii_case(name)
        })
    }

    /// The positions of the entries on a shelf.
    pub fn shelf(&self, shelf: Shelf) -> Vec<usize> {
        let is_on_it = |&index: &usize| match self.entries[index].origin {
            Origin::Library(lifeform) => self.has_library && Shelf::of(lifeform) == shelf,
            Origin::File(..) => shelf == Shelf::Files,
        };
        if shelf == Shelf::StartHere {
            self.start.clone()
        } else {
            (0..self.entries.len()).filter(is_on_it).collect()
        }
    }
}
