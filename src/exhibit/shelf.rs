//! Patterns that the frame replaced, kept so that they can be had back.

use std::collections::VecDeque;

use crate::format::Document;

/// As many as the panel that lists them has room for.
const MOST: usize = 30;

/// A pattern, and the name of the program that it belongs in.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Work {
    pub program: &'static str,
    pub document: Document,
}

impl Work {
    fn memory(&self) -> usize {
        self.document.cells.memory()
            + self.document.start.as_ref().map_or(0, |start| start.memory())
    }
}

/// How bad it would be to lose a pattern.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Worth {
    /// It is in a file or the library.
    Stored,
    /// It has only been run since it was.
    Run,
    /// Someone made it, and it is nowhere else.
    Own,
}

pub struct Shelved {
    pub work: Work,
    pub population: u64,
    pub worth: Worth,
}

pub struct Shelf {
    /// Newest first.
    entries: VecDeque<Shelved>,
    /// In bytes.
    capacity: usize,
    revision: u64,
}

impl Shelf {
    pub fn new(capacity: usize) -> Self {
        Self { entries: VecDeque::new(), capacity, revision: 0 }
    }

    pub fn entries(&self) -> &VecDeque<Shelved> {
        &self.entries
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Work> {
        self.entries.iter().filter(|entry| entry.worth > Worth::Stored).map(|entry| &entry.work)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes room by dropping the oldest of those that are worth least, and says whether that
    /// spared the new one.
    fn add(&mut self, work: Work, worth: Worth) -> bool {
        let twin = self.entries.iter().position(|entry| entry.work == work);
        let worth =
            twin.and_then(|twin| self.take(twin)).map_or(worth, |twin| twin.worth.max(worth));
        self.entries.push_front(Shelved {
            population: work.document.cells.population(),
            work,
            worth,
        });
        self.revision += 1;
        while self.entries.len() > 1 && self.is_overfull() {
            let least =
                (0..self.entries.len()).rev().min_by_key(|&position| self.entries[position].worth);
            let least = least.unwrap_or(0);
            self.entries.remove(least);
            if least == 0 {
                return false;
            }
        }
        true
    }

    /// Says whether the last of them is now there.
    pub fn add_all(&mut self, all: impl IntoIterator<Item = (Work, Worth)>) -> bool {
        all.into_iter().fold(false, |_, (work, worth)| self.add(work, worth))
    }

    pub fn take(&mut self, position: usize) -> Option<Shelved> {
        self.revision += 1;
        self.entries.remove(position)
    }

    fn is_overfull(&self) -> bool {
        self.entries.len() > MOST
            || self.entries.iter().map(|entry| entry.work.memory()).sum::<usize>() > self.capacity
    }
}
