//! An app together with the host that carries out its effects.

use anyhow::{Error, Result};

use super::{App, Visit};
use crate::format::Document;
use crate::frame::{Command, Context, FrameState, Pasting};
use crate::life::Budget;
use crate::script::{Input, Output, Performer};
use crate::ui::Millis;
use crate::workspace::{Given, Work, Workspace};

/// What only a host can do.
#[derive(Debug)]
pub enum Effect {
    Bell,
    ToggleFullScreen,
    /// Log a tour that could not go on, or a fault that the kiosk outlived.
    Report(Error),
    /// Log a fault in a curator's file, which has been passed over.
    Log(String),
    Copy(String),
    /// Give the clipboard's pattern to [`App::receive`].
    Paste(Pasting),
    /// Let the user choose a file, and give its pattern to [`App::receive`].
    ChooseFile,
    /// Save this under a new name, and tell [`App::pattern_saved`].
    SavePattern(Box<Document>),
    SavePicture,
    /// Save this CSV text under a new name.
    SaveTable(String),
    /// Save [`graph_picture`](crate::frame::graph_picture) under a new name.
    SaveGraph,
    /// Save this script under a new name, among the tours.
    SaveTour(String),
    Visit(Visit),
    ToggleRecording,
    /// Make the recovery files hold just these works, and then delete the `recovered` files of
    /// earlier processes. Tell [`App::autosaved`] how it went.
    Autosave {
        works: Vec<Work>,
        recovered: Vec<String>,
    },
    /// Give the files of earlier processes to [`App::recover`].
    Recover,
    /// Give them to [`App::ask_before_deleting`].
    ListRecovery,
    DeleteRecovery,
}

pub trait Host {
    fn carry_out(&mut self, effect: Effect, app: &mut App) -> Result<()>;

    /// Prints or saves something for a script.
    fn output(&mut self, output: &Output, app: &mut App) -> Result<()>;

    /// Called after each piece of work, when the screen may have changed. Under a script no frame
    /// of a recording may be left out.
    fn follow(&mut self, app: &mut App, scripted: bool);
}

pub struct Driver<H> {
    pub app: App,
    pub host: H,
}

impl<H: Host> Driver<H> {
    /// Does what has fallen due, and says whether the budget was enough for all of it.
    pub fn work(&mut self, budget: Budget, scripted: bool) -> bool {
        let is_done = self.app.work(budget, scripted);
        if is_done || !scripted {
            self.host.follow(&mut self.app, scripted);
        }
        self.carry_out_effects();
        is_done
    }

    pub fn carry_out_effects(&mut self) {
        while let Some(effect) = self.app.next_effect() {
            if let Err(error) = self.host.carry_out(effect, &mut self.app) {
                self.app.complain(&error);
            }
        }
    }
}

impl<H: Host> Performer for Driver<H> {
    fn context(&self) -> Context<'_> {
        self.app.context()
    }

    fn frame(&mut self) -> &mut FrameState {
        self.app.frame()
    }

    fn input(&mut self, input: Input) {
        self.app.input(input);
        self.carry_out_effects();
    }

    fn carry_out(&mut self, command: Command) {
        self.app.carry_out(command);
    }

    fn put(&mut self, given: Given) {
        self.app.receive(given, Pasting::Instead);
    }

    fn workspace(&mut self) -> &mut Workspace {
        self.app.take_control();
        &mut self.app.controller.workspace
    }

    fn output(&mut self, output: &Output) -> Result<()> {
        self.host.output(output, &mut self.app)
    }

    fn pass(&mut self, time: Millis) {
        self.app.pass_slowed(time, time);
    }

    fn settle(&mut self, budget: Budget) -> bool {
        self.work(budget, true)
    }

    fn idle_for(&self) -> Option<Millis> {
        self.app.idle_for()
    }

    fn is_over(&self) -> bool {
        self.app.is_over()
    }
}
