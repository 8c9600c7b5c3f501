//! The label, icon, function key and state of each command's control.

use super::icons::{self, Icon};
use super::{AppCommand, Command, Context, Offer, Page, Pasting, Playback};
use crate::content::Message;
use crate::gfx::Glass;
use crate::program::{Profile, StandIn};
use crate::ui::{Button, Key, Modifiers};
use crate::workspace::{Work, Worth};

/// A function key, and whether Shift is held with it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct HotKey(u8, bool);

impl HotKey {
    pub fn label(self, context: &Context) -> String {
        let shift = if self.1 { key_label(context, "Shift") + "+" } else { String::new() };
        format!("{shift}F{}", self.0)
    }
}

/// Where two commands share a key, at most one has a control at any time.
const HOT_KEYS: &[(HotKey, Command)] = &[
    (HotKey(1, false), Command::Open(Page::Guide)),
    (HotKey(2, false), Command::Switch(0)),
    (HotKey(3, false), Command::Switch(1)),
    (HotKey(4, false), Command::Switch(2)),
    (HotKey(5, false), Command::Open(Page::Patterns)),
    (HotKey(6, false), Command::Explain),
    (HotKey(7, false), Command::StepBack),
    (HotKey(8, false), Command::Open(Page::Tours)),
    (HotKey(8, false), Command::App(AppCommand::PauseTour)),
    (HotKey(9, false), Command::Picture),
    (HotKey(10, false), Command::Animation),
    (HotKey(11, false), Command::FullScreen),
    (HotKey(12, false), Command::Turbo),
    (HotKey(1, true), Command::App(AppCommand::Recover)),
    (HotKey(1, true), Command::App(AppCommand::KeepOffer)),
    (HotKey(2, true), Command::App(AppCommand::Discard)),
    (HotKey(3, true), Command::App(AppCommand::Delete)),
    (HotKey(4, true), Command::Open(Page::More)),
    (HotKey(5, true), Command::Copy),
    (HotKey(6, true), Command::Paste(Pasting::Instead)),
    (HotKey(7, true), Command::Open(Page::BringBack)),
    (HotKey(8, true), Command::App(AppCommand::EndTour)),
    (HotKey(9, true), Command::Undo),
    (HotKey(10, true), Command::Paste(Pasting::Into)),
    (HotKey(11, true), Command::Compare),
];

#[derive(Clone, PartialEq, Debug)]
pub struct Control {
    pub command: Command,
    pub label: String,
    /// Its label in English, by which scripts know it.
    pub name: String,
    pub icon: Option<Icon>,
    pub hot_key: Option<HotKey>,
    pub enabled: bool,
    /// Whether what it switches is on.
    pub lit: bool,
}

impl Control {
    pub fn new(command: Command, label: impl Into<String>, name: impl Into<String>) -> Self {
        let hot_key = HOT_KEYS.iter().find(|(_, own)| *own == command).map(|&(key, _)| key);
        Self {
            command,
            label: label.into(),
            name: name.into(),
            icon: None,
            hot_key,
            enabled: true,
            lit: false,
        }
    }

    pub fn saying(context: &Context, command: Command, message: &Message) -> Self {
        let content = &context.setup.content;
        Self::new(command, context.say(message), content.say(&content.english, message))
    }

    pub fn lit(self, lit: bool) -> Self {
        Self { lit, ..self }
    }

    fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }
}

/// What this language calls a key or a button, which is often the same.
fn key_label(context: &Context, name: &str) -> String {
    let id = format!("key-{}", name.to_lowercase().replace(' ', "-"));
    context.language().say(&Message::named(id)).unwrap_or_else(|| name.to_owned())
}

pub fn stand_in(context: &Context, name: &str, stand_in: StandIn) -> Control {
    Control::new(Command::StandIn(stand_in), key_label(context, name), name)
        .lit(context.workspace.is_latched(stand_in))
}

/// The stand-ins that are always on show: each mouse button, and Escape if there is only one.
pub fn main_stand_ins(context: &Context) -> Vec<Control> {
    let all = context.workspace.profile().map_or(&[][..], |profile| profile.stand_ins);
    let buttons = all.iter().filter(|(_, stand_in)| matches!(stand_in, StandIn::Button(_))).count();
    let with_icon = |&(name, own): &(&str, StandIn)| {
        let icon = match own {
            StandIn::Button(Button::Middle) => icons::MIDDLE_BUTTON,
            StandIn::Button(_) => icons::RIGHT_BUTTON,
            StandIn::Key(Key::Escape) if buttons == 1 => icons::ESCAPE,
            _ => return None,
        };
        Some(Control { icon: Some(icon), ..stand_in(context, name, own) })
    };
    all.iter().filter_map(with_icon).collect()
}

