//! Turning screens, and the times at which they appeared, into the frames of a GIF.

use std::io::Write;

use anyhow::{Context, Result};

use super::Style;
use super::gif::Gif;
use crate::gfx::Canvas;
use crate::ui::Millis;

/// Viewers slow down any frame that is shorter than this.
const SHORTEST_FRAME: Millis = 20;

pub struct Animation<W: Write> {
    gif: Gif<W>,
    /// The screen that has yet to be written, and when it appeared.
    latest: Option<(Canvas, Millis)>,
}

/// Whole hundredths are written, and the remainder is carried over so that time does not drift.
fn hundredths(since: Millis, now: Millis) -> Millis {
    now.saturating_sub(since) / 10 * 10
}

impl<W: Write> Animation<W> {
    pub fn new(out: W, style: Style) -> Result<Self> {
        Ok(Self { gif: Gif::new(out, style)?, latest: None })
    }

    pub fn add(&mut self, next: Canvas, now: Millis) -> Result<()> {
        let Some((screen, since)) = &mut self.latest else {
            self.latest = Some((next, now));
            return Ok(());
        };
        if next.differences(screen).is_empty() {
            return Ok(());
        }
        let (shown, lasted) = (std::mem::replace(screen, next), hundredths(*since, now));
        if lasted >= SHORTEST_FRAME {
            *since += lasted;
            self.gif.add(shown, lasted)?;
        }
        Ok(())
    }

    pub fn finish(mut self, now: Millis) -> Result<W> {
        let (screen, since) = self.latest.context("no program was on show")?;
        self.gif.add(screen, hundredths(since, now).max(SHORTEST_FRAME))?;
        self.gif.finish()
    }
}
