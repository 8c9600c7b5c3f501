//! Which rows of which tiles must be worked out next.
//!
//! A pass writes each generation over the one from two passes before. If no cell nearby differed from
//! the one that it overwrote last time, none will this time, and the right cells are there already.
//! So still lifes and blinkers cost nothing, and only a change wakes the rows within its reach.

use std::mem::take;

use super::OutOfMemory;
use super::layout::HALO;
use super::rows::{Extent, Rows};
use super::square::ones;
use super::strip::Visit;
use super::tiles::{Id, Tiles, VOID};

/// The work that a plane has waiting.
#[derive(Clone, Debug, Default)]
pub struct Agenda {
    /// The visits of the pass in hand, in the order of their ids.
    pub visits: Vec<Visit>,
    /// Generations to a pass, or `None` if nothing is known and every live cell must be looked at.
    stride: Option<usize>,
    /// A bit for each tile that has stale rows.
    awake: Vec<u64>,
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

    /// Lists the visits of the next pass.
    pub fn open(&mut self, tiles: &mut Tiles, stride: usize) -> Result<(), OutOfMemory> {
        if self.stride != Some(stride) {
            self.start_afresh(tiles, stride);
        } else if tiles.count() > self.sweep_at && self.edits.is_empty() {
            self.sweep(tiles);
        }
        self.wake_edits(tiles)?;
        self.visits.clear();
        for (awake, first) in self.awake.iter_mut().zip((0..).step_by(64)) {
            for id in ones(take(awake)).map(|bit| first + bit as Id) {
                let tile = &mut tiles.list[id as usize];
                self.visits.push(Visit::new(id, tile));
                tile.stale = 0;
            }
        }
        self.wake_edits(tiles)
    }

    /// Wakes what is within reach of the changes that some of the visits made.
    pub fn follow_up(
        &mut self,
        tiles: &mut Tiles,
        visits: std::ops::Range<usize>,
    ) -> Result<(), OutOfMemory> {
        for index in visits {
            let Visit { id, change, .. } = self.visits[index];
            tiles.spare.forget_census(id);
            self.wake(tiles, id, change)?;
        }
        Ok(())
    }

    /// Ends a pass that made all its visits.
    pub fn close(&mut self) {
        self.edits.clear();
    }

    /// Puts back the visits of a pass that will not be finished.
    pub fn abandon(&mut self, tiles: &mut Tiles) {
        for visit in take(&mut self.visits) {
            self.mark(tiles, visit.id, visit.rows());
        }
    }

    /// Treats every live cell as newly drawn on an empty plane.
    fn start_afresh(&mut self, tiles: &mut Tiles, stride: usize) {
        tiles.remove_if(|tiles, id| tiles.rows(id).is_empty());
        for id in tiles.ids() {
            *tiles.spare.edit(id) = Rows::EMPTY;
            tiles.list[id as usize].stale = 0;
        }
        self.stride = Some(stride);
        self.edits = tiles.ids().map(|id| (id, tiles.rows(id).extent())).collect();
        self.renumber(tiles);
    }

    /// Frees the tiles that gliders have left behind.
    fn sweep(&mut self, tiles: &mut Tiles) {
        tiles.remove_if(|tiles, id| {
            tiles.list[id as usize].stale == 0
                && tiles.rows(id).is_empty()
                && tiles.spare.rows[id as usize].is_empty()
        });
        self.renumber(tiles);
    }

    /// Catches up with the removal of tiles.
    fn renumber(&mut self, tiles: &Tiles) {
        let words = tiles.list.chunks(64).map(|tiles| {
            tiles.iter().rfold(0, |awake, tile| awake << 1 | u64::from(tile.stale != 0))
        });
        self.awake = words.collect();
        self.sweep_at = tiles.count() + tiles.count() / 4 + 16;
    }

    fn wake_edits(&mut self, tiles: &mut Tiles) -> Result<(), OutOfMemory> {
        (0..self.edits.len()).try_for_each(|index| {
            let (id, cells) = self.edits[index];
            self.wake(tiles, id, cells)
        })
    }

    /// Marks the rows, of a tile and of its neighbours, that `change` can affect in one pass.
    #[inline]
    fn wake(&mut self, tiles: &mut Tiles, id: Id, change: Extent) -> Result<(), OutOfMemory> {
        let tile = &tiles.list[id as usize];
        let mut reach = change.rows << HALO;
        reach |= reach << 1 | reach >> 1;
        let mut margin = 1;
        if self.stride != Some(1) {
            reach |= reach << 3 | reach >> 3;
            margin = HALO;
        }
        let bands = [
            (reach & ((1 << HALO) - 1)) << tile.north_height >> HALO,
            reach >> HALO & ((1 << tile.height) - 1),
            reach >> HALO >> tile.height,
        ];
        let west = change.columns << (64 - HALO - margin) != 0;
        let east = change.columns >> (HALO + i32::from(tile.width) - margin) != 0;
        let across = u64::from(west) | 0b010 | u64::from(east) << 2;
        let down = u64::from(bands[0] != 0) | 0b1000 | u64::from(bands[2] != 0) << 6;
        let neighbours = (across * down) & u64::from(tile.open) & !0b010_000;
        self.mark(tiles, id, bands[1]);
        for direction in ones(neighbours).map(|direction| direction as usize) {
            let mut neighbour = tiles.list[id as usize].links[direction];
            if neighbour == VOID {
                neighbour = tiles.add_beside(id, direction)?;
            }
            self.mark(tiles, neighbour, bands[direction / 3]);
        }
        Ok(())
    }

    #[inline]
    fn mark(&mut self, tiles: &mut Tiles, id: Id, rows: u64) {
        let word = id as usize / 64;
        if word >= self.awake.len() {
            self.awake.resize(word + 1, 0);
        }
        self.awake[word] |= u64::from(rows != 0) << (id % 64);
        tiles.list[id as usize].stale |= rows;
    }
}
