//! The Patterns sheet in Docs: a picture of each built-in Lifeform, under its group's name.

use super::lifeforms;
use super::skin::{self, BLACK, DARK_BLUE, LIGHT_GREY, LINE, WHITE};
use crate::format::library::{Group, Lifeform};
use crate::gfx::{Align, Canvas, Point, Rect, font};
use crate::life::Area;

const WIDTH: i32 = 128;
const PICTURE_HEIGHT: i32 = 76;
const HEIGHT: i32 = PICTURE_HEIGHT + 2 * LINE + 6;
const HEADING: i32 = 32;

struct Picture {
    lifeform: &'static Lifeform,
    /// From the middle of its box.
    dots: Vec<Rect>,
}

impl Picture {
    fn of(lifeform: &'static Lifeform) -> Self {
        let bounds = Area::new(0, 0, lifeform.width, lifeform.height);
        let fit = |room: i32, cells: i32| f64::from(room - 12) / f64::from(cells);
        let scale = fit(WIDTH, bounds.width).min(fit(PICTURE_HEIGHT, bounds.height)).min(8.0);
        let scale = if scale >= 1.0 { scale.floor() } else { scale };
        let side = if scale >= 4.0 { scale as i32 - 1 } else { (scale as i32).max(1) };
        let along = |cell: i32, cells: i32| {
            ((f64::from(cell) - f64::from(cells) / 2.0) * scale).floor() as i32
        };
        let cells = lifeform.document().cells.centred_on(bounds.centre());
        let dots = cells.cells().map(|cell| {
            Rect::new(along(cell.x, bounds.width), along(cell.y, bounds.height), side, side)
        });
        Self { lifeform, dots: dots.collect() }
    }

    fn draw(&self, canvas: &mut Canvas, slot: Rect) {
        let frame = slot.top_edge(PICTURE_HEIGHT).trimmed(3, 0, 3, 0);
        canvas.outline(frame, LIGHT_GREY);
        self.dots.iter().for_each(|dot| canvas.fill(dot.shifted(frame.centre()), BLACK));
        let line = frame.top_edge(LINE).offset(0, PICTURE_HEIGHT + 2);
        canvas.paragraph(&font::RISC_OS, line, Align::Centre, BLACK, self.lifeform.title);
    }
}

/// A picture, and where it is on the sheet.
type Slot<'a> = (&'a Picture, Rect);

pub struct Patterns(Vec<(Group, Vec<Picture>)>);

impl Patterns {
    pub fn new() -> Self {
        let pictures = |group| lifeforms::built_in(group).map(|(_, it)| Picture::of(it)).collect();
        Self(Group::ALL.map(|group| (group, pictures(group))).into())
    }

    /// Where each group's heading is, and each of its pictures.
    fn lay_out(&self, sheet: Rect) -> Vec<(Group, Rect, Vec<Slot<'_>>)> {
        let (columns, mut top) = ((sheet.width / WIDTH).max(1), sheet.y);
        let groups = self.0.iter().map(|(group, pictures)| {
            let heading = Rect::new(sheet.x, top, sheet.width, HEADING);
            let slots = (0..).zip(pictures).map(|(index, picture)| {
                let corner =
                    Point::new(index % columns * WIDTH, HEADING + index / columns * HEIGHT);
                (picture, Rect::at(heading.top_left() + corner, WIDTH, HEIGHT))
            });
            top += HEADING + pictures.len().div_ceil(columns as usize) as i32 * HEIGHT;
            (*group, heading, slots.collect())
        });
        groups.collect()
    }

    fn slots(&self, sheet: Rect) -> impl Iterator<Item = Slot<'_>> {
        self.lay_out(sheet).into_iter().flat_map(|(_, _, slots)| slots)
    }

    /// Its height when it is laid out that wide.
    pub fn height(&self, width: i32) -> i32 {
        self.slots(Rect::new(0, 0, width, 0)).last().map_or(0, |(_, slot)| slot.bottom())
    }

    pub fn hit(&self, sheet: Rect, at: Point) -> Option<&'static Lifeform> {
        self.slots(sheet).find(|(_, slot)| slot.contains(at)).map(|(picture, _)| picture.lifeform)
    }

    /// Draws the part of `sheet` that shows in `work`.
    pub fn draw(&self, canvas: &mut Canvas, work: Rect, sheet: Rect) {
        canvas.fill(work, WHITE);
        for (group, heading, slots) in self.lay_out(sheet) {
            skin::write(canvas, heading.trimmed(4, 0, 0, 0), Align::Left, DARK_BLUE, group.name());
            canvas.fill(heading.trimmed(3, 0, 3, 6).bottom_edge(1), DARK_BLUE);
            let on_show = slots.into_iter().filter(|(_, slot)| !slot.intersection(work).is_empty());
            on_show.for_each(|(picture, slot)| picture.draw(canvas, slot));
        }
    }
}
