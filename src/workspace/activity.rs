//! Noticing when there is nothing to see, which a newcomer would take for a fault.

use super::measure::MOST_CELLS;
use crate::life::{Area, Budget, Plane};
use crate::program::Program;
use crate::ui::Millis;

/// How often a run is looked at.
const PERIOD: Millis = 400;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Activity {
    /// Nothing has been drawn.
    Blank,
    Died,
    Still,
    OutOfSight,
}

#[derive(Default)]
pub struct Watcher {
    /// The work's id, the generation, the population and the view when it last looked.
    seen: Option<(u64, u64, u64, Option<Area>)>,
    next_look: Millis,
    pub activity: Option<Activity>,
}

impl Watcher {
    /// Looks again if anything has changed. `id` changes with each edit.
    pub fn follow(&mut self, program: &dyn Program, world: Option<Area>, id: u64, now: Millis) {
        let (status, visible) = (program.status(), program.visible());
        if status.in_shell {
            return *self = Self::default();
        }
        let key = Some((id, status.generation, status.population, visible));
        if key == self.seen || status.running && status.population > 0 && now < self.next_look {
            return;
        }
        (self.seen, self.next_look) = (key, now + PERIOD);
        self.activity = match status.population {
            0 if status.generation > 0 && self.activity != Some(Activity::Blank) => {
                Some(Activity::Died)
            }
            0 => Some(Activity::Blank),
            MOST_CELLS.. => None,
            _ => look(program, world, visible, status.generation),
        };
    }
}

fn look(
    program: &dyn Program,
    world: Option<Area>,
    visible: Option<Area>,
    generation: u64,
) -> Option<Activity> {
    let document = program.hand_over();
    if visible.is_none_or(|visible| document.cells.clipped(visible).is_empty()) {
        return Some(Activity::OutOfSight);
    }
    if generation == 0 {
        return None;
    }
    let mut plane = Plane::new(document.grid, document.rule, usize::MAX);
    plane.load(&document.cells, 0).and_then(|()| plane.advance(1, Budget::UNLIMITED)).ok()?;
    // In a small world, what would be born beyond the edge never is.
    let next = world.map_or_else(|| plane.cells(), |world| plane.copy(world));
    (next == document.cells).then_some(Activity::Still)
}
