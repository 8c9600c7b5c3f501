//! What the frame can be asked to do, and the label, key and state of each command's control.

use super::{Context, Offer, Playback};
use crate::content::Message;
use crate::format::library::{self, Group};
use crate::program::StandIn;
use crate::ui::{Key, Modifiers};
use crate::workspace::{Work, Worth};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Page {
    Guide,
    Patterns(Group),
    Tours,
    BringBack,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Command {
    /// Opens a panel at this page, or closes it if it is open there.
    Open(Page),
    ClosePanel,
    Switch(usize),
    Explain,
    StepBack,
    Undo,
    Turbo,
    Picture,
    Animation,
    FullScreen,
    Copy,
    Paste,
    /// By position in the library.
    Pick(usize),
    /// By the id of the work.
    BringBack(u64),
    StandIn(StandIn),
    App(AppCommand),
}

/// The commands that a tour cannot give.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum AppCommand {
    StartTour(usize),
    PauseTour,
    EndTour,
    Recover,
    /// Asks whether to delete the work on offer.
    Discard,
    Delete,
    KeepOffer,
}

impl Command {
    /// Whether it leaves everything as it is: an open panel, and a tour that is playing.
    pub fn only_looks_on(self) -> bool {
        matches!(
            self,
            Self::Picture
                | Self::Animation
                | Self::FullScreen
                | Self::App(AppCommand::PauseTour | AppCommand::EndTour)
        )
    }
}

/// A function key, and whether Shift is held with it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct HotKey(u8, bool);

impl HotKey {
    /// The key that switches to the program at this position.
    pub fn of_program(index: usize) -> Self {
        Self(2 + index as u8, false)
    }

    pub fn key(self) -> Key {
        Key::Function(self.0)
    }
}

impl std::fmt::Display for HotKey {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}F{}", if self.1 { "Shift+" } else { "" }, self.0)
    }
}

#[derive(Clone, PartialEq, Debug)]
pub struct Control {
    pub label: String,
    pub hot_key: Option<HotKey>,
    pub command: Command,
    pub enabled: bool,
    /// Whether what it switches is on.
    pub lit: bool,
}

impl Control {
    pub fn new(label: impl Into<String>, command: Command) -> Self {
        Self { label: label.into(), hot_key: None, command, enabled: true, lit: false }
    }

    pub fn lit(self, lit: bool) -> Self {
        Self { lit, ..self }
    }

    fn key(self, number: u8) -> Self {
        Self { hot_key: Some(HotKey(number, false)), ..self }
    }

    fn shift_key(self, number: u8) -> Self {
        Self { hot_key: Some(HotKey(number, true)), ..self }
    }

    fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }
}

/// The frame's own buttons.
pub fn toolbar(context: &Context) -> Vec<Control> {
    let Context { workspace, state, setup, conditions, .. } = context;
    let profile = workspace.profile();
    let in_program = |label, command| Control::new(label, command).enabled(profile.is_some());
    let opens = |label, wanted: Page| {
        let open = state
            .page
            .filter(|page| std::mem::discriminant(page) == std::mem::discriminant(&wanted));
        Control::new(label, Command::Open(open.unwrap_or(wanted))).lit(open.is_some())
    };
    let mut controls = vec![opens("Guide", Page::Guide).key(1)];
    controls.extend(workspace.profiles().iter().enumerate().map(|(index, own)| {
        Control::new(own.title, Command::Switch(index))
            .key(HotKey::of_program(index).0)
            .lit(workspace.current() == Some(index))
    }));
    controls.extend([
        opens("Patterns", Page::Patterns(Group::Others)).key(5),
        in_program("Explain", Command::Explain).key(6).lit(state.explaining),
        in_program("Step back", Command::StepBack).key(7),
        match conditions.tour {
            None => opens("Tours", Page::Tours).enabled(!setup.tours.is_empty()),
            Some(playback) => Control::new("Pause", Command::App(AppCommand::PauseTour))
                .lit(playback == Playback::Paused),
        }
        .key(8),
    ]);
    if !setup.kiosk {
        controls.extend([
            in_program("PNG", Command::Picture).key(9),
            in_program("GIF", Command::Animation).key(10).lit(state.recording),
            Control::new("Full screen", Command::FullScreen).key(11),
        ]);
    }
    let has_turbo = profile.is_some_and(|profile| profile.has_turbo);
    controls.push(
        Control::new("Turbo", Command::Turbo)
            .key(12)
            .enabled(has_turbo)
            .lit(has_turbo && workspace.is_turbo()),
    );
    if !setup.kiosk {
        controls.push(in_program("Copy RLE", Command::Copy).shift_key(5));
        controls.push(Control::new("Paste RLE", Command::Paste).shift_key(6));
    }
    controls.push(
        opens("Bring back", Page::BringBack)
            .shift_key(7)
            .enabled(workspace.kept().next().is_some()),
    );
    controls
        .push(Control::new("Undo edit", Command::Undo).shift_key(9).enabled(workspace.can_undo()));
    controls
}

