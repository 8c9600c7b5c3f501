//! Opening, saving and closing the plane, without ever losing work unasked.

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::MacroLife;
use super::banner::Banner;
use super::choices::{Choices, Setting};
use super::command::{Command, Landing};
use super::dialogue::Subject;
use super::filer::path;
use super::files::{FileType, Leave, START_UP_PLANE, SaveRequest, Saving, Source, split};
use super::lifeforms;
use super::plane::{Filing, LifePlane};
use super::skin::Anchor;
use super::window::{Body, Content, Placement};
use crate::format::{Document, Format, Kind};
use crate::life::{Cell, Edges, Grid, OutOfMemory};
use crate::program::{Change, Destination, Program, Report};

/// The document setting that holds [`Settings`].
const SETTINGS: &str = "macrolife";
/// The document setting that holds a [`Filing`], when the plane is handed over and not saved.
const FILING: &str = "macrolife-filing";

/// What a plane keeps With settings.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Settings {
    choices: Choices,
    centre: (i16, i16),
    stop_at: Option<u64>,
    windows: Vec<Placement>,
}

fn setting<T: serde::de::DeserializeOwned>(
    document: &Document,
    key: &str,
) -> serde_json::Result<Option<T>> {
    document.settings.get(key).map(|text| serde_json::from_str(text)).transpose()
}

fn keep(document: &mut Document, key: &str, value: &impl Serialize) {
    document
        .settings
        .insert(key.into(), serde_json::to_string(value).expect("settings are plain data"));
}

impl MacroLife {
    /// Loads the program, with the start-up plane if there is one and otherwise an empty one.
    pub(super) fn launch(&mut self) -> Result<()> {
        (self.is_loaded, self.banner) = (true, Banner::new(self.now));
        self.lifeforms = lifeforms::gather(&self.files);
        let choices = self.files.choices();
        self.saved_choices = choices.as_ref().copied().unwrap_or_default();
        self.show_plane()?;
        if self.files.exists(START_UP_PLANE) {
            let document = self.files.read(&Source::Disc(START_UP_PLANE.into()))?;
            self.open(document, Filing::default())?;
        }
        choices.map(drop)
    }

    /// Brings the plane to the front, making an empty one if none is open.
    pub(super) fn show_plane(&mut self) -> Result<(), OutOfMemory> {
        if self.plane.is_some() {
            self.windows.show(Content::Plane, Body::Nothing);
            return Ok(());
        }
        self.install(
            Document { rule: self.saved_choices.rule(), ..Document::default() },
            Filing::default(),
        )
    }

    fn open(&mut self, document: Document, filing: Filing) -> Result<()> {
        let settings = setting::<Settings>(&document, SETTINGS);
        self.install(document, filing)?;
        settings
            .map(drop)
            .context("The plane's settings are damaged, so it has been opened without them")
    }

    /// Makes a document the plane. If that fails, the old plane is untouched.
    pub(super) fn install(
        &mut self,
        mut document: Document,
        filing: Filing,
    ) -> Result<(), OutOfMemory> {
        let settings: Option<Settings> = setting(&document, SETTINGS).unwrap_or_default();
        let mut choices = settings.as_ref().map_or(self.saved_choices, |settings| settings.choices);
        if document.kind != Some(Kind::Plane) && document.grid == Grid::FULL && choices.options.wrap
        {
            document.grid.edges = Edges::Wrap;
        }
        choices.set(Setting::Adopt(document.rule));
        choices.options.wrap = document.grid.edges == Edges::Wrap;
        choices.options.keep_start |= document.start.is_some();
        let bounds = document.cells.bounds();
        let mut plane = LifePlane::new(document, choices, filing, self.files.memory)?;
        match settings {
            Some(Settings { centre: (x, y), stop_at, windows, .. }) => {
                plane.move_view(Cell::new(x.into(), y.into()));
                plane.stop_at = stop_at;
                self.windows.arrange(&windows);
            }
            None => {
                self.windows.show(Content::Plane, Body::Nothing);
                if let (Some(bounds), Some(window)) = (bounds, self.windows.find(&Content::Plane)) {
                    plane.reveal(bounds, window.frame());
                }
            }
        }
        self.replace_plane(Some(plane));
        Ok(())
    }

    fn replace_plane(&mut self, plane: Option<LifePlane>) {
        let old = std::mem::replace(&mut self.plane, plane);
        self.reports.extend(old.into_iter().flat_map(|old| old.reports));
        self.reports.push(Report::Changed(0, Change::Replaced));
        (self.popup, self.drag) = Default::default();
    }

    /// The plane as a file holds it.
    fn plane_document(&self, with_settings: bool) -> Document {
        let Some(plane) = &self.plane else { return Document::default() };
        let mut document = plane.document();
        if with_settings {
            let centre = (plane.centre().x as i16, plane.centre().y as i16);
            let windows = self.windows.placements();
            keep(
                &mut document,
                SETTINGS,
                &Settings { choices: *plane.choices(), centre, stop_at: plane.stop_at, windows },
            );
        }
        document
    }

    /// The plane with all that it takes to put it back, its name included.
    pub(super) fn whole_plane(&self) -> Document {
        let mut document = self.plane_document(true);
        if let Some(plane) = &self.plane {
            keep(&mut document, FILING, &plane.filing);
        }
        document
    }

