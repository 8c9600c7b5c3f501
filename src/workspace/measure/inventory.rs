//! The objects in a pattern, by name.

use std::cmp::Reverse;

use crate::format::library::{Lifeform, recognise};
use crate::life::analysis::{Cycle, Motion, Object, bounds, tally};
use crate::life::{Cell, Rule};
use crate::program::Explanation;

/// What an object is, as far as the frame tells them apart.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Kind {
    pub lifeform: Option<&'static Lifeform>,
    pub period: u64,
    pub is_moving: bool,
}

impl Kind {
    fn of(cycle: &Cycle, rule: Rule) -> Self {
        let motion @ Motion { period, .. } = cycle.motion;
        Self { lifeform: recognise(&cycle.phases, rule), period, is_moving: motion.is_moving() }
    }
}

pub struct Inventory {
    /// With how many there are of each, the commonest first.
    pub kinds: Vec<(Kind, u64)>,
    /// The live cells that are in none of them.
    pub other_cells: u64,
    objects: Vec<Object>,
    /// The program's generation and cell that the objects count from.
    origin: (u64, Cell),
}

impl Inventory {
    pub(super) fn new(
        objects: Vec<Object>,
        rule: Rule,
        origin: (u64, Cell),
        other_cells: u64,
    ) -> Self {
        let mut kinds: Vec<(Kind, u64)> = Vec::new();
        for (cycle, count) in tally(&objects) {
            let kind = Kind::of(cycle, rule);
            match kinds.iter_mut().find(|(own, _)| *own == kind) {
                Some((_, total)) => *total += count,
                None => kinds.push((kind, count)),
            }
        }
        kinds.sort_by_key(|&(Kind { lifeform, period, is_moving }, count)| {
            (Reverse(count), is_moving, period, lifeform.is_none(), lifeform.map(|it| it.name))
        });
        Self { kinds, other_cells, objects, origin }
    }

    /// The smallest object round a cell, unless the cells there have since come to something else.
    pub fn kind_at(&self, explanation: &Explanation, generation: u64) -> Option<Kind> {
        let (age, cell) =
            (generation.wrapping_sub(self.origin.0), explanation.cell - self.origin.1);
        let is_alive = |own: Cell| {
            let offset = own.offset(1, 1) - cell;
            own.distance(cell) > 1 || explanation.around[offset.y as usize][offset.x as usize]
        };
        let around = self.objects.iter().filter_map(|object| {
            let cells = Vec::from_iter(object.cells_at(age));
            let area = bounds(&cells).filter(|area| area.contains(cell))?;
            let is_its =
                cells.contains(&cell) == explanation.is_alive() && cells.into_iter().all(is_alive);
            is_its.then_some((area.width + area.height, object))
        });
        Some(Kind::of(&around.min_by_key(|&(size, _)| size)?.1.cycle, explanation.rule))
    }
}
