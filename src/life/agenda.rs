//! Which rows of which tiles must be worked out next.
//!
//! A pass writes each generation over the one from two passes before. If no cell nearby differed
//! from the one that it overwrote last time, none will this time, and the right cells are there
//! already. So still lifes and blinkers cost nothing, and only a change wakes the rows within its
//! reach.

use std::array::from_fn;
use std::mem::{replace, take};
use std::ops::Range;

use super::layout::HALO;
use super::rows::{Extent, Rows};
use super::strip::Visit;
use super::tiles::{Id, Tiles};
use super::{Budget, OutOfMemory};

/// Set beside the stale rows of a tile that is in the list of those awake.
const AWAKE: u64 = 1 << 63;

/// The work that a plane has waiting.
#[derive(Clone, Debug, Default)]
pub struct Agenda {
    /// The visits of the pass in hand, in the order of their ids.
    pub visits: Vec<Visit>,
    /// Generations to a pass, or `None` if nothing is known and every live cell must be looked at.
    stride: Option<usize>,
    /// For each tile, a bit for each row that the next pass must work out.
    stale: Vec<u64>,
    /// The tiles that have stale rows or had some in the last pass. It changes little between
    /// passes.
    awake: Vec<Id>,
    /// Cells that no pass produced. They wake two passes, one for each phase.
    edits: Vec<(Id, Extent)>,
    /// The number of tiles at which to look for empty ones again.
    sweep_at: usize,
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
            self.edits.push((id, tiles.rows(id).extent(tiles.list[id as usize].width)));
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
        self.stale.resize(tiles.list.len(), 0);
        self.wake_edits(tiles)?;
        self.visits.clear();
        self.awake.sort();
        let stale = self.stale.as_mut_slice();
        self.awake.retain(|&id| {
            let idle = stale[id as usize] == AWAKE;
            if idle {
                stale[id as usize] = 0;
            }
            !idle
        });
        self.visits.extend(self.awake.iter().map(|&id| {
            let rows = replace(&mut stale[id as usize], AWAKE) & !AWAKE;
            Visit::new(id, &tiles.list[id as usize], rows)
        }));
        self.wake_edits(tiles)
    }

    /// Wakes what is within reach of the changes that some of the visits made.
    pub fn follow_up(
        &mut self,
        tiles: &mut Tiles,
        visits: Range<usize>,
    ) -> Result<(), OutOfMemory> {
        for index in visits {
            let Visit { id, change, .. } = self.visits[index];
            tiles.spare.forget_census(id);
            self.wake(tiles, id, change)?;
        }
        Ok(())
    }

    /// Ends a pass that made all its visits.
    pub fn close(&mut self, tiles: &mut Tiles) {
        self.edits = Vec::new();
        if tiles.count() > self.sweep_at {
            self.sweep(tiles);
        }
    }

    /// Puts back the visits of a pass that will not be finished.
    pub fn abandon(&mut self) {
        for visit in take(&mut self.visits) {
            self.mark(visit.id, visit.rows());
        }
    }

    /// Frees the tiles that gliders have left behind.
    fn sweep(&mut self, tiles: &mut Tiles) {
        for id in tiles.ids().rev().map(|id| id as usize) {
            if self.stale[id] == 0
                && tiles.now.rows[id].is_empty()
                && tiles.spare.rows[id].is_empty()
            {
                self.stale.swap_remove(id);
                tiles.remove(id as Id);
            }
        }
        self.awake = tiles.ids().filter(|&id| self.stale[id as usize] != 0).collect();
        self.put_off_sweep(tiles);
    }

    /// A sweep looks at every tile, so it waits for growth in proportion.
    fn put_off_sweep(&mut self, tiles: &Tiles) {
        self.sweep_at = tiles.count() + tiles.count() / 4 + 16;
    }

    fn wake_edits(&mut self, tiles: &mut Tiles) -> Result<(), OutOfMemory> {
        (0..self.edits.len()).try_for_each(|index| {
            let (id, cells) = self.edits[index];
            self.wake(tiles, id, cells)
        })
    }

    /// Marks the rows, of a tile and of its neighbours, that `change` can affect in one pass.
    #[inline(always)]
    fn wake(&mut self, tiles: &mut Tiles, id: Id, change: Extent) -> Result<(), OutOfMemory> {
        let tile = &tiles.list[id as usize];
        let far = if self.stride == Some(1) { 0 } else { HALO - 1 };
        // Shifted up by a halo, to make room for rows of the tile to the north.
        let reach = change.0.map(|rows| {
            let near = rows << (HALO - 1) | rows << HALO | rows << (HALO + 1);
            near >> far | near | near << far
        });
        let own = ((1 << tile.height) - 1) << HALO;
        if (reach[0] | (reach[1] & !own) | reach[2]) == 0 {
            self.mark(id, reach[1] >> HALO);
            return Ok(());
        }
        let rows: [u64; 9] = from_fn(|direction| match (direction / 3, reach[direction % 3]) {
            (0, reach) => (reach & ((1 << HALO) - 1)) << tile.north_height >> HALO,
            (1, reach) => (reach & own) >> HALO,
            (_, reach) => reach >> HALO >> tile.height,
        });
        // Marking all nine is quicker than choosing, and seldom finds one asleep or missing.
        let mut unnoticed = 0;
        for (link, rows) in tile.links.into_iter().zip(rows) {
            let stale = &mut self.stale[link as usize];
            unnoticed |= if *stale & AWAKE == 0 { rows } else { 0 };
            *stale |= rows;
        }
        if unnoticed == 0 { Ok(()) } else { self.spread(tiles, id, rows) }
    }

    /// Marks rows of the 3×3 tiles around one, adding any that are missing.
    #[cold]
    fn spread(&mut self, tiles: &mut Tiles, id: Id, rows: [u64; 9]) -> Result<(), OutOfMemory> {
        for (direction, rows) in rows.into_iter().enumerate() {
            if rows != 0 && !tiles.list[id as usize].is_closed(direction) {
                let neighbour = tiles.link_or_add(id, direction)?;
                self.stale.resize(tiles.list.len(), 0);
                self.mark(neighbour, rows);
            }
        }
        Ok(())
    }

    fn mark(&mut self, id: Id, rows: u64) {
        let stale = &mut self.stale[id as usize];
        if *stale & AWAKE == 0 {
            self.awake.push(id);
        }
        *stale |= rows | AWAKE;
    }
}