/// What a piece of work is called in a list.
pub fn describe(work: &Work, profiles: &[&Profile]) -> Message {
    let profile = profiles.iter().find(|profile| profile.name == work.program);
    Message::new(if work.worth == Worth::Draft { "draft" } else { "work" })
        .with("program", profile.map_or(work.program, |profile| profile.title))
        .with("population", work.population)
        .with("generation", work.document.generation)
}

/// `None` if this frame does not offer the command, or if its control belongs to a list.
pub fn control(context: &Context, command: Command) -> Option<Control> {
    let Context { workspace, state, setup, conditions, .. } = context;
    let plain = |id| Control::saying(context, command, &Message::new(id));
    let with = |id, icon| Control { icon: Some(icon), ..plain(id) };
    let in_program = |id, icon| with(id, icon).enabled(workspace.current().is_some());
    let opens = |id, icon, page| with(id, icon).lit(state.page == Some(page));
    let reaches_host = !setup.kiosk;
    let watched = context.watched();
    let is_free = watched.is_none() && !conditions.is_recording;
    // What is being measured or asked for is the use of the program's own commands.
    let is_unaided = state.stopwatch.is_some()
        || matches!(watched, Some(Playback::Task { is_unaided: true, .. }));
    let shortcut = |id, icon| with(id, icon).enabled(workspace.current().is_some() && !is_unaided);
    Some(match command {
        Command::Home => with("home", icons::HOME),
        Command::Switch(index) => {
            let title = workspace.profiles().get(index)?.title;
            Control::new(command, title, title)
                .lit(workspace.current() == Some(index) && !workspace.is_comparing())
        }
        Command::Play if workspace.status().running => shortcut("pause", icons::PAUSE),
        Command::Play => shortcut("play", icons::PLAY),
        Command::StepOn => shortcut("step-on", icons::STEP_ON),
        Command::StepBack => in_program("step-back", icons::STEP_BACK),
        Command::Clear => shortcut("clear-all", icons::CLEAR),
        Command::Undo => with("undo-edit", icons::UNDO).enabled(workspace.can_undo()),
        Command::Surprise => with("surprise-me", icons::SURPRISE),
        Command::Find => with("find-cells", icons::FIND).enabled(workspace.status().population > 0),
        Command::Explain => in_program("explain", icons::EXPLAIN).lit(state.explaining),
        Command::Turbo if workspace.profile().is_some_and(|profile| profile.has_turbo) => {
            with("turbo", icons::TURBO).lit(workspace.is_turbo())
        }
        Command::Open(page @ Page::Guide) => opens("guide", icons::GUIDE, page),
        Command::Open(page @ Page::History) => opens("history", icons::HISTORY, page),
        Command::Open(page @ Page::Graph) if workspace.current().is_some() => {
            opens("graph", icons::GRAPH, page).enabled(workspace.measure().is_some())
        }
        Command::SaveTable if reaches_host => with("save-table", icons::SAVE),
        Command::SaveGraph if reaches_host => with("save-graph", icons::PICTURE),
        Command::Open(page @ Page::Patterns) => opens("patterns", icons::PATTERNS, page),
        Command::Open(page @ Page::Tours) if is_free && !setup.tours.is_empty() => {
            opens("tours", icons::TOURS, page)
        }
        Command::Open(page @ Page::Challenges) if is_free && !setup.challenges.is_empty() => {
            opens("challenges", icons::CHALLENGES, page)
        }
        Command::Compare if workspace.profiles().len() > 1 => {
            with("compare", icons::COMPARE).lit(workspace.is_comparing())
        }
        Command::Stopwatch if workspace.profiles().len() > 1 => {
            with("stopwatch", icons::STOPWATCH).lit(state.stopwatch.is_some())
        }
        Command::LimitFlashing if !conditions.must_limit_flashing => {
            with("limit-flashing", icons::LIMIT_FLASHING).lit(state.preferences.limits_flashing)
        }
        Command::Open(page @ Page::BringBack) if !conditions.is_recording => {
            opens("bring-back", icons::BRING_BACK, page).enabled(workspace.kept().next().is_some())
        }
        Command::Open(page @ Page::Keys) => {
            opens("keys", icons::KEYS, page).enabled(workspace.current().is_some())
        }
        Command::Open(page @ Page::More) => opens("more", icons::MORE, page),
        Command::Open(page @ Page::Languages) if setup.content.languages.len() > 1 => {
            opens("language", icons::LANGUAGE, page)
        }
        Command::Open(page @ Page::TakeHome) if setup.content.exhibit.link.is_some() => {
            opens("take-it-home", icons::PHONE, page)
                .enabled(workspace.beginning().is_some_and(|work| work.population > 0))
        }
        Command::ClosePanel => with("close-panel", icons::CLOSE),
        Command::Language(index) => {
            let name = setup.content.languages.get(index)?.name();
            Control::new(command, &name, &name).lit(state.preferences.language == index)
        }
        Command::LargeText => {
            with("large-text", icons::LARGE_TEXT).lit(state.preferences.large_text)
        }
        Command::SwitchOn => in_program("switch-on", icons::POWER),
        Command::Tube => with("tube", icons::TUBE).lit(context.glass() == Glass::Tube),
        Command::OpenFile if reaches_host => with("open", icons::OPEN),
        Command::Save if reaches_host => in_program("save", icons::SAVE),
        Command::Picture if reaches_host => in_program("png", icons::PICTURE),
        Command::Animation if reaches_host => in_program("gif", icons::FILM).lit(state.recording),
        Command::FullScreen if reaches_host => with("full-screen", icons::FULL_SCREEN),
        Command::Copy if reaches_host => in_program("copy-rle", icons::COPY),
        Command::CopyLink if reaches_host && setup.page().is_some() => {
            in_program("copy-link", icons::LINK)
        }
        Command::Paste(Pasting::Instead) if reaches_host => with("paste-rle", icons::PASTE),
        Command::Paste(Pasting::Into) if reaches_host && !conditions.is_recording => {
            in_program("paste-into", icons::PLACE)
        }
        Command::App(command) => match (command, watched, &conditions.offer) {
            // It keeps its name while it is paused, since a script presses it again to go on.
            (AppCommand::PauseTour, Some(Playback::Paused), _) => {
                Control { name: plain("pause").name, ..with("resume", icons::PLAY) }
            }
            (AppCommand::PauseTour, Some(Playback::Playing), _) => with("pause", icons::PAUSE),
            // It stays once it has been used, so that a second touch does not land on Show me.
            (AppCommand::Hint, Some(Playback::Task { hint: Some(shown), .. }), _) => {
                with("hint", icons::HINT).lit(shown.is_some())
            }
            (AppCommand::ShowMe, Some(Playback::Task { .. }), _) => with("show-me", icons::PLAY),
            (AppCommand::Back, Some(Playback::Task { .. }), _) => with("try-again", icons::UNDO),
            (AppCommand::Back, Some(_), _) => with("back", icons::BACK),
            (
                AppCommand::Next,
                Some(Playback::Playing | Playback::Paused | Playback::Waiting),
                _,
            ) => with("next", icons::NEXT),
            (AppCommand::Record, None, _) if conditions.is_recording => {
                with("stop-recording", icons::STOP)
            }
            (AppCommand::Record, None, _) if reaches_host => with("record-a-tour", icons::RECORD),
            (AppCommand::EndTour, Some(_), _) => {
                with(if conditions.is_challenge { "leave" } else { "end-tour" }, icons::STOP)
            }
            (AppCommand::Recover, _, Some(Offer::Standing)) => {
                with("recover-it", icons::BRING_BACK)
            }
            (AppCommand::Discard, _, Some(Offer::Standing)) => with("discard-it", icons::CLOSE),
            (AppCommand::KeepOffer, _, Some(Offer::Deleting(_))) => with("keep-it", icons::UNDO),
            (AppCommand::Delete, _, Some(Offer::Deleting(_))) => {
                with("delete-for-good", icons::CLOSE)
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// What a function key does, whether or not its control is on show.
pub fn command_for_key(context: &Context, key: Key, modifiers: Modifiers) -> Option<Command> {
    // A presenter's clicker sends these.
    let clicked = match key {
        Key::PageDown | Key::Right => Some(AppCommand::Next),
        Key::PageUp | Key::Left => Some(AppCommand::Back),
        _ => None,
    };
    if let Some(command) = clicked.filter(|_| context.is_led() && context.state.page.is_none()) {
        return Some(Command::App(command));
    }
    // Alt+F4 belongs to the program.
    let (Key::Function(number), false) = (key, modifiers.contains(Modifiers::ALT)) else {
        return None;
    };
    let pressed = HotKey(number, modifiers.contains(Modifiers::SHIFT));
    let commands = HOT_KEYS.iter().filter(|(key, _)| *key == pressed).map(|&(_, command)| command);
    commands
        .into_iter()
        .find(|&command| control(context, command).is_some_and(|control| control.enabled))
}
