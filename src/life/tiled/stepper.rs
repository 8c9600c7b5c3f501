//! Runs passes over a plane's tiles, in slices so that a long one can be put down and taken up
//! again.

use std::mem::{replace, swap};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Level;

use super::agenda::Agenda;
use super::layout::HALO;
use super::pass::Pass;
use super::tiles::Tiles;
use super::visit::{Share, Visit};
use crate::life::circuit::Circuit;
use crate::life::{Budget, OutOfMemory, Rule};

/// Visits between looks at the clock: a few milliseconds' worth.
const SLICE: usize = 16_384;

/// The least work, in rows times generations of Conway's rule, that repays waking a thread.
const WORK_PER_THREAD: usize = 200_000;

/// Visits that a thread takes at a time.
const HELPING: usize = 48;

/// The state of a plane's run.
#[derive(Clone, Debug)]
pub struct Stepper {
    pub agenda: Agenda,
    pub level: Level,
    /// The most threads to use, or 0 for one to each core.
    pub threads: usize,
    pub touched_edge: bool,
    /// Visits made so far, as a measure of effort that is the same on every machine.
    pub work: u64,
    /// Passes made so far, and the tiles that the cells have spread to in them.
    passes: u64,
    spread: u64,
    circuit: Circuit,
    /// How many visits of an unfinished pass have been made.
    progress: Option<usize>,
    /// Whether this pass has run out of memory once already.
    is_retrying: bool,
}

impl Stepper {
    pub fn new(rule: Rule) -> Self {
        Self {
            agenda: Agenda::default(),
            level: Level::new(),
            threads: 0,
            touched_edge: false,
            work: 0,
            passes: 0,
            spread: 0,
            circuit: Circuit::new(rule),
            progress: None,
            is_retrying: false,
        }
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.circuit = Circuit::new(rule);
        self.forget();
    }

    /// Drops any unfinished pass and all knowledge of what has settled.
    pub fn forget(&mut self) {
        self.progress = None;
        self.agenda.forget();
    }

    /// Frees every tile that has no live cell, at the price of forgetting what has settled.
    pub fn trim(&mut self, tiles: &mut Tiles) {
        self.forget();
        tiles.remove_empty();
    }

    /// Drops any unfinished pass or survey, since the cells that it started from are about to change.
    /// It has written over the rows that tell what has settled, so that is forgotten too.
    pub fn interrupt(&mut self) {
        if self.progress.is_some() || self.agenda.stride().is_none() {
            self.forget();
        }
    }

    /// Runs one pass, or more if the plane has settled, and returns the generations gained: at most
    /// `wanted`, and none if it must be called again to finish.
    pub fn pass(
        &mut self,
        tiles: &mut Tiles,
        wanted: u64,
        budget: Budget,
    ) -> Result<u64, OutOfMemory> {
        let outcome = self.try_pass(tiles, wanted, budget);
        if outcome.is_err() {
            // Empty tiles may have been taking the room, so it is worth one more try without them.
            self.trim(tiles);
            self.is_retrying = !self.is_retrying;
            if self.is_retrying {
                return Ok(0);
            }
        }
        outcome
    }

    fn try_pass(
        &mut self,
        tiles: &mut Tiles,
        wanted: u64,
        budget: Budget,
    ) -> Result<u64, OutOfMemory> {
        let stride = self.stride_for(tiles, wanted);
        if self.agenda.stride() != Some(stride) {
            self.progress = None;
            if !self.agenda.survey(tiles, stride, budget) {
                return Ok(0);
            }
        }
        let mut done = match self.progress.take() {
            Some(done) => done,
            None => self.agenda.open(tiles).map(|()| 0)?,
        };
        let total = self.agenda.visits.len();
        while done < total {
            let slice = done..total.min(done + SLICE);
            done = slice.end;
            self.visit(tiles, stride, slice.clone());
            let before = tiles.count();
            self.agenda.follow_up(tiles, slice)?;
            self.spread += (tiles.count() - before) as u64;
            if done < total && budget.is_spent() {
                self.progress = Some(done);
                return Ok(0);
            }
        }
        self.agenda.close(self.level, tiles);
        self.is_retrying = false;
        (self.work, self.passes) = (self.work + total as u64, self.passes + 1);
        let passes = if total == 0 { wanted / stride as u64 } else { 1 };
        if passes % 2 == 1 {
            swap(&mut tiles.now, &mut tiles.spare);
        }
        Ok(passes * stride as u64)
    }

