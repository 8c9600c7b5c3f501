//! Still lifes, oscillators and spaceships.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::job::Meter;
use super::parts::{Table, most_cells, parts};
use crate::life::{Area, Cell};

/// The most cells that are kept for all the phases of one thing.
const MOST_IN_PHASES: usize = 4 << 20;

/// How a pattern comes back to its own shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    /// The fewest generations that it takes.
    pub period: u64,
    /// How far it has moved by then.
    pub shift: Cell,
}

impl Motion {
    /// Whether it is a spaceship's.
    pub fn is_moving(self) -> bool {
        self.shift != Cell::ORIGIN
    }

    /// Whether it is a still life's.
    pub fn is_still(self) -> bool {
        self.period == 1 && !self.is_moving()
    }

    /// Cells a generation, across and down. Equal fractions give equal numbers.
    fn velocity(self) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|cells| f64::from(cells) / self.period as f64)
    }
}

/// Every phase of something that repeats when it is alone on the endless plane.
#[derive(Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The cells of each generation in a period, in reading order.
    pub phases: Vec<Vec<Cell>>,
    /// Its period and speed.
    pub motion: Motion,
}

impl Cycle {
    /// `None` unless the cells come back within `longest` generations.
    pub(super) async fn of(
        first: &[Cell],
        table: &Table,
        longest: u64,
        meter: &Meter,
    ) -> Option<Self> {
        let mut cells: Vec<_> = first.iter().map(|&cell| (cell, 1)).collect();
        let (mut phases, mut kept) = (vec![first.to_vec()], 0);
        for period in 1..=longest {
            cells = table.step(&cells);
            meter.spend(cells.len()).await;
            let phase: Vec<_> = cells.iter().map(|&(cell, _)| cell).collect();
            let shift = *phase.first()? - first[0];
            if phase.iter().copied().eq(first.iter().map(|&cell| cell + shift)) {
                return Some(Self { phases, motion: Motion { period, shift } });
            }
            kept += phase.len();
            if kept > MOST_IN_PHASES || phase.len() > most_cells(first.len()) {
                break;
            }
            phases.push(phase);
        }
        None
    }
}

/// A still life, an oscillator or a spaceship in its place.
#[derive(Clone, Debug)]
pub struct Object {
    /// What it is. Objects that were found in the same shape share one.
    pub cycle: Rc<Cycle>,
    /// How far it lies from its cycle's first phase, in a generation at which it has that phase.
    pub(super) offset: Cell,
    pub(super) generation: u64,
}

impl Object {
    /// Its cells at any generation, earlier or later, if nothing disturbs it.
    pub fn cells_at(&self, generation: u64) -> impl ExactSizeIterator<Item = Cell> {
        let Motion { period, shift } = self.cycle.motion;
        let (age, period) = (generation.wrapping_sub(self.generation) as i64, period as i64);
        let laps = age.div_euclid(period).clamp(-(1 << 20), 1 << 20) as i32;
        let offset = self.offset.offset(shift.x.wrapping_mul(laps), shift.y.wrapping_mul(laps));
        self.cycle.phases[age.rem_euclid(period) as usize].iter().map(move |&cell| cell + offset)
    }

    pub(super) fn stays_within(&self, area: Area) -> bool {
        let mut cells = self.cycle.phases.iter().flatten();
        !self.cycle.motion.is_moving() && cells.all(|&cell| area.contains(cell + self.offset))
    }

    /// Where it goes from a generation on.
    fn path(&self, from: u64) -> Path {
        let velocity = self.cycle.motion.velocity();
        let mut sides = [(f64::MAX, f64::MIN); 2];
        for age in 0..self.cycle.motion.period {
            for cell in self.cells_at(from + age) {
                for (axis, place) in [cell.x, cell.y].into_iter().enumerate() {
                    let place = f64::from(place) - velocity[axis] * age as f64;
                    sides[axis] = (sides[axis].0.min(place), sides[axis].1.max(place));
                }
            }
        }
        Path { sides, velocity }
    }
}

