//! Makes visits: sends each tile's window through the pipeline, and writes what comes out over the
//! tile's spare rows.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u32x16};

use super::layout::SPAN;
use super::pipeline::{Pipeline, STAGES};
use super::rows::{Extent, INSIDE, QUAD, Quads, Rows};
use super::tiles::{Id, NORTH, Tile};
use super::visit::{Share, Visit};
use super::window::{Border, Bordered, LEAD, Plain};
use crate::life::circuit::{Circuit, Gates, Task};

/// Visits that follow one another through the pipeline before it is emptied.
const BATCH: usize = 64;

/// How much greater a row's number is when it is fed than the tile's row that comes out for it.
const LAG: usize = LEAD + STAGES;

/// What every visit of a pass reads.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub level: Level,
    pub circuit: &'a Circuit,
    /// Generations to run: one, or one in every stage.
    pub stride: usize,
    pub tiles: &'a [Tile],
    pub now: &'a [Rows],
}

impl Pass<'_> {
    /// Makes the visits, and tells whether a live cell lay against a dead edge.
    pub fn run(self, share: Share) -> bool {
        dispatch!(self.level, simd => self.circuit.apply(simd, (self, share)))
    }

    /// Makes visits that drift, and so need no circuit.
    pub fn drift(self, share: Share) {
        if !share.visits.is_empty() {
            dispatch!(self.level, simd => self.drift_by(simd, share));
        }
    }

    #[inline(always)]
    fn drift_by<S: Simd>(self, simd: S, Share { visits, next, first }: Share) {
        let (mut changes, length) = ([[0; _]; BATCH / 4], S::u64s::LEN);
        for batch in visits.chunks_mut(changes.len()) {
            for (visit, changes) in batch.iter().zip(&mut changes) {
                let window = Plain::new(simd, self.now, &self.tiles[visit.id as usize]);
                let (rows, next) = (visit.rows(length), &mut next[(visit.id - first) as usize]);
                let mut row = rows.start;
                // The second limit only spares the checks of bounds.
                while row < rows.end.min(SPAN as usize + 1 - length) {
                    let cells = window.moved(row, visit.drift);
                    write(simd, cells, &mut next.0[row..], &mut changes[row..]);
                    row += length;
                }
            }
            for (visit, changes) in batch.iter_mut().zip(&changes) {
                visit.change = extent(simd, changes, visit.stale(), true).ahead(visit.drift);
            }
        }
    }

    #[inline(always)]
    fn run_by<S: Simd, const STRIDE: usize>(
        self,
        simd: S,
        gates: &impl Gates<S>,
        share: Share,
    ) -> bool {
        let Share { visits, next, first } = share;
        let (mut output, mut touched_edge) = (Output { changes: [[0; _]; _], next, first }, false);
        for batch in visits.chunks_mut(BATCH) {
            if !apart(
                simd,
                #[inline(always)]
                || self.visit_plain::<S, STRIDE>(simd, gates, batch, &mut output),
            ) {
                touched_edge |= apart(
                    simd,
                    #[inline(always)]
                    || self.visit_bordered::<S, STRIDE>(simd, gates, batch, &mut output),
                );
            }
            for (visit, changes) in batch.iter_mut().zip(&output.changes) {
                let is_whole = self.tiles[visit.id as usize].shape.width == SPAN as u8;
                visit.change = extent(simd, changes, visit.stale(), is_whole);
            }
        }
        touched_edge
    }

    /// Makes the visits to plain tiles, and tells whether that was all of them.
    #[inline(always)]
    fn visit_plain<S: Simd, const STRIDE: usize>(
        self,
        simd: S,
        gates: &impl Gates<S>,
        batch: &[Visit],
        output: &mut Output,
    ) -> bool {
        let mut pipeline = Pipeline::<S, _, _, STRIDE>::new(simd, gates, Target::NONE);
        let inside = S::u64s::splat(simd, INSIDE);
        let (mut is_all, mut open_end) = (true, Id::MAX);
        for (index, visit) in batch.iter().enumerate() {
            let (tile, rows) = (&self.tiles[visit.id as usize], visit.rows(S::u64s::LEN));
            if !tile.is_plain {
                is_all = false;
                continue;
            }
            // Where two visits meet across a seam, the halo between them has been fed already.
            let joins = (rows.start == 0) & (open_end == tile.links[NORTH]);
            let (window, top) = (Plain::new(simd, self.now, tile), output.top(visit, index));
            let mut row = rows.start + if joins { LAG } else { LEAD - QUAD };
            while row < rows.end + LAG {
                // Writing first keeps the stages together, which spares the compiler many spills.
                output.write(simd, pipeline.finished(), inside);
                let target = top.down(row.wrapping_sub(LAG));
                let target = select_unpredictable(row < rows.start + LAG, Target::NONE, target);
                pipeline.feed(window.cells(row), target);
                row += S::u64s::LEN;
            }
            open_end = if rows.end == SPAN as usize { visit.id } else { Id::MAX };
        }
        for _ in 0..STAGES {
            output.write(simd, pipeline.finished(), inside);
            pipeline.feed(inside, Target::NONE);
        }
        is_all
    }

    /// Makes the other visits, and tells whether a live cell lay against a dead edge.
    #[inline(always)]
    fn visit_bordered<S: Simd, const STRIDE: usize>(
        self,
        simd: S,
        gates: &impl Gates<S>,
        batch: &[Visit],
        output: &mut Output,
    ) -> bool {
        let mut pipeline = Pipeline::<S, _, _, STRIDE>::new(simd, gates, ());
        let (mut window, mut touched_edge) = (Bordered::EMPTY, false);
        for (index, visit) in batch.iter().enumerate() {
            let (tile, rows) = (&self.tiles[visit.id as usize], visit.rows(S::u64s::LEN));
            if tile.is_plain {
                continue;
            }
            window.fill(simd, self.now, tile, &rows);
            let mut border = Border::new(simd, tile, &rows);
            for row in (rows.start + LEAD - QUAD..rows.end + LAG).step_by(S::u64s::LEN) {
                let mut cells = window.cells(simd, row);
                for stage in 0..STAGES {
                    if stage >= STAGES - STRIDE && tile.is_on_dead_edge() {
                        cells = border.fence(row - stage, cells);
                    }
                    cells = pipeline.stage(stage, cells);
                }
                if row >= rows.start + LAG {
                    let target = output.top(visit, index).down(row - LAG);
                    output.write(simd, (cells, target), border.inside(row - STAGES));
                }
            }
            touched_edge |= border.is_touched();
        }
        touched_edge
    }
}

