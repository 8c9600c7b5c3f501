//! The frame's colours and its few kinds of thing: ivory labels and slate buttons on a dark wall.

use std::sync::LazyLock;

use super::{Command, Control, Hit, Item, Layout, Placed, Scene, Shape, Source};
use crate::gfx::font::LABEL;
use crate::gfx::{
    Align, Canvas, Colour, Font, Palette, Picture, Point, Projection, Rect, Screen, Sheet,
    WindowRect,
};

pub const FRAME_PALETTE: Palette = &[
    0x17181C, 0x2B2D34, 0x3D404A, 0x555965, 0x9498A3, 0xF4F1E8, 0xE8A838, 0xEFEADB, 0xD9D2BE,
    0x24221E, 0x6E685A, 0x9C3D1E,
];
pub const WALL: Colour = 0;
pub const SLATE: Colour = 1;
pub const BEZEL: Colour = 2;
const SHADED: Colour = 3;
pub const MIST: Colour = 4;
pub const CHALK: Colour = 5;
pub const ACCENT: Colour = 6;
pub const IVORY: Colour = 7;
pub const FAWN: Colour = 8;
pub const INK: Colour = 9;
pub const FADED_INK: Colour = 10;
pub const RUST: Colour = 11;

pub static LARGE: LazyLock<Font> = LazyLock::new(|| LABEL.enlarged(2, 2));
static POINTER: Sheet = Sheet::new(include_str!("pointer.txt"));

/// The distance between lines of text.
pub const LINE: i32 = 15;

pub struct Painter {
    pub scene: Scene,
    layout: Layout,
    pointer: Option<Point>,
    clip: WindowRect,
}

impl Painter {
    pub fn new(layout: Layout, pointer: Option<Point>, focus: Option<Command>) -> Self {
        let Layout { window, screen, .. } = layout;
        let (items, hits, controls, texts) = Default::default();
        Self {
            scene: Scene { window, screen, items, hits, controls, texts, focus },
            layout,
            pointer,
            clip: window,
        }
    }

    fn add(&mut self, rect: WindowRect, shape: Shape) {
        self.scene.items.push(Item { shape, rect, clip: self.clip });
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.add(self.layout.in_window(rect), Shape::Fill(FRAME_PALETTE[usize::from(colour)]));
    }

    pub fn outline(&mut self, rect: Rect, colour: Colour) {
        rect.parts_outside(rect.inset(1)).into_iter().for_each(|edge| self.fill(edge, colour));
    }

    pub fn panel(&mut self, rect: Rect, edge: Colour, inside: Colour) {
        self.fill(rect, edge);
        self.fill(rect.inset(1), inside);
    }

    pub fn screen(&mut self, rect: WindowRect, source: Source, scanlines: bool) {
        self.add(rect, Shape::Screen { source, scanlines });
        if source == Source::Current {
            self.scene.hits.push((rect, Hit::Screen));
        }
    }

    pub fn pointer(&mut self, at: Point) {
        let arrow = &POINTER["arrow"];
        for dot in arrow.bounds().points() {
            if let Some(colour) = arrow.colour(dot, CHALK) {
                self.fill(Rect::at(at + dot - arrow.hot_spot, 1, 1), colour);
            }
        }
    }

    pub fn text(&mut self, font: &Font, at: Point, ink: Colour, text: &str) {
        let rect = self.layout.in_window(Rect::at(at, font.width(text), font.height));
        let (large, colour) = (font.height > LABEL.height, FRAME_PALETTE[usize::from(ink)]);
        self.add(
            rect,
            Shape::Text { text: text.to_owned(), large, zoom: self.layout.zoom, colour },
        );
        self.scene.texts.push((rect, text.to_owned()));
    }

    pub fn text_in(&mut self, font: &Font, rect: Rect, align: Align, ink: Colour, text: &str) {
        self.text(font, font.place(text, rect, align), ink, text);
    }

    /// Text wrapped to `first_line`, whose height is the line spacing. Gives the space it took.
    pub fn paragraph_in(
        &mut self,
        font: &Font,
        first_line: Rect,
        align: Align,
        ink: Colour,
        text: &str,
    ) -> Rect {
        let (mut line, texts) = (first_line, self.scene.texts.len());
        for words in font.wrap(text, line.width) {
            self.text_in(font, line, align, ink, words);
            line.y += line.height;
        }
        let taken = first_line.top_edge(line.y - first_line.y);
        self.scene.texts.truncate(texts);
        self.scene.texts.push((self.layout.in_window(taken), text.to_owned()));
        taken
    }

    /// Fills a rectangle, hiding whatever was drawn there.
    pub fn cover(&mut self, rect: Rect, colour: Colour) {
        let opaque = self.layout.in_window(rect);
        self.scene.texts.retain(|(rect, _)| !opaque.encloses(*rect));
        self.scene.controls.retain(|placed| !opaque.encloses(placed.rect));
        self.fill(rect, colour);
    }

    /// Keeps presses from whatever is behind a rectangle.
    pub fn block(&mut self, rect: Rect) {
        self.scene.hits.push((self.layout.in_window(rect), Hit::Panel));
    }

