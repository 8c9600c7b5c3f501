//! The line of JSON that tells other programs what state a plane is in.

use serde::Serialize;

use super::RuleOnGrid;
use crate::life::{Area, Grid, Rule};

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
