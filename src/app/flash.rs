//! Keeping the window within WCAG 2.3.1's general and red flash thresholds, whatever it shows.
//!
//! A transition is a change of a tenth in luminance where the darker side is below 0.8, or a change
//! to or from saturated red. Within any second, no more than a quarter of any region a third of the
//! screen across may make more than six. The limiter samples the picture, counts each sample's
//! transitions, and holds back any frame that would come near that. So that a run does not stutter
//! for it, it also slows the clock until holding back is no longer needed.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crate::frame::luminance;
use crate::gfx::{Picture, WindowPoint, WindowRect};
use crate::ui::Millis;

/// A little over a second, so that a slow display cannot bring two frames closer.
const SECOND: Millis = 1050;
/// The most transitions in that time, and the share of a region that may make more.
const MOST: usize = 6;
const AREA: f32 = 0.22;
/// The share that is one transition short of that, at which a run is slowed in good time.
const BUSY_AREA: f32 = 0.3;
/// Samples along a side of a tile, and the fewest tiles across a region.
const TILE: usize = 4;
const LEAST_TILES: usize = 16;
/// Once a frame has been held back, frames are this far apart for this long.
const SPACING: Millis = 334;
const SPACED_FOR: Millis = 2000;
const SLOWEST: f32 = 0.1;

/// Each channel's part in luminance, in thousandths.
static WEIGHTS: LazyLock<[[u16; 256]; 3]> = LazyLock::new(|| {
    [0, 8, 16].map(|shift| {
        std::array::from_fn(|value| (luminance((value as u32) << shift) * 1000.0).round() as u16)
    })
});

#[derive(Clone, Copy, Default)]
struct Sample {
    /// Its luminance after its last transition, or the furthest that it has since gone that way.
    level: u16,
    is_rising: bool,
    is_red: bool,
    /// When its last transitions were, newest first.
    transitions: [u32; MOST],
}

impl Sample {
    /// What it would be if it showed this colour now, and whether that is a transition.
    fn after(mut self, colour: u32, now: u32) -> (Self, bool) {
        let [blue, green, red, _] = colour.to_le_bytes().map(usize::from);
        let level = WEIGHTS[0][blue] + WEIGHTS[1][green] + WEIGHTS[2][red];
        let is_red = red >= 64 && 5 * red >= 3 * (red + green + blue);
        let (is_rising, is_large) = (level > self.level, level.abs_diff(self.level) >= 90);
        let is_transition = is_red != self.is_red || is_large && level.min(self.level) < 810;
        if is_transition {
            self.transitions.rotate_right(1);
            (self.transitions[0], self.is_rising, self.is_red) = (now, is_rising, is_red);
        }
        if is_transition || is_rising == self.is_rising {
            self.level = level;
        }
        (self, is_transition)
    }

    /// Whether it has made that many transitions in the last second.
    fn has_made(&self, count: usize, now: u32) -> bool {
        Millis::from(now.wrapping_sub(self.transitions[count - 1])) < SECOND
    }
}

pub struct Limiter {
    window: WindowRect,
    /// Pixels from one sample to the next, and samples across and down.
    pitch: usize,
    size: (usize, usize),
    /// Tiles across and down a region.
    region: (usize, usize),
    samples: Vec<Sample>,
    now: Millis,
    /// When each recent frame was shown that changed much of a region at once.
    large_frames: VecDeque<Millis>,
    shown_at: Millis,
    spaced_until: Millis,
    /// How fast the clock should go, up to 1.
    pace: f32,
}

impl Limiter {
    pub fn new(window: WindowRect) -> Self {
        // The historic screen is never much smaller than this.
        let screen = (window.width * 3 / 4).min(window.height * 9 / 8) as usize;
        let pitch = (screen / 3 / (LEAST_TILES * TILE)).max(1);
        let tiles = (screen / 3 / (pitch * TILE)).max(4);
        let size =
            ((window.width as usize).div_ceil(pitch), (window.height as usize).div_ceil(pitch));
        let samples = vec![Sample::default(); size.0 * size.1];
        let now = 2 * SECOND;
        Self {
            window,
            pitch,
            size,
            region: (tiles, tiles * 3 / 4),
            samples,
            now,
            large_frames: VecDeque::new(),
            shown_at: 0,
            spaced_until: 0,
            pace: 1.0,
        }
    }

    pub fn window(&self) -> WindowRect {
        self.window
    }

