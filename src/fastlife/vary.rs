//! Vary: one AREA tried at every position of a RANGE, in every PHASE.

use super::field::{FIELD, Image};
use crate::life::{Area, Block, Budget, Cell, Edit, Grid, Pattern, Plane, Rule};

pub const MAX_PHASES: u32 = 999;

pub struct Vary {
    start: Image,
    /// The AREA, as it is in the starting field.
    area: Block,
    /// The rest of the starting field.
    scenery: Pattern,
    /// The last offset. The first is nothing.
    range: Cell,
    phases: u64,
    /// Which variation this is, from 0. Phase changes fastest, then x, then y.
    index: u64,
    /// The AREA's cells in the current phase, where no edge of the field can harm them.
    alone: Plane,
}

/// How many offsets a RANGE holds.
pub fn positions(range: Cell) -> u64 {
    u64::from(range.x.unsigned_abs() + 1) * u64::from(range.y.unsigned_abs() + 1)
}

pub fn offset_text(offset: Cell) -> String {
    format!("x{:+} y{:+}", offset.x, offset.y)
}

impl Vary {
    pub fn new(start: Image, area: &Block, range: Cell, phases: u32) -> Self {
        let scenery = start.cells.cells().filter(|&cell| !area.area.contains(cell)).collect();
        Self {
            start,
            area: area.clone(),
            scenery,
            range,
            phases: phases.into(),
            index: 0,
            alone: alone(area),
        }
    }

    pub fn start(&self) -> &Image {
        &self.start
    }

    /// Which variation this is, from 1.
    pub fn number(&self) -> u64 {
        self.index + 1
    }

    pub fn total(&self) -> u64 {
        positions(self.range) * self.phases
    }

    fn phase(&self) -> u64 {
        self.index % self.phases
    }

    fn offset(&self) -> Cell {
        let (position, across) = ((self.index / self.phases) as i32, self.range.x.abs() + 1);
        Cell::new(
            position % across * self.range.x.signum(),
            position / across * self.range.y.signum(),
        )
    }

    /// What has been done to the AREA, such as `x+2 y-1 phase 3`.
    pub fn change(&self) -> String {
        format!("{} phase {}", offset_text(self.offset()), self.phase())
    }

    pub fn moved_area(&self) -> Area {
        self.area.area.shifted(self.offset())
    }

    /// The field as this variation begins.
    pub fn image(&self) -> Image {
        let mut cells = self.alone.cells().shifted(self.offset()).clipped(FIELD);
        cells.merge(&self.scenery);
        Image { cells, generation: self.start.generation }
    }

    /// Goes on to the next variation, and says whether there was one.
    pub fn advance(&mut self) -> bool {
        if self.number() == self.total() {
            return false;
        }
        self.index += 1;
        if self.phase() == 0 {
            self.alone = alone(&self.area);
        } else {
            self.alone.advance(1, Budget::UNLIMITED).expect("the plane has no memory limit");
        }
        true
    }
}

fn alone(area: &Block) -> Plane {
    let mut plane = Plane::new(Grid::FULL, Rule::CONWAY, usize::MAX);
    plane.apply(Edit::Add(area.cells.clone())).expect("the plane has no memory limit");
    plane
}
