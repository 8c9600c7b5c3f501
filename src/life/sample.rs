//! Pictures of a plane at any scale.

use super::layout::SPAN;
use super::rows::{Census, union};
use super::square::span;
use super::tiles::Tiles;
use super::{Area, Bitmap, Cell};

/// A picture in which each dot is on if any of its `scale`×`scale` cells lives.
pub fn sample(tiles: &Tiles, top_left: Cell, scale: i32, width: i32, height: i32) -> Bitmap {
    const FARTHEST: i32 = 1 << 29;
    let mut bitmap = Bitmap::new(width, height);
    let cells = |dots: i32| dots.saturating_mul(scale).clamp(0, FARTHEST);
    // The cells of a dot that is already on. From far out it hides thousands of tiles.
    let mut lit = Area::new(0, 0, 0, 0);
    for id in tiles.ids_in(Area::at(top_left, cells(width), cells(height))) {
        if lit.encloses(tiles.area(id)) {
            continue;
        }
        let at = tiles.area(id).top_left() - top_left;
        let dot = Census::DOT;
        if (at.x | at.y | scale) % dot == 0 {
            let thumbnail = tiles.now.census(id).thumbnail();
            paint(&mut bitmap, &thumbnail, at.x / dot, at.y / dot, scale / dot);
        } else {
            paint(&mut bitmap, &tiles.rows(id).to_square().0[..SPAN as usize], at.x, at.y, scale);
        }
        if scale > 2 * SPAN {
            let (x, y) = (at.x.div_euclid(scale), at.y.div_euclid(scale));
            if bitmap.get(x, y) {
                lit = Area::at(top_left.offset(cells(x), cells(y)), cells(1), cells(1));
            }
        }
    }
    bitmap
}

/// Shrinks rows whose top left is (x, y) before shrinking, and adds them to the bitmap.
fn paint(bitmap: &mut Bitmap, mut rows: &[u64], x: i32, y: i32, scale: i32) {
    let (left, skew) = (x.div_euclid(scale), x.rem_euclid(scale));
    let (mut top, mut band) = (y.div_euclid(scale), scale - y.rem_euclid(scale));
    while let Some(cells) =
        rows.split_off(..rows.len().min(band as usize)).filter(|r| !r.is_empty())
    {
        bitmap.add_word(left, top, shrink(union(cells), skew, scale));
        (top, band) = (top + 1, scale);
    }
}

/// Makes one bit of every `scale`, where the first group lacks its first `skew`.
fn shrink(mut cells: u64, skew: i32, scale: i32) -> u64 {
    match scale {
        1 => cells,
        2 => halve(cells << skew),
        4 => halve(halve(cells << skew)),
        _ => {
            let (mut dots, mut dot, mut group) = (0, 0, scale - skew);
            while cells != 0 {
                dots |= u64::from(cells & span(0, group) != 0) << dot;
                cells = cells.unbounded_shr(group as u32);
                (dot, group) = (dot + 1, scale);
            }
            dots
        }
    }
}

/// Ors each pair of bits into one, then closes the gaps in ever larger groups.
fn halve(cells: u64) -> u64 {
    let mut dots = (cells | cells >> 1) & 0x5555_5555_5555_5555;
    dots = (dots | dots >> 1) & 0x3333_3333_3333_3333;
    dots = (dots | dots >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    dots = (dots | dots >> 4) & 0x00ff_00ff_00ff_00ff;
    dots = (dots | dots >> 8) & 0x0000_ffff_0000_ffff;
    (dots | dots >> 16) & 0xffff_ffff
}
