//! Keeping the other programs on the same pattern as the one in use, and in step with it.

use super::kept::Kept;
use super::pane::Pane;
use super::{Worth, fit};
use crate::format::Document;
use crate::life::{Area, Cell};
use crate::program::Scaling;

/// The most generations that the others are run to catch up. After a longer leap they are given
/// the cells instead.
const LONGEST_STEP: u64 = 1 << 14;

#[derive(Default)]
pub struct Comparison {
    /// Where each program has one and the same cell.
    origins: Vec<Cell>,
    /// The leader's family, count of changes and generation when the others last followed it.
    seen: Option<(u64, u64, u64)>,
}

impl Comparison {
    /// Takes the leader as it stands to be what the others already have.
    pub fn agree_with(&mut self, leader: &Pane) {
        self.seen = Some((
            leader.tracker().current().family,
            leader.changes(),
            leader.program().status().generation,
        ));
    }

    /// Has the others do whatever the leader has just done.
    pub fn follow(&mut self, leader: usize, panes: &mut [Option<Pane>], kept: &mut Kept) {
        let Some(pane) = panes[leader].as_ref().filter(|pane| !pane.tracker().is_editing()) else {
            return;
        };
        let before = self.seen;
        self.agree_with(pane);
        let Some((family, changes, generation)) = self.seen.filter(|_| self.seen != before) else {
            return;
        };
        match before {
            Some((_, same, from))
                if same == changes && (from..from + LONGEST_STEP).contains(&generation) =>
            {
                for other in others(panes, leader).map(|(_, other)| other) {
                    _ = other.act(kept, |program| program.step_on(generation - from));
                }
            }
            Some((same, ..)) if same == family || pane.program().status().population == 0 => {
                self.mirror(leader, panes, kept)
            }
            _ => self.begin(leader, panes, kept),
        }
    }

    /// Gives the others the leader's pattern, and shows it as large as each can.
    fn begin(&mut self, leader: usize, panes: &mut [Option<Pane>], kept: &mut Kept) {
        let Some(pane) = &panes[leader] else { return };
        let (original, view) = (pane.program().hand_over(), pane.program().visible());
        let in_view =
            view.map(|view| original.cells.clipped(view)).filter(|cells| !cells.is_empty());
        let focus = fit::fullest(in_view.as_ref().unwrap_or(&original.cells), 96, 64);
        let centre = focus.or(view).map_or(Cell::ORIGIN, Area::centre);
        let room = |centre| {
            focus.map_or(Area::around(centre, 36, 20), |focus| {
                Area::around(centre, focus.width.max(36), focus.height.max(20))
            })
        };
        self.origins = vec![centre; panes.len()];
        for (index, other) in others(panes, leader) {
            let (copy, _, moved) = fit::carried(&original, focus, other.profile);
            self.origins[index] = moved.or(other.profile.world).map_or(Cell::ORIGIN, Area::centre);
            _ = other.replace(
                (Document { generation: original.generation, ..copy }, None),
                Worth::Stored,
                kept,
            );
        }
        for (pane, &origin) in panes
            .iter_mut()
            .zip(&self.origins)
            .filter_map(|(pane, origin)| Some((pane.as_mut()?, origin)))
        {
            pane.act(kept, |program| program.show(room(origin), Scaling::Largest));
        }
    }

    /// Gives the others the leader's cells, and leaves their views alone.
    fn mirror(&self, leader: usize, panes: &mut [Option<Pane>], kept: &mut Kept) {
        let Some(original) = panes[leader].as_ref().map(|pane| pane.program().hand_over()) else {
            return;
        };
        for (index, other) in others(panes, leader) {
            let cells = original.cells.shifted(self.origins[index] - self.origins[leader]);
            let cells = other.profile.world.map_or(cells.clone(), |world| cells.clipped(world));
            other.mirror(Document { generation: original.generation, ..Document::of(cells) }, kept);
        }
    }

    /// Takes each of the others back a generation, as the leader has just been.
    pub fn step_back(&mut self, leader: usize, panes: &mut [Option<Pane>], kept: &mut Kept) {
        let stepped: Vec<_> = others(panes, leader)
            .map(|(_, other)| other.act(kept, |program| program.step_back()))
            .collect();
        if let Some(pane) = panes[leader].as_ref().filter(|_| !stepped.contains(&false)) {
            self.agree_with(pane);
        }
    }
}

fn others(panes: &mut [Option<Pane>], leader: usize) -> impl Iterator<Item = (usize, &mut Pane)> {
    let all = panes.iter_mut().enumerate().filter(move |&(index, _)| index != leader);
    all.filter_map(|(index, pane)| Some((index, pane.as_mut()?)))
}
