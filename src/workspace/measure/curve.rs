//! The population through a run of any length, in a fixed amount of memory.

use std::fmt::Write;

use crate::format::CSV_HEADING;

/// A run up to this long keeps every generation.
const SLOTS: u64 = 16_384;

/// A generation and its population.
pub type Reading = (u64, u64);

#[derive(Default)]
pub struct Curve {
    first: u64,
    /// Each slot holds one reading from 2 to this power generations.
    scale: u32,
    slots: Vec<Option<Reading>>,
    latest: Option<Reading>,
}

impl Curve {
    /// Oldest first. The last is the generation on show.
    pub fn readings(&self) -> impl Iterator<Item = Reading> + Clone {
        let earlier = self.slots.iter().flatten().copied();
        earlier.filter(|reading| Some(reading.0) < self.latest.map(|it| it.0)).chain(self.latest)
    }

    pub fn csv(&self) -> String {
        self.readings().fold(format!("{CSV_HEADING}\n"), |mut text, (generation, population)| {
            _ = writeln!(text, "{generation},{population}");
            text
        })
    }

    /// Takes the generation on show, and forgets any later ones.
    pub(super) fn show(&mut self, reading @ (generation, _): Reading) {
        if self.latest.is_none() || generation <= self.first {
            *self = Self { first: generation, ..Self::default() };
        }
        while (generation - self.first) >> self.scale >= SLOTS {
            self.slots = self.slots.chunks(2).map(|pair| pair[0].or(*pair.last()?)).collect();
            self.scale += 1;
        }
        let slot = ((generation - self.first) >> self.scale) as usize;
        self.slots.resize(slot + 1, None);
        self.slots[slot] = self.slots[slot].filter(|it| it.0 < generation).or(Some(reading));
        self.latest = Some(reading);
    }

    /// Adds the generations that it has room for, from `from` until one is not known, and gives the
    /// generation to go on from.
    pub(super) fn fill(&mut self, from: u64, population: impl Fn(u64) -> Option<u64>) -> u64 {
        let skipped = from.saturating_sub(self.first).div_ceil(1 << self.scale).min(SLOTS);
        let mut next = from;
        for (index, slot) in self.slots.iter_mut().enumerate().skip(skipped as usize) {
            let generation = self.first + ((index as u64) << self.scale);
            let Some(population) = population(generation) else { break };
            (*slot, next) = (Some((generation, population)), generation.saturating_add(1));
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_is_thinned_and_going_back_forgets_what_came_after() {
        let mut curve = Curve::default();
        (5..100_000).chain([u64::MAX]).for_each(|generation| curve.show((generation, 1)));
        assert_eq!(Vec::from_iter(curve.readings()), [(5, 1), (u64::MAX, 1)]);
        curve.fill(6, |generation| Some(generation % 7));
        assert_eq!(curve.readings().count() as u64, SLOTS + 1);

        [(5, 3), (6, 4), (8, 9), (9, 9), (8, 2)].into_iter().for_each(|it| curve.show(it));
        assert_eq!(curve.fill(7, |generation| (generation == 7).then_some(5)), 8);
        assert_eq!(curve.csv(), "generation,population\n5,3\n6,4\n7,5\n8,2\n");
    }
}
