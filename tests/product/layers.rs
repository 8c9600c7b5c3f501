//! Each part of the source may use only those below it, and only `host` and `cli` may reach the
//! outside world, as `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::in_project;

/// From the bottom up. Those on one line do not know each other.
const LAYERS: &[&[&str]] = &[
    &["geometry", "disc"],
    &["life", "gfx"],
    &["format", "ui"],
    &["program", "capture", "content"],
    &["fastlife", "winlife", "macrolife", "workspace"],
    &["frame"],
    &["script"],
    &["app"],
    &["host"],
    &["cli"],
    &["lib", "main"],
];

const PROGRAMS: [&str; 3] = ["fastlife", "winlife", "macrolife"];

/// Files, the clock, threads, the process and the window.
const OUTSIDE: &[&str] = &[
    "fs::",
    "stdin(",
    "stdout(",
    "stderr(",
    "println!",
    "Instant",
    "SystemTime",
    "thread::",
    "process::",
    "env::",
    "rayon",
    "minifb::",
    "x11rb::",
    "web_sys::",
];

fn layer(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("{module} has no place in the layers"))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|end| end == "rs") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

/// Each file's path within `src`, its top-level module, and its text up to any unit tests.
fn modules() -> Vec<(PathBuf, String, String)> {
    let root = in_project("src");
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let path = path.strip_prefix(&root).unwrap().to_owned();
        let top = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs").to_owned();
        (path, top, text.split("#[cfg(test)]\nmod ").next().unwrap().to_owned())
    };
    sources(&root).into_iter().map(read).collect()
}

#[test]
fn no_part_knows_of_one_above_or_beside_it() {
    for (path, module, text) in modules() {
        for rest in text.split("crate::").skip(1) {
            let names = rest.strip_prefix('{').map_or_else(
                || rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap(),
                |list| list.split('}').next().unwrap(),
            );
            for used in names.split(',').map(str::trim).filter(|used| *used != module) {
                let names_a_program = PROGRAMS.contains(&used) && module != "app";
                assert!(
                    layer(used) < layer(&module) && !names_a_program,
                    "{} uses {used}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn only_the_host_and_the_command_line_reach_outside() {
    for (path, _, text) in
        modules().into_iter().filter(|(_, module, _)| layer(module) < layer("host"))
    {
        let is_stepper = path == Path::new("life/tiled/stepper.rs");
        for name in OUTSIDE.iter().filter(|name| !(is_stepper && **name == "rayon")) {
            assert!(!text.contains(name), "{} uses {name}", path.display());
        }
    }
}
