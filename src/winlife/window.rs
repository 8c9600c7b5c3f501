//! Where a window and its parts are.

use super::SCREEN;
use super::skin::{BAR, FRAME, NOTCH, SCROLL_BAR};
use crate::gfx::font::SYSTEM;
use crate::gfx::{Point, Rect};
use crate::ui::{Axis, Furniture, Part, Sides};

pub const ICON: i32 = 32;

/// The windows that there are.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Id {
    Life,
    Manager,
    /// Program Manager's one group, which lies inside it.
    Group,
}

impl Id {
    /// What its caption and its icon say.
    pub fn title(self) -> &'static str {
        ["Life", "Program Manager", "Games"][self as usize]
    }

    pub fn sprite(self) -> &'static str {
        ["icon", "manager", "group"][self as usize]
    }

    /// Small enough to be a choice, and large enough for all that it holds.
    pub fn least_size(self) -> (i32, i32) {
        [(200, 120), (240, 180), (160, 100)][self as usize]
    }
}

/// How much of its parent a window takes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Placement {
    Normal,
    Maximized,
    Minimized,
    Closed,
}

/// What a window's control menu and caption buttons can do to it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Control {
    Restore,
    Move,
    Size,
    Minimize,
    Maximize,
    Close,
}

/// The parts of a window that are peculiar to Windows.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Tool {
    ControlBox,
    MenuBar,
    /// A button at the right of the caption.
    Button(Control),
}

#[derive(Clone, Copy)]
pub struct Window {
    pub id: Id,
    pub placement: Placement,
    /// What an icon opens out to.
    before_minimizing: Placement,
    /// The desktop, or for a group Program Manager's work area.
    parent: Rect,
    /// These two are from the parent's top left.
    normal: Rect,
    icon: Rect,
}

impl Window {
    /// The window as it first opens. Life's hides Program Manager's exactly.
    pub fn new(id: Id) -> Self {
        let (normal, icon) = match id {
            Id::Life => (Rect::new(68, 44, 504, 382), Point::new(24, 420)),
            Id::Manager => (Rect::new(104, 72, 432, 300), Point::new(120, 420)),
            Id::Group => (Rect::new(24, 20, 280, 160), Point::new(28, 192)),
        };
        let (placement, icon) = (Placement::Normal, Rect::at(icon, ICON, ICON));
        Self { id, placement, before_minimizing: placement, parent: SCREEN.bounds(), normal, icon }
    }

    pub fn inside(self, parent: Rect) -> Self {
        Self { parent, ..self }
    }

    pub fn is_open(&self) -> bool {
        self.placement != Placement::Closed
    }

    pub fn is_icon(&self) -> bool {
        self.placement == Placement::Minimized
    }

    /// The whole window, or its icon. A group stays inside its parent, which has no scroll bars.
    pub fn outer(&self) -> Rect {
        let (parent, corner) = (self.parent, self.parent.top_left());
        match self.placement {
            Placement::Normal if self.id == Id::Group => {
                self.normal.shifted(corner).kept_inside(parent).intersection(parent)
            }
            Placement::Normal => self.normal,
            Placement::Maximized => parent.inset(-FRAME),
            Placement::Minimized => {
                self.icon.shifted(corner).kept_inside(parent.trimmed(0, 0, 0, BAR))
            }
            Placement::Closed => Rect::new(0, 0, 0, 0),
        }
    }

    /// Moves the icon, or moves or sizes the window.
    pub fn set_outer(&mut self, outer: Rect) {
        let relative = |rect: Rect| rect.shifted(Point::ORIGIN - self.parent.top_left());
        if self.is_icon() {
            self.icon = relative(outer);
        } else {
            self.normal = relative(within_reach(outer));
        }
    }

    pub fn place(&mut self, placement: Placement) {
        self.before_minimizing = std::mem::replace(&mut self.placement, placement);
    }

    /// Undoes Minimize, or else Maximize.
    pub fn restore(&mut self) {
        self.place(if self.is_icon() { self.before_minimizing } else { Placement::Normal });
    }

