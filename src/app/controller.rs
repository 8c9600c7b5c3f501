//! The workspace and its frame together, and carrying out the frame's commands on them.

use std::rc::Rc;

use super::route::{self, Actor, Situation};
use super::{Effect, link};
use crate::content::Message;
use crate::format::{self, Document, Format};
use crate::frame::{
    self, About, AppCommand, Catalogue, Command, Conditions, Context, FrameState, Hit, Page,
    Pasting, Place, Scroller, Setup, Shelf, Window,
};
use crate::gfx::{Point, WindowPoint};
use crate::life::Budget;
use crate::program::{Order, Report, Scaling, Wheel};
use crate::script::Input;
use crate::ui::{Action, Key, Millis};
use crate::workspace::{Given, Workspace};

/// What a wheel, a touch pad or a pinch asks for.
#[derive(Clone, Copy, Debug)]
pub enum Roll {
    /// That many notches of a wheel away from the user. They zoom a program, and scroll the frame.
    Notches(i32),
    /// That many of the window's pixels right and down.
    Scroll(WindowPoint),
}

pub struct Controller {
    pub setup: Rc<Setup>,
    pub workspace: Workspace,
    pub frame: FrameState,
    pub window: Window,
    pub effects: Vec<Effect>,
    pub clock: Millis,
    /// Whether the user has left the program.
    pub has_quit: bool,
    /// How many times Surprise me has been asked for.
    surprises: usize,
    /// Whether the user has been told that the pattern has met an edge.
    has_met_edge: bool,
}

impl Controller {
    pub fn new(setup: Setup, workspace: Workspace, window: Window) -> Self {
        let (setup, frame, effects) = (Rc::new(setup), FrameState::default(), Vec::new());
        let mut controller = Self {
            setup,
            workspace,
            frame,
            window,
            effects,
            clock: 0,
            has_quit: false,
            surprises: 0,
            has_met_edge: false,
        };
        controller.look_for_patterns();
        controller
    }

