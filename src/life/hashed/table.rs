//! A hash table from keys to node numbers, made to be read in batches.
//!
//! It is cut into shards by a key's youngest node. New keys nearly always hold a young node, so they
//! land in memory that is in cache, and no growth moves more than a small part of the table.
//!
//! Whether a key will be found cannot be predicted, and a wrong guess throws away the look-ups that
//! were under way. So a batch is sifted, with no branch, by a look at each key's first bucket, and
//! only what is left is searched for in full.

use std::hint::select_unpredictable;
use std::mem::{replace, take};

use fearless_simd::{prelude::*, u64x4};

use super::list::List;
use super::stamp::Stamp;
use super::{Key, NodeId, prefetch, probing};

/// Node numbers that share a shard.
const SHARD: usize = 512;

/// Entries in a bucket.
const SLOTS: usize = 3;

/// How many look-ups are under way at once.
const AHEAD: usize = 64;

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: Key,
    pub value: NodeId,
    pub stamp: Stamp,
}

/// One cache line: the upper halves of three keys, their lower halves, and then, in words half as
/// long, their values and a word that has a byte for each one's stamp and a byte for their number.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Bucket([u64; 8]);

static NO_BUCKET: Bucket = Bucket([0; _]);

impl Bucket {
    const VALUES: usize = 4 * SLOTS;
    const STAMPS: usize = 60;

    #[inline(always)]
    fn len(&self) -> usize {
        usize::from(self.byte(SLOTS)) % 4
    }

    #[inline(always)]
    fn byte(&self, slot: usize) -> u8 {
        bytemuck::cast_ref::<_, [u8; 64]>(&self.0)[Self::STAMPS + slot]
    }

    #[inline(always)]
    fn set_byte(&mut self, slot: usize, byte: u8) {
        bytemuck::cast_mut::<_, [u8; 64]>(&mut self.0)[Self::STAMPS + slot] = byte;
    }

    #[inline(always)]
    fn value(&self, slot: usize) -> NodeId {
        bytemuck::cast_ref::<_, [NodeId; 16]>(&self.0)[Self::VALUES + slot]
    }

    /// The slot that holds a key, or else [`SLOTS`]. The key of four empty nodes matches a free one.
    #[inline(always)]
    fn find<S: Simd>(&self, simd: S, key: &Key) -> usize {
        let [upper, lower]: [u64; 2] = bytemuck::cast(*key);
        let matches = u64x4::from_slice(simd, &self.0[..4]).simd_eq(upper)
            & u64x4::from_slice(simd, &self.0[SLOTS..][..4]).simd_eq(lower);
        (matches.to_bitmask() | 1 << SLOTS).trailing_zeros() as usize
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, Entry { key, value, stamp }: Entry) {
        [self.0[slot], self.0[SLOTS + slot]] = bytemuck::cast(key);
        bytemuck::cast_mut::<_, [NodeId; 16]>(&mut self.0)[Self::VALUES + slot] = value;
        self.set_byte(slot, stamp.0);
    }

    #[inline(always)]
    fn entry(&self, slot: usize) -> Entry {
        let key = bytemuck::cast([self.0[slot], self.0[SLOTS + slot]]);
        Entry { key, value: self.value(slot), stamp: Stamp(self.byte(slot)) }
    }
}

