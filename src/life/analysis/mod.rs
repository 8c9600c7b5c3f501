//! What a pattern is and what becomes of it. `docs/measuring.md` says what each finding rests on.

mod job;
mod object;
mod parts;
mod run;
mod study;
mod trend;

use rustc_hash::FxHashSet;

pub use self::job::Job;
pub use self::object::{Cycle, Motion, Object, bounds, tally};
use self::object::{Search, objects};
use self::parts::Table;
pub use self::run::Subject;
pub use self::study::{Fate, Study};
use super::{Cell, Pattern, Rule};

/// How a small pattern comes back to its own shape on the endless plane, if it does within
/// `longest` generations. An empty one does not.
pub fn motion(cells: &Pattern, rule: Rule, longest: u64) -> Option<Motion> {
    let cells: Vec<_> = cells.cells().collect();
    let cycle =
        Job::new(
            |meter| async move { Cycle::of(&cells, &Table::new(rule), longest, &meter).await },
        );
    Some(cycle.finish()?.motion)
}

/// Finds the objects that can be told in a pattern as it is now, which is their generation 0.
/// Something may be about to destroy them.
pub fn survey(cells: &Pattern, rule: Rule) -> Job<Vec<Object>> {
    let cells: Vec<_> = cells.cells().collect();
    Job::new(|meter| async move {
        let table = Table::new(rule);
        let within = async |window| {
            let search = Search { window, longest_period: window, needs_all: false };
            objects((&cells, 0), &table, search, &meter).await
        };
        let brief = within(4).await;
        if brief.iter().map(|object| object.cells_at(0).len()).sum::<usize>() == cells.len() {
            return brief;
        }
        // A shuttle is one object, though for a while its blocks pass for others.
        let mut found = within(64).await;
        let taken: FxHashSet<Cell> = found.iter().flat_map(|object| object.cells_at(0)).collect();
        found.extend(
            brief.into_iter().filter(|it| !it.cells_at(0).any(|cell| taken.contains(&cell))),
        );
        found
    })
}
