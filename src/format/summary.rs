//! The line of JSON that tells other programs what state a plane is in.

use std::fmt::{self, Display};

use serde::Serialize;

use super::RuleOnGrid;
use crate::life::{Extent, Grid, Rule};

/// The first line of a table of populations.
pub const CSV_HEADING: &str = "generation,population";

/// The state of a plane, as `retrolife run --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// The generation reached.
    pub generation: u64,
    /// The number of live cells.
    pub population: u128,
    /// The rule, with its grid if that is not the full plane.
    pub rule: String,
    /// The least x and y of the live cells, then the greatest; `None` if there are none.
    pub bounds: Option<[i64; 4]>,
}

impl Summary {
    /// Puts the engine's values into their printed form.
    pub fn new(
        generation: u64,
        population: u128,
        rule: Rule,
        grid: Grid,
        bounds: Option<Extent>,
    ) -> Self {
        let bounds = bounds.map(|Extent { least, most }| [least.0, least.1, most.0, most.1]);
        Self { generation, population, rule: RuleOnGrid { rule, grid }.to_string(), bounds }
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { generation, population, rule, bounds } = self;
        write!(f, "generation {generation}, population {population}, rule {rule}")?;
        bounds.iter().try_for_each(|[left, top, right, bottom]| {
            let (width, height) = (right.abs_diff(*left) + 1, bottom.abs_diff(*top) + 1);
            write!(f, ", {width}x{height} cells from ({left},{top})")
        })
    }
}
