//! A dense picture of part of a plane.

use super::square::{ones, span};

/// Rows of dots, each on or off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    /// Dots across.
    pub width: i32,
    /// Dots down.
    pub height: i32,
    words_per_row: usize,
    words: Vec<u64>,
}

impl Bitmap {
    /// A bitmap with every dot off.
    pub fn new(width: i32, height: i32) -> Self {
        let (width, height) = (width.max(0), height.max(0));
        let words_per_row = (width as usize).div_ceil(64);
        Self { width, height, words_per_row, words: vec![0; words_per_row * height as usize] }
    }

    /// Whether a dot is on. Those outside are off.
    pub fn get(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && self.row(y)[x as usize / 64] >> (x % 64) & 1 != 0
    }

    /// One row, 64 dots to a word, with bit 0 leftmost.
    pub fn row(&self, y: i32) -> &[u64] {
        &self.words[y as usize * self.words_per_row..][..self.words_per_row]
    }

    /// The (x, y) of each dot that is on, in reading order.
    pub fn ones(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.height).flat_map(move |y| {
            let words = self.row(y).iter().zip((0..).step_by(64));
            words.flat_map(move |(&word, left)| ones(word).map(move |bit| (left + bit, y)))
        })
    }

    /// Turns on those of the 64 dots from (x, y) rightwards whose bits are set and that lie inside.
    #[inline]
    pub fn add_word(&mut self, x: i32, y: i32, bits: u64) {
        let bits = bits & span(-x, self.width - x);
        if bits == 0 || !(0..self.height).contains(&y) {
            return;
        }
        let spread = u128::from(bits >> (-x).max(0)) << (x.max(0) % 64);
        let word = y as usize * self.words_per_row + x.max(0) as usize / 64;
        self.words[word] |= spread as u64;
        if spread >> 64 != 0 {
            self.words[word + 1] |= (spread >> 64) as u64;
        }
    }
}
