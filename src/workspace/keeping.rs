//! The work that is kept: listing it, bringing it back, and passing it between workspaces.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::kept::Kept;
use super::pane::Pane;
use super::{Buttons, Work, Workspace, Worth};
use crate::content::Message;
use crate::format::Document;

impl Workspace {
    /// Counts the pattern on show as saved, though not by its program.
    pub fn mark_saved(&mut self) {
        self.refresh();
        if let Some((pane, kept)) = self.pane_and_kept() {
            pane.mark_saved(kept);
        }
    }

    /// What is under Bring back.
    pub fn kept(&self) -> impl Iterator<Item = &Work> {
        self.kept.works()
    }

    /// Swaps something under Bring back for whatever its program holds now.
    pub fn bring_back(&mut self, id: u64) {
        if let Some(work) = self.kept.take(id) {
            self.restore(&work);
        }
    }

    pub(super) fn restore(&mut self, work: &Work) {
        // Left waiting, it would take this work's place at the next switch.
        if let Some((_, waiting)) = self.waiting.take() {
            self.kept.add(&waiting);
        }
        let index = self.profiles.iter().position(|profile| profile.name == work.program);
        let worth = if work.is_own() { Worth::Drawn } else { work.worth };
        let replaced = index.and_then(|index| {
            self.enter(index);
            self.replace(Document::clone(&work.document), work.name(), worth)
        });
        if replaced.is_none() {
            self.kept.add(work);
        }
    }

    /// Gives each program the first of this work that belongs in it, and keeps the rest. The first
    /// of all ends on show.
    pub fn recover(&mut self, mut all: Vec<Work>) {
        all.retain(|work| work.population > 0);
        all.sort_by_key(|work| work.worth == Worth::Draft);
        let mut seen = HashSet::new();
        let (firsts, rest): (Vec<_>, Vec<_>) =
            all.iter().partition(|work| seen.insert(work.program));
        rest.into_iter().rev().for_each(|work| _ = self.kept.add(work));
        firsts.into_iter().rev().for_each(|work| self.restore(work));
        if all.len() > 1 {
            self.messages.push(Message::new("recovered"));
        }
    }

    /// Brings the copy of the pattern on show up to date, for [`Self::works`].
    pub fn refresh(&mut self) {
        if let Some((pane, kept)) = self.pane_and_kept() {
            pane.refresh(kept);
        }
    }

    /// Whether the pattern on show is unsaved, and has run on since it was last copied.
    pub fn has_run_on(&self) -> bool {
        self.pane().is_some_and(|pane| pane.tracker().is_stale() && pane.program().status().unsaved)
    }

    /// Every pattern that is on show, parked, waiting or kept, newest first.
    pub fn works(&self) -> Vec<&Work> {
        let in_programs = self.panes.iter().flatten().flat_map(Pane::works);
        let waiting = self.waiting.iter().map(|(_, whole)| whole);
        let mut all: Vec<_> = in_programs.chain(waiting).chain(self.kept.works()).collect();
        all.sort_by_key(|work| Reverse(work.id));
        all.dedup_by_key(|work| work.id);
        all
    }

    /// Takes all that has been drawn here until now to be a tour's, which nobody would miss.
    pub fn disown(&mut self) {
        self.let_go();
        self.refresh();
        self.panes.iter_mut().flatten().for_each(Pane::disown);
        self.kept = Kept::new(self.machine.memory);
    }

    /// Keeps whatever the user drew in another workspace.
    pub fn keep_drawings_of(&mut self, other: &mut Self) {
        other.refresh();
        other
            .works()
            .into_iter()
            .rev()
            .filter(|work| work.is_own())
            .for_each(|work| _ = self.kept.add(work));
    }

    /// Takes the place of the user's own workspace, whose patterns go under Bring back.
    pub fn take_over_from(&mut self, mut own: Self) {
        own.stop_comparing();
        own.refresh();
        let parked = own.panes.iter().flatten().flat_map(Pane::works);
        let on_show = own.current.or(own.left).and_then(|index| own.panes[index].as_ref());
        let on_show = on_show.map(|pane| pane.tracker().current());
        for work in own.waiting.iter().map(|(_, whole)| whole).chain(parked).chain(on_show) {
            own.kept.add(work);
        }
        self.kept.works().for_each(|work| _ = own.kept.add(work));
        self.machine.drive.use_disc_of(&own.machine.drive);
        (self.kept, self.buttons, self.entrance) = (own.kept, Buttons::default(), own.entrance);
    }
}
