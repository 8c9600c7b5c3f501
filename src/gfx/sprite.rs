//! Small pictures, read from text art.
//!
//! A strip of art is a line `= name name …`, then its rows, each holding that row of every picture
//! with spaces between. A pixel is `.` (transparent), `#` (the ink that the caller picks) or a
//! palette index as a base-36 digit. A cursor's name ends in `@x,y`, its hot spot.

use std::collections::HashMap;
use std::ops::Index;
use std::sync::OnceLock;

use super::{Colour, Point, Rect};

const CLEAR: u8 = 255;
const INK: u8 = 254;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Sprite {
    pub width: i32,
    pub height: i32,
    /// The pixel that lands on the point where the sprite is drawn.
    pub hot_spot: Point,
    pixels: Vec<u8>,
}

impl Sprite {
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The colour at a point inside, or `None` where it is transparent.
    #[inline]
    pub fn colour(&self, at: Point, ink: Colour) -> Option<Colour> {
        match self.pixels[(at.y * self.width + at.x) as usize] {
            CLEAR => None,
            INK => Some(ink),
            colour => Some(colour),
        }
    }

    /// A sprite of the given size, each pixel taken from where `source` says in this one.
    pub fn remapped(&self, width: i32, height: i32, source: impl Fn(Point) -> Point) -> Self {
        let pixels = Rect::new(0, 0, width, height).points().map(source);
        let pixels =
            pixels.map(|from| self.pixels[(from.y * self.width + from.x) as usize]).collect();
        Self { width, height, hot_spot: self.hot_spot, pixels }
    }

    fn named(name: &str) -> (&str, Self) {
        let hot_spot = || {
            let (name, spot) = name.split_once('@')?;
            let (x, y) = spot.split_once(',')?;
            Some((name, Point::new(x.parse().ok()?, y.parse().ok()?)))
        };
        let (name, hot_spot) = hot_spot().unwrap_or((name, Point::ORIGIN));
        (name, Self { width: 0, height: 0, hot_spot, pixels: Vec::new() })
    }

    fn add_row(&mut self, row: &str) {
        assert!(self.height == 0 || self.width == row.len() as i32, "ragged text art: {row}");
        (self.width, self.height) = (row.len() as i32, self.height + 1);
        self.pixels.extend(row.chars().map(|pixel| match pixel {
            '.' => CLEAR,
            '#' => INK,
            digit => digit.to_digit(36).expect("a pixel of text art") as u8,
        }));
    }
}

/// Every picture in some text art. The art is part of the source, so a fault in it is a bug.
pub(super) fn parse(art: &str) -> Vec<(&str, Sprite)> {
    let mut sprites = Vec::new();
    let mut strip = 0;
    for line in art.lines().filter(|line| !line.starts_with("//")) {
        if let Some(names) = line.strip_prefix("= ") {
            strip = sprites.len();
            sprites.extend(names.split_ascii_whitespace().map(Sprite::named));
        } else {
            for ((_, sprite), row) in sprites[strip..].iter_mut().zip(line.split_ascii_whitespace())
            {
                sprite.add_row(row);
            }
        }
    }
    sprites
}

/// Sprites by name, parsed on first use.
pub struct Sheet {
    art: &'static str,
    sprites: OnceLock<HashMap<&'static str, Sprite>>,
}

impl Sheet {
    pub const fn new(art: &'static str) -> Self {
        Self { art, sprites: OnceLock::new() }
    }
}

impl Index<&str> for Sheet {
    type Output = Sprite;

    fn index(&self, name: &str) -> &Sprite {
        &self.sprites.get_or_init(|| parse(self.art).into_iter().collect())[name]
    }
}
