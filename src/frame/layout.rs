//! Where the historic screen and the parts of the frame go in a window of any size.

use crate::gfx::{Point, Rect, WindowPoint, WindowRect};

/// The screen at a scale of 1.
const SCREEN: (i32, i32) = (640, 480);
/// The least and greatest height of a row of the strip.
const ROW: (i32, i32) = (30, 42);
/// The least and greatest width of the side panel.
const SIDE: (i32, i32) = (280, 344);
const MESSAGE_HEIGHT: i32 = 76;

/// Every `Rect` here is in the frame's own pixels, each of which is `zoom` of the window's.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Layout {
    pub window: WindowRect,
    pub screen: WindowRect,
    pub(super) zoom: i32,
    /// All that lies above the strip.
    pub(super) room: Rect,
    /// The strip's two groups of buttons, each with its number of rows.
    pub(super) strip: [(Rect, i32); 2],
    /// Beside the screen, where the window is wide enough.
    pub(super) side: Option<Rect>,
    /// Under the screen, where the window is tall enough.
    pub(super) beneath: Option<Rect>,
}

/// The rows of the frame's commands and of the program's stand-ins. With 0, they share one.
fn rows(width: i32) -> (i32, i32) {
    match width {
        1600.. => (1, 0),
        940.. => (1, 1),
        520.. => (2, 1),
        _ => (3, 1),
    }
}

impl Layout {
    /// The smallest window in which everything can be read.
    pub const LEAST_SIZE: (i32, i32) = (480, 400);

    /// The size of window that has room for everything at a scale of 1.
    pub const fn natural_size(bare: bool) -> (i32, i32) {
        if bare { SCREEN } else { (960, SCREEN.1 + 2 * ROW.0) }
    }

    pub fn new(width: i32, height: i32, bare: bool) -> Self {
        // With no window manager a window can be any size, and a tiny one shows part of this.
        let (width, height) = (width.max(SCREEN.0 / 2), height.max(SCREEN.1 / 2));
        let row_count =
            |zoom: i32| if bare { 0 } else { rows(width / zoom).0 + rows(width / zoom).1 };
        let free_height = |zoom| height - row_count(zoom) * ROW.0 * zoom;
        let scale = (width / SCREEN.0).min(free_height(1) / SCREEN.1);
        let zoom = (2..=scale).rfind(|&zoom| free_height(zoom) >= SCREEN.1 * scale).unwrap_or(1);
        // Only a window too small for a scale of 1 gets a fraction.
        let quarter =
            if scale > 0 { SCREEN.0 * scale / 4 } else { (width / 4).min(free_height(1) / 3) };

        let frame = Rect::new(0, 0, width / zoom, height / zoom);
        let (screen_width, screen_height) = (4 * quarter / zoom, 3 * quarter / zoom);
        let mut spare = frame.height - screen_height - row_count(zoom) * ROW.0;
        let message_height = if spare >= MESSAGE_HEIGHT && !bare { MESSAGE_HEIGHT } else { 0 };
        spare -= message_height;
        let row = spare
            .checked_div(row_count(zoom))
            .map_or(0, |extra| (ROW.0 + extra).clamp(ROW.0, ROW.1));
        let strip = frame.bottom_edge(row * row_count(zoom));
        let room = frame.trimmed(0, 0, 0, strip.height);

        let side_width = Some((frame.width - screen_width).min(SIDE.1))
            .filter(|&width| width >= SIDE.0 && scale > 0 && !bare);
        let group = Rect::around(
            room.centre(),
            screen_width + side_width.unwrap_or(0),
            screen_height + message_height,
        );
        Self {
            window: WindowRect::new(0, 0, width, height),
            screen: WindowRect::new(group.x * zoom, group.y * zoom, 4 * quarter, 3 * quarter),
            zoom,
            room,
            strip: match rows(frame.width) {
                (_, 0) => [
                    (strip.left_edge(strip.width * 5 / 8), 1),
                    (strip.right_edge(strip.width * 3 / 8), 1),
                ],
                (commands, _) => {
                    [(strip.bottom_edge(commands * row), commands), (strip.top_edge(row), 1)]
                }
            },
            side: side_width.map(|width| group.right_edge(width).top_edge(screen_height)),
            beneath: (message_height > 0).then(|| group.bottom_edge(message_height)),
        }
    }

    /// The frame, which covers the window and may overhang it by part of a pixel.
    pub(super) fn frame(&self) -> Rect {
        let cover = |length: i32| (length + self.zoom - 1) / self.zoom;
        Rect::new(0, 0, cover(self.window.width), cover(self.window.height))
    }

    pub(super) fn screen_in_frame(&self) -> Rect {
        let (screen, zoom) = (self.screen, self.zoom);
        Rect::new(screen.x / zoom, screen.y / zoom, screen.width / zoom, screen.height / zoom)
    }

    pub(super) fn in_window(&self, rect: Rect) -> WindowRect {
        WindowRect::new(
            rect.x * self.zoom,
            rect.y * self.zoom,
            rect.width * self.zoom,
            rect.height * self.zoom,
        )
    }

    pub(super) fn frame_pixel(&self, at: WindowPoint) -> Point {
        Point::new(at.x.div_euclid(self.zoom), at.y.div_euclid(self.zoom))
    }
}
