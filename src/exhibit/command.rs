//! The frame's commands, and the strip of buttons and function keys that gives them.

use anyhow::{Context, Result};

use super::frame::{Page, Panel};
use super::stage::Stage;
use super::{Exhibit, Request};
use crate::format::{self, Format, library};
use crate::program::StandIn;
use crate::ui::{Key, Modifiers};

const FIRST_PROGRAM_KEY: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Command {
    /// Opens a panel at this page, or closes it if it is open there.
    Open(Page),
    ClosePanel,
    Switch(usize),
    Explain,
    StepBack,
    Turbo,
    Picture,
    Animation,
    Copy,
    Paste,
    /// By position in the library.
    Pick(usize),
    /// By position on the shelf.
    BringBack(usize),
    StandIn(StandIn),
    Ask(Request),
}

impl Command {
    /// Whether it leaves everything as it is: an open panel, and a tour that is playing.
    pub fn only_looks_on(self) -> bool {
        matches!(
            self,
            Self::Picture
                | Self::Animation
                | Self::Ask(Request::PauseTour | Request::EndTour | Request::FullScreen)
        )
    }
}

/// A function key, and whether Shift is held with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct HotKey(pub u8, pub bool);

impl std::fmt::Display for HotKey {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}F{}", if self.1 { "Shift+" } else { "" }, self.0)
    }
}

#[derive(Clone)]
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

impl Exhibit {
    /// The frame's own buttons.
    pub(super) fn strip_commands(&self) -> Vec<Control> {
        let (profile, page) = (self.profile(), self.panel.as_ref().map(|panel| panel.page));
        let in_program = |label, command| Control::new(label, command).enabled(profile.is_some());
        let opens = |label, wanted: Page| {
            let open = page
                .filter(|&page| std::mem::discriminant(&page) == std::mem::discriminant(&wanted));
            Control::new(label, Command::Open(open.unwrap_or(wanted))).lit(open.is_some())
        };
        let mut controls = vec![opens("Guide", Page::Guide).key(1)];
        controls.extend(self.setup.programs.iter().enumerate().map(|(index, own)| {
            Control::new(own.title, Command::Switch(index))
                .key(FIRST_PROGRAM_KEY + index as u8)
                .lit(self.stage.current() == Some(index))
        }));
        controls.extend([
            opens("Patterns", Page::Patterns(library::Group::Others)).key(5),
            in_program("Explain", Command::Explain).key(6).lit(self.stage.explaining),
            in_program("Step back", Command::StepBack).key(7),
            match (self.is_touring(), self.signs.tour_paused) {
                (false, _) => opens("Tours", Page::Tours).enabled(!self.setup.tours.is_empty()),
                (true, paused) => {
                    Control::new("Pause", Command::Ask(Request::PauseTour)).lit(paused)
                }
            }
            .key(8),
        ]);
        if !self.setup.kiosk {
            controls.extend([
                in_program("PNG", Command::Picture).key(9),
                in_program("GIF", Command::Animation).key(10).lit(self.recording.is_some()),
                Control::new("Full screen", Command::Ask(Request::FullScreen)).key(11),
            ]);
        }
        let has_turbo = profile.is_some_and(|profile| profile.has_turbo);
        controls.push(
            Control::new("Turbo", Command::Turbo)
                .key(12)
                .enabled(has_turbo)
                .lit(has_turbo && self.stage.turbo),
        );
        if !self.setup.kiosk {
            controls.push(in_program("Copy RLE", Command::Copy).shift_key(5));
            controls.push(Control::new("Paste RLE", Command::Paste).shift_key(6));
        }
        controls.push(
            opens("Bring back", Page::Shelf)
                .shift_key(7)
                .enabled(!self.stage.shelf.entries().is_empty()),
        );
        controls
    }

