//! The exhibit: it owns the programs, cleans up their input, and surrounds the historic screen
//! with everything modern. It never asks which program it has.

mod command;
mod display;
mod fit;
mod frame;
mod input;
mod layout;
mod message;
mod pictures;
mod placard;
mod setup;
mod shelf;
mod slot;
mod stage;
mod touring;

use std::rc::Rc;

pub use self::display::Display;
pub use self::fit::{fit, open_pattern};
use self::frame::Panel;
use self::input::Hands;
pub use self::input::{Input, Origin};
pub use self::layout::{Layout, TubePoint};
use self::message::Message;
pub use self::placard::{Placards, read_legible};
pub use self::setup::{Clipboard, Request, Setup, Signs};
pub use self::shelf::Work;
pub use self::slot::Given;
use self::stage::{Remarks, Stage};
use crate::capture::Recording;
use crate::disc::Disc;
use crate::format::library::Lifeform;
use crate::life::Budget;
use crate::program::{Profile, Program, Status};
use crate::ui::Millis;

pub struct Exhibit {
    setup: Rc<Setup>,
    disc: Rc<dyn Disc>,
    stage: Stage,
    /// The user's own programs, while a tour plays on fresh ones.
    backstage: Option<Stage>,
    hands: Hands,
    layout: Layout,
    panel: Option<Panel>,
    /// The program that the keyboard has picked out at the chooser.
    choice: Option<usize>,
    signs: Signs,
    caption: Option<Message>,
    notice: Option<Message>,
    /// The key that a script last pressed.
    key_badge: Option<Message>,
    flash_until: Option<Millis>,
    recording: Option<Recording>,
    requests: Vec<Request>,
    now: Millis,
    /// Counts that go up whenever the screen or the frame may look different.
    screen_revision: u64,
    frame_revision: u64,
}

impl Exhibit {
    /// Starts at the chooser.
    pub fn new(setup: Rc<Setup>, disc: Rc<dyn Disc>, layout: Layout) -> Self {
        Self {
            stage: Stage::new(&setup, disc.clone(), setup.seed),
            setup,
            disc,
            backstage: None,
            hands: Hands::default(),
            layout,
            panel: None,
            choice: None,
            signs: Signs::default(),
            caption: None,
            notice: None,
            key_badge: None,
            flash_until: None,
            recording: None,
            requests: Vec::new(),
            now: 0,
            screen_revision: 0,
            frame_revision: 0,
        }
    }

    /// Forgets everything but the window, the clock and any recording.
    pub fn start_afresh(&mut self, disc: Rc<dyn Disc>) {
        let fresh = Self::new(self.setup.clone(), disc, self.layout);
        let old = std::mem::replace(self, fresh);
        (self.now, self.recording) = (old.now, old.recording);
        (self.screen_revision, self.frame_revision) = (old.screen_revision, old.frame_revision);
        self.changed();
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn resize(&mut self, width: i32, height: i32) {
        self.layout = Layout::new(width, height, self.setup.bare);
        self.changed();
    }

    /// The program on show; none at the chooser.
    pub fn program(&self) -> Option<&dyn Program> {
        self.stage.slot().map(|slot| &*slot.program)
    }

    pub fn profile(&self) -> Option<&'static Profile> {
        self.stage.current().map(|index| self.setup.programs[index])
    }

    pub fn status(&self) -> Status {
        self.program().map(Program::status).unwrap_or_default()
    }

    /// Puts a pattern into the program on show, or into the one that will be chosen.
    pub fn put(&mut self, given: Given) {
        self.rearrange(|stage| stage.put(given));
    }

    pub fn put_lifeform(&mut self, lifeform: &Lifeform) {
        self.put((lifeform.document(), Some(lifeform.name.to_owned())));
    }

    /// Shows the program with this position in the setup, carrying the pattern across.
    pub fn switch(&mut self, program: usize) {
        self.panel = None;
        self.rearrange(|stage| stage.switch(program));
    }

    /// Moves the clock on. [`work`](Self::work) does whatever then falls due.
    pub fn pass(&mut self, time: Millis) {
        self.now += time;
        self.stage.pass(time);
        self.expire_messages();
    }

    /// Does what has fallen due, and says whether the budget was enough for all of it.
    pub fn work(&mut self, budget: Budget, scripted: bool) -> bool {
        if self.stage.idle_for() == Some(0) {
            self.stage.advance(budget, scripted);
            self.screen_revision += 1;
            self.frame_revision += u64::from(self.stage.explaining);
            self.heed_program();
        }
        let done = self.stage.idle_for() != Some(0);
        if done || !scripted {
            self.record_frame(scripted);
        }
        done
    }

    /// How long it is until something happens by itself.
    pub fn idle_for(&self) -> Option<Millis> {
        self.next_expiry().into_iter().chain(self.stage.idle_for()).min()
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn show(&mut self, signs: Signs) {
        self.frame_revision += u64::from(std::mem::replace(&mut self.signs, signs) != signs);
    }

    /// Whether the user has chosen a program or given a pattern.
    pub fn is_in_use(&self) -> bool {
        !self.own_stage().is_unused()
    }

    /// Everything that would be lost if the process ended now, with what is on show first.
    pub fn unsaved(&self) -> Vec<Work> {
        self.own_stage().unsaved()
    }

    /// Changes whenever [`unsaved`](Self::unsaved) might: the first count with edits, and the
    /// second with running.
    pub fn unsaved_revision(&self) -> (u64, u64) {
        self.own_stage().revision()
    }

    /// Puts work from an earlier process back in its programs.
    pub fn recover(&mut self, work: Vec<Work>) {
        self.rearrange(|stage| stage.recover(work));
    }

    fn own_stage(&self) -> &Stage {
        self.backstage.as_ref().unwrap_or(&self.stage)
    }

    /// Changes the program or its pattern, and passes on anything said about that.
    fn rearrange(&mut self, change: impl FnOnce(&mut Stage) -> Remarks) {
        self.let_go();
        let remarks = change(&mut self.stage);
        self.notice = None;
        // A tour has its own words for what is happening.
        if !remarks.is_empty() && !self.is_touring() {
            self.notice(remarks.join(" "));
        }
        self.changed();
    }

    fn changed(&mut self) {
        self.screen_revision += 1;
        self.frame_revision += 1;
    }

    /// Acts on whatever the program has newly said in its status.
    fn heed_program(&mut self) {
        let Some(slot) = self.stage.slot_mut() else { return };
        let (before, status) = (slot.heed(), slot.heeded);
        self.frame_revision += u64::from(status.typing != before.typing);
        if status.beeps != before.beeps {
            self.flash();
            self.requests.push(Request::Bell);
        }
        if status.quit && self.setup.kiosk {
            self.stage.restart();
            self.changed();
        } else if status.quit {
            self.requests.push(Request::Quit);
        }
    }
}