impl Task for (Pass<'_>, Share<'_>) {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, gates: impl Gates<S>) -> bool {
        match self {
            (pass @ Pass { stride: 1, .. }, share) => pass.run_by::<S, 1>(simd, &gates, share),
            (pass, share) => pass.run_by::<S, STAGES>(simd, &gates, share),
        }
    }
}

/// Does some work in a function to itself. A browser compiles whole functions, and runs them slowly
/// in the meantime.
#[inline(never)]
fn apart<S: Simd, T>(simd: S, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}

/// For each row of a tile, a bit for each of its bytes that has changed.
type Changes = [u8; 64];

/// Where some rows go: in its upper half which of [`Output::next`], and in its lower which byte of
/// [`Output::changes`]. Four are in the pipeline at once, so each must fit a register.
#[derive(Clone, Copy)]
struct Target(u64);

impl Target {
    /// That of spoiled rows.
    const NONE: Self = Self(u64::MAX);

    #[inline(always)]
    const fn down(self, rows: usize) -> Self {
        Self(self.0.wrapping_add(rows as u64))
    }
}

#[repr(C, align(64))]
struct Output<'a> {
    /// For each visit of the batch. The one to spare saves a check on every write.
    changes: [Changes; BATCH + 1],
    next: &'a mut [Rows],
    first: Id,
}

impl Output<'_> {
    /// Where the top row of a tile goes, for the visit at some index of the batch.
    #[inline(always)]
    fn top(&self, visit: &Visit, index: usize) -> Target {
        Target(u64::from(visit.id - self.first) << 32 | (index * size_of::<Changes>()) as u64)
    }

    /// Writes the part of some rows that is `inside` over older ones, and notes how they differ.
    #[inline(always)]
    fn write<S: Simd>(&mut self, simd: S, (cells, target): (S::u64s, Target), inside: S::u64s) {
        let Some(rows) = self.next.get_mut((target.0 >> 32) as usize) else { return };
        let at = target.0 as usize % size_of::<[Changes; BATCH]>();
        let place = &mut rows.0[at % size_of::<Changes>()..];
        write(simd, cells & inside, place, &mut self.changes.as_flattened_mut()[at..]);
    }
}

/// Writes a vector of rows over older ones, and notes how they differ.
#[inline(always)]
fn write<S: Simd>(simd: S, new: S::u64s, place: &mut [u64], changes: &mut [u8]) {
    let (length, place) = (S::u64s::LEN, &mut place[..S::u64s::LEN]);
    let old: S::u8s = S::u64s::from_slice(simd, place).bitcast();
    new.store_slice(place);
    let changed = !old.simd_eq(new.bitcast::<S::u8s>()).to_bitmask();
    changes[..length].copy_from_slice(&changed.to_le_bytes()[..length]);
}

/// Which of some quads have changed. The first and last bytes of a whole tile's rows hold just the
/// cells that its neighbours borrow.
#[inline(always)]
fn extent<S: Simd>(simd: S, changes: &Changes, quads: Quads, is_whole: bool) -> Extent {
    let changes: u32x16<S> = u8x64::load_array_ref(simd, changes).bitcast();
    let (west, all, east) = (changes & 0x0101_0101, changes, changes & 0x8080_8080);
    let same =
        [west.simd_eq(0).to_bitmask(), all.simd_eq(0).to_bitmask(), east.simd_eq(0).to_bitmask()];
    let [west, all, east] = same.map(|same| !same as Quads & quads);
    Extent::new([west, all, if is_whole { east } else { all }])
}
