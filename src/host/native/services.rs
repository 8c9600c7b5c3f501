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
use crate::content::Message;
use crate::format::{self, Document, Format};
use crate::frame::{self, Context as View, Window};
use crate::gfx::{Canvas, Picture};
use crate::script::{self, Output, State};
use crate::workspace::Given;

const PICTURES: &str = "pictures";

/// Whether a picture has the program's pointer in it. A script's has, since it shows what is done.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pointer {
    Shown,
    LeftOut,
}

fn draw_screen(app: &App, pointer: Pointer, canvas: &mut Canvas) {
    match pointer {
        Pointer::Shown => frame::draw_screen(&app.context(), canvas),
        Pointer::LeftOut => app.workspace().draw(canvas, None),
    }
}

pub struct Services {
    /// Where the frame's pictures and animations go, if anywhere.
    data: Option<PathBuf>,
    style: Style,
    clipboard: Clipboard,
    recovery: Option<Recovery>,
    recorder: Option<(Recorder, Pointer)>,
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
        Self {
            data,
            style,
            clipboard,
            recovery,
            recorder: None,
            visits: None,
            passed_on: Vec::new(),
        }
    }

    /// Makes an empty file under the first free number, so that none is ever replaced.
    fn claim_file(&self, folder: &str, extension: &str, app: &App) -> Result<PathBuf> {
        let data = self
            .data
            .as_ref()
            .context("There is no data folder to save in; give one with --data.")?;
        let folder = data.join(folder);
        let cannot = || format!("Cannot save in {}", folder.display());
        fs::create_dir_all(&folder).with_context(cannot)?;
        let name = app.workspace().profile().map_or("retrolife", |profile| profile.name);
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

    /// The historic screen, or Home at the same size.
    fn screenshot(&self, app: &App, pointer: Pointer) -> Picture {
        if app.workspace().program().is_none() {
            return app.fresh_picture(&View {
                window: Window::at_scale(self.style.scale, true),
                ..app.context()
            });
        }
        let mut canvas = Canvas::default();
        draw_screen(app, pointer, &mut canvas);
        Style { glass: app.context().glass(), ..self.style }.picture(&canvas)
    }

    /// Finishes any recording, and begins another.
    fn start_recording(&mut self, path: &Path, pointer: Pointer, app: &mut App) -> Result<()> {
        self.stop_recording(app)?;
        self.recorder = Some((Recorder::start(path, self.style)?, pointer));
        app.frame().recording = true;
        Ok(())
    }

    /// Finishes the recording if there is one, and gives its file.
    fn stop_recording(&mut self, app: &mut App) -> Result<Option<PathBuf>> {
        self.follow(app, true);
        app.frame().recording = false;
        self.recorder.take().map(|(recorder, _)| recorder.finish(app.clock())).transpose()
    }
}

fn saved(path: &Path) -> Message {
    Message::new("saved").with("file", path.display().to_string())
}

impl Host for Services {
    fn carry_out(&mut self, effect: Effect, app: &mut App) -> Result<()> {
        match (effect, &mut self.recovery) {
            (Effect::Log(fault), _) => {
                _ = writeln!(io::stderr(), "retrolife: {}", format::one_line(&fault))
            }
            (Effect::Copy(text), _) => self.clipboard.copy(text)?,
            (Effect::Paste(pasting), _) => {
                let (text, memory) = (self.clipboard.paste()?, app.workspace().machine().memory);
                let document = format::read(text.as_bytes(), "The clipboard", memory)?;
                app.receive(Given { document, name: None }, pasting);
            }
            (Effect::SavePattern(document), _) => {
                let path = self.claim_file(frame::PATTERNS, "rle", app)?;
                files::save(&path, &document, Format::Rle)
                    .inspect_err(|_| _ = fs::remove_file(&path))?;
                app.pattern_saved();
                app.notify(saved(&path));
            }
            (Effect::SaveTour(script), _) => {
                let path = self.claim_file("tours", "script", app)?;
                files::replace(&path, |file| Ok(file.write_all(script.as_bytes())?))?;
                app.notify(Message::new("tour-saved").with("file", path.display().to_string()));
            }
            (Effect::Visit(visit), _) => {
                if let Some(Err(error)) =
                    self.visits.as_ref().map(|path| super::visits::append(path, &visit))
                {
                    self.passed_on.push(Effect::Report(error));
                }
            }
            (Effect::SavePicture, _) => {
                let path = self.claim_file(PICTURES, "png", app)?;
                files::save_png(&self.screenshot(app, Pointer::LeftOut), &path)?;
                app.notify(saved(&path));
            }
            (Effect::ToggleRecording, _) => match self.stop_recording(app)? {
                Some(path) => app.notify(saved(&path)),
                None => {
                    self.start_recording(
                        &self.claim_file(PICTURES, "gif", app)?,
                        Pointer::LeftOut,
                        app,
                    )?;
                    app.notify(Message::new("recording"));
                }
            },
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
        match output {
            Output::State => {
                let state = serde_json::to_string(&State::of(&app.context()))?;
                // A reader that has seen enough must not hide how the rest of the script goes.
                match writeln!(io::stdout(), "{state}") {
                    Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
                    outcome => outcome?,
                }
            }
            Output::Cells(path) => {
                let cells = script::pattern_on_show(app.workspace()).cells;
                files::save(path, &Document::of(cells), Format::Life106)?;
            }
            Output::Screenshot { path, frame: false } => {
                files::save_png(&self.screenshot(app, Pointer::Shown), path)?
            }
            Output::Screenshot { path, frame: true } => {
                files::save_png(&app.fresh_picture(&app.context()), path)?
            }
            Output::Record(path) => self.start_recording(path, Pointer::Shown, app)?,
            Output::StopRecording => {
                _ = self.stop_recording(app)?.context("nothing is being recorded")?
            }
        }
        Ok(())
    }

    fn follow(&mut self, app: &mut App, scripted: bool) {
        if let Some((recorder, pointer)) =
            self.recorder.as_mut().filter(|_| app.workspace().program().is_some())
        {
            recorder.offer(app.clock(), scripted, |canvas| draw_screen(app, *pointer, canvas));
        }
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
        self.host.stop_recording(&mut self.app).and(kept)
    }
}
