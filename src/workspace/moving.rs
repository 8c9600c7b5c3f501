//! Changing what is on show: entering and leaving programs, and moving patterns between them.

use super::kept::Kept;
use super::pane::Pane;
use super::{Entrance, Given, Original, Work, Workspace, Worth, fit};
use crate::content::Message;
use crate::format::Document;
use crate::life::OutOfMemory;
use crate::program::{Destination, Order, Scaling};

impl Workspace {
    /// Shows a program as it was left, starting it if need be.
    pub(super) fn enter(&mut self, index: usize) -> (&mut Pane, &mut Kept) {
        self.let_go();
        self.refresh();
        (self.current, self.left) = (Some(index), None);
        let start = || Pane::start(self.profiles[index], self.machine.clone());
        (self.panes[index].get_or_insert_with(start), &mut self.kept)
    }

    pub fn start_all(&mut self) {
        for (pane, profile) in self.panes.iter_mut().zip(&self.profiles) {
            pane.get_or_insert_with(|| Pane::start(profile, self.machine.clone()));
        }
    }

    pub fn is_comparing(&self) -> bool {
        self.comparison.is_some()
    }

    /// Shows every program at once, and works in `leader` if that is given.
    pub fn compare(&mut self, leader: Option<usize>) {
        if self.current.is_none() {
            self.switch(leader.or(self.left).unwrap_or(self.profiles.len() - 1));
        }
        self.start_all();
        let Some(current) = self.current else { return };
        let mut comparison = self.comparison.take().unwrap_or_default();
        comparison.follow(current, &mut self.panes, &mut self.kept);
        if let Some(leader) = leader.filter(|&leader| leader != current) {
            self.order(Order::Stop);
            comparison.agree_with(self.enter(leader).0);
        }
        (self.comparison, self.original) = (Some(comparison), None);
    }

    /// Goes back to one program. The others stay as they are.
    pub fn stop_comparing(&mut self) {
        if self.comparison.take().is_some() {
            self.panes.iter_mut().flatten().for_each(|pane| pane.refresh(&mut self.kept));
        }
    }

    /// Parks the program on show.
    pub fn go_home(&mut self) {
        self.stop_comparing();
        self.let_go();
        self.refresh();
        self.left = self.current.take().or(self.left);
        self.stay_in_machine();
    }

    /// From now on Quit leads to a shell.
    pub(super) fn stay_in_machine(&mut self) {
        if self.entrance == Entrance::FromHost {
            self.entrance = Entrance::FromShell;
        }
    }

    /// Starts the machine on show again from cold. Its patterns go under Bring back.
    pub fn switch_on(&mut self) {
        let Some(index) = self.current else { return };
        self.let_go();
        self.refresh();
        self.stop_comparing();
        let pane = self.panes[index].take();
        let kept = pane.iter().flat_map(Pane::works).filter(|work| self.kept.add(work)).count();
        self.messages.extend((kept > 0).then(|| Message::new("before-switching-on-is-kept")));
        (self.original, self.buttons) = Default::default();
        self.stay_in_machine();
        let (pane, kept) = self.enter(index);
        pane.switch_on(Destination::Shell, kept);
    }

    /// Plays the start-up of a machine that has just been entered, if that is the way in. With a
    /// pattern to show it goes on into the program.
    pub fn finish_entering(&mut self) {
        let (boots, has_cells) = (self.entrance == Entrance::StartUp, self.status().population > 0);
        if let Some((pane, kept)) = self.pane_and_kept().filter(|_| boots) {
            pane.switch_on(if has_cells { Destination::Program } else { Destination::Shell }, kept);
        }
    }

    /// Shows another program with the same pattern, starting it if its shell is on show.
    pub fn switch(&mut self, to: usize) {
        if self.is_comparing() {
            self.compare(Some(to));
            self.stop_comparing();
        }
        let is_new = self.panes[to].is_none();
        if self.current != Some(to) {
            self.switch_with_pattern(to);
        }
        if is_new {
            self.finish_entering();
        } else if self.status().in_shell {
            self.order(Order::Stop);
        }
    }

    pub(super) fn switch_with_pattern(&mut self, to: usize) {
        self.let_go();
        self.refresh();
        let (subject, from) = (self.subject(), self.current.or(self.left));
        let copy =
            from.and_then(|from| self.panes[from].as_ref()).map(|pane| pane.tracker().current().id);
        // An untouched copy may have been clipped, so its original travels instead.
        let original = match (self.waiting.take(), self.original.take()) {
            (Some((given, _)), _) => Some(Original::Given(Box::new(given))),
            (None, original) if from == Some(to) => {
                self.original = original;
                None
            }
            (None, Some((original, id))) if Some(id) == copy => Some(original),
            (None, _) => from.map(Original::Program),
        };
        self.enter(to);
        match original {
            Some(Original::Given(given)) => self.put(*given),
            Some(Original::Program(source)) if source != to => self.carry(source),
            _ => {}
        }
        self.carried = self.pane().map(|pane| (pane.tracker().current().family, subject));
    }

