//! The windows on the desktop, and the order in which they are stacked.

use serde::{Deserialize, Serialize};

use super::filer::{APPS, Listing};
use super::overview::{self, Level};
use super::patterns::Patterns;
use super::skin::{self, BLACK, Frame, LINE, SCREEN, TOOL, Trim, WHITE};
use crate::gfx::{Align, Canvas, Point, Rect, font};
use crate::ui::{Axis, ScrollBar};

/// The width and the lines that interactive help has for its text.
pub const HELP_TEXT: (i32, i32) = (376, 4);

/// What a window shows. No two windows show the same.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Content {
    Plane,
    Overview(Level),
    Mouse,
    #[serde(skip)]
    InteractiveHelp,
    #[serde(skip)]
    Manual,
    #[serde(skip)]
    Patterns,
    /// Of this directory.
    #[serde(skip)]
    Catalogue(String),
    #[serde(skip)]
    Directory(String),
}

impl Content {
    /// Whether it opens, closes and is saved with the plane.
    pub fn is_of_plane(&self) -> bool {
        matches!(self, Self::Plane | Self::Overview(_) | Self::Mouse)
    }

    fn takes_focus(&self) -> bool {
        matches!(self, Self::Plane | Self::Manual | Self::Patterns | Self::Catalogue(_))
    }

    /// Its window as it first opens.
    fn frame(&self) -> Frame {
        const SCROLLING: Trim = Trim::all().difference(Trim::HORIZONTAL_BAR);
        let (x, y, width, height, trim) = match self {
            Self::Plane => (16, 8, 574, 356, Trim::all()),
            Self::Overview(level) => {
                (527, 8 + 132 * *level as i32, overview::SIDE, overview::SIDE, Trim::BACK_AND_CLOSE)
            }
            Self::Mouse => (24, 326, 164, 32, Trim::BACK_AND_CLOSE),
            Self::InteractiveHelp => {
                (87, 386, HELP_TEXT.0 + 8, HELP_TEXT.1 * LINE + 6, Trim::BACK_AND_CLOSE)
            }
            Self::Manual | Self::Patterns | Self::Catalogue(_) => {
                (56, 44, 512, 20 * LINE, SCROLLING)
            }
            Self::Directory(path) if path == APPS => {
                let (width, height) = Listing::opening_size(false);
                (56, 220, width, height, SCROLLING)
            }
            Self::Directory(path) => {
                let depth = (path.split_terminator('/').count() as i32).min(6);
                let (width, height) = Listing::opening_size(depth > 1);
                (6 + 24 * depth, 236 - 37 * depth, width, height, SCROLLING)
            }
        };
        Frame::holding(Point::new(x, y), width, height, trim)
    }
}

/// What scrolls in a window other than the plane's.
pub enum Body {
    Nothing,
    Text(String),
    Listing(Listing),
    Patterns(Patterns),
}

/// An open window.
pub struct Window {
    pub content: Content,
    pub body: Body,
    frame: Frame,
    /// Where it was before Toggle size made it fill the screen.
    restore: Option<Rect>,
    /// Pixels of the body that are above the work area.
    scroll: i32,
}

impl Window {
    /// The least width and height of a window that can be sized.
    pub const LEAST: (i32, i32) = (180, 160);
    const TEXT_MARGIN: i32 = 4;

    /// Its outline and furniture.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Whether Toggle size has made it fill the screen.
    pub fn is_full(&self) -> bool {
        self.restore.is_some()
    }

    /// Moves or sizes it. It may pass the bottom and right of the screen, but never out of reach.
    pub fn place(&mut self, outer: Rect) {
        let (mut width, mut height) = (self.frame.outer.width, self.frame.outer.height);
        if self.frame.trim.contains(Trim::VERTICAL_BAR) {
            width = outer.width.clamp(Self::LEAST.0, SCREEN.width);
            height = outer.height.clamp(Self::LEAST.1, SCREEN.height);
        }
        let corner = SCREEN.bounds().trimmed(0, 0, 4 * TOOL, TOOL).nearest(outer.top_left());
        if (width, height) != (self.frame.outer.width, self.frame.outer.height) {
            self.restore = None;
        }
        self.frame.outer = Rect::at(corner, width, height);
        self.scroll_to(self.scroll);
    }

    /// Fills the screen, or goes back to the size before.
    pub fn toggle_size(&mut self) {
        let (was, restore) = (self.frame.outer, self.restore);
        self.place(restore.unwrap_or(SCREEN.bounds()));
        self.restore = restore.is_none().then_some(was);
    }

    /// Changes what it shows, and stays scrolled as far as that allows.
    pub fn set_body(&mut self, body: Body) {
        self.body = body;
        self.scroll_to(self.scroll);
    }

    fn body_height(&self) -> i32 {
        let width = self.frame.work().width;
        match &self.body {
            Body::Nothing => 0,
            Body::Text(text) => {
                font::RISC_OS.wrap(text, width - 2 * Self::TEXT_MARGIN).len() as i32 * LINE
                    + 2 * Self::TEXT_MARGIN
            }
            Body::Listing(listing) => listing.height(width),
            Body::Patterns(patterns) => patterns.height(width),
        }
    }

    /// The scroll bar of a window with a body.
    pub fn bar(&self) -> Option<ScrollBar> {
        let page = self.frame.work().height;
        (!matches!(self.body, Body::Nothing))
            .then(|| self.frame.bar(Axis::Vertical, self.scroll, page, self.body_height(), LINE))
    }

    /// Scrolls the body, as far as it goes.
    pub fn scroll_to(&mut self, position: i32) {
        self.scroll = position.min(self.body_height() - self.frame.work().height).max(0);
    }

