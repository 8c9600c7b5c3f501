//! The outline that stands for a window or box while it is moved or sized.

use super::SCREEN;
use crate::gfx::{Point, Rect};
use crate::ui::{Action, Event, Key, Sides, WindowDrag};

/// How far an arrow key moves an outline.
const STRIDE: i32 = 8;

/// The front window or box, being moved or sized.
pub struct Outline {
    pub drag: WindowDrag,
    /// Where the pointer was last seen.
    pointer: Point,
    /// Where the pointer and the arrow keys together have taken the grip.
    grip: Point,
    /// Whether it began from the control menu, and so with no button held.
    pub steered: bool,
    least_size: (i32, i32),
}

impl Outline {
    /// Begun by pressing on these sides of a window, or on its caption for all four.
    pub fn dragged(sides: Sides, from: Rect, pointer: Point) -> Self {
        let drag = WindowDrag { sides, from, grabbed: pointer };
        Self { drag, pointer, grip: pointer, steered: false, least_size: (0, 0) }
    }

    /// Begun by the control menu's Move, or with no sides by its Size.
    pub fn steered(sides: Sides, from: Rect, pointer: Point) -> Self {
        Self { steered: true, ..Self::dragged(sides, from, pointer) }
    }

    /// The same, for a window that can be sized no smaller than this.
    pub fn at_least(self, least_size: (i32, i32)) -> Self {
        Self { least_size, ..self }
    }

    /// Whether the button has gone down and the pointer has gone nowhere.
    pub fn is_a_click(&self) -> bool {
        !self.steered && self.grip == self.drag.grabbed
    }

    /// Where the window would be if it were let go now.
    pub fn rect(&self) -> Rect {
        self.drag.rect(self.grip, self.least_size)
    }

    /// While sizing, the first arrow along each axis picks the side that will move.
    fn arrow(&mut self, (dx, dy): (i32, i32)) {
        let (back, on) =
            if dx == 0 { (Sides::TOP, Sides::BOTTOM) } else { (Sides::LEFT, Sides::RIGHT) };
        if self.drag.sides.intersects(back | on) {
            self.grip = SCREEN
                .bounds()
                .inset(-SCREEN.width)
                .nearest(self.grip.offset(dx * STRIDE, dy * STRIDE));
        } else {
            self.drag.sides |= if dx + dy < 0 { back } else { on };
        }
    }

    /// Takes an event, and once it is over says whether to keep the result.
    pub fn handle(&mut self, event: Event) -> Option<bool> {
        match event.action {
            Action::Key(Key::Escape) => return Some(false),
            Action::Key(Key::Enter) | Action::Release(_) => return Some(true),
            Action::Key(key) => self.arrow(key.direction()?),
            // With no side picked yet, the pointer picks those that it crosses.
            Action::Move if self.drag.sides.is_empty() => {
                let (inside, at) = (self.drag.from.inset(STRIDE), event.at);
                let crossed = [
                    (at.x < inside.x, Sides::LEFT),
                    (at.y < inside.y, Sides::TOP),
                    (at.x >= inside.right(), Sides::RIGHT),
                    (at.y >= inside.bottom(), Sides::BOTTOM),
                ];
                self.drag.sides = crossed
                    .into_iter()
                    .filter(|(crossed, _)| *crossed)
                    .map(|(_, side)| side)
                    .collect();
                (self.drag.grabbed, self.grip) = (self.drag.from.nearest(at), at);
            }
            Action::Move => self.grip = self.grip + event.at - self.pointer,
            Action::Press(_) => {}
        }
        self.pointer = event.at;
        None
    }
}
