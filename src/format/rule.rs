//! Rules and bounded grids in Golly's notation.

use std::fmt::{self, Display};
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::error::{excerpt, one_line};
use super::lines::after;
use crate::life::{Edges, Grid, Neighbours, Rule};

/// A rule or grid that cannot be run, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("invalid rule \"{0}\": write birth and survival counts of 0 to {1}, as in B3/S23")]
    Invalid(String, u32),
    #[error("multi-state or unknown rule {0}: only two-state rules such as B3/S23 can run")]
    Named(String),
    #[error("multi-state rule {0}: only two-state rules such as B3/S23 can run")]
    MultiState(String),
    #[error("non-totalistic rule {0}: only rules that count neighbours, such as B3/S23, can run")]
    NonTotalistic(String),
    #[error("B0 rule {0}: birth with no neighbours would fill the whole plane")]
    BirthOnZero(String),
    #[error("unsupported grid {0}: use Tw,h (a torus) or Pw,h (dead edges), up to 65536 a side")]
    Grid(String),
}

/// A rule with the grid that it runs on, written `B3/S23` or `B3/S23:T31,20`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleOnGrid {
    /// The part before the colon.
    pub rule: Rule,
    /// The part after it.
    pub grid: Grid,
}

/// The neighbourhoods that have a suffix. Any other needs a `MAP`.
const SUFFIXES: [(Neighbours, &str); 3] =
    [(Neighbours::VON_NEUMANN, "V"), (Neighbours::HEXAGONAL, "H"), (Neighbours::MOORE, "")];

/// The full plane with its edges joined. Golly would take `T0,0` for an endless one.
const FULL_TORUS: Grid = Grid { edges: Edges::Wrap, ..Grid::FULL };
const FULL_TORUS_TEXT: &str = "T65536,65536";

impl RuleOnGrid {
    /// The older notation, survival first, that Life 1.05 uses: `23/36`.
    pub(super) fn in_digits(self) -> String {
        let text = self.to_string();
        let Some((birth, rest)) = text.strip_prefix('B').and_then(|rest| rest.split_once("/S"))
        else {
            return text;
        };
        let suffixes = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        format!("{}/{birth}{suffixes}", &rest[..rest.len() - suffixes.len()])
    }
}

impl Display for RuleOnGrid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rule = self.rule;
        match self.grid {
            Grid::FULL => write!(f, "{rule}"),
            FULL_TORUS => write!(f, "{rule}:{FULL_TORUS_TEXT}"),
            Grid { width, height, edges: Edges::Wrap } => write!(f, "{rule}:T{width},{height}"),
            Grid { width, height, edges: Edges::Dead } => write!(f, "{rule}:P{width},{height}"),
        }
    }
}

impl FromStr for RuleOnGrid {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (rule, grid) = text.split_once(':').unwrap_or((text, "P0"));
        let unsupported = || RuleError::Grid(shown(grid));
        Ok(Self { rule: rule.parse()?, grid: parse_grid(grid.trim()).ok_or_else(unsupported)? })
    }
}

fn parse_grid(text: &str) -> Option<Grid> {
    if text == FULL_TORUS_TEXT {
        return Some(FULL_TORUS);
    }
    let torus = after("T", text).map(|size| (Edges::Wrap, size));
    let (edges, size) = torus.or(after("P", text).map(|size| (Edges::Dead, size)))?;
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side <= Grid::MAX_SIDE);
    Some(Grid { width: side(width)?, height: side(height)?, edges })
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = |counts: u16| -> String {
            ('0'..='8').zip(0..).filter(|(_, n)| counts >> n & 1 != 0).map(|(c, _)| c).collect()
        };
        f.pad(&match SUFFIXES.iter().find(|(neighbours, _)| *neighbours == self.neighbours()) {
            Some((_, suffix)) => {
                format!("B{}/S{}{suffix}", digits(self.birth()), digits(self.survival()))
            }
            None => format!("MAP{}", STANDARD_NO_PAD.encode(map_of(*self, Neighbours::MOORE))),
        })
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        if let Some(map) = after("MAP", text.trim()) {
            return parse_map(map, shown(text));
        }
        let plain = text.to_ascii_uppercase().replace(char::is_whitespace, "");
        match plain.strip_suffix("HISTORY").unwrap_or(&plain) {
            "LIFE" | "CONWAY" => Ok(Self::CONWAY),
            "HIGHLIFE" => Ok(Self::HIGHLIFE),
            counts => parse_counts(counts, shown(text)),
        }
    }
}

/// Whether a rule such as LifeHistory marks cells with extra states, of which the odd ones live.
pub(super) fn has_history(rule: &str) -> bool {
    rule.to_ascii_uppercase().contains("HISTORY")
}

