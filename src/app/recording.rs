//! Recording a tour. What the user does is first written as a line of a script, and it is that
//! line that is carried out, so the script cannot fail to give the same state again.

use std::rc::Rc;

use super::controller::Controller;
use super::fresh_workspace;
use super::playing::TourPerformer;
use crate::content::Message;
use crate::format::Document;
use crate::frame::{self, Command, Hit, Scene};
use crate::life::Budget;
use crate::program::StandIn;
use crate::script::{Input, Origin, Performer, Player, Role, Script, TICK, write};
use crate::ui::{Action, Button, Millis, Modifiers};
use crate::workspace::{Buttons, ScreenPoint};

const HEADING: &str = "# My tour
# The first line is the title. Add captions with lines such as: say \"Watch the middle cell.\"
# A line that says pause waits for Next.
";
/// The clock waits this long after a press, to see whether it is a click.
const CLICK_TIME: Millis = 250;
/// A pointer that has rested this long is worth a line.
const REST_TIME: Millis = 160;

pub struct Recording {
    text: String,
    player: Player,
    /// Time that has passed for the user, and not yet for the script.
    owed: Millis,
    /// The script's time since its last line.
    waited: Millis,
    /// The last `move`, and where the pointer has gone since and for how long it has been there.
    last_move: Option<String>,
    hover: Option<(ScreenPoint, Millis)>,
    /// A press that may yet be a click, and whether it is the second of two.
    press: Option<(Button, Modifiers, bool)>,
    clicks: Buttons,
}

impl Recording {
    /// Goes on in fresh programs, as a tour would begin, with the pattern that was on show.
    pub fn start(controller: &mut Controller) -> Self {
        let workspace = &controller.workspace;
        let mode = workspace.profile().map(|profile| format!("mode {}", profile.name));
        let pattern = workspace
            .program()
            .map(|program| program.hand_over())
            .filter(|document| !document.cells.is_empty());
        let mut fresh = fresh_workspace(workspace.profiles(), workspace.machine(), 0);
        // They read their choices as they start, which must be from the empty disc that a tour has.
        fresh.start_all();
        let own = controller.show(fresh);
        controller.workspace.take_over_from(own);
        let player = Player::new(
            Rc::new(Script::parse("", "").expect("it is empty")),
            Role::Tour { waits: false },
        );
        let (last_move, hover, press, clicks) = Default::default();
        let mut recording = Self {
            text: HEADING.into(),
            player,
            owed: 0,
            waited: 0,
            last_move,
            hover,
            press,
            clicks,
        };
        recording.run(mode, controller);
        if let Some(document) = pattern {
            recording.put(&document, controller);
        }
        recording
    }

    /// Gives the script.
    pub fn finish(mut self, controller: &mut Controller) -> String {
        self.begin_drag(controller);
        if controller.workspace.is_button_down() {
            self.run(Some("release".into()), controller);
        }
        let status = controller.workspace.status();
        self.run(Some(format!("expect population {}", status.population)), controller);
        controller.frame.pointer = controller.frame.onlooker.take().unwrap_or_default();
        self.text
    }

    /// Carries a line out and, unless it fails, writes it down.
    fn run(&mut self, line: Option<String>, controller: &mut Controller) {
        let Some(line) = line else { return };
        // When the tour is played, no panel will be open to take a key.
        let page = controller.frame.page.take();
        match self.player.perform_line(&line, &mut TourPerformer(controller)) {
            Ok(()) if self.waited > 0 => {
                self.text += &format!("wait {}\n{line}\n", std::mem::take(&mut self.waited))
            }
            Ok(()) => self.text += &format!("{line}\n"),
            Err(error) => controller.frame.notify([Message::error(&error)]),
        }
        controller.frame.page = page.filter(|&page| page == frame::Page::Keys);
        // After anything else, the same words may mean another place.
        self.last_move = Some(line).filter(|line| line.starts_with("move "));
    }

    pub fn put(&mut self, document: &Document, controller: &mut Controller) {
        match write::pattern(document) {
            Some(line) => self.run(Some(line), controller),
            None => controller.frame.notify([Message::new("too-large-to-record")]),
        }
    }

