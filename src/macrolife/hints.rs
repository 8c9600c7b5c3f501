//! What the Help application says about whatever is under the pointer.

use super::MacroLife;
use super::choices::Setting;
use super::command::{Command, Job};
use super::dialogue::{Change, Subject};
use super::filer::{Object, Task};
use super::files::Leave;
use super::files::{FileType, Saving};
use super::gesture::Gesture;
use super::icon_bar::Icon;
use super::lifeforms::describe;
use super::skin::Tool;
use super::toolbar::{Control, Toolbar};
use super::window::{Body, Content, Window};
use crate::gfx::Point;
use crate::ui::{Branch, Item, Part};

impl MacroLife {
    /// A few lines about what is at a point.
    pub(super) fn hint(&self, at: Point) -> String {
        let mut dialogues = self.alert.iter().chain(&self.popup.dialogue);
        if let Some(dialogue) = dialogues.find(|dialogue| dialogue.outer().contains(at)) {
            let whole = || format!("Use this box to {}.", subject_purpose(&dialogue.subject));
            return dialogue.hint(at).unwrap_or_else(whole);
        }
        if let Some(menu) = self.popup.menu.as_ref().filter(|menu| menu.stack.contains(at)) {
            return menu
                .stack
                .item_at(at)
                .map(|item| self.lifeform_help(item).unwrap_or_else(|| item_hint(item)))
                .unwrap_or_default();
        }
        if let Some(window) = self.windows.at(at) {
            return self.window_hint(window, at);
        }
        match Icon::at(at, self.is_loaded) {
            Some(Icon::Disc) => "This is the disc.\nClick SELECT to see your files and the Lifeforms.",
            Some(Icon::MacroLife) => "This is MacroLife.\nClick SELECT to open a Life plane.\nClick MENU for its manual, or to quit.",
            Some(Icon::Apps) => "This is Apps.\nClick SELECT to see the applications.",
            Some(Icon::Palette) => "This is the palette.\nClick SELECT to change the desktop's colours.",
            Some(Icon::Help) => "This is the Help application, which describes whatever you point at.",
            Some(Icon::TaskManager) => "This is the Task Manager.\nIts menu shuts down and starts the machine again.",
            None => "Point at something to find out what it does.",
        }
        .to_owned()
    }

    /// What its directory's catalogue says of a Lifeform on the menu.
    fn lifeform_help(&self, item: &Item<Command>) -> Option<String> {
        let Some(Command::Float(source)) = &item.command else { return None };
        let mut members = self.lifeforms.iter().flat_map(|(_, members)| members);
        members.find(|member| member.source.is(source))?.help.clone()
    }

    fn window_hint(&self, window: &Window, at: Point) -> String {
        match window.frame().furniture().hit(at) {
            Some(Part::Tool(Tool::Back)) => "Click SELECT to put this window behind the others.",
            Some(Part::Tool(Tool::Close)) => "Click SELECT to close this window.",
            Some(Part::Tool(Tool::ToggleSize)) => {
                "Click SELECT to switch between full size and the size before."
            }
            Some(Part::Grip(sides)) if sides.is_all() => {
                "Drag the title bar to move this window. SELECT also brings it to the front."
            }
            Some(Part::Grip(_)) => "Drag to change the size of this window.",
            Some(Part::Scroll(_)) => {
                "Click an arrow or drag the slider to scroll. ADJUST goes the other way."
            }
            Some(Part::Work) | None => return self.work_hint(window, at),
        }
        .to_owned()
    }

    fn work_hint(&self, window: &Window, at: Point) -> String {
        match (&window.content, &window.body, &self.plane) {
            (Content::Plane, _, Some(plane)) => {
                match Toolbar::of(plane, window.frame().work()).hit(at) {
                    Some((entry, _)) => control_hint(entry.control),
                    None if self.cell_at(at).is_some() => gesture_hint(&plane.gesture).to_owned(),
                    None => "This is the toolbar. All that it does is also on the menu.".to_owned(),
                }
            }
            (Content::Overview(level), ..) => format!(
                "Each box here is {} cells wide. A blob shows life, and red the centre of the view.\nClick SELECT to go to a box.",
                level.box_side()
            ),
            (Content::Mouse, ..) => {
                "These are the co-ordinates of the cell under the pointer.".to_owned()
            }
            (_, Body::Listing(listing), _) => match listing.hit(window.sheet(), at) {
                Some((item, _)) => item.help.clone().unwrap_or_else(|| object_hint(&item.object, &item.name)),
                None => "This is a directory. Drag a file here to copy it, or a Save as icon to save. MENU copies, renames and deletes."
                    .to_owned(),
            },
            (_, Body::Patterns(patterns), _) => patterns
                .hit(window.sheet(), at)
                .map_or("This sheet shows the built-in Lifeforms.".to_owned(), describe),
            (_, Body::Text(_), _) => "This is a text file. Scroll it to read on.".to_owned(),
            _ => "This window describes whatever you point at.".to_owned(),
        }
    }
}

fn object_hint(object: &Object, name: &str) -> String {
    match object {
        Object::Directory(_) => format!("Double-click SELECT to open the directory '{name}'."),
        Object::Catalogue(_) => "Double-click SELECT to read about the Lifeforms here.".to_owned(),
        Object::MacroLife => {
            "Double-click SELECT to start MacroLife, or with Shift to look inside it.".to_owned()
        }
        Object::InteractiveHelp => "Double-click SELECT to open this window.".to_owned(),
        Object::Manual => "Double-click SELECT to read the manual.".to_owned(),
        Object::Patterns => "Double-click SELECT to see pictures of the Lifeforms.".to_owned(),
        Object::File(_, FileType::Plane) => {
            format!("Double-click SELECT to open the Life plane '{name}'.")
        }
        Object::File(..) => {
            format!("Double-click SELECT on '{name}', or drag it to the plane, to add its cells.")
        }
    }
}

