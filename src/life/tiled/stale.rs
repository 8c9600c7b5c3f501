//! The set of quads that the next pass must work out.

use std::mem::take;

use super::rows::Quads;
use super::tiles::Id;
use crate::life::square::ones;

/// Tiles that share a flag.
const GROUP: usize = 32;

/// Some quads of each tile. Adding to it is two stores, and it is read in the order of the ids.
#[derive(Clone, Debug, Default)]
pub struct Stale {
    quads: Vec<Quads>,
    /// For each group of tiles, 1 if it may have any, so that settled regions are passed over.
    flags: Vec<u8>,
}

impl Stale {
    /// Makes room for the ids below `end`.
    pub fn grow(&mut self, end: usize) {
        if end > self.quads.len() {
            self.flags.resize(end.div_ceil(GROUP), 0);
            self.quads.resize(self.flags.len() * GROUP, 0);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, id: Id, quads: Quads) {
        self.quads[id as usize] |= quads;
        self.flags[id as usize / GROUP] = 1;
    }

    pub fn has(&self, id: Id) -> bool {
        self.quads[id as usize] != 0
    }

    /// Removes the quads of one tile, and returns them.
    pub fn take(&mut self, id: Id) -> Quads {
        take(&mut self.quads[id as usize])
    }

    /// Empties the set, handing over each tile that has any quads.
    pub fn drain(&mut self, mut each: impl FnMut(Id, Quads)) {
        let groups = self.quads.as_chunks_mut::<GROUP>().0;
        for index in memchr::memchr_iter(1, &self.flags) {
            let group = take(&mut groups[index]);
            let mut members = 0_u32;
            for (member, &quads) in group.iter().enumerate() {
                members |= u32::from(quads != 0) << member;
            }
            for member in ones(members.into()).map(|member| member as usize) {
                each((index * GROUP + member) as Id, group[member]);
            }
        }
        self.flags.fill(0);
    }
}
