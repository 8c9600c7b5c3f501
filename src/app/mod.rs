//! The whole product, short of a host: input and time go in, and a picture and effects come out.
//! It adds tours, the kiosk and the autosave to the workspace and its frame.

mod autosave;
mod controller;
mod display;
mod driver;
mod kiosk;
pub mod link;
mod options;
mod pinch;
mod playing;
pub mod recovery_file;
mod route;
mod showcase;
mod tours;

use std::cell::OnceCell;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Error, Result, anyhow};

use self::autosave::Autosave;
pub use self::autosave::Found;
use self::controller::Controller;
pub use self::controller::Roll;
use self::display::Display;
pub use self::driver::{Driver, Effect, Host};
pub use self::kiosk::Kiosk;
use self::options::Opening;
pub use self::options::{Keeping, Options};
use self::pinch::{Pinch, Touch};
use self::playing::{Playing, TourPerformer};
use self::route::{Actor, Situation};
use self::showcase::Showcase;
pub use self::tours::{Tour, load_tours};
use crate::content::Message;
use crate::disc::RamDisc;
use crate::frame::{
    self, AppCommand, Command, Conditions, Context, FrameState, Hit, Offer, Pasting, Place,
    Playback, Scene, Source, Window,
};
use crate::gfx::{Canvas, Picture, WindowPoint, WindowRect};
use crate::life::Budget;
use crate::program::{Machine, Profile};
use crate::script::{Input, Origin, Player, Role};
use crate::ui::{Action, Key, Millis};
use crate::workspace::{Given, Workspace};
use crate::{fastlife, macrolife, winlife};

/// Oldest first.
pub static PROGRAMS: &[&Profile] = &[&fastlife::PROFILE, &winlife::PROFILE, &macrolife::PROFILE];

/// The size of the disc that a tour or a visitor saves on.
const SMALL_DISC: usize = 16 << 20;

pub struct App {
    controller: Controller,
    tours: Vec<Tour>,
    playing: Option<Playing>,
    /// With what it shows each time that it starts afresh.
    kiosk: Option<(Kiosk, Opening)>,
    autosave: Option<Autosave>,
    display: Display,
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
        let Options { programs, machine, mut setup, window, tour, keeping, .. } = options;
        let mut faults = setup.content.faults.clone();
        let all = load_tours("tours", &setup.data, &mut faults);
        let mut tours = setup
            .content
            .exhibit
            .tours
            .as_ref()
            .map_or(all.clone(), |names| tours::listed(names, &all, &mut faults));
        // A kiosk that stays in one program has no use for tours of the others.
        tours.retain(|tour| tour.suits(&programs));
        let suitable = Vec::from_iter(all.into_iter().filter(|tour| tour.suits(&programs)));
        let first_tour =
            tour.map(|name| tours::find_tour(&name, &suitable, &faults)).transpose()?;
        setup.tours = tours.iter().map(|tour| tour.title.clone()).collect();

        let (workspace, kiosk, autosave) = match keeping {
            Keeping::Nothing => (Workspace::new(programs, machine), None, None),
            Keeping::Autosave { has_offer } => {
                let autosave = Autosave::new(has_offer.then_some(Offer::Standing));
                (Workspace::new(programs, machine), None, Some(autosave))
            }
            Keeping::Kiosk(kiosk) => (
                fresh_workspace(&programs, &machine, machine.seed),
                Some((kiosk, opening.clone())),
                None,
            ),
        };
        let controller = Controller::new(setup, workspace, window);
        faults.extend(controller.frame.catalogue.faults.iter().cloned());
        let (display, showcase, pinch) = Default::default();
        let mut app =
            Self { controller, tours, playing: None, kiosk, autosave, display, showcase, pinch };
        app.open(opening);
        if let Some(tour) = first_tour {
            app.start_tour(&tour);
        }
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
            tour: self.playing.as_ref().map(|playing| playing.playback),
            countdown: self.kiosk.as_ref().and_then(|(kiosk, _)| kiosk.countdown()),
            offer: autosave.and_then(|autosave| autosave.offer.clone()),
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

    /// Brings the window's picture up to date, and gives the parts of it that changed.
    pub fn draw(&mut self) -> Vec<WindowRect> {
        self.guarded(|app| {
            let mut display = std::mem::take(&mut app.display);
            let calms = app.kiosk.is_some() && app.workspace().status().running;
            let damage = app.draw_on(&mut display, &app.context(), calms);
            app.display = display;
            damage
        })
    }

