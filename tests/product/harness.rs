//! Running the binary headless in a folder of its own, and reading what it leaves there.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Output;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_retrolife");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A working folder that lasts across runs.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Runs with these arguments, which are split as a shell would.
    pub fn run(&self, arguments: &str, input: &str) -> Output {
        let mut command = assert_cmd::Command::new(BINARY);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("RETROLIFE_DATA").env_remove("DISPLAY");
        command.write_stdin(input).output().unwrap()
    }

    /// Plays commands parted by newlines or `; `, and gives what each `state` printed.
    #[track_caller]
    pub fn play(&self, arguments: &str, commands: &str) -> Vec<Value> {
        let arguments = format!("{arguments} --headless --script -");
        let output = self.run(&arguments, &commands.replace("; ", "\n"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter()
            .map(Result::unwrap)
            .collect()
    }

    pub fn picture(&self, name: &str) -> Image {
        Image::open(&self.path(name))
    }

    /// Compares `NAME.png` with its golden picture, or with `UPDATE_GOLDEN=1` replaces that.
    #[track_caller]
    pub fn matches_golden(&self, name: &str) {
        let (made, golden) =
            (self.path(&format!("{name}.png")), in_project(&format!("tests/golden/{name}.png")));
        if std::env::var_os("UPDATE_GOLDEN").is_some() {
            fs::copy(&made, &golden).unwrap();
        }
        assert!(
            Image::open(&made) == Image::open(&golden),
            "{name}.png has changed; UPDATE_GOLDEN=1 accepts that"
        );
    }
}

#[derive(PartialEq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// As `0xRRGGBB`.
    pub pixels: Vec<u32>,
}

impl Image {
    pub fn open(path: &Path) -> Self {
        let mut reader =
            png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let pixels =
            bytes.chunks(3).map(|rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])).collect();
        Self { width: frame.width, height: frame.height, pixels }
    }
}
