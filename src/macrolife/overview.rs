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

    /// How far into its box the cell 0,0 lies: in the middle box of each finer overview, and in the
    /// middle of the last.
    fn home(self) -> i32 {
        [0x888, 0x88, 0x8][self as usize]
    }

    /// The top left of what it shows while the view is centred on `centre`.
    fn origin(self, centre: Cell) -> Cell {
        let first = Grid::FULL.area().top_left().offset(-Self::Global.home(), -Self::Global.home());
        let (inside, side) = (centre - first, BOXES * self.box_side());
        match self {
            Self::Global => first,
            _ => centre.offset(-inside.x.rem_euclid(side), -inside.y.rem_euclid(side)),
        }
    }

    /// With 0,0 in the middle of a box, the plane ends half a box beyond Global's last. That one
    /// takes in the rest.
    fn reach(self, place: i32) -> i32 {
        if self == Self::Global && place == BOXES - 1 { 2 } else { 1 }
    }

    fn box_area(self, centre: Cell, column: i32, row: i32) -> Area {
        let side = self.box_side();
        let corner = self.origin(centre).offset(column * side, row * side);
        Area::at(corner, self.reach(column) * side, self.reach(row) * side)
    }

    /// Which boxes hold live cells.
    pub fn survey(self, plane: &Plane, centre: Cell) -> Bitmap {
        let boxes = BOXES - 1 + self.reach(BOXES - 1);
        plane.sample(self.origin(centre), self.box_side(), boxes, boxes)
    }

    /// Where a click goes that is `inside` pixels from the overview's top left.
    pub fn target(self, centre: Cell, inside: Point) -> Cell {
        let corner = self.box_area(centre, inside.x / PITCH, inside.y / PITCH).top_left();
        corner.offset(self.home(), self.home())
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
            let dots = Rect::at(place, self.reach(place.x), self.reach(place.y));
            if dots.points().any(|dot| occupied.get(dot.x, dot.y)) {
                canvas.fill(rect.trimmed(1, 2, 1, 2), BLACK);
                canvas.fill(rect.trimmed(2, 1, 2, 1), BLACK);
            }
        }
        canvas.control(work, self.name());
    }
}
