//! Where readers put cells. A file may place them anywhere, so the limits are kept here.

use std::collections::BTreeMap;
use std::mem::{replace, take};

use super::Fault;
pub use crate::life::Place;
use crate::life::{Cell, Extent, Grid, OutOfMemory, Pattern, Tree};

pub const TOO_FAR: Fault = Fault::Limit("2^62 on a co-ordinate");

/// Cells along a side of the regions that the plane is cut into, each small enough for a pattern.
const REGION: i64 = 1 << 30;

/// The most cells of a run that are added at once.
const LONGEST_PIECE: i64 = 1 << 20;

/// Live cells at any co-ordinates, within the limits on size and memory.
#[derive(Clone)]
pub struct Canvas {
    /// Whether it takes a pattern that is larger than the largest plane.
    pub is_endless: bool,
    /// The cells of the region whose middle is `origin`.
    cells: Pattern,
    origin: Place,
    /// Cells not yet in `cells`, all from the 64 rows of number `band_number`. Files go row by row,
    /// and finding a cell's place is several times quicker in so small a pattern.
    band: Pattern,
    band_number: i32,
    /// The other regions by their middles, and the bytes that they take.
    others: BTreeMap<Place, Pattern>,
    others_memory: usize,
    /// The cells, if they came as a tree. There are then no others.
    tree: Option<Box<Tree>>,
    extent: Option<Extent>,
    memory: usize,
}

impl Canvas {
    pub fn new(memory: usize) -> Self {
        Self::holding(Pattern::default(), memory)
    }

    /// A canvas that starts with cells from a plane.
    pub fn holding(cells: Pattern, memory: usize) -> Self {
        Self {
            is_endless: false,
            extent: cells.bounds().map(Extent::from),
            cells,
            origin: (0, 0),
            band: Pattern::default(),
            band_number: 0,
            others: BTreeMap::new(),
            others_memory: 0,
            tree: None,
            memory,
        }
    }

    /// Gives an empty canvas all its cells.
    pub fn set_tree(&mut self, tree: Tree) {
        (self.extent, self.tree) = (tree.bounds(), Some(Box::new(tree)));
    }

    /// Each pattern, with the place of its (0,0).
    fn parts(&self) -> impl Iterator<Item = (Place, &Pattern)> {
        let others = self.others.iter().map(|(&origin, cells)| (origin, cells));
        others.chain([&self.cells, &self.band].map(|cells| (self.origin, cells)))
    }

    /// How many cells `places` gives.
    pub fn population(&self) -> u64 {
        self.parts().map(|(_, cells)| cells.population()).sum()
    }

