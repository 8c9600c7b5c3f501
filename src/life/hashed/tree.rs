//! Live cells anywhere on the endless plane, however many they are.

use std::array::from_fn;

use super::{Key, LEAF, Leaf, NodeId, Store};
use crate::life::square::{SIDE, Square};
use crate::life::{Cell, Extent, Grid, Pattern, Place};

/// The level of a node as large as a pattern's squares.
const SQUARE: usize = LEAF + 1;

/// Where the four quarters of every tree meet: the top left of the last. It is where Golly has it,
/// so that a macrocell file is a tree as it stands.
const CENTRE: Place = (0, 1);

/// A quadtree of cells, in which equal parts are held once.
#[derive(Clone, Debug)]
pub struct Tree {
    pub(super) store: Store,
    /// The four nodes that meet at the centre, and their level, which is as low as it can be.
    pub(super) root: Key,
    pub(super) level: usize,
}

impl Default for Tree {
    fn default() -> Self {
        Self { store: Store::default(), root: [0; 4], level: LEAF }
    }
}

impl From<Pattern> for Tree {
    fn from(cells: Pattern) -> Self {
        let mut tree = Self::default();
        tree.set_cells([((0, 0), &cells)]);
        tree
    }
}

impl Tree {
    /// The highest level of a quarter of the endless plane, which reaches 2^62 cells each way.
    pub const MAX_LEVEL: usize = 62;

    /// All of the endless plane.
    pub const PLANE: Extent = {
        let half = 1 << Self::MAX_LEVEL;
        Extent { least: (-half, -half), most: (half - 1, half - 1) }.shifted(CENTRE)
    };

    /// The tree with these four quarters, which are nodes of `level`.
    pub fn new(store: Store, level: usize, quarters: Key) -> Self {
        let mut tree = Self { store, ..Self::default() };
        tree.set_root(level, quarters);
        tree
    }

    /// Its nodes, with any that earlier cells have left there.
    pub const fn store(&self) -> &Store {
        &self.store
    }

    /// The level and numbers of its quarters, which are the same just when the cells are.
    pub const fn quarters(&self) -> (usize, Key) {
        (self.level, self.root)
    }

    /// The bytes that it takes.
    pub fn memory(&self) -> usize {
        self.store.memory()
    }

    /// Whether no cell lives.
    pub fn is_empty(&self) -> bool {
        self.root == [0; 4]
    }

