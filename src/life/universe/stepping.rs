//! A universe's cells while they are in tiles.

use crate::life::cycle::CycleFinder;
use crate::life::{Budget, Extent, Grid, OutOfMemory, Pattern, Place, Plane};

/// The least room, in cells, that a pattern is given along an endless side.
const LEAST_MARGIN: i64 = 1 << 12;

/// The farthest that a pattern spreads for each visit to a tile.
const CELLS_PER_VISIT: u64 = 4;

/// Where a plane lies on a grid that may be endless.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// The place of the plane's (0,0).
    pub origin: Place,
    /// The plane's own grid, which is as long as it can be where the other is endless.
    pub grid: Grid,
    /// How far the cells can spread before they meet an edge that is only the plane's.
    margin: u64,
}

impl Site {
    /// One around the cells, unless they are too far apart.
    pub fn around(cells: Extent, grid: Grid) -> Option<Self> {
        let [across, down] = grid.sides();
        let (x, y) = cells.centre();
        // An origin that lines up with the tree's squares lets them be copied whole.
        let origin = (across.map_or(x & -64, |_| 0), down.map_or(y & -64 | 1, |_| 0));
        let [width, height] = [across, down].map(|side| side.unwrap_or(Grid::LONGEST_SIDE));
        let grid = Grid { width, height, ..grid };
        let gaps = cells.gaps_within(Extent::from(grid.area()).shifted(origin));
        let endless = gaps.into_iter().zip([across, down]).filter(|(_, side)| side.is_none());
        let margin = endless.map(|(gap, _)| gap).min().unwrap_or(i64::MAX);
        (margin >= LEAST_MARGIN).then_some(Self { origin, grid, margin: margin as u64 })
    }
}

#[derive(Clone, Debug)]
pub struct Stepping {
    pub plane: Plane,
    site: Site,
    cycles: CycleFinder<Pattern>,
    /// The plane's work at which to look for a cycle again.
    next_look: u64,
}

impl Stepping {
    /// Takes a plane at generation 0 on the site's grid.
    pub fn new(plane: Plane, site: Site) -> Self {
        Self { next_look: plane.work_per_copy(), plane, site, cycles: CycleFinder::default() }
    }

    pub const fn origin(&self) -> Place {
        self.site.origin
    }

    pub fn bounds(&self) -> Option<Extent> {
        self.plane.bounds().map(|area| Extent::from(area).shifted(self.site.origin))
    }

    /// Whether the cells may soon meet an edge that is only the plane's.
    pub const fn is_cramped(&self) -> bool {
        self.site.margin < LEAST_MARGIN as u64 / 2
    }

    /// Runs for at most some generations and about so much work, and returns the work.
    pub fn advance(
        &mut self,
        generations: u64,
        work: u64,
        budget: Budget,
    ) -> Result<u64, OutOfMemory> {
        let plane = &mut self.plane;
        let (start, visits) = (plane.generation(), plane.work());
        let allowed = (work / plane.visit_price())
            .saturating_add(1)
            .min(self.site.margin / CELLS_PER_VISIT / 2);
        let gained =
            plane.advance_until(generations, budget, self.next_look.min(visits + allowed))?;
        let visits = plane.work() - visits;
        self.site.margin -= gained.min(CELLS_PER_VISIT * visits);
        if plane.work() >= self.next_look {
            self.next_look = plane.work() + plane.work_per_copy();
            plane.skip_periods(&mut self.cycles, start + gained, generations - gained);
        }
        Ok(visits * plane.visit_price())
    }
}
