//! An animation being saved. It is encoded on a thread of its own and streams to disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow};

use super::files::{SafeFile, cannot_save};
use crate::capture::{Animation, Style};
use crate::gfx::Canvas;
use crate::host::Recording;
use crate::ui::Millis;

pub struct Recorder {
    path: PathBuf,
    screens: SyncSender<(Canvas, Millis)>,
    encoder: JoinHandle<Result<Animation<SafeFile>>>,
}

impl Recorder {
    pub fn start(path: &Path, style: Style) -> Result<Self> {
        let file = SafeFile::create(path).with_context(|| cannot_save(path))?;
        let (screens, receiver) = mpsc::sync_channel(4);
        let encoder = thread::spawn(move || {
            let mut animation = Animation::new(file, style)?;
            receiver.into_iter().try_for_each(|(screen, now)| animation.add(screen, now))?;
            Ok(animation)
        });
        Ok(Self { path: path.to_owned(), screens, encoder })
    }
}

impl Recording for Recorder {
    fn offer(&mut self, now: Millis, wait: bool, draw: impl FnOnce(&mut Canvas)) {
        let mut canvas = Canvas::default();
        draw(&mut canvas);
        // An encoder that has failed takes nothing, and `finish` says why.
        if wait {
            _ = self.screens.send((canvas, now));
        } else {
            _ = self.screens.try_send((canvas, now));
        }
    }

    fn finish(self, now: Millis) -> Result<PathBuf> {
        drop(self.screens);
        let animation = self.encoder.join().unwrap_or_else(|_| Err(anyhow!("the encoder stopped")));
        let saved = animation.and_then(|animation| Ok(animation.finish(now)?.commit()?));
        saved.with_context(|| cannot_save(&self.path))?;
        Ok(self.path)
    }
}
