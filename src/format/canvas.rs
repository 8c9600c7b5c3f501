//! Where readers put cells. A file may place them anywhere, so the limits are kept here.

use std::mem::take;

use super::Fault;
use crate::life::{Area, Cell, Grid, OutOfMemory, Pattern};

/// A position as a file gives it.
pub type Place = (i64, i64);

/// Co-ordinates up to this can be subtracted without overflow.
const FARTHEST: i64 = 1 << 60;

/// Live cells at any co-ordinates, within the limits on size and memory.
#[derive(Clone)]
pub struct Canvas {
    cells: Pattern,
    /// Cells not yet in `cells`, all from the 64 rows of number `band_number`. Files go row by row,
    /// and finding a cell's place is several times quicker in so small a pattern.
    band: Pattern,
    band_number: i32,
    /// Where (0,0) of `cells` lies. It is not (0,0) only for cells far off the plane.
    origin: Place,
    /// The least and the greatest co-ordinates so far.
    extent: Option<(Place, Place)>,
    memory: usize,
}

impl Canvas {
    pub fn new(memory: usize) -> Self {
        Self::holding(Pattern::default(), memory)
    }

    /// A canvas that starts with cells from a plane.
    pub fn holding(cells: Pattern, memory: usize) -> Self {
        let place = |cell: Cell| (cell.x.into(), cell.y.into());
        let extent =
            cells.bounds().map(|area| (place(area.top_left()), place(area.bottom_right())));
        Self { cells, band: Pattern::default(), band_number: 0, origin: (0, 0), extent, memory }
    }

    /// How many cells `places` gives.
    pub fn population(&self) -> u64 {
        self.cells.population() + self.band.population()
    }

    /// Every live cell, as the file placed it. One that was added twice may come twice.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let (x, y) = self.origin;
        self.cells
            .cells()
            .chain(self.band.cells())
            .map(move |cell| (x + i64::from(cell.x), y + i64::from(cell.y)))
    }

    /// The bytes that the cells take.
    pub fn memory(&self) -> usize {
        self.cells.memory() + self.band.memory()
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
        let cell = self.admit(first, i64::from(bits.ilog2()) + 1)?;
        self.band.set_word(cell, bits);
        self.check_memory()
    }

    /// Adds `length` cells from `start` rightwards.
    pub fn add_run(&mut self, start: Place, length: i64) -> Result<(), Fault> {
        let cell = self.admit(start, length)?;
        self.band.set_run(cell, length as i32);
        self.check_memory()
    }

    /// Widens the extent to hold a run, and gives its start within `band`.
    fn admit(&mut self, (x, y): Place, length: i64) -> Result<Cell, Fault> {
        if x.unsigned_abs().max(y.unsigned_abs()) > FARTHEST as u64 {
            return Err(Fault::Limit("2^60 on a co-ordinate"));
        }
        let (least, most) = self.extent.unwrap_or_else(|| {
            if x.abs().max(y.abs()) > Grid::MAX_SIDE.into() {
                self.origin = (x, y);
            }
            ((x, y), (x, y))
        });
        let least = (least.0.min(x), least.1.min(y));
        let most = (most.0.max(x.saturating_add(length - 1)), most.1.max(y));
        check_size(most.0.saturating_sub(least.0).saturating_add(1), most.1 - least.1 + 1)?;
        self.extent = Some((least, most));
        let cell = Cell::new((x - self.origin.0) as i32, (y - self.origin.1) as i32);
        if cell.y >> 6 != self.band_number {
            self.close_band();
            self.band_number = cell.y >> 6;
        }
        Ok(cell)
    }

    fn close_band(&mut self) {
        self.cells.merge(&take(&mut self.band));
    }

    fn check_memory(&self) -> Result<(), Fault> {
        if self.memory() > self.memory { Err(OutOfMemory.into()) } else { Ok(()) }
    }

    fn lies_within(&self, area: Area) -> bool {
        self.origin == (0, 0) && self.cells.bounds().is_none_or(|bounds| area.encloses(bounds))
    }

    /// The cells where they were put, if that is on the full plane.
    pub fn on_plane(mut self) -> Option<Pattern> {
        self.close_band();
        self.lies_within(Grid::FULL.area()).then_some(self.cells)
    }

    /// The cells where they were put, if `positioned` and all on the grid; otherwise centred.
    pub fn onto(mut self, grid: Grid, positioned: bool) -> Result<Pattern, Fault> {
        self.close_band();
        let Some(bounds) = self.cells.bounds() else { return Ok(self.cells) };
        let area = grid.area();
        if bounds.width > area.width || bounds.height > area.height {
            let size = (bounds.width, bounds.height);
            return Err(Fault::LargerThanGrid { size, grid: (area.width, area.height) });
        }
        let stays = positioned && self.lies_within(area);
        Ok(if stays { self.cells } else { self.cells.centred_on(Cell::ORIGIN) })
    }
}

/// Refuses a pattern that the plane cannot hold.
pub fn check_size(width: i64, height: i64) -> Result<(), Fault> {
    match (width > Grid::MAX_SIDE.into(), height > Grid::MAX_SIDE.into()) {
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
