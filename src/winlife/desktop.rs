//! The windows on the desktop, and which is in front.

use super::view::View;
use super::window::{ICON, Id, Placement, Tool, Window, title_under};
use crate::gfx::{Point, Rect};
use crate::ui::Part;

pub struct Desktop {
    pub view: View,
    manager: Window,
    group: Window,
    /// Life or Program Manager. It is in front, and has the keyboard.
    active: Id,
}

impl Default for Desktop {
    fn default() -> Self {
        let (manager, group) = (Window::new(Id::Manager), Window::new(Id::Group));
        Self { view: View::default(), manager, group, active: Id::Life }
    }
}

impl Desktop {
    pub fn window(&self, id: Id) -> Window {
        match id {
            Id::Life => self.view.window(),
            Id::Manager => self.manager,
            Id::Group => self.group.inside(self.manager.work()),
        }
    }

    pub fn change(&mut self, id: Id, change: impl FnOnce(&mut Window)) {
        let mut window = self.window(id);
        change(&mut window);
        match id {
            Id::Life => self.view.set_window(window),
            Id::Manager => self.manager = window,
            Id::Group => self.group = window,
        }
    }

    pub fn active(&self) -> Id {
        self.active
    }

    /// Brings a window to the front as it is.
    pub fn activate(&mut self, id: Id) {
        self.active = if id == Id::Life { Id::Life } else { Id::Manager };
    }

    /// Brings a window to the front, opening it if it is closed or an icon.
    pub fn switch_to(&mut self, id: Id) {
        self.activate(id);
        if matches!(self.window(id).placement, Placement::Minimized | Placement::Closed) {
            self.change(id, Window::restore);
        }
    }

    /// Closes Life's window, and shows the way to start it again.
    pub fn close_life(&mut self) {
        self.view = View::default();
        self.change(Id::Life, |window| window.place(Placement::Closed));
        self.switch_to(Id::Manager);
        self.switch_to(Id::Group);
    }

    /// The programs that are running, from front to back.
    pub fn tasks(&self) -> Vec<Id> {
        let behind = if self.active == Id::Life { Id::Manager } else { Id::Life };
        [self.active, behind].into_iter().filter(|&id| self.window(id).is_open()).collect()
    }

    /// The frontmost window at a point, and the part of it.
    pub fn hit(&self, at: Point) -> Option<(Id, Option<Part<Tool>>)> {
        let within = |id| {
            let window = self.window(id);
            let part = window.furniture().hit(at);
            (part.is_some() || window.outer().contains(at)).then_some((id, part))
        };
        match self.tasks().into_iter().find_map(within)? {
            hit @ (Id::Manager, Some(Part::Work)) => within(Id::Group).or(Some(hit)),
            hit => Some(hit),
        }
    }

    /// Where Life's icon is in its group.
    pub fn program_icon(&self) -> Rect {
        Rect::at(self.window(Id::Group).work().top_left().offset(24, 10), ICON, ICON)
    }

    /// Whether a point of the group's work area is on that icon, or near enough for a finger.
    pub fn is_on_program_icon(&self, at: Point) -> bool {
        let icon = self.program_icon();
        icon.union(title_under(icon, Id::Life.title())).inset(-8).contains(at)
    }
}
