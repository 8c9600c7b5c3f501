//! A grid of cells that runs under a rule.

use fearless_simd::Level;

use super::cycle::CycleFinder;
use super::pattern::bounds_of;
use super::square::Square;
use super::tiled::edit::Draft;
use super::tiled::layout::HALO;
use super::tiled::rows::{Extent, QUAD};
use super::tiled::sample::sample;
use super::tiled::stepper::Stepper;
use super::tiled::tiles::{Id, Tiles, VOID};
use super::{Area, Bitmap, Budget, Cell, Edges, Edit, Grid, OutOfMemory, Pattern, Rule};

/// Visits to each tile between copies of the cells, which keeps their cost to about 1% of a run's.
const VISITS_PER_COPY: u64 = 512;

/// A grid of cells that runs under a rule. It takes memory only where there is life, and time only
/// where there is change. Whatever is interrupted or refused, it shows a whole generation.
#[derive(Clone, Debug)]
pub struct Plane {
    tiles: Tiles,
    stepper: Stepper,
    rule: Rule,
    generation: u64,
    draft: Option<Draft>,
}

impl Plane {
    /// An empty plane at generation 0, whose cells may take up to `memory_limit` bytes.
    pub fn new(grid: Grid, rule: Rule, memory_limit: usize) -> Self {
        let (tiles, stepper) = (Tiles::new(grid, memory_limit), Stepper::new(rule));
        Self { tiles, stepper, rule, generation: 0, draft: None }
    }

    /// The rule that it runs under.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule for the generations to come.
    pub fn set_rule(&mut self, rule: Rule) {
        if rule != self.rule {
            self.rule = rule;
            self.stepper.set_rule(rule);
        }
    }

    /// Its size and edges.
    pub const fn grid(&self) -> Grid {
        self.tiles.layout.grid
    }

    /// Changes what lies beyond the border.
    pub fn set_edges(&mut self, edges: Edges) {
        if edges != self.grid().edges {
            self.stepper.forget();
            self.tiles.set_edges(edges);
        }
    }

    /// The number of the generation on show.
    pub const fn generation(&self) -> u64 {
        self.generation
    }

    /// Renumbers the generation on show.
    pub const fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// Limits the threads that large patterns run on. The default, 0, allows one to each core.
    pub const fn set_threads(&mut self, threads: usize) {
        self.stepper.threads = threads;
    }

    /// Runs on the given vector instructions, not on the best that the processor has.
    pub const fn set_instruction_set(&mut self, level: Level) {
        self.stepper.level = level;
    }

    /// The bytes that count against the memory limit.
    pub fn memory(&self) -> usize {
        self.tiles.memory()
    }

    /// Whether it has run with a live cell against a dead edge, where an endless plane may differ.
    pub const fn touched_edge(&self) -> bool {
        self.stepper.touched_edge
    }

    /// The number of live cells. Only tiles that have changed are counted again.
    pub fn population(&self) -> u64 {
        self.tiles.ids().map(|id| self.tiles.now.census(id).population()).sum()
    }

    /// The smallest area that holds every live cell.
    pub fn bounds(&self) -> Option<Area> {
        bounds_of(
            self.tiles.ids().map(|id| (self.tiles.area(id), move || self.square(id).bounds())),
        )
    }

    /// The cell nearest to the live cells' centre of mass.
    pub fn mean(&self) -> Option<Cell> {
        let (mut population, mut x, mut y) = (0, 0, 0);
        for id in self.tiles.ids() {
            let (area, square) = (self.tiles.area(id), self.square(id));
            let (cells, (across, down)) = (i64::from(square.population()), square.moments());
            population += cells;
            x += cells * i64::from(area.x) + i64::from(across);
            y += cells * i64::from(area.y) + i64::from(down);
        }
        let nearest =
            |sum: i64| Some((2 * sum + population).checked_div_euclid(2 * population)? as i32);
        Some(Cell::new(nearest(x)?, nearest(y)?))
    }

    /// Whether a cell lives. Those outside the grid do not.
    pub fn get(&self, cell: Cell) -> bool {
        self.locate(cell).is_some_and(|(id, row, bit)| self.tiles.rows(id).0[row] & bit != 0)
    }