/// The buttons that change with the program, or with a tour.
pub fn stand_ins(context: &Context) -> Vec<Control> {
    if context.conditions.tour.is_some() {
        return vec![Control::new("End tour", Command::App(AppCommand::EndTour)).shift_key(8)];
    }
    let stand_ins = context.workspace.profile().into_iter().flat_map(|profile| profile.stand_ins);
    stand_ins
        .map(|&(label, stand_in)| {
            Control::new(label, Command::StandIn(stand_in))
                .lit(context.workspace.is_latched(stand_in))
        })
        .collect()
}

/// The answers to the offer of recovered work, while it stands.
pub fn offer_answers(context: &Context) -> Vec<Control> {
    let answer = |label, command| Control::new(label, Command::App(command));
    match &context.conditions.offer {
        None => Vec::new(),
        Some(Offer::Standing) => vec![
            answer("Recover it", AppCommand::Recover).shift_key(1),
            answer("Discard it", AppCommand::Discard).shift_key(2),
        ],
        Some(Offer::Deleting(_)) => vec![
            answer("Keep it", AppCommand::KeepOffer).shift_key(1),
            answer("Delete for good", AppCommand::Delete).shift_key(3),
        ],
    }
}

/// What the open panel offers.
pub fn entries(context: &Context) -> Vec<Control> {
    match context.state.page {
        None | Some(Page::Guide) => Vec::new(),
        Some(Page::Patterns(group)) => {
            let all = library::all().iter().enumerate();
            all.filter(|(_, lifeform)| lifeform.group == group)
                .map(|(index, lifeform)| Control::new(lifeform.title, Command::Pick(index)))
                .collect()
        }
        Some(Page::Tours) => {
            let start = |index| Command::App(AppCommand::StartTour(index));
            let tours = context.setup.tours.iter().enumerate();
            tours.map(|(index, title)| Control::new(title, start(index))).collect()
        }
        Some(Page::BringBack) => {
            let label =
                |work| context.setup.content.say(&describe(work, context.workspace.profiles()));
            let works = context.workspace.kept();
            works.map(|work| Control::new(label(work), Command::BringBack(work.id))).collect()
        }
    }
}

/// What a piece of work is called in a list.
pub fn describe(work: &Work, profiles: &[&crate::program::Profile]) -> Message {
    let profile = profiles.iter().find(|profile| profile.name == work.program);
    Message::new(if work.worth == Worth::Draft { "draft" } else { "work" })
        .with("program", profile.map_or(work.program, |profile| profile.title))
        .with("population", work.population)
        .with("generation", work.document.generation)
}

/// What a function key does, whether or not its control is on show.
pub fn command_for_key(context: &Context, key: Key, modifiers: Modifiers) -> Option<Command> {
    // Alt+F4 belongs to the program.
    let (Key::Function(number), false) = (key, modifiers.contains(Modifiers::ALT)) else {
        return None;
    };
    let pressed = Some(HotKey(number, modifiers.contains(Modifiers::SHIFT)));
    let mut controls =
        [toolbar, stand_ins, offer_answers].into_iter().flat_map(|list| list(context));
    controls
        .find(|control| control.hot_key == pressed && control.enabled)
        .map(|control| control.command)
}
