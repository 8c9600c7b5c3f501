//! A copy of a program's pattern, run a little ahead of it on the same grid.
//!
//! A program may pass thousands of generations between two frames, so what happened is read from
//! the copy. Nothing is told before the program has got there itself.

use super::{Event, Inventory};
use crate::format::Document;
use crate::life::analysis::{Fate, Study, Subject};
use crate::life::{Area, Cell, Edges, Grid};

/// Enough for a gun, for the rabbits, or for gliders to reach the edge of MacroLife's plane.
const EFFORT: u64 = 12_000_000;
const MEMORY: usize = 32 << 20;

pub struct Forecast {
    /// The generation that was copied.
    pub first: u64,
    /// Where the subject's (0,0) is in the program.
    centre: Cell,
    subject: Subject,
    study: Study,
    /// What the pattern comes to be made of.
    remains: Option<Inventory>,
}

impl Forecast {
    pub fn new(document: Document, world: Option<Area>) -> Self {
        let Document { cells, rule, grid, generation, .. } = document;
        let centre = world.map_or(Cell::ORIGIN, Area::centre);
        let grid = match world {
            Some(Area { width, height, .. }) => {
                Grid { width: width as u32, height: height as u32, edges: Edges::Dead }
            }
            // Ships escape on the largest plane, until one is seen to meet its edge.
            None if grid == Grid::FULL => grid,
            None => grid.bounded(),
        };
        let cells = cells.shifted(Cell::ORIGIN - centre);
        let subject = Subject { cells, rule, grid, memory: MEMORY };
        let study = Study::new(subject.clone(), EFFORT);
        Self { first: generation, centre, subject, study, remains: None }
    }

    /// Begins again with the edges in place, if they were left out.
    pub fn mind_edges(&mut self) {
        if self.subject.grid == Grid::FULL {
            self.subject.grid = Grid::FULL.bounded();
            (self.study, self.remains) = (Study::new(self.subject.clone(), EFFORT), None);
        }
    }

    /// Whether it must go further to tell of this generation, since a pattern is known to have
    /// settled only some time after it has.
    pub fn is_behind(&self, generation: u64) -> bool {
        let horizon = (generation - self.first).saturating_mul(2).saturating_add(256);
        !self.study.is_over() && self.study.generations() <= horizon
    }

    /// Whether it has found nothing, and the program has gone beyond all that it saw.
    pub fn has_failed(&self, generation: u64) -> bool {
        let is_passed = generation - self.first > self.study.generations();
        self.study.is_over() && self.study.fate().is_none() && is_passed
    }

    pub fn resume(&mut self) {
        self.study.resume();
        if let Some(Fate::Repeats { objects, .. } | Fate::Settles { objects, .. }) =
            self.study.fate().as_deref()
        {
            let origin = (self.first, self.centre);
            self.remains =
                objects.clone().map(|it| Inventory::new(it, self.subject.rule, origin, 0));
        }
    }

    pub fn population_at(&self, generation: u64) -> Option<u64> {
        self.study.population_at(generation.checked_sub(self.first)?)
    }

    /// What has happened by a generation.
    pub fn event(&self, generation: u64) -> Option<Event> {
        let (age, event) = match *self.study.fate()? {
            Fate::Dies(0) => return None,
            Fate::Dies(age) => (age, Event::Died(self.first + age)),
            Fate::Repeats { motion, .. } => (motion.period, Event::Repeats(motion)),
            Fate::Settles { at, period, .. } => {
                (at.max(1), Event::Settled { at: (at > 0).then(|| self.first + at), period })
            }
            Fate::Grows { .. } => (self.study.generations().div_ceil(2), Event::Grows),
        };
        (generation - self.first >= age).then_some(event)
    }

    /// What is left by a generation, if the pattern has settled.
    pub fn remains(&self, generation: u64) -> Option<&Inventory> {
        self.event(generation).and(self.remains.as_ref())
    }
}
