//! Changes to many cells at once.
//!
//! An edit is drafted tile by tile in the spare phase, where it does not show and takes no memory
//! of its own. It can therefore be put down, taken up or dropped at any point before it is
//! committed.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::agenda::Agenda;
use super::layout::{Place, Places, count};
use super::rows::Rows;
use super::tiles::{Id, Tiles, VOID};
use crate::geometry::Rect;
use crate::life::square::Square;
use crate::life::{Area, Block, Budget, Cell, OutOfMemory, Pattern};

/// A change that is made whole or not at all. Whatever would fall outside the grid is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Kills every cell of an area.
    Clear(Area),
    /// Brings every cell of an area to life.
    Fill(Area),
    /// Gives each cell of an area a chance of life. A seed gives the same cells on every platform.
    Random {
        area: Area,
        percent: u8,
        seed: u64,
        /// Whether the cells that live there now stay alive.
        merge: bool,
    },
    /// Brings a pattern's cells to life.
    Add(Pattern),
    /// Sets a block's dead cells as well as its live ones.
    Place(Block),
    /// Clears an area and puts down a block, such as the same cells turned, as one edit.
    Move {
        from: Area,
        block: Block,
        /// Whether the cells that live where it lands stay alive.
        merge: bool,
    },
}

impl Edit {
    /// The areas whose cells die before any are added.
    fn erased(&self) -> impl Iterator<Item = Area> + use<> {
        let areas = match *self {
            Self::Clear(area)
            | Self::Random { area, merge: false, .. }
            | Self::Place(Block { area, .. }) => [Some(area), None],
            Self::Move { from, block: Block { area, .. }, merge } => {
                [Some(from), (!merge).then_some(area)]
            }
            Self::Fill(_) | Self::Random { merge: true, .. } | Self::Add(_) => [None, None],
        };
        areas.into_iter().flatten()
    }

    /// Areas that between them hold every cell that is added.
    fn sown(&self) -> Vec<Area> {
        match self {
            Self::Clear(_) | Self::Random { percent: 0, .. } => Vec::new(),
            Self::Fill(area) | Self::Random { area, .. } => vec![*area],
            Self::Add(cells)
            | Self::Place(Block { cells, .. })
            | Self::Move { block: Block { cells, .. }, .. } => {
                let squares = cells.squares();
                squares.filter_map(|(at, square)| Some(square.bounds()?.shifted(at))).collect()
            }
        }
    }

    /// The cells that are added to the tile that covers `tile`.
    fn added(&self, tile: Area) -> Square {
        let (mut cells, area) = match self {
            Self::Clear(_) => return Square::EMPTY,
            Self::Add(cells)
            | Self::Place(Block { cells, .. })
            | Self::Move { block: Block { cells, .. }, .. } => return cells.square_of(tile),
            Self::Fill(area) => (Square::FULL, *area),
            Self::Random { area, percent, seed, .. } => {
                (noise(*seed, tile.top_left(), *percent), *area)
            }
        };
        cells.clip(area.intersection(tile).offset(-tile.x, -tile.y));
        cells
    }
}

/// Random cells, a word at a time: each binary digit of the chance, from the last to the first, ors
/// or ands in a random word, which moves the chance so far halfway to 1 or to 0.
fn noise(seed: u64, at: Cell, percent: u8) -> Square {
    const DIGITS: u32 = 16;
    if percent >= 100 {
        return Square::FULL;
    }
    let chance = (u32::from(percent) << DIGITS) / 100;
    let position = u64::from(at.x as u32) << 32 | u64::from(at.y as u32);
    let seed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed ^ position);
    let mut cells = Square::EMPTY;
    for digit in chance.trailing_zeros()..DIGITS {
        for row in &mut cells.0 {
            let word = random.next_u64();
            *row = if chance >> digit & 1 != 0 { *row | word } else { *row & word };
        }
    }
    cells
}