    pub fn context(&self, conditions: Conditions) -> Context<'_> {
        let Self { workspace, frame, setup, window, .. } = self;
        Context { workspace, state: frame, setup, conditions, window: *window, is_english: false }
    }

    /// Gives one input to the program or the frame, and gives any command that it picks.
    pub fn input(
        &mut self,
        input: Input,
        actor: Actor,
        mut situation: Situation,
        conditions: Conditions,
    ) -> Option<Command> {
        if let (Action::Press(_), Hit::Follower(index), Actor::Operator) =
            (input.action, situation.scene.hit(input.at), actor)
        {
            self.workspace.compare(Some(index));
            situation = Situation::new(&self.context(conditions), input);
        }
        let command = route::route(input, actor, &situation, &mut self.frame, &mut self.workspace);
        self.follow_workspace();
        command
    }

    /// Puts the focus on a list that has been opened with a key, since it will be worked with keys.
    pub fn focus_first(&mut self) {
        let scene = frame::view(&self.context(Conditions::default()));
        self.frame.focus =
            frame::next_focus(&scene, None, Key::Tab).filter(|_| self.frame.page.is_some());
    }

    /// Shows other programs in a fresh frame, and gives those that were on show.
    pub fn show(&mut self, workspace: Workspace) -> Workspace {
        self.workspace.let_go();
        self.frame.clear();
        (self.has_quit, self.surprises, self.has_met_edge) = (false, 0, false);
        std::mem::replace(&mut self.workspace, workspace)
    }

    /// Runs the pattern on show as large as it can be seen well or, if there is none, another.
    /// A machine that is starting up is left to do so.
    pub fn set_going(&mut self) {
        if self.workspace.status().in_shell {
            return;
        } else if self.workspace.status().population == 0 {
            return self.surprise();
        }
        let chosen = self.frame.chosen(&self.workspace);
        self.workspace.act(|program, now| {
            if let Some((about, bounds)) = chosen
                .zip(program.hand_over().cells.bounds())
                .filter(|_| program.status().generation == 0)
            {
                program.show(about.room(bounds), Scaling::Largest);
            }
            program.obey(Order::Play, now);
        });
    }

    pub fn roll(&mut self, at: WindowPoint, roll: Roll, actor: Actor, conditions: Conditions) {
        let context = self.context(conditions);
        let (scene, notch) = (frame::view(&context), context.layout().px(60.0));
        let on_screen = scene.hit(Place::Window(at)) == Hit::Screen && actor == Actor::Operator;
        if let Some(screen) =
            self.workspace.program().filter(|_| on_screen).map(|program| program.screen())
        {
            let wheel = match roll {
                Roll::Notches(notches) => Wheel::Zoom(notches),
                Roll::Scroll(by) => {
                    let scaled = |pixels: i32| {
                        (pixels as f32 * screen.width as f32 / scene.screen.width as f32).round()
                            as i32
                    };
                    Wheel::Scroll(Point::new(scaled(by.x), scaled(by.y)))
                }
            };
            let at = scene.on_screen(Place::Window(at)).pixel(screen);
            self.workspace.act(|program, _| program.roll(at, wheel));
        } else if let Some(list) = scene.scroller_at(at) {
            let by = match roll {
                Roll::Notches(notches) => -notches.saturating_mul(notch),
                Roll::Scroll(by) => by.y,
            };
            self.frame.scroll_to(list.id, list.offset.saturating_add(by));
        }
    }

    pub fn carry_out(&mut self, command: Command) -> Option<AppCommand> {
        let was_open = self.frame.page;
        if was_open.is_some_and(|page| !command.keeps_open(page)) {
            self.frame.open(None);
        }
        match command {
            Command::Home => self.rearrange(Workspace::go_home),
            Command::Switch(program) => self.rearrange(|workspace| workspace.switch(program)),
            Command::Play if self.workspace.status().running => self.order(Order::Stop, "stop"),
            Command::Play => self.order(Order::Play, "play"),
            Command::StepOn => self.order(Order::Step, "step"),
            Command::Clear => self.order(Order::Clear, "clear"),
            Command::StepBack => self.rearrange(Workspace::step_back),
            Command::Undo => self.rearrange(Workspace::undo),
            Command::Surprise => self.surprise(),
            Command::Find => self.workspace.find_cells(),
            Command::Explain => self.frame.explaining = !self.frame.explaining,
            Command::Compare if self.workspace.is_comparing() => self.workspace.stop_comparing(),
            Command::Compare => {
                self.rearrange(|workspace| workspace.compare(None));
                if self.workspace.status().population == 0 && self.frame.stopwatch.is_none() {
                    self.frame.notify([Message::new("about-compare")]);
                }
            }
            Command::Stopwatch => {
                self.frame.stopwatch = self.frame.stopwatch.is_none().then(Default::default)
            }
            Command::LimitFlashing => self.frame.preferences.limits_flashing ^= true,
            Command::Turbo => self.workspace.toggle_turbo(),
            Command::SwitchOn => self.rearrange(Workspace::switch_on),
            Command::StandIn(stand_in) => self.workspace.use_stand_in(stand_in),

            Command::Open(page) if was_open == Some(page) => {}
            Command::Open(Page::Patterns) => self.open_picker(Shelf::StartHere),
            Command::Open(page @ Page::TakeHome) => {
                self.frame.qr_code =
                    self.address_of_beginning().and_then(|address| frame::qr_code(&address));
                self.frame.open(Some(page));
            }
            Command::Open(page) => self.frame.open(Some(page)),
            Command::ClosePanel => {}
            Command::Shelf(shelf) => {
                self.frame.open(Some(Page::Patterns));
                self.frame.shelf = shelf;
            }
            Command::Pick(index) => _ = self.pick(index),
            Command::BringBack(id) => self.rearrange(|workspace| workspace.bring_back(id)),
            Command::Language(index) => self.frame.preferences.language = index,
            Command::LargeText => self.frame.preferences.large_text ^= true,
            Command::Tube => self.frame.preferences.is_tube_switched ^= true,

            Command::OpenFile if self.setup.is_web => self.effects.push(Effect::ChooseFile),
            Command::OpenFile => self.open_picker(Shelf::Files),
            Command::Save => {
                self.effects.extend(self.shared_pattern().map(Box::new).map(Effect::SavePattern))
            }
            Command::SaveTable => {
                let table = self.workspace.measure().map(|measure| measure.curve().csv());
                self.effects.extend(table.map(Effect::SaveTable))
            }
            Command::SaveGraph => self.effects.push(Effect::SaveGraph),
            Command::Picture => self.effects.push(Effect::SavePicture),
            Command::Animation => self.effects.push(Effect::ToggleRecording),
            Command::FullScreen => self.effects.push(Effect::ToggleFullScreen),
            Command::Copy => self.copy(),
            Command::CopyLink => self.copy_link(),
            Command::Paste(pasting) => self.effects.push(Effect::Paste(pasting)),
            Command::App(command) => return Some(command),
        }
        if matches!(command, Command::Home | Command::Switch(_) | Command::Pick(_)) {
            self.frame.scroll_to(Scroller::Main, 0);
        }
        None
    }

    /// Changes the program or its pattern, and shows whatever is said of that in place of older
    /// news.
    pub fn rearrange(&mut self, change: impl FnOnce(&mut Workspace)) {
        change(&mut self.workspace);
        self.frame.notify(self.workspace.take_messages());
    }

    /// Gives the program's own command, and says how it was given in its day.
    fn order(&mut self, order: Order, name: &str) {
        self.workspace.order(order);
        let how = self
            .workspace
            .profile()
            .map(|profile| Message::named(format!("how-to-{name}-{}", profile.name)));
        self.frame.notify(how);
    }

    /// Puts in a pattern, and keeps its label on show for as long as it is there.
    pub fn put(&mut self, given: Given) {
        let (about, before) = (About::of(&given), self.workspace.subject());
        self.rearrange(|workspace| workspace.put(given));
        if self.workspace.subject() != before {
            self.frame.about = Some((about, self.workspace.subject()));
        }
    }

    pub fn receive(&mut self, given: Given, pasting: Pasting) {
        self.frame.open(None);
        match pasting {
            Pasting::Into if self.workspace.current().is_some() => {
                self.rearrange(|workspace| workspace.place(given.document))
            }
            _ => self.put(given),
        }
    }

    fn look_for_patterns(&mut self) {
        self.frame.catalogue =
            Rc::new(Catalogue::new(&self.setup.content.exhibit, &self.setup.data));
    }

    fn open_picker(&mut self, wanted: Shelf) {
        self.look_for_patterns();
        self.frame.open(Some(Page::Patterns));
        let shelves: Vec<_> =
            frame::shelves(&self.context(Conditions::default())).map(|(shelf, _)| shelf).collect();
        self.frame.shelf = if shelves.contains(&wanted) {
            wanted
        } else {
            shelves.first().copied().unwrap_or(wanted)
        };
    }

    /// Says whether the pattern could be read.
    fn pick(&mut self, index: usize) -> bool {
        let outcome = self.frame.catalogue.entries[index].open(self.workspace.machine().memory);
        outcome
            .map(|given| self.put(given))
            .map_err(|error| self.frame.notify([Message::error(&error)]))
            .is_ok()
    }

    /// Runs the next pattern from Start here, as large as it can be seen well.
    fn surprise(&mut self) {
        if self.workspace.current().is_none() {
            self.workspace.switch(self.surprises % self.workspace.profiles().len());
        }
        let catalogue = self.frame.catalogue.clone();
        let choices = Some(catalogue.shelf(Shelf::StartHere)).filter(|choices| !choices.is_empty());
        let choices = choices.unwrap_or_else(|| Vec::from_iter(catalogue.find("r-pentomino")));
        let index = choices[self.surprises % choices.len()];
        self.surprises += 1;
        if self.pick(index) {
            self.frame.notify([]);
            if self.workspace.status().population > 0 {
                self.set_going();
            }
        }
    }

    /// The pattern on show, with nothing that only its own program would understand.
    fn shared_pattern(&self) -> Option<Document> {
        let document = self.workspace.program()?.hand_over();
        Some(Document { kind: None, settings: Default::default(), start: None, ..document })
    }

    /// The link to the pattern on show as it was before it ran, on the curator's copy of the page.
    fn address_of_beginning(&self) -> Option<String> {
        let (work, page) = (self.workspace.beginning()?, self.setup.content.exhibit.link.as_ref()?);
        let language = &self.context(Conditions::default()).language().code;
        let fragment = link::fragment(work.program, &work.document, Some(language)).ok()?;
        Some(link::address(page, &fragment))
    }

    fn copy(&mut self) {
        let Some(document) = self.shared_pattern() else { return };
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

    fn copy_link(&mut self) {
        let (Some(page), Some(profile), Some(document)) =
            (self.setup.page(), self.workspace.profile(), self.shared_pattern())
        else {
            return;
        };
        // Whoever opens it reads the frame in their own language.
        let message = match link::fragment(profile.name, &document, None) {
            Ok(fragment) => {
                self.effects.push(Effect::Copy(link::address(page, &fragment)));
                Message::new("copied-link")
            }
            Err(error) => Message::error(&error),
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
        self.workspace.surveys = self.frame.explaining || self.frame.page == Some(Page::Graph);
        let is_done = self.workspace.work(budget, scripted);
        self.follow_workspace();
        is_done
    }

    pub fn idle_for(&self) -> Option<Millis> {
        self.frame.idle_for().into_iter().chain(self.workspace.idle_for()).min()
    }

    /// Acts on whatever the workspace has newly said.
    fn follow_workspace(&mut self) {
        let mut messages = self.workspace.take_messages();
        let has_met_edge = self.workspace.status().met_edge;
        if has_met_edge && !self.has_met_edge {
            messages.extend(
                self.workspace
                    .profile()
                    .map(|profile| Message::new("met-edge").with("program", profile.title)),
            );
        }
        self.has_met_edge = has_met_edge;
        for report in self.workspace.take_reports() {
            match report {
                Report::Quit => self.has_quit = true,
                Report::Beep => {
                    self.frame.flash();
                    self.effects.push(Effect::Bell);
                }
                Report::Dropped(wanted) => {
                    messages.push(Message::new("rule-dropped").with("rule", wanted.to_string()))
                }
                Report::ClosedTube => messages.push(Message::new("closed-tube")),
                Report::Changed(..) => {}
            }
        }
        if !messages.is_empty() {
            self.frame.notify(messages);
        }
    }
}
