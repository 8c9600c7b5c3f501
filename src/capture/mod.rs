//! Screens as PNG pictures and GIF animations.

mod animation;
mod gif;

use std::io::Write;

use anyhow::Result;

pub use self::animation::Animation;
pub use self::gif::Gif;
use crate::gfx::{Canvas, Glass, Picture, Projection, WindowRect};

/// How a screen of any resolution becomes a 4:3 picture.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Times 640×480.
    pub scale: i32,
    pub glass: Glass,
}

impl Style {
    /// Glow would need far more than a frame's 256 colours.
    pub fn for_gif(self) -> Self {
        Self { glass: self.glass.min(Glass::Scanlines), ..self }
    }

    pub fn projection(self) -> Projection {
        Projection {
            target: WindowRect::new(0, 0, 640 * self.scale, 480 * self.scale),
            glass: self.glass,
        }
    }

    pub fn picture(self, canvas: &Canvas) -> Picture {
        let projection = self.projection();
        let mut picture = Picture::new(projection.target.width, projection.target.height);
        projection.paint(canvas, &mut picture, projection.target);
        picture
    }
}

fn rgb(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

pub fn write_png(picture: &Picture, out: impl Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Scaled rows repeat, and this filter turns each repeat into zeros.
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer
        .write_image_data(&Vec::from_iter(picture.pixels.iter().flat_map(|&colour| rgb(colour))))?;
    Ok(writer.finish()?)
}
