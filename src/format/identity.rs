//! What `retrolife identify` says of a pattern.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::apgcode::Encoder;
use super::library::recognise;
use crate::life::Rule;
use crate::life::analysis::{Fate, Object, Study, Subject, tally};

/// No pattern in the library has more cells.
const MOST_NAMED: u64 = 10_000;

/// The fields of `identify --json`, which `docs/measuring.md` describes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Identity {
    pub pattern: String,
    pub kind: &'static str,
    pub period: Option<u64>,
    pub displacement: Option<[i32; 2]>,
    pub settles_at: Option<u64>,
    pub population: Option<u64>,
    pub name: Option<&'static str>,
    pub apgcode: Option<String>,
    pub census: Option<Census>,
    /// How many generations were run.
    #[serde(skip)]
    pub generations: u64,
}

/// Each kind of object's apgcode, its name in the library and its number, the commonest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census(pub Vec<(String, Option<&'static str>, u64)>);

impl Census {
    fn of(objects: &[Object], rule: Rule, encoder: &Encoder) -> Self {
        let mut kinds = BTreeMap::new();
        for (cycle, count) in tally(objects) {
            let name = || recognise(&cycle.phases, rule).map(|lifeform| lifeform.title);
            kinds.entry(encoder.code(cycle)).or_insert_with(|| (name(), 0)).1 += count;
        }
        let mut kinds = Vec::from_iter(kinds.into_iter().map(|(code, it)| (code, it.0, it.1)));
        kinds.sort_by_key(|&(.., count)| Reverse(count));
        Self(kinds)
    }
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(code, _, count)| (code, count)))
    }
}

impl Identity {
    /// For a pattern of which nothing has been found out.
    pub fn unknown(pattern: String) -> Self {
        Self { pattern, kind: "unknown", ..Self::default() }
    }

    /// What a study of `subject` has found.
    pub fn new(pattern: String, subject: &Subject, study: &Study) -> Self {
        let (rule, encoder) = (subject.rule, Encoder::new(subject.rule));
        let title = |phases: &[_]| recognise(phases, rule).map(|lifeform| lifeform.title);
        let mut it =
            Self { generations: study.generations().saturating_sub(1), ..Self::unknown(pattern) };
        if subject.cells.population() <= MOST_NAMED {
            it.name = title(&[subject.cells.cells().collect()]);
        }
        let census = |objects: &Option<Vec<_>>| Some(Census::of(objects.as_ref()?, rule, &encoder));
        match study.fate().as_deref() {
            None => {}
            Some(Fate::Repeats { motion, whole, objects }) => {
                it.kind = match motion {
                    _ if motion.is_still() => "still life",
                    _ if motion.is_moving() => "spaceship",
                    _ => "oscillator",
                };
                (it.period, it.settles_at) = (Some(motion.period), Some(0));
                it.displacement = Some([motion.shift.x, motion.shift.y]);
                it.name = it.name.or_else(|| title(&whole.as_ref()?.phases));
                it.apgcode = whole.as_ref().map(|whole| encoder.code(whole));
                it.census = match (&it.apgcode, objects.as_deref()) {
                    (Some(code), Some([_])) => Some(Census(vec![(code.clone(), it.name, 1)])),
                    _ => census(objects),
                };
            }
            Some(&Fate::Dies(at)) => {
                (it.kind, it.settles_at, it.census) = ("dies", Some(at), Some(Census::default()));
            }
            Some(Fate::Settles { at, period, objects }) => {
                (it.kind, it.settles_at, it.period) = ("settles", Some(*at), Some(*period));
                it.census = census(objects);
            }
            Some(&Fate::Grows { period }) => (it.kind, it.period) = ("grows", period),
        }
        it.population = it.settles_at.and_then(|at| study.population_at(at));
        it
    }
}

impl Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: ", self.pattern)?;
        self.name.iter().try_for_each(|name| write!(f, "{name}, "))?;
        f.write_str(self.kind)?;
        match (self.kind, self.settles_at) {
            ("dies" | "settles", Some(at)) => write!(f, " at generation {at}")?,
            ("unknown", _) if self.generations == 0 => write!(f, " (too large to follow)")?,
            ("unknown", _) => write!(f, " after {} generations", self.generations)?,
            _ => {}
        }
        if let Some(period) = self.period.filter(|_| self.kind != "still life") {
            write!(f, ", period {period}")?;
        }
        if let Some([dx, dy]) = self.displacement.filter(|&shift| shift != [0, 0]) {
            write!(f, ", moves ({dx},{dy})")?;
        }
        if let Some(population) = self.population.filter(|&population| population > 0) {
            write!(f, ", population {population}")?;
        }
        self.apgcode.iter().try_for_each(|code| write!(f, ", {code}"))?;
        let kinds = self.census.as_ref().map_or(&[][..], |census| &census.0);
        if self.apgcode.is_none() || !matches!(kinds, [(.., 1)]) {
            for (index, (code, name, count)) in kinds.iter().enumerate() {
                let separator = if index == 0 { ':' } else { ',' };
                write!(f, "{separator} {count} × {}", name.unwrap_or(code))?;
            }
        }
        Ok(())
    }
}
