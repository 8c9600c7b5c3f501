//! Interface behaviour, written once. Each program supplies the looks, through a skin.

mod editor;
mod form;
mod input;
mod menu;
mod scroll;
mod viewport;
mod window;

pub use editor::LineEditor;
pub use form::{Form, FormSkin, Kind, Outcome, Widget, WidgetState};
pub use input::{Action, Button, Event, Key, Millis, Modifiers};
pub use menu::{Branch, Item, Menu, MenuLayout, MenuSkin, MenuStack};
pub use scroll::{Axis, ScrollBar, ScrollGesture, ScrollPart, Thumb};
pub use viewport::{Scale, Viewport};
pub use window::{Furniture, Part, Sides, WindowDrag};
