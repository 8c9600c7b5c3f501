//! The whole product, short of a host: input and time go in, and a picture and effects come out.
//! It adds tours, the kiosk and the autosave to the workspace and its frame.

mod autosave;
mod check;
mod controller;
mod display;
mod driver;
mod flash;
mod kiosk;
pub mod link;
mod options;
mod pinch;
mod playing;
mod recording;
pub mod recovery_file;
mod route;
mod showcase;
mod tours;

use std::cell::OnceCell;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Error, Result, anyhow};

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
use self::pinch::{Pinch, Touch};
use self::playing::{Audience, Playing};
use self::recording::Recording;
use self::route::{Actor, Situation};
use self::showcase::Showcase;
use self::tours::Tours;
pub use self::tours::{Tour, open_beside};
use crate::content::Message;
use crate::disc::RamDisc;
use crate::frame::{
    self, AppCommand, Command, Conditions, Context, FrameState, Hit, Offer, Pasting, Place, Scene,
    Source, Window,
};
use crate::gfx::{Canvas, Picture, WindowPoint, WindowRect};
use crate::life::Budget;
use crate::program::{Machine, Profile};
use crate::script::{Input, Origin};
use crate::ui::{Action, Key, Millis};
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
    /// With what each visit begins from, and how many parts of the attract loop have been played.
    kiosk: Option<(Kiosk, Opening, usize)>,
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
            Keeping::Kiosk(kiosk) => {
                let at_home = Opening { program: None, ..opening.clone() };
                (
                    fresh_workspace(&programs, &machine, machine.seed),
                    Some((kiosk, at_home, 0)),
                    None,
                )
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
            countdown: self.kiosk.as_ref().and_then(|(kiosk, ..)| kiosk.countdown()),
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

    // Input.

    pub fn input(&mut self, input: Input) {
        self.guarded(|app| {
            let mut situation = Situation::new(&app.context(), input);
            if app.is_kiosks(input, &situation.scene) || app.is_pinch(input) {
                return;
            }
            let only_looks_on = match (input.action, situation.scene.hit(input.at)) {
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
            app.carry_out(command);
            match (command, input.action) {
                (Command::Open(_) | Command::Shelf(_), Action::Key(_)) => {
                    app.controller.focus_first()
                }
                (Command::Pick(_), _)
                    if app.kiosk.is_some() && app.workspace().status().population > 0 =>
                {
                    app.controller.set_going()
                }
                _ => {}
            }
        });
    }

    /// Tells the kiosk of an input, and says whether it was only for the kiosk.
    fn is_kiosks(&mut self, input: Input, scene: &Scene) -> bool {
        let Some((kiosk, ..)) = &mut self.kiosk else { return false };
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
        // A visitor should find something going on.
        let has_arrived = matches!(command, Some(Command::Switch(_) | Command::Compare))
            && self.playing.is_none();
        if self.kiosk.is_some()
            && has_arrived
            && (was_lively || self.workspace().status().population == 0)
        {
            self.controller.set_going();
        }
    }

    fn obey(&mut self, command: AppCommand) {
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
        if let Some((kiosk, ..)) = &mut self.kiosk {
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
            kiosk.map(|(kiosk, ..)| kiosk.idle_for()),
            self.autosave.as_ref().and_then(Autosave::idle_for),
            self.display.idle_for(),
            showcase.map(Showcase::idle_for),
        ];
        all.into_iter().flatten().min()
    }

    /// Does what has fallen due, and says whether the budget was enough for all of it.
    pub fn work(&mut self, budget: Budget, scripted: bool) -> bool {
        self.guarded(|app| {
            if app.kiosk.as_ref().is_some_and(|(kiosk, ..)| kiosk.is_deserted()) {
                app.attract();
            }
            let is_done = match &mut app.recording {
                Some(recording) => recording.work(&mut app.controller, budget),
                None if app.playing.is_some() => app.play_tour(budget, scripted),
                None => app.controller.work(budget, scripted),
            };
            let Controller { workspace, effects, .. } = &mut app.controller;
            let visit = app.kiosk.as_mut().and_then(|(kiosk, ..)| kiosk.visit.as_mut());
            if let Some((visit, profile)) =
                visit.zip(workspace.profile()).filter(|_| app.playing.is_none())
            {
                kiosk::note(&mut visit.programs, profile.name);
            }
            let own = app.playing.as_mut().map_or(workspace, |playing| &mut playing.own);
            effects.extend(app.autosave.as_mut().and_then(|autosave| autosave.follow(own)));
            is_done
        })
    }

    // Tours and the kiosk.

    pub fn is_touring(&self) -> bool {
        self.playing.is_some()
    }

    pub fn start_tour(&mut self, tour: &Tour) {
        self.welcome();
        if let Some(visit) = self.kiosk.as_mut().and_then(|(kiosk, ..)| kiosk.visit.as_mut()) {
            kiosk::note(&mut visit.tours, &tour.name);
        }
        self.play(
            tour.clone(),
            if self.is_attended { Audience::Present } else { Audience::Absent },
        );
    }

    fn play(&mut self, tour: Tour, audience: Audience) {
        if self.recording.is_some() {
            self.obey(AppCommand::Record);
        }
        self.playing =
            Some(Playing::start(tour, audience, self.playing.take(), &mut self.controller));
    }

    fn play_tour(&mut self, budget: Budget, scripted: bool) -> bool {
        let Some(playing) = &mut self.playing else { return true };
        let outcome = playing.work(&mut self.controller, budget, scripted);
        if matches!(outcome, Ok(false)) {
            return playing.idle_for(&self.controller) != Some(0);
        }
        let Some(playing) = self.playing.take() else { return true };
        match &mut self.kiosk {
            Some((kiosk, ..)) if kiosk.is_attracting() => {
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
                    if let Some(visit) = kiosk.as_mut().and_then(|(kiosk, ..)| kiosk.visit.as_mut())
                    {
                        kiosk::note(&mut visit.challenges, name);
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
    fn take_control(&mut self) {
        self.welcome();
        if let Some(playing) = self.playing.take() {
            playing.hand_over(&mut self.controller);
        }
    }

    /// Tells the kiosk that someone is there. One who has just come gets a fresh Home.
    fn welcome(&mut self) {
        let Some((kiosk, ..)) = &mut self.kiosk else { return };
        let is_new = kiosk.is_attracting();
        kiosk.welcome();
        if is_new {
            self.start_afresh();
        }
    }

    fn start_afresh(&mut self) {
        let own = self.playing.as_ref().map_or(self.workspace(), |playing| &playing.own);
        // The old one is not let go of first, since it may be what has just panicked.
        self.controller.workspace =
            fresh_workspace(own.profiles(), own.machine(), own.machine().seed);
        (self.playing, self.pinch, self.solved) = Default::default();
        self.controller.frame.clear();
        self.open(self.kiosk.as_ref().map(|(_, opening, _)| opening.clone()).unwrap_or_default());
    }

    /// Reports any visit as over. The attract loop goes on after that much time with nothing playing.
    fn end_visit(&mut self, time: Millis) {
        let language = self.context().language().code.clone();
        let visit = self.kiosk.as_mut().and_then(|(kiosk, ..)| kiosk.attract_after(time));
        self.controller
            .effects
            .extend(visit.map(|visit| Effect::Visit(Visit { language, ..visit })));
    }

    /// Builds everything afresh, and plays the next part of the attract loop.
    fn attract(&mut self) {
        self.end_visit(Millis::MAX);
        self.start_afresh();
        let Some((.., played)) = &mut self.kiosk else { return };
        if let Some(next) = played.checked_rem(self.tours.attract.len()) {
            *played += 1;
            self.play(self.tours.attract[next].clone(), Audience::Passing);
        }
    }

    /// Nobody is there to restart a kiosk, so after a panic, which has logged itself, it starts
    /// afresh. Anywhere else the panic goes on.
    fn guarded<T: Default>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        if self.kiosk.is_none() {
            return act(self);
        }
        panic::catch_unwind(AssertUnwindSafe(|| act(self))).unwrap_or_else(|_| {
            self.controller.effects.push(Effect::Report(anyhow!("starting afresh after a fault")));
            if let Some((kiosk, ..)) = &mut self.kiosk {
                kiosk.welcome();
            }
            self.start_afresh();
            T::default()
        })
    }
}
