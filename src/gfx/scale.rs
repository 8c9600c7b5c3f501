//! From indexed pixels to true colour at the window's size.
//!
//! Each pixel of the window takes the colour of the canvas pixel under it, and only one that
//! straddles two is a blend. A whole-number scale is therefore exact, and CGA's tall pixels all
//! look the same height without the picture going soft.

use super::palette::blend;
use super::{Canvas, tube};
use crate::geometry::{self, Unit};

/// The unit of a [`Picture`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum WindowPixels {}
impl Unit for WindowPixels {}

pub type WindowPoint = geometry::Point<WindowPixels>;
pub type WindowRect = geometry::Rect<WindowPixels>;

/// True-colour pixels, as `0xRRGGBB`.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, pixels: vec![0; width as usize * height as usize] }
    }

    pub fn bounds(&self) -> WindowRect {
        WindowRect::new(0, 0, self.width, self.height)
    }

    pub fn fill(&mut self, rect: WindowRect, colour: u32) {
        self.rows_mut(rect.intersection(self.bounds())).for_each(|row| row.fill(colour));
    }

    /// The rows of a rectangle inside the picture.
    pub fn rows_mut(&mut self, rect: WindowRect) -> impl Iterator<Item = &mut [u32]> {
        let rows = self.pixels.chunks_mut(self.width.max(1) as usize).skip(rect.y as usize);
        rows.take(if rect.is_empty() { 0 } else { rect.height as usize })
            .map(move |row| &mut row[rect.x as usize..rect.right() as usize])
    }

    /// The rows of a rectangle inside the picture.
    pub fn rows(&self, rect: WindowRect) -> impl Iterator<Item = &[u32]> {
        (rect.y..rect.bottom())
            .map(move |y| &self.pixels[(y * self.width + rect.x) as usize..][..rect.width as usize])
    }
}

/// What a screen is seen through.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Glass {
    #[default]
    Plain,
    /// Darker between rows, where each is at least two pixels high.
    Scanlines,
    /// Soft scan lines, and glow.
    Tube,
}

/// Where a canvas lands in a picture.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Projection {
    pub target: WindowRect,
    pub glass: Glass,
}

impl Projection {
    /// The part of the picture that depends on `part` of the canvas.
    pub fn image_of(self, canvas: &Canvas, part: super::Rect) -> WindowRect {
        let (screen, target) = (canvas.screen(), self.target);
        let (across, down) = if self.glass == Glass::Tube { tube::REACH } else { (0, 0) };
        let part = part.trimmed(-across, -down, -across, -down);
        let corner = |at: super::Point| {
            target
                .top_left()
                .offset(at.x * target.width / screen.width, at.y * target.height / screen.height)
        };
        let image =
            WindowRect::spanning(corner(part.top_left()), corner(part.bottom_right().offset(1, 1)));
        image.intersection(target)
    }

    /// Brings a picture of an `earlier` canvas up to date, and gives the parts that it painted.
    pub fn repaint(
        self,
        canvas: &Canvas,
        earlier: &Canvas,
        picture: &mut Picture,
    ) -> Vec<WindowRect> {
        let differences = canvas.differences(earlier).into_iter();
        let parts = Vec::from_iter(differences.map(|rect| self.image_of(canvas, rect)));
        parts.iter().for_each(|&part| self.paint(canvas, picture, part));
        parts
    }

    /// Paints as much of the canvas as falls inside `clip`.
    pub fn paint(self, canvas: &Canvas, picture: &mut Picture, clip: WindowRect) {
        let (screen, target) = (canvas.screen(), self.target);
        let clip = clip.intersection(target).intersection(picture.bounds());
        if clip.is_empty() {
            return;
        } else if self.glass == Glass::Tube {
            return tube::paint(canvas, target, picture, clip);
        }
        let palette = canvas.colour_table();
        let columns: Vec<_> = (clip.x..clip.right())
            .map(|x| Tap::new(x - target.x, target.width, screen.width))
            .collect();
        let exact = columns.iter().all(|tap| tap.share_of_next == 0);
        let widen = |y: i32, line: &mut [u32]| {
            let row = canvas.row(y);
            let colour = |x: i32| palette[usize::from(row[x as usize])];
            let pixels = line.iter_mut().zip(&columns);
            if exact {
                pixels.for_each(|(pixel, tap)| *pixel = colour(tap.first));
            } else {
                pixels.for_each(|(pixel, tap)| {
                    *pixel = blend(colour(tap.first), colour(tap.next()), tap.share_of_next)
                });
            }
        };

        let darkens = self.glass == Glass::Scanlines && target.height >= 2 * screen.height;
        let (mut widened, mut widened_row) = (vec![0; columns.len()], None);
        for y in clip.y..clip.bottom() {
            let line =
                &mut picture.pixels[(y * picture.width + clip.x) as usize..][..columns.len()];
            let tap = Tap::new(y - target.y, target.height, screen.height);
            if widened_row.replace(tap.first) != Some(tap.first) {
                widen(tap.first, &mut widened);
            }
            line.copy_from_slice(&widened);
            if tap.share_of_next > 0 {
                widen(tap.next(), &mut widened);
                widened_row = Some(tap.next());
                line.iter_mut()
                    .zip(&widened)
                    .for_each(|(pixel, &next)| *pixel = blend(*pixel, next, tap.share_of_next));
            }
            if darkens
                && Tap::new(y + 1 - target.y, target.height, screen.height).first != tap.first
            {
                line.iter_mut().for_each(|pixel| *pixel = blend(*pixel, 0, 96));
            }
        }
    }
}

/// The one or two canvas pixels under a picture pixel, along one axis.
struct Tap {
    first: i32,
    /// In 256ths.
    share_of_next: u32,
}

impl Tap {
    fn new(position: i32, target_length: i32, source_length: i32) -> Self {
        let first = position * source_length / target_length;
        let overhang = (position + 1) * source_length - (first + 1) * target_length;
        Self { first, share_of_next: (overhang.max(0) * 256 / source_length) as u32 }
    }

    fn next(&self) -> i32 {
        self.first + i32::from(self.share_of_next > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Rect, Screen};

    /// The left column of a 320×200 screen with white and black rows by turns.
    fn stripes(glass: Glass) -> Vec<u32> {
        let mut canvas = Canvas::default();
        canvas.reset(Screen { width: 320, height: 200, palette: &[0xFF, 0] });
        canvas.paint(Rect::new(0, 0, 320, 200), |at, _| (at.y % 2) as u8);
        let mut picture = Picture::new(1280, 960);
        let target = picture.bounds();
        Projection { target, glass }.paint(&canvas, &mut picture, target);
        picture.rows(target).map(|row| row[0]).take(11).collect()
    }

    #[test]
    fn tall_pixels_blend_only_on_the_row_where_two_meet() {
        assert_eq!(stripes(Glass::Plain), [255, 255, 255, 255, 204, 0, 0, 0, 0, 101, 255]);
    }

    #[test]
    fn scanlines_darken_between_rows() {
        assert_eq!(stripes(Glass::Scanlines)[..5], [255, 255, 255, 255, 127]);
    }
}