fn gesture_hint(gesture: &Gesture) -> &'static str {
    match gesture {
        Gesture::Pen | Gesture::Stroke { .. } => {
            "This is the Life plane.\nClick or drag SELECT to add cells.\nClick or drag ADJUST to remove them."
        }
        Gesture::Armed(_) | Gesture::Boxing(_) => {
            "Drag a box with SELECT, or with ADJUST to drag another after it.\nPress Escape to give up."
        }
        Gesture::Floating(_) => {
            "Click SELECT to place the cells, with Shift to merge them.\nC and A turn them; H and V flip them.\nPress Escape to give up."
        }
        Gesture::Hand | Gesture::Pulling { .. } => {
            "Drag the plane with SELECT, or with ADJUST to keep the hand."
        }
    }
}

fn control_hint(control: Control) -> String {
    let (click, more) = match control {
        Control::Gen => {
            ("This is the generation.\nDouble-click", "Double-click ADJUST to make a new start.")
        }
        Control::Pop => ("This is the number of live cells.\nDouble-click", ""),
        Control::X | Control::Y => ("This is where the centre of the view is.\nDouble-click", ""),
        Control::Scale => ("Click", "With Shift, SELECT and ADJUST step it down and up."),
        Control::Centre => (
            "Click",
            "ADJUST goes to the average of the live cells.\nShift-SELECT lets you drag the view.",
        ),
        Control::Speed => (
            "Click",
            "With Shift, SELECT and ADJUST step it down and up. With Ctrl, they turn Full speed off and on.",
        ),
        Control::Rule => ("Click", "With Shift, SELECT and ADJUST go round the rules."),
        _ => ("Click", ""),
    };
    format!("{click} SELECT to {}.\n{more}", purpose(&control.usual_command()))
}

fn item_hint(item: &Item<Command>) -> String {
    match (&item.command, &item.branch) {
        _ if !item.enabled => "This is shaded because it cannot be used just now.".to_owned(),
        (Some(command), _) => format!("Click SELECT to {}.", purpose(command)),
        (_, Some(Branch::Dialogue(command))) => {
            format!("Move the pointer right to {}.", purpose(command))
        }
        _ => format!("Move the pointer right for the {} menu.", item.label),
    }
}

/// What a command on a menu or on the toolbar is for.
fn purpose(command: &Command) -> &'static str {
    match command {
        Command::Ask(subject) => subject_purpose(subject),
        Command::ShowManual => "read the manual",
        Command::ShowDirectory(_) => "open the directory that holds this one",
        Command::Save(_) => "save the plane",
        Command::SaveChoices => {
            "keep this plane's options, scale, speed, grid and rule for new planes"
        }
        Command::Leave(Leave::Quit) => "leave MacroLife",
        Command::Leave(Leave::Shutdown) => "close everything and start the machine again",
        Command::RunOrStop => "start or stop making generations",
        Command::Step => "make one generation",
        Command::Arm(Job::Clear) => "empty a box that you drag",
        Command::Arm(Job::Fill) => "fill a box that you drag",
        Command::Arm(Job::Move) => "move the cells in a box that you drag",
        Command::Arm(Job::Copy) => "copy the cells in a box that you drag",
        Command::Arm(Job::Save) => "save the cells in a box that you drag",
        Command::PopUpLifeforms => "choose a pattern to add",
        Command::Float(_) => "add this Lifeform of your own",
        Command::CentreView => "go to the middle of the plane",
        Command::AverageView => "go to the average of the live cells",
        Command::ShiftView => "drag the view with a hand",
        Command::Set(Setting::ToggleGrid) => "turn the grid on or off; it shows at 3:1 and above",
        Command::Set(Setting::ToggleTools) => "turn the toolbar on or off",
        Command::ToggleMouse => "show or hide the co-ordinates under the pointer",
        Command::ShowOverviews => "open the three maps of the plane",
        Command::ShowOverview(_) => "open this map of the plane",
        _ => "choose this",
    }
}

fn subject_purpose(subject: &Subject) -> &'static str {
    match subject {
        Subject::About => "see who wrote MacroLife",
        Subject::PlaneInfo => "see the figures for this plane",
        Subject::Magnifier => "change the scale",
        Subject::Speed => "set the speed",
        Subject::Rule => "choose the rule",
        Subject::Define => "say which cells are neighbours, and how many bring birth and survival",
        Subject::StopAt => "stop a run at a generation",
        Subject::Random => "set a density, then fill a box at random",
        Subject::MoveView => "move the view",
        Subject::Options => "set the plane's colours and options",
        Subject::Confirm(Change::Clear) => "clear the plane",
        Subject::Confirm(Change::Reset) => "go back to the start point",
        Subject::Confirm(Change::NewStart) => "make this generation the start point",
        Subject::Save(Saving::Plane(_)) => "save the plane under a name",
        Subject::Save(Saving::Lifeform(_)) => "save the area as a Lifeform",
        Subject::Save(Saving::Text) => "save the cells as text for other programs",
        Subject::Palette => "change the desktop's colours",
        Subject::Name(naming, _) => match naming.task {
            Task::Copy(_) => "make a copy",
            Task::Rename(_) => "give it another name",
            Task::NewDirectory => "make a directory",
        },
        Subject::Delete(..) => "delete it",
        Subject::Error(_) => "find out what went wrong",
        Subject::Unsaved(_) => "say what should become of your changes",
        Subject::Replace(_) => "say whether the old file should go",
    }
}
