//! The Global, Regional and Local windows, each of which enlarges one box of the one before.

use serde::{Deserialize, Serialize};

use super::skin::{BLACK, LIGHT_BLUE, LIGHT_GREY, RED, WHITE};
use crate::gfx::{Canvas, Point, Rect};
use crate::life::{Area, Bitmap, Cell, Grid, Plane};

/// Boxes along each side.
const BOXES: i32 = 16;
/// Pixels from one box to the next, with the line between them.
const PITCH: i32 = 7;
/// The width and height of an overview.
pub const SIDE: i32 = BOXES * PITCH - 1;

/// One of the three overviews.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Global,
    Regional,
    Local,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Global, Self::Regional, Self::Local];

    /// The title of its window.
    pub fn name(self) -> &'static str {
        ["Global", "Regional", "Local"][self as usize]
    }

    /// Cells along the side of a box.
    pub fn box_side(self) -> i32 {
        [4096, 256, 16][self as usize]
    }

    /// The top left of what it shows while the view is centred on `centre`.
    fn origin(self, centre: Cell) -> Cell {
        let (inside, side) = (centre - Grid::FULL.area().top_left(), BOXES * self.box_side());
        centre.offset(-inside.x.rem_euclid(side), -inside.y.rem_euclid(side))
    }

    fn box_area(self, centre: Cell, column: i32, row: i32) -> Area {
        let side = self.box_side();
        Area::at(self.origin(centre).offset(column * side, row * side), side, side)
    }

    /// Which boxes hold live cells.
    pub fn survey(self, plane: &Plane, centre: Cell) -> Bitmap {
        plane.sample(self.origin(centre), self.box_side(), BOXES, BOXES)
    }

    /// The cell in the middle of the box that is `inside` pixels from the overview's top left.
    pub fn target(self, centre: Cell, inside: Point) -> Cell {
        self.box_area(centre, inside.x / PITCH, inside.y / PITCH).centre()
    }

    /// Draws the overview, for a main window that shows `visible` and is centred on `centre`.
    pub fn draw(
        self,
        canvas: &mut Canvas,
        work: Rect,
        occupied: &Bitmap,
        centre: Cell,
        visible: Area,
    ) {
        canvas.fill(work, LIGHT_GREY);
        let spans_boxes = visible.width.max(visible.height) >= self.box_side();
        for place in Rect::new(0, 0, BOXES, BOXES).points() {
            let area = self.box_area(centre, place.x, place.y);
            let rect =
                Rect::new(work.x + place.x * PITCH, work.y + place.y * PITCH, PITCH - 1, PITCH - 1);
            let on_show = spans_boxes && !area.intersection(visible).is_empty();
            let ground = if on_show { LIGHT_BLUE } else { WHITE };
            canvas.fill(rect, if area.contains(centre) { RED } else { ground });
            if occupied.get(place.x, place.y) {
                canvas.fill(rect.trimmed(1, 2, 1, 2), BLACK);
                canvas.fill(rect.trimmed(2, 1, 2, 1), BLACK);
            }
        }
        canvas.control(work, self.name());
    }
}
