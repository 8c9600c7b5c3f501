//! Live cells that belong to no plane: a file's contents, a clipboard, a start point.

use std::collections::BTreeMap;
use std::fmt::{self, Debug};
use std::iter::from_fn;
use std::sync::Arc;

use super::square::{SIDE, Square, ones, span};
use super::{Area, Cell};

/// The top and left of a square, in that order so that squares sort as they are read.
type Corner = (i32, i32);

/// A sparse set of live cells, at co-ordinates within ±2³⁰. Clones share their cells until changed.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Pattern {
    /// Corners are multiples of the side and no square is empty, so equal cells compare equal.
    squares: Arc<BTreeMap<Corner, Box<Square>>>,
}

fn corner_of(cell: Cell) -> Corner {
    (cell.y & -SIDE, cell.x & -SIDE)
}

impl Pattern {
    /// The bytes for each square of 64×64 cells that holds life, with the tree's and allocator's.
    pub const SQUARE_BYTES: usize = size_of::<Square>() + 48;

    /// Whether a cell lives.
    pub fn get(&self, cell: Cell) -> bool {
        let row = |square: &Square| square.0[cell.y.rem_euclid(SIDE) as usize];
        let row = self.squares.get(&corner_of(cell)).map_or(0, |square| row(square));
        row >> cell.x.rem_euclid(SIDE) & 1 != 0
    }

    /// Brings a cell to life or kills it.
    pub fn set(&mut self, cell: Cell, alive: bool) {
        if alive {
            self.set_word(cell, 1);
        } else if self.get(cell) {
            let square = self.square_mut(cell);
            square.0[cell.y.rem_euclid(SIDE) as usize] ^= 1 << cell.x.rem_euclid(SIDE);
            if square.is_empty() {
                Arc::make_mut(&mut self.squares).remove(&corner_of(cell));
            }
        }
    }

    /// Brings `length` cells to life, from `start` rightwards.
    pub fn set_run(&mut self, start: Cell, length: i32) {
        for done in (0..length).step_by(SIDE as usize) {
            self.set_word(start.offset(done, 0), span(0, length - done));
        }
    }

    /// Brings to life those of the 64 cells from `start` rightwards whose bits are set, bit 0
    /// first.
    pub fn set_word(&mut self, start: Cell, bits: u64) {
        let spread = u128::from(bits) << start.x.rem_euclid(SIDE);
        for (bits, dx) in [(spread as u64, 0), ((spread >> SIDE) as u64, SIDE)] {
            if bits != 0 {
                self.square_mut(start.offset(dx, 0)).0[start.y.rem_euclid(SIDE) as usize] |= bits;
            }
        }
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.squares.values().map(|square| u64::from(square.population())).sum()
    }

    /// The smallest area that holds every live cell.
    pub fn bounds(&self) -> Option<Area> {
        bounds_of(self.squares().map(|(at, square)| (Square::AREA.shifted(at), || square.bounds())))
    }

    /// Whether no cell lives.
    pub fn is_empty(&self) -> bool {
        self.squares.is_empty()
    }

