//! Turning screens, and the times at which they appeared, into the frames of a GIF.

use std::io::Write;

use anyhow::{Context, Result};

use super::Style;
use super::gif::Gif;
use crate::gfx::{Canvas, Picture, Projection, WindowRect};
use crate::ui::Millis;

/// Viewers slow down any frame that is shorter than this.
const SHORTEST_FRAME: Millis = 20;

pub struct Animation<W: Write> {
    gif: Gif<W>,
    projection: Projection,
    /// The last screen that was written, before and after scaling.
    written: Canvas,
    picture: Picture,
    /// The screen that has yet to be written, and when it appeared.
    latest: Option<(Canvas, Millis)>,
}

/// Whole hundredths are written, and the remainder is carried over so that time does not drift.
fn hundredths(since: Millis, now: Millis) -> Millis {
    now.saturating_sub(since) / 10 * 10
}

impl<W: Write> Animation<W> {
    pub fn new(out: W, style: Style) -> Result<Self> {
        let projection = style.for_gif().projection();
        let WindowRect { width, height, .. } = projection.target;
        let (gif, picture) = (Gif::new(out, width, height)?, Picture::new(width, height));
        Ok(Self { gif, projection, written: Canvas::default(), picture, latest: None })
    }

    fn write(&mut self, screen: Canvas, lasts: Millis) -> Result<()> {
        let parts = self.projection.repaint(&screen, &self.written, &mut self.picture);
        self.written = screen;
        self.gif.add(&self.picture, &parts, lasts)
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
            self.write(shown, lasted)?;
        }
        Ok(())
    }

    pub fn finish(mut self, now: Millis) -> Result<W> {
        let (screen, since) = self.latest.take().context("no program was on show")?;
        self.write(screen, hundredths(since, now).max(SHORTEST_FRAME))?;
        self.gif.finish()
    }
}
