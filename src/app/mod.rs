//! The whole product, short of a host: input and time go in, and a picture and effects come out.
//! It adds tours, the kiosk and the autosave to the workspace and its frame.

mod autosave;
mod check;
mod controller;
mod display;
mod driver;
mod flash;
mod input;
mod kiosk;
pub mod link;
mod options;
mod pinch;
mod playing;
mod recording;
pub mod recovery_file;
mod route;
mod showcase;
mod touring;
mod tours;

use std::cell::OnceCell;

use anyhow::{Error, Result};

use self::autosave::Autosave;
pub use self::autosave::Found;
pub use self::check::check;
use self::controller::Controller;
pub use self::controller::Roll;
use self::display::Display;
pub use self::driver::{Driver, Effect, Host};
pub use self::kiosk::{Kiosk, Visit};
use self::options::Opening;
pub use self::options::{Keeping, Options};
use self::pinch::Pinch;
use self::playing::Playing;
use self::recording::Recording;
use self::showcase::Showcase;
use self::tours::Tours;
pub use self::tours::{Tour, open_beside};
use crate::content::Message;
use crate::disc::RamDisc;
use crate::frame::{
    self, AppCommand, Conditions, Context, FrameState, Offer, Pasting, Scene, Source, Window,
};
use crate::gfx::{Canvas, Picture, WindowRect};
use crate::life::Budget;
use crate::program::{Machine, Profile};
use crate::ui::Millis;
use crate::workspace::{Given, Workspace};
use crate::{fastlife, macrolife, winlife};

/// Oldest first.
pub static PROGRAMS: &[&Profile] = &[&fastlife::PROFILE, &winlife::PROFILE, &macrolife::PROFILE];

/// The size of the disc that a tour or a visitor saves on.
const SMALL_DISC: usize = 16 << 20;

pub struct App {
    controller: Controller,
    tours: Tours,
    is_attended: bool,
    /// The challenges that this user has solved, by their positions among the tours on offer.
    solved: Vec<usize>,
    /// At most one of these two goes on at a time.
    playing: Option<Playing>,
    recording: Option<Recording>,
    kiosk: Option<Kiosk>,
    autosave: Option<Autosave>,
    display: Display,
    /// The two reasons, beside the kiosk, for which flashing must be limited.
    is_full_screen: bool,
    reduces_motion: bool,
    /// The part of a millisecond that slowing the clock has left over.
    slowed_remainder: f32,
    /// Made when Home is first drawn.
    showcase: OnceCell<Showcase>,
    pinch: Pinch,
}

