//! The tiles that a plane has in use, linked to their neighbours and held within a memory limit.

use std::cell::Cell as Cached;
use std::mem::swap;

use rustc_hash::FxHashMap;

use super::layout::{Layout, Place, SPAN, count};
use super::rows::{Census, Rows};
use crate::life::{Area, Edges, Grid, OutOfMemory};

/// A tile's position in each of the lists of [`Tiles`].
pub type Id = u32;

/// An empty tile that stands in for every tile that is not in use.
pub const VOID: Id = 0;

/// Positions among the 3×3 tiles around a tile, which are counted in reading order.
pub const NORTH: usize = 1;
pub const WEST: usize = 3;
pub const EAST: usize = 5;
pub const SOUTH: usize = 7;

/// What one tile costs, with its share of the index and of the stepper's lists.
const TILE_BYTES: usize = 2 * (size_of::<Rows>() + size_of::<Census>()) + size_of::<Tile>() + 56;

/// The number of tiles from which moving them all in memory takes a noticeable time.
const LARGE: usize = 8192;

/// The size of a tile, and as much of its neighbours' sizes as it takes to borrow their cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub width: u8,
    pub height: u8,
    pub west_width: u8,
    pub north_height: u8,
}

impl Shape {
    /// That of all but the tiles along a grid's seam.
    pub const WHOLE: Self = {
        let [width, height, west_width, north_height] = [SPAN as u8; 4];
        Self { width, height, west_width, north_height }
    };
}

/// Compiles an expression twice, so that for plain tiles it is worked out on constants.
macro_rules! with_shape {
    ($tile:expr, |$shape:ident| $body:expr) => {
        if $tile.is_plain {
            let $shape = Shape::WHOLE;
            $body
        } else {
            let $shape = $tile.shape;
            $body
        }
    };
}
pub(super) use with_shape;

/// Everything about a tile but its cells.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Tile {
    /// The 3×3 tiles around this one, itself included.
    pub links: [Id; 9],
    /// A bit for each link that does not lead past a dead edge.
    pub open: u16,
    pub place: Place,
    pub shape: Shape,
    /// Whether it is whole and on no dead edge, as nearly all are.
    pub is_plain: bool,
    /// See [`Layout::is_inland`].
    pub is_inland: bool,
}

impl Tile {
    const fn unlinked(place: Place) -> Self {
        Self {
            links: [VOID; 9],
            open: 0,
            place,
            shape: Shape::WHOLE,
            is_plain: false,
            is_inland: false,
        }
    }

    pub const fn is_on_dead_edge(&self) -> bool {
        self.open != 0b111_111_111
    }

    pub const fn is_closed(&self, direction: usize) -> bool {
        self.open >> direction & 1 == 0
    }
}

/// The cells of every tile in one generation.
#[derive(Clone, Debug)]
pub struct Phase {
    pub rows: Vec<Rows>,
    census: Vec<Cached<Census>>,
}

impl Phase {
    /// A tile's cells, to be changed.
    pub fn edit(&mut self, id: Id) -> &mut Rows {
        self.forget_census(id);
        &mut self.rows[id as usize]
    }

    /// Must follow any change made straight to `rows`.
    pub fn forget_census(&mut self, id: Id) {
        self.census[id as usize].set(Census::UNKNOWN);
    }

    /// Taken when first asked for, so that a run that nobody watches does not pay for it.
    pub fn census(&self, id: Id) -> Census {
        let census = &self.census[id as usize];
        if census.get() == Census::UNKNOWN {
            census.set(Census::of(&self.rows[id as usize]));
        }
        census.get()
    }
}

/// The tiles in use.
#[derive(Clone, Debug)]
pub struct Tiles {
    pub layout: Layout,
    pub list: Vec<Tile>,
    /// The generation on show.
    pub now: Phase,
    /// The one before it, over which the next is written, as is an unfinished edit.
    pub spare: Phase,
    index: FxHashMap<Place, Id>,
    capacity: usize,
}

