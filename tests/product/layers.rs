//! Each part of the source may use only those below it, as `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::in_project;

const BASE: &[&str] = &["geometry", "life", "gfx", "format", "disc", "ui", "program"];

/// What a top-level module may use besides itself.
fn allowed(module: &str) -> Vec<&str> {
    match module {
        "geometry" | "safe_file" => vec![],
        "disc" => vec!["safe_file"],
        "life" | "gfx" => vec!["geometry"],
        "format" => vec!["geometry", "life", "safe_file"],
        "ui" => vec!["geometry", "life", "gfx"],
        "capture" => vec!["gfx", "ui", "safe_file"],
        "program" | "fastlife" | "winlife" | "macrolife" => BASE.to_vec(),
        "exhibit" => [BASE, &["capture"]].concat(),
        "script" => [BASE, &["capture", "exhibit"]].concat(),
        "director" => [BASE, &["exhibit", "script"]].concat(),
        "host" => vec!["gfx", "ui", "life", "exhibit", "script", "director"],
        _ => panic!("{module} has no place in the layers"),
    }
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter(path.extension().filter(|end| *end == "rs").map(|_| path.to_owned()))
        }
    }
}

#[test]
fn no_part_knows_of_one_above_or_beside_it() {
    let root = in_project("src");
    for path in sources(&root) {
        let top = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        let (module, text) = (top.trim_end_matches(".rs"), fs::read_to_string(&path).unwrap());
        assert!(
            module == "host" || !text.contains("minifb::") && !text.contains("x11rb::"),
            "{}",
            path.display()
        );
        // The command line is where everything is put together.
        if ["cli", "lib", "main"].contains(&module) {
            continue;
        }
        for rest in text.split("crate::").skip(1) {
            let used = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(
                used == module || allowed(module).contains(&used),
                "{} uses {used:?}",
                path.display()
            );
        }
    }
}