    /// Every cell that was added, as the file placed it. One that was added twice may come twice.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.parts().flat_map(|((x, y), cells)| {
            cells.cells().map(move |cell| (x + i64::from(cell.x), y + i64::from(cell.y)))
        })
    }

    /// The bytes that the cells take.
    pub fn memory(&self) -> usize {
        self.cells.memory() + self.band.memory() + self.others_memory
    }

    /// The bytes that more cells may take.
    pub fn spare_memory(&self) -> usize {
        self.memory.saturating_sub(self.memory())
    }

    /// Adds those of the 64 cells from `start` rightwards whose bits are set, bit 0 first.
    pub fn add_word(&mut self, start: Place, bits: u64) -> Result<(), Fault> {
        if bits == 0 {
            return Ok(());
        }
        let skipped = bits.trailing_zeros();
        let bits = bits >> skipped;
        let first = (start.0.saturating_add(skipped.into()), start.1);
        self.admit(first, i64::from(bits.ilog2()) + 1)?;
        let cell = self.locate(first);
        self.band.set_word(cell, bits);
        self.check_memory()
    }

    /// Adds `length` cells from `start` rightwards.
    pub fn add_run(&mut self, (x, y): Place, length: i64) -> Result<(), Fault> {
        self.admit((x, y), length)?;
        if length as u64 / 64 > (self.memory / Pattern::SQUARE_BYTES) as u64 {
            return Err(OutOfMemory.into());
        }
        for done in (0..length).step_by(LONGEST_PIECE as usize) {
            let cell = self.locate((x + done, y));
            self.band.set_run(cell, LONGEST_PIECE.min(length - done) as i32);
            self.check_memory()?;
        }
        Ok(())
    }

    /// Widens the extent to hold a run.
    fn admit(&mut self, (x, y): Place, length: i64) -> Result<(), Fault> {
        let run = Extent { least: (x, y), most: (x.saturating_add(length - 1), y) };
        let extent = self.extent.map_or(run, |extent| extent.union(run));
        if !self.is_endless {
            check_size(extent)?;
        }
        self.extent = Some(extent);
        if run.is_within(Tree::PLANE) { Ok(()) } else { Err(TOO_FAR) }
    }

    /// Turns to the region and band of a place, and gives its position there.
    fn locate(&mut self, (x, y): Place) -> Cell {
        let origin = ((x + REGION / 2) & -REGION, (y + REGION / 2) & -REGION);
        let cell = Cell::new((x - origin.0) as i32, (y - origin.1) as i32);
        if (origin, cell.y >> 6) != (self.origin, self.band_number) {
            self.close_band();
            self.band_number = cell.y >> 6;
        }
        if origin != self.origin {
            let left = replace(&mut self.cells, self.others.remove(&origin).unwrap_or_default());
            self.others_memory = self.others_memory + left.memory() - self.cells.memory();
            self.others.extend((!left.is_empty()).then_some((self.origin, left)));
            self.origin = origin;
        }
        cell
    }

    fn close_band(&mut self) {
        self.cells.merge(&take(&mut self.band));
    }

    fn check_memory(&self) -> Result<(), Fault> {
        if self.memory() > self.memory { Err(OutOfMemory.into()) } else { Ok(()) }
    }

    /// The cells where they were put, if that is on the full plane.
    pub fn on_plane(self) -> Option<Pattern> {
        let is_on_plane = self.extent.is_none_or(|extent| extent.is_within(Grid::FULL.area()));
        self.onto(Grid::FULL, true).ok().filter(|_| is_on_plane)
    }

    /// The cells where they were put, if `positioned` and all on the grid; otherwise centred.
    pub fn onto(mut self, grid: Grid, positioned: bool) -> Result<Pattern, Fault> {
        self.close_band();
        let Some(extent) = self.extent else { return Ok(self.cells) };
        check_size(extent)?;
        let centre = new_origin(extent, grid.bounded(), positioned)?;
        if let Some(tree) = &self.tree {
            let most = (self.memory / Pattern::SQUARE_BYTES) as u64;
            let fits = tree.squares(most + 1) <= most;
            return Ok(fits.then(|| tree.to_pattern(centre)).ok_or(OutOfMemory)?);
        }
        let mut all = Pattern::default();
        for ((x, y), cells) in self.parts().filter(|(_, cells)| !cells.is_empty()) {
            all.merge(&cells.shifted(Cell::new((x - centre.0) as i32, (y - centre.1) as i32)));
        }
        Ok(all)
    }

    /// As [`Self::onto`], where a side of 0 is endless.
    pub fn into_tree(mut self, grid: Grid, positioned: bool) -> Result<Tree, Fault> {
        self.close_band();
        let Some(extent) = self.extent else { return Ok(Tree::default()) };
        let (x, y) = new_origin(extent, grid, positioned)?;
        if !extent.shifted((-x, -y)).is_within(Tree::PLANE) {
            return Err(TOO_FAR);
        }
        match self.tree {
            Some(tree) if (x, y) == (0, 0) => return Ok(*tree),
            // A tree cannot be moved without being expanded.
            Some(_) => return Ok(self.onto(grid, false)?.into()),
            None => {}
        }
        let mut tree = Tree::default();
        tree.set_cells(self.parts().map(|(at, cells)| ((at.0 - x, at.1 - y), cells)));
        if tree.memory() > self.spare_memory() { Err(OutOfMemory.into()) } else { Ok(tree) }
    }
}

/// The place that is to become (0,0) for cells to lie on a grid.
fn new_origin(cells: Extent, grid: Grid, positioned: bool) -> Result<Place, Fault> {
    let (size, [width, height]) = (cells.size(), grid.sides());
    let exceeds = |size, side: Option<u32>| side.is_some_and(|side| size > u64::from(side));
    if exceeds(size.0, width) || exceeds(size.1, height) {
        return Err(Fault::LargerThanGrid {
            size,
            grid: (width.unwrap_or(0), height.unwrap_or(0)),
        });
    }
    Ok(if positioned && grid.gap_around(cells).is_some() { (0, 0) } else { cells.centre() })
}

/// Refuses a pattern that the largest plane cannot hold.
fn check_size(Extent { least, most }: Extent) -> Result<(), Fault> {
    let exceeds = |from: i64, to| from.abs_diff(to) >= u64::from(Grid::MAX_SIDE);
    match (exceeds(least.0, most.0), exceeds(least.1, most.1)) {
        (true, _) => Err(Fault::LargerThanPlane("wider")),
        (_, true) => Err(Fault::LargerThanPlane("taller")),
        _ => Ok(()),
    }
}

/// Two integers with spaces or a comma between them.
pub fn parse_place(text: &str) -> Option<Place> {
    let (x, y) = text.trim().split_once(|c: char| c == ',' || c.is_whitespace())?;
    Some((x.parse().ok()?, y.trim_start().parse().ok()?))
}

/// As [`parse_place`], where nothing else would do.
pub fn expect_place(text: &str) -> Result<Place, Fault> {
    parse_place(text).ok_or_else(|| Fault::expected("two whole numbers", text))
}
