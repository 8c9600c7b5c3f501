//! Where the window and its parts are, and which cells it shows.

use super::SCREEN;
use super::colony::WORLD;
use super::command::Command;
use super::skin::{BAR, FRAME, NOTCH, SCROLL_BAR};
use crate::gfx::font::SYSTEM;
use crate::gfx::{Point, Rect};
use crate::life::{Area, Cell};
use crate::program::Scaling;
use crate::ui::{Axis, Furniture, Part, Scale, ScrollBar, Sides, Thumb, Viewport};

/// What the caption and the icon say.
pub const TITLE: &str = "Life";
/// Small enough to be a choice, and large enough for the menu bar and both scroll bars.
pub const LEAST_SIZE: (i32, i32) = (200, 120);

/// How much of the desktop the window takes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Placement {
    Normal,
    Maximized,
    Minimized,
}

/// The side of a cell in pixels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum GridSize {
    Small = 4,
    Medium = 8,
    Large = 16,
}

/// The parts of a window that are peculiar to Windows.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Tool {
    ControlBox,
    MenuBar,
    /// A button at the right of the caption.
    Button(Command),
}

/// The program's one window, and its view of the world.
pub struct Window {
    pub placement: Placement,
    /// What an icon opens out to.
    before_minimizing: Placement,
    normal: Rect,
    icon: Rect,
    grid_size: GridSize,
    /// The cell at the top left.
    origin: Cell,
}

impl Default for Window {
    fn default() -> Self {
        Self {
            placement: Placement::Normal,
            before_minimizing: Placement::Normal,
            normal: Rect::new(68, 44, 504, 382),
            icon: Rect::new(24, 420, 32, 32),
            grid_size: GridSize::Medium,
            origin: Cell::new(20, 30),
        }
    }
}

impl Window {
    /// The whole window, or its icon.
    pub fn outer(&self) -> Rect {
        match self.placement {
            Placement::Normal => self.normal,
            Placement::Maximized => SCREEN.bounds().inset(-FRAME),
            Placement::Minimized => self.icon,
        }
    }

    /// Moves the icon, or moves or sizes the window.
    pub fn set_outer(&mut self, outer: Rect) {
        if self.placement == Placement::Minimized {
            self.icon = outer.kept_inside(SCREEN.bounds().trimmed(0, 0, 0, BAR));
        } else {
            self.normal = within_reach(outer);
            self.scroll_to(self.origin);
        }
    }

    pub fn place(&mut self, placement: Placement) {
        self.before_minimizing = std::mem::replace(&mut self.placement, placement);
        if placement != Placement::Minimized {
            self.scroll_to(self.origin);
        }
    }

    /// Undoes Minimize, or else Maximize.
    pub fn restore(&mut self) {
        self.place(if self.placement == Placement::Minimized {
            self.before_minimizing
        } else {
            Placement::Normal
        });
    }

    /// What the caption's right-hand button does, and a double click on the caption.
    pub fn maximize_or_restore(&self) -> Command {
        if self.placement == Placement::Maximized { Command::Restore } else { Command::Maximize }
    }

    /// Where the title is, under the icon.
    pub fn icon_title(&self) -> Rect {
        Rect::around(self.icon.centre().offset(0, 27), SYSTEM.width(TITLE) + 6, 16)
    }

