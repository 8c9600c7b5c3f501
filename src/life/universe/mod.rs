//! A pattern that is run to a goal, on the endless plane or any grid, by whichever engine is quicker.
//!
//! The cells are either in a tree, which leaps, or in tiles, which step. The `chooser` moves them
//! from one to the other, and they never depend on which ran. A tree knows nothing of edges, so on a
//! bounded grid it leaps only as far as the cells are sure to stay clear of them.

mod chooser;
mod stepping;

use std::mem::replace;

use fearless_simd::Level;

use self::chooser::{Chooser, SHORTEST_LEAP, Squares};
use self::stepping::{Site, Stepping};
use super::circuit::Circuit;
use super::cycle::CycleFinder;
use super::hashed::{Key, LEAF, Leaper, NodeId, Store};
use super::{Budget, Extent, Grid, Halt, OutOfMemory, Pattern, Plane, Rule, Tree};

/// About what a square of 64×64 cells takes while it is moved to tiles.
const SQUARE_BYTES: usize = 2000;

/// The least distance from an edge at which stepping gives way to hashing.
const CLEAR: u64 = 4 * SHORTEST_LEAP;

/// A way of working out generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// HashLife, which leaps.
    Hashed,
    /// The tile stepper, which works out every generation.
    Tiled,
}

#[derive(Clone, Debug)]
enum State {
    /// The cells are in the tree.
    Resting,
    /// They are in the tree, and a leap of so many generations has cost so much.
    Leaping {
        generations: u64,
        cost: u64,
    },
    Stepping(Box<Stepping>),
}

/// Cells that run under a rule within a memory limit. A side of 0 in its grid is endless. Whatever
/// is interrupted or refused, it shows a whole generation.
#[derive(Clone, Debug)]
pub struct Universe {
    rule: Rule,
    grid: Grid,
    memory_limit: usize,
    threads: usize,
    /// The generations that it has run.
    elapsed: u64,
    touched_edge: bool,
    state: State,
    /// The cells, unless they are being stepped. Even then it keeps the nodes that `leaper` knows.
    tree: Tree,
    leaper: Leaper,
    /// Watches the tree's quarters, whose numbers hold until the next collection.
    cycles: CycleFinder<((usize, Key), u64)>,
    chooser: Chooser,
    forced: Option<Engine>,
    /// An engine that has run out of memory.
    exhausted: Option<Engine>,
}

impl Universe {
    /// Takes cells that lie within the grid.
    pub fn new(mut tree: Tree, rule: Rule, grid: Grid, memory_limit: usize) -> Self {
        Self {
            rule,
            grid,
            memory_limit,
            threads: 0,
            elapsed: 0,
            touched_edge: false,
            state: State::Resting,
            leaper: Leaper::new(&mut tree, rule, memory_limit),
            tree,
            cycles: CycleFinder::default(),
            chooser: Chooser::new(Circuit::new(rule).weight()),
            forced: None,
            exhausted: None,
        }
    }

    /// Limits the threads that large patterns are stepped on. The default, 0, allows one to each core.
    pub const fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// Runs on the given vector instructions, not on the best that the processor has.
    pub const fn set_instruction_set(&mut self, level: Level) {
        self.leaper.instructions = level;
    }

    /// Uses one engine wherever it can, so that it can be tested or timed. `None` restores the choice.
    pub const fn force(&mut self, engine: Option<Engine>) {
        self.forced = engine;
    }

    /// Frees the less useful half of what it has learnt, much as it does when memory runs short.
    pub fn collect(&mut self) {
        self.leaper.collect(&mut self.tree);
    }

    /// The engine that holds the cells.
    pub const fn engine(&self) -> Engine {
        if let State::Stepping(_) = self.state { Engine::Tiled } else { Engine::Hashed }
    }

    /// How many times the tree's garbage has been collected.
    pub const fn collections(&self) -> u64 {
        self.leaper.collections()
    }

    /// Whether one leap has filled the memory so often that it must be working the same results
    /// out again and again.
    pub const fn is_short_of_memory(&self) -> bool {
        matches!(self.state, State::Leaping { cost, .. } if cost / 100 > self.memory_limit as u64)
    }

    /// The generations that it has run.
    pub const fn elapsed(&self) -> u64 {
        self.elapsed
    }

    /// As [`Self::elapsed`], with a rough share of any leap in hand.
    pub fn progress(&self) -> u64 {
        let State::Leaping { generations, .. } = self.state else { return self.elapsed };
        self.elapsed + ((generations as f64 * self.leaper.progress()) as u64).min(generations)
    }

