//! The Lifeforms in the five directories: the library's of the period, and the user's own.

use super::files::{Files, Source, TITLE_LENGTH, child_of};
use crate::format::library::{self, Group};
use crate::life::Rule;

/// The directory that holds one for each group.
pub const DIRECTORY: &str = "Lifeforms";
/// The text file that describes what is in a directory.
pub const CATALOGUE: &str = "!Catalogue";

/// The directory of a group.
pub fn directory_of(group: Group) -> String {
    child_of(DIRECTORY, group.name())
}

/// The group that a directory is for.
pub fn group_in(directory: &str) -> Option<Group> {
    Group::ALL.into_iter().find(|&group| directory_of(group) == directory)
}

/// A group's name in the ten characters that RISC OS allows, as the original spelt it.
pub fn short_name(name: &str) -> &str {
    if name == Group::Oscillators.name() { "Oscillatrs" } else { name }
}

pub fn is_catalogue(name: &str) -> bool {
    name.eq_ignore_ascii_case(CATALOGUE)
}

/// The library's members of a group, with the names of their files.
pub fn built_in(group: Group) -> impl Iterator<Item = (&'static str, &'static library::Lifeform)> {
    library::listed_in(include_str!("lifeforms.txt")).filter(move |(_, it)| it.group == group)
}

/// An item of the Lifeforms menu.
#[derive(Clone)]
pub struct Lifeform {
    pub title: String,
    pub source: Source,
    pub help: Option<String>,
}

/// Each group with its members, the user's own first.
pub fn gather(files: &Files) -> Vec<(Group, Vec<Lifeform>)> {
    const MOST_OWN: usize = 100;
    let members = |group| {
        let directory = directory_of(group);
        let (catalogue, mut entries) = (Catalogue::of(files, &directory), files.list(&directory));
        entries.retain(|entry| !entry.is_folder && !is_catalogue(&entry.name));
        let own = entries.into_iter().take(MOST_OWN).map(|entry| {
            let (path, help) = (child_of(&directory, &entry.name), catalogue.help(&entry.name));
            let title =
                files.title(&path).unwrap_or(entry.name).chars().take(TITLE_LENGTH).collect();
            Lifeform { title, source: Source::Disc(path), help }
        });
        let built_in = built_in(group).map(|(name, member)| Lifeform {
            title: member.title.into(),
            source: Source::Library(member),
            help: catalogue.help(name),
        });
        own.chain(built_in).collect()
    };
    Group::ALL.map(|group| (group, members(group))).into()
}

/// What a Lifeform is, and who found it.
pub fn describe(member: &library::Lifeform) -> String {
    let credit = [member.finder.map(str::to_owned), member.year.map(|year| year.to_string())];
    let credit = credit.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let mut text = member.description.to_owned();
    if !credit.is_empty() {
        text += &format!(" ({credit})");
    }
    if member.rule != Rule::CONWAY {
        text += &format!(" Rule {}.", member.rule);
    }
    text
}

/// A directory's `!Catalogue`: `#` comments, and a line `Name: help text` for each Lifeform.
pub struct Catalogue(pub String);

impl Catalogue {
    /// The user's own file, if there is one, and then the lines for the library's members.
    pub fn of(files: &Files, directory: &str) -> Self {
        let own = files.list(directory).into_iter().find(|entry| is_catalogue(&entry.name));
        let own = own.map(|entry| match files.text(&child_of(directory, &entry.name)) {
            Ok(text) => text.replace("\r\n", "\n").replace('\r', "\n"),
            Err(error) => format!("# This file could not be read: {error}\n"),
        });
        let mut parts = Vec::from_iter(own);
        if let Some(group) = group_in(directory) {
            parts.push(format!("# Catalogue of {}\n", group.name()));
            parts.extend(built_in(group).map(|(name, member)| {
                let library::Lifeform { title, width, height, .. } = member;
                format!("# {title}  ({width} by {height})\n{name}: {}\n", describe(member))
            }));
        }
        Self(parts.join("\n"))
    }

    /// What it says of a file.
    pub fn help(&self, name: &str) -> Option<String> {
        let mut entries = self.0.lines().filter_map(|line| line.split_once(':'));
        let (_, help) = entries.find(|(own, _)| own.trim().eq_ignore_ascii_case(name))?;
        Some(help.trim().to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::font::RISC_OS;
    use crate::macrolife::window::HELP_TEXT;

    #[test]
    fn every_description_fits_the_help_window() {
        for (_, member) in Group::ALL.into_iter().flat_map(built_in) {
            let lines = RISC_OS.wrap(&describe(member), HELP_TEXT.0).len() as i32;
            assert!(lines <= HELP_TEXT.1, "{}", member.name);
        }
    }
}
