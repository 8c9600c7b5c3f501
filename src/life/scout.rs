//! A copy of a plane that runs on ahead of it, as fast as it can, towards a far generation.

use super::{Budget, Grid, Pattern, Plane, Rule, Universe};

/// The work, for each of the plane's tiles, beside which bringing the cells back costs little.
const WORK_PER_TILE: u64 = 50_000;

/// A universe that started from a plane's cells.
#[derive(Clone, Debug)]
pub struct Scout {
    /// `None` once it has given up for want of memory.
    universe: Option<Universe>,
    memory: usize,
    /// The plane's generation at the start.
    first: u64,
    /// The universe's work at its last report.
    reported: u64,
    /// The plane that it is running for: a revision of its cells, its generation, rule and grid.
    serves: (u64, u64, Rule, Grid),
}

/// Where a scout has got to.
pub struct Sighting {
    pub cells: Pattern,
    pub generation: u64,
    pub touched_edge: bool,
}

impl Scout {
    /// One that may take `memory` bytes.
    pub fn new(plane: &Plane, revision: u64, memory: usize) -> Self {
        let universe = (2 * plane.memory() <= memory).then(|| {
            Universe::new(plane.cells().into(), plane.rule(), plane.grid().bounded(), memory)
        });
        let (first, serves) = (plane.generation(), state(plane, revision));
        Self { universe, memory, first, reported: 0, serves }
    }

    /// The bytes that are set aside for it.
    pub const fn memory(&self) -> usize {
        if self.has_given_up() { 0 } else { self.memory }
    }

    pub const fn has_given_up(&self) -> bool {
        self.universe.is_none()
    }

    pub fn give_up(&mut self) {
        self.universe = None;
    }

    /// Whether the plane is still as it was last left, and `goal` has not been passed.
    pub fn serves(&self, plane: &Plane, revision: u64, goal: u64) -> bool {
        let elapsed = self.universe.as_ref().map_or(0, Universe::elapsed);
        self.serves == state(plane, revision) && self.first + elapsed <= goal
    }

    /// Notes that the plane has only run on.
    pub fn follow(&mut self, plane: &Plane, revision: u64) {
        self.serves = state(plane, revision);
    }

    /// Runs towards `goal`. It reports on arriving, and otherwise only as often as that is cheap.
    pub fn advance(&mut self, plane: &Plane, goal: u64, budget: Budget) -> Option<Sighting> {
        let universe = self.universe.as_mut()?;
        let outcome = universe.advance(goal - self.first - universe.elapsed(), budget);
        let generation = self.first + universe.elapsed();
        let is_due = universe.work() - self.reported >= WORK_PER_TILE * plane.tiles() as u64;
        let mut sighting = None;
        if generation > plane.generation() && (is_due || generation == goal || outcome.is_err()) {
            self.reported = universe.work();
            let touched_edge = universe.touched_edge();
            sighting = (universe.to_pattern(self.memory / 2)).map(|cells| Sighting {
                cells,
                generation,
                touched_edge,
            });
            if sighting.is_none() {
                self.give_up();
            }
        }
        if outcome.is_err() {
            self.give_up();
        }
        sighting
    }
}

fn state(plane: &Plane, revision: u64) -> (u64, u64, Rule, Grid) {
    (revision, plane.generation(), plane.rule(), plane.grid())
}