    /// The effort so far, in nanoseconds of a typical machine.
    pub const fn work(&self) -> u64 {
        self.chooser.spent() as u64
    }

    /// The bytes that count against the memory limit.
    pub fn memory(&self) -> usize {
        let plane = self.stepping().map_or(0, |stepping| stepping.plane.memory());
        self.tree.memory() + self.leaper.memory() + plane
    }

    /// Whether it has run with a live cell against a dead edge, where an endless plane may differ.
    pub const fn touched_edge(&self) -> bool {
        self.touched_edge
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.stepping().map_or_else(|| self.tree.population(), |it| it.plane.population().into())
    }

    /// The least and the greatest co-ordinates of the live cells.
    pub fn bounds(&self) -> Option<Extent> {
        self.stepping().map_or_else(|| self.tree.bounds(), Stepping::bounds)
    }

    /// The live cells, if they lie on the largest plane and take no more than `memory` bytes.
    pub fn to_pattern(&self, memory: usize) -> Option<Pattern> {
        match self.stepping() {
            None => self.tree.on_plane(memory),
            Some(stepping) => {
                let is_on_plane = self.bounds().is_none_or(|it| it.is_within(Grid::FULL.area()));
                let (x, y) = stepping.origin();
                let cells = is_on_plane.then(|| stepping.plane.cells())?;
                let cells = cells.shifted(super::Cell::new(x as i32, y as i32));
                (cells.memory() <= memory).then_some(cells)
            }
        }
    }

    /// The live cells.
    pub fn into_tree(mut self) -> Tree {
        self.rest();
        self.tree
    }

    /// Runs for `generations`, or until the budget is spent, and returns how many it gained. That
    /// may be none; the next call goes on from where this one stopped. It is quickest if each call
    /// asks for all that remain.
    pub fn advance(&mut self, generations: u64, budget: Budget) -> Result<u64, Halt> {
        let (start, end) = (self.elapsed, self.elapsed.saturating_add(generations));
        while let left @ 1.. = end - self.elapsed {
            match self.state {
                State::Resting => self.choose(left)?,
                State::Leaping { generations, .. } if generations > left => self.rest(),
                State::Leaping { generations, cost } => self.leap(generations, cost, left)?,
                State::Stepping(_) if self.forced == Some(Engine::Hashed) && self.is_clear() => {
                    self.rest()
                }
                State::Stepping(_) => self.step(left, budget)?,
            }
            if budget.is_spent() {
                break;
            }
        }
        Ok(self.elapsed - start)
    }

    fn stepping(&self) -> Option<&Stepping> {
        if let State::Stepping(stepping) = &self.state { Some(stepping) } else { None }
    }

    /// Whether hashing can take over from stepping.
    fn is_clear(&self) -> bool {
        self.exhausted.is_none() && self.bounds().is_none_or(|it| self.grid.clearance(it) >= CLEAR)
    }

    /// Starts one of the engines on the tree's cells.
    fn choose(&mut self, left: u64) -> Result<(), Halt> {
        if self.tree.is_empty() {
            self.elapsed += left;
            return Ok(());
        }
        // A leap on the endless plane needs no bounds.
        let bounds = (self.grid != Grid::FULL).then(|| self.tree.bounds()).flatten();
        let clearance = bounds.map_or(u64::MAX, |bounds| self.grid.clearance(bounds));
        let shortest = if self.forced == Some(Engine::Hashed) { 1 } else { SHORTEST_LEAP };
        let can_hash = clearance >= shortest.min(left) && self.exhausted != Some(Engine::Hashed);
        if !can_hash || !self.prefers_hashing(left) {
            match self.site().map(|site| self.start_stepping(site)) {
                Some(Ok(())) => return Ok(()),
                Some(Err(OutOfMemory)) => self.exhaust(Engine::Tiled, can_hash)?,
                None if self.exhausted == Some(Engine::Hashed) => return Err(OutOfMemory.into()),
                None if !can_hash => return Err(Halt::TooLong),
                None => {}
            }
        }
        let generations = self.chooser.next_leap(left, clearance);
        self.leaper.begin(&mut self.tree, generations);
        self.state = State::Leaping { generations, cost: 0 };
        Ok(())
    }