    /// Copies a parked program's pattern into the one on show, with what was in view in the middle.
    pub(super) fn carry(&mut self, source: usize) {
        let (Some(from), Some(to)) = (&self.panes[source], self.pane()) else { return };
        let (original, titles) =
            (from.tracker().current(), [from, to].map(|pane| pane.profile.title));
        let are_empty = original.population == 0 && to.program().status().population == 0;
        if are_empty || from.program().status().in_shell {
            return;
        }
        let cells = &original.document.cells;
        let in_view = from
            .program()
            .visible()
            .map(|view| cells.clipped(view))
            .filter(|cells| !cells.is_empty());
        let (width, height) =
            to.program().visible().map_or((64, 64), |view| (view.width, view.height));
        let focus = fit::fullest(in_view.as_ref().unwrap_or(cells), width, height);
        let (document, losses, focus) = fit::carried(&original.document, focus, to.profile);
        let Some(is_kept) = self.replace(document, None, Worth::Stored) else { return };
        if let Some(focus) = focus {
            self.act(|program, _| program.show(focus, Scaling::AsNeeded));
        }
        self.remember(Original::Program(source));
        if !losses.is_empty() {
            self.messages.extend(losses);
            self.messages.push(Message::new("still-has-it").with("program", titles[0]));
        }
        if is_kept {
            self.messages.push(Message::new("replaced-is-kept").with("program", titles[1]));
        }
    }

    /// Replaces the pattern on show, or the one that will be.
    pub fn put(&mut self, mut given: Given) {
        if std::mem::take(&mut given.document.first_of_several) {
            self.messages.push(Message::new("first-of-several"));
        }
        let roomiest = self.profiles[self.profiles.len() - 1];
        let whole =
            || Work::new(roomiest.name, fit(given.document.clone(), roomiest).0, given.worth());
        let Some(profile) = self.profile() else {
            if let Some((_, displaced)) = self.waiting.replace((given.clone(), whole())) {
                self.kept.add(&displaced);
            }
            return self.messages.push(Message::new("choose-a-program"));
        };
        let (document, losses) = fit(given.document.clone(), profile);
        if self.replace(document, given.name.as_deref(), given.worth()).is_none() {
            // It may have been waiting, and be nowhere else.
            self.kept.add(&whole());
        } else if !losses.is_empty() {
            self.messages.extend(losses);
            if roomiest.world.is_none() {
                if given.name.is_none() {
                    self.kept.add(&whole());
                }
                self.messages.push(Message::new("switch-for-all").with("program", roomiest.title));
            }
            self.remember(Original::Given(Box::new(given)));
        }
    }

    /// Lets the user add cells to the pattern on show.
    pub fn place(&mut self, document: Document) {
        let Some(profile) = self.profile() else { return };
        let (document, losses) = fit(document, profile);
        self.refresh();
        match self.act(|program, _| program.place(document)) {
            Some(Err(error)) => self.messages.push(Message::error(&error)),
            _ => self.messages.extend(
                losses
                    .into_iter()
                    .chain([Message::named(format!("how-to-place-{}", profile.name))]),
            ),
        }
    }

    pub(super) fn remember(&mut self, original: Original) {
        self.original = self.pane().map(|pane| (original, pane.tracker().current().id));
    }

    /// Says whether what was on show is now kept, unless the new pattern was refused.
    pub(super) fn replace(
        &mut self,
        document: Document,
        name: Option<&str>,
        worth: Worth,
    ) -> Option<bool> {
        self.let_go();
        let (pane, kept) = self.pane_and_kept()?;
        let outcome = pane.replace((document, name), worth, kept);
        self.unless_refused(outcome)
    }

    pub(super) fn unless_refused<T>(&mut self, outcome: Result<T, OutOfMemory>) -> Option<T> {
        outcome.map_err(|OutOfMemory| self.messages.push(Message::new("out-of-memory"))).ok()
    }

    pub fn can_undo(&self) -> bool {
        self.pane().is_some_and(|pane| pane.tracker().can_undo())
    }

    pub fn undo(&mut self) {
        self.let_go();
        if let Some((pane, kept)) = self.pane_and_kept() {
            let outcome = pane.undo(kept);
            self.unless_refused(outcome);
        }
    }

    pub fn step_back(&mut self) {
        self.let_go();
        let generation = self.status().generation;
        let Some((pane, kept)) = self.pane_and_kept() else { return };
        let family = pane.tracker().current().family;
        let has_stepped = pane.act(kept, |program| program.step_back());
        let was_edited = self.kept.works().any(|work| {
            work.is_own() && work.family == family && work.document.generation == generation
        });
        if let Some((comparison, leader)) =
            self.comparison.as_mut().zip(self.current).filter(|_| has_stepped)
        {
            comparison.step_back(leader, &mut self.panes, &mut self.kept);
        }
        if !has_stepped {
            self.messages.push(Message::new("no-further-back"));
        } else if was_edited {
            self.messages.push(Message::new("before-your-changes"));
        }
    }
}