    /// The live cells of an area, at their own co-ordinates.
    pub fn copy(&self, area: Area) -> Pattern {
        let mut cells = Pattern::default();
        self.copy_into(&mut cells, area);
        cells
    }

    /// Adds the live cells of an area to a pattern.
    pub(super) fn copy_into(&self, cells: &mut Pattern, area: Area) {
        for id in self.tiles.ids_in(area) {
            let (at, mut square) = (self.tiles.area(id).top_left(), self.square(id));
            square.clip(area.offset(-at.x, -at.y));
            cells.add_square(at, &square);
        }
    }

    /// Every live cell.
    pub fn cells(&self) -> Pattern {
        self.copy(self.grid().area())
    }

    /// A picture of `width`×`height` dots, each on if any of its `cells_per_dot`² cells lives. Far
    /// views are quickest when `top_left` and `cells_per_dot` are multiples of 8.
    pub fn sample(&self, top_left: Cell, cells_per_dot: i32, width: i32, height: i32) -> Bitmap {
        sample(&self.tiles, top_left, cells_per_dot.max(1), width, height)
    }

    /// Brings a cell to life or kills it. One outside the grid is left dead.
    pub fn set(&mut self, cell: Cell, alive: bool) -> Result<(), OutOfMemory> {
        self.cancel();
        match self.locate(cell) {
            Some((VOID, ..)) if alive => self.apply(Edit::Fill(Area::at(cell, 1, 1)))?,
            Some((id, row, bit)) if self.get(cell) != alive => {
                self.stepper.interrupt();
                self.tiles.now.edit(id).0[row] ^= bit;
                let cell = Extent::new([1 << (row / QUAD); 3]);
                self.stepper.agenda.note_edit(&self.tiles, id, cell);
            }
            _ => {}
        }
        Ok(())
    }

    /// Makes an edit, or leaves the cells as they were.
    pub fn apply(&mut self, edit: Edit) -> Result<(), OutOfMemory> {
        self.begin(edit)?;
        self.resume(Budget::UNLIMITED).map(|_| ())
    }

    /// Replaces every cell and the generation, or leaves them as they were. The pattern and the
    /// plane are held at once, so the memory limit must have room for both.
    pub fn load(&mut self, cells: &Pattern, generation: u64) -> Result<(), OutOfMemory> {
        let draft = Draft::new(Edit::Add(cells.clone()), &self.tiles)?;
        if draft.size() > self.tiles.capacity_beside(cells.memory()) {
            return Err(OutOfMemory);
        }
        self.clear();
        self.tiles.reserve(draft.size());
        (self.draft, self.generation) = (Some(draft), generation);
        self.resume(Budget::UNLIMITED).map(|_| ())
    }

    /// Kills every cell and goes back to generation 0.
    pub fn clear(&mut self) {
        self.tiles.clear();
        self.stepper.forget();
        (self.draft, self.generation, self.stepper.touched_edge) = (None, 0, false);
    }

    /// Runs for `generations`, or until the budget is spent, and returns how many it gained. That
    /// may be none on a huge pattern; the next call goes on from where this one stopped. A plane
    /// that is seen to repeat within one call skips whole periods, however many they are.
    pub fn advance(&mut self, generations: u64, budget: Budget) -> Result<u64, OutOfMemory> {
        let (start, end) = (self.generation, self.generation.saturating_add(generations));
        let mut cycles = CycleFinder::default();
        loop {
            self.advance_until(end - self.generation, budget, self.work() + self.work_per_copy())?;
            let (gained, left) = (self.generation - start, end - self.generation);
            if left == 0 || budget.is_spent() {
                return Ok(gained);
            }
            self.skip_periods(&mut cycles, gained, left);
        }
    }

    /// Looks for a cycle in a run that has gained some generations and has more left, and skips as
    /// many whole periods of it as fit.
    pub(super) fn skip_periods(
        &mut self,
        cycles: &mut CycleFinder<Pattern>,
        gained: u64,
        left: u64,
    ) {
        // Only a run that has far to go is worth watching, and only with room for two copies.
        if left / 64 > gained
            && self.tiles.count() < self.tiles.capacity() / 8
            && let Some(period) = cycles.look(self.cells(), self.generation)
        {
            self.generation += left - left % period;
        }
    }