    /// Makes a rectangle a control, and says whether the pointer is on it.
    pub fn control(&mut self, rect: Rect, control: &Control) -> bool {
        let place = self.layout.in_window(rect);
        self.scene.controls.push(Placed { control: control.clone(), rect: place, is_entry: false });
        if control.enabled {
            self.scene.hits.push((place, Hit::Control(control.command)));
        }
        control.enabled && self.pointer.is_some_and(|at| rect.contains(at))
    }

    /// Makes a rectangle a control that the keyboard may reach, and says whether it has the focus.
    pub fn entry(&mut self, rect: Rect, control: &Control, is_entry: bool) -> bool {
        self.control(rect, control);
        if let Some(placed) = self.scene.controls.last_mut() {
            placed.is_entry = is_entry;
        }
        self.scene.focus == Some(control.command)
    }

    /// A button with its function key under its label. It takes clicks to its very edge.
    pub fn button(&mut self, rect: Rect, control: &Control) {
        let (face, ink, key_ink) = match self.control(rect, control) {
            _ if control.lit => (ACCENT, WALL, BEZEL),
            _ if !control.enabled => (SLATE, SHADED, SHADED),
            true => (SHADED, CHALK, ACCENT),
            false => (BEZEL, CHALK, MIST),
        };
        let inside = rect.inset(1);
        self.fill(inside.trimmed(1, 0, 1, 0), face);
        self.fill(inside.trimmed(0, 1, 0, 1), face);
        let raise = if control.hot_key.is_some() { 6 } else { 0 };
        self.line(inside.offset(0, -raise), Align::Centre, ink, &control.label);
        if let Some(key) = control.hot_key {
            self.line(inside.offset(0, raise + 1), Align::Centre, key_ink, &key.to_string());
        }
    }

    /// One line of small text, cut short if it is too long.
    pub fn line(&mut self, rect: Rect, align: Align, ink: Colour, text: &str) {
        if LABEL.width(text) <= rect.width {
            self.text_in(&LABEL, rect, align, ink, text);
        } else {
            let start = LABEL.fitting(text, rect.width - LABEL.width("…"));
            self.text_in(&LABEL, rect, align, ink, &format!("{start}…"));
        }
    }

    /// Small text wrapped from the top of `rect`. Gives what is left of `rect` below it.
    pub fn paragraph(&mut self, rect: Rect, ink: Colour, text: &str) -> Rect {
        let taken = self.paragraph_in(&LABEL, rect.top_edge(LINE), Align::Left, ink, text);
        rect.trimmed(0, taken.height, 0, 0)
    }

    /// Text halfway down `rect`; in large letters if that is wanted and they fit.
    pub fn message(&mut self, rect: Rect, text: &str, large: bool) {
        let height = |font: &Font, pitch| font.wrap(text, rect.width).len() as i32 * pitch;
        let (font, pitch) = if large && height(&LARGE, 2 * LINE - 2) <= rect.height {
            (&*LARGE, 2 * LINE - 2)
        } else {
            (&*LABEL, LINE)
        };
        let first_line =
            rect.top_edge(pitch).offset(0, (rect.height - height(font, pitch)).max(0) / 2);
        self.clip = self.layout.in_window(rect);
        self.paragraph_in(font, first_line, Align::Left, CHALK, text);
        self.clip = self.layout.window;
    }
}

/// Paints as much of a scene as falls inside `area`.
pub fn paint(scene: &Scene, screens: &[(Source, Canvas)], picture: &mut Picture, area: WindowRect) {
    for Item { shape, rect, clip } in &scene.items {
        let clip = clip.intersection(area).intersection(*rect);
        match *shape {
            _ if clip.is_empty() => {}
            Shape::Fill(colour) => picture.fill(clip, colour),
            Shape::Screen { source, scanlines } => {
                if let Some((_, canvas)) = screens.iter().find(|(own, _)| *own == source) {
                    Projection { target: *rect, scanlines }.paint(canvas, picture, clip);
                }
            }
            Shape::Text { ref text, large, zoom, colour } => {
                let mut canvas = Canvas::default();
                canvas.reset(Screen {
                    width: rect.width / zoom,
                    height: rect.height / zoom,
                    palette: &[],
                });
                canvas.text(if large { &LARGE } else { &LABEL }, Point::ORIGIN, 1, text);
                for at in canvas
                    .screen()
                    .bounds()
                    .points()
                    .filter(|at| canvas.row(at.y)[at.x as usize] != 0)
                {
                    let dot =
                        WindowRect::new(rect.x + at.x * zoom, rect.y + at.y * zoom, zoom, zoom);
                    picture.fill(dot.intersection(clip), colour);
                }
            }
        }
    }
}

/// Equal cells without end, `columns` to a row, from the top of `rect`.
pub fn table(rect: Rect, columns: i32, row_height: i32) -> impl Iterator<Item = Rect> {
    let edge = move |column: i32| rect.x + rect.width * column / columns;
    (0..).map(move |index| {
        let (row, column) = (index / columns, index % columns);
        Rect::new(
            edge(column),
            rect.y + row * row_height,
            edge(column + 1) - edge(column),
            row_height,
        )
    })
}
