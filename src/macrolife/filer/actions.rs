//! Copying, renaming, deleting and making directories. Nothing is ever replaced.

use anyhow::{Result, bail};

use super::{Listing, path};
use crate::disc::is_within;
use crate::macrolife::MacroLife;
use crate::macrolife::files::{Source, split};
use crate::macrolife::window::{Body, Content};

/// Something that the Filer needs a name for.
#[derive(Clone)]
pub enum Task {
    Copy(Source),
    Rename(String),
    NewDirectory,
}

/// A task in a directory, with the name that it starts from.
#[derive(Clone)]
pub struct Naming {
    pub task: Task,
    pub directory: String,
    pub name: String,
}

impl MacroLife {
    /// Carries out a task, to the name or path that was typed.
    pub(in crate::macrolife) fn file_as(&mut self, naming: &Naming, typed: &str) -> Result<()> {
        let (directory, name) = path::resolve(&self.files, &naming.directory, typed, &naming.name)?;
        let to = path::for_name(&self.files, &directory, name);
        let is_unchanged = naming.directory == directory && naming.name == name;
        match &naming.task {
            Task::Rename(from) if is_unchanged && split(from).0 == directory => {}
            _ if to.as_ref().is_ok_and(|to| self.files.exists(to)) => {
                bail!("There is already a file called '{name}' there")
            }
            Task::Copy(source) => self.files.copy(source, &to?)?,
            Task::NewDirectory => self.files.make_directory(&to?)?,
            Task::Rename(from) => {
                let to = to?;
                self.files.rename(from, &to)?;
                if let Some(plane) = &mut self.plane {
                    plane.filing.follow(from, &to);
                }
                self.forget(from);
            }
        }
        self.refresh_directories();
        Ok(())
    }

    pub(in crate::macrolife) fn delete(&mut self, path: &str) -> Result<()> {
        let outcome = self.files.delete(path);
        // A directory that could not be deleted whole may still have lost the plane's file.
        if let Some(plane) = &mut self.plane
            && plane.filing.path.as_ref().is_some_and(|own| !self.files.exists(own))
        {
            plane.lose_file();
        }
        self.forget(path);
        self.refresh_directories();
        outcome
    }

    /// Drops the windows and menu items that led to a path.
    fn forget(&mut self, path: &str) {
        self.windows.close(|content| match content {
            Content::Directory(own) | Content::Catalogue(own) => is_within(own, path),
            _ => false,
        });
        for (_, members) in &mut self.lifeforms {
            members.retain(|member| !matches!(&member.source, Source::Disc(own) if own == path));
        }
    }

    /// Reads again every directory that is on show.
    pub(in crate::macrolife) fn refresh_directories(&mut self) {
        for window in self.windows.iter_mut() {
            if let Content::Directory(directory) = &window.content {
                window.set_body(Body::Listing(Listing::of(&self.files, directory)));
            }
        }
    }
}
