//! Which remembered results a collection keeps: those that were used most lately.

use std::array::from_fn;

use super::LEAF;
use super::frame::{Frame, PENDING};
use super::stamp::Stamp;
use super::table::Entry;

/// How many times longer a result is kept once it has been used again. Most never are, and a long
/// stretch of those must not push out the ones that every level above depends on.
const REUSE_BONUS: f32 = 4.0;

/// How many times sooner the result of four leaves is given up. Those are half of all results, and
/// the only ones that can be worked out again without working out others.
const LEAF_PENALTY: f32 = 8.0;

/// Results of one stamp are parted into so many lots by a hash, so that any share can be kept.
const LOTS: u32 = 256;

/// Something for each stamp, of results above the leaves and then of the leaves' own.
type ByStamp<T> = [[T; 256]; 2];

pub struct Retention {
    lots_kept: ByStamp<u32>,
}

impl Retention {
    /// One that keeps at most a share of the results.
    pub fn keeping(share: f64, frames: &[Frame], now: Stamp) -> Self {
        let mut counts: ByStamp<u64> = [[0; _]; _];
        for (level, frame) in frames.iter().enumerate() {
            let counts = &mut counts[usize::from(level == LEAF)];
            for memo in &frame.memo {
                memo.for_each(|entry| counts[usize::from(entry.stamp.0)] += 1);
            }
        }
        let kept = |retention: &Self| -> u64 {
            let lots = retention.lots_kept.as_flattened().iter();
            lots.zip(counts.as_flattened()).map(|(&lots, count)| u64::from(lots) * count).sum()
        };
        let most = kept(&Self::younger_than(f32::INFINITY, now)) as f64 * share;
        // The greatest age that fits is found a bit at a time.
        let age = (-6..12).rev().map(|bit| 2_f32.powi(bit)).fold(0.0, |age, more| {
            if (kept(&Self::younger_than(age + more, now)) as f64) < most {
                age + more
            } else {
                age
            }
        });
        Self::younger_than(age, now)
    }

    /// One that keeps results up to an age, where those that matter less age faster.
    fn younger_than(limit: f32, now: Stamp) -> Self {
        let lots = |penalty: f32, stamp: Stamp| {
            let pace = if stamp.is_reused() { penalty } else { penalty * REUSE_BONUS };
            let share = limit / pace - 1.0 - f32::from(stamp.age(now));
            (share.clamp(0.0, 1.0) * LOTS as f32) as u32
        };
        let by_stamp = |penalty| from_fn(|stamp| lots(penalty, Stamp(stamp as u8)));
        Self { lots_kept: [1.0, LEAF_PENALTY].map(by_stamp) }
    }

    /// A pending entry is made again when its batch is finished.
    #[inline]
    pub fn keeps(&self, level: usize, Entry { value, stamp, .. }: Entry) -> bool {
        let lot = value.wrapping_mul(0x9e37_79b9) >> (32 - LOTS.ilog2());
        let lots_kept = self.lots_kept[usize::from(level == LEAF)][usize::from(stamp.0)];
        (lot < lots_kept) & (value & PENDING == 0)
    }
}
