//! A tour in progress: playing it, pausing it, stepping through it, and leaving it.

use anyhow::Result;

use super::controller::Controller;
use super::route::{Actor, Situation};
use super::{Tour, fresh_workspace};
use crate::content::Message;
use crate::frame::{Command, Conditions, Context, FrameState, Page, Playback};
use crate::life::Budget;
use crate::program::Order;
use crate::script::{Input, Output, Performer, Player, Role, Waiting};
use crate::ui::Millis;
use crate::workspace::{Given, Workspace};

/// Who a tour is played to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Someone who presses Next and does its tasks.
    Present,
    /// Nobody: it goes on by itself.
    Absent,
    /// Passers-by, in the attract loop.
    Passing,
}

pub struct Playing {
    pub tour: Tour,
    /// By the controller's clock.
    pub began: Millis,
    audience: Audience,
    player: Player,
    is_paused: bool,
    is_hint_shown: bool,
    /// Whether the user has been shown a solution.
    was_shown: bool,
    /// The user's own programs, while the tour plays on fresh ones.
    pub own: Workspace,
}

impl Playing {
    /// `earlier` is any tour that was playing.
    pub fn start(
        tour: Tour,
        audience: Audience,
        earlier: Option<Self>,
        controller: &mut Controller,
    ) -> Self {
        if let Some(earlier) = earlier {
            earlier.end(controller);
        }
        let own = Self::begin_afresh(controller);
        let player =
            Player::new(tour.script.clone(), Role::Tour { waits: audience == Audience::Present });
        Self {
            tour,
            began: controller.clock,
            audience,
            player,
            is_paused: false,
            is_hint_shown: false,
            was_shown: false,
            own,
        }
    }

    /// Gives the programs that were on show.
    fn begin_afresh(controller: &mut Controller) -> Workspace {
        // A tour's captions describe what it will find, so it has the same luck every time.
        controller.show(fresh_workspace(
            controller.workspace.profiles(),
            controller.workspace.machine(),
            0,
        ))
    }

    pub fn playback(&self) -> Playback {
        match self.player.waiting() {
            _ if self.audience == Audience::Passing => Playback::Attracting,
            Some(Waiting::Task { hint, is_unaided }) => Playback::Task {
                hint: hint.map(|hint| self.is_hint_shown.then(|| hint.to_owned())),
                is_unaided,
            },
            Some(Waiting::Next) => Playback::Waiting,
            None if self.is_paused => Playback::Paused,
            None => Playback::Playing,
        }
    }

    pub fn is_task(&self) -> bool {
        matches!(self.player.waiting(), Some(Waiting::Task { .. }))
    }

    /// Whether it is going on by itself.
    pub fn is_under_way(&self) -> bool {
        !self.is_paused && self.player.waiting().is_none()
    }

    pub fn pass(&mut self, time: Millis, controller: &mut Controller) {
        if self.is_task() {
            controller.pass(time);
        } else if self.is_under_way() {
            self.player.allow(time);
        }
    }

    pub fn idle_for(&self, controller: &Controller) -> Option<Millis> {
        if self.is_task() {
            controller.idle_for()
        } else {
            self.is_under_way().then(|| self.player.idle_for())
        }
    }

    /// Plays on, or sees whether the task has been done. Says whether the tour has ended.
    pub fn work(
        &mut self,
        controller: &mut Controller,
        budget: Budget,
        scripted: bool,
    ) -> Result<bool> {
        if self.is_task() {
            controller.work(budget, scripted);
            if controller.has_quit {
                return Ok(true);
            }
            if !controller.workspace.is_button_down()
                && self.player.is_solved(&TourPerformer(controller).context())
            {
                self.keep_attempt(controller);
                controller.workspace.order(Order::Stop);
                controller.frame.open(None);
                controller.frame.onlooker = Some(controller.frame.pointer);
                self.player.skip_solution();
            }
        }
        if !self.is_under_way() {
            return Ok(false);
        }
        let has_ended = self.player.play(&mut TourPerformer(controller), budget)?;
        if self.is_task() {
            controller.workspace.disown();
            controller.frame.pointer = controller.frame.onlooker.take().unwrap_or_default();
            self.is_hint_shown = false;
        }
        Ok(has_ended)
    }

