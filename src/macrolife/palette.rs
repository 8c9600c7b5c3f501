//! The desktop's sixteen colours, which the palette on the icon bar can change.

use super::choices::{Ink, Notch};
use super::skin::{BLACK, PALE_GREY, WHITE};
use crate::gfx::{Colour, palette::RISC_OS};

/// How much of red, green or blue a colour has. The hardware has four bits for each.
pub type Level = Notch<16>;

pub const PRIMARIES: [&str; 3] = ["Red", "Green", "Blue"];

#[derive(Clone, Copy)]
pub struct Palette(pub [u32; 16]);

impl Default for Palette {
    fn default() -> Self {
        Self(std::array::from_fn(|index| RISC_OS[index]))
    }
}

impl Palette {
    /// The level, from 0 to 15, of the primary with this place in [`PRIMARIES`].
    pub fn level(self, ink: Ink, primary: usize) -> usize {
        usize::from(self.0[ink.index()].to_be_bytes()[1 + primary] >> 4)
    }

    /// Whether black writing can still be read on white and on the grey of a box.
    pub fn is_legible(self) -> bool {
        let brightness = |colour: Colour| {
            self.0[usize::from(colour)].to_be_bytes().map(u32::from).iter().sum::<u32>()
        };
        [WHITE, PALE_GREY].iter().all(|&paper| brightness(paper).abs_diff(brightness(BLACK)) >= 150)
    }

    pub fn with(mut self, ink: Ink, primary: usize, level: Level) -> Self {
        let mut bytes = self.0[ink.index()].to_be_bytes();
        bytes[1 + primary] = level.index() as u8 * 0x11;
        self.0[ink.index()] = u32::from_be_bytes(bytes);
        self
    }
}