    /// Where the tree's cells could be stepped.
    fn site(&self) -> Option<Site> {
        // Bounds take long to find, and cells in five nodes as large as a plane cannot fit one.
        let is_near = self.tree.nodes(Grid::LONGEST_SIDE.ilog2() as usize + 1, 5) < 5;
        Site::around(is_near.then(|| self.tree.bounds())??, self.grid)
    }

    fn prefers_hashing(&mut self, left: u64) -> bool {
        let squares = squares(&self.tree, self.room_for_squares());
        match self.forced {
            Some(engine) => engine == Engine::Hashed,
            None if self.chooser.is_new() => {
                let store = self.tree.store();
                self.chooser.starts_by_hashing(left, (store.count(LEAF), is_soup(store)), squares)
            }
            None => self.chooser.goes_on_hashing(squares),
        }
    }

    /// Counts the tree's squares, unless they are too many or too far apart to be stepped.
    fn squares(&self) -> impl Squares + use<'_> {
        squares(&self.tree, self.room_for_squares())
    }

    fn room_for_squares(&self) -> u64 {
        let is_near =
            self.tree.quarters().0 < Grid::LONGEST_SIDE.ilog2() as usize || self.site().is_some();
        let can_step = is_near && self.exhausted != Some(Engine::Tiled);
        if can_step { (self.memory_limit / SQUARE_BYTES) as u64 } else { 0 }
    }

    /// Goes on with the leap in hand.
    fn leap(&mut self, generations: u64, cost: u64, left: u64) -> Result<(), Halt> {
        let before = self.leaper.work();
        let outcome = self.leaper.resume(&mut self.tree);
        let work = self.leaper.work() - before;
        self.chooser.spend(work);
        let (is_doubled, cost) =
            (cost.leading_zeros() != (cost + work).leading_zeros(), cost + work);
        self.state = State::Leaping { generations, cost };
        match outcome {
            Ok(true) => self.land(generations, cost, left - generations),
            Ok(false) => {
                // Progress is only rough, and often runs ahead of the work.
                let may_stop = is_doubled
                    && self.forced != Some(Engine::Hashed)
                    && self.leaper.progress() < 0.9;
                if may_stop {
                    self.check_price(generations, cost);
                }
                if may_stop && self.chooser.is_hopeless(generations, cost, self.squares()) {
                    self.chooser.abandoned(cost);
                    self.rest();
                }
            }
            Err(halt) => {
                self.rest();
                if halt != Halt::OutOfMemory(OutOfMemory) {
                    return Err(halt);
                }
                let can_step = self.squares()(u64::MAX).is_some();
                self.exhaust(Engine::Hashed, can_step)?;
            }
        }
        Ok(())
    }

    /// Takes stock after a leap that has `left` generations still to come.
    fn land(&mut self, generations: u64, cost: u64, left: u64) {
        (self.state, self.elapsed) = (State::Resting, self.elapsed + generations);
        if left > 0 {
            self.check_price(generations, cost);
        }
        let room = if self.forced == Some(Engine::Hashed) { 0 } else { self.room_for_squares() };
        self.chooser.leapt((generations, left), cost, squares(&self.tree, room));
        // Near edges leaps stay short, so a long run depends on seeing the pattern repeat.
        if let Some(period) =
            self.cycles.look((self.tree.quarters(), self.collections()), self.elapsed)
        {
            self.elapsed += left - left % period;
        }
    }

    /// If a leap's cost calls for it, steps a copy of the cells until those that have settled are known.
    fn check_price(&mut self, generations: u64, cost: u64) {
        if self.forced.is_some() || !self.chooser.wants_price(generations, cost, self.squares()) {
            return;
        }
        let mut price = None;
        if let Some(site) = self.site()
            && let Ok(mut plane) = self.plane_of(&self.tree.to_pattern(site.origin), site)
            && plane.advance(SHORTEST_LEAP, Budget::UNLIMITED).is_ok()
        {
            price = Some(plane.generation_price());
        }
        self.chooser.priced(price, self.tree.squares(u64::MAX));
    }

    fn plane_of(&self, cells: &Pattern, site: Site) -> Result<Plane, OutOfMemory> {
        let room = self.memory_limit.saturating_sub(self.memory());
        let mut plane = Plane::new(site.grid, self.rule, room);
        plane.set_threads(self.threads);
        plane.set_instruction_set(self.leaper.instructions);
        plane.load(cells, 0)?;
        Ok(plane)
    }

    /// Moves the cells to tiles, or leaves them in the tree.
    fn start_stepping(&mut self, site: Site) -> Result<(), OutOfMemory> {
        let most = (self.memory_limit / Pattern::SQUARE_BYTES / 2) as u64;
        let squares = self.tree.squares(most + 1);
        if squares > most {
            return Err(OutOfMemory);
        }
        let is_tight = self.memory() / 2 + squares as usize * SQUARE_BYTES > self.memory_limit / 4;
        if is_tight {
            self.forget_results();
        }
        let cells = self.tree.to_pattern(site.origin);
        if is_tight {
            self.tree = Tree::default();
        }
        let plane = self.plane_of(&cells, site);
        let plane = plane.inspect_err(|_| self.tree.set_cells([(site.origin, &cells)]))?;
        self.chooser.start_stepping(plane.tiles());
        self.state = State::Stepping(Box::new(Stepping::new(plane, site)));
        Ok(())
    }

    /// Goes on stepping, and at the end of a spell thinks again.
    fn step(&mut self, left: u64, budget: Budget) -> Result<(), Halt> {
        let State::Stepping(stepping) = &mut self.state else { return Ok(()) };
        let before = stepping.plane.generation();
        let (wanted, work) = match (self.forced, self.chooser.stepping_left()) {
            (Some(Engine::Hashed), work) => (left.min(SHORTEST_LEAP), work),
            (_, 0) if Chooser::overtime(left) > 0 => (Chooser::overtime(left), u64::MAX),
            (_, work) => (left, work),
        };
        let outcome = stepping.advance(wanted, work, budget);
        let gained = stepping.plane.generation() - before;
        self.elapsed += gained;
        self.touched_edge |= stepping.plane.touched_edge();
        let Ok(work) = outcome else { return self.make_room() };
        self.chooser.spend(work);
        let (price, tiles) = (stepping.plane.generation_price(), stepping.plane.tiles());
        let wants_hashing = match self.forced {
            _ if gained == 0 || gained == left => false,
            _ if self.chooser.stepping_left() > 0 || Chooser::overtime(left - gained) > 0 => false,
            forced => self.chooser.retries_hashing(price, tiles, left - gained) && forced.is_none(),
        };
        if stepping.is_cramped() || wants_hashing && self.is_clear() {
            self.rest();
            self.chooser.priced(Some(price), self.tree.squares(u64::MAX));
        }
        Ok(())
    }

    /// Gives tiles that have run out of memory whatever the tree has, or else gives them up.
    fn make_room(&mut self) -> Result<(), Halt> {
        if self.tree.is_empty() {
            self.exhaust(Engine::Tiled, self.is_clear())?;
            self.rest();
            return Ok(());
        }
        self.tree = Tree::default();
        self.forget_results();
        if let State::Stepping(stepping) = &mut self.state {
            stepping.plane.set_memory_limit(self.memory_limit);
        }
        Ok(())
    }

    /// Notes that an engine has run out of memory, which is an error unless the other can take over.
    fn exhaust(&mut self, engine: Engine, has_other: bool) -> Result<(), OutOfMemory> {
        if !has_other || self.exhausted.is_some_and(|earlier| earlier != engine) {
            return Err(OutOfMemory);
        }
        self.exhausted = Some(engine);
        Ok(())
    }

    fn forget_results(&mut self) {
        self.leaper.forget(&mut self.tree);
        self.cycles = CycleFinder::default();
    }

    /// Gives up any leap in hand, or moves the cells from tiles to the tree.
    fn rest(&mut self) {
        match replace(&mut self.state, State::Resting) {
            State::Resting => {}
            State::Leaping { .. } => self.leaper.abandon(),
            State::Stepping(stepping) => {
                let origin = stepping.origin();
                self.tree.set_cells([(origin, &stepping.plane.into_cells())]);
            }
        }
    }
}

/// Counts a tree's squares, if they are fewer than `room`.
fn squares(tree: &Tree, room: u64) -> impl Squares {
    move |most| Some(tree.squares(most.min(room))).filter(|&squares| squares < room)
}

/// Whether a sample of the leaves is as crowded as a random fill, which few constructions are.
fn is_soup(store: &Store) -> bool {
    const CROWDED: u32 = 150;
    let leaves = store.count(LEAF);
    let sample = (1..leaves as NodeId).step_by(leaves.div_ceil(32));
    sample.clone().map(|id| store.leaf(id).population()).sum::<u32>()
        > CROWDED * sample.len() as u32
}
