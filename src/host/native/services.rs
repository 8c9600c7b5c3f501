//! Carrying out an app's effects with real files, with or without a window.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};

use super::clipboard::Clipboard;
use super::recorder::Recorder;
use super::{Recovery, files};
use crate::app::{App, Driver, Effect, Host};
use crate::capture::Style;
use crate::format::{self, Document, Format};
use crate::gfx::Picture;
use crate::host::exports::{Destination, Exports};
use crate::script::Output;

/// Real files and standard output. The frame's own files go in this data folder, if there is one.
struct Files(Option<PathBuf>);

impl Destination for Files {
    type Recorder = Recorder;

    const IS_SURE: bool = true;

    fn claim(&mut self, folder: &str, name: &str) -> Result<Option<PathBuf>> {
        let data =
            self.0.as_ref().context("There is no data folder to save in; give one with --data.")?;
        let folder = data.join(folder);
        let cannot = || format!("Cannot save in {}", folder.display());
        fs::create_dir_all(&folder).with_context(cannot)?;
        let path = folder.join(name);
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(None),
            made => made.map(|_| Some(path)).with_context(cannot),
        }
    }

    fn give_back(&mut self, path: &Path) {
        _ = fs::remove_file(path);
    }

    fn save_pattern(&mut self, path: &Path, document: &Document, format: Format) -> Result<()> {
        Ok(files::save(path, document, format)?)
    }

    fn save_picture(&mut self, path: &Path, picture: &Picture) -> Result<()> {
        files::save_png(picture, path)
    }

    fn save_text(&mut self, path: &Path, text: &str) -> Result<()> {
        files::replace(path, |file| Ok(file.write_all(text.as_bytes())?))
    }

    fn record(&mut self, path: &Path, style: Style) -> Result<Recorder> {
        Recorder::start(path, style)
    }

    fn print(&mut self, line: &str) -> Result<()> {
        // A reader that has seen enough must not hide how the rest of the script goes.
        match writeln!(io::stdout(), "{line}") {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            outcome => Ok(outcome?),
        }
    }
}

pub struct Services {
    exports: Exports<Files>,
    clipboard: Clipboard,
    recovery: Option<Recovery>,
    /// Where the kiosk's visits are recorded, if anywhere.
    pub visits: Option<PathBuf>,
    /// The effects that are for a window, or for whoever runs without one.
    pub passed_on: Vec<Effect>,
}

impl Services {
    pub fn new(
        data: Option<PathBuf>,
        style: Style,
        clipboard: Clipboard,
        recovery: Option<Recovery>,
    ) -> Self {
        let exports = Exports::new(Files(data), style);
        Self { exports, clipboard, recovery, visits: None, passed_on: Vec::new() }
    }
}

impl Host for Services {
    fn carry_out(&mut self, effect: Effect, app: &mut App) -> Result<()> {
        let Some(effect) = self.exports.carry_out(effect, app)? else { return Ok(()) };
        match (effect, &mut self.recovery) {
            (Effect::Log(fault), _) => {
                _ = writeln!(io::stderr(), "retrolife: {}", format::one_line(&fault))
            }
            (Effect::Copy(text), _) => self.clipboard.copy(text)?,
            (Effect::Paste(pasting), _) => app.paste(&self.clipboard.paste()?, pasting)?,
            (Effect::Visit(visit), _) => {
                if let Some(Err(error)) =
                    self.visits.as_ref().map(|path| super::visits::append(path, &visit))
                {
                    self.passed_on.push(Effect::Report(error));
                }
            }
            (Effect::Autosave { works, recovered }, Some(recovery)) => {
                recovery.write(works, &recovered)
            }
            (Effect::Recover, Some(recovery)) => {
                app.recover(recovery.read_orphans(app.workspace()))
            }
            (Effect::ListRecovery, Some(recovery)) => {
                app.ask_before_deleting(&recovery.read_orphans(app.workspace()));
            }
            (Effect::DeleteRecovery, Some(recovery)) => recovery.delete_orphans(),
            (effect, _) => self.passed_on.push(effect),
        }
        Ok(())
    }

    fn output(&mut self, output: &Output, app: &mut App) -> Result<()> {
        self.exports.output(output, app)
    }

    fn follow(&mut self, app: &mut App, scripted: bool) {
        self.exports.follow(app, scripted);
        if let Some(outcome) = self.recovery.as_ref().and_then(Recovery::outcome) {
            app.autosaved(outcome);
        }
    }
}

impl Driver<Services> {
    /// Finishes any recording, and writes unsaved work a last time.
    pub fn close(mut self) -> Result<()> {
        self.app.finish();
        self.carry_out_effects();
        let kept = self.host.recovery.take().map_or(Ok(()), Recovery::close);
        let kept = kept.map_err(|error: Error| error.context("unsaved work could not be kept"));
        self.host.exports.stop_recording(&mut self.app).and(kept)
    }
}