    /// Replaces the cells with those of some patterns, each with the place of its (0,0).
    pub fn set_cells<'a>(&mut self, parts: impl IntoIterator<Item = (Place, &'a Pattern)>) {
        let mut nodes = Vec::new();
        for ((x, y), cells) in parts {
            // A pattern's squares straddle the tree's by this much.
            let (x, y, side) = (x - CENTRE.0, y - CENTRE.1, i64::from(SIDE));
            let by = Cell::new(x.rem_euclid(side) as i32, y.rem_euclid(side) as i32);
            cells.for_each_square_shifted(by, |at, square| {
                let place = |far: i64, near: i32| far.div_euclid(side) + i64::from(near / SIDE);
                nodes.push(((place(x, at.x), place(y, at.y)), self.add_square(square)));
            });
        }
        let farthest = nodes.iter().map(|&((x, y), _)| x.max(!x).max(y).max(!y)).max();
        let depth = farthest.and_then(i64::checked_ilog2).map_or(0, |bit| bit + 1);
        nodes.iter_mut().for_each(|((x, y), _)| (*x, *y) = (*x + (1 << depth), *y + (1 << depth)));
        let level = SQUARE + depth as usize;
        let quarters = self.join(level, &mut nodes);
        self.set_root(level, quarters);
    }

    fn add_square(&mut self, square: &Square) -> NodeId {
        let leaves = from_fn(|quarter| {
            let (rows, shift) = (&square.0[quarter / 2 * Leaf::SIDE..], quarter % 2 * Leaf::SIDE);
            self.store.add_leaf(&Leaf(from_fn(|y| (rows[y] >> shift) as u32)))
        });
        self.store.add_node(SQUARE, leaves)
    }

    /// The four nodes of `level` that hold some squares, whose places count in squares.
    fn join(&mut self, level: usize, mut squares: &mut [(Place, NodeId)]) -> Key {
        let bit = level - SQUARE;
        let quarter_of = |&((x, y), _): &(Place, _)| (2 * (y >> bit & 1) + (x >> bit & 1)) as usize;
        squares.sort_unstable_by_key(quarter_of);
        from_fn(|quarter| {
            let count = squares.partition_point(|square| quarter_of(square) == quarter);
            match squares.split_off_mut(..count).unwrap_or_default() {
                [] => 0,
                [(_, only)] if level == SQUARE => *only,
                // Two patterns may each have cells in one square.
                several if level == SQUARE => {
                    let mut all = Square::EMPTY;
                    several.iter().for_each(|&(_, id)| all.add(&self.square(id), Cell::ORIGIN));
                    self.add_square(&all)
                }
                inside => {
                    let children = self.join(level - 1, inside);
                    self.store.add_node(level, children)
                }
            }
        })
    }

    /// Takes new quarters, and cuts away their empty margins.
    pub(super) fn set_root(&mut self, mut level: usize, mut quarters: Key) {
        while level > LEAF {
            let children = quarters.map(|id| self.store.children(level, id));
            let inner: Key = from_fn(|quarter| children[quarter][3 - quarter]);
            let live = |ids: &[NodeId]| ids.iter().filter(|&&id| id != 0).count();
            if live(&inner) != live(children.as_flattened()) {
                break;
            }
            (level, quarters) = (level - 1, inner);
        }
        (self.level, self.root) = (level, quarters);
    }

    /// Its quarters, with margins that make them nodes of a higher level.
    pub(super) fn padded(&mut self, level: usize) -> Key {
        (self.level + 1..=level).fold(self.root, |quarters, level| {
            from_fn(|quarter| {
                let children = from_fn(|at| if at == 3 - quarter { quarters[quarter] } else { 0 });
                self.store.add_node(level, children)
            })
        })
    }

    /// The live nodes among some of a level, each once, with the sum of the times that it is used.
    fn merged(
        &self,
        level: usize,
        uses: impl Iterator<Item = (NodeId, u128)>,
    ) -> Vec<(NodeId, u128)> {
        let (mut merged, mut places) = (Vec::new(), vec![0_u32; self.store.count(level)]);
        for (id, times) in uses.filter(|&(id, _)| id != 0) {
            let place = &mut places[id as usize];
            if *place == 0 {
                merged.push((id, 0));
                *place = merged.len() as u32;
            }
            merged[*place as usize - 1].1 += times;
        }
        merged
    }

    /// The sum of a measure over every leaf with a live cell, wherever it is used.
    pub fn sum(&self, measure: impl Fn(&Leaf) -> u32) -> u128 {
        let mut uses = self.merged(self.level, self.root.into_iter().map(|id| (id, 1)));
        for level in (LEAF + 1..=self.level).rev() {
            let children = |(id, times)| self.store.children(level, id).map(|id| (id, times));
            uses = self.merged(level - 1, uses.into_iter().flat_map(children));
        }
        uses.iter().map(|&(id, times)| times * u128::from(measure(self.store.leaf(id)))).sum()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.sum(Leaf::population)
    }

    /// The number of squares of 64×64 cells that hold a live one, counted as far as `most`.
    pub fn squares(&self, most: u64) -> u64 {
        self.nodes(SQUARE, most)
    }

    /// The same for the nodes of any level, or the quarters if they are smaller.
    pub fn nodes(&self, level: usize, most: u64) -> u64 {
        fn count(store: &Store, (level, lowest): (usize, usize), key: Key, most: u64) -> u64 {
            key.into_iter().filter(|&id| id != 0).fold(0, |sum, id| match most - sum {
                0 => sum,
                _ if level <= lowest => sum + 1,
                left => sum + count(store, (level - 1, lowest), store.children(level, id), left),
            })
        }
        count(&self.store, (self.level, level), self.root, most)
    }

    /// The least and the greatest co-ordinates of the live cells.
    pub fn bounds(&self) -> Option<Extent> {
        let half = 1_i64 << self.level;
        let columns = |leaf: &Leaf| leaf.0.iter().fold(0, |columns, row| columns | row);
        let rows =
            |leaf: &Leaf| leaf.0.iter().rfold(0, |rows, &row| rows << 1 | u32::from(row != 0));
        let left = self.gap([0, 2], |leaf| columns(leaf).trailing_zeros())?;
        let right = self.gap([1, 3], |leaf| columns(leaf).leading_zeros())?;
        let top = self.gap([0, 1], |leaf| rows(leaf).trailing_zeros())?;
        let bottom = self.gap([2, 3], |leaf| rows(leaf).leading_zeros())?;
        let extent = Extent {
            least: (left - half, top - half),
            most: (half - 1 - right, half - 1 - bottom),
        };
        Some(extent.shifted(CENTRE))
    }

    /// The distance to the nearest live cell from the side on which the `near` quarters lie.
    fn gap(&self, near: [usize; 2], in_leaf: impl Fn(&Leaf) -> u32) -> Option<i64> {
        let (mut keys, mut gap) = (vec![self.root], 0);
        for level in (LEAF..=self.level).rev() {
            let live = |side: [usize; 2]| -> Vec<NodeId> {
                keys.iter().flat_map(|key| side.map(|at| key[at])).filter(|&id| id != 0).collect()
            };
            let mut nodes = live(near);
            if nodes.is_empty() {
                nodes = live(near.map(|at| 3 - at));
                gap += 1 << level;
            }
            nodes.sort_unstable();
            nodes.dedup();
            if level == LEAF {
                let nearest = nodes.iter().map(|&id| in_leaf(self.store.leaf(id))).min()?;
                return Some(gap + i64::from(nearest));
            }
            keys = nodes.iter().map(|&id| self.store.children(level, id)).collect();
        }
        None
    }

    /// The cells, if they lie on the largest plane and take no more than `memory` bytes.
    pub fn on_plane(&self, memory: usize) -> Option<Pattern> {
        let most = (memory / Pattern::SQUARE_BYTES) as u64;
        let is_near = self.bounds().is_none_or(|bounds| bounds.is_within(Grid::FULL.area()));
        (is_near && self.squares(most + 1) <= most).then(|| self.to_pattern((0, 0)))
    }

    /// The cells, with `origin` as their (0,0). They must lie within 2^30 of it, and fit in memory.
    pub fn to_pattern(&self, origin: Place) -> Pattern {
        let mut cells = Pattern::default();
        let Ok(()) = self.for_each_band::<std::convert::Infallible>(SQUARE, &mut |top, band| {
            for &(left, id) in band {
                let at = Cell::new((left - origin.0) as i32, (top - origin.1) as i32);
                match self.level {
                    LEAF => cells.add_square(at, &self.square_of([id, 0, 0, 0])),
                    _ => cells.add_square(at, &self.square(id)),
                }
            }
            Ok(())
        });
        cells
    }

    /// Gives the start and length of every unbroken row of live cells, in reading order.
    pub fn for_each_run<E>(
        &self,
        mut each: impl FnMut(Place, i64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.for_each_band(LEAF, &mut |top, band| {
            let leaves: Vec<_> = band.iter().map(|&(x, id)| (x, self.store.leaf(id))).collect();
            for (row, y) in (0..Leaf::SIDE).zip(top..) {
                // A run is held back until the next is seen not to carry it on.
                let (mut start, mut end) = (i64::MIN, i64::MIN);
                for &(left, leaf) in &leaves {
                    let mut bits = u64::from(leaf.0[row]);
                    while bits != 0 {
                        let after = bits + (bits & bits.wrapping_neg());
                        let from = left + i64::from(bits.trailing_zeros());
                        if from != end {
                            if start < end {
                                each((start, y), end - start)?;
                            }
                            start = from;
                        }
                        end = left + i64::from(after.trailing_zeros());
                        bits &= after;
                    }
                }
                if start < end {
                    each((start, y), end - start)?;
                }
            }
            Ok(())
        })
    }

    /// Gives the top of each row of live nodes of a level, with their lefts and numbers, in reading
    /// order. If the quarters are smaller than that, it gives them.
    fn for_each_band<E>(
        &self,
        level: usize,
        each: &mut impl FnMut(i64, &[(i64, NodeId)]) -> Result<(), E>,
    ) -> Result<(), E> {
        let half = 1_i64 << self.level;
        self.split_band((self.level, level), CENTRE.1 - half, &[(CENTRE.0 - half, self.root)], each)
    }

    fn split_band<E>(
        &self,
        (level, lowest): (usize, usize),
        top: i64,
        keys: &[(i64, Key)],
        each: &mut impl FnMut(i64, &[(i64, NodeId)]) -> Result<(), E>,
    ) -> Result<(), E> {
        let side = 1_i64 << level;
        for (top, first) in [(top, 0), (top + side, 2)] {
            let nodes =
                keys.iter().flat_map(|&(x, key)| [(x, key[first]), (x + side, key[first + 1])]);
            let nodes = nodes.filter(|&(_, id)| id != 0);
            if level <= lowest {
                each(top, &nodes.collect::<Vec<_>>())?;
                continue;
            }
            let keys: Vec<_> = nodes.map(|(x, id)| (x, self.store.children(level, id))).collect();
            if !keys.is_empty() {
                self.split_band((level - 1, lowest), top, &keys, each)?;
            }
        }
        Ok(())
    }

    fn square(&self, id: NodeId) -> Square {
        self.square_of(self.store.children(SQUARE, id))
    }

    fn square_of(&self, leaves: Key) -> Square {
        let leaves = leaves.map(|id| &self.store.leaf(id).0);
        Square(from_fn(|y| {
            let (west, row) = (y / Leaf::SIDE * 2, y % Leaf::SIDE);
            u64::from(leaves[west][row]) | u64::from(leaves[west + 1][row]) << Leaf::SIDE
        }))
    }
}
