//! Where the historic screen and the parts of the frame go in a window of any size.
//!
//! The frame is measured in units, which follow the window's size but stay large enough to read.
//! The historic screen takes all that the frame leaves.

use crate::gfx::WindowRect;

/// The smallest window that is laid out. A smaller one shows part of that.
pub const LEAST_SIZE: (i32, i32) = (320, 240);

/// The height of a row of the toolbar, and of the counters, in units.
const ROW: f32 = 62.0;
const COUNTERS: f32 = 62.0;
const MARGIN: f32 = 8.0;
const WIDEST_SIDEBAR: f32 = 520.0;

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Layout {
    pub window: WindowRect,
    /// Pixels to a unit.
    pub unit: f32,
    pub screen: WindowRect,
    pub toolbar: WindowRect,
    pub toolbar_rows: i32,
    /// The generation, population and rule.
    pub counters: WindowRect,
    /// The placard, panels and messages.
    pub sidebar: WindowRect,
}

/// The largest 4:3 rectangle in the middle of `room`.
pub fn four_by_three(room: WindowRect) -> WindowRect {
    let width = room.width.min(room.height * 4 / 3).max(4);
    WindowRect::around(room.centre(), width, (width * 3 + 2) / 4)
}

impl Layout {
    /// `density` is the window's pixels to one of a desktop monitor's.
    pub fn new(window: WindowRect, density: f32) -> Self {
        let (width, height) = (window.width as f32, window.height as f32);
        let is_low = height < 450.0 * density || width < 800.0 * density && width >= 1.6 * height;
        if height > width {
            let readable = (0.875 * density).min(width / 445.0).min(height / 700.0);
            Self::portrait(window, (width / 720.0).min(height / 1150.0).max(readable))
        } else if is_low && width >= 1.6 * height {
            Self::low(window, (0.8 * density).min(width / 800.0))
        } else {
            let widest = width / if width < 1.5 * height { 1280.0 } else { 1100.0 };
            Self::landscape(window, (height / 830.0).max(0.875 * density).min(widest))
        }
    }

    /// With no frame. Whatever must be said lies over the screen, clear of its menus at the top
    /// and the bottom.
    pub fn bare(window: WindowRect, density: f32) -> Self {
        let (screen, nothing) =
            (four_by_three(window), WindowRect::new(0, window.height, window.width, 0));
        let sidebar = screen.trimmed(
            screen.width / 5,
            screen.height / 5,
            screen.width / 5,
            screen.height / 7,
        );
        Self { screen, sidebar, toolbar: nothing, counters: nothing, ..Self::new(window, density) }
    }

    pub fn px(&self, units: f32) -> i32 {
        (units * self.unit).round() as i32
    }

    /// The least side of anything that is to be touched.
    pub fn target(&self) -> i32 {
        self.px(44.0).max(self.window.width.min(self.window.height) / 25 + 1)
    }

    /// All that lies above the toolbar, or beside it.
    pub fn room(&self) -> WindowRect {
        if self.toolbar.x > 0 {
            self.window.left_edge(self.toolbar.x)
        } else {
            self.window.top_edge(self.toolbar.y)
        }
    }

    fn empty(window: WindowRect, unit: f32, toolbar_rows: i32) -> Self {
        Self {
            window,
            unit,
            screen: window,
            toolbar: window,
            toolbar_rows,
            counters: window,
            sidebar: window,
        }
    }

    /// The screen and the sidebar side by side, over one row of controls.
    fn landscape(window: WindowRect, unit: f32) -> Self {
        let layout = Self::empty(window, unit, 1);
        let (margin, counters) = (layout.px(MARGIN), layout.px(COUNTERS));
        let toolbar = window.bottom_edge(layout.px(ROW + 4.0).max(layout.target() + margin));
        let room = window.top_edge(toolbar.y).inset(margin);
        // The screen has 60% of a 4:3 or a 5:4 window.
        let share = if window.width * 10 < window.height * 13 { 0.803 } else { 0.78 };
        let size = four_by_three(room.left_edge((window.width as f32 * share) as i32));
        let side = (room.width - size.width - margin).min(layout.px(WIDEST_SIDEBAR));
        let both = WindowRect::around(room.centre(), size.width + margin + side, room.height);
        let (left, sidebar) = (both.left_edge(size.width), both.right_edge(side));
        if room.height - size.height < counters + margin {
            let screen = WindowRect::around(left.centre(), size.width, size.height);
            let (counters, sidebar) =
                (sidebar.top_edge(counters), sidebar.trimmed(0, counters + margin, 0, 0));
            return Self { screen, toolbar, counters, sidebar, ..layout };
        }
        let (screen, counters) =
            (left.top_edge(size.height), left.trimmed(0, size.height + margin, 0, 0));
        Self { screen, toolbar, counters, sidebar, ..layout }
    }

    /// A phone on its side: the controls are at the foot of the sidebar.
    fn low(window: WindowRect, unit: f32) -> Self {
        let layout = Self::empty(window, unit, 3);
        let (margin, counters) = (layout.px(MARGIN / 2.0), layout.px(COUNTERS - 4.0));
        let screen = four_by_three(window.trimmed(0, 0, layout.px(280.0), 0));
        let screen = screen.offset(-screen.x, 0);
        let column = window.trimmed(screen.width, 0, 0, 0);
        let toolbar = column.bottom_edge(layout.px(3.0 * (ROW - 10.0)));
        let above = column.top_edge(toolbar.y).inset(margin);
        let sidebar = above.trimmed(0, counters + margin, 0, 0);
        Self { screen, toolbar, counters: above.top_edge(counters), sidebar, ..layout }
    }

    /// Everything in one column, with the screen at its full width and the controls at the foot.
    fn portrait(window: WindowRect, unit: f32) -> Self {
        let rows = if window.width as f32 >= 620.0 * unit { 2 } else { 3 };
        let layout = Self::empty(window, unit, rows);
        let (margin, counters) = (layout.px(MARGIN), layout.px(COUNTERS));
        let toolbar = window.bottom_edge(rows * layout.px(ROW).max(layout.target() + margin));
        let room = window.top_edge(toolbar.y);
        // Only a window that is nearly square cannot spare the height.
        let most = room.height - counters - 3 * margin - layout.px(72.0);
        let screen = four_by_three(room.top_edge(most.min(room.width * 3 / 4 + 1)));
        let screen = screen.offset(0, -screen.y);
        let below = room.trimmed(0, screen.height, 0, 0).inset(margin);
        let sidebar = below.trimmed(0, counters + margin, 0, 0);
        Self { screen, toolbar, counters: below.top_edge(counters), sidebar, ..layout }
    }
}

/// Parts of a rectangle, side by side, with widths in proportion to their weights.
pub fn columns(rect: WindowRect, weights: &[f32], gap: i32) -> Vec<WindowRect> {
    let (total, span): (f32, _) = (weights.iter().sum(), (rect.width + gap) as f32);
    let mut before = 0.0;
    let column = |weight: &f32| {
        let left = (span * before / total).round() as i32;
        before += weight;
        rect.left_edge((span * before / total).round() as i32 - left - gap).offset(left, 0)
    };
    weights.iter().map(column).collect()
}

/// Equal cells without end, `across` to a row, from the top of `rect`.
pub fn table(
    rect: WindowRect,
    across: usize,
    height: i32,
    gap: i32,
) -> impl Iterator<Item = WindowRect> {
    let row = columns(rect.top_edge(height), &vec![1.0; across.max(1)], gap);
    (0..).flat_map(move |down| {
        row.clone().into_iter().map(move |cell| cell.offset(0, down * (height + gap)))
    })
}
