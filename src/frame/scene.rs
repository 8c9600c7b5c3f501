//! Everything that the window shows, as plain data. It is what is painted, what a press is tested
//! against and what a script or a screen reader reads, and two scenes differ just where the picture
//! must be repainted.

use std::rc::Rc;

use super::icons::Icon;
use super::text::Block;
use super::theme::Role;
use super::{Command, Control, Scroller};
use crate::gfx::{Glass, Picture, WindowPoint, WindowRect};
use crate::life::Bitmap;
use crate::workspace::{ScreenPoint, WHOLE_SCREEN};

/// Where a pointer is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Place {
    Window(WindowPoint),
    /// A script aims at the historic screen itself, since a small window has fewer pixels.
    Screen(ScreenPoint),
}

/// Whose historic screen something is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Source {
    /// The program in use.
    Current,
    /// The program at this position, while it follows that one.
    Follower(usize),
    /// The program at this position, as Home shows it.
    Showcase(usize),
}

#[derive(Clone, PartialEq)]
pub enum Shape {
    Fill {
        colour: u32,
        radius: i32,
    },
    /// The item's rectangle is the block's extent.
    Text {
        block: Rc<Block>,
        colour: u32,
        role: Role,
    },
    Icon {
        icon: Icon,
        colour: u32,
    },
    /// A square of `side` pixels for each dot, less a `gap` between them.
    Dots {
        dots: Rc<Bitmap>,
        side: i32,
        gap: i32,
        colour: u32,
    },
    /// A line with a tint below it. Each column of pixels has the least and the most that the top
    /// of the pen is from the top of the item.
    Curve {
        columns: Rc<[[f32; 2]]>,
        pen: i32,
        colour: u32,
    },
    /// A picture whose pixels have their opacity in the top byte.
    Image(Rc<Picture>),
    Screen {
        source: Source,
        glass: Glass,
    },
}

#[derive(Clone, PartialEq)]
pub struct Item {
    pub shape: Shape,
    pub rect: WindowRect,
    /// Nothing of it is painted outside this.
    pub clip: WindowRect,
}

impl Item {
    /// All that it may paint. Accents and tails can reach past a line of text.
    pub fn reach(&self) -> WindowRect {
        let overhang = if let Shape::Text { block, .. } = &self.shape {
            block.setting.size / 4 + 1
        } else {
            0
        };
        self.rect.inset(-overhang).intersection(self.clip)
    }
}

/// A control where it stands. Its command is its identity from one scene to the next.
#[derive(Clone, PartialEq, Debug)]
pub struct Placed {
    pub control: Control,
    pub rect: WindowRect,
    /// The list that it scrolls with, and may be out of sight in.
    pub scroller: Option<Scroller>,
    /// Whether the arrow keys and Return reach it.
    pub is_entry: bool,
}

/// A part of the window whose contents scroll.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Scrolling {
    pub id: Scroller,
    pub viewport: WindowRect,
    pub offset: i32,
    pub most: i32,
}

/// What a press lands on.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Hit {
    Control(Command),
    Screen,
    /// The screen of the program at this position, which a press puts in use.
    Follower(usize),
    Panel,
    Nothing,
}

#[derive(Clone, PartialEq)]
pub struct Scene {
    pub window: WindowRect,
    /// Where the program in use is, or would be.
    pub screen: WindowRect,
    /// From back to front.
    pub items: Vec<Item>,
    pub hits: Vec<(WindowRect, Hit)>,
    pub controls: Vec<Placed>,
    pub scrollers: Vec<Scrolling>,
}

impl Scene {
    pub fn in_window(&self, place: Place) -> WindowPoint {
        match place {
            Place::Window(at) => at,
            Place::Screen(at) => at.rescaled(WHOLE_SCREEN, self.screen),
        }
    }

    /// The place in the screen's own steps, which may lie outside it.
    pub fn on_screen(&self, place: Place) -> ScreenPoint {
        match place {
            Place::Window(at) => at.rescaled(self.screen, WHOLE_SCREEN),
            Place::Screen(at) => at,
        }
    }

    pub fn hit(&self, place: Place) -> Hit {
        let at = self.in_window(place);
        self.hits.iter().rfind(|(rect, _)| rect.contains(at)).map_or(Hit::Nothing, |&(_, hit)| hit)
    }

    /// Every text in reading order, whether or not it is scrolled into sight.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Role)> {
        self.items.iter().filter_map(|item| match &item.shape {
            Shape::Text { block, role, .. } => Some((block.text.as_str(), *role)),
            _ => None,
        })
    }

    /// Where each historic screen is.
    pub fn screens(&self) -> impl Iterator<Item = WindowRect> {
        self.items
            .iter()
            .filter(|item| matches!(item.shape, Shape::Screen { .. }))
            .map(|item| item.rect)
    }

    /// The frontmost control with this English label, ignoring case and a trailing `...`.
    pub fn control(&self, name: &str) -> Option<&Placed> {
        let plain = |label: &str| label.trim_end_matches("...").to_lowercase();
        let wanted = plain(name);
        self.controls.iter().rfind(|placed| plain(&placed.control.name) == wanted)
    }

    pub fn scroller(&self, id: Scroller) -> Option<Scrolling> {
        self.scrollers.iter().copied().find(|scroller| scroller.id == id)
    }

    pub fn scroller_at(&self, at: WindowPoint) -> Option<Scrolling> {
        self.scrollers.iter().copied().rfind(|scroller| scroller.viewport.contains(at))
    }

    /// The list to scroll, and how far down, if a control is not wholly in sight.
    pub fn scroll_to(&self, placed: &Placed) -> Option<(Scroller, i32)> {
        let Scrolling { id, viewport, offset, .. } = self.scroller(placed.scroller?)?;
        let by = placed.rect.y - placed.rect.kept_inside(viewport).y;
        (by != 0).then_some((id, offset + by))
    }

    /// The parts of the window in which this and an earlier scene may look different.
    pub fn differences(&self, earlier: &Self) -> Vec<WindowRect> {
        if self.window != earlier.window {
            return vec![self.window];
        }
        // Items that are matched in order are painted in the same order, so only the rest count.
        let (mut unmatched, mut rest) = (Vec::new(), &earlier.items[..]);
        for item in &self.items {
            match rest.iter().position(|old| old.rect == item.rect && old == item) {
                Some(position) => {
                    unmatched.extend(&rest[..position]);
                    rest = &rest[position + 1..];
                }
                None => unmatched.push(item),
            }
        }
        unmatched.into_iter().chain(rest).map(Item::reach).collect()
    }
}
