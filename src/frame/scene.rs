//! Everything that the window shows, as plain data. It is what is painted, what a press is tested
//! against and what a script reads, and two scenes differ just where the picture must be repainted.

use super::Command;
use super::command::Control;
use crate::gfx::{WindowPoint, WindowRect};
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
    /// The program at this position, as Home shows it.
    Showcase(usize),
}

#[derive(Clone, PartialEq, Debug)]
pub enum Shape {
    Fill(u32),
    Text { text: String, large: bool, zoom: i32, colour: u32 },
    Screen { source: Source, scanlines: bool },
}

#[derive(Clone, PartialEq, Debug)]
pub struct Item {
    pub shape: Shape,
    pub rect: WindowRect,
    /// Nothing of it is painted outside this.
    pub clip: WindowRect,
}

/// A control where it stands. Its command is its identity from one scene to the next.
#[derive(Clone, PartialEq, Debug)]
pub struct Placed {
    pub control: Control,
    pub rect: WindowRect,
    /// Whether it is one of the list that the arrow keys move through.
    pub is_entry: bool,
}

/// What a press lands on.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Hit {
    Control(Command),
    Screen,
    Panel,
    Nothing,
}

#[derive(Clone, PartialEq, Debug)]
pub struct Scene {
    pub window: WindowRect,
    /// Where the program in use is, or would be.
    pub screen: WindowRect,
    /// From back to front.
    pub items: Vec<Item>,
    pub hits: Vec<(WindowRect, Hit)>,
    pub controls: Vec<Placed>,
    pub texts: Vec<(WindowRect, String)>,
    /// The entry that Return would pick.
    pub focus: Option<Command>,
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

    /// The frontmost control with this label, ignoring case and a trailing `...`.
    pub fn control(&self, label: &str) -> Option<&Placed> {
        let plain = |label: &str| label.trim_end_matches("...").to_lowercase();
        let wanted = plain(label);
        self.controls.iter().rfind(|placed| plain(&placed.control.label) == wanted)
    }

    /// The parts of the window in which this and an earlier scene may look different.
    pub fn differences(&self, earlier: &Self) -> Vec<WindowRect> {
        if self.window != earlier.window {
            return vec![self.window];
        }
        // Items that are matched in order are painted in the same order, so only the rest count.
        let (mut unmatched, mut rest) = (Vec::new(), &earlier.items[..]);
        for item in &self.items {
            match rest.iter().position(|old| old == item) {
                Some(position) => {
                    unmatched.extend(&rest[..position]);
                    rest = &rest[position + 1..];
                }
                None => unmatched.push(item),
            }
        }
        unmatched.into_iter().chain(rest).map(|item| item.rect.intersection(item.clip)).collect()
    }
}
