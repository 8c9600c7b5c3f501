//! Tells apart the things in a pattern, by running it with a label on every cell.
//!
//! Each cell starts with a label of its own. Wherever several labels meet, and their cells together
//! do something that they would not do apart, the labels become one. So two blocks side by side stay
//! two, while the halves of a pentadecathlon, which may lie further apart, do not.

use rustc_hash::FxHashMap;

use super::job::Meter;
use crate::life::{Cell, Neighbours, Rule};

/// A live cell and its label, which is never 0. Lists of them are in reading order.
pub type Labelled = (Cell, u32);

/// A rule's outcome for each 3×3 square, whose bits go down each column from the left.
pub struct Table([bool; 512]);

impl Table {
    pub fn new(rule: Rule) -> Self {
        const NEIGHBOURS: [usize; 8] = [0, 3, 6, 1, 7, 2, 5, 8];
        Self(std::array::from_fn(|square| {
            let live = NEIGHBOURS.iter().rfold(0, |live, bit| live << 1 | square >> bit & 1);
            rule.next(square >> 4 & 1 != 0, Neighbours::from_bits_retain(live as u8))
        }))
    }

    /// The next generation of cells that all have one label.
    pub fn step(&self, cells: &[Labelled]) -> Vec<Labelled> {
        let mut next = Vec::with_capacity(cells.len());
        for_each_square(cells, |cell, square, _| next.extend(self.0[square].then_some((cell, 1))));
        next
    }
}

/// Gives every cell that is alive or beside a live one, in reading order, with the bits and the
/// labels of the square round it.
fn for_each_square(mut below: &[Labelled], mut each: impl FnMut(Cell, usize, &[[u32; 3]; 3])) {
    let (mut rows, mut y): ([&[Labelled]; 3], _) = ([&[]; 3], 0);
    loop {
        y = match below.first() {
            _ if !rows[1].is_empty() || !rows[2].is_empty() => y + 1,
            Some((first, _)) => first.y - 1,
            None => return,
        };
        let length = below.iter().take_while(|(cell, _)| cell.y == y + 1).count();
        (rows, below) = ([rows[1], rows[2], &below[..length]], &below[length..]);
        let (mut ahead, mut labels, mut square, mut x) = (rows, [[0; 3]; 3], 0, 0);
        loop {
            (labels, square, x) = ([labels[1], labels[2], [0; 3]], square >> 3, x + 1);
            if square == 0 {
                let firsts = ahead.iter().filter_map(|row| Some(row.first()?.0.x));
                let Some(first) = firsts.min() else { break };
                x = first - 1;
            }
            for (index, row) in ahead.iter_mut().enumerate() {
                if let [(cell, label), rest @ ..] = row
                    && cell.x == x + 1
                {
                    (labels[2][index], *row) = (*label, rest);
                    square |= 64 << index;
                }
            }
            each(Cell::new(x, y), square, &labels);
        }
    }
}

/// For each label, one that it has been joined to, or else itself.
struct Labels(Vec<u32>);

impl Labels {
    fn root(&mut self, mut label: u32) -> u32 {
        while self.0[label as usize] != label {
            self.0[label as usize] = self.0[self.0[label as usize] as usize];
            label = self.0[label as usize];
        }
        label
    }

    /// The label of the middle cell in the next generation, if it lives.
    fn next(&mut self, table: &Table, square: usize, labels: &[u32]) -> Option<u32> {
        let (lives, first) = (table.0[square], labels[square.trailing_zeros() as usize]);
        let (mut unseen, mut parents, mut parent) = (square, 0, first);
        while unseen != 0 {
            let label = labels[unseen.trailing_zeros() as usize];
            let own = labels.iter().rfold(0, |own, &it| own << 1 | usize::from(it == label));
            if table.0[own] {
                (parents, parent) = (parents + 1, label);
            }
            unseen &= !own;
        }
        if parents != usize::from(lives) {
            let root = self.root(first);
            for &label in labels.iter().filter(|&&label| label != 0) {
                let other = self.root(label);
                self.0[other as usize] = root;
            }
        }
        lives.then_some(parent)
    }
}

/// What the cells are after some generations on the endless plane, in parts that have had no effect
/// on each other. There are none if the cells multiply on the way.
pub async fn parts(
    cells: &[Cell],
    table: &Table,
    generations: u64,
    meter: &Meter,
) -> Vec<Vec<Cell>> {
    let most = most_cells(cells.len());
    let mut labels = Labels((0..=cells.len() as u32).collect());
    let mut cells: Vec<Labelled> = cells.iter().copied().zip(1..).collect();
    for _ in 0..generations {
        let mut next = Vec::with_capacity(cells.len());
        for_each_square(&cells, |cell, square, around| {
            next.extend(labels.next(table, square, around.as_flattened()).map(|it| (cell, it)));
        });
        next.iter_mut().for_each(|(_, label)| *label = labels.root(*label));
        if next.len() > most {
            return Vec::new();
        }
        cells = next;
        meter.spend(2 * cells.len() + 1).await;
    }
    let (mut parts, mut places) = (Vec::new(), FxHashMap::default());
    for (cell, label) in cells {
        let place = *places.entry(label).or_insert(parts.len());
        parts.resize_with(parts.len().max(place + 1), Vec::new);
        parts[place].push(cell);
    }
    parts
}

/// More cells than a thing that repeats is expected to swell to.
pub const fn most_cells(population: usize) -> usize {
    4 * population + 1024
}
