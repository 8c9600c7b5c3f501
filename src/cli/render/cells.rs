//! Only the cells, black on a ruled grid, for paper and slides.

use std::collections::VecDeque;
use std::io::Write;

use anyhow::{Context, Result, ensure};

use super::sheet::{INK, Sheet};
use super::{Kind, Order};
use crate::capture::{self, Gif};
use crate::cli::{run, tell_if_several};
use crate::format::Document;
use crate::frame::Fonts;
use crate::gfx::WindowRect;
use crate::host::files;
use crate::life::{Area, Cell, Pattern, Universe};

const RULING: u32 = 0x999999;
/// The empty cells round a pattern, which leave room for a pupil to draw its next generation.
const MARGIN: i32 = 2;
const BLANK_SIDE: i32 = 10;
/// The most cells, and the most pixels, along a picture.
const LONGEST: i32 = 8192;
/// Cells are made smaller to keep a picture within this many pixels at `--scale 1`.
const COMFORTABLE: i32 = 1024;

pub fn size(text: &str) -> Result<(i32, i32), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w).zip(side(h)));
    size.ok_or(format!("expected a size such as 20x30, of up to {LONGEST} cells a side"))
}

/// Some successive generations of a pattern, with their numbers.
fn generations(
    document: &Document,
    (skipped, count): (u64, u64),
    memory: usize,
) -> impl Iterator<Item = Result<(u64, Pattern)>> {
    let Document { rule, grid, generation, .. } = *document;
    let mut universe = Universe::new(document.cells.clone().into(), rule, grid, memory);
    (0..count).map(move |index| {
        let generation = run::advance(&mut universe, generation, skipped.saturating_add(index))?;
        let too_far = || format!("at generation {generation} the pattern is too large to draw");
        Ok((generation, universe.to_pattern(memory).with_context(too_far)?))
    })
}

/// Where the grids of a strip go.
struct Strip {
    /// The cells that each shows.
    area: Area,
    count: i32,
    /// In pixels.
    cell: i32,
    line: i32,
    label: i32,
    gap: i32,
}

impl Strip {
    fn new(area: Area, count: i32, scale: i32, has_labels: bool) -> Result<Self> {
        let (gap, label) = (16 * scale, if has_labels { 28 * scale } else { 0 });
        let across = area.width.saturating_mul(count).max(area.height);
        let (least, most) = ((8 * scale).min(LONGEST / 2 / across).max(1), 20 * scale);
        let cell = (COMFORTABLE * scale / across).clamp(least, most);
        let line = if cell < 5 { 0 } else { (cell / 20).max(1) };
        ensure!(
            across <= LONGEST,
            "the picture would be {across} cells long, and the most is {LONGEST}. Ask for fewer \
             generations, or for the middle with --size"
        );
        Ok(Self { area, count, cell, line, label, gap })
    }

    fn sheet<'a>(&self, generations: impl Iterator<Item = (u64, &'a Pattern)>) -> Sheet {
        let Self { area, count, cell, line, label, gap } = *self;
        let (width, height) = (area.width * cell + line, area.height * cell + line);
        let (mut live, mut lines, mut labels) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (generation, cells)) in (0..).zip(generations) {
            let grid = WindowRect::new(gap / 2 + index * (width + gap), gap / 2, width, height);
            live.extend(cells.clipped(area).runs().map(|(start, length)| {
                let Cell { x, y, .. } = start - area.top_left();
                WindowRect::at(grid.top_left().offset(x * cell, y * cell), length * cell, cell)
            }));
            if line > 0 {
                lines.extend((0..=area.width).map(|x| grid.left_edge(line).offset(x * cell, 0)));
                lines.extend((0..=area.height).map(|y| grid.top_edge(line).offset(0, y * cell)));
            } else {
                lines.extend(grid.inset(-1).parts_outside(grid));
            }
            let room = WindowRect::new(grid.x - gap / 2, grid.bottom(), width + gap, label);
            labels.extend((label > 0).then(|| (room, generation.to_string())));
        }
        let bounds =
            WindowRect::new(0, 0, count * (width + gap), height + gap / 2 + label.max(gap / 2));
        Sheet { bounds, layers: vec![(INK, live), (RULING, lines)], labels }
    }
}

pub fn draw(order: &Order, mut out: impl Write) -> Result<()> {
    let Order { arguments, kind, last, memory } = *order;
    let mut document = Document::default();
    if let Some(pattern) = &arguments.pattern {
        document = files::open(pattern, memory)?;
        tell_if_several(pattern, &document);
    }
    let count = arguments.strip.unwrap_or(1);
    let span = if kind == Kind::Gif { (0, last + u64::from(count)) } else { (last, count.into()) };
    let mut bounds = None;
    for generation in generations(&document, span, memory) {
        bounds = bounds.into_iter().chain(generation?.1.bounds()).reduce(Area::union);
    }
    let whole = bounds.map_or(Area::around(Cell::ORIGIN, BLANK_SIDE, BLANK_SIDE), |bounds| {
        bounds.inset(-MARGIN).intersection(document.grid.area())
    });
    let area = arguments.size.map_or(whole, |(w, h)| Area::around(whole.centre(), w, h));
    let has_labels = arguments.pattern.is_some() && arguments.strip.is_some();
    let strip = Strip::new(area, count.into(), arguments.look.style().scale, has_labels)?;

    let (fonts, empty) = (Fonts::new(Vec::new()), Pattern::default());
    let mut shown = VecDeque::new();
    let mut sheets = generations(&document, span, memory).filter_map(|generation| {
        let next = generation.map(|generation| {
            shown.push_back(generation);
            shown.drain(..shown.len().saturating_sub(count.into()));
            let drawn = (0..).zip(&shown).map(|(index, (generation, cells))| {
                (*generation, if arguments.blank && index > 0 { &empty } else { cells })
            });
            (shown.len() == usize::from(count)).then(|| strip.sheet(drawn))
        });
        next.transpose()
    });
    let first = sheets.next().context("there is no generation to draw")??;
    match kind {
        Kind::Svg => order.saving(first.write_svg(out).map_err(Into::into)),
        Kind::Png => order.saving(capture::write_png(&first.picture(&fonts), out)),
        Kind::Gif => {
            let bounds = first.bounds;
            let mut gif = order.saving(Gif::new(&mut out, bounds.width, bounds.height))?;
            for sheet in [Ok(first)].into_iter().chain(sheets) {
                order.saving(gif.add(&sheet?.picture(&fonts), &[bounds], arguments.delay))?;
            }
            order.saving(gif.finish().map(drop))
        }
    }
}