impl Tiles {
    pub fn new(grid: Grid, memory_limit: usize) -> Self {
        let void = Phase { rows: vec![Rows::EMPTY], census: vec![Cached::new(Census::UNKNOWN)] };
        Self {
            layout: Layout::new(grid),
            list: vec![Tile::unlinked(Place::ORIGIN)],
            now: void.clone(),
            spare: void,
            index: FxHashMap::default(),
            capacity: memory_limit / TILE_BYTES,
        }
    }

    /// Gives up every tile.
    pub fn clear(&mut self) {
        *self = Self { capacity: self.capacity, ..Self::new(self.layout.grid, 0) };
    }

    pub fn count(&self) -> usize {
        self.list.len() - 1
    }

    /// The most tiles that the memory limit allows.
    pub const fn capacity(&self) -> usize {
        self.capacity
    }

    /// The most tiles that it allows while some bytes are held for something else.
    pub const fn capacity_beside(&self, bytes: usize) -> usize {
        self.capacity.saturating_sub(bytes / TILE_BYTES)
    }

    pub fn memory(&self) -> usize {
        self.count() * TILE_BYTES
    }

    pub const fn set_memory_limit(&mut self, bytes: usize) {
        self.capacity = bytes / TILE_BYTES;
    }

    /// Makes the spare rows of some tiles the ones on show, and the other way round.
    pub fn swap_phases_of(&mut self, ids: &[Id]) {
        let mut is_swapped = vec![false; self.list.len()];
        ids.iter().for_each(|&id| is_swapped[id as usize] = true);
        // If that is most of them, it is quicker to swap all and put the rest back.
        let is_most = ids.len() > self.count() / 2;
        if is_most {
            swap(&mut self.now, &mut self.spare);
        }
        for id in (0..self.list.len()).filter(|&id| is_swapped[id] != is_most) {
            swap(&mut self.now.rows[id], &mut self.spare.rows[id]);
            self.now.census[id].swap(&self.spare.census[id]);
        }
    }

    pub fn set_edges(&mut self, edges: Edges) {
        self.layout.grid.edges = edges;
        self.ids().for_each(|id| self.link(id));
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        VOID + 1..self.list.len() as Id
    }

    /// The tiles that overlap `area`, found by a look at each place or each tile, whichever is
    /// quicker.
    pub fn ids_in(&self, area: Area) -> Vec<Id> {
        const LOOK_UP_COST: usize = 4;
        let places = self.layout.places_under(area);
        if count(places) < self.count().div_ceil(LOOK_UP_COST) {
            places.points().map(|place| self.find(place)).filter(|&id| id != VOID).collect()
        } else {
            self.ids().filter(|&id| places.contains(self.place(id))).collect()
        }
    }

    pub fn place(&self, id: Id) -> Place {
        self.list[id as usize].place
    }

    pub fn area(&self, id: Id) -> Area {
        self.layout.area_of(self.place(id))
    }

    /// A tile's cells in the generation on show.
    pub fn rows(&self, id: Id) -> &Rows {
        &self.now.rows[id as usize]
    }

    pub fn find(&self, place: Place) -> Id {
        self.index.get(&place).copied().unwrap_or(VOID)
    }

    /// Makes room for some more tiles and their neighbours, which spares copying them as they come.
    pub fn reserve(&mut self, tiles: usize) {
        let tiles = (tiles + tiles / 2).min(self.capacity).min(LARGE);
        self.list.reserve(tiles);
        self.index.reserve(tiles);
        self.now.rows.reserve(tiles);
        self.spare.rows.reserve(tiles);
    }

    /// Puts an empty tile at a place that has none.
    pub fn add(&mut self, place: Place) -> Result<Id, OutOfMemory> {
        if self.count() >= self.capacity {
            return Err(OutOfMemory);
        }
        let id = self.list.len() as Id;
        self.list.push(Tile::unlinked(place));
        for phase in [&mut self.now, &mut self.spare] {
            // Growing copies the rows, which for a large plane would stall a frame and pass the
            // limit. Address space for all that it may need costs nothing until it is used, and is only a
            // wish.
            if phase.rows.len() == phase.rows.capacity() && phase.rows.len() >= LARGE {
                let all = count(self.layout.places_under(self.layout.grid.area()));
                let most = all.min(self.capacity).max(phase.rows.len());
                phase.rows.try_reserve_exact(most + 1 - phase.rows.len()).ok();
            }
            phase.rows.push(Rows::EMPTY);
            phase.census.push(Cached::new(Census::UNKNOWN));
        }
        self.index.insert(place, id);
        self.link(id);
        Ok(id)
    }

