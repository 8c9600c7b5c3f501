//! The smallest nodes, each held once.

use fearless_simd::prelude::*;

use super::chunks::Chunks;
use super::collect::Marks;
use super::probing::{after, home};
use super::{NodeId, prefetch};

/// 32×32 cells: one word to a row, top row first, with bit 0 leftmost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Leaf(pub [u32; Self::SIDE]);

impl Leaf {
    /// Cells along a side.
    pub const SIDE: usize = 32;

    /// The number of live cells.
    pub fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The sum of the products of pairs of salted rows, which vectors work out in a few steps.
    #[inline(always)]
    fn hash(&self) -> u32 {
        const SALT: [u64; Leaf::SIDE / 2] = {
            let (mut salt, mut index) = ([0x9e37_79b9_7f4a_7c15_u64; _], 1);
            while index < salt.len() {
                salt[index] = salt[index - 1].rotate_left(23).wrapping_mul(0xd6e8_feb8_6659_fd93);
                index += 1;
            }
            salt
        };
        let mut sum = 0_u64;
        for (pair, salt) in bytemuck::cast::<_, [u64; Self::SIDE / 2]>(self.0).iter().zip(SALT) {
            let salted = pair ^ salt;
            sum = sum.wrapping_add((salted & 0xffff_ffff) * (salted >> 32));
        }
        ((sum ^ sum >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }

    #[inline(always)]
    fn differs_from(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |changes, (a, b)| changes | (a ^ b)) != 0
    }
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: u32,
    id: NodeId,
}

impl Slot {
    const FREE: Self = Self { hash: 0, id: NodeId::MAX };

    const fn is_free(self) -> bool {
        self.id == Self::FREE.id
    }
}

#[derive(Clone, Debug)]
pub struct Leaves {
    cells: Chunks<Leaf>,
    /// Open addressing. At most half the slots are used, or four fifths once memory has run short.
    index: Vec<Slot>,
    is_dense: bool,
}

impl Default for Leaves {
    fn default() -> Self {
        let mut leaves = Self { cells: Chunks::default(), index: Vec::new(), is_dense: false };
        leaves.add(&Leaf::default());
        leaves
    }
}

impl Leaves {
    /// The most that [`Self::add_all`] takes.
    pub const BATCH: usize = 64;

    pub const fn len(&self) -> usize {
        self.cells.len()
    }

    pub const fn memory(&self) -> usize {
        self.cells.memory() + self.index.len() * size_of::<Slot>()
    }

    #[inline(always)]
    pub fn get(&self, id: NodeId) -> &Leaf {
        &self.cells[id]
    }

    #[inline(always)]
    pub fn fetch<S: Simd>(&self, simd: S, id: NodeId) {
        let rows = &self.get(id).0;
        prefetch(simd, &rows[0]);
        prefetch(simd, &rows[Leaf::SIDE / 2]);
    }

    /// The number of a leaf, which is added if it is new.
    pub fn add(&mut self, leaf: &Leaf) -> NodeId {
        self.reserve(1);
        self.find_or_add(leaf, leaf.hash())
    }

    /// As `add` for each, with their waits for memory overlapped.
    #[inline(always)]
    pub fn add_all<S: Simd>(&mut self, simd: S, leaves: &[Leaf], ids: &mut [NodeId]) {
        self.reserve(leaves.len());
        let mut hashes = [0; Self::BATCH];
        for (hash, leaf) in hashes.iter_mut().zip(leaves) {
            *hash = leaf.hash();
            prefetch(simd, &self.index[home(*hash, self.index.len())]);
        }
        for &hash in &hashes[..leaves.len()] {
            let slot = self.index[home(hash, self.index.len())];
            self.fetch(simd, if slot.hash == hash && !slot.is_free() { slot.id } else { 0 });
        }
        for ((leaf, hash), id) in leaves.iter().zip(hashes).zip(ids) {
            *id = self.find_or_add(leaf, hash);
        }
    }

    /// Drops the leaves that are not marked, and closes up the rest.
    pub fn keep(&mut self, marks: &Marks) {
        for (new, old) in (0..).zip(marks.iter()) {
            self.cells[new] = self.cells[old];
        }
        self.cells.truncate(marks.count());
        (self.index, self.is_dense) = (Vec::new(), true);
        self.reserve(0);
        for id in 0..self.len() as NodeId {
            self.enter(Slot { hash: self.cells[id].hash(), id });
        }
    }

    #[inline(always)]
    fn find_or_add(&mut self, leaf: &Leaf, hash: u32) -> NodeId {
        let mut at = home(hash, self.index.len());
        loop {
            let slot = self.index[at];
            if slot.is_free() {
                let id = self.cells.push(*leaf);
                self.index[at] = Slot { hash, id };
                return id;
            }
            if slot.hash == hash && !self.cells[slot.id].differs_from(leaf) {
                return slot.id;
            }
            at = after(at, self.index.len());
        }
    }

    fn reserve(&mut self, more: usize) {
        let count = self.len() + more;
        if self.index.len() <= if self.is_dense { count + count / 4 } else { 2 * count } {
            let slots = if self.is_dense {
                count + count / 2 + 2
            } else {
                (2 * count + 1).next_power_of_two()
            };
            let larger = vec![Slot::FREE; slots];
            let slots = std::mem::replace(&mut self.index, larger);
            slots.into_iter().filter(|slot| !slot.is_free()).for_each(|slot| self.enter(slot));
        }
    }

    fn enter(&mut self, slot: Slot) {
        let mut at = home(slot.hash, self.index.len());
        while !self.index[at].is_free() {
            at = after(at, self.index.len());
        }
        self.index[at] = slot;
    }
}
