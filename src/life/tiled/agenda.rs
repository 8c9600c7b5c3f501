//! Which rows of which tiles must be worked out next.
//!
//! A pass writes each generation over the one from two passes before. If no cell nearby differed
//! from the one that it overwrote last time, none will this time, and the right cells are there
//! already. So still lifes and blinkers cost nothing, and only a change wakes the rows within its
//! reach.

use std::ops::Range;

use fearless_simd::Level;

use super::drift::{Drifts, Finished};
use super::layout::HALO;
use super::rows::{Extent, QUAD, Quads, Rows, quads_over};
use super::stale::Stale;
use super::tiles::{Id, Shape, Tiles, VOID, with_shape};
use super::visit::Visit;
use crate::life::{Budget, OutOfMemory};

/// Visits to each tile between sorts, which keeps their cost under 1% of a run's.
const VISITS_PER_SORT: usize = 128;

/// The most tiles that can be sorted, or searched for gliders, without stalling a frame.
const MOST_AT_ONCE: usize = 32_768;

/// The work that a plane has waiting.
#[derive(Clone, Debug, Default)]
pub struct Agenda {
    /// The visits of the pass in hand, in the order of their ids, with those that drift last.
    pub visits: Vec<Visit>,
    /// Generations to a pass, or `None` if nothing is known and every live cell must be looked at.
    stride: Option<usize>,
    /// What the next pass must work out.
    stale: Stale,
    drifts: Drifts,
    /// Cells that no pass produced. They wake two passes, one for each phase.
    edits: Vec<(Id, Extent)>,
    /// The number of tiles at which to look for empty ones again.
    sweep_at: usize,
    visits_since_sort: usize,
}

impl Agenda {
    /// Generations to a pass, if what has settled is known.
    pub const fn stride(&self) -> Option<usize> {
        self.stride
    }

    /// Gives up knowing what has settled, and with it the need for the spare phase.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Records cells that were changed from outside, in either phase.
    pub fn note_edit(&mut self, tiles: &Tiles, id: Id, cells: Extent) {
        self.drifts.forget();
        if self.edits.len() > tiles.count() / 4 + 16 {
            self.forget();
        } else if self.stride.is_some() {
            self.edits.push((id, cells));
        }
    }

    /// Takes up a stride, treating every live cell as newly drawn on an empty plane. Tells whether
    /// it got to the end; if not, it goes on from there unless it is told to `forget`.
    pub fn survey(&mut self, tiles: &mut Tiles, stride: usize, budget: Budget) -> bool {
        if self.stride.is_some() {
            self.forget();
        }
        while self.edits.len() < tiles.count() {
            let id = self.edits.len() as Id + 1;
            if tiles.rows(id).is_empty() {
                tiles.remove(id);
                continue;
            }
            *tiles.spare.edit(id) = Rows::EMPTY;
            self.edits.push((id, tiles.rows(id).extent(tiles.list[id as usize].shape.width)));
            if budget.is_spent_after(id as usize) {
                return false;
            }
        }
        self.stride = Some(stride);
        self.put_off_sweep(tiles);
        true
    }

    /// Lists the visits of the next pass.
    pub fn open(&mut self, tiles: &mut Tiles) -> Result<(), OutOfMemory> {
        self.stale.grow(tiles.list.len());
        self.wake_edits(tiles)?;
        self.visits.clear();
        self.drifts.plan(tiles, &mut self.stale, &mut self.visits);
        self.wake_edits(tiles)
    }

    /// Wakes what is within reach of the changes that some of the visits made.
    pub fn follow_up(
        &mut self,
        tiles: &mut Tiles,
        visits: Range<usize>,
    ) -> Result<(), OutOfMemory> {
        for visit in &self.visits[visits] {
            tiles.spare.forget_census(visit.id);
            wake(&mut self.stale, tiles, visit.id, visit.change)?;
        }
        Ok(())
    }

    /// Ends a pass that made all its visits.
    pub fn close(&mut self, level: Level, tiles: &mut Tiles) {
        let visits = self.visits.len();
        self.drifts.close(Finished { level, tiles, visits, stale: &self.stale });
        self.edits = Vec::new();
        if tiles.count() > self.sweep_at {
            self.sweep(tiles);
        }
        self.visits_since_sort = self.visits_since_sort.saturating_add(visits);
        if self.visits_since_sort > VISITS_PER_SORT * tiles.count() && tiles.count() <= MOST_AT_ONCE
        {
            self.visits_since_sort = 0;
            self.sort(tiles);
        }
        if self.stride == Some(HALO as usize) && tiles.count() <= MOST_AT_ONCE {
            self.drifts.search(Finished { level, tiles, visits, stale: &self.stale });
        }
    }

