//! Everything that the program can be told to do, and the menus and hot keys that tell it.

use super::WinLife;
use super::dialogue::Dialogue;
use super::input::Gesture;
use super::outline::Outline;
use super::window::{GridSize, Placement};
use crate::format::Document;
use crate::program::{Change, Pace, Report, Speed};
use crate::ui::{Item, Key, Menu, Millis, Sides};

/// An item of a menu.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Command {
    StartOrStop,
    Step,
    Clear,
    GridOnOrOff,
    SetTimer,
    Zoom(GridSize),
    About,
    Restore,
    Move,
    Size,
    Minimize,
    Maximize,
    Close,
}

/// The letter that gives each command when held with Ctrl.
const HOT_KEYS: [(char, Command); 8] = [
    ('r', Command::StartOrStop),
    ('e', Command::Step),
    ('c', Command::Clear),
    ('g', Command::GridOnOrOff),
    ('t', Command::SetTimer),
    ('s', Command::Zoom(GridSize::Small)),
    ('m', Command::Zoom(GridSize::Medium)),
    ('l', Command::Zoom(GridSize::Large)),
];

impl Command {
    /// The command whose hot key this is.
    pub fn with_ctrl(key: Key) -> Option<Self> {
        HOT_KEYS
            .into_iter()
            .find(|&(letter, _)| key == Key::Char(letter))
            .map(|(_, command)| command)
    }
}

impl WinLife {
    /// The control menu, followed by the menu bar's unless the window is an icon.
    pub(super) fn menu_tree(&self) -> Menu<Command> {
        let item = |label: &str, command| {
            let item = Item::new(label, command).enabled(self.is_available(command));
            match HOT_KEYS.iter().find(|(_, own)| *own == command) {
                Some((letter, _)) => item.hot_key(format!("Ctrl+{}", letter.to_ascii_uppercase())),
                None => item,
            }
        };
        let zoom =
            |label, size| item(label, Command::Zoom(size)).ticked(self.window.grid_size() == size);
        let title = |label, items: Vec<_>| Item::submenu(label, Menu::new(label, items));
        let control = vec![
            item("Restore", Command::Restore),
            item("Move", Command::Move),
            item("Size", Command::Size),
            item("Minimize", Command::Minimize).mnemonic(2),
            item("Maximize", Command::Maximize).mnemonic(2).ending_group(),
            item("Close", Command::Close).hot_key("Alt+F4"),
        ];
        let run = vec![
            item(if self.pace.is_some() { "Stop" } else { "Start" }, Command::StartOrStop),
            item("Step", Command::Step).mnemonic(2),
        ];
        let options = vec![
            item("Clear", Command::Clear),
            item(if self.grid_lines { "Grid Off" } else { "Grid On" }, Command::GridOnOrOff),
            item("Set Timer...", Command::SetTimer).mnemonic(4).ending_group(),
            zoom("Small Grid", GridSize::Small),
            zoom("Medium Grid", GridSize::Medium),
            zoom("Large Grid", GridSize::Large),
        ];
        // The control menu's letter is the space in its name, since Alt+Space opens it.
        let mut titles = vec![title("Control menu", control).mnemonic(7)];
        if self.window.placement != Placement::Minimized {
            let help = vec![item("About Life...", Command::About)];
            titles.extend([title("Run", run), title("Options", options), title("Help", help)]);
        }
        Menu::new("Life", titles)
    }

    fn is_available(&self, command: Command) -> bool {
        let placement = self.window.placement;
        match command {
            Command::Step => self.pace.is_none(),
            Command::Restore => placement != Placement::Normal,
            Command::Move | Command::Maximize => placement != Placement::Maximized,
            Command::Size => placement == Placement::Normal,
            Command::Minimize => placement != Placement::Minimized,
            _ => true,
        }
    }

    /// Does nothing if the command is greyed.
    pub(super) fn carry_out(&mut self, command: Command, now: Millis) {
        match command {
            _ if !self.is_available(command) => {}
            Command::StartOrStop => {
                self.pace = self.pace.xor(Some(Pace::start(Speed::Every(self.timer), now)))
            }
            Command::Step => self.cycle(),
            Command::Clear => {
                self.replace(&Document::default(), false);
                self.reports.push(Report::Changed(0, Change::Edited));
            }
            Command::GridOnOrOff => self.grid_lines ^= true,
            Command::SetTimer => {
                self.dialogues.push(Dialogue::set_timer(self.timer, self.window.viewport().rect))
            }
            Command::Zoom(size) => self.window.zoom(size),
            Command::About => self.dialogues.push(Dialogue::about()),
            Command::Restore => self.window.restore(),
            Command::Move => self.steer(Sides::all()),
            Command::Size => self.steer(Sides::empty()),
            Command::Minimize => self.window.place(Placement::Minimized),
            Command::Maximize => self.window.place(Placement::Maximized),
            Command::Close => self.reports.push(Report::Quit),
        }
    }

    fn steer(&mut self, sides: Sides) {
        let outline = Outline::steered(sides, self.window.outer(), self.pointer);
        self.gesture = Some(Gesture::Outline(outline));
    }

    /// Changes the time between cycles, even in the middle of a run.
    pub(super) fn set_timer(&mut self, timer: Millis, now: Millis) {
        self.timer = timer;
        if let Some(pace) = &mut self.pace {
            pace.set_speed(Speed::Every(timer), now);
        }
    }
}