/// Each place that the rectangles cover, once. Tiles that are added column by column can later share
/// their halos. Marking a map takes a fraction of the time that sorting millions of places would,
/// unless they are far apart.
fn last_first(reached: &[Rect<Places>]) -> Vec<Place> {
    let Some(all) = reached.iter().copied().reduce(Rect::union) else { return Vec::new() };
    if count(all) / 256 > reached.iter().map(|&rect| count(rect)).sum() {
        let mut places: Vec<_> = reached.iter().flat_map(|rect| rect.points()).collect();
        places.sort_unstable_by(|a, b| b.cmp(a));
        places.dedup();
        return places;
    }
    let index = |place: Place| ((place.x - all.x) * all.height + place.y - all.y) as usize;
    let mut is_reached = vec![false; count(all)];
    reached.iter().flat_map(|rect| rect.points()).for_each(|place| is_reached[index(place)] = true);
    let column = |x| (all.y..all.bottom()).map(move |y| Place::new(x, y));
    (all.x..all.right()).flat_map(column).rev().filter(|&place| is_reached[index(place)]).collect()
}

/// An edit under way. The tiles must not be changed in any other way until it is over.
#[derive(Clone, Debug)]
pub struct Draft {
    edit: Edit,
    /// The places that it may change and has yet to look at, last first.
    places: Vec<Place>,
    /// The tiles whose spare rows hold their new cells.
    drafted: Vec<Id>,
}

impl Draft {
    /// Plans an edit, or refuses one that plainly cannot fit.
    pub fn new(edit: Edit, tiles: &Tiles) -> Result<Self, OutOfMemory> {
        let sown = edit.sown().into_iter().map(|area| tiles.layout.places_under(area));
        let mut reached: Vec<_> = sown.filter(|under| !under.is_empty()).collect();
        if reached.iter().any(|&under| count(under) > tiles.capacity().max(9)) {
            return Err(OutOfMemory);
        }
        let erased = edit.erased().flat_map(|area| tiles.ids_in(area));
        reached.extend(erased.map(|id| Rect::at(tiles.place(id), 1, 1)));
        let places = last_first(&reached);
        Ok(Self { edit, places, drafted: Vec::new() })
    }

    /// The most tiles that it can add.
    pub fn size(&self) -> usize {
        self.places.len()
    }

    /// Whether it has touched so many of the tiles that a look at all of them costs little more.
    pub fn is_large(&self, tiles: &Tiles) -> bool {
        self.drafted.len() > tiles.count() / 8
    }

    /// Drafts until the budget is spent, and commits if it gets to the end. Tells whether it did.
    pub fn resume(
        &mut self,
        tiles: &mut Tiles,
        agenda: &mut Agenda,
        budget: Budget,
    ) -> Result<bool, OutOfMemory> {
        while let Some(place) = self.places.pop() {
            self.draft(tiles, agenda, place)?;
            if budget.is_spent_after(self.places.len()) {
                return Ok(false);
            }
        }
        tiles.swap_phases_of(&self.drafted);
        Ok(true)
    }

    fn draft(
        &mut self,
        tiles: &mut Tiles,
        agenda: &mut Agenda,
        place: Place,
    ) -> Result<(), OutOfMemory> {
        let (mut id, area) = (tiles.find(place), tiles.layout.area_of(place));
        let mut cells = tiles.rows(id).to_square();
        self.edit.erased().for_each(|erased| cells.erase(erased.offset(-area.x, -area.y)));
        cells.add(&self.edit.added(area), Cell::ORIGIN);
        let new = Rows::from_square(&cells);
        if new == *tiles.rows(id) {
            return Ok(());
        }
        if id == VOID {
            id = tiles.add(place)?;
        }
        if agenda.stride().is_some() {
            let (now, spare) = (tiles.rows(id), &tiles.spare.rows[id as usize]);
            let disturbed = Rows(std::array::from_fn(|y| new.0[y] | now.0[y] | spare.0[y]));
            agenda.note_edit(tiles, id, disturbed.extent(area.width as u8));
        }
        *tiles.spare.edit(id) = new;
        // Counting now, a tile at a time, saves a long pause when the edit shows.
        tiles.spare.census(id);
        self.drafted.push(id);
        Ok(())
    }
}
