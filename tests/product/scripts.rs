//! Plays every script under `tests/scripts/`. A first line `# with: ARGUMENTS` adds arguments.
//!
//! A program's scripts run bare unless they say `# framed`, so that the frame's words cannot
//! satisfy an `expect text` that was meant for the program.

use std::fs;

use crate::harness::{Desk, in_project};

fn play_all(folder: &str, arguments: &str) {
    let mut failures = Vec::new();
    let paths: Vec<_> = fs::read_dir(in_project("tests/scripts").join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    for path in &paths {
        let script = fs::read_to_string(path).unwrap();
        let own = script
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# with: "))
            .unwrap_or_default();
        let is_bare =
            arguments.contains("--mode") && !own.contains("--bare") && !script.contains("# framed");
        let bare = if is_bare { "--bare" } else { "" };
        let output =
            Desk::new().run(&format!("{arguments} {own} {bare} --headless --script -"), &script);
        if !output.status.success() {
            failures.push(format!(
                "{}: {}",
                path.display(),
                String::from_utf8_lossy(&output.stderr)
            ));
        }
    }
    assert!(!paths.is_empty() && failures.is_empty(), "{}", failures.concat());
}

#[test]
fn fastlife() {
    play_all("fastlife", "--mode fastlife");
}

#[test]
fn winlife() {
    play_all("winlife", "--mode winlife");
}

#[test]
fn macrolife() {
    play_all("macrolife", "--mode macrolife");
}

#[test]
fn exhibit() {
    play_all("exhibit", "");
}