#[inline(always)]
fn hash(key: &Key) -> u32 {
    let [upper, lower]: [u64; 2] = bytemuck::cast(*key);
    let mixed = upper.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ lower;
    (mixed.wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}

#[inline(always)]
fn shard_of(&[a, b, c, d]: &Key) -> usize {
    a.max(b).max(c.max(d)) as usize / SHARD
}

#[derive(Clone, Debug)]
struct Shard {
    buckets: Box<[Bucket]>,
}

impl Shard {
    fn new(buckets: usize) -> Self {
        Self { buckets: vec![Bucket::default(); buckets].into() }
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        probing::home(hash, self.buckets.len())
    }

    #[inline(always)]
    fn after(&self, index: usize) -> usize {
        probing::after(index, self.buckets.len())
    }

    /// Adds a key that it does not hold, and has room for.
    #[inline(always)]
    fn add(&mut self, entry: Entry) {
        let mut index = self.home(hash(&entry.key));
        while self.buckets[index].len() == SLOTS {
            index = self.after(index);
        }
        let bucket = &mut self.buckets[index];
        let len = bucket.len();
        bucket.set(len, entry);
        bucket.set_byte(SLOTS, len as u8 + 1);
    }

    fn for_each(&self, mut each: impl FnMut(Entry)) {
        // Used slots are listed first, since a bucket's count cannot be predicted either.
        for buckets in self.buckets.chunks(64) {
            let (mut slots, mut len) = ([0_u8; 256], 0);
            for (bucket, first) in buckets.iter().zip((0..=u8::MAX).step_by(4)) {
                slots[len..][..4].copy_from_slice(&[first, first + 1, first + 2, 0]);
                len += bucket.len();
            }
            for slot in slots[..len].iter().map(|&slot| usize::from(slot)) {
                each(buckets[slot / 4].entry(slot % 4));
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    shards: Vec<Shard>,
    /// How many more entries each shard takes before it must grow.
    room: Vec<u32>,
    buckets: usize,
    /// Whether memory matters more than time.
    is_dense: bool,
    /// Room for the indices of the keys that sifting leaves.
    left: List<u32>,
}

impl Table {
    /// An empty table that takes about two thirds of the usual memory, and is slower to fill.
    pub fn dense() -> Self {
        Self { is_dense: true, ..Self::default() }
    }

    /// The entries at which a shard is grown.
    const fn capacity(&self, buckets: usize) -> u32 {
        (if self.is_dense { buckets * 21 / 8 } else { buckets * 2 }) as u32
    }

    pub const fn memory(&self) -> usize {
        const ALLOCATOR: usize = 64;
        self.buckets * size_of::<Bucket>() + self.shards.len() * (size_of::<Shard>() + ALLOCATOR)
    }

    /// Makes ready for keys of the nodes below `nodes`.
    #[inline(always)]
    pub fn cover(&mut self, nodes: usize) {
        while self.shards.len() * SHARD < nodes {
            self.add_shard();
        }
    }

    #[cold]
    fn add_shard(&mut self) {
        self.shards.push(Shard::new(1));
        self.room.push(self.capacity(1));
        self.buckets += 1;
    }

    /// Gives `found` the index and value of each key, which is 0 for four empty nodes, perhaps after
    /// giving it a wrong one. Keys that are new are listed in `new`, and numbered from `first`.
    #[inline(always)]
    pub fn find_or_add_all<S: Simd>(
        &mut self,
        simd: S,
        (keys, stamp): (&[Key], Stamp),
        (first, new): (NodeId, &mut List<Key>),
        mut found: impl FnMut(usize, NodeId),
    ) {
        let mut left = take(&mut self.left);
        let (places, mut missing) = (left.room(keys.len()), 0);
        let mut ahead = [&NO_BUCKET; AHEAD];
        for (bucket, key) in ahead.iter_mut().zip(keys) {
            *bucket = self.fetch(simd, key);
        }
        for (index, key) in keys.iter().enumerate() {
            let bucket = ahead[index % AHEAD];
            if let Some(later) = keys.get(index + AHEAD) {
                ahead[index % AHEAD] = self.fetch(simd, later);
            }
            let slot = bucket.find(simd, key);
            found(index, bucket.value(slot));
            let is_unstamped = (stamp != Stamp::NONE) & (bucket.byte(slot) != stamp.reused().0);
            places[missing] = index as u32;
            missing += usize::from((slot == SLOTS) | is_unstamped);
            let overflows = usize::from(slot & bucket.len() == SLOTS);
            prefetch(simd, std::ptr::from_ref(bucket).wrapping_add(overflows));
        }
        let (room, mut added) = (new.room(missing), 0);
        for index in places[..missing].iter().map(|&index| index as usize) {
            let entry = Entry { key: keys[index], value: first + added as NodeId, stamp };
            let (value, is_new) = self.enter(simd, entry, false);
            found(index, value);
            room[added] = entry.key;
            added += usize::from(is_new);
        }
        new.set_len(added);
        self.left = left;
    }

    /// The value of a key, which it is given if it is new.
    #[inline(always)]
    pub fn find_or_add<S: Simd>(&mut self, simd: S, entry: Entry) -> NodeId {
        self.enter(simd, entry, false).0
    }

    /// Gives each key its value, whether or not it had one.
    #[inline(always)]
    pub fn set_all<S: Simd>(&mut self, simd: S, keys: &[Key], values: &[NodeId], stamp: Stamp) {
        for (&key, &value) in keys.iter().zip(values) {
            self.enter(simd, Entry { key, value, stamp }, true);
        }
    }

    #[inline(always)]
    fn fetch<S: Simd>(&self, simd: S, key: &Key) -> &Bucket {
        let shard = &self.shards[shard_of(key)];
        let bucket = &shard.buckets[shard.home(hash(key))];
        prefetch(simd, bucket);
        bucket
    }

    /// Adds an entry unless its key is there, and returns the key's value and whether it is new.
    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, entry: Entry, replaces: bool) -> (NodeId, bool) {
        let number = shard_of(&entry.key);
        let shard = &mut self.shards[number];
        let mut index = shard.home(hash(&entry.key));
        let (bucket, slot, len) = loop {
            let bucket = &shard.buckets[index];
            let (found, len) = (bucket.find(simd, &entry.key), bucket.len());
            if found & len != SLOTS {
                break (&mut shard.buckets[index], found, len);
            }
            index = shard.after(index);
        };
        let is_new = slot == SLOTS;
        let slot = slot.min(len);
        let held = (bucket.value(slot), entry.stamp.reused());
        let (value, stamp) =
            select_unpredictable(is_new || replaces, (entry.value, entry.stamp), held);
        bucket.set(slot, Entry { key: entry.key, value, stamp });
        bucket.set_byte(SLOTS, len as u8 + u8::from(is_new));
        self.take_room(number, is_new.into());
        (value, is_new)
    }

    /// Adds a key that it does not hold.
    pub fn add(&mut self, entry: Entry) {
        let shard = shard_of(&entry.key);
        self.cover(shard * SHARD + 1);
        self.shards[shard].add(entry);
        self.take_room(shard, 1);
    }

    #[inline(always)]
    fn take_room(&mut self, shard: usize, entries: u32) {
        self.room[shard] -= entries;
        if self.room[shard] == 0 {
            self.grow(shard);
        }
    }

    /// Shards that lie together fill alike, so a young one is given at once most of the room that the
    /// one before it has needed.
    #[inline(never)]
    fn grow(&mut self, index: usize) {
        let before = self.shards[index].buckets.len();
        let likely = self.shards[index.saturating_sub(1)].buckets.len() * 7 / 8;
        let least = if self.is_dense { before + before / 4 } else { 2 * before };
        let buckets = if before < 16 { 4 * before } else { likely.clamp(least, 32 * before) };
        let mut larger = Shard::new(buckets);
        self.shards[index].for_each(|entry| larger.add(entry));
        self.shards[index] = larger;
        self.room[index] = self.capacity(buckets) - self.capacity(before);
        self.buckets += buckets - before;
    }

    pub fn for_each(&self, mut each: impl FnMut(Entry)) {
        self.shards.iter().for_each(|shard| shard.for_each(&mut each));
    }

    /// Moves its entries to an empty table, changing or dropping each, and becomes that table. Nodes
    /// must keep their order. Shards are freed as they are read, so this takes no more memory.
    pub fn rebuild(&mut self, empty: Self, mut change: impl FnMut(Entry) -> Option<Entry>) {
        let mut waiting: Vec<Vec<Entry>> = Vec::new();
        for shard in replace(self, empty).shards {
            shard.for_each(|entry| {
                let Some(entry) = change(entry) else { return };
                let index = shard_of(&entry.key);
                if waiting.len() <= index {
                    waiting.resize(index + 1, Vec::new());
                }
                waiting[index].push(entry);
            });
            // Only the last can be added to by the shards still to come.
            while self.shards.len() + 1 < waiting.len() {
                self.add_full_shard(take(&mut waiting[self.shards.len()]));
            }
        }
        self.add_full_shard(waiting.pop().unwrap_or_default());
    }

    /// Adds a shard that holds these, and has room for about an eighth more.
    fn add_full_shard(&mut self, entries: Vec<Entry>) {
        let mut shard = Shard::new((entries.len() + 1) * 9 / self.capacity(8) as usize + 1);
        entries.iter().for_each(|&entry| shard.add(entry));
        self.room.push(self.capacity(shard.buckets.len()) - entries.len() as u32);
        self.buckets += shard.buckets.len();
        self.shards.push(shard);
    }
}
