//! Cells that age. The engine says which would live; this adds the program's three twists:
//! death from old age, cycling only what is on display, and filling an empty display at random.

use std::collections::VecDeque;

use rand::{Rng, RngExt};

use crate::format::Document;
use crate::life::{Area, Budget, Cell, Edges, Edit, Grid, Pattern, Plane, Rule};
use crate::program::{Explanation, Twists};

/// Every cell that there is.
pub const WORLD: Area = Area::new(0, 0, 100, 100);
const CELLS: usize = (WORLD.width * WORLD.height) as usize;
/// Cycles to each of a cell's eight ages.
pub const CYCLES_PER_AGE: u8 = 10;
/// A cell dies instead of becoming this many cycles old.
const LIFESPAN: u8 = 8 * CYCLES_PER_AGE;
/// How many cycles can be taken back, if the memory allows.
const HISTORY: usize = 200;
/// The setting that holds one character for the age of each live cell, in reading order.
const AGES: &str = "winlife-ages";
/// The character that stands for an age of 0 in stored text.
const NEWBORN: u8 = b'!';

#[derive(Clone)]
struct Snapshot {
    /// The cycles that each live cell has survived, by rows.
    ages: Vec<Option<u8>>,
    generation: u64,
    /// Whether a live cell has been cycled against the edge of the display.
    met_edge: bool,
}

/// The world's cells, and their recent past.
pub struct Colony {
    now: Snapshot,
    /// How things stood before each recent cycle, oldest first.
    history: VecDeque<Snapshot>,
    /// How long the history may grow.
    depth: usize,
}

fn index(cell: Cell) -> usize {
    (cell.y * WORLD.width + cell.x) as usize
}

impl Colony {
    /// A colony within `memory` bytes. Cells whose age the document does not give are newborn.
    pub fn new(document: &Document, memory: usize) -> Self {
        let mut now =
            Snapshot { ages: vec![None; CELLS], generation: document.generation, met_edge: false };
        let stored = document.settings.get(AGES).map_or("", String::as_str);
        let mut ages = stored.bytes().map(|age| age.saturating_sub(NEWBORN).min(LIFESPAN - 1));
        for cell in document.cells.clipped(WORLD).cells() {
            now.ages[index(cell)] = ages.next().or(Some(0));
        }
        let depth = (memory / size_of_val(&now.ages[..])).saturating_sub(1).min(HISTORY);
        Self { now, history: VecDeque::new(), depth }
    }

    /// All that [`new`](Self::new) needs to make it again, but for its history.
    pub fn document(&self) -> Document {
        let ages = self.now.ages.iter().flatten().map(|age| char::from(NEWBORN + age)).collect();
        Document {
            generation: self.now.generation,
            positioned: true,
            settings: [(AGES.to_owned(), ages)].into(),
            ..Document::of(self.cells())
        }
    }

    pub fn generation(&self) -> u64 {
        self.now.generation
    }

    pub fn met_edge(&self) -> bool {
        self.now.met_edge
    }

    pub fn population(&self) -> u64 {
        self.now.ages.iter().flatten().count() as u64
    }

    pub fn past_population(&self, generation: u64) -> Option<u64> {
        let then = self.history.iter().rfind(|then| then.generation == generation)?;
        Some(then.ages.iter().flatten().count() as u64)
    }

    /// The live cells in part of the world, with their ages.
    pub fn living(&self, area: Area) -> impl Iterator<Item = (Cell, u8)> {
        area.points().filter_map(|cell| Some((cell, self.now.ages[index(cell)]?)))
    }

    fn cells(&self) -> Pattern {
        self.living(WORLD).map(|(cell, _)| cell).collect()
    }

    /// Removes a live cell, or places a newborn one.
    pub fn toggle(&mut self, cell: Cell) {
        let age = &mut self.now.ages[index(cell)];
        *age = age.xor(Some(0));
    }

    /// Places a newborn cell wherever one of these has none.
    pub fn add(&mut self, cells: &Pattern) {
        cells.cells().for_each(|cell| _ = self.now.ages[index(cell)].get_or_insert(0));
    }

    /// Takes the cells on display one generation on. The others stay as they are.
    pub fn cycle(&mut self, display: Area, random: &mut impl Rng) {
        self.history.push_back(self.now.clone());
        if self.history.len() > self.depth {
            self.history.pop_front();
        }
        self.now.generation = self.now.generation.saturating_add(1);
        if self.living(display).next().is_none() {
            display.points().for_each(|cell| {
                self.now.ages[index(cell)] = random.random_ratio(1, 3).then_some(0)
            });
            return;
        }
        let met_edge = self.living(display).any(|(cell, _)| !display.inset(1).contains(cell));
        self.now.met_edge |= met_edge;
        let mut next = self.plane();
        next.advance(1, Budget::UNLIMITED).expect("the plane has no memory limit");
        for cell in display.points() {
            let age = &mut self.now.ages[index(cell)];
            *age =
                Some(age.map_or(0, |age| age + 1)).filter(|&age| age < LIFESPAN && next.get(cell));
        }
    }

    /// Takes back the last cycle, and says whether there was one.
    pub fn step_back(&mut self) -> bool {
        self.history.pop_back().map(|before| self.now = before).is_some()
    }

    /// What the next cycle will do to a cell on display.
    pub fn explain(&self, cell: Cell, display: Area) -> Option<Explanation> {
        let mut explanation = Explanation::of(&self.plane(), cell)?;
        let frozen = |near| {
            WORLD.contains(near) && !display.contains(near) && self.now.ages[index(near)].is_some()
        };
        explanation.twists = Twists {
            age: self.now.ages[index(cell)].map(|age| (age.into(), LIFESPAN.into())),
            is_refilled: self.living(display).next().is_none(),
            has_frozen_neighbours: Area::around(cell, 3, 3).points().any(frozen),
        };
        Some(explanation)
    }

    /// The cells on a plane that is wider than the world, whose overspill is never read back.
    fn plane(&self) -> Plane {
        let mut plane = Plane::new(
            Grid { width: 256, height: 256, edges: Edges::Dead },
            Rule::CONWAY,
            usize::MAX,
        );
        plane.apply(Edit::Add(self.cells())).expect("the plane has no memory limit");
        plane
    }
}