    /// Takes a plane from the workspace. One that was handed over has its old name.
    pub(super) fn take_over(
        &mut self,
        document: Document,
        name: Option<&str>,
    ) -> Result<(), OutOfMemory> {
        let stranger = || Filing {
            name: name.map(str::to_owned),
            modified: name.is_none(),
            ..Filing::default()
        };
        let filing = setting(&document, FILING).unwrap_or_default().unwrap_or_else(stranger);
        self.install(document, filing)
    }

    /// Lets go of the plane, after asking about any changes.
    pub(super) fn ask_to_leave(&mut self, leave: Leave) -> Result<()> {
        if self.plane.as_ref().is_some_and(LifePlane::is_unsaved) {
            self.ask(Subject::Unsaved(leave), Anchor::Centre);
            return Ok(());
        }
        self.leave(leave)
    }

    /// Lets go of the plane without asking.
    pub(super) fn leave(&mut self, leave: Leave) -> Result<()> {
        if let Leave::Open(path) = leave {
            let document = self.files.read(&Source::Disc(path.clone()))?;
            let filing = Filing::at(path, document.settings.contains_key(SETTINGS));
            return self.open(document, filing);
        }
        if self.is_loaded && !matches!(leave, Leave::Close) {
            self.reports.push(Report::Quit);
        }
        match leave {
            Leave::Quit => self.end_program(),
            Leave::Shutdown => self.switch_on(Destination::Shell, self.now),
            _ => self.close_plane(),
        }
        Ok(())
    }

    fn close_plane(&mut self) {
        self.replace_plane(None);
        self.windows.close(Content::is_of_plane);
    }

    /// Takes MacroLife off the icon bar, and shows the way to start it again.
    pub(super) fn end_program(&mut self) {
        self.close_plane();
        (self.is_loaded, self.banner, self.alert) = (false, None, None);
        self.perform(Command::ShowDirectory(String::new()), Anchor::Centre);
    }

    /// Opens a plane file, imports text, or adds a Lifeform to the plane.
    pub(super) fn load(&mut self, source: Source, landing: Landing) -> Result<()> {
        if !self.is_loaded {
            self.launch()?;
        }
        let file_type = self.files.file_type(&source);
        if let (FileType::Plane, Source::Disc(path)) = (file_type, &source) {
            return self.ask_to_leave(Leave::Open(path.clone()));
        }
        if file_type == FileType::Text && self.plane.is_some() && landing == Landing::IconBar {
            bail!(
                "Text can be imported only while no plane is open. Close the plane, or drag the file onto it"
            );
        }
        let document = self.files.read(&source)?;
        // A bounded grid needs a plane of its own size, which only an import makes.
        let imports = landing == Landing::IconBar || document.grid != Grid::FULL;
        if file_type == FileType::Text && self.plane.is_none() && imports {
            return self.open(document, Filing { modified: true, ..Filing::default() });
        }
        if self.plane.is_none() {
            self.show_plane()?;
        }
        let Some((plane, frame)) = self.plane_in_frame() else { return Ok(()) };
        plane.merge(
            document,
            if let Landing::Cell(cell) = landing { Some(cell) } else { None },
            frame,
        )
    }

    /// Saves the plane where it was last saved, or else asks where.
    pub(super) fn save(&mut self, then: Option<Leave>, anchor: Anchor) -> Result<()> {
        let saving = Saving::Plane(then);
        let Some(Filing { path: Some(path), with_settings, .. }) =
            self.plane.as_ref().map(|plane| plane.filing.clone())
        else {
            self.ask(Subject::Save(saving), anchor);
            return Ok(());
        };
        let name = split(&path).1.to_owned();
        self.save_as(
            SaveRequest { saving, directory: None, name, title: String::new(), with_settings },
            false,
        )
    }

    /// Saves a file. Unless told to `replace`, it asks before it overwrites any but the plane's
    /// own.
    pub(super) fn save_as(&mut self, request: SaveRequest, replace: bool) -> Result<()> {
        let own = self.plane.as_ref().and_then(|plane| plane.filing.path.clone());
        let is_plane = matches!(request.saving, Saving::Plane(_));
        let home = own.as_deref().filter(|_| is_plane).map_or("", |own| split(own).0);
        let dragged_to = request.directory.as_deref();
        let present = self.plane.as_ref().and_then(|plane| plane.filing.name.as_deref());
        let (directory, name) = path::resolve(
            &self.files,
            dragged_to.unwrap_or(home),
            &request.name,
            present.unwrap_or(""),
        )?;
        let path = path::for_name(&self.files, dragged_to.unwrap_or(&directory), name)?;
        let is_own = own.as_ref() == Some(&path);
        if !(replace || is_plane && is_own) && self.files.exists(&path) {
            self.ask(Subject::Replace(request), Anchor::Centre);
            return Ok(());
        }
        let plane = self.plane_document(request.with_settings);
        let (document, format) = match &request.saving {
            Saving::Plane(_) => (plane, Format::Rle),
            Saving::Text => (plane, Format::Life105),
            Saving::Lifeform(cells) => {
                let (cells, title, kind) = (cells.clone(), request.title, Some(Kind::Lifeform));
                (
                    Document { cells, rule: plane.rule, title, kind, ..Document::default() },
                    Format::Rle,
                )
            }
        };
        self.files.write(&path, &document, format)?;
        self.refresh_directories();
        match (request.saving, &mut self.plane) {
            (Saving::Plane(then), Some(plane)) => {
                plane.refile(Filing::at(path, request.with_settings));
                return then.map_or(Ok(()), |leave| self.leave(leave));
            }
            // Something else has taken the place of the plane's file.
            (_, Some(plane)) if is_own => plane.lose_file(),
            _ => {}
        }
        Ok(())
    }
}
