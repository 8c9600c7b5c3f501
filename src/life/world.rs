//! A plane with a start point to go back to and a history to step back through.

use std::mem::take;

use super::history::{Checkpoint, History};
use super::scout::{Scout, Sighting};
use super::{Budget, Cell, Edges, Edit, Grid, OutOfMemory, Pattern, Plane, Rule};

/// The most bytes of history, however high the memory limit.
const HISTORY_BYTES: usize = 16 << 20;

/// The fewest generations that are worth a leap.
const SHORTEST_LEAP: u64 = 1024;

/// The generations that are stepped after a leap, and so can be stepped back through.
const AFTER_LEAP: u64 = 64;

/// A plane, its start point and its history, within one memory limit. History gives way first.
/// Anything that changes the cells cancels an edit that has been begun and not finished.
#[derive(Clone, Debug)]
pub struct World {
    plane: Plane,
    memory_limit: usize,
    /// The part of the limit that is taken by cells held elsewhere.
    held: usize,
    keeps_start: bool,
    start: Option<Pattern>,
    /// A start point that is still being copied, and the number of tiles that it holds.
    unfinished_start: (Pattern, usize),
    history: History,
    /// Whether the plane is something other than its last checkpoint would have run to.
    edited: bool,
    /// The plane's work at its last checkpoint.
    checkpoint_work: u64,
    revision: u64,
    scout: Option<Box<Scout>>,
}

impl World {
    /// An empty world at generation 0 that keeps its start point.
    pub fn new(grid: Grid, rule: Rule, memory_limit: usize) -> Self {
        Self {
            plane: Plane::new(grid, rule, memory_limit),
            memory_limit,
            held: 0,
            keeps_start: true,
            start: None,
            unfinished_start: Default::default(),
            history: History::default(),
            edited: true,
            checkpoint_work: 0,
            revision: 0,
            scout: None,
        }
    }

    /// The generation on show.
    pub const fn plane(&self) -> &Plane {
        &self.plane
    }

    /// A number that changes whenever the cells do.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// The bytes that the cells, the start point, the history and any held cells take.
    pub fn memory(&self) -> usize {
        self.plane.memory() + self.set_aside() + self.history.memory()
    }

    /// Counts cells held elsewhere, such as a lifted block, against the limit, in place of any
    /// before.
    pub fn hold(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        if bytes > self.held + self.free() {
            return Err(OutOfMemory);
        }
        self.held = bytes;
        self.share_memory();
        Ok(())
    }

    /// Stops counting the cells that were held.
    pub fn release(&mut self) {
        self.held = 0;
        self.share_memory();
    }

    /// Changes the rule for the generations to come.
    pub fn set_rule(&mut self, rule: Rule) {
        self.edited |= rule != self.plane.rule();
        self.plane.set_rule(rule);
    }

    /// Changes what lies beyond the border for the generations to come.
    pub fn set_edges(&mut self, edges: Edges) {
        self.edited |= edges != self.plane.grid().edges;
        self.plane.set_edges(edges);
    }

    /// Replaces the cells and the generation, and drops the start point and the history.
    pub fn load(&mut self, cells: &Pattern, generation: u64) -> Result<(), OutOfMemory> {
        // The pattern is the caller's. Counting it would refuse a plane that fitted when saved.
        self.plane.set_memory_limit(self.memory_limit.saturating_add(cells.memory()) - self.held);
        let outcome = self.plane.load(cells, generation);
        if outcome.is_ok() {
            self.forget_past();
        }
        self.share_memory();
        outcome
    }

    /// Kills every cell, goes to generation 0, and drops the start point and the history.
    pub fn clear(&mut self) {
        self.plane.clear();
        self.forget_past();
    }

    /// Brings a cell to life or kills it.
    pub fn set(&mut self, cell: Cell, alive: bool) -> Result<(), OutOfMemory> {
        let was_alive = self.plane.get(cell);
        self.unfinished_start = Default::default();
        self.plane.set(cell, alive)?;
        if self.plane.get(cell) != was_alive {
            self.note_edit();
        }
        Ok(())
    }

    /// Makes an edit, or leaves the cells as they were.
    pub fn apply(&mut self, edit: Edit) -> Result<(), OutOfMemory> {
        self.begin(edit)?;
        self.resume(Budget::UNLIMITED).map(|_| ())
    }

    /// Starts an edit that may take long. Nothing shows until [`Self::resume`] finishes it.
    pub fn begin(&mut self, edit: Edit) -> Result<(), OutOfMemory> {
        self.unfinished_start = Default::default();
        self.plane.begin(edit)
    }