    /// The tile at the end of a link that is open, which is added if there is none.
    pub fn link_or_add(&mut self, id: Id, direction: usize) -> Result<Id, OutOfMemory> {
        match self.list[id as usize].links[direction] {
            VOID => self.add(self.layout.neighbour(self.place(id), direction).expect("it is open")),
            neighbour => Ok(neighbour),
        }
    }

    /// Gives up the tiles that have no live cell on show. Those that remain may get new ids.
    pub fn remove_empty(&mut self) {
        let before = self.count();
        for id in self.ids().rev() {
            if self.rows(id).is_empty() {
                self.remove(id);
            }
        }
        if self.count() + LARGE < before / 2 {
            self.list.shrink_to_fit();
            self.index.shrink_to_fit();
            self.now.rows.shrink_to_fit();
            self.spare.rows.shrink_to_fit();
        }
    }

    /// Gives up a tile, whose id passes to the last.
    pub fn remove(&mut self, id: Id) {
        self.announce(id, VOID);
        self.index.remove(&self.place(id));
        let last = self.count() as Id;
        if id != last {
            self.announce(last, id);
            self.index.insert(self.place(last), id);
        }
        self.list.swap_remove(id as usize);
        for phase in [&mut self.now, &mut self.spare] {
            phase.rows.swap_remove(id as usize);
            phase.census.swap_remove(id as usize);
        }
    }

    /// Renumbers the tiles column by column, and returns the new id for each old one.
    pub fn sort(&mut self) -> Vec<Id> {
        let mut order: Vec<Id> = self.ids().collect();
        order.sort_by_key(|&id| self.place(id));
        let mut new_ids = vec![VOID; self.list.len()];
        self.ids().zip(order).for_each(|(new, old)| new_ids[old as usize] = new);
        let links = self.list.iter_mut().flat_map(|tile| &mut tile.links);
        links.chain(self.index.values_mut()).for_each(|id| *id = new_ids[*id as usize]);
        let mut homes = new_ids.clone();
        for at in 0..homes.len() {
            while let home = homes[at] as usize
                && home != at
            {
                homes.swap(at, home);
                self.list.swap(at, home);
                for phase in [&mut self.now, &mut self.spare] {
                    phase.rows.swap(at, home);
                    phase.census.swap(at, home);
                }
            }
        }
        new_ids
    }

    /// Measures a tile and joins it to its neighbours.
    fn link(&mut self, id: Id) {
        let place = self.place(id);
        let (mut tile, area) = (Tile::unlinked(place), self.layout.area_of(place));
        (tile.shape.width, tile.shape.height) = (area.width as u8, area.height as u8);
        for direction in 0..9 {
            let Some(neighbour) = self.layout.neighbour(place, direction) else { continue };
            tile.links[direction] = self.find(neighbour);
            tile.open |= 1 << direction;
            match direction {
                WEST => tile.shape.west_width = self.layout.area_of(neighbour).width as u8,
                NORTH => tile.shape.north_height = self.layout.area_of(neighbour).height as u8,
                _ => {}
            }
        }
        tile.is_plain = tile.shape == Shape::WHOLE && !tile.is_on_dead_edge();
        tile.is_inland = self.layout.is_inland(place);
        self.list[id as usize] = tile;
        self.announce(id, id);
    }

    /// Points every link that leads to a tile at `new_id`.
    fn announce(&mut self, id: Id, new_id: Id) {
        for (direction, neighbour) in self.list[id as usize].links.into_iter().enumerate() {
            if neighbour != VOID {
                self.list[neighbour as usize].links[8 - direction] = new_id;
            }
        }
    }
}
