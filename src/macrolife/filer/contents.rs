//! What a directory holds: the user's files, and the built-in ones that are not on the disc.

use crate::disc::is_within;
use crate::format::library::Group;
use crate::macrolife::command::{Command, Landing};
use crate::macrolife::files::{FileType, Files, Source, child_of};
use crate::macrolife::lifeforms::{self, CATALOGUE, Catalogue};

pub const APPLICATION: &str = "!MacroLife";
const DOCS: &str = "!MacroLife/Docs";
/// The directory behind Apps on the icon bar. No name on the disc can have a colon.
pub const APPS: &str = ":Apps";

/// What an icon in a directory stands for.
#[derive(Clone)]
pub enum Object {
    Directory(String),
    MacroLife,
    InteractiveHelp,
    Manual,
    /// The picture sheet.
    Patterns,
    /// Of this directory.
    Catalogue(String),
    File(Source, FileType),
}

impl Object {
    /// What a double click on it means. With Shift, an application opens as a directory.
    pub fn command(&self, shift: bool) -> Command {
        match self {
            Self::Directory(path) => Command::ShowDirectory(path.clone()),
            Self::MacroLife if shift => Command::ShowDirectory(APPLICATION.into()),
            Self::MacroLife => Command::ShowPlane,
            Self::InteractiveHelp => Command::ShowInteractiveHelp,
            Self::Manual => Command::ShowManual,
            Self::Patterns => Command::ShowPatterns,
            Self::Catalogue(directory) => Command::ShowCatalogue(directory.clone()),
            Self::File(source, _) => Command::Load(source.clone(), Landing::ViewCentre),
        }
    }

    pub fn picture(&self) -> &'static str {
        match self {
            Self::Directory(_) => "folder",
            Self::MacroLife => "macrolife",
            Self::InteractiveHelp => "help",
            Self::Patterns => "file-drawing",
            Self::Manual | Self::Catalogue(_) => FileType::Text.picture(),
            Self::File(_, file_type) => file_type.picture(),
        }
    }

    /// What the Filer's menu calls it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Directory(_) => "Dir.",
            Self::MacroLife | Self::InteractiveHelp => "App.",
            _ => "File",
        }
    }
}

/// One icon.
pub struct Item {
    pub name: String,
    /// The longer name that a built-in one has on menus, by which a script can find it too.
    pub title: Option<&'static str>,
    pub object: Object,
    /// Where it is on the disc. A built-in one is nowhere, and cannot be renamed or deleted.
    pub path: Option<String>,
    /// What the directory's catalogue says of it.
    pub help: Option<String>,
}

impl Item {
    /// Where a copy of it would come from.
    pub fn source(&self) -> Option<Source> {
        match &self.object {
            Object::File(source, _) => Some(source.clone()),
            _ => self.path.clone().map(Source::Disc),
        }
    }
}

/// Whether nothing can be saved in a directory.
pub fn is_read_only(directory: &str) -> bool {
    directory == APPS || is_within(directory, APPLICATION)
}

pub fn built_in(directory: &str) -> Vec<Item> {
    let titled = |name: &str, title, object| Item {
        name: name.into(),
        title,
        object,
        path: None,
        help: None,
    };
    let item = |name: &str, object| titled(name, None, object);
    let folder = |path: &str| Object::Directory(path.into());
    match directory {
        "" => vec![
            item(lifeforms::DIRECTORY, folder(lifeforms::DIRECTORY)),
            item(APPLICATION, Object::MacroLife),
        ],
        APPS => vec![item("!Help", Object::InteractiveHelp), item(APPLICATION, Object::MacroLife)],
        APPLICATION => vec![
            item("!Help", Object::Manual),
            item("Docs", folder(DOCS)),
            item(lifeforms::DIRECTORY, folder(lifeforms::DIRECTORY)),
        ],
        DOCS => vec![item("Patterns", Object::Patterns)],
        lifeforms::DIRECTORY => Vec::from(Group::ALL.map(|group| {
            let path = lifeforms::directory_of(group);
            titled(lifeforms::short_name(group.name()), Some(group.name()), folder(&path))
        })),
        _ => lifeforms::group_in(directory).map_or(Vec::new(), |group| {
            let mut members: Vec<_> = lifeforms::built_in(group).collect();
            members.sort_by_key(|(name, _)| name.to_lowercase());
            let members = members.into_iter().map(|(name, member)| {
                let object = Object::File(Source::Library(member), FileType::Lifeform);
                titled(name, Some(member.title), object)
            });
            let catalogue =
                titled(CATALOGUE, Some("Catalogue"), Object::Catalogue(directory.into()));
            [catalogue].into_iter().chain(members).collect()
        }),
    }
}

/// Reads a directory. The user's own files come before the library's, where they are seen at once.
pub fn read(files: &Files, directory: &str) -> Vec<Item> {
    let mut items = built_in(directory);
    let mut own = Vec::new();
    for entry in if is_read_only(directory) { Vec::new() } else { files.list(directory) } {
        let path = child_of(directory, &entry.name);
        let is_it = |item: &Item| matches!(&item.object, Object::Directory(own) if *own == path);
        let object = if entry.is_folder && items.iter().any(is_it) {
            continue;
        } else if entry.is_folder {
            Object::Directory(path.clone())
        } else if lifeforms::is_catalogue(&entry.name) {
            items.retain(|item| !matches!(item.object, Object::Catalogue(_)));
            Object::Catalogue(directory.into())
        } else {
            let source = Source::Disc(path.clone());
            let file_type = files.file_type(&source);
            Object::File(source, file_type)
        };
        own.push(Item { name: entry.name, title: None, object, path: Some(path), help: None });
    }
    let library = items.iter().position(|item| matches!(item.object, Object::File(..)));
    let library = library.unwrap_or(items.len());
    items.splice(library..library, own);
    let catalogue = Catalogue::of(files, directory);
    items.iter_mut().for_each(|item| item.help = catalogue.help(&item.name));
    items
}
