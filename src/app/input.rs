//! Deciding who gets an input: the kiosk, a tour, a recording or the controller.

use super::pinch::{Pinch, Touch};
use super::playing::Playing;
use super::recording::Recording;
use super::route::{Actor, Situation};
use super::{App, Effect, Roll};
use crate::frame::{AppCommand, Command, Hit, Offer, Place, Playback, Scene};
use crate::gfx::WindowPoint;
use crate::script::{Input, Origin};
use crate::ui::{Action, Key};

impl App {
    pub fn input(&mut self, input: Input) {
        self.guarded(|app| {
            let mut situation = Situation::new(&app.context(), input);
            if app.is_kiosks(input, &situation.scene) || app.is_pinch(input) {
                return;
            }
            let aim = (input.action, situation.scene.hit(input.at));
            // Whoever is asked "Which of these?" will touch one, and should then be told.
            if matches!(aim, (Action::Press(_), Hit::Screen))
                && app.conditions().tour == Some(Playback::Waiting)
            {
                return app.obey(AppCommand::Next);
            }
            let only_looks_on = match aim {
                (Action::Move | Action::Release(_), _) => true,
                (Action::Key(_), _) => {
                    input.origin == Origin::Repeat
                        || situation.hot_key.is_some_and(Command::only_looks_on)
                }
                (Action::Press(_), Hit::Control(command)) => command.only_looks_on(),
                // A finger that is still drawing when a task is done must not end the challenge.
                (Action::Press(_), Hit::Screen) => app.conditions().is_challenge,
                (Action::Press(_), hit) => hit == Hit::Panel && app.controller.frame.page.is_some(),
            };
            if app.context().is_led() && !only_looks_on {
                app.take_control();
                situation.hot_key = Situation::new(&app.context(), input).hot_key;
            }
            if let Some(recording) = app.recording.as_mut().filter(|_| situation.hot_key.is_none())
            {
                recording.input(input, &situation.scene, &mut app.controller);
            }
            let Some(command) =
                app.controller.input(input, app.actor(), situation, app.conditions())
            else {
                return;
            };
            app.use_control(command);
            if let (Command::Open(_) | Command::Shelf(_), Action::Key(_)) = (command, input.action)
            {
                app.controller.focus_first();
            }
        });
    }

    /// Tells the kiosk of an input, and says whether it was only for the kiosk.
    fn is_kiosks(&mut self, input: Input, scene: &Scene) -> bool {
        let Some(kiosk) = &mut self.kiosk else { return false };
        let (was_attracting, was_counting) = (kiosk.is_attracting(), kiosk.countdown().is_some());
        if !kiosk.is_visitor(input, scene.on_screen(input.at)) {
            return was_attracting;
        }
        self.welcome();
        let is_for_program = match input.action {
            Action::Key(key) => {
                !matches!(key, Key::Function(_)) && self.workspace().current().is_some()
            }
            _ => scene.hit(input.at) == Hit::Screen,
        };
        // The touch that says "I am still here" should not also stop a run or draw a cell.
        was_attracting || was_counting && is_for_program
    }

    fn actor(&self) -> Actor {
        if self.context().is_led() || self.recording.is_some() {
            Actor::Onlooker
        } else {
            Actor::Operator
        }
    }

    /// Acts on a touch that is not the only one, and says whether it was such.
    fn is_pinch(&mut self, input: Input) -> bool {
        let (Origin::Touch(finger), Place::Window(at)) = (input.origin, input.at) else {
            return false;
        };
        match self.pinch.follow(finger, input.action, at) {
            Touch::Alone => return false,
            Touch::Ignored => {}
            Touch::Second if self.actor() == Actor::Onlooker => {}
            Touch::Second => {
                self.controller.workspace.take_back_press();
                (self.controller.frame.pointer.pressed, self.controller.frame.pointer.grip) =
                    (None, None);
            }
            Touch::Pinch { centre, zoom, moved } => {
                self.roll(centre, Roll::Scroll(WindowPoint::ORIGIN - moved));
                self.roll(centre, Roll::Notches(zoom));
            }
        }
        true
    }

    /// Takes a turn of the wheel over a point.
    pub fn roll(&mut self, at: WindowPoint, roll: Roll) {
        self.guarded(|app| app.controller.roll(at, roll, app.actor(), app.conditions()));
    }

    /// Gives up any drag: its release will go elsewhere.
    pub fn let_go(&mut self) {
        self.pinch = Pinch::default();
        if self.actor() == Actor::Operator {
            self.controller.workspace.let_go();
        }
    }

    /// Does what a control would, as if it had been used.
    pub fn carry_out(&mut self, command: Command) {
        self.welcome();
        self.display.reset_pace();
        if command == Command::Home && self.playing.as_ref().is_some_and(Playing::is_task) {
            self.obey(AppCommand::EndTour);
        } else if self.context().is_led() && !command.only_looks_on() {
            self.take_control();
        }
        let command = match &mut self.recording {
            Some(recording) => recording.command(command, &mut self.controller),
            None => Some(command),
        };
        let was_lively = self.workspace().current().is_none() || self.workspace().status().running;
        if let Some(command) = command.and_then(|command| self.controller.carry_out(command)) {
            self.obey(command);
        }
        let has_arrived = matches!(command, Some(Command::Switch(_) | Command::Compare));
        if has_arrived && (was_lively || self.workspace().status().population == 0) {
            self.entertain();
        }
    }

    /// As [`Self::carry_out`], for a person. A script's pattern waits to be run, even in a kiosk.
    pub fn use_control(&mut self, command: Command) {
        self.carry_out(command);
        if matches!(command, Command::Pick(_)) && self.workspace().status().population > 0 {
            self.entertain();
        }
    }

    /// A kiosk's visitor should find something going on.
    fn entertain(&mut self) {
        if self.kiosk.is_some() && self.playing.is_none() {
            self.controller.set_going();
        }
    }

    pub(super) fn obey(&mut self, command: AppCommand) {
        let controller = &mut self.controller;
        match (command, &mut self.playing, &mut self.autosave) {
            (AppCommand::StartTour(tour), ..) => self.start_tour(&self.tours.offered[tour].clone()),
            (AppCommand::Record, ..) => match self.recording.take() {
                Some(recording) => {
                    let script = recording.finish(controller);
                    controller.effects.push(Effect::SaveTour(script));
                }
                None => self.recording = Some(Recording::start(controller)),
            },
            (AppCommand::EndTour, playing, _) => {
                if let Some(playing) = playing.take() {
                    playing.end(controller);
                }
            }
            (AppCommand::PauseTour, Some(playing), _) => playing.toggle_pause(),
            (AppCommand::Next, Some(playing), _) => playing.next(),
            (AppCommand::Back, Some(playing), _) => playing.back(controller),
            (AppCommand::Hint, Some(playing), _) => playing.show_hint(),
            (AppCommand::ShowMe, Some(playing), _) => playing.show_solution(controller),
            (AppCommand::Recover, ..) => controller.effects.push(Effect::Recover),
            (AppCommand::Discard, ..) => controller.effects.push(Effect::ListRecovery),
            (AppCommand::KeepOffer, _, Some(autosave)) => autosave.offer = Some(Offer::Standing),
            (AppCommand::Delete, _, Some(autosave)) => {
                autosave.offer = None;
                controller.effects.push(Effect::DeleteRecovery);
            }
            _ => {}
        }
    }
}