    /// Whether the picture is being kept behind the screen, so that it does not flash.
    pub fn is_holding_back(&self) -> bool {
        self.display.idle_for().is_some()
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

    fn draw_on(&self, display: &mut Display, context: &Context, calms: bool) -> Vec<WindowRect> {
        let (workspace, scene) = (context.workspace, frame::view(context));
        let pointer = frame::screen_pointer(context, &scene);
        let draw = |source, canvas: &mut Canvas| match source {
            Source::Current => workspace.draw(canvas, pointer),
            Source::Showcase(index) => {
                let start = || Showcase::new(workspace.profiles(), workspace.machine());
                self.showcase.get_or_init(start).draw(index, canvas);
            }
        };
        display.update(scene, &context.setup.fonts, draw, calms)
    }

    // Input.

    pub fn input(&mut self, input: Input) {
        self.guarded(|app| {
            let mut situation = Situation::new(&app.context(), input);
            let (at, hit) = (situation.scene.on_screen(input.at), situation.scene.hit(input.at));
            let is_for_program = match input.action {
                Action::Key(key) => {
                    !matches!(key, Key::Function(_)) && app.workspace().current().is_some()
                }
                _ => hit == Hit::Screen,
            };
            let answers_countdown =
                app.kiosk.as_mut().is_some_and(|(kiosk, _)| kiosk.watch(input, at));
            // The touch that says "I am still here" should not also stop a run or draw a cell.
            if app.is_pinch(input) || answers_countdown && is_for_program {
                return;
            }
            let only_looks_on = match (input.action, hit) {
                (Action::Move | Action::Release(_), _) => true,
                (Action::Key(_), _) => {
                    input.origin == Origin::Repeat
                        || situation.hot_key.is_some_and(Command::only_looks_on)
                }
                (Action::Press(_), Hit::Control(command)) => command.only_looks_on(),
                (Action::Press(_), hit) => hit == Hit::Panel && app.controller.frame.page.is_some(),
            };
            if app.playing.is_some() && !only_looks_on {
                app.hand_over();
                situation.hot_key = Situation::new(&app.context(), input).hot_key;
            }
            if let Some(command) = app.controller.input(input, app.actor(), &situation) {
                app.obey(command);
            }
        });
    }

    fn actor(&self) -> Actor {
        if self.playing.is_some() { Actor::Onlooker } else { Actor::Operator }
    }

    /// Acts on a touch that is not the only one, and says whether it was such.
    fn is_pinch(&mut self, input: Input) -> bool {
        let (Origin::Touch(finger), Place::Window(at)) = (input.origin, input.at) else {
            return false;
        };
        match self.pinch.follow(finger, input.action, at) {
            Touch::Alone => return false,
            Touch::Ignored => {}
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
        self.controller.workspace.let_go();
    }

    /// Does what a control would, as if it had been used.
    pub fn carry_out(&mut self, command: Command) {
        if !command.only_looks_on() {
            self.hand_over();
        }
        if let Some((kiosk, _)) = &mut self.kiosk {
            kiosk.welcome();
        }
        if let Some(command) = self.controller.carry_out(command) {
            self.obey(command);
        }
    }

    fn obey(&mut self, command: AppCommand) {
        let effects = &mut self.controller.effects;
        match (command, &mut self.playing, &mut self.autosave) {
            (AppCommand::StartTour(tour), ..) => self.start_tour(&self.tours[tour].clone()),
            (AppCommand::PauseTour, Some(Playing { playback, .. }), _) => {
                *playback = if *playback == Playback::Paused {
                    Playback::Playing
                } else {
                    Playback::Paused
                };
            }
            (AppCommand::PauseTour | AppCommand::EndTour, ..) => self.end_tour(),
            (_, _, None) => {}
            (AppCommand::Recover, ..) => effects.push(Effect::Recover),
            (AppCommand::Discard, ..) => effects.push(Effect::ListRecovery),
            (AppCommand::KeepOffer, _, Some(autosave)) => autosave.offer = Some(Offer::Standing),
            (AppCommand::Delete, _, Some(autosave)) => {
                autosave.offer = None;
                effects.push(Effect::DeleteRecovery);
            }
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
        self.hand_over();
        self.controller.receive(given, pasting);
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

    /// Asks for unsaved work to be written now, as it must be before the app ends.
    pub fn save_now(&mut self) {
        let Controller { workspace, effects, .. } = &mut self.controller;
        let own = self.playing.as_mut().map_or(workspace, |playing| &mut playing.own);
        effects.extend(self.autosave.as_mut().map(|autosave| autosave.write(own, Vec::new())));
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

    /// Moves the clock on. [`work`](Self::work) does whatever then falls due.
    pub fn pass(&mut self, time: Millis) {
        match &mut self.playing {
            Some(Playing { player, playback: Playback::Playing, .. }) => player.allow(time),
            playing => {
                if playing.is_none() {
                    self.controller.pass(time);
                }
                if let Some((kiosk, _)) = &mut self.kiosk {
                    kiosk.pass(time);
                }
            }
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
        let kiosk = self.kiosk.as_ref().map(|(kiosk, _)| kiosk.idle_for());
        let own = match &self.playing {
            Some(Playing { playback: Playback::Paused, .. }) => [None, kiosk],
            Some(playing) => [Some(playing.player.idle_for()), None],
            None => [self.controller.idle_for(), kiosk],
        };
        let others = [self.autosave.as_ref().and_then(Autosave::idle_for), self.display.idle_for()];
        let showcase = self.showcase.get().filter(|_| self.workspace().current().is_none());
        own.into_iter().chain(others).chain([showcase.map(Showcase::idle_for)]).flatten().min()
    }

    /// Does what has fallen due, and says whether the budget was enough for all of it.
    pub fn work(&mut self, budget: Budget, scripted: bool) -> bool {
        self.guarded(|app| {
            if app.kiosk.as_ref().is_some_and(|(kiosk, _)| kiosk.is_deserted()) {
                app.attract();
            }
            let is_done = if app.playing.is_some() {
                app.play_tour(budget)
            } else {
                app.controller.work(budget, scripted)
            };
            let Controller { workspace, effects, .. } = &mut app.controller;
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
        // A tour's captions describe what it will find, so it has the same luck every time.
        let fresh = fresh_workspace(self.workspace().profiles(), self.workspace().machine(), 0);
        let shown = self.show(fresh);
        let own = self.playing.take().map_or(shown, |playing| playing.own);
        let player = Player::new(tour.script.clone(), Role::Tour);
        self.playing = Some(Playing { player, playback: Playback::Playing, own });
    }

    /// Shows other programs in a fresh frame, and gives those that were on show.
    fn show(&mut self, workspace: Workspace) -> Workspace {
        self.let_go();
        self.controller.frame.clear();
        self.controller.has_quit = false;
        std::mem::replace(&mut self.controller.workspace, workspace)
    }

    fn play_tour(&mut self, budget: Budget) -> bool {
        let Some(playing) =
            self.playing.as_mut().filter(|playing| playing.playback == Playback::Playing)
        else {
            return true;
        };
        let outcome = playing.player.play(&mut TourPerformer(&mut self.controller), budget);
        if matches!(outcome, Ok(false)) {
            return playing.player.idle_for() > 0;
        }
        if let Some((kiosk, _)) = self.kiosk.as_mut().filter(|(kiosk, _)| kiosk.is_attracting()) {
            kiosk.rest();
            self.start_afresh();
        } else if playing.own.is_in_use() || self.controller.has_quit {
            self.end_tour();
        } else {
            self.hand_over();
        }
        if let Err(error) = outcome {
            if self.kiosk.is_none() {
                self.notify(Message::new("tour-stopped").with("cause", format!("{error:#}")));
            }
            self.controller.effects.push(Effect::Report(error));
        }
        true
    }

    /// Goes back to the user's programs.
    fn end_tour(&mut self) {
        if let Some(playing) = self.playing.take() {
            self.show(playing.own);
        }
    }

    /// Gives the tour's programs to the user, whose earlier work goes under Bring back.
    fn hand_over(&mut self) {
        let Some(playing) = self.playing.take() else { return };
        let Controller { workspace, frame, .. } = &mut self.controller;
        workspace.take_over_from(playing.own);
        // A visitor's touches could not draw while it was on.
        let is_explaining = frame.explaining && self.kiosk.is_none();
        frame.clear();
        frame.explaining = is_explaining;
        let earlier = workspace.kept().next().map(|_| Message::new("before-tour-is-kept"));
        frame.notify(
            [Message::new("over-to-you")]
                .into_iter()
                .chain(earlier)
                .chain(workspace.take_messages()),
        );
    }

    fn start_afresh(&mut self) {
        let own = self.playing.as_ref().map_or(self.workspace(), |playing| &playing.own);
        let fresh = fresh_workspace(own.profiles(), own.machine(), own.machine().seed);
        self.playing = None;
        // It is not let go of first, since it may be what has just panicked.
        self.controller.workspace = fresh;
        self.controller.frame.clear();
        self.open(self.kiosk.as_ref().map(|(_, opening)| opening.clone()).unwrap_or_default());
    }

    /// Builds everything afresh, and plays the next tour of the attract loop.
    fn attract(&mut self) {
        self.start_afresh();
        if let Some(tour) =
            self.kiosk.as_mut().and_then(|(kiosk, _)| kiosk.next_tour(self.tours.len()))
        {
            self.start_tour(&self.tours[tour].clone());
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
            if let Some((kiosk, _)) = &mut self.kiosk {
                kiosk.welcome();
            }
            self.start_afresh();
            T::default()
        })
    }
}