    /// Frees the tiles that gliders have left behind.
    fn sweep(&mut self, tiles: &mut Tiles) {
        self.drifts.renumber();
        for id in tiles.ids().rev() {
            if !self.stale.has(id)
                && tiles.rows(id).is_empty()
                && tiles.spare.rows[id as usize].is_empty()
            {
                let moved = self.stale.take(tiles.count() as Id);
                self.stale.add(id, moved);
                tiles.remove(id);
            }
        }
        self.put_off_sweep(tiles);
    }

    /// Puts tiles that lie one above another back in turn, so that they can share their halos.
    fn sort(&mut self, tiles: &mut Tiles) {
        self.drifts.renumber();
        let mut stale = Vec::new();
        self.stale.drain(|id, quads| stale.push((id, quads)));
        let new_ids = tiles.sort();
        for (id, quads) in stale {
            self.stale.add(new_ids[id as usize], quads);
        }
    }

    /// A sweep looks at every tile, so it waits for growth in proportion.
    fn put_off_sweep(&mut self, tiles: &Tiles) {
        self.sweep_at = tiles.count() + tiles.count() / 4 + 16;
    }

    fn wake_edits(&mut self, tiles: &mut Tiles) -> Result<(), OutOfMemory> {
        self.edits.iter().try_for_each(|&(id, cells)| wake(&mut self.stale, tiles, id, cells))
    }
}

/// Marks the quads, of a tile and of its neighbours, that `change` can affect in one pass.
#[inline(always)]
fn wake(stale: &mut Stale, tiles: &mut Tiles, id: Id, change: Extent) -> Result<(), OutOfMemory> {
    let tile = &tiles.list[id as usize];
    // Marking a whole column is quicker than choosing, and seldom finds a tile missing.
    with_shape!(tile, |shape| {
        for column in 0..3 {
            if change.part(column) != 0 {
                for (band, quads) in reach(change.part(column), shape).into_iter().enumerate() {
                    stale.add(tile.links[3 * band + column], quads);
                }
            }
        }
    });
    if stale.has(VOID) { spread(stale, tiles, id, change) } else { Ok(()) }
}

/// As `wake`, but first adds the neighbours that are missing.
#[cold]
fn spread(stale: &mut Stale, tiles: &mut Tiles, id: Id, change: Extent) -> Result<(), OutOfMemory> {
    stale.take(VOID);
    let shape = tiles.list[id as usize].shape;
    for column in 0..3 {
        for (band, quads) in reach(change.part(column), shape).into_iter().enumerate() {
            let direction = 3 * band + column;
            if quads != 0 && !tiles.list[id as usize].is_closed(direction) {
                let neighbour = tiles.link_or_add(id, direction)?;
                stale.grow(tiles.list.len());
                stale.add(neighbour, quads);
            }
        }
    }
    Ok(())
}

/// The quads within a halo of some of a tile's: in the tile above, in its own and in the one below.
#[inline(always)]
fn reach(quads: Quads, shape: Shape) -> [Quads; 3] {
    let (height, north_height) = (usize::from(shape.height), usize::from(shape.north_height));
    let near = quads >> 1 | quads | quads << 1;
    let north_rim = quads_over(north_height.saturating_sub(QUAD), north_height);
    [
        (quads & 1) * north_rim,
        near & quads_over(0, height),
        Quads::from(near >> (height / QUAD) != 0),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Grid;
    use crate::life::tiled::layout::Place;

    #[test]
    fn too_many_tiles_for_one_frame_are_not_searched_for_gliders() {
        let is_searched = |count: usize| {
            let mut tiles = Tiles::new(Grid::FULL, usize::MAX);
            for index in 0..count as i32 {
                tiles.add(Place::new(index % 256, index / 256)).unwrap();
            }
            let mut agenda =
                Agenda { stride: Some(HALO as usize), sweep_at: count, ..Agenda::default() };
            agenda.close(Level::new(), &mut tiles);
            agenda.drifts.has_records()
        };
        assert!(is_searched(MOST_AT_ONCE) && !is_searched(MOST_AT_ONCE + 1));
    }
}
