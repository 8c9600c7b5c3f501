//! Bitmap fonts, read from the text art in `fonts/`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Point, Rect, Sprite, sprite};

pub static CGA: LazyLock<Font> =
    LazyLock::new(|| Font::new(include_str!("../../fonts/cga.txt"), 1));
pub static SYSTEM: LazyLock<Font> =
    LazyLock::new(|| Font::new(include_str!("../../fonts/system.txt"), 1));
/// RISC OS showed its 8×8 design with each row doubled.
pub static RISC_OS: LazyLock<Font> =
    LazyLock::new(|| Font::new(include_str!("../../fonts/riscos.txt"), 2));
/// The same with its rows not doubled, where two lines must fit the height of one.
pub static RISC_OS_SMALL: LazyLock<Font> =
    LazyLock::new(|| Font::new(include_str!("../../fonts/riscos.txt"), 1));

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Font {
    pub height: i32,
    glyphs: HashMap<char, Sprite>,
}

impl Font {
    fn new(art: &str, row_height: i32) -> Self {
        let glyphs = sprite::parse(art).into_iter().filter_map(|(name, glyph)| {
            let character = if name == "space" { ' ' } else { name.chars().next()? };
            Some((character, glyph))
        });
        Self { height: 0, glyphs: glyphs.collect() }.enlarged(1, row_height)
    }

    /// The same face with each pixel drawn `across` wide and `down` high.
    pub fn enlarged(&self, across: i32, down: i32) -> Self {
        let enlarge = |glyph: &Sprite| {
            glyph.remapped(glyph.width * across, glyph.height * down, |at| {
                Point::new(at.x / across, at.y / down)
            })
        };
        let glyphs =
            self.glyphs.iter().map(|(&character, glyph)| (character, enlarge(glyph))).collect();
        Self { height: self.glyph(' ').height * down, glyphs }
    }

    pub fn has(&self, character: char) -> bool {
        self.glyphs.contains_key(&character)
    }

    pub(super) fn glyph(&self, character: char) -> &Sprite {
        self.glyphs.get(&character).unwrap_or_else(|| &self.glyphs[&char::REPLACEMENT_CHARACTER])
    }

    pub fn width(&self, text: &str) -> i32 {
        text.chars().map(|character| self.glyph(character).width).sum()
    }

    /// Where one line starts so that it is aligned in `rect` and halfway down it.
    pub fn place(&self, text: &str, rect: Rect, align: Align) -> Point {
        let spare = rect.width - self.width(text);
        let indent = match align {
            Align::Left => 0,
            Align::Centre => spare / 2,
            Align::Right => spare,
        };
        rect.top_left().offset(indent, (rect.height - self.height) / 2)
    }

    /// As much of the start of `text` as fits in `width`.
    pub fn fitting<'a>(&self, text: &'a str, width: i32) -> &'a str {
        let mut used = 0;
        let overflow = text.find(|character| {
            used += self.glyph(character).width;
            used > width
        });
        &text[..overflow.unwrap_or(text.len())]
    }

    /// Lines no wider than `width`, broken at spaces where possible and at every newline.
    pub fn wrap<'a>(&self, text: &'a str, width: i32) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let fits = self.fitting(rest, width);
                let end = if fits.len() == rest.len() || rest[fits.len()..].starts_with(' ') {
                    fits.len()
                } else {
                    fits.rfind(' ').unwrap_or(fits.len())
                };
                // A line takes at least one character, or a narrow box would never finish.
                let (line, after) = rest.split_at(end.max(rest.ceil_char_boundary(1)));
                lines.push(line);
                rest = after.trim_start();
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_font_has_all_of_latin_1_at_one_height() {
        for font in [&CGA, &SYSTEM, &RISC_OS] {
            for character in (' '..='~').chain('¡'..='ÿ').chain([char::REPLACEMENT_CHARACTER]) {
                assert!(font.has(character), "no {character}");
                assert_eq!(font.glyph(character).height, font.height, "{character}");
            }
        }
    }

    #[test]
    fn wrapping_breaks_at_spaces_newlines_and_inside_long_words() {
        assert_eq!(
            CGA.wrap("a glider gun\n\nméthuselahs", 64),
            ["a glider", "gun", "", "méthusel", "ahs"]
        );
        assert_eq!(CGA.wrap("ab", 0), ["a", "b"]);
    }
}
