//! Sharing input out between the frame and the program, and carrying out the frame's commands.

use std::rc::Rc;

use super::Effect;
use crate::content::Message;
use crate::format::{self, Format, library};
use crate::frame::{
    self, AppCommand, Command, Conditions, Context, FrameState, Hit, Page, Scene, Setup,
};
use crate::gfx::WindowRect;
use crate::life::Budget;
use crate::program::Report;
use crate::script::{Input, Origin};
use crate::ui::{Action, Button, Key, Millis, Modifiers};
use crate::workspace::{Given, Workspace};

/// Whose input something is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    /// Whoever has the program: the user, or a tour while it plays.
    Operator,
    /// A person, while a tour has the program.
    Onlooker,
}

pub struct Controller {
    pub setup: Rc<Setup>,
    pub workspace: Workspace,
    pub frame: FrameState,
    pub window: WindowRect,
    pub effects: Vec<Effect>,
    pub clock: Millis,
    /// Whether the user has left the program.
    pub has_quit: bool,
}

impl Controller {
    pub fn context(&self, conditions: Conditions) -> Context<'_> {
        let Self { workspace, frame, setup, window, .. } = self;
        Context { workspace, state: frame, setup, conditions, window: *window }
    }

    /// Takes one input, and gives any command that is not its own to carry out.
    pub fn input(
        &mut self,
        input: Input,
        actor: Actor,
        conditions: Conditions,
    ) -> Option<AppCommand> {
        let context = self.context(conditions);
        let scene = frame::view(&context);
        let hot_key = match input.action {
            Action::Key(key) => frame::command_for_key(&context, key, input.modifiers),
            _ => None,
        };
        let hit = scene.hit(input.at);
        let is_on_program =
            actor == Actor::Operator && (hit == Hit::Screen || self.workspace.is_button_down());
        if is_on_program {
            self.workspace.point(scene.on_screen(input.at), input.modifiers);
        }
        let pointer = match actor {
            Actor::Operator => &mut self.frame.pointer,
            Actor::Onlooker => self.frame.onlooker.get_or_insert_default(),
        };
        pointer.at = input.at;
        let pointed_at = if let Hit::Control(command) = hit { Some(command) } else { None };
        let command = match input.action {
            // Holding a key steps back again and again, but must not fill a folder with pictures.
            Action::Key(_) if hot_key.is_some() => hot_key.filter(|&command| {
                input.origin != Origin::Repeat
                    || matches!(command, Command::StepBack | Command::Undo)
            }),
            Action::Key(_) if actor == Actor::Onlooker => None,
            Action::Key(key) => self.key(key, input.modifiers, &scene),
            Action::Move => {
                let mut entries = scene.controls.iter().filter(|placed| placed.is_entry);
                if entries.any(|placed| Some(placed.control.command) == pointed_at) {
                    self.frame.focus = pointed_at;
                }
                None
            }
            Action::Press(button) if is_on_program => {
                self.press(button, input);
                None
            }
            Action::Press(_) => {
                pointer.pressed = pointed_at;
                (hit == Hit::Nothing).then_some(Command::ClosePanel)
            }
            Action::Release(button) => {
                let command = pointer.pressed.take().filter(|&pressed| Some(pressed) == pointed_at);
                if actor == Actor::Operator {
                    self.workspace.release(button, input.modifiers);
                }
                command
            }
        };
        let for_app = command.and_then(|command| self.carry_out(command));
        self.follow_workspace();
        for_app
    }

    /// Gives a key to the open panel, Home or the program, and gives any command that it picks.
    fn key(&mut self, key: Key, modifiers: Modifiers, scene: &Scene) -> Option<Command> {
        let closes_window = key == Key::Function(4) && modifiers.contains(Modifiers::ALT);
        match (key, self.frame.page) {
            (Key::Function(_), _) if !closes_window => {}
            (Key::Escape, Some(_)) | (Key::Enter, Some(Page::Guide)) => {
                return Some(Command::ClosePanel);
            }
            (Key::Tab, Some(Page::Patterns(group))) => {
                let mut onwards =
                    library::Group::ALL.into_iter().cycle().skip_while(|&other| other != group);
                return onwards.nth(1).map(|next| Command::Open(Page::Patterns(next)));
            }
            // The guide suggests keys to try, so it gets out of their way.
            (_, None | Some(Page::Guide)) if self.workspace.program().is_some() => {
                self.frame.open(None);
                self.workspace.key(key, modifiers);
            }
            (Key::Enter, _) | (Key::Char(' '), None) => {
                return scene.focus.or_else(|| frame::next_focus(scene, Key::Tab));
            }
            (Key::Char(_), None) => return frame::next_focus(scene, key),
            _ => self.frame.focus = frame::next_focus(scene, key).or(scene.focus),
        }
        None
    }

    fn press(&mut self, button: Button, input: Input) {
        self.frame.open(None);
        // A finger cannot hover, so for a visitor a touch asks about a cell and does not change it.
        let only_asks =
            self.setup.kiosk && self.frame.explaining && self.workspace.explanation().is_some();
        match input.origin {
            Origin::Script { double, is_tour } if is_tour || !only_asks => {
                self.workspace.press(button, input.modifiers, Some(double));
            }
            _ if only_asks => {}
            _ => self.workspace.press(button, input.modifiers, None),
        }
    }

    pub fn carry_out(&mut self, command: Command) -> Option<AppCommand> {
        let was_open = self.frame.page;
        if !command.only_looks_on() {
            self.frame.open(None);
        }
        match command {
            Command::Open(page) => self.frame.open(Some(page).filter(|_| was_open != Some(page))),
            Command::ClosePanel => {}
            Command::Switch(program) => self.rearrange(|workspace| workspace.switch(program)),
            Command::Explain => self.frame.explaining = !self.frame.explaining,
            Command::StepBack => self.rearrange(Workspace::step_back),
            Command::Undo => self.rearrange(Workspace::undo),
            Command::Turbo => self.workspace.toggle_turbo(),
            Command::Picture => self.effects.push(Effect::SavePicture),
            Command::Animation => self.effects.push(Effect::ToggleRecording),
            Command::FullScreen => self.effects.push(Effect::ToggleFullScreen),
            Command::Copy => self.copy(),
            Command::Paste => self.effects.push(Effect::Paste),
            Command::Pick(position) => {
                let lifeform = &library::all()[position];
                let given =
                    Given { document: lifeform.document(), name: Some(lifeform.name.into()) };
                self.rearrange(|workspace| workspace.put(given));
            }
            Command::BringBack(id) => self.rearrange(|workspace| workspace.bring_back(id)),
            Command::StandIn(stand_in) => self.workspace.use_stand_in(stand_in),
            Command::App(command) => return Some(command),
        }
        None
    }

    /// Changes the program or its pattern, and shows whatever is said of that in place of older
    /// news.
    pub fn rearrange(&mut self, change: impl FnOnce(&mut Workspace)) {
        change(&mut self.workspace);
        self.frame.notify(self.workspace.take_messages());
    }

    fn copy(&mut self) {
        let Some(mut document) = self.workspace.program().map(|program| program.hand_over()) else {
            return;
        };
        (document.kind, document.settings, document.start) = Default::default();
        let mut text = Vec::new();
        let message = match format::write(&document, Format::Rle, &mut text) {
            Ok(()) => {
                self.effects.push(Effect::Copy(String::from_utf8_lossy(&text).into_owned()));
                Message::new("copied").with("cells", document.cells.population())
            }
            Err(error) => Message::error(&error.into()),
        };
        self.frame.notify([message]);
    }

    pub fn pass(&mut self, time: Millis) {
        self.clock += time;
        self.workspace.pass(time);
        self.frame.pass(time);
    }

    /// Does what has fallen due, and says whether the budget was enough for all of it.
    pub fn work(&mut self, budget: Budget, scripted: bool) -> bool {
        let is_done = self.workspace.work(budget, scripted);
        self.follow_workspace();
        is_done
    }

    pub fn idle_for(&self) -> Option<Millis> {
        self.frame.idle_for().into_iter().chain(self.workspace.idle_for()).min()
    }

    /// Acts on whatever the workspace has newly said.
    fn follow_workspace(&mut self) {
        for report in self.workspace.take_reports() {
            match report {
                Report::Quit if self.setup.kiosk => self.workspace.restart(),
                Report::Quit => self.has_quit = true,
                Report::Beep => {
                    self.frame.flash();
                    self.effects.push(Effect::Bell);
                }
                Report::Changed(..) | Report::Dropped(_) => {}
            }
        }
        let messages = self.workspace.take_messages();
        if !messages.is_empty() {
            self.frame.notify(messages);
        }
    }
}