    /// Whether it has tasks, and someone to do them.
    pub fn is_challenge(&self) -> bool {
        self.tour.script.has_task() && self.audience == Audience::Present
    }

    /// Whether the user did all its tasks.
    pub fn was_solved(&self) -> bool {
        self.is_challenge() && !self.was_shown
    }

    /// What the user drew for a task is theirs.
    pub fn keep_attempt(&mut self, controller: &mut Controller) {
        if self.is_task() {
            self.own.keep_drawings_of(&mut controller.workspace);
        }
    }

    pub fn toggle_pause(&mut self) {
        self.is_paused = !self.is_paused;
    }

    pub fn show_hint(&mut self) {
        self.is_hint_shown = true;
    }

    pub fn next(&mut self) {
        self.is_paused = false;
        self.player.go_on();
    }

    /// Plays again from the start as far as the last stop, or the task that is being tried.
    pub fn back(&mut self, controller: &mut Controller) {
        self.keep_attempt(controller);
        Self::begin_afresh(controller);
        self.is_paused = false;
        self.player.go_back();
    }

    pub fn show_solution(&mut self, controller: &mut Controller) {
        self.back(controller);
        self.was_shown = true;
        self.player.solve_next_task();
    }

    /// Goes back to the user's programs.
    pub fn end(mut self, controller: &mut Controller) {
        self.keep_attempt(controller);
        controller.show(self.own);
    }

    /// Gives the tour's programs to the user, whose earlier work goes under Bring back.
    pub fn hand_over(self, controller: &mut Controller) {
        let Controller { workspace, frame, setup, .. } = controller;
        if !self.is_task() {
            workspace.disown();
        }
        workspace.take_over_from(self.own);
        // A visitor's touches could not draw while it was on.
        let (is_explaining, about) = (frame.explaining && !setup.kiosk, frame.about.take());
        frame.clear();
        (frame.explaining, frame.about) = (is_explaining, about);
        let earlier = workspace.kept().next().map(|_| Message::new("before-tour-is-kept"));
        frame.notify(
            [Message::new("over-to-you")]
                .into_iter()
                .chain(earlier)
                .chain(workspace.take_messages()),
        );
    }

    /// Leaves a tour that has come to its end.
    pub fn finish(self, controller: &mut Controller) {
        let is_challenge = self.is_challenge();
        if self.own.is_in_use() || controller.has_quit || is_challenge {
            self.end(controller);
        } else {
            self.hand_over(controller);
        }
        if is_challenge && !controller.setup.challenges.is_empty() {
            controller.frame.open(Some(Page::Challenges));
        }
    }
}

/// What a tour is played on. It may show the frame at work, but anyone can start one, so it
/// cannot start another or reach the host.
pub struct TourPerformer<'a>(pub &'a mut Controller);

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
        self.0.context(Conditions { tour: Some(Playback::Performing), ..Conditions::default() })
    }

    fn frame(&mut self) -> &mut FrameState {
        &mut self.0.frame
    }

    fn input(&mut self, input: Input) {
        let situation = Situation::new(&self.context(), input);
        let conditions = self.context().conditions;
        self.quietly(|controller| {
            if let Some(command) = controller.input(input, Actor::Operator, situation, conditions) {
                controller.carry_out(command);
            }
        });
    }

    fn carry_out(&mut self, command: Command) {
        self.quietly(|controller| controller.carry_out(command));
    }

    fn put(&mut self, given: Given) {
        self.quietly(|controller| controller.put(given));
    }

    fn workspace(&mut self) -> &mut Workspace {
        &mut self.0.workspace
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
