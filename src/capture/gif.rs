//! Encoding pictures as a looping GIF. Each frame holds only the pixels that changed.

use std::io::Write;

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::rgb;
use crate::gfx::{Picture, WindowRect};
use crate::ui::Millis;

/// The index of a pixel that stays as it was.
const UNCHANGED: u8 = 0;

pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    /// The last frame.
    shown: Picture,
}

impl<W: Write> Gif<W> {
    pub fn new(out: W, width: i32, height: i32) -> Result<Self> {
        let mut encoder = Encoder::new(out, width.try_into()?, height.try_into()?, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        // No colour is this one, so all of the first frame counts as changed.
        let shown = Picture { width, height, pixels: vec![u32::MAX; (width * height) as usize] };
        Ok(Self { encoder, shown })
    }

    /// Adds a picture that is like the last but for some `parts`.
    pub fn add(&mut self, picture: &Picture, parts: &[WindowRect], lasts: Millis) -> Result<()> {
        let area =
            parts.iter().copied().reduce(WindowRect::union).unwrap_or(WindowRect::new(0, 0, 1, 1));
        let mut indices = vec![UNCHANGED; (area.width * area.height) as usize];
        let mut palette = Palette { colours: vec![u32::MAX], last: 0 };
        for &part in parts {
            for (y, next) in (part.y..).zip(picture.rows(part)) {
                let shown = &mut self.shown.pixels[(y * self.shown.width + part.x) as usize..];
                let indices =
                    &mut indices[((y - area.y) * area.width + part.x - area.x) as usize..];
                for ((&next, shown), index) in next.iter().zip(shown).zip(indices) {
                    if std::mem::replace(shown, next) != next {
                        *index = palette.index(next);
                    }
                }
            }
        }
        Ok(self.encoder.write_frame(&Frame {
            delay: (lasts / 10).try_into().unwrap_or(u16::MAX),
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: area.x as u16,
            top: area.y as u16,
            width: area.width as u16,
            height: area.height as u16,
            palette: Some(palette.colours.into_iter().flat_map(rgb).collect()),
            buffer: indices.into(),
            ..Frame::default()
        })?)
    }

    pub fn finish(self) -> Result<W> {
        Ok(self.encoder.into_inner()?)
    }
}

/// One frame's colours, gathered as they are met.
struct Palette {
    colours: Vec<u32>,
    /// The last one asked for, since runs of one colour are long.
    last: usize,
}

impl Palette {
    fn index(&mut self, colour: u32) -> u8 {
        if self.colours[self.last] != colour {
            self.last = self
                .colours
                .iter()
                .position(|&known| known == colour)
                .unwrap_or_else(|| self.admit(colour));
        }
        self.last as u8
    }

    /// Blends of sixteen colours could overfill a palette, and then the nearest has to do.
    fn admit(&mut self, colour: u32) -> usize {
        if self.colours.len() < 256 {
            self.colours.push(colour);
            return self.colours.len() - 1;
        }
        let distance = |known| {
            rgb(known)
                .into_iter()
                .zip(rgb(colour))
                .map(|(a, b)| u32::from(a.abs_diff(b)))
                .sum::<u32>()
        };
        (1..self.colours.len()).min_by_key(|&index| distance(self.colours[index])).unwrap_or(1)
    }
}