/// Fresh programs like these, with a small disc of their own.
fn fresh_workspace(programs: &[&'static Profile], machine: &Machine, seed: u64) -> Workspace {
    let drive = RamDisc::drive(SMALL_DISC);
    Workspace::new(programs.to_vec(), Machine { drive, seed, ..machine.clone() })
}

impl App {
    /// Fails only on a name that was asked for and is not on offer.
    pub fn new(mut options: Options) -> Result<Self> {
        let opening = options.opening()?;
        let Options { programs, machine, mut setup, window, tour, keeping, is_attended, .. } =
            options;
        let mut faults = setup.content.faults.clone();
        let tours = Tours::load(&setup.data, &setup.content.exhibit, &programs, &mut faults);
        let first_tour = tour.map(|name| tours.find(&name, &faults)).transpose()?;
        setup.tours = tours.offered.iter().map(|tour| tour.title.clone()).collect();
        setup.challenges = setup.tours.split_off(tours.challenges_from);

        let (workspace, kiosk, autosave) = match keeping {
            Keeping::Nothing => (Workspace::new(programs, machine), None, None),
            Keeping::Autosave { has_offer } => {
                let autosave = Autosave::new(has_offer.then_some(Offer::Standing));
                (Workspace::new(programs, machine), None, Some(autosave))
            }
            Keeping::Kiosk(mut kiosk) => {
                kiosk.opening = Opening { program: None, ..opening.clone() };
                (fresh_workspace(&programs, &machine, machine.seed), Some(*kiosk), None)
            }
        };
        let mut app = Self {
            controller: Controller::new(setup, workspace, window),
            tours,
            is_attended,
            solved: Vec::new(),
            playing: None,
            recording: None,
            kiosk,
            autosave,
            display: Display::default(),
            is_full_screen: false,
            reduces_motion: false,
            slowed_remainder: 0.0,
            showcase: OnceCell::new(),
            pinch: Pinch::default(),
        };
        app.open(opening);
        if let Some(tour) = first_tour {
            app.start_tour(&tour);
        }
        faults.extend(app.controller.frame.catalogue.faults.iter().cloned());
        if let Some(first) = faults.first().filter(|_| app.kiosk.is_none()) {
            app.notify(
                Message::new("bad-files")
                    .with("count", faults.len() as u64)
                    .with("first", first.as_str()),
            );
        }
        app.controller.effects.extend(faults.into_iter().map(Effect::Log));
        Ok(app)
    }

    fn open(&mut self, Opening { program, pattern, entrance, language }: Opening) {
        self.controller.workspace.entrance = entrance;
        self.controller.frame.preferences = frame::Preferences { language, ..Default::default() };
        if let Some(program) = program {
            self.controller.rearrange(|workspace| workspace.switch(program));
        }
        if let Some(given) = pattern {
            self.controller.put(given);
            self.controller.workspace.finish_entering();
        }
    }

    // What is on show.

    fn conditions(&self) -> Conditions {
        let autosave = self.autosave.as_ref().filter(|_| self.playing.is_none());
        Conditions {
            tour: self.playing.as_ref().map(Playing::playback),
            is_challenge: self.playing.as_ref().is_some_and(Playing::is_challenge),
            solved: self.solved.clone(),
            is_recording: self.recording.is_some(),
            must_limit_flashing: self.kiosk.is_some() || self.is_full_screen || self.reduces_motion,
            countdown: self.kiosk.as_ref().and_then(Kiosk::countdown),
            offer: autosave
                .filter(|_| self.recording.is_none())
                .and_then(|autosave| autosave.offer.clone()),
            autosave_failure: autosave.and_then(|autosave| autosave.failure.clone()),
        }
    }

    pub fn context(&self) -> Context<'_> {
        self.controller.context(self.conditions())
    }

    pub fn scene(&self) -> Scene {
        frame::view(&self.context())
    }

    pub fn workspace(&self) -> &Workspace {
        &self.controller.workspace
    }

    pub fn frame(&mut self) -> &mut FrameState {
        &mut self.controller.frame
    }

    pub fn resize(&mut self, window: Window) {
        self.controller.window = window;
    }

    pub fn set_full_screen(&mut self, is_full_screen: bool) {
        self.is_full_screen = is_full_screen;
    }

    /// Tells it whether the system asks for reduced motion.
    pub fn set_reduced_motion(&mut self, reduces_motion: bool) {
        self.reduces_motion = reduces_motion;
    }

    /// Brings the window's picture up to date, and gives the parts of it that should be shown.
    pub fn draw(&mut self) -> Vec<WindowRect> {
        self.guarded(|app| {
            let mut display = std::mem::take(&mut app.display);
            let context = app.context();
            let limits =
                context.conditions.must_limit_flashing || context.state.preferences.limits_flashing;
            let damage = app.draw_on(&mut display, &context, limits);
            app.display = display;
            damage
        })
    }

    /// Whether the picture has changes that must not be shown yet, lest they flash.
    pub fn is_holding_back(&self) -> bool {
        self.display.is_holding_back()
    }

    pub fn picture(&self) -> &Picture {
        self.display.picture()
    }

    /// A picture of the whole window, painted from nothing.
    pub fn fresh_picture(&self, context: &Context) -> Picture {
        let mut display = Display::default();
        self.draw_on(&mut display, context, false);
        display.picture().clone()
    }

    fn draw_on(
        &self,
        display: &mut Display,
        context: &Context,
        limits_flashing: bool,
    ) -> Vec<WindowRect> {
        let (workspace, scene) = (context.workspace, frame::view(context));
        let pointer = frame::screen_pointer(context, &scene);
        let draw = |source, canvas: &mut Canvas| match source {
            Source::Current => workspace.draw(canvas, pointer),
            Source::Follower(index) => {
                if let Some(program) = workspace.started(index) {
                    program.draw(canvas, None);
                }
            }
            Source::Showcase(index) => {
                let start = || Showcase::new(workspace.profiles(), workspace.machine());
                self.showcase.get_or_init(start).draw(index, canvas);
            }
        };
        display.update(scene, &context.setup.fonts, draw, limits_flashing)
    }

    // Dealings with the host.

    pub fn next_effect(&mut self) -> Option<Effect> {
        let effects = &mut self.controller.effects;
        (!effects.is_empty()).then(|| effects.remove(0))
    }

    pub fn notify(&mut self, message: Message) {
        self.controller.frame.notify([message]);
    }

    pub fn complain(&mut self, error: &Error) {
        self.notify(Message::error(error));
    }

    /// Opens a pattern that came from outside, such as a dropped file.
    pub fn receive(&mut self, given: Given, pasting: Pasting) {
        self.take_control();
        match &mut self.recording {
            Some(recording) => recording.put(&given.document, &mut self.controller),
            None => self.controller.receive(given, pasting),
        }
    }

    /// Opens the pattern in the clipboard's text, which may be a link.
    pub fn paste(&mut self, text: &str, pasting: Pasting) -> Result<()> {
        let memory = self.workspace().machine().memory;
        let read = || crate::format::read(text.as_bytes(), "The clipboard", memory);
        let document = link::pattern_in(text).map_or_else(read, Ok)?;
        self.receive(Given { document, name: None }, pasting);
        Ok(())
    }

    pub fn pattern_saved(&mut self) {
        self.controller.workspace.mark_saved();
    }

    pub fn autosaved(&mut self, outcome: Result<()>) {
        if let Some(autosave) = &mut self.autosave {
            autosave.written(outcome);
        }
    }

    pub fn ask_before_deleting(&mut self, found: &[Found]) {
        if let Some(autosave) = &mut self.autosave {
            autosave.ask_about(found, &self.controller.workspace);
        }
    }

    pub fn recover(&mut self, found: Vec<Found>) {
        let Some(autosave) = &mut self.autosave else { return };
        let Controller { workspace, frame, effects, .. } = &mut self.controller;
        let (complaints, write) = autosave.recover(found, workspace);
        frame.notify(workspace.take_messages().into_iter().chain(complaints));
        effects.push(write);
    }

    /// Carries on with this work unasked, as after a reload. Other work may still be on offer.
    pub fn resume(&mut self, found: Vec<Found>, has_offer: bool) {
        self.obey(AppCommand::EndTour);
        self.recover(found);
        if let Some(autosave) = self.autosave.as_mut().filter(|_| has_offer) {
            autosave.offer = Some(Offer::Standing);
        }
    }

    /// Asks for unsaved work to be written now, as it must be before the app ends.
    pub fn save_now(&mut self) {
        if let Some(playing) = &mut self.playing {
            playing.keep_attempt(&mut self.controller);
        }
        let Controller { workspace, effects, .. } = &mut self.controller;
        let own = self.playing.as_mut().map_or(workspace, |playing| &mut playing.own);
        effects.extend(self.autosave.as_mut().map(|autosave| autosave.write(own, Vec::new())));
    }

    /// Gives the effects that are due when the app ends: those of `save_now`, any tour that was
    /// being recorded, and the last visit.
    pub fn finish(&mut self) {
        if self.recording.is_some() {
            self.obey(AppCommand::Record);
        }
        self.end_visit(0);
        self.save_now();
    }

    /// Whether the user has left.
    pub fn is_over(&self) -> bool {
        self.controller.has_quit && self.playing.is_none()
    }

    // Time.

    /// The time for which the screen has been live. It stands still while a tour is paused.
    pub fn clock(&self) -> Millis {
        self.controller.clock
    }

    /// Moves the clock on by some real time. [`work`](Self::work) does whatever then falls due.
    pub fn pass(&mut self, time: Millis) {
        let pace = if self.workspace().status().running { self.display.pace() } else { 1.0 };
        let lost = time as f32 * (1.0 - pace) + self.slowed_remainder;
        self.slowed_remainder = lost.fract();
        self.pass_slowed(time, time.saturating_sub(lost as Millis));
    }

    /// The programs, and any tour, get only the `slowed` time.
    fn pass_slowed(&mut self, time: Millis, slowed: Millis) {
        if let Some(kiosk) = &mut self.kiosk {
            kiosk.pass(time, self.playing.as_ref().is_some_and(Playing::is_under_way));
        }
        match (&mut self.playing, &mut self.recording) {
            (Some(playing), _) => playing.pass(slowed, &mut self.controller),
            (_, Some(recording)) => recording.pass(slowed),
            _ => self.controller.pass(slowed),
        }
        if let Some(autosave) = &mut self.autosave {
            autosave.pass(time);
        }
        self.display.pass(time);
        if let Some(showcase) =
            self.showcase.get_mut().filter(|_| self.controller.workspace.current().is_none())
        {
            showcase.pass(time);
        }
    }

    /// How long it is until something happens by itself.
    pub fn idle_for(&self) -> Option<Millis> {
        let own = match (&self.playing, &self.recording) {
            (Some(playing), _) => playing.idle_for(&self.controller),
            (_, Some(recording)) => recording.idle_for(&self.controller),
            _ => self.controller.idle_for(),
        };
        let kiosk = self
            .kiosk
            .as_ref()
            .filter(|_| !self.playing.as_ref().is_some_and(Playing::is_under_way));
        let showcase = self.showcase.get().filter(|_| self.workspace().current().is_none());
        let all = [
            own,
            kiosk.map(Kiosk::idle_for),
            self.autosave.as_ref().and_then(Autosave::idle_for),
            self.display.idle_for(),
            showcase.map(Showcase::idle_for),
        ];
        all.into_iter().flatten().min()
    }

    /// Does what has fallen due, and says whether the budget was enough for all of it.
    pub fn work(&mut self, budget: Budget, scripted: bool) -> bool {
        self.guarded(|app| {
            if app.kiosk.as_ref().is_some_and(Kiosk::is_deserted) {
                app.attract();
            }
            let is_done = match &mut app.recording {
                Some(recording) => recording.work(&mut app.controller, budget),
                None if app.playing.is_some() => app.play_tour(budget, scripted),
                None => app.controller.work(budget, scripted),
            };
            let Controller { workspace, effects, .. } = &mut app.controller;
            if let (Some(kiosk), Some(profile), None) =
                (&mut app.kiosk, workspace.profile(), &app.playing)
            {
                kiosk.note(|visit| &mut visit.programs, profile.name);
            }
            let own = app.playing.as_mut().map_or(workspace, |playing| &mut playing.own);
            effects.extend(app.autosave.as_mut().and_then(|autosave| autosave.follow(own)));
            is_done
        })
    }
}
