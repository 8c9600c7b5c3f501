//! The Filer: what a directory holds, laid out as large icons.

use super::command::{Command, Landing};
use super::files::{FileType, Files, Source, child_of};
use super::lifeforms::{self, directory_of};
use super::skin::{self, BLACK, CHARACTER, LINE, PALE_GREY, WHITE};
use crate::format::library::{self, Group};
use crate::gfx::{Align, Canvas, Point, Rect, font};

const ICON: i32 = 34;
/// The most characters on each of a name's two lines.
const NAME_WIDTH: i32 = 13 * CHARACTER;
const SLOT_WIDTH: i32 = NAME_WIDTH + 8;
const SLOT_HEIGHT: i32 = 6 + ICON + 2 + 2 * LINE;

/// What an icon in a directory stands for.
#[derive(Clone)]
pub enum Object {
    Directory(String),
    Catalogue(Group),
    File(Source, FileType),
}

impl Object {
    /// What a double click on it means.
    pub fn command(&self) -> Command {
        match self {
            Self::Directory(path) => Command::ShowDirectory(path.clone()),
            Self::Catalogue(group) => Command::ShowCatalogue(*group),
            Self::File(source, _) => Command::Load(source.clone(), Landing::ViewCentre),
        }
    }

    fn picture(&self) -> &'static str {
        match self {
            Self::Directory(_) => "folder",
            Self::Catalogue(_) => FileType::Text.picture(),
            Self::File(_, file_type) => file_type.picture(),
        }
    }
}

/// What a directory holds that is not on the disc: the library, and the directories that lead to
/// it.
pub fn built_in(directory: &str) -> Vec<(String, Object)> {
    if directory.is_empty() {
        return vec![(lifeforms::DIRECTORY.into(), Object::Directory(lifeforms::DIRECTORY.into()))];
    }
    if directory == lifeforms::DIRECTORY {
        return Group::ALL
            .map(|group| (group.name().into(), Object::Directory(directory_of(group))))
            .into();
    }
    let Some(group) = Group::ALL.into_iter().find(|&group| directory_of(group) == directory) else {
        return Vec::new();
    };
    let members = library::all().iter().filter(|member| member.group == group);
    let members = members.map(|member| {
        (member.title.into(), Object::File(Source::Library(member), FileType::Lifeform))
    });
    [("Catalogue".into(), Object::Catalogue(group))].into_iter().chain(members).collect()
}

/// A directory as its window shows it.
pub struct Listing {
    objects: Vec<(String, Object)>,
    selected: Option<usize>,
}

impl Listing {
    /// Reads a directory. The user's own files come before the library's, where they are seen at
    /// once.
    pub fn of(files: &Files, directory: &str) -> Self {
        let mut objects = built_in(directory);
        let mut entries = files.list(directory);
        entries.retain(|entry| {
            !entry.is_folder || objects.iter().all(|(name, _)| *name != entry.name)
        });
        let own = entries.into_iter().map(|entry| {
            let path = child_of(directory, &entry.name);
            if entry.is_folder {
                return (entry.name, Object::Directory(path));
            }
            let source = Source::Disc(path);
            let file_type = files.file_type(&source);
            (entry.name, Object::File(source, file_type))
        });
        let library = objects
            .iter()
            .position(|(_, object)| matches!(object, Object::File(..)))
            .unwrap_or(objects.len());
        objects.splice(library..library, own);
        Self { objects, selected: None }
    }

    /// The width and height of a new window's work area.
    pub fn opening_size(large: bool) -> (i32, i32) {
        let (columns, rows) = if large { (4, 3) } else { (3, 2) };
        (columns * SLOT_WIDTH, rows * SLOT_HEIGHT)
    }

    fn columns(width: i32) -> i32 {
        (width / SLOT_WIDTH).max(1)
    }

    /// Its height when it is laid out that wide.
    pub fn height(&self, width: i32) -> i32 {
        self.objects.len().div_ceil(Self::columns(width) as usize) as i32 * SLOT_HEIGHT
    }

    fn slot(index: usize, sheet: Rect) -> Rect {
        let (index, columns) = (index as i32, Self::columns(sheet.width));
        Rect::at(sheet.top_left(), SLOT_WIDTH, SLOT_HEIGHT)
            .offset(index % columns * SLOT_WIDTH, index / columns * SLOT_HEIGHT)
    }

    fn icon(slot: Rect) -> Rect {
        Rect::new(slot.x + (SLOT_WIDTH - ICON) / 2, slot.y + 6, ICON, ICON)
    }

    fn index_at(&self, sheet: Rect, at: Point) -> Option<usize> {
        (0..self.objects.len())
            .find(|&index| Self::slot(index, sheet).trimmed(4, 2, 4, 0).contains(at))
    }

    /// The object at a point, its name, and where its icon is.
    pub fn hit(&self, sheet: Rect, at: Point) -> Option<(&Object, &str, Rect)> {
        let index = self.index_at(sheet, at)?;
        let (name, object) = &self.objects[index];
        Some((object, name, Self::icon(Self::slot(index, sheet))))
    }

    /// Selects what is at a point, or nothing.
    pub fn select(&mut self, sheet: Rect, at: Option<Point>) {
        self.selected = at.and_then(|at| self.index_at(sheet, at));
    }

    /// Draws the part of `sheet` that shows in `work`.
    pub fn draw(&self, canvas: &mut Canvas, work: Rect, sheet: Rect) {
        canvas.fill(work, PALE_GREY);
        for (index, (name, object)) in self.objects.iter().enumerate() {
            let slot = Self::slot(index, sheet);
            if slot.intersection(work).is_empty() {
                continue;
            }
            let (icon, selected) = (Self::icon(slot), self.selected == Some(index));
            skin::sprite_in(canvas, object.picture(), icon);
            let line = Rect::new(slot.x + 4, icon.bottom() + 2, NAME_WIDTH, LINE);
            canvas.clipped(slot, |canvas| {
                if selected {
                    for (row, words) in (0..).zip(font::RISC_OS.wrap(name, NAME_WIDTH)) {
                        let ground = Rect::around(line.centre(), skin::width_of(words) + 4, LINE);
                        canvas.fill(ground.offset(0, row * LINE), BLACK);
                    }
                }
                canvas.paragraph(
                    &font::RISC_OS,
                    line,
                    Align::Centre,
                    if selected { WHITE } else { BLACK },
                    name,
                );
            });
            canvas.control(icon, name);
        }
    }
}

/// A directory's full name, as RISC OS writes it.
pub fn title(directory: &str) -> String {
    directory
        .split_terminator('/')
        .fold("ADFS::Disc.$".to_owned(), |title, name| format!("{title}.{name}"))
}