    /// The buttons that change with the program, or with a tour.
    pub(super) fn strip_stand_ins(&self) -> Vec<Control> {
        if self.is_touring() {
            return vec![Control::new("End tour", Command::Ask(Request::EndTour)).shift_key(8)];
        }
        let stand_ins = self.profile().into_iter().flat_map(|profile| profile.stand_ins);
        stand_ins
            .map(|&(label, stand_in)| {
                Control::new(label, Command::StandIn(stand_in)).lit(self.hands.is_latched(stand_in))
            })
            .collect()
    }

    /// The answers to the offer of recovered work, while it stands.
    pub(super) fn recovery_answers(&self) -> Vec<Control> {
        let answer = |label, wanted, key| {
            Control::new(label, Command::Ask(Request::Recover(wanted))).shift_key(key)
        };
        if self.signs.offering_recovery && !self.is_touring() {
            vec![answer("Recover it", true, 1), answer("Discard it", false, 2)]
        } else {
            Vec::new()
        }
    }

    /// The function key that switches to a program.
    pub fn key_for_program(&self, name: &str) -> Result<Key> {
        let names: Vec<_> = self.setup.programs.iter().map(|profile| profile.name).collect();
        let index = names.iter().position(|own| *own == name);
        let index = index.with_context(|| {
            format!("no mode {name:?} is on offer; there are {}", names.join(", "))
        })?;
        Ok(Key::Function(FIRST_PROGRAM_KEY + index as u8))
    }

    pub(super) fn command_for_key(&self, key: Key, modifiers: Modifiers) -> Option<Command> {
        let Key::Function(number) = key else { return None };
        let pressed = Some(HotKey(number, modifiers.contains(Modifiers::SHIFT)));
        let controls = [self.strip_commands(), self.strip_stand_ins(), self.recovery_answers()];
        controls
            .iter()
            .flatten()
            .find(|control| control.hot_key == pressed && control.enabled)
            .map(|control| control.command)
    }

    pub(super) fn carry_out(&mut self, command: Command) {
        if let Err(error) = self.try_to_carry_out(command) {
            self.notice(format!("{error:#}"));
        }
    }

    fn try_to_carry_out(&mut self, command: Command) -> Result<()> {
        let was_open = self.panel.take_if(|_| !command.only_looks_on()).map(|panel| panel.page);
        match command {
            Command::Open(page) => self.panel = (was_open != Some(page)).then(|| Panel::new(page)),
            Command::ClosePanel => {}
            Command::Switch(program) => self.switch(program),
            Command::Explain => self.stage.explaining ^= true,
            Command::StepBack => self.rearrange(Stage::step_back),
            Command::Turbo => {
                self.stage.turbo ^= true;
                self.stage.slot_mut().into_iter().for_each(|slot| slot.is_stirred = true);
            }
            Command::Picture => self.save_picture()?,
            Command::Animation => self.toggle_animation()?,
            Command::Copy => self.copy()?,
            Command::Paste => self.paste()?,
            Command::Pick(position) => self.put_lifeform(&library::all()[position]),
            Command::BringBack(position) => self.rearrange(|stage| stage.bring_back(position)),
            Command::StandIn(stand_in) => self.use_stand_in(stand_in),
            Command::Ask(request) => self.requests.push(request),
        }
        Ok(())
    }

    fn copy(&mut self) -> Result<()> {
        let Some(mut document) = self.program().map(|program| program.hand_over()) else {
            return Ok(());
        };
        (document.kind, document.settings, document.start) = Default::default();
        let mut text = Vec::new();
        format::write(&document, Format::Rle, &mut text)?;
        self.setup.clipboard.copy(String::from_utf8(text)?)?;
        self.notice(format!("Copied {} cells as RLE.", document.cells.population()));
        Ok(())
    }

    fn paste(&mut self) -> Result<()> {
        let text = self.setup.clipboard.paste()?;
        self.put((format::read(text.as_bytes(), "The clipboard", self.setup.memory)?, None));
        Ok(())
    }
}
