//! A drawing of rectangles and labels on white, as pixels or as SVG.

use std::io::{self, Write};

use crate::frame::{Fonts, paint_label};
use crate::gfx::{Picture, WindowRect};

const PAPER: u32 = 0xFFFFFF;
pub const INK: u32 = 0x000000;

pub struct Sheet {
    pub bounds: WindowRect,
    /// Rectangles of one colour each, from back to front.
    pub layers: Vec<(u32, Vec<WindowRect>)>,
    /// Each in the middle of its room. They are the program's own words, and need no escaping.
    pub labels: Vec<(WindowRect, String)>,
}

impl Sheet {
    pub fn picture(&self, fonts: &Fonts) -> Picture {
        let mut picture = Picture::new(self.bounds.width, self.bounds.height);
        picture.fill(self.bounds, PAPER);
        for (colour, rects) in &self.layers {
            rects.iter().for_each(|&rect| picture.fill(rect, *colour));
        }
        for (room, text) in &self.labels {
            paint_label(fonts, &mut picture, *room, text, INK);
        }
        picture
    }

    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        let (WindowRect { width, height, .. }, mut out) = (self.bounds, io::BufWriter::new(out));
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Noto Sans, sans-serif" text-anchor="middle">"#
        )?;
        for (colour, rects) in [(PAPER, vec![self.bounds])].iter().chain(&self.layers) {
            write!(out, r##"<path fill="#{colour:06X}" d=""##)?;
            for WindowRect { x, y, width, height, .. } in rects {
                write!(out, "M{x} {y}h{width}v{height}h-{width}z")?;
            }
            writeln!(out, r#""/>"#)?;
        }
        for (room, text) in &self.labels {
            let (x, y, size) = (room.centre().x, room.y + room.height * 7 / 10, room.height / 2);
            writeln!(out, r#"<text x="{x}" y="{y}" font-size="{size}">{text}</text>"#)?;
        }
        writeln!(out, "</svg>")?;
        out.flush()
    }
}
