//! Path names as RISC OS writes them, with a full stop between directories.

use anyhow::{Context, Result, bail};

use super::contents::{self, APPLICATION, APPS, Object};
use crate::disc::check_name;
use crate::macrolife::files::{CHOICES, Files, child_of};
use crate::macrolife::lifeforms;

const ROOT: &str = "ADFS::Disc.$";
/// The ways of starting a path at the root.
const FROM_ROOT: [&str; 7] =
    ["ADFS::Disc.$.", "ADFS::0.$.", "ADFS:$.", ":Disc.$.", ":0.$.", "$.", "@."];

/// A directory's full name.
pub fn title(directory: &str) -> String {
    if directory == APPS {
        return "Resources:$.Apps".into();
    }
    let names = directory.split_terminator('/').map(|name| match lifeforms::group_in(directory) {
        Some(_) => lifeforms::short_name(name),
        None => name,
    });
    Vec::from_iter([ROOT].into_iter().chain(names)).join(".")
}

fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The directory and the name there that something typed in `home` stands for. `present` is the
/// name that the file has now, which stays one name even if another machine put a dot in it.
pub fn resolve<'a>(
    files: &Files,
    home: &str,
    typed: &'a str,
    present: &str,
) -> Result<(String, &'a str)> {
    match FROM_ROOT.iter().find_map(|root| strip_prefix(typed, root)) {
        _ if typed == present => Ok((home.into(), typed)),
        Some(rest) => descend(files, "", rest),
        None => descend(files, home, typed).or_else(|_| descend(files, "", typed)),
    }
}

fn descend<'a>(files: &Files, directory: &str, rest: &'a str) -> Result<(String, &'a str)> {
    let own = files.list(directory);
    let is_stored = own.iter().any(|entry| !entry.is_folder && entry.name == rest);
    let Some((first, _)) = rest.split_once('.').filter(|_| !is_stored) else {
        return Ok((directory.into(), rest));
    };
    let built_in = contents::built_in(directory).into_iter().flat_map(|item| {
        let names = [item.title.map(str::to_owned), Some(item.name)].into_iter().flatten();
        names.filter_map(move |name| match &item.object {
            Object::Directory(path) => Some((name, path.clone())),
            Object::MacroLife => Some((name, APPLICATION.into())),
            _ => None,
        })
    });
    let own = own.into_iter().filter(|entry| entry.is_folder);
    let own = own.map(|entry| (entry.name.clone(), child_of(directory, &entry.name)));
    let mut inner = built_in.chain(own);
    let inner = inner.find_map(|(name, path)| Some((path, strip_prefix(rest, &(name + "."))?)));
    check_name(rest)?;
    let (path, rest) = inner.with_context(|| {
        format!("There is no directory '{first}'. A full stop parts a directory from what is in it")
    })?;
    descend(files, &path, rest)
}

/// The path for a name in a directory, unless it cannot be used there.
pub fn for_name(files: &Files, directory: &str, name: &str) -> Result<String> {
    check_name(name)?;
    if contents::is_read_only(directory) {
        bail!("This directory is read-only");
    }
    let (path, own) = (child_of(directory, name), files.list(directory));
    let is_stored = own.iter().any(|entry| !entry.is_folder && entry.name == name);
    let built_in = contents::built_in(directory).into_iter().flat_map(|item| {
        // The host knows a built-in directory by its title.
        let title = item.title.filter(|_| matches!(item.object, Object::Directory(_)));
        [item.name].into_iter().chain(title.map(str::to_owned))
    });
    let folders = own.into_iter().filter(|entry| entry.is_folder).map(|entry| entry.name);
    let is_reserved = path.eq_ignore_ascii_case(CHOICES)
        || built_in.chain(folders).any(|taken| taken.eq_ignore_ascii_case(name));
    if is_reserved && !is_stored {
        bail!(
            "The name '{name}' belongs to something that cannot be replaced. Please choose another"
        );
    }
    Ok(path)
}
