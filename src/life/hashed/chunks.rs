//! A list that grows without ever moving what it holds.

use std::ops::{Index, IndexMut};

use super::NodeId;

const CHUNK: usize = 256;

/// Items in blocks of one size. A `Vec` would need room for two copies as it grew, and stall.
#[derive(Clone, Debug, Default)]
pub struct Chunks<T> {
    chunks: Vec<Box<[T; CHUNK]>>,
    len: usize,
}

impl<T: Copy> Chunks<T> {
    pub const fn len(&self) -> usize {
        self.len
    }

    pub const fn memory(&self) -> usize {
        self.chunks.len() * size_of::<[T; CHUNK]>()
    }

    /// Adds an item, and returns its number.
    #[inline(always)]
    pub fn push(&mut self, item: T) -> NodeId {
        let id = self.len as NodeId;
        if self.len.is_multiple_of(CHUNK) {
            self.add_chunk(&item);
        }
        self.len += 1;
        self[id] = item;
        id
    }

    #[cold]
    fn add_chunk(&mut self, filler: &T) {
        self.chunks.extend(vec![*filler; CHUNK].try_into().ok());
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = len;
        self.chunks.truncate(len.div_ceil(CHUNK));
    }
}

impl<T> Index<NodeId> for Chunks<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &T {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }
}

impl<T> IndexMut<NodeId> for Chunks<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }
}