    /// Where its parts are. An icon and its title are one large control-menu box.
    pub fn furniture(&self) -> Furniture<Tool> {
        let outer = self.outer();
        if self.placement == Placement::Minimized {
            let control_box = Part::Tool(Tool::ControlBox);
            return Furniture(vec![(control_box, outer), (control_box, self.icon_title())]);
        }
        let inner = outer.inset(FRAME);
        let caption = inner.top_edge(BAR);
        let work = inner.trimmed(0, 2 * (BAR + 1), SCROLL_BAR - 1, SCROLL_BAR - 1);
        let mut parts = vec![
            (Part::Tool(Tool::ControlBox), caption.left_edge(BAR)),
            (Part::Tool(Tool::Button(self.maximize_or_restore())), caption.right_edge(BAR)),
            (
                Part::Tool(Tool::Button(Command::Minimize)),
                caption.right_edge(BAR).offset(-BAR - 1, 0),
            ),
            (Part::Grip(Sides::all()), caption.trimmed(BAR + 1, 0, 2 * (BAR + 1), 0)),
            (Part::Tool(Tool::MenuBar), caption.offset(0, BAR + 1)),
            (Part::Work, work),
            // A scroll bar shares its black edges with what lies round it.
            (
                Part::Scroll(Axis::Vertical),
                Rect::new(work.right(), work.y - 1, SCROLL_BAR, work.height + 2),
            ),
            (
                Part::Scroll(Axis::Horizontal),
                Rect::new(work.x - 1, work.bottom(), work.width + 2, SCROLL_BAR),
            ),
        ];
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

    pub fn viewport(&self) -> Viewport {
        Viewport::new(
            self.furniture().rect(Part::Work),
            Scale::magnified(self.grid_size as i32),
            self.origin,
        )
    }

    /// The cells that are at least partly on show. An icon shows none.
    pub fn display(&self) -> Option<Area> {
        Some(self.viewport().visible().intersection(WORLD)).filter(|display| !display.is_empty())
    }

    pub fn cell_at(&self, at: Point) -> Option<Cell> {
        let viewport = self.viewport();
        Some(viewport.cell_at(at))
            .filter(|&cell| viewport.rect.contains(at) && WORLD.contains(cell))
    }

    pub fn grid_size(&self) -> GridSize {
        self.grid_size
    }

    /// Changes the size of the cells, keeping the middle of the view.
    pub fn zoom(&mut self, grid_size: GridSize) {
        let centre = self.page().intersection(WORLD).centre();
        self.grid_size = grid_size;
        self.centre_on(centre);
    }

    /// Centres the view on an area, at the largest of the sizes allowed that shows it all.
    pub fn show(&mut self, area: Area, scaling: Scaling) {
        let largest = if scaling == Scaling::Largest { GridSize::Large } else { self.grid_size };
        for size in [GridSize::Large, GridSize::Medium, GridSize::Small] {
            self.grid_size = size;
            let page = self.page();
            if size <= largest && area.width <= page.width && area.height <= page.height {
                break;
            }
        }
        self.centre_on(area.centre());
    }

    /// Scrolls to an area unless it is all on show.
    pub fn bring_into_view(&mut self, area: Area) {
        if !self.page().encloses(area) {
            self.centre_on(area.centre());
        }
    }

    pub fn scroll_bar(&self, axis: Axis) -> ScrollBar {
        let page = self.page();
        ScrollBar {
            axis,
            rect: self.furniture().rect(Part::Scroll(axis)),
            thumb: Thumb::Fixed(SCROLL_BAR),
            position: axis.pick(page.x, page.y),
            extent: axis.pick(WORLD.width, WORLD.height),
            page: axis.pick(page.width, page.height),
            line: 1,
        }
    }

    pub fn set_scroll(&mut self, axis: Axis, position: i32) {
        self.scroll_to(
            axis.pick(Cell::new(position, self.origin.y), Cell::new(self.origin.x, position)),
        );
    }

    pub fn scroll_by(&mut self, dx: i32, dy: i32) {
        self.scroll_to(self.origin.offset(dx, dy));
    }

    /// The cells that there is room to show whole.
    pub fn page(&self) -> Area {
        let (work, side) = (self.furniture().rect(Part::Work), self.grid_size as i32);
        Area::at(self.origin, work.width / side, work.height / side)
    }

    fn centre_on(&mut self, centre: Cell) {
        let page = self.page();
        self.scroll_to(Area::around(centre, page.width, page.height).top_left());
    }

    fn scroll_to(&mut self, origin: Cell) {
        let page = self.page();
        self.origin = Area::at(origin, page.width, page.height).kept_inside(WORLD).top_left();
    }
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