    /// Goes on with the edit, and tells whether it is finished. An error cancels it.
    pub fn resume(&mut self, budget: Budget) -> Result<bool, OutOfMemory> {
        let was_editing = self.is_editing();
        let outcome = self.plane.resume(budget);
        if was_editing && outcome == Ok(true) {
            self.note_edit();
        }
        self.share_memory();
        outcome
    }

    /// Drops an unfinished edit or leap, leaving the cells as they were.
    pub fn cancel(&mut self) {
        self.plane.cancel();
        if self.scout.take().is_some() {
            self.share_memory();
        }
    }

    /// Whether an edit has been begun and is neither finished nor cancelled.
    pub const fn is_editing(&self) -> bool {
        self.plane.is_editing()
    }

    /// As [`Plane::advance`]. Leaving generation 0 takes the start point, if one is kept.
    pub fn advance(&mut self, generations: u64, budget: Budget) -> Result<u64, OutOfMemory> {
        self.cancel();
        let first = self.plane.generation();
        let last = first.saturating_add(generations);
        while self.plane.generation() < last {
            if self.plane.generation() == 0 && !self.take_start(budget)? {
                break;
            }
            if self.edited || self.plane.work() >= self.next_checkpoint() {
                self.checkpoint();
            }
            let before = self.plane.generation();
            let outcome = self.plane.advance_until(last - before, budget, self.next_checkpoint());
            self.revision += u64::from(self.plane.generation() != before);
            self.share_memory();
            outcome?;
            if budget.is_spent() {
                break;
            }
        }
        Ok(self.plane.generation() - first)
    }

    /// As [`Self::advance`], for a run that nobody watches: it may pass over any number of
    /// generations at once, and the history then goes back only a few. Each call should ask for all
    /// that remain.
    pub fn leap(&mut self, generations: u64, budget: Budget) -> Result<u64, OutOfMemory> {
        let first = self.plane.generation();
        let last = first.saturating_add(generations);
        if last - first < SHORTEST_LEAP {
            return self.advance(generations, budget);
        }
        if first == 0 && !self.take_start(budget)? {
            return Ok(0);
        }
        let goal = last - AFTER_LEAP;
        let scout = self.scout.take().filter(|it| it.serves(&self.plane, self.revision, goal));
        self.plane.cancel();
        let mut scout = scout
            .unwrap_or_else(|| Box::new(Scout::new(&self.plane, self.revision, self.free() / 2)));
        let mut steps = 0;
        if let Some(sighting) = scout.advance(&self.plane, goal, budget) {
            match self.catch_up(&sighting, scout.memory()) {
                Ok(()) => steps = AFTER_LEAP,
                Err(OutOfMemory) => scout.give_up(),
            }
        }
        if scout.has_given_up() {
            steps = last - self.plane.generation();
        }
        self.share_memory();
        self.advance(steps, budget)?;
        scout.follow(&self.plane, self.revision);
        self.scout = (self.plane.generation() < goal).then_some(scout);
        self.share_memory();
        Ok(self.plane.generation() - first)
    }

    /// Takes the cells that a scout has reached, leaving it `room` bytes.
    fn catch_up(&mut self, sighting: &Sighting, room: usize) -> Result<(), OutOfMemory> {
        let touched_edge = self.plane.touched_edge() || sighting.touched_edge;
        self.plane.set_memory_limit(self.memory_limit.saturating_sub(self.set_aside() + room));
        self.plane.load(&sighting.cells, sighting.generation)?;
        self.plane.set_touched_edge(touched_edge);
        self.history = History::default();
        self.note_edit();
        Ok(())
    }

    /// Whether the history reaches the generation before this one.
    pub fn can_step_back(&self) -> bool {
        self.history.before(self.plane.generation()).is_some()
    }

    /// Goes back one generation, if the history reaches it. The rule and edges do not go back.
    pub fn step_back(&mut self) -> bool {
        let Some(from) = self.history.before(self.plane.generation()).cloned() else {
            return false;
        };
        self.cancel();
        // The replay writes over the last checkpoint, even if it then fails.
        self.edited = true;
        let replayed = self.replay(&from, self.plane.generation() - 1);
        let stepped = replayed.and_then(|to| self.plane.load(&to.cells, to.generation)).is_ok();
        if stepped {
            self.history.forget_from(self.plane.generation());
            self.note_edit();
        }
        self.share_memory();
        stepped
    }

