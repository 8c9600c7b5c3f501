//! Pictures and animations of the historic screen.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Display, Exhibit, Layout};
use crate::capture::{self, Recording};
use crate::gfx::{Canvas, Legend};

impl Exhibit {
    /// Draws the program on show, with its pointer unless that is in the frame.
    pub fn draw_screen(&self, canvas: &mut Canvas) {
        if let Some(program) = self.program() {
            program.draw(
                canvas,
                self.is_on_program().then(|| self.hands.pointer.pixel(program.screen())),
            );
        }
    }

    pub fn screen_legend(&self) -> Legend {
        Canvas::legend_of(|canvas| self.draw_screen(canvas))
    }

    /// What the frame says in a window of its natural size, so that no script depends on the real
    /// one.
    pub fn frame_words(&mut self) -> Legend {
        self.laid_out_as(Layout::at_scale(1, self.setup.bare), Self::frame_legend)
    }

    fn laid_out_as<T>(&mut self, layout: Layout, look: impl FnOnce(&Self) -> T) -> T {
        let own = std::mem::replace(&mut self.layout, layout);
        let seen = look(self);
        self.layout = own;
        seen
    }

    /// Saves the program on show as a PNG, or the chooser at the same size.
    pub fn screenshot(&mut self, path: &Path) -> Result<()> {
        if self.program().is_none() {
            let layout = Layout::at_scale(self.setup.style.scale, true);
            return self.laid_out_as(layout, |exhibit| exhibit.screenshot_with_frame(path));
        }
        let mut canvas = Canvas::default();
        self.draw_screen(&mut canvas);
        capture::save_png(&self.setup.style.picture(&canvas), path)
    }

    pub fn screenshot_with_frame(&self, path: &Path) -> Result<()> {
        let mut display = Display::default();
        display.update(self);
        capture::save_png(display.picture(), path)
    }

    /// Finishes any recording, and begins another.
    pub fn start_recording(&mut self, path: &Path) -> Result<()> {
        self.stop_recording()?;
        self.recording = Some(Recording::start(path, self.setup.style)?);
        self.changed();
        Ok(())
    }

    /// Finishes the recording if there is one, and gives its file.
    pub fn stop_recording(&mut self) -> Result<Option<PathBuf>> {
        self.record_frame(true);
        self.frame_revision += 1;
        self.recording.take().map(|recording| recording.finish(self.now)).transpose()
    }

    /// Adds the screen to the recording if it may have changed. Unless `every_frame` is needed,
    /// a frame that the encoder has no time for is left out.
    pub(super) fn record_frame(&mut self, every_frame: bool) {
        let Some(mut recording) = self.recording.take() else { return };
        if self.program().is_some() {
            recording.offer(self.screen_revision, self.now, every_frame, |canvas| {
                self.draw_screen(canvas)
            });
        }
        self.recording = Some(recording);
    }

    pub(super) fn save_picture(&mut self) -> Result<()> {
        let path = self.claim_file("png")?;
        self.screenshot(&path)?;
        self.notice(format!("Saved {}", path.display()));
        Ok(())
    }

    pub(super) fn toggle_animation(&mut self) -> Result<()> {
        if let Some(path) = self.stop_recording()? {
            self.notice(format!("Saved {}", path.display()));
        } else {
            self.start_recording(&self.claim_file("gif")?)?;
            self.notice("Recording. Press GIF again to finish.");
        }
        Ok(())
    }

    /// Makes an empty file under the first free number, so that none is ever replaced.
    fn claim_file(&self, extension: &str) -> Result<PathBuf> {
        let folder = self
            .setup
            .pictures
            .as_ref()
            .context("There is no data folder to save in; give one with --data.")?;
        let cannot = || format!("Cannot save in {}", folder.display());
        fs::create_dir_all(folder).with_context(cannot)?;
        let name = self.profile().map_or("retrolife", |profile| profile.name);
        let mut number = 0;
        loop {
            number += 1;
            let path = folder.join(format!("{name}-{number:03}.{extension}"));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => return made.map(|_| path).with_context(cannot),
            }
        }
    }
}
