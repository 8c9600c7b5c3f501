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

pub struct Shelved {
    pub work: Work,
    pub population: u64,
    /// Whether it exists nowhere else.
    pub unsaved: bool,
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
        self.entries.iter().filter(|entry| entry.unsaved).map(|entry| &entry.work)
    }

    pub fn room(&self) -> usize {
        MOST - self.unsaved().count()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes room by dropping the oldest, and what is stored elsewhere before what is not.
    pub fn add(&mut self, work: Work, unsaved: bool) {
        let twin = self.entries.iter().position(|entry| entry.work == work);
        let unsaved =
            twin.and_then(|twin| self.take(twin)).is_some_and(|twin| twin.unsaved) || unsaved;
        self.entries.push_front(Shelved {
            population: work.document.cells.population(),
            work,
            unsaved,
        });
        self.revision += 1;
        while self.entries.len() > 1 && self.is_overfull() {
            let oldest_saved = self.entries.iter().rposition(|entry| !entry.unsaved);
            self.entries.remove(oldest_saved.unwrap_or(self.entries.len() - 1));
        }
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
