//! The menus, as tables of commands.

use super::MacroLife;
use super::choices::Setting;
use super::command::{Command, Job};
use super::dialogue::{Change, Subject};
use super::filer::{self, APPS, Naming, Object, Task};
use super::files::{Leave, Saving, split};
use super::lifeforms::Lifeform;
use super::overview::Level;
use super::window::{Body, Content, Window};
use crate::gfx::font;
use crate::ui::{Branch, Item, Menu};

/// Which menu tree is open.
#[derive(Clone)]
pub enum Root {
    Main,
    Lifeforms,
    IconBar,
    /// For the Filer window on this directory.
    Filer(String),
    TaskManager,
}

/// An item that leads to a dialogue box.
fn asking(label: &str, subject: Subject) -> Item<Command> {
    Item::branching(label, Branch::Dialogue(Command::Ask(subject)))
}

impl MacroLife {
    /// A menu tree, with its ticks and shading as they are now.
    pub(super) fn menu(&self, root: &Root) -> Menu<Command> {
        match root {
            Root::Main => Menu::new(
                "MacroLife",
                [
                    Item::submenu("File", file_menu()),
                    Item::submenu("Edit", self.edit_menu()),
                    Item::submenu("View", self.view_menu()),
                    Item::new("Options...", Command::Ask(Subject::Options)),
                ],
            ),
            Root::Lifeforms => self.lifeforms_menu(),
            Root::IconBar => Menu::new(
                "MacroLife",
                [
                    asking("Info", Subject::About),
                    Item::new("Help", Command::ShowManual),
                    Item::new("Save choices", Command::SaveChoices).enabled(self.plane.is_some()),
                    Item::new("Quit", Command::QUIT),
                ],
            ),
            Root::Filer(directory) => self.filer_menu(directory),
            Root::TaskManager => {
                Menu::new("Task Manager", [Item::new("Shutdown", Command::Leave(Leave::Shutdown))])
            }
        }
    }

    fn filer_menu(&self, directory: &str) -> Menu<Command> {
        let selected = match self.windows.find(&Content::Directory(directory.into())) {
            Some(Window { body: Body::Listing(listing), .. }) => listing.selected(),
            _ => None,
        };
        let object = match selected {
            Some(item) => {
                let (kind, name) = (item.object.kind(), font::RISC_OS.fitting(&item.name, 160));
                Item::submenu(format!("{kind} '{name}'"), object_menu(item, directory))
            }
            None => Item::submenu("File ''", Menu::new("File", [])).enabled(false),
        };
        let naming =
            Naming { task: Task::NewDirectory, directory: directory.into(), name: String::new() };
        let parent = Command::ShowDirectory(split(directory).0.to_owned());
        Menu::new(
            "Filer",
            [
                object,
                asking("New directory", Subject::Name(naming, "folder"))
                    .enabled(!filer::is_read_only(directory)),
                Item::new("Open parent", parent)
                    .enabled(!directory.is_empty() && directory != APPS),
            ],
        )
    }

    fn edit_menu(&self) -> Menu<Command> {
        let plane = self.plane.as_ref();
        let running = plane.is_some_and(|plane| plane.is_running());
        let confirmed = |change: Change| {
            asking(change.name(), Subject::Confirm(change))
                .enabled(plane.is_some_and(|plane| plane.allows(change)))
        };
        let blocks =
            [("Clear", Job::Clear), ("Fill", Job::Fill), ("Move", Job::Move), ("Copy", Job::Copy)];
        let blocks = blocks.map(|(label, job)| Item::new(label, Command::Arm(job)));
        Menu::new(
            "Edit",
            [
                Item::new(if running { "Stop" } else { "Run" }, Command::RunOrStop),
                Item::new("Step", Command::Step),
                asking("Set speed", Subject::Speed),
                asking("Set rule", Subject::Rule),
                asking("Stop at", Subject::StopAt).ending_group(),
                Item::submenu("Block edit", Menu::new("Block", blocks)),
                Item::submenu("Add Lifeform", self.lifeforms_menu()),
                asking("Random field", Subject::Random).ending_group(),
                confirmed(Change::Clear),
                confirmed(Change::Reset),
                confirmed(Change::NewStart),
            ],
        )
    }

