//! Which cells are on show: the Life Field, the Magnify Window and the Magnify Cursor.

use super::field::FIELD;
use crate::gfx::{Point, Rect};
use crate::life::{Area, Cell};
use crate::program::Scaling;
use crate::ui::{Scale, Viewport};

/// The part of the screen above the Command Menu.
pub const STAGE: Rect = Rect::new(0, 0, FIELD.width, FIELD.height);
/// The side of a magnified cell.
const MAGNIFIED: i32 = 8;
const NARROW_WIDTH: i32 = 192;

/// A way to move the Magnify Cursor or the Magnify Window.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Motion {
    CursorBy(i32, i32),
    CursorToMiddle,
    WindowBy(i32, i32),
    /// The window's centre goes as near to this cell as it can.
    WindowTo(Cell),
    /// The cursor goes to this cell, and the window is centred on it.
    CentreOn(Cell),
}

/// The cursor is always inside the window, and the window inside the field.
pub struct Views {
    cursor: Cell,
    window: Area,
    /// The part of the field that shows beside the Magnify Window.
    narrow: Area,
    wide: bool,
    zoomed: bool,
}

impl Default for Views {
    fn default() -> Self {
        let cursor = FIELD.centre();
        let narrow = Area::around(cursor, NARROW_WIDTH, FIELD.height);
        Self { cursor, window: window_around(cursor, false), narrow, wide: false, zoomed: false }
    }
}

impl Views {
    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    /// The cells of the Magnify Window, whether or not it is on show.
    pub fn window(&self) -> Area {
        self.window
    }

    /// The Life Field, unless Zoom hides it.
    pub fn field(&self) -> Option<Viewport> {
        let cells = if self.wide { FIELD } else { self.narrow };
        let rect = STAGE.left_edge(cells.width);
        (!self.zoomed).then(|| Viewport::new(rect, Scale::magnified(1), cells.top_left()))
    }

    /// The Magnify Window, unless the wide field hides it.
    pub fn magnified(&self) -> Option<Viewport> {
        let rect = STAGE.right_edge(self.window.width * MAGNIFIED);
        (self.zoomed || !self.wide)
            .then(|| Viewport::new(rect, Scale::magnified(MAGNIFIED), self.window.top_left()))
    }

    fn on_show(&self) -> impl Iterator<Item = Viewport> {
        self.magnified().into_iter().chain(self.field())
    }

    /// The cell at a pixel of either view.
    pub fn cell_at(&self, at: Point) -> Option<Cell> {
        self.on_show().find(|view| view.rect.contains(at)).map(|view| view.cell_at(at))
    }

    /// A pixel of this cell, in the Magnify Window if it is there.
    pub fn locate(&self, cell: Cell) -> Option<Point> {
        self.on_show().find_map(|view| view.locate(cell))
    }

    pub fn apply(&mut self, motion: Motion) {
        match motion {
            Motion::CursorBy(dx, dy) => self.move_cursor(self.cursor.offset(dx, dy)),
            Motion::CursorToMiddle => self.cursor = self.window.centre(),
            Motion::WindowBy(dx, dy) => self.move_window(self.window.offset(dx, dy)),
            Motion::WindowTo(centre) => self.move_window(window_around(centre, self.zoomed)),
            Motion::CentreOn(cell) => {
                self.cursor = cell;
                self.apply(Motion::WindowTo(cell));
            }
        }
    }

    /// Moves the cursor, and the window by the least that keeps it inside.
    pub fn move_cursor(&mut self, to: Cell) {
        self.cursor = FIELD.nearest(to);
        self.move_window(self.window.shifted(self.cursor - self.window.nearest(self.cursor)));
    }

    fn move_window(&mut self, window: Area) {
        self.window = window.kept_inside(FIELD);
        self.cursor = self.window.nearest(self.cursor);
        if !self.zoomed {
            let overhang = self.window.top_left() - self.window.kept_inside(self.narrow).top_left();
            self.narrow = self.narrow.shifted(overhang);
        }
    }

    pub fn toggle_zoom(&mut self) {
        self.zoomed = !self.zoomed;
        self.window = window_around(self.window.centre(), self.zoomed);
        self.move_cursor(self.cursor);
    }

    /// Centres everything on an area. It is zoomed only if it fits so, and wide if it must be.
    pub fn show(&mut self, area: Area, scaling: Scaling) {
        let zoomed = window_around(FIELD.centre(), true);
        let fits_zoomed = area.width <= zoomed.width && area.height <= zoomed.height;
        self.zoomed = fits_zoomed && (self.zoomed || scaling == Scaling::Largest);
        self.wide |= area.width > NARROW_WIDTH;
        self.narrow = Area::around(area.centre(), NARROW_WIDTH, FIELD.height).kept_inside(FIELD);
        self.apply(Motion::CentreOn(FIELD.nearest(area.centre())));
    }

    /// Changes between the narrow field and the wide one, and shows the result.
    pub fn toggle_width(&mut self) {
        self.wide = !self.wide;
        if self.zoomed {
            self.toggle_zoom();
        }
    }
}

fn window_around(centre: Cell, zoomed: bool) -> Area {
    let pixels = if zoomed { STAGE.width } else { STAGE.width - NARROW_WIDTH };
    Area::around(centre, pixels / MAGNIFIED, STAGE.height / MAGNIFIED).kept_inside(FIELD)
}