    /// Every live cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.words().flat_map(|(start, bits)| ones(bits).map(move |dx| start.offset(dx, 0)))
    }

    /// The start and length of every unbroken row of live cells, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = (Cell, i32)> {
        let mut words = self.words().peekable();
        let (mut at, mut bits) = (Cell::ORIGIN, 0);
        from_fn(move || {
            if bits == 0 {
                (at, bits) = words.next()?;
            }
            let mut from = bits.trailing_zeros() as i32;
            let start = at.offset(from, 0);
            loop {
                let end = from + (bits >> from).trailing_ones() as i32;
                bits &= span(end, SIDE);
                let after = at.offset(end, 0);
                if end == SIDE
                    && let Some(word) = words.next_if(|&(at, bits)| at == after && bits & 1 != 0)
                {
                    ((at, bits), from) = (word, 0);
                } else {
                    return Some((start, after.x - start.x));
                }
            }
        })
    }

    /// Every 64 cells of a row that are not all dead, in reading order, as `set_word` takes them.
    pub fn words(&self) -> impl Iterator<Item = (Cell, u64)> {
        let mut squares = self.squares().peekable();
        let mut band: Vec<(Cell, &Square)> = Vec::new();
        let (mut row, mut column) = (SIDE, 0);
        from_fn(move || {
            loop {
                if row == SIDE {
                    let top = squares.peek()?.0.y;
                    band.clear();
                    band.extend(from_fn(|| squares.next_if(|(at, _)| at.y == top)));
                    row = 0;
                }
                while let Some(&(at, square)) = band.get(column) {
                    column += 1;
                    if square.0[row as usize] != 0 {
                        return Some((at.offset(0, row), square.0[row as usize]));
                    }
                }
                (row, column) = (row + 1, 0);
            }
        })
    }

    /// The same shape, moved by an offset.
    pub fn shifted(&self, by: Cell) -> Self {
        if by == Cell::ORIGIN {
            return self.clone();
        }
        let mut shifted = Self::default();
        self.squares().for_each(|(at, square)| shifted.add_square(at + by, square));
        shifted
    }

    /// The same shape, with the centre of its bounds on `centre`.
    pub fn centred_on(&self, centre: Cell) -> Self {
        self.shifted(self.bounds().map_or(Cell::ORIGIN, |bounds| centre - bounds.centre()))
    }

    /// The cells that lie inside `area`.
    pub fn clipped(&self, area: Area) -> Self {
        if self.bounds().is_none_or(|bounds| area.encloses(bounds)) {
            return self.clone();
        }
        let mut clipped = Self::default();
        for (at, square) in self.squares() {
            let mut square = square.clone();
            square.clip(area.offset(-at.x, -at.y));
            clipped.add_square(at, &square);
        }
        clipped
    }

    /// Adds the live cells of `other`.
    pub fn merge(&mut self, other: &Self) {
        if self.is_empty() {
            self.clone_from(other);
        } else {
            other.squares().for_each(|(at, square)| self.add_square(at, square));
        }
    }

    /// The cells that live in just one of the two. It takes memory only where they differ.
    pub fn xor(&self, other: &Self) -> Self {
        let mut squares = BTreeMap::new();
        for (&corner, own) in self.squares.iter() {
            let theirs = other.squares.get(&corner).map_or(&Square::EMPTY, |square| square);
            if **own != *theirs {
                let rows = std::array::from_fn(|y| own.0[y] ^ theirs.0[y]);
                squares.insert(corner, Box::new(Square(rows)));
            }
        }
        let only_theirs = other.squares.iter().filter(|(at, _)| !self.squares.contains_key(at));
        squares.extend(only_theirs.map(|(&corner, square)| (corner, square.clone())));
        Self { squares: Arc::new(squares) }
    }

    /// The bytes that the cells take.
    pub fn memory(&self) -> usize {
        self.squares.len() * Self::SQUARE_BYTES
    }

    /// Each square that holds a live cell, with its top left, in reading order.
    pub(super) fn squares(&self) -> impl Iterator<Item = (Cell, &Square)> {
        self.squares.iter().map(|(&(y, x), square)| (Cell::new(x, y), &**square))
    }

    /// Gives the squares that [`Self::shifted`] would have, without holding them all at once.
    pub(super) fn for_each_square_shifted(&self, by: Cell, mut each: impl FnMut(Cell, &Square)) {
        let areas = self.squares().filter_map(|(at, it)| Some(it.bounds()?.shifted(at + by)));
        let mut corners: Vec<_> = areas.flat_map(corners_under).map(corner_of).collect();
        corners.sort_unstable();
        corners.dedup();
        for at in corners.into_iter().map(|(y, x)| Cell::new(x, y)) {
            let square = self.square_of(Square::AREA.shifted(at - by));
            if !square.is_empty() {
                each(at, &square);
            }
        }
    }

    /// Those of [`Self::squares`] that share a row with `area`.
    pub(super) fn squares_level_with(&self, area: Area) -> impl Iterator<Item = (Cell, &Square)> {
        let rows = self.squares.range((area.y & -SIDE, i32::MIN)..(area.bottom(), i32::MIN));
        rows.map(|(&(y, x), square)| (Cell::new(x, y), &**square))
    }

    /// The cells of `area`, which is no larger than a square, at the top left of one.
    pub(super) fn square_of(&self, area: Area) -> Square {
        let mut cells = Square::EMPTY;
        for corner in corners_under(area) {
            if let Some(square) = self.squares.get(&corner_of(corner)) {
                cells.add(square, corner - area.top_left());
            }
        }
        cells.clip(Area::new(0, 0, area.width, area.height));
        cells
    }

    /// Adds the live cells of a square whose top left may lie anywhere.
    pub(super) fn add_square(&mut self, at: Cell, square: &Square) {
        for corner in corners_under(Square::AREA.shifted(at)) {
            let mut part = Square::EMPTY;
            part.add(square, at - corner);
            if !part.is_empty() {
                self.square_mut(corner).add(&part, Cell::ORIGIN);
            }
        }
    }

    /// The square that holds `cell`. The caller must not leave it empty.
    fn square_mut(&mut self, cell: Cell) -> &mut Square {
        let squares = Arc::make_mut(&mut self.squares);
        squares.entry(corner_of(cell)).or_insert_with(|| Box::new(Square::EMPTY))
    }
}

/// The top left of each of a pattern's squares that `area` overlaps.
fn corners_under(area: Area) -> impl Iterator<Item = Cell> {
    let (top, left) = corner_of(area.top_left());
    let steps = |from, to| (from..to).step_by(SIDE as usize);
    steps(top, area.bottom())
        .flat_map(move |y| steps(left, area.right()).map(move |x| Cell::new(x, y)))
}

/// The bounds of cells held in parts. Each part gives the area that it covers and, only if that
/// could widen the result, the bounds of its cells within that area.
pub(super) fn bounds_of(
    parts: impl Iterator<Item = (Area, impl FnOnce() -> Option<Area>)>,
) -> Option<Area> {
    parts.fold(None, |all: Option<Area>, (area, bounds)| {
        if all.is_some_and(|all| all.encloses(area)) {
            return all;
        }
        let part = bounds().map(|part| part.shifted(area.top_left()));
        all.into_iter().chain(part).reduce(Area::union)
    })
}

impl Extend<Cell> for Pattern {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.set(cell, true));
    }
}

impl FromIterator<Cell> for Pattern {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut pattern = Self::default();
        pattern.extend(cells);
        pattern
    }
}

impl Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.cells()).finish()
    }
}
