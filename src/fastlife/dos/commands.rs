//! What DOS answers to a typed line.

use std::io::{self, Read};

use crate::disc::Drive;
use crate::fastlife::files::{self, Entry};

pub const VERSION: &str = "DOS Version 3.10, a recreation";
const DISC_BYTES: u64 = 362_496;
const CLUSTER: u64 = 1024;
/// No size is on record for the real program.
const PROGRAM_BYTES: u64 = 41_472;
const README: &str = include_str!("readme.txt");
/// What is seen of a program before its first end-of-file mark.
const PROGRAM_START: &str = "MZ¶ ç■ÿÿ║Ç ■ ñ╝»";

pub enum Answer {
    Text(String),
    /// Text that waits for a key after each screenful.
    Pages(String),
    ClearScreen,
    RunFastLife,
}

struct File {
    name: String,
    bytes: u64,
    contents: Contents,
}

enum Contents {
    Fixed(&'static str),
    Image(Entry),
}

/// In the order in which they were put on the disc, which leaves the newest on the screen.
fn directory(drive: &Drive) -> Vec<File> {
    let image = |entry: Entry| {
        let (name, bytes) = entry.file();
        File { name, bytes, contents: Contents::Image(entry) }
    };
    let fixed = |name: &str, bytes, text| File {
        name: name.into(),
        bytes,
        contents: Contents::Fixed(text),
    };
    let (own, library): (Vec<_>, _) = files::entries(drive).into_iter().partition(Entry::is_own);
    let programs = [
        fixed("README.TXT", README.len() as u64, README),
        fixed("FASTLIFE.EXE", PROGRAM_BYTES, PROGRAM_START),
    ];
    library.into_iter().map(image).chain(programs).chain(own.into_iter().map(image)).collect()
}

/// A name as a directory holds it: eight characters and three, padded, with `*` as a run of `?`.
fn padded(name: &str) -> String {
    let name = name.trim_start_matches("A:").trim_start_matches('\\');
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let field = |text: &str, width: usize| match text.split_once('*') {
        Some((start, _)) => format!("{start:?<width$.width$}"),
        None => format!("{text:width$.width$}"),
    };
    format!("{} {}", field(stem, 8), field(extension, 3))
}

pub fn answer(line: &str, drive: &Drive) -> Answer {
    let line = line.to_uppercase().replace('/', " /");
    let words: Vec<_> = line.split_whitespace().collect();
    let is_other_drive = |word: &&str| word.get(1..2) == Some(":") && !word.starts_with('A');
    let Some((command, arguments)) = words.split_first() else {
        return Answer::Text(String::new());
    };
    Answer::Text(match (command.trim_start_matches("A:"), arguments) {
        _ if words.iter().any(is_other_drive) => "Invalid drive specification".into(),
        ("", _) => String::new(),
        ("FASTLIFE" | "FASTLIFE.EXE", _) => return Answer::RunFastLife,
        ("CLS", _) => return Answer::ClearScreen,
        ("DIR", _) => return list(arguments, drive),
        ("VER", _) => format!("\n{VERSION}"),
        ("TYPE", [name]) => show(name, drive),
        ("TYPE", _) => "Invalid number of parameters".into(),
        _ => "Bad command or file name".into(),
    })
}

fn list(arguments: &[&str], drive: &Drive) -> Answer {
    let (switches, names): (Vec<&str>, Vec<&str>) =
        arguments.iter().partition(|word| word.starts_with('/'));
    if names.len() > 1 || switches.iter().any(|switch| !["/W", "/P"].contains(switch)) {
        return Answer::Text("Invalid parameter".into());
    }
    let (stem, extension) = match names.first().map(|name| name.trim_start_matches("A:")) {
        Some(name) => name.rsplit_once('.').unwrap_or((name, "*")),
        None => ("*", "*"),
    };
    let or_any = |part| if matches!(part, "" | "\\") { "*" } else { part };
    let wanted = padded(&format!("{}.{}", or_any(stem), or_any(extension)));
    let is_wanted = |file: &&File| {
        wanted.chars().zip(padded(&file.name).chars()).all(|(want, is)| want == '?' || want == is)
    };
    let all = directory(drive);
    let found: Vec<_> = all.iter().filter(is_wanted).collect();
    let mut text = "\n Volume in drive A is LIFE\n Directory of  A:\\\n\n".to_owned();
    if found.is_empty() {
        return Answer::Text(text + "File not found");
    }
    let is_wide = switches.contains(&"/W");
    for row in found.chunks(if is_wide { 5 } else { 1 }) {
        let names = Vec::from_iter(row.iter().map(|file| padded(&file.name))).join("    ");
        // A machine with no clock dated everything so.
        let facts = format!("{:9}   1-01-80  12:00a", row[0].bytes);
        text += &format!("{names}{}\n", if is_wide { "" } else { &facts });
    }
    let used: u64 = all.iter().map(|file| file.bytes.next_multiple_of(CLUSTER)).sum();
    text += &format!("{:9} File(s) {:9} bytes free", found.len(), DISC_BYTES.saturating_sub(used));
    if switches.contains(&"/P") { Answer::Pages(text) } else { Answer::Text(text) }
}

fn show(name: &str, drive: &Drive) -> String {
    // The user's own file comes before a namesake in the library.
    let Some(file) = directory(drive).into_iter().rfind(|file| padded(&file.name) == padded(name))
    else {
        return "File not found".into();
    };
    let read = |entry: Entry| -> io::Result<String> {
        let mut bytes = Vec::new();
        entry.open(drive)?.take(DISC_BYTES).read_to_end(&mut bytes)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    };
    match file.contents {
        Contents::Fixed(text) => text.into(),
        Contents::Image(entry) => read(entry).unwrap_or_else(|_| "Read error on drive A".into()),
    }
}
