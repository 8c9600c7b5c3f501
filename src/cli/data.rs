//! `retrolife init` and `retrolife check`: a curator's data folder.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::host::files::Folder;
use crate::program::Machine;
use crate::{app, content, format};

#[derive(Args)]
pub struct Arguments {
    /// The data folder [default: the platform's]
    #[arg(long, value_name = "DIR", env = "RETROLIFE_DATA")]
    data: Option<PathBuf>,
}

/// The folder that was asked for, or else the platform's.
pub fn folder(asked: Option<&PathBuf>) -> Result<PathBuf> {
    use etcetera::BaseStrategy;
    if let Some(folder) = asked {
        return Ok(folder.clone());
    }
    let platform = etcetera::base_strategy::choose_native_strategy()
        .context("there is no home folder; give --data")?;
    Ok(platform.data_dir().join("retrolife"))
}

pub fn init(arguments: &Arguments) -> Result<()> {
    let folder = folder(arguments.data.as_ref())?;
    let (drive, mut written, mut kept) = (Folder::drive(&folder), 0, 0);
    for (path, contents) in content::starting_copy() {
        // A copy for each language would hide a placard that the curator has for them all.
        let shared = path.find("placards/").map(|start| path[start..].to_lowercase());
        let is_replaced = drive
            .files_in("placards", ".txt")
            .iter()
            .any(|(_, own)| Some(own.to_lowercase()) == shared);
        if is_replaced || folder.join(&path).symlink_metadata().is_ok() {
            kept += 1;
        } else {
            drive
                .save(&path, |file| file.write_all(contents))
                .with_context(|| format!("cannot write {}", folder.join(&path).display()))?;
            written += 1;
        }
    }
    let place = format::one_line(&folder.display().to_string());
    Ok(writeln!(
        io::stdout(),
        "Wrote {written} files in {place}, and left {kept} that you had. Start with exhibit.toml."
    )?)
}

pub fn check(arguments: &Arguments, memory: usize) -> Result<()> {
    let folder = folder(arguments.data.as_ref())?;
    ensure!(
        folder.is_dir(),
        "{}: there is no such folder; `retrolife init` makes one",
        folder.display()
    );
    let faults =
        app::check(Machine { drive: Folder::drive(&folder), ..Machine::discless(memory) })?;
    // The exit code must not depend on whether anyone reads the list.
    _ = faults.iter().try_for_each(|fault| writeln!(io::stdout(), "{}", format::one_line(fault)));
    ensure!(
        faults.is_empty(),
        "{} has {} {}",
        folder.display(),
        faults.len(),
        if faults.len() == 1 { "fault" } else { "faults" }
    );
    Ok(writeln!(io::stdout(), "Every tour plays, and every text fits in every language.")?)
}
