//! The keys that one level asks of the level below.

use std::hint::select_unpredictable;

use fearless_simd::{prelude::*, u32x4};

use super::list::List;
use super::store::{Level, Node};
use super::{Key, NodeId, prefetch};

/// The places, among a key's nine parts, of those that are its own nodes.
const CORNERS: [usize; 4] = [0, 2, 6, 8];

/// Keys, each with the place where its result is to go. Empty ones are left out.
#[derive(Clone, Debug, Default)]
pub struct Requests {
    pub keys: List<Key>,
    pub places: List<u32>,
}

/// Requests while they are being listed.
struct Listing<'a> {
    keys: &'a mut [Key],
    places: &'a mut [u32],
    len: usize,
}

impl Listing<'_> {
    /// It takes no branch, which could not be predicted.
    #[inline(always)]
    fn add_if<S: Simd>(&mut self, is_wanted: bool, key: u32x4<S>, place: usize) {
        key.store_array(&mut self.keys[self.len]);
        self.places[self.len] = place as u32;
        self.len += usize::from(is_wanted);
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, key: u32x4<S>, place: usize) {
        self.add_if(key.simd_eq(0).any_false(), key, place);
    }
}

impl Requests {
    #[inline(always)]
    fn start(&mut self, most: usize) -> Listing<'_> {
        Listing { keys: self.keys.room(most), places: self.places.room(most), len: 0 }
    }

    #[inline(always)]
    const fn set_len(&mut self, len: usize) {
        self.keys.set_len(len);
        self.places.set_len(len);
    }

    /// Asks for one key.
    pub fn one(&mut self, key: Key, results: &mut List<NodeId>) {
        (self.keys.room(1)[0], self.places.room(1)[0], results.room(1)[0]) = (key, 0, 0);
        self.set_len(1);
        results.set_len(1);
    }

    /// Asks for the nine parts of each key. If they are to run in full, some results are known.
    #[inline(always)]
    pub fn nine<S: Simd>(
        &mut self,
        simd: S,
        (keys, level): (&[Key], &Level),
        is_full: bool,
        results: &mut List<NodeId>,
    ) {
        for &id in keys.as_flattened() {
            prefetch(simd, &level.nodes[id]);
        }
        let mut listing = self.start(9 * keys.len());
        results.set_len(0);
        let nines = results.extend(9 * keys.len()).as_chunks_mut::<9>().0;
        for (index, (key, results)) in keys.iter().zip(nines).enumerate() {
            *results = [0; 9];
            let mut corners = [u32x4::splat(simd, 0); 4];
            for ((corner, &id), place) in corners.iter_mut().zip(key).zip(CORNERS) {
                let node = &level.nodes[id];
                let is_wanted = (id != 0) & (!is_full | (node.result == Node::UNKNOWN));
                *corner = u32x4::load_array_ref(simd, &node.children);
                results[place] = select_unpredictable(is_wanted, 0, node.result);
                listing.add_if(is_wanted, *corner, 9 * index + place);
            }
            let [nw, ne, sw, se] = corners;
            let (north, south) = (between(nw, ne), between(sw, se));
            listing.add(north, 9 * index + 1);
            listing.add(nw.slide::<2>(sw), 9 * index + 3);
            listing.add(north.slide::<2>(south), 9 * index + 4);
            listing.add(ne.slide::<2>(se), 9 * index + 5);
            listing.add(south, 9 * index + 7);
        }
        let len = listing.len;
        self.set_len(len);
    }

    /// Asks for the four keys that each nine results make, and makes room for theirs instead.
    #[inline(always)]
    pub fn four<S: Simd>(&mut self, simd: S, results: &mut List<NodeId>) {
        let count = results.len() / 9;
        let mut listing = self.start(4 * count);
        for (index, nine) in results.as_chunks::<9>().0.iter().enumerate() {
            for (place, at) in [0, 1, 3, 4].into_iter().enumerate() {
                let key = [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
                listing.add(u32x4::load_array(simd, key), 4 * index + place);
            }
        }
        let len = listing.len;
        self.set_len(len);
        results.set_len(4 * count);
        results.fill(0);
    }
}

/// The key that straddles two which lie side by side.
#[inline(always)]
fn between<S: Simd>(west: u32x4<S>, east: u32x4<S>) -> u32x4<S> {
    west.unzip_high(west).zip_low(east.unzip_low(east))
}

/// Leaves with the nodes of each key their own full results, from those of its nine parts.
#[inline(always)]
pub fn note_corners(keys: &[Key], level: &mut Level, results: &[NodeId]) {
    for (key, results) in keys.iter().zip(results.as_chunks::<9>().0) {
        for (&id, place) in key.iter().zip(CORNERS) {
            level.nodes[id].result = results[place];
        }
    }
}
