//! The Lifeforms on the menu: the library's, and the user's own from the five directories.

use super::files::{Files, Source, child_of};
use super::skin::CHARACTER;
use crate::format::library::{self, Group};
use crate::gfx::font;
use crate::life::Rule;

/// The directory that holds one for each group.
pub const DIRECTORY: &str = "Lifeforms";

/// The directory of a group.
pub fn directory_of(group: Group) -> String {
    child_of(DIRECTORY, group.name())
}

/// An item of the Lifeforms menu.
#[derive(Clone)]
pub struct Lifeform {
    pub title: String,
    pub source: Source,
}

/// Each group with its members, the user's own first.
pub fn gather(files: &Files) -> Vec<(Group, Vec<Lifeform>)> {
    const MOST_OWN: usize = 100;
    const TITLE_LENGTH: i32 = 24;
    let members =
        |group| {
            let directory = directory_of(group);
            let entries =
                files.list(&directory).into_iter().filter(|entry| !entry.is_folder).take(MOST_OWN);
            let own = entries.map(|entry| {
                let path = child_of(&directory, &entry.name);
                let title = files.title(&path).unwrap_or(entry.name);
                Lifeform {
                    title: font::RISC_OS.fitting(&title, TITLE_LENGTH * CHARACTER).into(),
                    source: Source::Disc(path),
                }
            });
            let built_in = library::all().iter().filter(|member| member.group == group);
            own.chain(built_in.map(|member| Lifeform {
                title: member.title.into(),
                source: Source::Library(member),
            }))
            .collect()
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

/// The text of a group's Catalogue file.
pub fn catalogue(group: Group) -> String {
    let members = library::all().iter().filter(|member| member.group == group);
    let entries = members.map(|member| {
        let underline = "-".repeat(member.title.chars().count());
        format!(
            "{}  ({} by {})\n{underline}\n{}\n",
            member.title,
            member.width,
            member.height,
            describe(member)
        )
    });
    entries.collect::<Vec<_>>().join("\n")
}
