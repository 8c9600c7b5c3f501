//! The frame's colours and sizes of type: paper labels and quiet buttons on a dark gallery wall.

use crate::gfx::palette::blend;

pub const WALL: u32 = 0x14161B;
pub const BAR: u32 = 0x1C1F26;
pub const CARD: u32 = 0x262A33;
pub const BUTTON: u32 = 0x333844;
pub const HOVER: u32 = 0x434958;
pub const CHALK: u32 = 0xF4F1E8;
pub const MIST: u32 = 0xBCC1CC;
/// The words of a control that can do nothing now.
pub const DIM: u32 = 0x9298A5;

pub const PAPER: u32 = 0xF5F1E6;
pub const FAWN: u32 = 0xDDD5C0;
pub const INK: u32 = 0x22201C;
pub const FADED_INK: u32 = 0x5C574B;
pub const RUST: u32 = 0x93381A;

/// What a text is, which is how a screen reader should treat it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    Heading,
    Body,
    /// To be read out when it changes.
    News,
    /// Part of a control, which has its own name.
    Label,
}

/// Its size is in the layout's units.
#[derive(Clone, Copy)]
pub struct Style {
    pub size: f32,
    pub bold: bool,
    pub colour: u32,
    pub role: Role,
}

pub const TITLE: Style = Style { size: 24.0, bold: true, colour: CHALK, role: Role::Heading };
pub const HEADING: Style = Style { size: 16.0, ..TITLE };
pub const BODY: Style = Style { size: 16.0, bold: false, colour: CHALK, role: Role::Body };
pub const SMALL: Style = Style { size: 14.0, colour: MIST, ..BODY };
pub const NEWS: Style = Style { role: Role::News, ..BODY };
pub const LABEL: Style = Style { size: 15.0, role: Role::Label, ..BODY };

impl Style {
    pub const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub const fn in_colour(self, colour: u32) -> Self {
        Self { colour, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

/// WCAG's relative luminance.
pub fn luminance(colour: u32) -> f32 {
    let [_, red, green, blue] =
        colour.to_be_bytes().map(|channel| match f32::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// A curator's colour, made light enough for the wall's colour to be read on it, and it on a card.
pub fn accent(colour: u32) -> u32 {
    let is_legible = |&lighter: &u32| (luminance(lighter) + 0.05) / (luminance(CARD) + 0.05) >= 4.6;
    (0..=16).map(|step| blend(colour, 0xFFFFFF, 16 * step)).find(is_legible).unwrap_or(CHALK)
}
