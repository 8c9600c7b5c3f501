//! The furniture round a window: its title bar, tools and scroll bars.

use super::{BLACK, CREAM, GREY, LIGHT_GREY, PALE_GREY, sprite, write};
use crate::gfx::{Align, Canvas, Colour, Point, Rect};
use crate::ui::{Axis, Furniture, Part, ScrollBar, ScrollPart, Sides, Thumb};

/// The side of a tool, with the outline that it shares with its neighbours.
pub const TOOL: i32 = 21;

/// A button of the title bar.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Tool {
    Back,
    Close,
    ToggleSize,
}

bitflags::bitflags! {
    /// What a window has besides its title.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct Trim: u8 {
        const BACK_AND_CLOSE = 1;
        const TOGGLE_SIZE = 2;
        /// With the size tool below it.
        const VERTICAL_BAR = 4;
        const HORIZONTAL_BAR = 8;
    }
}

/// A window's outline and furniture.
#[derive(Clone, Copy)]
pub struct Frame {
    pub outer: Rect,
    pub trim: Trim,
}

impl Frame {
    const SIZE_TOOL: Sides = Sides::RIGHT.union(Sides::BOTTOM);

    /// The frame at `corner` whose work area has this size.
    pub fn holding(corner: Point, width: i32, height: i32, trim: Trim) -> Self {
        let bare = Self { outer: Rect::at(corner, 0, 0), trim }.work();
        Self { outer: Rect::at(corner, width - bare.width, height - bare.height), trim }
    }

    /// The part that the window's owner draws.
    pub fn work(self) -> Rect {
        let margin = |bar| if self.trim.contains(bar) { TOOL } else { 1 };
        self.outer.trimmed(1, TOOL, margin(Trim::VERTICAL_BAR), margin(Trim::HORIZONTAL_BAR))
    }

    /// Where every part is.
    pub fn furniture(self) -> Furniture<Tool> {
        let (top, step) = (self.outer.top_edge(TOOL), TOOL - 1);
        let (mut title, mut parts) = (top, vec![(Part::Work, self.work())]);
        if self.trim.contains(Trim::BACK_AND_CLOSE) {
            parts.push((Part::Tool(Tool::Back), top.left_edge(TOOL)));
            parts.push((Part::Tool(Tool::Close), top.left_edge(TOOL).offset(step, 0)));
            title = title.trimmed(2 * step, 0, 0, 0);
        }
        if self.trim.contains(Trim::TOGGLE_SIZE) {
            parts.push((Part::Tool(Tool::ToggleSize), top.right_edge(TOOL)));
            title = title.trimmed(0, 0, step, 0);
        }
        parts.push((Part::Grip(Sides::all()), title));
        if self.trim.contains(Trim::VERTICAL_BAR) {
            let side = self.outer.right_edge(TOOL);
            parts.push((Part::Grip(Self::SIZE_TOOL), side.bottom_edge(TOOL)));
            parts.push((Part::Scroll(Axis::Vertical), side.trimmed(0, step, 0, step)));
        }
        if self.trim.contains(Trim::HORIZONTAL_BAR) {
            let bar = self.outer.bottom_edge(TOOL).trimmed(0, 0, step, 0);
            parts.push((Part::Scroll(Axis::Horizontal), bar));
        }
        Furniture(parts)
    }

    /// A scroll bar of this frame, for a view `page` long and `position` along `extent`.
    pub fn bar(self, axis: Axis, position: i32, page: i32, extent: i32, line: i32) -> ScrollBar {
        let rect = self.furniture().rect(Part::Scroll(axis));
        ScrollBar { axis, rect, thumb: Thumb::Proportional(TOOL - 1), position, extent, page, line }
    }

    /// Draws everything but the work area. `full` says whether the window has been toggled.
    pub fn draw(
        self,
        canvas: &mut Canvas,
        title: &str,
        bars: &[ScrollBar],
        focused: bool,
        full: bool,
    ) {
        let face = if focused { CREAM } else { LIGHT_GREY };
        canvas.cover(self.outer);
        canvas.outline(self.outer, BLACK);
        for (part, rect) in self.furniture().0 {
            let (label, picture) = match part {
                Part::Tool(Tool::Back) => ("Back", "back"),
                Part::Tool(Tool::Close) => ("Close", "close"),
                Part::Tool(Tool::ToggleSize) => {
                    ("Toggle size", if full { "toggle-full" } else { "toggle" })
                }
                Part::Grip(Self::SIZE_TOOL) => ("Size", "size"),
                Part::Grip(_) => {
                    draw_title(canvas, rect, title, face);
                    canvas.control(rect, "Title bar");
                    continue;
                }
                Part::Scroll(_) | Part::Work => continue,
            };
            draw_tool(canvas, rect, picture, face);
            canvas.control(rect, label);
        }
        bars.iter().for_each(|bar| draw_bar(canvas, bar, face));
    }
}

/// Draws the title bar of a window or a menu.
pub(super) fn draw_title(canvas: &mut Canvas, rect: Rect, title: &str, face: Colour) {
    canvas.panel(rect, BLACK, face);
    write(canvas, rect.trimmed(3, 1, 3, 0), Align::Centre, BLACK, title);
}

fn draw_tool(canvas: &mut Canvas, rect: Rect, picture: &str, face: Colour) {
    sprite(canvas, picture, rect.top_left());
    canvas.paint(rect, |_, colour| if colour == LIGHT_GREY { face } else { colour });
}

fn draw_bar(canvas: &mut Canvas, bar: &ScrollBar, face: Colour) {
    let axis = bar.axis;
    canvas.panel(bar.rect, BLACK, GREY);
    for (part, rect) in bar.parts() {
        match part {
            ScrollPart::LineBack => draw_tool(canvas, rect, axis.pick("left", "up"), face),
            ScrollPart::LineOn => draw_tool(canvas, rect, axis.pick("right", "down"), face),
            ScrollPart::Thumb => {
                let slider = axis.pick(rect.trimmed(2, 3, 2, 3), rect.trimmed(3, 2, 3, 2));
                canvas.panel(slider, BLACK, PALE_GREY);
            }
            ScrollPart::PageBack | ScrollPart::PageOn => {}
        }
        canvas.control(rect, part.label(axis));
    }
}
