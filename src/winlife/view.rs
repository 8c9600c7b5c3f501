//! Which cells Life's window shows.

use super::colony::WORLD;
use super::skin::SCROLL_BAR;
use super::window::{Id, Placement, Window};
use crate::gfx::{Point, Rect};
use crate::life::{Area, Cell};
use crate::program::Scaling;
use crate::ui::{Axis, Part, Scale, ScrollBar, Thumb, Viewport};

/// The side of a cell in pixels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum GridSize {
    Small = 4,
    Medium = 8,
    Large = 16,
}

/// The program's one window, and its view of the world.
pub struct View {
    window: Window,
    grid_size: GridSize,
    /// The cell at the top left.
    origin: Cell,
}

impl Default for View {
    fn default() -> Self {
        Self {
            window: Window::new(Id::Life),
            grid_size: GridSize::Medium,
            origin: Cell::new(20, 30),
        }
    }
}

impl View {
    pub fn window(&self) -> Window {
        self.window
    }

    /// Moves, sizes or closes the window, and keeps the view on the world.
    pub fn set_window(&mut self, window: Window) {
        self.window = window;
        if matches!(window.placement, Placement::Normal | Placement::Maximized) {
            self.scroll_to(self.origin);
        }
    }

    /// A world that is smaller than the window lies in the middle of it.
    pub fn viewport(&self) -> Viewport {
        let (work, side) = (self.window.work(), self.grid_size as i32);
        let world = Rect::around(work.centre(), WORLD.width * side, WORLD.height * side);
        Viewport::new(world.intersection(work), Scale::magnified(side), self.origin)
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
            rect: self.window.furniture().rect(Part::Scroll(axis)),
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
        let (work, side) = (self.window.work(), self.grid_size as i32);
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
