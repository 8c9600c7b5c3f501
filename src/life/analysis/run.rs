//! A plane that is run a generation at a time, and pays for it.

use super::job::Meter;
use super::object::Motion;
use crate::life::{Area, Budget, Cell, Edges, Grid, OutOfMemory, Pattern, Plane, Rule};

/// The side of a plane whose edges no study lasts long enough to reach.
const ENDLESS: u32 = 1 << 30;

/// A pattern, and all that decides what becomes of it.
#[derive(Clone, Debug)]
pub struct Subject {
    /// Its cells, within 2²⁸ of the origin.
    pub cells: Pattern,
    /// The rule that it runs under.
    pub rule: Rule,
    /// A side of 0 is endless.
    pub grid: Grid,
    /// The most bytes that a plane of it may take.
    pub memory: usize,
}

impl Subject {
    pub(super) fn is_endless(&self) -> bool {
        self.grid.sides() == [None; 2]
    }
}

#[derive(Clone)]
pub struct Run {
    pub plane: Plane,
    grid: Grid,
    meter: Meter,
}

/// A generation that later ones are compared with.
pub struct Mark {
    pub generation: u64,
    pub cells: Vec<Cell>,
    bounds: Option<Area>,
}

impl Run {
    pub fn new(subject: &Subject, meter: &Meter) -> Result<Self, OutOfMemory> {
        let [width, height] = subject.grid.sides().map(|side| side.unwrap_or(ENDLESS));
        let mut plane =
            Plane::new(Grid { width, height, ..subject.grid }, subject.rule, subject.memory);
        plane.set_threads(1);
        plane.load(&subject.cells, 0)?;
        Ok(Self { plane, grid: subject.grid, meter: meter.clone() })
    }

    pub fn generation(&self) -> u64 {
        self.plane.generation()
    }

    pub async fn go_to(&mut self, generation: u64) -> Result<(), OutOfMemory> {
        while let left @ 1.. = generation - self.generation() {
            self.plane.advance(left.min(4), Budget::UNLIMITED)?;
            self.meter.spend(self.plane.tiles() + 4).await;
        }
        Ok(())
    }

    /// The live cells in reading order.
    pub async fn cells(&self) -> Vec<Cell> {
        let cells: Vec<_> = self.plane.cells().cells().collect();
        self.meter.spend(cells.len() / 4 + 16 * self.plane.tiles()).await;
        cells
    }

    pub async fn mark(&self) -> Mark {
        Mark {
            generation: self.generation(),
            cells: self.cells().await,
            bounds: self.plane.bounds(),
        }
    }

    /// How the cells have come back to a mark, if they have and will go on doing so. `population`
    /// is theirs now.
    pub async fn return_to(&self, mark: &Mark, population: u64) -> Option<Motion> {
        if population != mark.cells.len() as u64 {
            return None;
        }
        let (then, now) = (mark.bounds?, self.plane.bounds()?);
        let (period, shift) =
            (self.generation() - mark.generation, now.top_left() - then.top_left());
        // An edge stops a ship. A seam does not, but may have hidden a shorter period.
        let is_clear = match self.grid.edges {
            Edges::Dead => self.grid.sides() == [None; 2],
            Edges::Wrap => self.grid.gap_around(then.into()) >= Some(period),
        };
        if then.shifted(shift) != now || shift != Cell::ORIGIN && !is_clear {
            return None;
        }
        self.meter.spend(1).await;
        let is_back = mark.cells.iter().all(|&cell| self.plane.get(cell + shift));
        is_back.then_some(Motion { period, shift })
    }
}
