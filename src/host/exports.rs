//! What leaves the app as a file or as printed text: patterns, pictures, animations and a script's
//! output. Each host says where those go.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::app::{App, Effect};
use crate::capture::Style;
use crate::content::Message;
use crate::format::{Document, Format};
use crate::frame::{self, Context as View, Window};
use crate::gfx::{Canvas, Picture};
use crate::script::{self, Output, State};
use crate::ui::Millis;

const PICTURES: &str = "pictures";
const GRAPHS: &str = "graphs";

/// Where a host puts files.
pub trait Destination {
    type Recorder: Recording;

    /// Whether a file that was saved without error is sure to be there.
    const IS_SURE: bool;

    /// Takes a name in a folder for a new file, and gives its path unless it was taken already.
    fn claim(&mut self, folder: &str, name: &str) -> Result<Option<PathBuf>>;
    /// Gives back a name that nothing could be saved under.
    fn give_back(&mut self, path: &Path);
    fn save_pattern(&mut self, path: &Path, document: &Document, format: Format) -> Result<()>;
    fn save_picture(&mut self, path: &Path, picture: &Picture) -> Result<()>;
    fn save_text(&mut self, path: &Path, text: &str) -> Result<()>;
    fn record(&mut self, path: &Path, style: Style) -> Result<Self::Recorder>;
    fn print(&mut self, line: &str) -> Result<()>;
}

/// An animation being saved.
pub trait Recording {
    /// Takes the screen as `draw` draws it. It may leave it out, unless told to `wait`.
    fn offer(&mut self, now: Millis, wait: bool, draw: impl FnOnce(&mut Canvas));
    fn finish(self, now: Millis) -> Result<PathBuf>;
}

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

fn saved(path: &Path) -> Message {
    Message::new("saved").with("file", path.display().to_string())
}

pub struct Exports<D: Destination> {
    pub destination: D,
    style: Style,
    recorder: Option<(D::Recorder, Pointer)>,
    /// The name that was taken for the recording, unless a script named it.
    claimed: Option<PathBuf>,
}

impl<D: Destination> Exports<D> {
    pub fn new(destination: D, style: Style) -> Self {
        Self { destination, style, recorder: None, claimed: None }
    }

    /// Gives back an effect that is not its own to carry out.
    pub fn carry_out(&mut self, effect: Effect, app: &mut App) -> Result<Option<Effect>> {
        match effect {
            Effect::SavePattern(document) => {
                let path = self.new_file(frame::PATTERNS, "rle", app, |to, path| {
                    to.save_pattern(path, &document, Format::Rle)
                })?;
                if D::IS_SURE {
                    app.pattern_saved();
                }
                app.notify(saved(&path));
            }
            Effect::SaveTour(script) => {
                let path =
                    self.new_file("tours", "script", app, |to, path| to.save_text(path, &script))?;
                app.notify(Message::new("tour-saved").with("file", path.display().to_string()));
            }
            Effect::SavePicture => {
                let picture = self.screenshot(app, Pointer::LeftOut);
                let path = self
                    .new_file(PICTURES, "png", app, |to, path| to.save_picture(path, &picture))?;
                app.notify(saved(&path));
            }
            Effect::SaveTable(table) => {
                let path =
                    self.new_file(GRAPHS, "csv", app, |to, path| to.save_text(path, &table))?;
                app.notify(saved(&path));
            }
            Effect::SaveGraph => {
                let picture = frame::graph_picture(&app.context()).context("There is no graph.")?;
                let path =
                    self.new_file(GRAPHS, "png", app, |to, path| to.save_picture(path, &picture))?;
                app.notify(saved(&path));
            }
            Effect::ToggleRecording => match self.stop_recording(app)? {
                Some(path) => app.notify(saved(&path)),
                None => {
                    let path = self.new_file(PICTURES, "gif", app, |_, _| Ok(()))?;
                    let outcome = self.start_recording(&path, Pointer::LeftOut, app);
                    outcome.inspect_err(|_| self.destination.give_back(&path))?;
                    self.claimed = Some(path);
                    app.notify(Message::new("recording"));
                }
            },
            effect => return Ok(Some(effect)),
        }
        Ok(None)
    }

    pub fn output(&mut self, output: &Output, app: &mut App) -> Result<()> {
        match output {
            Output::State => {
                self.destination.print(&serde_json::to_string(&State::of(&app.context()))?)
            }
            Output::Cells(path) => {
                let cells = script::pattern_on_show(app.workspace()).cells;
                self.destination.save_pattern(path, &Document::of(cells), Format::Life106)
            }
            Output::Screenshot { path, frame: false } => {
                self.destination.save_picture(path, &self.screenshot(app, Pointer::Shown))
            }
            Output::Screenshot { path, frame: true } => {
                self.destination.save_picture(path, &app.fresh_picture(&app.context()))
            }
            Output::Record(path) => self.start_recording(path, Pointer::Shown, app),
            Output::StopRecording => {
                self.stop_recording(app)?.context("nothing is being recorded").map(drop)
            }
        }
    }

    /// Offers the screen to any recording. Under a script no frame may be left out.
    pub fn follow(&mut self, app: &App, scripted: bool) {
        if let Some((recorder, pointer)) =
            self.recorder.as_mut().filter(|_| app.workspace().program().is_some())
        {
            recorder.offer(app.clock(), scripted, |canvas| draw_screen(app, *pointer, canvas));
        }
    }

    /// Finishes the recording if there is one, and gives its file.
    pub fn stop_recording(&mut self, app: &mut App) -> Result<Option<PathBuf>> {
        self.follow(app, true);
        app.frame().recording = false;
        let outcome =
            self.recorder.take().map(|(recorder, _)| recorder.finish(app.clock())).transpose();
        if let Some(path) = self.claimed.take().filter(|_| outcome.is_err()) {
            self.destination.give_back(&path);
        }
        outcome
    }

    /// Finishes any recording, and begins another.
    fn start_recording(&mut self, path: &Path, pointer: Pointer, app: &mut App) -> Result<()> {
        self.stop_recording(app)?;
        self.recorder = Some((self.destination.record(path, self.style)?, pointer));
        app.frame().recording = true;
        Ok(())
    }

    /// Saves under the first free number, so that no file is ever replaced.
    fn new_file(
        &mut self,
        folder: &str,
        extension: &str,
        app: &App,
        save: impl FnOnce(&mut D, &Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let stem = app.workspace().profile().map_or("retrolife", |profile| profile.name);
        let mut names = (1_u32..).map(|number| format!("{stem}-{number:03}.{extension}"));
        let claimed = names.find_map(|name| self.destination.claim(folder, &name).transpose());
        let path = claimed.context("every name is taken")??;
        save(&mut self.destination, &path).inspect_err(|_| self.destination.give_back(&path))?;
        Ok(path)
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
}
