//! The tours, challenges and attract loop on offer: the built-in ones, and a curator's own.

use std::rc::Rc;

use anyhow::{Context, Result, bail};

use crate::content::{Exhibit, Named, built_in, noting};
use crate::disc::Drive;
use crate::format;
use crate::frame::PATTERNS;
use crate::program::Profile;
use crate::script::{Opener, Script};
use crate::workspace::Given;

/// The built-in scripts come in this order.
const ORDER: &[&str] = &[
    "rules",
    "fastlife",
    "winlife",
    "macrolife",
    "eras",
    "giants",
    "lesson",
    "interfaces",
    "predict",
    "stand-still",
    "blink",
    "vanish",
    "build-a-glider",
    "save-the-gun",
    "last-100",
    "three-eras",
    "spacefiller",
    "gun",
    "ages",
    "puffer",
    "acorn",
    "galaxy",
];
/// The most memory that a pattern in a tour may take.
const PATTERN_MEMORY: usize = 24 << 20;

#[derive(Clone)]
pub struct Tour {
    /// The stem of its file's name.
    pub name: String,
    /// The comment on its first line, or else its name.
    pub title: String,
    pub script: Rc<Script>,
}

impl Tour {
    /// Errors call it `source`.
    pub fn parse(name: &str, source: &str, text: &str) -> Result<Self> {
        Self::parse_among(name, source, text, &|_| None)
    }

    fn parse_among(name: &str, source: &str, text: &str, open: Opener) -> Result<Self> {
        let title =
            text.lines().next().and_then(|line| line.strip_prefix('#')).map_or(name, str::trim);
        Ok(Self {
            name: name.to_owned(),
            title: title.to_owned(),
            script: Rc::new(Script::parse_among(source, text, open)?),
        })
    }

    /// Whether it keeps to these programs. A name that is no program's is left for it to fail on.
    fn suits(&self, programs: &[&Profile]) -> bool {
        let has = |programs: &[&Profile], name: &str| programs.iter().any(|own| own.name == name);
        self.script.keeps_to(|name| {
            name.map_or(programs.len() > 1, |name| {
                has(programs, name) || !has(super::PROGRAMS, name)
            })
        })
    }
}

/// Opens a pattern file that a script names, from the first of these folders of the data folder
/// that has it. `None` if none has.
pub fn open_beside(
    name: &str,
    folders: &[&str],
    data: &Drive,
    memory: usize,
) -> Option<Result<Given>> {
    let paths = folders
        .iter()
        .chain(&[PATTERNS])
        .flat_map(|folder| ["", ".rle"].map(|end| format!("{folder}/{name}{end}")));
    let (file, path) = paths.into_iter().find_map(|path| Some((data.open(&path).ok()?, path)))?;
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
    Some(
        format::read(file, &path, memory)
            .map(|document| Given { document, name: Some(stem) })
            .map_err(Into::into),
    )
}

/// The built-in scripts of a folder, then any other `NAME.script` that the data folder has there.
/// A file with the name of a built-in one replaces it, and one with no commands hides it.
fn load(folder: &str, data: &Drive, faults: &mut Vec<String>) -> Vec<Tour> {
    let parse = |(name, text)| Tour::parse(name, name, text).expect("the tests play every tour");
    let mut tours: Vec<_> = built_in(&format!("en/{folder}")).map(parse).collect();
    tours.sort_by_key(|tour| ORDER.iter().position(|name| *name == tour.name));
    for (name, path) in data.files_in(folder, ".script") {
        let open = |name: &str| open_beside(name, &[folder], data, PATTERN_MEMORY);
        let own = data
            .read_text(&path)
            .map_err(Into::into)
            .and_then(|text| Tour::parse_among(&name, &path, &text, &open));
        match (noting(own, faults), tours.iter_mut().find(|tour| tour.name == name)) {
            (Some(own), Some(built_in)) => *built_in = own,
            (own, _) => tours.extend(own),
        }
    }
    tours.retain(|tour| !tour.script.is_empty());
    tours
}

fn find(name: &str, tours: &[Tour]) -> Result<Tour> {
    let names = || Vec::from_iter(tours.iter().map(|tour| &*tour.name)).join(", ");
    let found = tours.iter().find(|tour| tour.name == name.to_lowercase());
    found.cloned().with_context(|| format!("no tour {name:?}; the tours are {}", names()))
}

pub struct Tours {
    /// Every tour and challenge, and then every part of the attract loop.
    pub all: Vec<Tour>,
    /// The tours on offer, and then the challenges.
    pub offered: Vec<Tour>,
    pub challenges_from: usize,
    pub attract: Vec<Tour>,
}

impl Tours {
    pub fn load(
        data: &Drive,
        exhibit: &Exhibit,
        programs: &[&Profile],
        faults: &mut Vec<String>,
    ) -> Self {
        let (tours, excerpts) = (load("tours", data, faults), load("attract", data, faults));
        let mut all = [&tours[..], &excerpts[..]].concat();
        let mut listed = |names: &Option<Vec<Named>>, usual: Vec<&Tour>| {
            let find = |named: &Named| {
                noting(find(&named.name, &all).context(named.place.clone()), faults)
            };
            let mut chosen = names.as_ref().map_or(usual.into_iter().cloned().collect(), |names| {
                Vec::from_iter(names.iter().filter_map(find))
            });
            // A kiosk that stays in one program has no use for tours of the others.
            chosen.retain(|tour| tour.suits(programs));
            chosen
        };
        let (challenges, plain): (Vec<_>, Vec<_>) =
            tours.iter().partition(|tour| tour.script.has_task());
        let curators = plain.iter().copied().filter(|tour| !ORDER.contains(&&*tour.name));
        let attract = listed(&exhibit.attract, excerpts.iter().chain(curators).collect());
        let (offered, challenges) =
            (listed(&exhibit.tours, plain), listed(&exhibit.challenges, challenges));
        all.retain(|tour| tour.suits(programs));
        Self {
            all,
            challenges_from: offered.len(),
            offered: [offered, challenges].concat(),
            attract,
        }
    }

    /// The tour with this name. One whose file has a fault is refused with that, even if a built-in
    /// one has taken its place.
    pub fn find(&self, name: &str, faults: &[String]) -> Result<Tour> {
        let file = format!("tours/{name}.script").to_lowercase();
        if let Some(fault) = faults.iter().find(|fault| fault.to_lowercase().starts_with(&file)) {
            bail!("{fault}");
        }
        find(name, &self.all)
    }
}