fn shown(text: &str) -> String {
    one_line(&excerpt(text.trim()))
}

fn parse_counts(text: &str, name: String) -> Result<Rule, RuleError> {
    let (neighbours, text) = (SUFFIXES.iter())
        .find_map(|&(neighbours, suffix)| Some((neighbours, text.strip_suffix(suffix)?)))
        .unwrap_or((Neighbours::MOORE, text));
    let most = neighbours.bits().count_ones();
    let halves = match text.split_once(['/', '_']) {
        None => text.rfind(['B', 'S']).filter(|_| text.len() > 1).map(|at| text.split_at(at)),
        halves => halves,
    };
    let Some((first, second)) = halves else { return Err(diagnose(text, name, most)) };
    let birth_first = first.starts_with('B') || second.starts_with('S');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let counts = |half: &str, letter| {
        half.strip_prefix(letter).unwrap_or(half).chars().try_fold(0, |counts, digit| {
            Some(counts | 1 << digit.to_digit(10).filter(|&count| count <= most)?)
        })
    };
    match counts(birth, 'B').zip(counts(survival, 'S')) {
        Some((birth, survival)) => {
            Rule::new(birth, survival, neighbours).ok_or(RuleError::BirthOnZero(name))
        }
        None => Err(diagnose(text, name, most)),
    }
}

/// The family of a rule that is not plain counts.
fn diagnose(text: &str, name: String, most: u32) -> RuleError {
    let only = |letters: &str| text.chars().all(|c| c.is_ascii_digit() || letters.contains(c));
    let has_counts = text.trim_start_matches(['B', 'S', 'G', '/']).starts_with(char::is_numeric);
    if has_counts && (text.matches('/').count() == 2 || text.contains('G') && only("BSG/")) {
        RuleError::MultiState(name)
    } else if has_counts && !only("BS/_-") && only("BS/_-CEKAINYQJRTWZOMP") {
        RuleError::NonTotalistic(name)
    } else if text.starts_with(char::is_alphabetic) && !only("BS/_-") {
        RuleError::Named(name)
    } else {
        RuleError::Invalid(name, most)
    }
}

/// What the centre, and each neighbour in `frame`, adds to the number of an arrangement of cells:
/// one bit each in reading order, the first highest.
fn map_places(frame: Neighbours) -> (usize, impl Iterator<Item = (Neighbours, usize)>) {
    let neighbours = frame.bits().count_ones();
    let centre = 1 << (neighbours / 2);
    let places = (0..=neighbours).rev().map(|bit| 1 << bit).filter(move |&place| place != centre);
    (centre, frame.iter().zip(places))
}

/// Golly's table of outcomes, with a bit for each arrangement of a cell and its `frame`.
fn map_of(rule: Rule, frame: Neighbours) -> Vec<u8> {
    let (centre, places) = map_places(frame);
    let counted = places.filter(|&(cell, _)| rule.neighbours().contains(cell));
    let counted: usize = counted.map(|(_, place)| place).sum();
    let lives = |cells: usize| rule.next(cells & centre != 0, (cells & counted).count_ones());
    let byte = |first| (first..first + 8).fold(0, |byte, cells| byte << 1 | u8::from(lives(cells)));
    (0..2 << frame.bits().count_ones()).step_by(8).map(byte).collect()
}

/// Takes the neighbours and counts from the table, and sees whether they rebuild it.
fn parse_map(text: &str, name: String) -> Result<Rule, RuleError> {
    let map = STANDARD_NO_PAD.decode(text.trim_end_matches('=')).unwrap_or_default();
    let fits = |frame: &Neighbours| map.len() * 8 == 2 << frame.bits().count_ones();
    let Some(frame) = SUFFIXES.map(|(frame, _)| frame).into_iter().find(fits) else {
        return Err(RuleError::Invalid(name, 8));
    };
    let lives = |cells: usize| map[cells / 8] << (cells % 8) & 0x80 != 0;
    let (centre, places) = map_places(frame);
    let matters =
        |place: usize| (0..map.len() * 8).any(|cells| lives(cells) != lives(cells ^ place));
    let (cells, places): (Vec<_>, Vec<_>) = places.filter(|&(_, at)| matters(at)).unzip();
    let counts = |centre: usize| {
        let lives_with = |count: usize| lives(centre + places[..count].iter().sum::<usize>());
        (0..=places.len()).map(|count| u16::from(lives_with(count)) << count).sum()
    };
    match Rule::new(counts(0), counts(centre), cells.into_iter().collect()) {
        Some(rule) if map_of(rule, frame) == map => Ok(rule),
        Some(_) => Err(RuleError::NonTotalistic(name)),
        None => Err(RuleError::BirthOnZero(name)),
    }
}