    /// As `advance`, but also stops once [`Self::work`] reaches `work`.
    pub(super) fn advance_until(
        &mut self,
        generations: u64,
        budget: Budget,
        work: u64,
    ) -> Result<u64, OutOfMemory> {
        self.cancel();
        let (start, end) = (self.generation, self.generation.saturating_add(generations));
        while self.generation < end {
            self.generation += self.stepper.pass(&mut self.tiles, end - self.generation, budget)?;
            if self.work() >= work || budget.is_spent() {
                break;
            }
        }
        Ok(self.generation - start)
    }

    /// Adds the cells of one more tile to a copy that holds `done` of them, unless it holds them
    /// all.
    pub(super) fn copy_next(&self, copy: &mut Pattern, done: usize) -> bool {
        let next = self.tiles.ids().nth(done);
        next.map(|id| copy.add_square(self.tiles.area(id).top_left(), &self.square(id))).is_some()
    }

    /// Visits to tiles so far.
    pub(super) const fn work(&self) -> u64 {
        self.stepper.work
    }

    /// Takes the word of whatever worked out the cells that it has been given.
    pub(super) const fn set_touched_edge(&mut self, touched_edge: bool) {
        self.stepper.touched_edge = touched_edge;
    }

    /// The number of tiles in use.
    pub(super) fn tiles(&self) -> usize {
        self.tiles.count()
    }

    /// About how many nanoseconds a generation takes now, on a typical machine.
    pub(super) fn generation_price(&self) -> f64 {
        self.stepper.pass_price() as f64 / self.stepper.agenda.stride().unwrap_or(1) as f64
    }

    /// The same for a visit.
    pub(super) fn visit_price(&self) -> u64 {
        self.stepper.pass_price().div_ceil(self.stepper.agenda.visits.len().max(1) as u64)
    }

    /// As [`Self::cells`], in little more memory than the plane had.
    pub(super) fn into_cells(mut self) -> Pattern {
        self.tiles.spare.rows = Vec::new();
        self.cells()
    }

    /// The work beside which a copy of the cells costs little.
    pub(super) fn work_per_copy(&self) -> u64 {
        VISITS_PER_COPY * (self.tiles.count() as u64 + 4)
    }

    pub(super) const fn set_memory_limit(&mut self, bytes: usize) {
        self.tiles.set_memory_limit(bytes);
    }

    /// Starts an edit in place of any that is unfinished.
    pub(super) fn begin(&mut self, edit: Edit) -> Result<(), OutOfMemory> {
        self.cancel();
        let draft = Draft::new(edit, &self.tiles)?;
        self.stepper.interrupt();
        if self.tiles.count() + draft.size() > self.tiles.capacity() {
            self.stepper.trim(&mut self.tiles);
        }
        self.draft = Some(draft);
        Ok(())
    }

    /// Goes on with the edit, and tells whether it is over.
    pub(super) fn resume(&mut self, budget: Budget) -> Result<bool, OutOfMemory> {
        let Some(draft) = &mut self.draft else { return Ok(true) };
        let outcome = draft.resume(&mut self.tiles, &mut self.stepper.agenda, budget);
        if outcome != Ok(false) {
            self.cancel();
        }
        outcome
    }

    /// Drops what is left of the edit and, if it was a large one, the tiles that it left empty.
    pub(super) fn cancel(&mut self) {
        if self.draft.take().is_some_and(|draft| draft.is_large(&self.tiles)) {
            self.stepper.trim(&mut self.tiles);
        }
    }

    pub(super) const fn is_editing(&self) -> bool {
        self.draft.is_some()
    }

    /// The tile, row and bit of a cell of the grid.
    fn locate(&self, cell: Cell) -> Option<(Id, usize, u64)> {
        let layout = &self.tiles.layout;
        let place = layout.grid.area().contains(cell).then(|| layout.place_of(cell))?;
        let within = cell - layout.area_of(place).top_left();
        Some((self.tiles.find(place), within.y as usize, 1 << (within.x + HALO)))
    }

    fn square(&self, id: Id) -> Square {
        self.tiles.rows(id).to_square()
    }
}
