//! Starting and ending tours, visits and the parts of the attract loop.

use std::panic::{self, AssertUnwindSafe};

use anyhow::anyhow;

use super::playing::{Audience, Playing};
use super::{App, Effect, Tour, Visit, fresh_workspace};
use crate::content::Message;
use crate::frame::AppCommand;
use crate::life::Budget;
use crate::ui::Millis;

impl App {
    pub fn is_touring(&self) -> bool {
        self.playing.is_some()
    }

    pub fn start_tour(&mut self, tour: &Tour) {
        self.welcome();
        if let Some(kiosk) = &mut self.kiosk {
            kiosk.note(|visit| &mut visit.tours, &tour.name);
        }
        self.play(
            tour.clone(),
            if self.is_attended { Audience::Present } else { Audience::Absent },
        );
    }

    pub(super) fn play(&mut self, tour: Tour, audience: Audience) {
        if self.recording.is_some() {
            self.obey(AppCommand::Record);
        }
        self.playing =
            Some(Playing::start(tour, audience, self.playing.take(), &mut self.controller));
    }

    pub(super) fn play_tour(&mut self, budget: Budget, scripted: bool) -> bool {
        let Some(playing) = &mut self.playing else { return true };
        let outcome = playing.work(&mut self.controller, budget, scripted);
        if matches!(outcome, Ok(false)) {
            return playing.idle_for(&self.controller) != Some(0);
        }
        let Some(playing) = self.playing.take() else { return true };
        match &mut self.kiosk {
            Some(kiosk) if kiosk.is_attracting() => {
                // A part that ends at once must not make the loop spin.
                const REST: Millis = 5000;
                let is_brief = self.controller.clock - playing.began < 1000;
                playing.end(&mut self.controller);
                if is_brief {
                    kiosk.attract_after(REST);
                } else {
                    self.attract();
                    // The next part starts at once, so that no empty frame comes between them.
                    self.play_tour(budget, scripted);
                }
            }
            kiosk => {
                if outcome.is_ok() && playing.was_solved() {
                    let name = &playing.tour.name;
                    let position = self.tours.offered.iter().position(|tour| tour.name == *name);
                    self.solved.extend(position.filter(|position| !self.solved.contains(position)));
                    if let Some(kiosk) = kiosk {
                        kiosk.note(|visit| &mut visit.challenges, name);
                    }
                }
                playing.finish(&mut self.controller);
            }
        }
        if let Err(error) = outcome {
            if self.kiosk.is_none() {
                self.notify(Message::new("tour-stopped").with("cause", format!("{error:#}")));
            }
            self.controller.effects.push(Effect::Report(error));
        }
        true
    }

    /// Gives the user whatever is on show, in place of a tour that has it.
    pub(super) fn take_control(&mut self) {
        self.welcome();
        if let Some(playing) = self.playing.take() {
            playing.hand_over(&mut self.controller);
        }
    }

    /// Tells the kiosk that someone is there. One who has just come gets a fresh Home.
    pub(super) fn welcome(&mut self) {
        let Some(kiosk) = &mut self.kiosk else { return };
        let is_new = kiosk.is_attracting();
        kiosk.welcome();
        if is_new {
            self.start_afresh();
        }
    }

    pub(super) fn start_afresh(&mut self) {
        let own = self.playing.as_ref().map_or(self.workspace(), |playing| &playing.own);
        // The old one is not let go of first, since it may be what has just panicked.
        self.controller.workspace =
            fresh_workspace(own.profiles(), own.machine(), own.machine().seed);
        (self.playing, self.pinch, self.solved) = Default::default();
        self.controller.frame.clear();
        self.open(self.kiosk.as_ref().map(|kiosk| kiosk.opening.clone()).unwrap_or_default());
    }

    /// Reports any visit as over. The attract loop goes on after that much time with nothing playing.
    pub(super) fn end_visit(&mut self, time: Millis) {
        let language = self.context().language().code.clone();
        let visit = self.kiosk.as_mut().and_then(|kiosk| kiosk.attract_after(time));
        self.controller
            .effects
            .extend(visit.map(|visit| Effect::Visit(Visit { language, ..visit })));
    }

    /// Builds everything afresh, and plays the next part of the attract loop.
    pub(super) fn attract(&mut self) {
        self.end_visit(Millis::MAX);
        self.start_afresh();
        let parts = self.tours.attract.len();
        if let Some(next) = self.kiosk.as_mut().and_then(|kiosk| kiosk.next_part(parts)) {
            self.play(self.tours.attract[next].clone(), Audience::Passing);
        }
    }

    /// Nobody is there to restart a kiosk, so after a panic, which has logged itself, it starts
    /// afresh. Anywhere else the panic goes on.
    pub(super) fn guarded<T: Default>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        if self.kiosk.is_none() {
            return act(self);
        }
        panic::catch_unwind(AssertUnwindSafe(|| act(self))).unwrap_or_else(|_| {
            self.controller.effects.push(Effect::Report(anyhow!("starting afresh after a fault")));
            if let Some(kiosk) = &mut self.kiosk {
                kiosk.welcome();
            }
            self.start_afresh();
            T::default()
        })
    }
}
