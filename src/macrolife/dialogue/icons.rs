//! Short ways to write the icons of a dialogue box. Places are from its work area's top left.

use super::Icon;
use crate::gfx::Rect;
use crate::macrolife::skin::{Face, Wimp, width_of};
use crate::ui::{self, Kind, LineEditor};

/// An icon, where it lies in its box.
pub type Widget = ui::Widget<Icon, Wimp>;

/// The height of most icons.
pub const HIGH: i32 = 24;
/// From one row of icons to the next.
pub const ROW: i32 = 26;

/// A box's title, the size of its work area, and its icons.
pub struct Template {
    pub title: &'static str,
    pub width: i32,
    pub height: i32,
    pub icons: Vec<Widget>,
}

impl Template {
    /// A box with just these icons.
    pub fn new(
        title: &'static str,
        width: i32,
        height: i32,
        icons: impl IntoIterator<Item = Widget>,
    ) -> Self {
        Self { title, width, height, icons: icons.into_iter().collect() }
    }

    /// Adds OK at the bottom right.
    pub fn with_ok(mut self) -> Self {
        self.icons
            .push(default_button(Rect::new(self.width - 70, self.height - 30, 64, HIGH), "OK"));
        self
    }

    /// Adds Cancel and OK at the bottom right.
    pub fn with_cancel_and_ok(mut self) -> Self {
        self.icons.push(button(
            Icon::Cancel,
            Rect::new(self.width - 140, self.height - 30, 64, HIGH),
            "Cancel",
        ));
        self.with_ok()
    }
}

/// Words with their top left at a point.
pub fn text(x: i32, y: i32, words: &str) -> Widget {
    Widget::shown(Rect::new(x, y, width_of(words), HIGH), words, Face::Text)
}

/// Text that ends just before `x`, where the icon that it names begins.
pub fn caption(x: i32, y: i32, words: &str) -> Widget {
    text(x - 6 - width_of(words), y, words)
}

/// A value that cannot be changed.
pub fn readout(rect: Rect, value: impl ToString) -> Widget {
    Widget::shown(rect, value.to_string(), Face::Readout)
}

/// A writable icon that holds up to `capacity` characters.
pub fn field(
    number: u8,
    rect: Rect,
    label: &str,
    contents: impl ToString,
    capacity: usize,
) -> Widget {
    Widget::new(
        Icon::Field(number),
        rect,
        label,
        Kind::Field(LineEditor::new(contents.to_string(), capacity)),
    )
}

/// A white action button.
pub fn button(icon: Icon, rect: Rect, label: &str) -> Widget {
    Widget::new(icon, rect, label, Kind::Button { default: false })
}

/// The cream button that Return presses.
pub fn default_button(rect: Rect, label: &str) -> Widget {
    Widget::new(Icon::Ok, rect, label, Kind::Button { default: true })
}

/// Any other icon that reports a click.
pub fn clickable(icon: Icon, rect: Rect, label: impl Into<String>, face: Face) -> Widget {
    Widget::new(icon, rect, label, Kind::Face(face))
}

/// A radio or option button, with its label to the right.
pub fn switch(icon: Icon, x: i32, y: i32, label: &str, face: Face) -> Widget {
    clickable(icon, Rect::new(x, y, HIGH + 2 + width_of(label), HIGH), label, face)
}

/// An up arrow over a down arrow. The upper bumps by `up`.
pub fn bumps(x: i32, y: i32, up: i8, [upper, lower]: [&str; 2]) -> [Widget; 2] {
    [
        clickable(Icon::Bump(up), Rect::new(x, y, 16, 16), upper, Face::Picture("bump-up")),
        clickable(Icon::Bump(-up), Rect::new(x, y + 16, 16, 16), lower, Face::Picture("bump-down")),
    ]
}
