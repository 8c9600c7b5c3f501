//! The built-in patterns: the files of `patterns/`, embedded in the binary.
//!
//! Each file is plain RLE that begins `#N` title, `#O` finder and year if known, `#C` description
//! and `#C Claim:`. Listing the library reads only those lines.

mod claim;
mod recognise;

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

pub use self::claim::Claim;
pub use self::recognise::recognise;
use super::{Document, read};
use crate::life::Rule;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/patterns");

/// One of MacroLife's five menus of Lifeforms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Group {
    Guns,
    Others,
    Puffers,
    Oscillators,
    Spaceships,
}

impl Group {
    /// Every group, in the menu's order.
    pub const ALL: [Self; 5] =
        [Self::Guns, Self::Others, Self::Puffers, Self::Oscillators, Self::Spaceships];

    /// The label of its menu.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Guns => "Guns",
            Self::Others => "Others",
            Self::Puffers => "Puffers",
            Self::Oscillators => "Oscillators",
            Self::Spaceships => "Spaceships",
        }
    }
}

/// A pattern in the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lifeform {
    /// What the command line calls it: `glider-gun`.
    pub name: &'static str,
    /// What a menu calls it, in at most 22 characters.
    pub title: &'static str,
    /// The menu that it is in.
    pub group: Group,
    /// Who found it, where that is on record.
    pub finder: Option<&'static str>,
    /// When, where that is on record.
    pub year: Option<u16>,
    /// A line about it, of at most 110 Latin-1 characters.
    pub description: &'static str,
    /// The rule that it is meant for.
    pub rule: Rule,
    /// Cells across.
    pub width: i32,
    /// Cells down.
    pub height: i32,
    /// What it does when run.
    pub claim: Claim,
    /// Its RLE file.
    pub text: &'static str,
}

impl Lifeform {
    /// Its cells, centred on (0,0), with its rule, title and description.
    pub fn document(&self) -> Document {
        let document = read(self.text.as_bytes(), self.name, usize::MAX);
        let mut document = document.expect("the tests read the whole library");
        document.comments.retain(|comment| !comment.text().starts_with("Claim: "));
        document
    }

    fn from_file(file: &'static File, group: Group) -> Option<Self> {
        let text = file.contents_utf8()?;
        let mut lines = text.lines().peekable();
        let mut field = |tag: &str| lines.next_if(|line| line.starts_with(tag))?.strip_prefix(tag);
        let title = field("#N ")?;
        let credit = field("#O ").unwrap_or_default();
        let finder = credit.trim_end_matches(|c: char| c.is_ascii_digit());
        let description = field("#C ")?;
        let claim = Claim::parse(field("#C Claim: ")?)?;
        let (width, rest) = field("x = ")?.split_once(", y = ")?;
        let (height, rule) = rest.split_once(", rule = ")?;
        Some(Self {
            name: file.path().file_stem()?.to_str()?,
            title,
            group,
            finder: Some(finder.trim_end_matches(", ")).filter(|finder| !finder.is_empty()),
            year: credit[finder.len()..].parse().ok(),
            description,
            rule: rule.parse().ok()?,
            width: width.parse().ok()?,
            height: height.parse().ok()?,
            claim,
            text,
        })
    }
}

/// Every Lifeform, by group and then by title.
pub fn all() -> &'static [Lifeform] {
    static ALL: LazyLock<Vec<Lifeform>> = LazyLock::new(|| {
        let in_group = |group: Group| {
            let files = FILES.get_dir(group.name().to_lowercase()).into_iter().flat_map(Dir::files);
            files.filter_map(move |file| Lifeform::from_file(file, group))
        };
        let mut all: Vec<_> = Group::ALL.into_iter().flat_map(in_group).collect();
        all.sort_by_key(|lifeform| (lifeform.group, lifeform.title));
        all
    });
    &ALL
}

/// The Lifeform with this name or title, in either case.
pub fn find(name: &str) -> Option<&'static Lifeform> {
    let is_it = |known: &str| known.eq_ignore_ascii_case(name);
    all().iter().find(|lifeform| is_it(lifeform.name) || is_it(lifeform.title))
}

/// The Lifeforms in a table whose lines are a machine's name for one and then the library's.
/// A line that starts with `#` is a comment.
pub fn listed_in(table: &'static str) -> impl Iterator<Item = (&'static str, &'static Lifeform)> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let entry = line.split_once(' ').and_then(|(own, name)| Some((own, find(name.trim())?)));
        entry.expect("the tests read every table")
    })
}

/// The name most like one that is not in the library, unless none is much like it.
pub fn nearest(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    let likeness = |known: &str| {
        let part = name.len() >= 3 && known.contains(&name);
        strsim::normalized_damerau_levenshtein(known, &name) + if part { 0.5 } else { 0.0 }
    };
    let scored = all().iter().map(|lifeform| (likeness(lifeform.name), lifeform.name));
    let (score, nearest) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score >= 0.5).then_some(nearest)
}
