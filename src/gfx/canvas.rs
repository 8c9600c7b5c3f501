//! The indexed framebuffer and what can be drawn on it. Everything is clipped.

use super::{Align, Colour, Font, Legend, Palette, Point, Rect, Sprite};

/// A video mode.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Screen {
    pub width: i32,
    pub height: i32,
    pub palette: Palette,
}

impl Screen {
    /// Whether it is one of the CGA's, which all have 200 lines.
    pub const fn is_cga(self) -> bool {
        self.height == 200
    }

    pub const fn bounds(self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }
}

#[derive(Clone)]
pub struct Canvas {
    screen: Screen,
    /// The screen's palette, with any changes.
    colours: Vec<u32>,
    pixels: Vec<Colour>,
    clip: Rect,
    /// Gathered only on request, since an ordinary frame has no use for it.
    legend: Option<Legend>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            screen: Screen::default(),
            colours: Vec::new(),
            pixels: Vec::new(),
            clip: Rect::new(0, 0, 0, 0),
            legend: None,
        }
    }
}

impl Canvas {
    /// Starts a frame in colour 0.
    pub fn reset(&mut self, screen: Screen) {
        (self.screen, self.clip) = (screen, screen.bounds());
        screen.palette.clone_into(&mut self.colours);
        self.pixels.clear();
        self.pixels.resize((screen.width * screen.height) as usize, 0);
    }

    /// What `draw` would say.
    pub fn legend_of(draw: impl FnOnce(&mut Self)) -> Legend {
        let mut canvas = Self { legend: Some(Legend::default()), ..Self::default() };
        draw(&mut canvas);
        canvas.legend.unwrap_or_default()
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// What each [`Colour`] looks like, as `0xRRGGBB`.
    pub fn colours(&self) -> &[u32] {
        &self.colours
    }

    /// The same, as a table that any [`Colour`] can index unchecked.
    pub(super) fn colour_table(&self) -> [u32; 256] {
        let mut table = [0; 256];
        table[..self.colours.len()].copy_from_slice(&self.colours);
        table
    }

    /// Changes the palette until the next [`reset`](Self::reset).
    pub fn colours_mut(&mut self) -> &mut Vec<u32> {
        &mut self.colours
    }

    pub fn row(&self, y: i32) -> &[Colour] {
        &self.pixels[(y * self.screen.width) as usize..][..self.screen.width as usize]
    }

    /// Rectangles outside which the two look the same: runs of small tiles that differ.
    pub fn differences(&self, other: &Self) -> Vec<Rect> {
        const TILE: usize = 16;
        let bounds = self.screen.bounds();
        if self.screen != other.screen || self.colours != other.colours {
            return vec![bounds];
        }
        let mut differences = Vec::new();
        let mut differs = vec![false; (bounds.width as usize).div_ceil(TILE)];
        for top in (0..bounds.height).step_by(TILE) {
            differs.fill(false);
            let band = Rect::new(0, top, bounds.width, TILE as i32).intersection(bounds);
            for y in (band.y..band.bottom()).filter(|&y| self.row(y) != other.row(y)) {
                let tiles = self.row(y).chunks(TILE).zip(other.row(y).chunks(TILE));
                differs
                    .iter_mut()
                    .zip(tiles)
                    .for_each(|(differs, (a, b))| *differs = *differs || a != b);
            }
            let mut left = 0;
            for run in differs.chunk_by(bool::eq) {
                let width = (run.len() * TILE) as i32;
                differences.extend(
                    run[0].then(|| band.left_edge(width).offset(left, 0).intersection(bounds)),
                );
                left += width;
            }
        }
        differences
    }

    /// Draws with everything outside `rect` protected.
    pub fn clipped(&mut self, rect: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = outer.intersection(rect);
        draw(self);
        self.clip = outer;
    }

    /// Calls `paint` with each visible row of `rect` and the position of its first pixel.
    #[inline]
    pub fn paint_rows(&mut self, rect: Rect, mut paint: impl FnMut(Point, &mut [Colour])) {
        let rect = rect.intersection(self.clip);
        if rect.is_empty() {
            return;
        }
        for y in rect.y..rect.bottom() {
            let start = (y * self.screen.width + rect.x) as usize;
            paint(Point::new(rect.x, y), &mut self.pixels[start..][..rect.width as usize]);
        }
    }

    /// Recolours each pixel of `rect`, given its position and present colour.
    #[inline]
    pub fn paint(&mut self, rect: Rect, colour: impl Fn(Point, Colour) -> Colour) {
        self.paint_rows(rect, |start, row| {
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = colour(start.offset(x as i32, 0), *pixel);
            }
        });
    }

