//! Pictures of a plane at any scale.

use super::layout::SPAN;
use super::rows::Census;
use super::tiles::Tiles;
use crate::life::square::span;
use crate::life::{Area, Bitmap, Cell};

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
        let dot = Cell::new(at.x.div_euclid(scale), at.y.div_euclid(scale));
        let skew = at.offset(-dot.x * scale, -dot.y * scale);
        let grain = Census::DOT;
        if skew.x.max(skew.y) + SPAN <= scale {
            bitmap.add_word(dot.x, dot.y, u64::from(tiles.now.census(id).population() != 0));
        } else if (skew.x | skew.y | scale) % grain == 0 {
            let skew = Cell::new(skew.x / grain, skew.y / grain);
            paint(&mut bitmap, dot, &tiles.now.census(id).thumbnail(), skew, scale / grain);
        } else {
            paint(&mut bitmap, dot, &tiles.rows(id).to_square().0[..SPAN as usize], skew, scale);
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

/// Shrinks rows whose top left lies `skew` into `dot`, and adds them to the bitmap.
#[inline(always)]
fn paint(bitmap: &mut Bitmap, dot: Cell, rows: &[u64], skew: Cell, scale: i32) {
    let (mut y, mut rows_left, mut cells) = (dot.y, scale - skew.y, 0);
    for (index, row) in rows.iter().enumerate() {
        (cells, rows_left) = (cells | row, rows_left - 1);
        if rows_left == 0 || index + 1 == rows.len() {
            bitmap.add_word(dot.x, y, shrink(cells, skew.x, scale));
            (y, rows_left, cells) = (y + 1, scale, 0);
        }
    }
}

/// Makes one bit of every `scale`, where the first group lacks its first `skew`.
#[inline]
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
