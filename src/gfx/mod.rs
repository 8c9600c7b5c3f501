//! Indexed pixels: the framebuffer, palettes, fonts and sprites, and scaling to true colour.

mod canvas;
pub mod font;
mod legend;
pub mod palette;
mod scale;
mod shrink;
mod sprite;
mod tube;

pub use canvas::{Canvas, Screen};
pub use font::{Align, Font};
pub use legend::Legend;
pub use palette::{Colour, Palette};
pub use scale::{Glass, Picture, Projection, WindowPoint, WindowRect};
pub use shrink::paint_shrunk;
pub use sprite::{Sheet, Sprite};
pub use tube::Afterglow;

use crate::geometry::{self, Unit};

/// The unit of a [`Canvas`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Pixels {}
impl Unit for Pixels {}

pub type Point = geometry::Point<Pixels>;
pub type Rect = geometry::Rect<Pixels>;
