//! A list for inner loops, which decide what to keep without branching.

use std::ops::{Deref, DerefMut};

/// As a `Vec`, but its room is filled once and then only written over.
#[derive(Clone, Debug, Default)]
pub struct List<T> {
    room: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> List<T> {
    pub const fn memory(&self) -> usize {
        self.room.capacity() * size_of::<T>()
    }

    /// The first `len` places, whatever they hold. Follow with [`Self::set_len`].
    #[inline(always)]
    pub fn room(&mut self, len: usize) -> &mut [T] {
        if self.room.len() < len {
            self.grow(len);
        }
        &mut self.room[..len]
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.room.resize(len, T::default());
    }

    #[inline(always)]
    pub const fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    /// Adds `more` places, whatever they hold, and gives them to be filled.
    #[inline(always)]
    pub fn extend(&mut self, more: usize) -> &mut [T] {
        self.len += more;
        let len = self.len;
        &mut self.room(len)[len - more..]
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.room[..self.len]
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.room[..self.len]
    }
}
