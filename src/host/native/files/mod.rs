//! The file system.

mod folder;
mod patterns;
pub mod safe_file;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

pub use self::folder::Folder;
pub use self::patterns::*;
pub use self::safe_file::SafeFile;
use crate::gfx::Picture;
use crate::workspace::Given;
use crate::{capture, disc};

/// A text file, such as a script. `-` is standard input.
pub fn read_text(path: &Path) -> Result<String> {
    let text = if path == "-" {
        disc::text_of(io::stdin())
    } else {
        File::open(path).and_then(disc::text_of)
    };
    text.with_context(|| path.display().to_string())
}

/// As [`open`], with the pattern's name if it is stored.
pub fn open_given(source: &Path, memory: usize) -> Result<Given> {
    let name = source
        .file_stem()
        .filter(|_| source != "-")
        .map(|stem| stem.to_string_lossy().into_owned());
    Ok(Given { document: open(source, memory)?, name })
}

pub fn cannot_save(path: &Path) -> String {
    format!("cannot save {}", path.display())
}

/// Replaces a file whole or not at all.
pub fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let save = || -> Result<()> {
        let mut file = SafeFile::create(path)?;
        contents(&mut file)?;
        Ok(file.commit()?)
    };
    save().with_context(|| cannot_save(path))
}

pub fn save_png(picture: &Picture, path: &Path) -> Result<()> {
    replace(path, |file| capture::write_png(picture, file))
}