    fn view_menu(&self) -> Menu<Command> {
        let choices = self.choices_in_use();
        let is_open = |content: Content| self.windows.is_on_show(&content);
        let overviews = Level::ALL.map(|level| {
            Item::new(level.name(), Command::ShowOverview(level))
                .ticked(is_open(Content::Overview(level)))
        });
        let all_open = overviews.iter().all(|item| item.ticked);
        Menu::new(
            "View",
            [
                Item::new("Centre view", Command::CentreView),
                Item::new("Average view", Command::AverageView),
                Item::new("Shift view", Command::ShiftView),
                asking("Move view", Subject::MoveView),
                asking("Scale view", Subject::Magnifier).ending_group(),
                Item::new("Show grid lines", Command::Set(Setting::ToggleGrid))
                    .ticked(choices.grid),
                Item::new("Show mouse position", Command::ToggleMouse)
                    .ticked(is_open(Content::Mouse)),
                Item::new("Show overviews", Command::ShowOverviews)
                    .leading_to(Branch::Menu(Menu::new("Overviews", overviews)))
                    .ticked(all_open),
                Item::new("Show tools", Command::Set(Setting::ToggleTools)).ticked(choices.tools),
            ],
        )
    }

    fn lifeforms_menu(&self) -> Menu<Command> {
        // A menu as tall as the screen would hide what interactive help says about its items.
        let most = if self.windows.find(&Content::InteractiveHelp).is_some() { 17 } else { 20 };
        let groups = self.lifeforms.iter().map(|(group, members)| {
            Item::submenu(group.name(), group_menu(group.name(), members, most))
        });
        Menu::new("Lifeforms", groups)
    }
}

/// What the Filer can do to one thing. What is built in cannot be renamed or deleted.
fn object_menu(item: &filer::Item, directory: &str) -> Menu<Command> {
    let shaded = |label| Item::submenu(label, Menu::new(label, [])).enabled(false);
    let named = |label, task: Option<Task>| match task {
        Some(task) => {
            let naming = Naming { task, directory: directory.into(), name: item.name.clone() };
            asking(label, Subject::Name(naming, item.object.picture()))
        }
        None => shaded(label),
    };
    let is_directory = matches!(item.object, Object::Directory(_));
    let delete = Command::Ask(Subject::Delete(item.path.clone().unwrap_or_default(), is_directory));
    let help =
        matches!(item.object, Object::MacroLife).then(|| Item::new("Help", Command::ShowManual));
    let items = [
        named("Copy", item.source().map(Task::Copy)),
        named("Rename", item.path.clone().map(Task::Rename)),
        Item::new("Delete", delete).enabled(item.path.is_some()),
    ];
    Menu::new(item.object.kind(), items.into_iter().chain(help))
}

fn file_menu() -> Menu<Command> {
    let save_as = Command::Ask(Subject::Save(Saving::Plane(None)));
    Menu::new(
        "File",
        [
            asking("Info", Subject::PlaneInfo),
            Item::new("Save", Command::Save(None)).leading_to(Branch::Dialogue(save_as)),
            Item::new("Save area", Command::Arm(Job::Save)),
            asking("Export", Subject::Save(Saving::Text)),
        ],
    )
}

/// A group longer than `most` items goes on in a submenu.
fn group_menu(title: &str, members: &[Lifeform], most: usize) -> Menu<Command> {
    let item = |member: &Lifeform| Item::new(&member.title, Command::Float(member.source.clone()));
    if members.len() <= most {
        return Menu::new(title, members.iter().map(item));
    }
    let (shown, rest) = members.split_at(most - 1);
    Menu::new(
        title,
        shown.iter().map(item).chain([Item::submenu("More", group_menu(title, rest, most))]),
    )
}
