//! `pack-web WASM NOTICES PAGE [DATA]`, which `packaging/build-web` runs.
//!
//! It shares the workspace's lock file, so its wasm-bindgen is always the one that the program was
//! built with, and nothing has to be installed.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use flate2::Compression;
use flate2::write::GzEncoder;
use walkdir::{DirEntry, WalkDir};
use wasm_bindgen_cli_support::Bindgen;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The parts of a data folder that are its user's own, and no part of an exhibit.
const PRIVATE: [&str; 2] = ["recovery", "pictures"];
/// The other files that it takes from the top of one. A log of visits, for example, is left out.
const AT_TOP: [&str; 2] = ["toml", "png"];

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let [wasm, notices, out, data @ ..] = &arguments[..] else {
        bail!("usage: pack-web WASM NOTICES PAGE [DATA]")
    };
    let folder = data.first().map(|data| zip(data).with_context(|| data.display().to_string()));
    let folder = folder.transpose()?.unwrap_or_default();

    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(wasm)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true);
    let mut output = bindgen.generate_output()?;
    let mut program = GzEncoder::new(Vec::new(), Compression::best());
    program.write_all(&output.wasm_mut().emit_wasm())?;

    let parts = [
        ("{{licence}}", include_str!("../../../../LICENSE").to_owned()),
        ("{{icon}}", BASE64.encode(include_bytes!("../../../../packaging/linux/retrolife.svg"))),
        ("{{bindings}}", output.js().to_owned()),
        ("{{script}}", include_str!("../../page.js").to_owned()),
        ("{{folder}}", BASE64.encode(folder)),
        ("{{program}}", BASE64.encode(program.finish()?)),
        ("{{notices}}", fs::read_to_string(notices)?.replace('<', "&lt;")),
    ];
    let template = include_str!("../../page.html").to_owned();
    let page = parts.iter().fold(template, |page, (mark, part)| page.replacen(mark, part, 1));
    fs::create_dir_all(out.parent().unwrap_or(out))?;
    fs::write(out, &page).with_context(|| out.display().to_string())?;
    println!("{}: {:.1} MB", out.display(), page.len() as f64 / 1e6);
    Ok(())
}

/// Names each file as it takes it, since all of them will be published.
fn zip(data: &Path) -> Result<Vec<u8>> {
    ensure!(data.is_dir(), "not a folder");
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        match entry.depth() {
            _ if name.starts_with('.') => false,
            1 if entry.file_type().is_dir() => !PRIVATE.contains(&&*name),
            1 => name.rsplit_once('.').is_some_and(|(_, extension)| AT_TOP.contains(&extension)),
            _ => true,
        }
    };
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let entries = WalkDir::new(data).min_depth(1).follow_links(true).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(is_wanted) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(data)?;
            println!("with {}", path.display());
            archive.start_file_from_path(path, SimpleFileOptions::default())?;
            archive.write_all(&fs::read(entry.path())?)?;
        }
    }
    Ok(archive.finish()?.into_inner())
}
