//! Bring back: the patterns that have left the screen.

use super::{Work, Worth};

/// The most patterns, and also the most drafts beside them.
pub const MOST_KEPT: usize = 30;

pub struct Kept {
    /// Newest first.
    works: Vec<Work>,
    /// In bytes.
    capacity: usize,
    /// The population of each of the user's own that has been dropped and not yet reported.
    dropped: Vec<u64>,
    /// Drafts come and go all through a long drawing, so only the first to go is reported.
    has_dropped_draft: bool,
}

impl Kept {
    pub fn new(capacity: usize) -> Self {
        Self { works: Vec::new(), capacity, dropped: Vec::new(), has_dropped_draft: false }
    }

    /// Newest first, with the drafts after the rest.
    pub fn works(&self) -> impl Iterator<Item = &Work> {
        let (drafts, rest): (Vec<_>, Vec<_>) = self.works.iter().partition(|work| is_draft(work));
        rest.into_iter().chain(drafts)
    }

    /// Keeps a pattern that has any cells, and says whether there was room for it.
    pub fn add(&mut self, work: &Work) -> bool {
        if work.population == 0 {
            return false;
        }
        let work = self.take_like(work);
        let id = work.id;
        self.works.insert(0, work);
        while let Some(position) = self.next_to_drop() {
            let dropped = self.works.remove(position);
            if dropped.is_own() && !(is_draft(&dropped) && self.has_dropped_draft) {
                self.dropped.push(dropped.population);
            }
            self.has_dropped_draft |= is_draft(&dropped);
        }
        self.works.first().is_some_and(|newest| newest.id == id)
    }

    /// Takes out any pattern like this one, and gives whichever of the two is worth more.
    pub fn take_like(&mut self, work: &Work) -> Work {
        let twin = self.works.iter().position(|kept| kept.is_like(work));
        match twin.map(|position| self.works.remove(position)) {
            Some(twin) if twin.worth > work.worth => twin,
            _ => work.clone(),
        }
    }

    pub fn take(&mut self, id: u64) -> Option<Work> {
        let position = self.works.iter().position(|work| work.id == id)?;
        Some(self.works.remove(position))
    }

    /// Stops guarding the versions of a pattern that `is_settled` picks: the user has saved or
    /// discarded them.
    pub fn settle(&mut self, family: u64, is_settled: impl Fn(&Work) -> bool) {
        let is_settled = |work: &Work| work.family == family && is_settled(work);
        self.works.retain(|work| !(is_draft(work) && is_settled(work)));
        for work in self.works.iter_mut().filter(|work| is_settled(work)) {
            *work = work.with_worth(Worth::Stored);
        }
    }

    pub fn take_dropped(&mut self) -> Vec<u64> {
        std::mem::take(&mut self.dropped)
    }

    /// While a cap is passed, the oldest of those under it that are worth least.
    fn next_to_drop(&self) -> Option<usize> {
        let drafts = self.works.iter().filter(|work| is_draft(work)).count();
        let is_too_large = self.works.len() > 1
            && self.works.iter().map(Work::memory).sum::<usize>() > self.capacity;
        let is_over_cap = |work: &Work| {
            let alike = if is_draft(work) { drafts } else { self.works.len() - drafts };
            is_too_large || alike > MOST_KEPT
        };
        let candidates = self.works.iter().enumerate().rev().filter(|(_, work)| is_over_cap(work));
        candidates.min_by_key(|(_, work)| work.worth).map(|(position, _)| position)
    }
}

fn is_draft(work: &Work) -> bool {
    work.worth == Worth::Draft
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Document;
    use crate::life::Cell;

    fn row(length: i32, worth: Worth) -> Work {
        Work::new("test", Document::of((0..length).map(|x| Cell::new(x, 0)).collect()), worth)
    }

    fn populations(kept: &Kept) -> Vec<u64> {
        kept.works().map(|work| work.population).collect()
    }

    #[test]
    fn at_the_cap_drawings_go_last_and_are_reported() {
        let mut kept = Kept::new(usize::MAX);
        kept.add(&row(1, Worth::Drawn));
        kept.add(&row(2, Worth::Run));
        (3..40).for_each(|length| _ = kept.add(&row(length, Worth::Stored)));
        assert_eq!(populations(&kept)[MOST_KEPT - 3..], [12, 2, 1]);
        (101..130).for_each(|length| _ = kept.add(&row(length, Worth::Drawn)));
        assert!(!kept.add(&row(2, Worth::Run)) && kept.take_dropped().is_empty());
        assert!(kept.add(&row(200, Worth::Drawn)));
        assert_eq!(kept.take_dropped(), [1]);
    }

    #[test]
    fn drafts_push_out_only_drafts() {
        let mut kept = Kept::new(usize::MAX);
        kept.add(&row(99, Worth::Stored));
        (1..40).for_each(|length| _ = kept.add(&row(length, Worth::Draft)));
        assert_eq!((populations(&kept).len(), populations(&kept)[0]), (MOST_KEPT + 1, 99));
        assert_eq!(kept.take_dropped(), [1]);
    }

    #[test]
    fn memory_is_a_cap_too() {
        let mut kept = Kept::new(row(64, Worth::Run).memory() * 3);
        for (length, worth) in [(1, Worth::Drawn), (2, Worth::Run), (128, Worth::Drawn)] {
            kept.add(&row(length, worth));
        }
        assert_eq!(populations(&kept), [128, 1]);
    }
}
