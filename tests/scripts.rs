//! Each script under `tests/scripts/` is a test, named `FOLDER::STEM`. A first line
//! `# with: ARGUMENTS` adds arguments.
//!
//! A program's scripts run bare unless they say `# framed`, so that the frame's words cannot
//! satisfy an `expect text` that was meant for the program.

use std::fs;
use std::path::Path;

use libtest_mimic::{Arguments, Failed, Trial};

fn play(folder: &str, script: &str) -> Result<(), Failed> {
    let own = script.lines().next().and_then(|line| line.strip_prefix("# with: "));
    let mut arguments = shlex::split(own.unwrap_or_default()).unwrap();
    if folder != "frame" {
        arguments.extend(["--mode".into(), folder.into()]);
        if !script.contains("# framed") && !arguments.contains(&"--bare".into()) {
            arguments.push("--bare".into());
        }
    }
    let empty = tempfile::tempdir()?;
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_retrolife"));
    command.args(arguments).args(["--headless", "--script", "-"]).current_dir(&empty);
    let output = command.env_remove("RETROLIFE_DATA").write_stdin(script).output()?;
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into())
    }
}

fn main() {
    let mut trials = Vec::new();
    for folder in ["fastlife", "winlife", "macrolife", "frame"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scripts").join(folder);
        for path in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
            let name = format!("{folder}::{}", path.file_stem().unwrap().display());
            trials.push(Trial::test(name, move || play(folder, &fs::read_to_string(path)?)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
