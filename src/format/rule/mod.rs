//! Rules and bounded grids in Golly's notation, and the other ways in which people write them.

mod letters;
mod map;
mod range;

use std::fmt::{self, Display};
use std::str::FromStr;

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
    #[error("invalid rule \"{0}\": {1} neighbours have no shape called {2}")]
    Letter(String, u32, char),
    #[error("rule {0} has letters on a hexagonal or von Neumann grid: write it as a MAP")]
    LettersOffMoore(String),
    #[error("invalid rule \"{0}\": MAP takes 86, 22 or 6 characters of base 64")]
    Map(String),
    #[error("Larger than Life rule {0}: only a range of 1, with NM or NN, can run")]
    Range(String),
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

/// Names in common use, in capitals and with only their letters and digits.
const NAMES: [(&[&str], &str); 34] = [
    (&["LIFE", "CONWAY", "CONWAYSLIFE", "CONWAYLIFE", "GAMEOFLIFE", "CONWAYSGAMEOFLIFE"], "B3/S23"),
    (&["2X2"], "B36/S125"),
    (&["34LIFE"], "B34/S34"),
    (&["AMOEBA"], "B357/S1358"),
    (&["ANNEAL"], "B4678/S35678"),
    (&["ASSIMILATION"], "B345/S4567"),
    (&["COAGULATIONS"], "B378/S235678"),
    (&["CORAL"], "B3/S45678"),
    (&["DAYNIGHT", "DAYANDNIGHT"], "B3678/S34678"),
    (&["DIAMOEBA"], "B35678/S5678"),
    (&["DOTLIFE"], "B3/S023"),
    (&["DRYLIFE"], "B37/S23"),
    (&["EIGHTLIFE"], "B3/S238"),
    (&["FLOCK"], "B3/S12"),
    (&["GNARL"], "B1/S1"),
    (&["HIGHLIFE"], "B36/S23"),
    (&["HONEYLIFE"], "B38/S238"),
    (&["JUSTFRIENDS"], "B2-a/S12"),
    (&["LEAPLIFE"], "B2n3/S23-q"),
    (&["LIFEWITHOUTDEATH", "FLAKES"], "B3/S012345678"),
    (&["LIVEFREEORDIE"], "B2/S0"),
    (&["LONGLIFE"], "B345/S5"),
    (&["LOWDEATH"], "B368/S238"),
    (&["MAZE"], "B3/S12345"),
    (&["MAZECTRIC"], "B3/S1234"),
    (&["MORLEY", "MOVE"], "B368/S245"),
    (&["PEDESTRIANLIFE"], "B38/S23"),
    (&["PSEUDOLIFE"], "B357/S238"),
    (&["REPLICATOR"], "B1357/S1357"),
    (&["SEEDS"], "B2/S"),
    (&["SERVIETTES"], "B234/S"),
    (&["STAINS"], "B3678/S235678"),
    (&["TLIFE"], "B3/S2-i34q"),
    (&["WALLEDCITIES"], "B45678/S2345"),
];

/// The endings of rules that mark cells with extra states, of which the odd ones live.
const MARKING: [&str; 2] = ["HISTORY", "SUPER"];

impl RuleOnGrid {
    /// The older notation, survival first, that Life 1.05 uses: `23/36`.
    pub(super) fn in_digits(self) -> String {
        let text = self.to_string();
        let Some((birth, rest)) = text.strip_prefix('B').and_then(|rest| rest.split_once("/S"))
        else {
            return text;
        };
        let suffixes = rest.trim_start_matches(|c| !matches!(c, 'V' | 'H' | ':'));
        format!("{}/{birth}{suffixes}", &rest[..rest.len() - suffixes.len()])
    }
}

impl Display for RuleOnGrid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rule = self.rule;
        match self.grid {
            Grid::FULL => write!(f, "{rule}"),
            Grid::TORUS => write!(f, "{rule}:T{0},{0}", Grid::MAX_SIDE),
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
    let torus = after("T", text).map(|size| (Edges::Wrap, size));
    let (edges, size) = torus.or(after("P", text).map(|size| (Edges::Dead, size)))?;
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    let side = |text: &str| {
        // A torus may be joined with a shift, and a shift of 0 is none.
        let (side, shift) = text.split_once(['+', '-']).unwrap_or((text, "0"));
        let side = side.trim().parse().ok().filter(|&side| side <= Grid::MAX_SIDE);
        side.filter(|_| shift.trim().parse() == Ok(0))
    };
    Some(match (side(width)?, side(height)?, edges) {
        (0, 0, _) => Grid::FULL,
        (Grid::MAX_SIDE, Grid::MAX_SIDE, Edges::Wrap) => Grid::TORUS,
        (width, height, edges) => Grid { width, height, edges },
    })
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = |counts: u16| -> String {
            ('0'..='8').zip(0..).filter(|(_, n)| counts >> n & 1 != 0).map(|(c, _)| c).collect()
        };
        let suffix = SUFFIXES.iter().find(|(neighbours, _)| *neighbours == self.neighbours());
        f.pad(&match (self.counts(), suffix) {
            (Some(counts), Some((_, suffix))) => {
                format!("B{}/S{}{suffix}", digits(counts.birth), digits(counts.survival))
            }
            _ if self.is_isotropic() => {
                format!("B{}/S{}", letters::write(self, false), letters::write(self, true))
            }
            _ => format!("MAP{}", map::write(self)),
        })
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let name = shown(text);
        if let Some(table) = after("MAP", text.trim()) {
            return map::parse(without_marking(table).unwrap_or(table), name);
        }
        let plain = text.to_ascii_uppercase().replace(char::is_whitespace, "");
        let plain = match without_marking(&plain) {
            Some("") => return Ok(Self::CONWAY),
            bare => bare.unwrap_or(&plain),
        };
        let word = plain.replace(['&', '-', '_', '\'', '\u{2019}'], "");
        match NAMES.iter().find(|(names, _)| names.contains(&word.as_str())) {
            Some((_, rule)) => rule.parse(),
            None if range::is_one(plain) => range::parse(plain, name),
            None => parse_counts(plain, name),
        }
    }
}

