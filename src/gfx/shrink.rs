//! Making a picture smaller. Each pixel is the mean of all that it covers, so thin lines fade
//! evenly instead of coming and going.

use super::{Picture, WindowRect};

/// The source pixels under one target pixel along an axis, each with its share out of `source`.
fn shares(position: i32, target: i32, source: i32) -> impl Iterator<Item = (i32, u32)> + Clone {
    let (from, to) = (position * source, (position + 1) * source);
    (from / target..=(to - 1) / target)
        .map(move |at| (at, (to.min((at + 1) * target) - from.max(at * target)) as u32))
}

/// Paints the part within `clip` of a source of that size, fitted to `target`. `colour` gives a
/// source pixel, and is told what it will be painted over.
pub fn paint_shrunk(
    (width, height): (i32, i32),
    colour: impl Fn(i32, i32, u32) -> u32,
    (target, clip): (WindowRect, WindowRect),
    picture: &mut Picture,
) {
    let clip = clip.intersection(target).intersection(picture.bounds());
    let columns: Vec<Vec<_>> = (clip.x..clip.right())
        .map(|x| shares(x - target.x, target.width, width).collect())
        .collect();
    let whole = (width * height) as f32;
    for (y, row) in (clip.y..).zip(picture.rows_mut(clip)) {
        let rows: Vec<_> = shares(y - target.y, target.height, height).collect();
        for (pixel, columns) in row.iter_mut().zip(&columns) {
            let mut sums = [0; 4];
            for &(y, down) in &rows {
                for &(x, across) in columns {
                    for (sum, channel) in sums.iter_mut().zip(colour(x, y, *pixel).to_le_bytes()) {
                        *sum += u32::from(channel) * across * down;
                    }
                }
            }
            *pixel = u32::from_le_bytes(sums.map(|sum| (sum as f32 / whole + 0.5) as u8));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fine_stripes_become_an_even_grey() {
        let mut picture = Picture::new(5, 2);
        let place = (picture.bounds(), picture.bounds());
        paint_shrunk((20, 9), |x, _, _| if x % 2 == 0 { 0xC8 } else { 0 }, place, &mut picture);
        assert_eq!(picture.pixels, [100; 10]);
    }
}
