//! Everything that the program can be told to do, and the menus and hot keys that tell it.

use super::WinLife;
use super::dialogue::Dialogue;
use super::input::Gesture;
use super::outline::Outline;
use super::view::GridSize;
use super::window::{Control, Id, Placement, Window};
use crate::format::Document;
use crate::program::{Change, Destination, Pace, Program, Report, Speed};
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
    About(Id),

    Window(Id, Control),
    MoveDialogue,
    CloseDialogue,
    TaskList,
    /// Brings a window to the front, starting Life if need be.
    SwitchTo(Id),
    /// Closes everything, and starts the machine again.
    Exit,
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

/// The control menu as the first title of a bar. Its letter is the space in its name, since
/// Alt+Space opens it.
fn control_menu(items: Vec<Item<Command>>) -> Item<Command> {
    title("Control menu", items).mnemonic(7)
}

fn title(label: &str, items: Vec<Item<Command>>) -> Item<Command> {
    Item::submenu(label, Menu::new(label, items))
}

pub fn dialogue_menu_tree() -> Menu<Command> {
    let close = Item::new("Close", Command::CloseDialogue).hot_key("Alt+F4");
    Menu::new("", [control_menu(vec![Item::new("Move", Command::MoveDialogue), close])])
}

fn window_menu(window: Window) -> Item<Command> {
    let item = |label, control| {
        Item::new(label, Command::Window(window.id, control)).enabled(window.allows(control))
    };
    let mut items = vec![
        item("Restore", Control::Restore),
        item("Move", Control::Move),
        item("Size", Control::Size),
        item("Minimize", Control::Minimize).mnemonic(2),
        item("Maximize", Control::Maximize).mnemonic(2).ending_group(),
    ];
    if window.id == Id::Group {
        items.push(item("Close", Control::Close));
    } else {
        items.push(item("Close", Control::Close).hot_key("Alt+F4").ending_group());
        items.push(Item::new("Switch To...", Command::TaskList).mnemonic(1).hot_key("Ctrl+Esc"));
    }
    control_menu(items)
}

impl WinLife {
    /// A window's control menu, followed by its menu bar's unless it is an icon.
    pub(super) fn menu_tree(&self, id: Id) -> Menu<Command> {
        let window = self.desktop.window(id);
        let bar = match id {
            Id::Life if !window.is_icon() => self.life_menus(),
            Id::Manager if !window.is_icon() => self.manager_menus(),
            _ => Vec::new(),
        };
        Menu::new(id.title(), [window_menu(window)].into_iter().chain(bar))
    }

    fn life_menus(&self) -> Vec<Item<Command>> {
        let item = |label: &str, command| match HOT_KEYS.iter().find(|(_, own)| *own == command) {
            Some((letter, _)) => {
                Item::new(label, command).hot_key(format!("Ctrl+{}", letter.to_ascii_uppercase()))
            }
            None => Item::new(label, command),
        };
        let zoom = |label, size| {
            item(label, Command::Zoom(size)).ticked(self.desktop.view.grid_size() == size)
        };
        let run = vec![
            item(if self.pace.is_some() { "Stop" } else { "Start" }, Command::StartOrStop),
            item("Step", Command::Step).mnemonic(2).enabled(self.pace.is_none()),
        ];
        let options = vec![
            item("Clear", Command::Clear),
            item(if self.grid_lines { "Grid Off" } else { "Grid On" }, Command::GridOnOrOff),
            item("Set Timer...", Command::SetTimer).mnemonic(4).ending_group(),
            zoom("Small Grid", GridSize::Small),
            zoom("Medium Grid", GridSize::Medium),
            zoom("Large Grid", GridSize::Large),
        ];
        let help = vec![item("About Life...", Command::About(Id::Life))];
        vec![title("Run", run), title("Options", options), title("Help", help)]
    }

    fn manager_menus(&self) -> Vec<Item<Command>> {
        let file = vec![
            Item::new("Open", self.open_selected()).hot_key("Enter").ending_group(),
            Item::new("Exit...", Command::Window(Id::Manager, Control::Close)).mnemonic(1),
        ];
        let group = Item::new(format!("1 {}", Id::Group.title()), Command::SwitchTo(Id::Group));
        let about = Item::new("About Program Manager...", Command::About(Id::Manager));
        vec![
            title("File", file),
            title("Window", vec![group.ticked(true)]),
            title("Help", vec![about]),
        ]
    }

    /// What Program Manager's Open does to the icon that is selected.
    pub(super) fn open_selected(&self) -> Command {
        Command::SwitchTo(if self.desktop.window(Id::Group).is_icon() {
            Id::Group
        } else {
            Id::Life
        })
    }

    /// Does nothing if the command is greyed.
    pub(super) fn carry_out(&mut self, command: Command, now: Millis) {
        match command {
            Command::StartOrStop => {
                self.pace = self.pace.xor(Some(Pace::start(Speed::Every(self.timer), now)))
            }
            Command::Step if self.pace.is_some() => {}
            Command::Step => self.cycle(),
            Command::Clear => {
                self.replace(&Document::default(), false);
                self.reports.push(Report::Changed(0, Change::Edited));
            }
            Command::GridOnOrOff => self.grid_lines ^= true,
            Command::SetTimer => {
                let work = self.desktop.window(Id::Life).work();
                self.dialogues.push(Dialogue::set_timer(self.timer, work))
            }
            Command::Zoom(size) => self.desktop.view.zoom(size),
            Command::About(id) => self.dialogues.push(Dialogue::about(id)),
            Command::Window(id, control) => self.control(id, control),
            Command::MoveDialogue => {
                if let Some(dialogue) = self.dialogues.last() {
                    let outline = Outline::steered(Sides::all(), dialogue.outer, self.pointer);
                    self.gesture = Some(Gesture::Outline(None, outline));
                }
            }
            Command::CloseDialogue => _ = self.dialogues.pop(),
            Command::TaskList => self.dialogues.push(Dialogue::task_list(self.desktop.tasks())),
            Command::SwitchTo(id) => self.desktop.switch_to(id),
            Command::Exit => {
                self.control(Id::Life, Control::Close);
                self.switch_on(Destination::Shell, now);
            }
        }
    }

    fn control(&mut self, id: Id, control: Control) {
        let window = self.desktop.window(id);
        let steered = |sides| {
            let outline = Outline::steered(sides, window.outer(), self.pointer);
            Some(Gesture::Outline(Some(id), outline.at_least(id.least_size())))
        };
        match (control, id) {
            _ if !window.allows(control) || !window.is_open() => {}
            (Control::Restore, _) => self.desktop.change(id, Window::restore),
            (Control::Move, _) => self.gesture = steered(Sides::all()),
            (Control::Size, _) => self.gesture = steered(Sides::empty()),
            (Control::Maximize, _) => self.desktop.change(id, |it| it.place(Placement::Maximized)),
            (Control::Minimize, _) | (Control::Close, Id::Group) => {
                self.desktop.change(id, |it| it.place(Placement::Minimized))
            }
            (Control::Close, Id::Manager) => self.dialogues.push(Dialogue::exit()),
            (Control::Close, Id::Life) => {
                self.end_program();
                self.reports.push(Report::Quit);
            }
        }
    }

    /// Changes the time between cycles, even in the middle of a run.
    pub(super) fn set_timer(&mut self, timer: Millis, now: Millis) {
        self.timer = timer;
        if let Some(pace) = &mut self.pace {
            pace.set_speed(Speed::Every(timer), now);
        }
    }
}