    pub fn plot(&mut self, at: Point, colour: Colour) {
        self.fill(Rect::at(at, 1, 1), colour);
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.paint_rows(rect, |_, row| row.fill(colour));
    }

    /// Puts `colour` on every other pixel, as a checkerboard fixed to the screen.
    pub fn dither(&mut self, rect: Rect, colour: Colour) {
        self.paint(rect, |at, old| if (at.x + at.y) & 1 == 0 { colour } else { old });
    }

    /// Recolours a band of that thickness just inside `rect`, each pixel once.
    pub fn paint_border(
        &mut self,
        rect: Rect,
        thickness: i32,
        colour: impl Fn(Point, Colour) -> Colour,
    ) {
        if rect.inset(thickness).is_empty() {
            return self.paint(rect, colour);
        }
        let sides = rect.trimmed(0, thickness, 0, thickness);
        let (top, bottom) = (rect.top_edge(thickness), rect.bottom_edge(thickness));
        for edge in [top, bottom, sides.left_edge(thickness), sides.right_edge(thickness)] {
            self.paint(edge, &colour);
        }
    }

    pub fn outline(&mut self, rect: Rect, colour: Colour) {
        self.paint_border(rect, 1, |_, _| colour);
    }

    /// A filled rectangle with an outline.
    pub fn panel(&mut self, rect: Rect, edge: Colour, inside: Colour) {
        self.fill(rect.inset(1), inside);
        self.outline(rect, edge);
    }

    /// Draws a sprite with its hot spot at `at`, and its `#` pixels in `ink`.
    pub fn sprite(&mut self, sprite: &Sprite, at: Point, ink: Colour) {
        let corner = at - sprite.hot_spot;
        self.paint(sprite.bounds().shifted(corner), |at, old| {
            sprite.colour(at - corner, ink).unwrap_or(old)
        });
    }

    pub fn sprite_centred(&mut self, sprite: &Sprite, rect: Rect, ink: Colour) {
        let corner = rect
            .top_left()
            .offset((rect.width - sprite.width) / 2, (rect.height - sprite.height) / 2);
        self.sprite(sprite, corner + sprite.hot_spot, ink);
    }

    /// Draws one line from its top left, and returns the space that it took.
    pub fn text(&mut self, font: &Font, at: Point, ink: Colour, text: &str) -> Rect {
        let mut pen = at;
        for glyph in text.chars().map(|character| font.glyph(character)) {
            self.sprite(glyph, pen, ink);
            pen.x += glyph.width;
        }
        let taken = Rect::at(at, pen.x - at.x, font.height);
        self.note(taken, text, |legend| &mut legend.texts);
        taken
    }

    /// Draws one line aligned in `rect`, and returns the space that it took.
    pub fn text_in(
        &mut self,
        font: &Font,
        rect: Rect,
        align: Align,
        ink: Colour,
        text: &str,
    ) -> Rect {
        self.text(font, font.place(text, rect, align), ink, text)
    }

    /// Draws text wrapped to `first_line`, whose height is the line spacing, and returns the space
    /// that it took. The legend gets it as one string.
    pub fn paragraph(
        &mut self,
        font: &Font,
        first_line: Rect,
        align: Align,
        ink: Colour,
        text: &str,
    ) -> Rect {
        let legend = self.legend.take();
        let mut line = first_line;
        for words in font.wrap(text, line.width) {
            self.text_in(font, line, align, ink, words);
            line.y += line.height;
        }
        self.legend = legend;
        let taken = first_line.top_edge(line.y - first_line.y);
        self.note(taken, text, |legend| &mut legend.texts);
        taken
    }

    /// Tells the legend that a control with this label is here.
    pub fn control(&mut self, rect: Rect, label: &str) {
        self.note(rect, label, |legend| &mut legend.controls);
    }

    /// Tells the legend that something opaque, such as a window, is about to be drawn here.
    pub fn cover(&mut self, rect: Rect) {
        if let Some(legend) = &mut self.legend {
            legend.cover(rect.intersection(self.clip));
        }
    }

    fn note(&mut self, rect: Rect, words: &str, list: fn(&mut Legend) -> &mut Vec<(Rect, String)>) {
        let visible = rect.intersection(self.clip);
        if let Some(legend) =
            self.legend.as_mut().filter(|_| !visible.is_empty() && !words.is_empty())
        {
            list(legend).push((visible, words.to_owned()));
        }
    }
}
