//! Shaping text and drawing its glyphs. Both are cached, since a scene is built for every frame.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{
    Attrs, Buffer, CacheKey, CacheKeyFlags, Family, FontSystem, Metrics, Shaping, SwashCache,
    SwashContent, Weight, Wrap,
};

use crate::gfx::{Align, WindowPoint, WindowRect};

/// Enough for several screens. The counters make new text in every frame of a run.
const MOST_CACHED: usize = 1500;
/// More than this is no label, and would take long to shape.
const LONGEST: usize = 4000;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Setting {
    /// In pixels.
    pub size: i32,
    pub bold: bool,
    pub is_centred: bool,
    /// The width that it wraps at.
    pub width: i32,
    /// Whether a word that is too long for a line is broken, or left to stick out.
    pub breaks_words: bool,
}

impl Setting {
    pub fn new(size: i32, bold: bool, align: Align, width: i32) -> Self {
        Self {
            size: size.max(1),
            bold,
            is_centred: align == Align::Centre,
            width: width.max(1),
            breaks_words: true,
        }
    }
}

/// Text that has been set in lines.
#[derive(PartialEq, Eq, Debug)]
pub struct Block {
    pub text: String,
    pub setting: Setting,
    /// What its lines take, from the top left of the room that it was given.
    pub extent: WindowRect,
    /// A character that no font has.
    pub missing: Option<char>,
    glyphs: Vec<(CacheKey, WindowPoint)>,
}

pub struct Fonts {
    system: RefCell<FontSystem>,
    blocks: RefCell<HashMap<(String, Setting), Rc<Block>>>,
    glyphs: RefCell<SwashCache>,
}

impl Fonts {
    /// Noto Sans, and these font files for whatever it lacks.
    pub fn new(others: Vec<Vec<u8>>) -> Self {
        let mut database = Database::new();
        for file in [notosans::REGULAR_TTF, notosans::BOLD_TTF] {
            database.load_font_source(Source::Binary(Arc::new(file)));
        }
        others.into_iter().for_each(|file| database.load_font_data(file));
        database.set_sans_serif_family("Noto Sans");
        let system = FontSystem::new_with_locale_and_db("en".into(), database);
        Self { system: system.into(), blocks: RefCell::default(), glyphs: SwashCache::new().into() }
    }

    pub fn set(&self, text: &str, setting: Setting) -> Rc<Block> {
        let mut blocks = self.blocks.borrow_mut();
        if blocks.len() > MOST_CACHED {
            blocks.clear();
        }
        let block = blocks
            .entry((text.to_owned(), setting))
            .or_insert_with(|| self.shape(text, setting).into());
        block.clone()
    }

    /// A character of the text that no font has.
    pub fn missing_from(&self, text: &str) -> Option<char> {
        self.shape(text, Setting::new(16, false, Align::Left, 1000)).missing
    }

    fn shape(&self, text: &str, setting: Setting) -> Block {
        let system = &mut *self.system.borrow_mut();
        let size = setting.size as f32;
        let mut buffer = Buffer::new_empty(Metrics::new(size, (size * 1.36).round()));
        buffer.set_wrap(if setting.breaks_words { Wrap::WordOrGlyph } else { Wrap::Word });
        buffer.set_size(Some(setting.width as f32), None);
        let weight = if setting.bold { Weight::BOLD } else { Weight::NORMAL };
        let attrs = Attrs::new()
            .family(Family::SansSerif)
            .weight(weight)
            .cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
        let visible =
            |letter: char| if letter.is_control() && letter != '\n' { ' ' } else { letter };
        let shown: String = text.chars().take(LONGEST).map(visible).collect();
        buffer.set_text(
            &shown,
            &attrs,
            Shaping::Advanced,
            setting.is_centred.then_some(cosmic_text::Align::Center),
        );
        buffer.shape_until_scroll(system, false);

        let (mut glyphs, mut missing) = (Vec::new(), None);
        let (mut left, mut right, mut bottom) = (f32::MAX, 0.0_f32, 0.0);
        for line in buffer.layout_runs() {
            bottom = line.line_top + line.line_height;
            for glyph in line.glyphs {
                let letter = line.text[glyph.start..]
                    .chars()
                    .next()
                    .filter(|letter| !letter.is_whitespace());
                if letter.is_some() {
                    (left, right) = (left.min(glyph.x), right.max(glyph.x + glyph.w));
                    missing = missing.or(letter.filter(|_| glyph.glyph_id == 0));
                    let placed = glyph.physical((0.0, line.line_y.round()), 1.0);
                    glyphs.push((placed.cache_key, WindowPoint::new(placed.x, placed.y)));
                }
            }
        }
        let left = left.min(right) as i32;
        let extent = WindowRect::new(left, 0, right as i32 - left, bottom as i32);
        Block { text: text.to_owned(), setting, extent, missing, glyphs }
    }

    /// Gives the place and opacities of each glyph of a block whose room starts at `corner`.
    pub fn masks(
        &self,
        block: &Block,
        corner: WindowPoint,
        mut paint: impl FnMut(WindowRect, &[u8]),
    ) {
        let (system, cache) = (&mut *self.system.borrow_mut(), &mut *self.glyphs.borrow_mut());
        if cache.image_cache.len() > 4 * MOST_CACHED {
            cache.image_cache.clear();
        }
        for &(key, at) in &block.glyphs {
            let Some(image) = cache.get_image(system, key) else { continue };
            let zeno::Placement { left, top, width, height } = image.placement;
            let rect =
                WindowRect::at((corner + at).offset(left, -top), width as i32, height as i32);
            match image.content {
                SwashContent::Mask => paint(rect, &image.data),
                _ => paint(rect, &Vec::from_iter(image.data.iter().skip(3).step_by(4).copied())),
            }
        }
    }
}