    /// Chooses whether leaving generation 0 takes a start point. Turning it off drops the one held.
    pub fn keep_start(&mut self, keep: bool) {
        self.keeps_start = keep;
        self.start.take_if(|_| !keep);
        self.share_memory();
    }

    /// The cells that [`Self::reset`] goes back to.
    pub const fn start(&self) -> Option<&Pattern> {
        self.start.as_ref()
    }

    /// Replaces or drops the start point.
    pub fn set_start(&mut self, start: Option<Pattern>) -> Result<(), OutOfMemory> {
        if start.as_ref().is_some_and(|start| !self.has_room_for(start)) {
            return Err(OutOfMemory);
        }
        self.start = start;
        self.share_memory();
        Ok(())
    }

    /// Goes back to the start point, as generation 0. Does nothing if there is none.
    pub fn reset(&mut self) -> Result<(), OutOfMemory> {
        let Some(start) = self.start.clone() else { return Ok(()) };
        self.load(&start, 0)
    }

    /// Makes the generation on show generation 0, and so the next start point.
    pub fn new_start(&mut self) {
        self.plane.set_generation(0);
        self.forget_past();
    }

    /// Copies the cells as the start point, if one is wanted, and tells whether that is finished.
    fn take_start(&mut self, budget: Budget) -> Result<bool, OutOfMemory> {
        let (mut cells, mut done) = take(&mut self.unfinished_start);
        if !self.keeps_start || self.start.is_some() {
            return Ok(true);
        }
        while self.has_room_for(&cells) && self.plane.copy_next(&mut cells, done) {
            done += 1;
            if budget.is_spent_after(done) {
                self.unfinished_start = (cells, done);
                return Ok(false);
            }
        }
        self.set_start(Some(cells)).map(|()| true)
    }

    fn has_room_for(&self, start: &Pattern) -> bool {
        start.memory() + self.held + self.plane.memory() <= self.memory_limit
    }

    /// Runs a copy of the plane from a checkpoint. It leaves more checkpoints ever closer to the
    /// end, so that further steps back have less and less to run.
    fn replay(&mut self, from: &Checkpoint, generation: u64) -> Result<Checkpoint, OutOfMemory> {
        let grid = Grid { edges: from.edges, ..self.plane.grid() };
        let mut plane =
            Plane::new(grid, from.rule, self.memory_limit.saturating_sub(self.memory()));
        plane.load(&from.cells, from.generation)?;
        while let left @ 32.. = generation - plane.generation() {
            plane.advance((left - left / 8) & !3, Budget::UNLIMITED)?;
            self.history.push(Checkpoint::of(&plane));
        }
        plane.advance(generation - plane.generation(), Budget::UNLIMITED)?;
        Ok(Checkpoint::of(&plane))
    }

    /// Records the generation on show. A pattern too large for that has no history.
    fn checkpoint(&mut self) {
        if self.plane.memory() <= self.history_room() {
            self.history.push(Checkpoint::of(&self.plane));
        } else {
            self.history = History::default();
        }
        (self.edited, self.checkpoint_work) = (false, self.plane.work());
    }

    fn next_checkpoint(&self) -> u64 {
        self.checkpoint_work + self.plane.work_per_copy()
    }

    fn note_edit(&mut self) {
        self.scout = None;
        self.edited = true;
        self.revision += 1;
        // At generation 0 the cells themselves are the start point.
        self.start.take_if(|_| self.plane.generation() == 0);
        self.share_memory();
    }

    fn forget_past(&mut self) {
        (self.start, self.unfinished_start, self.history) = Default::default();
        self.note_edit();
    }

    /// Lets the plane have all that is not set aside, and the history what the plane leaves.
    fn share_memory(&mut self) {
        self.plane.set_memory_limit(self.memory_limit.saturating_sub(self.set_aside()));
        self.history.shrink_to(self.history_room());
    }

    fn history_room(&self) -> usize {
        (self.free() / 4).min(HISTORY_BYTES)
    }

    /// The bytes that are unused, or that the history would give up.
    fn free(&self) -> usize {
        self.memory_limit.saturating_sub(self.set_aside() + self.plane.memory())
    }

    /// The bytes of the start point, of held cells and of any scout.
    fn set_aside(&self) -> usize {
        self.start.as_ref().map_or(0, Pattern::memory)
            + self.held
            + self.scout.as_deref().map_or(0, Scout::memory)
    }
}