    /// Records a command that changes what a tour would show, and gives back any other.
    pub fn command(&mut self, command: Command, controller: &mut Controller) -> Option<Command> {
        self.begin_drag(controller);
        let catalogue = controller.frame.catalogue.clone();
        let line = match command {
            Command::Switch(index) => {
                format!("mode {}", controller.workspace.profiles()[index].name)
            }
            Command::Pick(index) => match (
                catalogue.entries[index].about.name,
                catalogue.entries[index].open(usize::MAX),
            ) {
                (Some(name), _) => format!("pattern {name}"),
                (None, Ok(given)) => write::pattern(&given.document)?,
                (None, Err(_)) => return Some(command),
            },
            Command::StandIn(StandIn::Key(key)) => write::key(key, Modifiers::empty())?,
            _ if !Command::IN_TOURS.contains(&command)
                && !matches!(command, Command::StandIn(_)) =>
            {
                return Some(command);
            }
            _ => {
                let scene = frame::view(&controller.context(Default::default()));
                let control = scene
                    .controls
                    .into_iter()
                    .map(|placed| placed.control)
                    .find(|control| control.command == command);
                let control = control
                    .or_else(|| frame::control(&controller.context(Default::default()), command))?;
                format!("use {}", write::quoted(&control.name))
            }
        };
        self.run(Some(line), controller);
        None
    }

    /// Records whatever part of an input is for the program.
    pub fn input(&mut self, input: Input, scene: &Scene, controller: &mut Controller) {
        let (at, hit) = (scene.on_screen(input.at), scene.hit(input.at));
        let is_dragging = self.press.is_some() || controller.workspace.is_button_down();
        match (input.action, hit) {
            (Action::Key(key), _) if controller.workspace.current().is_some() => {
                self.begin_drag(controller);
                self.come_to_rest(controller);
                self.run(write::key(key, input.modifiers), controller);
            }
            (Action::Press(_), Hit::Follower(index)) => {
                self.run(
                    Some(format!("compare {}", controller.workspace.profiles()[index].name)),
                    controller,
                );
            }
            (Action::Press(button), Hit::Screen) if !is_dragging => {
                self.move_to(at, controller);
                let asks = controller.frame.explaining && matches!(input.origin, Origin::Touch(_));
                if let Some((program, profile)) = controller
                    .workspace
                    .program()
                    .zip(controller.workspace.profile())
                    .filter(|_| !asks)
                {
                    let click = (button, at.pixel(program.screen()), controller.clock + self.owed);
                    self.press = Some((
                        button,
                        input.modifiers,
                        self.clicks.is_second_click(click, profile.double_click),
                    ));
                    self.owed = 0;
                }
            }
            (Action::Release(_), _) => match self.press.take() {
                Some((button, modifiers, is_second)) => {
                    self.run(Some(write::mouse("click", button, modifiers, is_second)), controller)
                }
                None => self.run(is_dragging.then(|| "release".into()), controller),
            },
            (Action::Move, _) if is_dragging => {
                let line = write::move_to(at, &TourPerformer(controller).context());
                if line != self.last_move {
                    self.begin_drag(controller);
                    self.move_to(at, controller);
                }
            }
            (Action::Move, _) => self.hover = (hit == Hit::Screen).then_some((at, 0)),
            _ => {}
        }
    }

    fn move_to(&mut self, at: ScreenPoint, controller: &mut Controller) {
        self.hover = None;
        let line = write::move_to(at, &TourPerformer(controller).context());
        self.run(line.filter(|line| Some(line) != self.last_move.as_ref()), controller);
    }

    fn come_to_rest(&mut self, controller: &mut Controller) {
        if let Some((at, _)) = self.hover {
            self.move_to(at, controller);
        }
    }

    /// Takes a press that is waiting as the start of something longer than a click.
    fn begin_drag(&mut self, controller: &mut Controller) {
        let line = self.press.take().map(|(button, modifiers, is_second)| {
            write::mouse("press", button, modifiers, is_second)
        });
        self.run(line, controller);
    }

    pub fn pass(&mut self, time: Millis) {
        const BACKLOG: Millis = 500;
        self.owed = self.owed.min(BACKLOG) + time;
        if let Some((_, rested)) = &mut self.hover {
            *rested += time;
        }
    }

    /// Moves the script's clock on in its own ticks, and says whether the budget was enough.
    pub fn work(&mut self, controller: &mut Controller, budget: Budget) -> bool {
        if self.press.is_some() && self.owed < CLICK_TIME {
            return true;
        }
        self.begin_drag(controller);
        if self.hover.is_some_and(|(_, rested)| rested >= REST_TIME) {
            self.come_to_rest(controller);
        }
        while TourPerformer(controller).settle(budget) {
            if self.owed < TICK {
                return true;
            }
            (self.owed, self.waited) = (self.owed - TICK, self.waited + TICK);
            controller.pass(TICK);
        }
        false
    }

    pub fn idle_for(&self, controller: &Controller) -> Option<Millis> {
        let is_waiting = self.press.is_some() || self.hover.is_some();
        if is_waiting {
            Some(TICK)
        } else {
            controller.idle_for().map(|time| time.next_multiple_of(TICK).saturating_sub(self.owed))
        }
    }
}
