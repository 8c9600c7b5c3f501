//! Every `retrolife` command that the manual prints works as printed, and every link leads
//! somewhere.

use std::fs;
use std::path::PathBuf;

use crate::harness::{Desk, in_project};

fn pages() -> Vec<(PathBuf, String)> {
    let files = ["docs", "docs/fidelity"]
        .iter()
        .flat_map(|folder| fs::read_dir(in_project(folder)).unwrap());
    let paths = files.map(|file| file.unwrap().path()).chain([in_project("README.md")]);
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn printed_commands_work() {
    let (desk, mut count) = (Desk::new(), 0);
    desk.write("old.lif", "#Life 1.05\n***\n");
    for (path, page) in pages() {
        for block in page.split("```").skip(1).step_by(2) {
            for command in block.lines().filter_map(|line| line.strip_prefix("retrolife")) {
                let (command, here) = command
                    .split_once("<<'END'")
                    .map_or((command, None), |(command, _)| (command, block.split("END").nth(1)));
                let command = command.split(" #").next().unwrap();
                let opens_window = ![
                    "run",
                    "identify",
                    "render",
                    "patterns",
                    "completions",
                    "init",
                    "check",
                    "--headless",
                ]
                .iter()
                .any(|word| command.contains(&format!(" {word}")));
                let instead = if opens_window { "--headless --script -" } else { "" };
                let output = desk.run(
                    &format!("{command} {instead}"),
                    here.map_or("wait 100", |script| &script[1..]),
                );
                assert!(
                    output.status.success(),
                    "{}: {command}: {}",
                    path.display(),
                    String::from_utf8_lossy(&output.stderr)
                );
                count += 1;
            }
        }
    }
    assert!(count > 20);
}

#[test]
fn links_lead_somewhere() {
    for (path, page) in pages() {
        for target in page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(path.with_file_name("").join(target).exists(), "{}: {target}", path.display());
        }
    }
}
