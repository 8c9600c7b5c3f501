//! The colours of the three machines.

/// An index into a [`Palette`].
pub type Colour = u8;

/// Colours as `0xRRGGBB`.
pub type Palette = &'static [u32];

#[rustfmt::skip]
pub const VGA: Palette = &[
    0x000000, 0x800000, 0x008000, 0x808000, 0x000080, 0x800080, 0x008080, 0xC0C0C0,
    0x808080, 0xFF0000, 0x00FF00, 0xFFFF00, 0x0000FF, 0xFF00FF, 0x00FFFF, 0xFFFFFF,
];

/// The sixteen Wimp colours, then the two that belong to the pointer.
#[rustfmt::skip]
pub const RISC_OS: Palette = &[
    0xFFFFFF, 0xDDDDDD, 0xBBBBBB, 0x999999, 0x777777, 0x555555, 0x333333, 0x000000,
    0x004499, 0xEEEE00, 0x00CC00, 0xDD0000, 0xEEEEBB, 0x558800, 0xFFBB00, 0x00BBFF,
    0x00FFFF, 0x000099,
];

#[rustfmt::skip]
const CGA: [u32; 16] = [
    0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA,
    0x555555, 0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF,
];
const GREEN_TUBE: [u32; 16] = monochrome(0x33FF33);
const AMBER_TUBE: [u32; 16] = monochrome(0xFFB000);

/// A four-colour CGA palette, or a monochrome monitor on the same card.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, clap::ValueEnum)]
pub enum Cga {
    /// Bright cyan, magenta and white
    #[default]
    Cyan,
    /// Cyan, magenta and grey
    CyanDim,
    /// Bright green, red and yellow
    Yellow,
    /// Green, red and brown
    YellowDim,
    /// Bright cyan, red and white
    Red,
    /// Cyan, red and grey
    RedDim,
    /// A green monitor
    Green,
    /// An amber monitor
    Amber,
}

impl Cga {
    /// The four colours of the 320×200 screen, darkest first.
    pub fn graphics(self) -> Palette {
        match self {
            Self::Cyan => &const { on_black(CGA, [11, 13, 15]) },
            Self::CyanDim => &const { on_black(CGA, [3, 5, 7]) },
            Self::Yellow => &const { on_black(CGA, [10, 12, 14]) },
            Self::YellowDim => &const { on_black(CGA, [2, 4, 6]) },
            Self::Red => &const { on_black(CGA, [11, 12, 15]) },
            Self::RedDim => &const { on_black(CGA, [3, 4, 7]) },
            Self::Green => &const { on_black(GREEN_TUBE, [11, 13, 15]) },
            Self::Amber => &const { on_black(AMBER_TUBE, [11, 13, 15]) },
        }
    }

    /// The sixteen colours of the text screen.
    pub fn text(self) -> Palette {
        match self {
            Self::Green => &GREEN_TUBE,
            Self::Amber => &AMBER_TUBE,
            _ => &CGA,
        }
    }
}

const fn on_black(colours: [u32; 16], [a, b, c]: [usize; 3]) -> [u32; 4] {
    [0, colours[a], colours[b], colours[c]]
}

/// Each CGA colour as the brightness that it gives a tube of one phosphor.
const fn monochrome(phosphor: u32) -> [u32; 16] {
    let mut colours = CGA;
    let mut index = 0;
    while index < colours.len() {
        let [_, red, green, blue] = colours[index].to_be_bytes();
        let luma = (77 * red as u32 + 151 * green as u32 + 29 * blue as u32) / 255;
        colours[index] = blend(0, phosphor, luma - luma / 257);
        index += 1;
    }
    colours
}

/// `share` 256ths of the way from one colour to another.
pub const fn blend(from: u32, to: u32, share: u32) -> u32 {
    let red_blue = (from & 0xFF00FF) * (256 - share) + (to & 0xFF00FF) * share;
    let green = (from & 0xFF00) * (256 - share) + (to & 0xFF00) * share;
    (red_blue & 0xFF00_FF00 | green & 0xFF_0000) >> 8
}