    /// About how many nanoseconds a pass like the last takes, on a typical machine.
    pub fn pass_price(&self) -> u64 {
        const PASS: u64 = 40;
        const VISIT: u64 = 14;
        const NEW_TILE: u64 = 600;
        let (visits, stride) = (&self.agenda.visits, self.agenda.stride().unwrap_or(1));
        let (computed, drifting) = visits.split_at(count_computed(visits));
        let gates = stride as u64 * self.circuit.weight();
        let alone = |visits: &[Visit]| {
            let rows = visits.iter().map(Visit::cost).sum::<usize>() as u64;
            VISIT * visits.len() as u64 + rows * (1 + gates) / 8
        };
        // Each thread after the first is worth about half of one.
        let shared = 2 * alone(computed) / (1 + self.threads_for(computed, stride) as u64);
        // The first passes add a rim of tiles once and for all.
        let spreading = NEW_TILE * self.spread / (self.passes + 64);
        PASS + shared + alone(drifting) + spreading
    }

    /// As many threads as some visits repay.
    fn threads_for(&self, visits: &[Visit], stride: usize) -> usize {
        let rows = || visits.iter().map(Visit::cost).sum::<usize>();
        let gates = stride * self.circuit.weight() as usize;
        let useful = if self.threads == 1 { 1 } else { gates * rows() / WORK_PER_THREAD };
        match (useful, self.threads) {
            (0 | 1, _) => 1,
            (useful, 0) => useful.min(rayon::current_num_threads()),
            (useful, allowed) => useful.min(allowed),
        }
    }

    /// Four generations to a pass are quicker than one, but a change of stride wakes every tile,
    /// and that must be repaid.
    fn stride_for(&self, tiles: &Tiles, wanted: u64) -> usize {
        const COST_OF_CHANGE: u64 = 16;
        let work_ahead = wanted.saturating_mul(self.agenda.visits.len() as u64);
        let worthwhile = match self.agenda.stride() {
            None => wanted >= COST_OF_CHANGE,
            Some(1) => work_ahead > COST_OF_CHANGE * tiles.count() as u64,
            Some(_) => true,
        };
        let possible = wanted >= HALO as u64 && tiles.layout.fills_halos();
        if possible && worthwhile { HALO as usize } else { 1 }
    }

    /// Makes some of the visits. Those that do not drift may be shared among threads.
    fn visit(&mut self, tiles: &mut Tiles, stride: usize, slice: Range<usize>) {
        let visits = &self.agenda.visits[slice.clone()];
        let computed = count_computed(visits);
        let threads = self.threads_for(&visits[..computed], stride);
        let (visits, drifting) = self.agenda.visits[slice].split_at_mut(computed);
        let (level, circuit) = (self.level, &self.circuit);
        let pass = Pass { level, circuit, stride, tiles: &tiles.list, now: &tiles.now.rows };
        pass.drift(Share { visits: drifting, next: &mut tiles.spare.rows, first: 0 });
        let all = Share { visits, next: &mut tiles.spare.rows, first: 0 };
        self.touched_edge |= match threads {
            1 => pass.run(all),
            _ => run_on_threads(pass, all, threads),
        };
    }
}

/// How many of some visits come before those that drift.
fn count_computed(visits: &[Visit]) -> usize {
    visits.partition_point(|visit| visit.drift.is_empty())
}

/// As [`Pass::run`], on this thread and some of the pool's. Each starts on a part of its own,
/// which is likely to be in its core's cache from the last pass, and then helps with the others.
fn run_on_threads(pass: Pass, mut all: Share, threads: usize) -> bool {
    let each = all.visits.len() / threads;
    let parts: Vec<_> =
        (0..threads).rev().map(|part| Mutex::new(all.split_off(part * each))).collect();
    let touched_edge = AtomicBool::new(false);
    let work = |own: usize| {
        for part in parts[own..].iter().chain(&parts[..own]) {
            while let Some(share) = next_helping(part) {
                if pass.run(share) {
                    touched_edge.store(true, Ordering::Relaxed);
                }
            }
        }
    };
    rayon::in_place_scope(|scope| {
        (1..threads).for_each(|own| scope.spawn(move |_| work(own)));
        work(0);
    });
    touched_edge.into_inner()
}

fn next_helping<'a>(part: &Mutex<Option<Share<'a>>>) -> Option<Share<'a>> {
    let mut part = part.lock().ok()?;
    let rest = part.as_mut()?.split_off(HELPING);
    replace(&mut part, rest)
}