    pub fn pace(&self) -> f32 {
        self.pace
    }

    /// Forgets how slow the clock had to be, since something else is about to be shown.
    pub fn reset_pace(&mut self) {
        self.pace = 1.0;
    }

    pub fn pass(&mut self, time: Millis) {
        self.now += time;
        // It speeds up again slowly, unless frames keep it down.
        self.pace = (self.pace * (1.0 + time.min(SECOND) as f32 / 4000.0)).min(1.0);
    }

    /// Says whether the picture, which differs from the last one shown only in `damage`, may be
    /// shown now. Text that is being scrolled is no flash, so `scrolled` is not counted.
    pub fn allows(
        &mut self,
        picture: &Picture,
        damage: &[WindowRect],
        scrolled: Option<WindowRect>,
    ) -> bool {
        let (now, pitch) = (self.now as u32, self.pitch);
        let across = self.size.0.div_ceil(TILE);
        let mut changed = vec![0; across * self.size.1.div_ceil(TILE)];
        let mut updates = Vec::new();
        let mut is_seen = vec![false; self.samples.len()];
        for rect in damage {
            let span =
                |from: i32, to: i32| (from as usize).div_ceil(pitch)..(to as usize).div_ceil(pitch);
            for (y, x) in span(rect.y, rect.bottom())
                .flat_map(|y| span(rect.x, rect.right()).map(move |x| (y, x)))
            {
                let index = y * self.size.0 + x;
                if std::mem::replace(&mut is_seen[index], true) {
                    continue;
                }
                let before = self.samples[index];
                let (mut after, is_transition) =
                    before.after(picture.pixels[(y * picture.width as usize + x) * pitch], now);
                if scrolled.is_some_and(|rect| {
                    rect.contains(WindowPoint::new((x * pitch) as i32, (y * pitch) as i32))
                }) {
                    after.transitions = before.transitions;
                } else if is_transition {
                    changed[y / TILE * across + x / TILE] += 1;
                }
                if is_transition || after.level != before.level {
                    updates.push((index, after));
                }
            }
        }
        let change = fullest_region(&changed, across, self.region);
        if change < 0.01 {
            return self.show(updates);
        }
        // A sample that is at the limit counts as over it, whether or not it changes just now.
        let (mut flashing, mut busy) = (vec![0; changed.len()], vec![0; changed.len()]);
        for (index, sample) in
            self.samples.iter().enumerate().filter(|(_, sample)| sample.has_made(MOST - 1, now))
        {
            let tile = index / self.size.0 / TILE * across + index % self.size.0 / TILE;
            busy[tile] += 1;
            flashing[tile] += u32::from(sample.has_made(MOST, now));
        }
        self.large_frames.retain(|&then| self.now - then < SECOND);
        let (is_large, is_spaced) = (change >= AREA, self.now < self.spaced_until);
        let is_too_much = fullest_region(&flashing, across, self.region) >= AREA
            || is_large && self.large_frames.len() >= MOST;
        if is_too_much || is_large && is_spaced && self.now - self.shown_at < SPACING {
            self.spaced_until = self.now + SPACED_FOR;
            self.pace = (self.pace * 0.8).max(SLOWEST);
            return false;
        }
        if fullest_region(&busy, across, self.region) >= BUSY_AREA {
            self.pace = (self.pace * 0.9).max(SLOWEST);
        }
        if is_large {
            self.large_frames.push_back(self.now);
            self.shown_at = self.now;
        }
        self.show(updates)
    }

    fn show(&mut self, updates: Vec<(usize, Sample)>) -> bool {
        updates.into_iter().for_each(|(index, sample)| self.samples[index] = sample);
        true
    }
}

/// The greatest share of a region that some counts by tile fill. A region that lies across the
/// tiles touches one more each way.
fn fullest_region(counts: &[u32], across: usize, region: (usize, usize)) -> f32 {
    let (wide, high) = ((region.0 + 1).min(across), (region.1 + 1).min(counts.len() / across));
    let rows: Vec<Vec<u32>> = counts
        .chunks(across)
        .map(|row| row.windows(wide).map(|tiles| tiles.iter().sum()).collect())
        .collect();
    let sums = rows.windows(high).flat_map(|rows| {
        (0..rows[0].len()).map(move |x| rows.iter().map(|row| row[x]).sum::<u32>())
    });
    sums.max().unwrap_or(0) as f32 / (region.0 * region.1 * TILE * TILE) as f32
}
