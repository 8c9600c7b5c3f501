//! The parts of a window, and moving or sizing it.

use super::Axis;
use crate::gfx::{Point, Rect};

bitflags::bitflags! {
    /// The sides of a window that follow the pointer. All four move it.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct Sides: u8 {
        const LEFT = 1;
        const TOP = 2;
        const RIGHT = 4;
        const BOTTOM = 8;
    }
}

/// `T` is a desktop's own set of title-bar buttons.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Part<T> {
    Tool(T),
    /// The title, the frame or a size tool.
    Grip(Sides),
    Scroll(Axis),
    Work,
}

/// Where a window's parts are. Of two that overlap, the earlier wins.
pub struct Furniture<T>(pub Vec<(Part<T>, Rect)>);

impl<T: Copy + PartialEq> Furniture<T> {
    /// The part at a point.
    pub fn hit(&self, at: Point) -> Option<Part<T>> {
        self.0.iter().find(|(_, rect)| rect.contains(at)).map(|&(part, _)| part)
    }

    /// Where a part is; an empty rectangle if the window has none.
    pub fn rect(&self, part: Part<T>) -> Rect {
        self.0.iter().find(|(own, _)| *own == part).map_or(Rect::new(0, 0, 0, 0), |&(_, rect)| rect)
    }
}

/// A window being moved or sized.
#[derive(Clone, Copy, Debug)]
pub struct WindowDrag {
    pub sides: Sides,
    /// The window when the drag began.
    pub from: Rect,
    pub grabbed: Point,
}

impl WindowDrag {
    /// The window with the pointer at `at`, sized no smaller than given.
    pub fn rect(self, at: Point, (least_width, least_height): (i32, i32)) -> Rect {
        let (by, from) = (at - self.grabbed, self.from);
        if self.sides.is_all() {
            return from.shifted(by);
        }
        let (spare_x, spare_y) = (from.width - least_width, from.height - least_height);
        let inward =
            |side, by: i32, spare| if self.sides.contains(side) { by.min(spare) } else { 0 };
        from.trimmed(
            inward(Sides::LEFT, by.x, spare_x),
            inward(Sides::TOP, by.y, spare_y),
            inward(Sides::RIGHT, -by.x, spare_x),
            inward(Sides::BOTTOM, -by.y, spare_y),
        )
    }
}