/// A box that moves steadily, and always holds an object.
struct Path {
    sides: [(f64, f64); 2],
    velocity: [f64; 2],
}

impl Path {
    /// Whether the boxes will ever be near enough for their cells to share a neighbour.
    fn meets(&self, other: &Self) -> bool {
        const NEAR: f64 = 2.01;
        let (mut first, mut last) = (0.0, f64::MAX);
        for axis in 0..2 {
            let (own, theirs) = (self.sides[axis], other.sides[axis]);
            let (least, most) = (theirs.0 - own.1 - NEAR, theirs.1 - own.0 + NEAR);
            let speed = self.velocity[axis] - other.velocity[axis];
            if speed != 0.0 {
                let (one, another) = (least / speed, most / speed);
                (first, last) = (one.min(another).max(first), one.max(another).min(last));
            } else if least > 0.0 || most < 0.0 {
                return false;
            }
        }
        first <= last
    }
}

/// Whether no spaceship will ever come near anything that does not keep pace with it.
pub async fn ships_escape(objects: &[Object], from: u64, meter: &Meter) -> bool {
    let paths: Vec<_> = objects.iter().map(|object| object.path(from)).collect();
    for ship in paths.iter().filter(|path| path.velocity != [0.0; 2]) {
        if paths.iter().any(|other| other.velocity != ship.velocity && ship.meets(other)) {
            return false;
        }
        meter.spend(paths.len() / 8).await;
    }
    true
}

/// How hard to look for objects.
#[derive(Clone, Copy)]
pub struct Search {
    /// The generations for which an object must keep to itself.
    pub window: u64,
    pub longest_period: u64,
    /// Whether to give up at the first part that is no object.
    pub needs_all: bool,
}

/// The objects among the cells of a generation.
pub async fn objects(
    (cells, generation): (&[Cell], u64),
    table: &Table,
    search: Search,
    meter: &Meter,
) -> Vec<Object> {
    let (mut objects, mut known) = (Vec::new(), FxHashMap::default());
    for part in parts(cells, table, search.window, meter).await {
        let offset = part[0];
        let shape: Vec<_> = part.into_iter().map(|cell| cell - offset).collect();
        meter.spend(shape.len()).await;
        if !known.contains_key(&shape) {
            let cycle = Cycle::of(&shape, table, search.longest_period, meter).await;
            known.insert(shape.clone(), cycle.map(Rc::new));
        }
        let found = known[&shape].clone().map(|cycle| Object {
            cycle,
            offset,
            generation: generation + search.window,
        });
        // A part may have become an object only during the window.
        let is_there = |object: &Object| {
            let find =
                |cell: Cell| cells.binary_search_by_key(&(cell.y, cell.x), |it| (it.y, it.x));
            object.cells_at(generation).all(|cell| find(cell).is_ok())
        };
        match found.filter(is_there) {
            Some(object) => objects.push(object),
            None if search.needs_all => return Vec::new(),
            None => {}
        }
    }
    objects
}

/// Whether the objects are these cells at a generation, no more and no fewer.
pub fn make_up(objects: &[Object], (cells, generation): (&[Cell], u64)) -> bool {
    let mut theirs: Vec<_> = objects.iter().flat_map(|it| it.cells_at(generation)).collect();
    theirs.sort_unstable_by_key(|cell| (cell.y, cell.x));
    theirs == cells
}

/// The smallest area that holds some cells.
pub fn bounds(cells: &[Cell]) -> Option<Area> {
    cells.iter().map(|&cell| Area::at(cell, 1, 1)).reduce(Area::union)
}

/// Each cycle that some objects share, and how many do. A thing that was found in several phases,
/// or turned several ways, has several.
pub fn tally(objects: &[Object]) -> impl Iterator<Item = (&Cycle, u64)> {
    let mut counts = FxHashMap::default();
    for object in objects {
        counts.entry(Rc::as_ptr(&object.cycle)).or_insert((&*object.cycle, 0)).1 += 1;
    }
    counts.into_values()
}
