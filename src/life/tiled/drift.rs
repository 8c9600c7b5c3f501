//! Which tiles hold nothing but gliders that all go the same way.
//!
//! A glider moves one cell diagonally in a pass of four generations. A rule is the same everywhere,
//! so if the last pass only moved every cell in and around a tile, the next will too. Such a tile
//! *drifts*: its rows are shifted, for a fraction of the price of working them out. And since it is
//! then known to have only moved again, nothing needs checking until other cells come near.

use fearless_simd::{Level, dispatch, prelude::*};

use super::moves::Moves;
use super::rows::Rows;
use super::stale::Stale;
use super::tiles::{Id, Tile, Tiles};
use super::visit::Visit;
use super::window::Plain;

/// Visits to each tile between searches, which keeps their cost under 1% of a run's.
const VISITS_PER_SEARCH: usize = 128;

/// Records repay their keeping only if more than one visit in this many drifts.
const VISITS_PER_DRIFT: usize = 8;

/// What is known of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Record(u8);

impl Record {
    const NOTHING: Self = Self(0);

    /// Every move describes a tile that is empty in both phases.
    const EMPTY: Self = Self(Moves::all().bits());

    /// Set in a tile that drifted, and so makes it worth checking those beside it.
    const DRIFTED: u8 = 1 << 7;

    const fn drifted(moves: Moves) -> Self {
        Self(moves.bits() | Self::DRIFTED)
    }

    const fn moves(self) -> Moves {
        Moves::from_bits_truncate(self.0)
    }
}

/// The moves that describe the last pass over each tile: every cell that is there came that way, and
/// every cell that was there went that way.
#[derive(Clone, Debug, Default)]
pub struct Drifts {
    /// By id, or none while little drifts. Only a visit renews a record, so a tile that is neither
    /// stale nor empty must have no moves.
    records: Vec<Record>,
    /// The visits of the pass in hand that drift.
    drifting: Vec<Visit>,
    /// Its other tiles that have a record, with the moves to check for afterwards.
    doubtful: Vec<(Id, Moves)>,
    /// The visits since the last search, and their number at the next.
    visits: usize,
    search_at: usize,
}

impl Drifts {
    /// Must follow any change to the cells or their ids, other than a whole pass.
    pub fn forget(&mut self) {
        self.records.clear();
        self.drifting.clear();
        self.doubtful.clear();
    }

    /// Whether records are being kept, as they are from a search until too little drifts.
    pub const fn has_records(&self) -> bool {
        !self.records.is_empty()
    }

    /// As `forget`, but finds again whatever was drifting at the next [`Self::search`].
    pub fn renumber(&mut self) {
        if self.has_records() {
            self.visits = self.search_at;
        }
        self.forget();
    }

    /// Empties the stale set into a list of visits, with those that can drift after the rest.
    #[inline(never)]
    pub fn plan(&mut self, tiles: &Tiles, stale: &mut Stale, visits: &mut Vec<Visit>) {
        if !self.has_records() {
            return stale.drain(|id, quads| visits.push(Visit::new(id, quads)));
        }
        self.records.resize(tiles.list.len(), Record::EMPTY);
        let Self { records, drifting, doubtful, .. } = self;
        let (records, tiles) = (&records[..], &tiles.list[..]);
        stale.drain(|id, quads| {
            let (mut visit, own) = (Visit::new(id, quads), records[id as usize]);
            if own != Record::NOTHING {
                let tile = &tiles[id as usize];
                let around = tile.links.iter().map(|&id| records[id as usize].0);
                let shared = Record(around.fold(own.0, |all, record| all & record)).moves();
                if !shared.is_empty() && tile.is_inland {
                    visit.drift = shared.first();
                    return drifting.push(visit);
                }
                doubtful.push((id, doubt(records, tile, own)));
            }
            visits.push(visit);
        });
        visits.extend_from_slice(drifting);
    }

    /// Renews the records of the tiles that a pass has visited, or drops all if too few drifted.
    pub fn close(&mut self, pass: Finished) {
        if self.drifting.len() * VISITS_PER_DRIFT <= pass.visits {
            return self.forget();
        }
        for &Visit { id, drift, .. } in &self.drifting {
            self.records[id as usize] =
                if pass.stale.has(id) { Record::drifted(drift) } else { pass.check(id, drift) };
        }
        for &(id, moves) in &self.doubtful {
            self.records[id as usize] =
                if moves.is_empty() { Record::NOTHING } else { pass.check(id, moves) };
        }
        self.drifting.clear();
        self.doubtful.clear();
    }

    /// Counts the visits of a pass, and now and then checks every tile.
    pub fn search(&mut self, pass: Finished) {
        self.visits = self.visits.saturating_add(pass.visits);
        if self.visits < self.search_at {
            return;
        }
        // The first few come sooner, for the sake of short runs.
        let most = VISITS_PER_SEARCH * pass.tiles.count();
        (self.visits, self.search_at) = (0, self.visits.saturating_mul(16).min(most));
        self.records.clear();
        self.records.push(Record::EMPTY);
        // Each counts as having drifted, or those at the rim of a fleet would be given up at once.
        self.records.extend(pass.tiles.ids().map(|id| match pass.check(id, Moves::all()) {
            record @ (Record::NOTHING | Record::EMPTY) => record,
            record => Record::drifted(record.moves()),
        }));
    }
}

/// A pass that has been written to the spare phase.
#[derive(Clone, Copy)]
pub struct Finished<'a> {
    pub level: Level,
    pub tiles: &'a Tiles,
    pub visits: usize,
    /// What the next one must work out.
    pub stale: &'a Stale,
}

impl Finished<'_> {
    /// Looks at a tile's cells, to see whether one of some moves describes it. Only an empty one
    /// gets any without being stale and inland.
    fn check(self, id: Id, moves: Moves) -> Record {
        dispatch!(self.level, simd => self.check_by(simd, id, moves))
    }

    #[inline(always)]
    fn check_by<S: Simd>(self, simd: S, id: Id, moves: Moves) -> Record {
        let Tiles { now, spare, list, .. } = self.tiles;
        let (old, new, tile) = (&now.rows[..], &spare.rows[..], &list[id as usize]);
        if old[id as usize].is_empty() && new[id as usize].is_empty() {
            return Record::EMPTY;
        }
        if self.stale.has(id) && tile.is_inland {
            for way in moves {
                if is_moved(simd, tile, old, way, new)
                    && is_moved(simd, tile, new, way.reversed(), old)
                {
                    return Record(way.bits());
                }
            }
        }
        Record::NOTHING
    }
}

/// Whether a tile's cells in one phase are those of another, moved.
#[inline(always)]
fn is_moved<S: Simd>(simd: S, tile: &Tile, from: &[Rows], way: Moves, to: &[Rows]) -> bool {
    let (window, length) = (Plain::new(simd, from, tile), S::u64s::LEN);
    for (index, rows) in to[tile.links[4] as usize].0.chunks_exact(length).enumerate() {
        if window.moved(index * length, way).simd_eq(S::u64s::from_slice(simd, rows)).any_false() {
            return false;
        }
    }
    true
}

/// The moves to check a tile for after it has been worked out, which are none unless one beside it
/// has drifted.
#[inline(never)]
fn doubt(records: &[Record], tile: &Tile, own: Record) -> Moves {
    let is_useful = tile.links.iter().any(|&id| records[id as usize].0 & Record::DRIFTED != 0);
    if is_useful { own.moves() } else { Moves::empty() }
}
