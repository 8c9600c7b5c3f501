//! An animation being made. It is encoded on a thread of its own and streams to disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow};

use super::gif::Gif;
use super::{Style, cannot_save};
use crate::gfx::Canvas;
use crate::safe_file::SafeFile;
use crate::ui::Millis;

/// Viewers slow down any frame that is shorter than this.
const SHORTEST_FRAME: Millis = 20;

/// A screen and when it appeared; with no screen, the end.
type Moment = (Option<Canvas>, Millis);

pub struct Recording {
    path: PathBuf,
    moments: SyncSender<Moment>,
    encoder: JoinHandle<Result<()>>,
    /// The revision of the last screen taken.
    taken: Option<u64>,
}

impl Recording {
    pub fn start(path: &Path, style: Style) -> Result<Self> {
        let file = SafeFile::create(path).with_context(|| cannot_save(path))?;
        let (moments, receiver) = mpsc::sync_channel(4);
        let encoder = thread::spawn(move || encode(&receiver, file, style));
        Ok(Self { path: path.to_owned(), moments, encoder, taken: None })
    }

    /// Takes the screen as `draw` draws it, unless it has already taken this revision. If the
    /// encoder is busy, it waits only if told to.
    pub fn offer(
        &mut self,
        revision: u64,
        now: Millis,
        wait: bool,
        draw: impl FnOnce(&mut Canvas),
    ) {
        if self.taken == Some(revision) {
            return;
        }
        let mut canvas = Canvas::default();
        draw(&mut canvas);
        // An encoder that has failed takes nothing, and `finish` says why.
        let moment = (Some(canvas), now);
        let is_sent = if wait {
            self.moments.send(moment).is_ok()
        } else {
            self.moments.try_send(moment).is_ok()
        };
        if is_sent {
            self.taken = Some(revision);
        }
    }

    pub fn finish(self, now: Millis) -> Result<PathBuf> {
        _ = self.moments.send((None, now));
        let outcome = self.encoder.join().unwrap_or_else(|_| Err(anyhow!("the encoder stopped")));
        outcome.with_context(|| cannot_save(&self.path))?;
        Ok(self.path)
    }
}

fn encode(moments: &Receiver<Moment>, file: SafeFile, style: Style) -> Result<()> {
    let mut gif = Gif::new(file, style)?;
    let (Some(mut screen), mut since) = moments.recv()? else {
        return Err(anyhow!("no program was on show"));
    };
    loop {
        let (next, now) = moments.recv()?;
        // Whole hundredths are written, and the remainder is carried over so that time does not
        // drift.
        let lasted = now.saturating_sub(since) / 10 * 10;
        match next {
            Some(next) if next.differences(&screen).is_empty() => {}
            Some(next) if lasted < SHORTEST_FRAME => screen = next,
            Some(next) => {
                gif.add(std::mem::replace(&mut screen, next), lasted)?;
                since += lasted;
            }
            None => {
                gif.add(screen, lasted.max(SHORTEST_FRAME))?;
                return Ok(gif.finish()?.commit()?);
            }
        }
    }
}
