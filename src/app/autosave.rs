//! Deciding when unsaved work is written, and offering back what an earlier process left.

use anyhow::Result;

use super::Effect;
use crate::content::Message;
use crate::frame::{self, Offer};
use crate::ui::Millis;
use crate::workspace::{Work, Workspace};

/// How long after an edit, a generation of a run and a failure the work is written.
const AFTER_EDIT: Millis = 1000;
const WHILE_RUNNING: Millis = 20_000;
const AFTER_FAILURE: Millis = 3000;

/// One of the recovery files that earlier processes left.
pub struct Found {
    /// What the host knows it by, and what a message calls it.
    pub name: String,
    pub works: Result<Vec<Work>>,
}

pub struct Autosave {
    /// The ids of the work that was last sent to be written.
    sent: Vec<u64>,
    due_in: Option<Millis>,
    pub failure: Option<String>,
    pub offer: Option<Offer>,
}

fn unsaved(workspace: &Workspace) -> impl Iterator<Item = &Work> {
    workspace.works().into_iter().filter(|work| work.is_unsaved())
}

impl Autosave {
    pub fn new(offer: Option<Offer>) -> Self {
        Self { sent: Vec::new(), due_in: None, failure: None, offer }
    }

    pub fn pass(&mut self, time: Millis) {
        self.due_in = self.due_in.map(|due_in| due_in.saturating_sub(time));
    }

    pub fn idle_for(&self) -> Option<Millis> {
        self.due_in
    }

    fn write_within(&mut self, time: Millis) {
        self.due_in = Some(self.due_in.map_or(time, |due_in| due_in.min(time)));
    }

    /// Notices changes, and asks for a write when one is due.
    pub fn follow(&mut self, workspace: &mut Workspace) -> Option<Effect> {
        if !unsaved(workspace).map(|work| work.id).eq(self.sent.iter().copied()) {
            self.write_within(AFTER_EDIT);
        } else if workspace.has_run_on() {
            self.write_within(if workspace.status().running { WHILE_RUNNING } else { AFTER_EDIT });
        }
        // A stroke is one step to undo, so it is not cut in two.
        if self.due_in == Some(0) && workspace.is_button_down() {
            self.due_in = Some(AFTER_EDIT);
        }
        (self.due_in == Some(0)).then(|| self.write(workspace, Vec::new()))
    }

    /// Asks for a write now, after which the `recovered` files can go.
    pub fn write(&mut self, workspace: &mut Workspace, recovered: Vec<String>) -> Effect {
        workspace.refresh();
        let works: Vec<_> = unsaved(workspace).cloned().collect();
        (self.sent, self.due_in) = (works.iter().map(|work| work.id).collect(), None);
        Effect::Autosave { works, recovered }
    }

    pub fn written(&mut self, outcome: Result<()>) {
        self.failure = outcome.err().map(|error| format!("{error:#}"));
        if self.failure.is_some() {
            self.write_within(AFTER_FAILURE);
        }
    }

    /// Asks whether to delete what was found, naming each piece.
    pub fn ask_about(&mut self, found: &[Found], workspace: &Workspace) {
        let names = found.iter().flat_map(|file| match &file.works {
            Ok(works) => {
                works.iter().map(|work| frame::describe(work, workspace.profiles())).collect()
            }
            Err(_) => vec![Message::new("unreadable-work")],
        });
        self.offer = Some(Offer::Deleting(names.collect()));
    }

    /// Puts what was found back in its programs. A file stays on offer unless all that was drawn in
    /// it is back. Gives what to say of those, and the write that lets the others go.
    pub fn recover(
        &mut self,
        found: Vec<Found>,
        workspace: &mut Workspace,
    ) -> (Vec<Message>, Effect) {
        workspace.recover(found.iter().flat_map(|file| &file.works).flatten().cloned().collect());
        let held = workspace.works();
        let is_safe = |work: &Work| {
            !work.is_own() || held.iter().any(|own| own.document.cells == work.document.cells)
        };
        let (mut recovered, mut complaints) = (Vec::new(), Vec::new());
        for Found { name, works } in found {
            match works {
                Ok(works) if works.iter().all(is_safe) => recovered.push(name),
                Ok(_) => complaints.push(Message::new("not-all-recovered").with("file", name)),
                Err(error) => complaints.push(Message::error(&error)),
            }
        }
        self.offer = (!complaints.is_empty()).then_some(Offer::Standing);
        complaints.truncate(1);
        (complaints, self.write(workspace, recovered))
    }
}