    /// Where the top of the body is, and how wide.
    pub fn sheet(&self) -> Rect {
        self.frame.work().offset(0, -self.scroll)
    }

    /// Draws its text or its directory.
    pub fn draw_body(&self, canvas: &mut Canvas) {
        match &self.body {
            Body::Nothing => {}
            Body::Text(text) => {
                canvas.fill(self.frame.work(), WHITE);
                let first = self.sheet().inset(Self::TEXT_MARGIN).top_edge(LINE);
                for (index, words) in (0..).zip(font::RISC_OS.wrap(text, first.width)) {
                    let line = first.offset(0, index * LINE);
                    if !line.intersection(self.frame.work()).is_empty() {
                        skin::write(canvas, line, Align::Left, BLACK, words);
                    }
                }
            }
            Body::Listing(listing) => listing.draw(canvas, self.frame.work(), self.sheet()),
            Body::Patterns(patterns) => patterns.draw(canvas, self.frame.work(), self.sheet()),
        }
    }
}

/// Where one of the plane's windows is, as it is saved With settings.
#[derive(Serialize, Deserialize)]
pub struct Placement {
    window: Content,
    /// Left, top, width and height.
    at: [i16; 4],
}

/// Every open window.
#[derive(Default)]
pub struct Windows {
    /// From back to front.
    stack: Vec<Window>,
    focus: Option<Content>,
}

impl Windows {
    const MOST: usize = 16;

    /// From back to front.
    pub fn iter(&self) -> impl Iterator<Item = &Window> {
        self.stack.iter()
    }

    /// From back to front.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Window> {
        self.stack.iter_mut()
    }

    /// The window that shows something.
    pub fn find(&self, content: &Content) -> Option<&Window> {
        self.iter().find(|window| window.content == *content)
    }

    /// As [`Self::find`], to change it.
    pub fn find_mut(&mut self, content: &Content) -> Option<&mut Window> {
        self.iter_mut().find(|window| window.content == *content)
    }

    /// The frontmost window at a point.
    pub fn at(&self, at: Point) -> Option<&Window> {
        self.stack.iter().rfind(|window| window.frame.outer.contains(at))
    }

    /// Whether a window is open and its middle is not behind another.
    pub fn is_on_show(&self, content: &Content) -> bool {
        let in_front = self.find(content).and_then(|window| self.at(window.frame.outer.centre()));
        in_front.is_some_and(|window| window.content == *content)
    }

    /// What has the input focus.
    pub fn focus(&self) -> Option<&Content> {
        self.focus.as_ref()
    }

    /// Gives a window the input focus, if it is of a kind that takes it.
    pub fn give_focus(&mut self, content: &Content) {
        if content.takes_focus() {
            self.focus = Some(content.clone());
        }
    }

    /// Brings a window to the front, opening it if need be. One too many closes the backmost
    /// directory.
    pub fn show(&mut self, content: Content, body: Body) {
        self.give_focus(&content);
        let window = match self.remove(&content) {
            Some(window) => Window { body, ..window },
            None => Window { frame: content.frame(), content, body, restore: None, scroll: 0 },
        };
        let backmost =
            self.iter().position(|window| matches!(window.content, Content::Directory(_)));
        if let Some(index) = backmost.filter(|_| self.stack.len() >= Self::MOST) {
            self.stack.remove(index);
        }
        self.stack.push(window);
    }

    /// Shows an overview. As one opens, the plane's window draws in to keep its tools clear of it.
    pub fn show_overview(&mut self, level: Level) {
        let content = Content::Overview(level);
        let (place, is_new) = (content.frame().outer, self.find(&content).is_none());
        if let Some(plane) = self.find_mut(&Content::Plane).filter(|_| is_new) {
            let outer = plane.frame.outer;
            if !outer.intersection(place).is_empty() {
                let width = outer.width.min(place.x);
                plane.place(Rect::new(place.x - width, outer.y, width, outer.height));
            }
        }
        self.show(content, Body::Nothing);
    }

    /// Puts a window in front of the others.
    pub fn raise(&mut self, content: &Content) {
        let window = self.remove(content);
        self.stack.extend(window);
    }

    /// Puts a window behind the others.
    pub fn lower(&mut self, content: &Content) {
        let window = self.remove(content);
        self.stack.splice(..0, window);
    }

    /// Closes every window that `closes` picks.
    pub fn close(&mut self, closes: impl Fn(&Content) -> bool) {
        self.stack.retain(|window| !closes(&window.content));
        if self.focus.as_ref().is_some_and(closes) {
            self.focus = self.find(&Content::Plane).map(|_| Content::Plane);
        }
    }

    fn remove(&mut self, content: &Content) -> Option<Window> {
        let index = self.iter().position(|window| window.content == *content)?;
        Some(self.stack.remove(index))
    }

    /// Where the plane's windows are, from back to front.
    pub fn placements(&self) -> Vec<Placement> {
        let placement = |window: &Window| {
            let Rect { x, y, width, height, .. } = window.frame.outer;
            Placement {
                window: window.content.clone(),
                at: [x, y, width, height].map(|pixels| pixels as i16),
            }
        };
        self.iter().filter(|window| window.content.is_of_plane()).map(placement).collect()
    }

    /// Puts the plane's windows as they were saved.
    pub fn arrange(&mut self, placements: &[Placement]) {
        self.close(Content::is_of_plane);
        self.show(Content::Plane, Body::Nothing);
        for Placement { window, at } in placements {
            let [x, y, width, height] = at.map(i32::from);
            self.show(window.clone(), Body::Nothing);
            if let Some(window) = self.stack.last_mut() {
                window.place(Rect::new(x, y, width, height));
            }
        }
    }
}