    pub fn allows(&self, control: Control) -> bool {
        match control {
            Control::Restore => self.placement != Placement::Normal,
            Control::Move | Control::Maximize => self.placement != Placement::Maximized,
            Control::Size => self.placement == Placement::Normal,
            Control::Minimize => !self.is_icon(),
            // Closing a group only minimises it.
            Control::Close => !(self.id == Id::Group && self.is_icon()),
        }
    }

    /// What the caption's right-hand button does, and a double click on the caption.
    pub fn maximize_or_restore(&self) -> Control {
        if self.placement == Placement::Maximized { Control::Restore } else { Control::Maximize }
    }

    /// The part that its program draws in, which an icon does not have.
    pub fn work(&self) -> Rect {
        self.furniture().rect(Part::Work)
    }

    /// Where its parts are. An icon and its title are one large control-menu box.
    pub fn furniture(&self) -> Furniture<Tool> {
        let (outer, control_box) = (self.outer(), Part::Tool(Tool::ControlBox));
        if !self.is_open() {
            return Furniture(Vec::new());
        } else if self.is_icon() {
            let title = title_under(outer, self.id.title());
            return Furniture(vec![(control_box, outer), (control_box, title)]);
        }
        let inner = outer.inset(FRAME);
        let (caption, mut work) = (inner.top_edge(BAR), inner.trimmed(0, BAR + 1, 0, 0));
        let button = |control| Part::Tool(Tool::Button(control));
        let mut parts = vec![
            (control_box, caption.left_edge(BAR)),
            (button(self.maximize_or_restore()), caption.right_edge(BAR)),
            (button(Control::Minimize), caption.right_edge(BAR).offset(-BAR - 1, 0)),
            (Part::Grip(Sides::all()), caption.trimmed(BAR + 1, 0, 2 * (BAR + 1), 0)),
        ];
        if self.id != Id::Group {
            parts.push((Part::Tool(Tool::MenuBar), work.top_edge(BAR)));
            work = work.trimmed(0, BAR + 1, 0, 0);
        }
        if self.id == Id::Life {
            // A scroll bar shares its black edges with what lies round it.
            work = work.trimmed(0, 0, SCROLL_BAR - 1, SCROLL_BAR - 1);
            let upright = Rect::new(work.right(), work.y - 1, SCROLL_BAR, work.height + 2);
            let level = Rect::new(work.x - 1, work.bottom(), work.width + 2, SCROLL_BAR);
            parts.push((Part::Scroll(Axis::Vertical), upright));
            parts.push((Part::Scroll(Axis::Horizontal), level));
        }
        parts.push((Part::Work, work));
        let across =
            [(Sides::LEFT, outer.left_edge(NOTCH)), (Sides::RIGHT, outer.right_edge(NOTCH))];
        for (side, band) in across {
            let edge =
                if side == Sides::LEFT { band.left_edge(FRAME) } else { band.right_edge(FRAME) };
            let (top, bottom) = (Part::Grip(side | Sides::TOP), Part::Grip(side | Sides::BOTTOM));
            parts.extend([(top, band.top_edge(FRAME)), (top, edge.top_edge(NOTCH))]);
            parts.extend([(bottom, band.bottom_edge(FRAME)), (bottom, edge.bottom_edge(NOTCH))]);
            parts.push((Part::Grip(side), edge));
        }
        parts.push((Part::Grip(Sides::TOP), outer.top_edge(FRAME)));
        parts.push((Part::Grip(Sides::BOTTOM), outer.bottom_edge(FRAME)));
        Furniture(parts)
    }
}

/// Where the title of an icon is.
pub fn title_under(icon: Rect, title: &str) -> Rect {
    Rect::around(icon.centre().offset(0, 27), SYSTEM.width(title) + 6, 16)
}

/// A window moved by the least that leaves some of its caption on the screen to be grabbed.
pub fn within_reach(outer: Rect) -> Rect {
    let (screen, handle) = (SCREEN.bounds(), 4 * BAR);
    let outer = Rect::at(
        outer.top_left(),
        outer.width.min(2 * screen.width),
        outer.height.min(2 * screen.height),
    );
    let overhang = outer.width - handle;
    outer.kept_inside(screen.trimmed(-overhang, -FRAME, -overhang, FRAME + BAR - outer.height))
}
