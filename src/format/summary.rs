//! The line of JSON that tells other programs what state a plane is in.

use std::fmt::{self, Display};

use serde::Serialize;

use super::RuleOnGrid;
use crate::life::{Area, Grid, Plane, Rule};

/// The state of a plane, as `retrolife run --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// The generation reached.
    pub generation: u64,
    /// The number of live cells.
    pub population: u64,
    /// The rule, with its grid if that is not the full plane.
    pub rule: String,
    /// The least x and y of the live cells, then the greatest; `None` if there are none.
    pub bounds: Option<[i32; 4]>,
}

impl Summary {
    /// The state of a plane.
    pub fn of(plane: &Plane) -> Self {
        Self::new(
            plane.generation(),
            plane.population(),
            plane.rule(),
            plane.grid(),
            plane.bounds(),
        )
    }

    /// Puts the engine's values into their printed form.
    pub fn new(
        generation: u64,
        population: u64,
        rule: Rule,
        grid: Grid,
        bounds: Option<Area>,
    ) -> Self {
        let bounds = bounds.map(|area| [area.x, area.y, area.right() - 1, area.bottom() - 1]);
        Self { generation, population, rule: RuleOnGrid { rule, grid }.to_string(), bounds }
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { generation, population, rule, bounds } = self;
        write!(f, "generation {generation}, population {population}, rule {rule}")?;
        bounds.iter().try_for_each(|[left, top, right, bottom]| {
            write!(f, ", {}x{} cells from ({left},{top})", right - left + 1, bottom - top + 1)
        })
    }
}
