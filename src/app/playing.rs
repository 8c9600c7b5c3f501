//! A tour in progress.

use anyhow::Result;

use super::controller::Controller;
use super::route::{Actor, Situation};
use crate::frame::{Command, Conditions, Context, FrameState, Playback};
use crate::life::Budget;
use crate::script::{Input, Output, Performer, Player};
use crate::ui::Millis;
use crate::workspace::Workspace;

pub struct Playing {
    pub player: Player,
    pub playback: Playback,
    /// The user's own programs, while the tour plays on fresh ones.
    pub own: Workspace,
}

/// What a tour is played on. It may show the frame at work, but anyone can start one, so it
/// cannot start another or reach the host.
pub struct TourPerformer<'a>(pub &'a mut Controller);

fn conditions() -> Conditions {
    Conditions { tour: Some(Playback::Performing), ..Conditions::default() }
}

impl TourPerformer<'_> {
    /// A tour has its own words for what is happening, so notices are dropped with the effects.
    fn quietly<T>(&mut self, act: impl FnOnce(&mut Controller) -> T) -> T {
        let (effects, notice) = (self.0.effects.len(), self.0.frame.notice().to_vec());
        let outcome = act(self.0);
        self.0.effects.truncate(effects);
        if self.0.frame.notice() != notice {
            self.0.frame.notify([]);
        }
        outcome
    }
}

impl Performer for TourPerformer<'_> {
    fn context(&self) -> Context<'_> {
        self.0.context(conditions())
    }

    fn frame(&mut self) -> &mut FrameState {
        &mut self.0.frame
    }

    fn input(&mut self, input: Input) {
        let situation = Situation::new(&self.context(), input);
        self.quietly(|controller| controller.input(input, Actor::Operator, &situation));
    }

    fn carry_out(&mut self, command: Command) {
        self.quietly(|controller| controller.carry_out(command));
    }

    fn output(&mut self, _: &Output) -> Result<()> {
        Ok(())
    }

    fn pass(&mut self, time: Millis) {
        self.0.pass(time);
    }

    fn settle(&mut self, budget: Budget) -> bool {
        self.quietly(|controller| controller.work(budget, true))
    }

    fn idle_for(&self) -> Option<Millis> {
        self.0.idle_for()
    }

    fn is_over(&self) -> bool {
        self.0.has_quit
    }
}