/// The rest of a rule that ends with one of [`MARKING`].
fn without_marking(rule: &str) -> Option<&str> {
    MARKING.iter().find_map(|ending| {
        let (rest, end) = rule.split_at_checked(rule.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(rest)
    })
}

/// Whether a rule such as LifeHistory or LifeSuper, with or without a grid, marks cells with extra
/// states, of which the odd ones live.
pub(super) fn has_history(rule: &str) -> bool {
    without_marking(rule.split(':').next().unwrap_or(rule).trim()).is_some()
}

fn shown(text: &str) -> String {
    one_line(&excerpt(text.trim()))
}

/// Splits off the number of states of a rule in Generations notation: `23/3/2`, `B3/S23/C2` or
/// `G2B3S23`.
fn split_states(text: &str) -> Option<(&str, u32)> {
    let (rule, states) = if let Some(rest) = text.strip_prefix('G') {
        let (states, rule) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        (rule.trim_start_matches('/'), states)
    } else if text.matches('/').count() == 2 {
        text.rsplit_once('/')?
    } else {
        text.rsplit_once('G')?
    };
    Some((rule, states.trim_start_matches(['C', 'G']).parse().ok()?))
}

fn parse_counts(text: &str, name: String) -> Result<Rule, RuleError> {
    let (neighbours, text) = (SUFFIXES.iter())
        .find_map(|&(neighbours, suffix)| Some((neighbours, text.strip_suffix(suffix)?)))
        .unwrap_or((Neighbours::MOORE, text));
    let text = match split_states(text) {
        Some((rule, 2)) => rule,
        Some((_, 3..)) => return Err(RuleError::MultiState(name)),
        _ => text,
    };
    let halves = match text.split_once(['/', '_']) {
        None => text.rfind(['B', 'S']).filter(|_| text.len() > 1).map(|at| text.split_at(at)),
        halves => halves,
    };
    let unreadable = |name| {
        let is_counts = text.chars().all(|c| c.is_ascii_digit() || "BS/_-".contains(c));
        if text.starts_with(char::is_alphabetic) && !is_counts {
            RuleError::Named(name)
        } else {
            RuleError::Invalid(name, neighbours.count())
        }
    };
    let Some((first, second)) = halves else { return Err(unreadable(name)) };
    let birth_first = first.starts_with('B') || second.starts_with('S');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let terms = |half: &str, letter| {
        letters::terms(half.strip_prefix(letter).unwrap_or(half), neighbours.count())
    };
    let Some((birth, survival)) = terms(birth, 'B').zip(terms(survival, 'S')) else {
        return Err(unreadable(name));
    };
    letters::rule_of([&birth, &survival], neighbours, name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(text: &str) -> String {
        text.parse::<RuleOnGrid>().map_or_else(|error| error.to_string(), |rule| rule.to_string())
    }

    #[test]
    fn each_notation_prints_as_golly_would() {
        for (texts, rule) in [
            ("History LifeSuper b3s23super B3aceijknqry/S23 Conway's_Life", "B3/S23"),
            ("23/3/2 B3/S23/C2 g2b3s23 B3/S23G2", "B3/S23"),
            ("R1,C0,M0,S2..3,B3..3,NM R1,C2,M1,S3..4,B3..3,NM R1,C2,S2-3,B3", "B3/S23"),
            ("R1,C2,S1,3,B1,3,NN", "B13/S13V"),
            ("Day&Night day-and-night DayNightHistory", "B3678/S34678"),
            ("2x2", "B36/S125"),
            ("tlife b3s2ceakn34q 2-i34q/3 B3/S2-I34QSuper", "B3/S2-i34q"),
            ("B4-aceijk/S4-aceij", "B4nqrtwyz/S4-aceij"),
            ("B1-c2-cei/S08", "B1e2akn/S08"),
            ("MAPZplmmA==", "MAPZplmmA"),
            ("B3/S23:T30+0,20 LifeSuper:T30,20-0", "B3/S23:T30,20"),
            ("B3/S23:P65536,65536", "B3/S23:P65536,65536"),
        ] {
            texts.split(' ').for_each(|text| assert_eq!(printed(text), rule, "{text}"));
        }
        NAMES.iter().for_each(|&(names, rule)| assert_eq!(printed(names[0]), rule));
        assert!(has_history("lifesuper:T9,9") && has_history("History") && !has_history("Life"));
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (text, cause) in [
            ("B2z/S23", "2 neighbours have no shape called z"),
            ("B3-/S23", "invalid rule"),
            ("B2o/S2m34H", "hexagonal"),
            ("B02a/S", "B0 rule"),
            ("345/2/4", "multi-state rule"),
            ("R1,C3,M0,S2..3,B3..3,NM", "multi-state rule"),
            ("R5,C0,M1,S34..58,B34..45,NM", "only a range of 1"),
            ("MAPgAAAAA", "B0 rule"),
            ("MAPAAA", "base 64"),
            ("WireWorld", "unknown rule"),
            ("B3/S23:T30+1,20", "unsupported grid"),
        ] {
            assert!(printed(text).contains(cause), "{text}: {}", printed(text));
        }
    }
}
