//! The `#C retrolife` lines, which hold what RLE has no field for. To other programs they are
//! comments. Each is a version, a word and a value; text is JSON, so it cannot leave its line.

use std::io::{self, Write};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::canvas::Canvas;
use super::comments::{pieces, title_line};
use super::runs::{Decoder, States, encode};
use super::{Cells, Document, Fault, Kind};
use crate::life::Pattern;

const MARK: &str = "#C retrolife v";
const VERSION: &str = "1";

/// The word and value of a line, if it is one of these.
fn split(line: &str) -> Result<Option<(&str, &str)>, Fault> {
    let mut parts = line.strip_prefix(MARK).unwrap_or_default().splitn(3, ' ');
    match parts.next() {
        Some(VERSION) => Ok(Some((parts.next().unwrap_or(""), parts.next().unwrap_or("")))),
        Some(version) if version.parse::<u64>().is_ok() => Err(Fault::LaterVersion(version.into())),
        _ => Ok(None),
    }
}

fn parse<T: DeserializeOwned>(word: &str, value: &str) -> Result<T, Fault> {
    serde_json::from_str(value).map_err(|_| Fault::expected(&format!("a retrolife {word}"), value))
}

/// Whether an ordinary comment would be mistaken for one of these lines.
pub fn resembles(line: &str) -> bool {
    line.starts_with(MARK)
}

/// Whether a line is part of a start point.
pub fn is_start(line: &str) -> bool {
    matches!(split(line), Ok(Some(("start" | "cells", _))))
}

/// The kind that a line declares.
pub fn kind_in(line: &str) -> Option<Kind> {
    match split(line) {
        Ok(Some((word @ "kind", value))) => parse(word, value).ok(),
        _ => None,
    }
}

/// Gathers the lines of one file.
#[derive(Default)]
pub struct Extension {
    title: Option<String>,
    start: Option<(Decoder, Canvas)>,
    text_bytes: usize,
}

impl Extension {
    const MAX_TEXT_BYTES: usize = 16 << 20;

    /// Takes a line if it is one of these. A start point may use `memory` bytes.
    pub fn take(
        &mut self,
        line: &str,
        document: &mut Document,
        memory: usize,
    ) -> Result<bool, Fault> {
        let Some((word, value)) = split(line)? else { return Ok(false) };
        match (word, &mut self.start) {
            ("cells", Some((decoder, canvas))) => return decoder.feed(value, canvas).map(|_| true),
            ("start", None) => {
                self.start =
                    Some((Decoder::new(parse(word, value)?, States::Two), Canvas::new(memory)));
            }
            ("kind", _) => document.kind = Some(parse(word, value)?),
            ("title", _) => *self.title.get_or_insert_default() += &parse::<String>(word, value)?,
            ("setting", _) => {
                let (key, piece): (String, String) = parse(word, value)?;
                *document.settings.entry(key).or_default() += &piece;
            }
            _ => return Err(Fault::expected("kind, title, setting, or start then cells", word)),
        }
        self.text_bytes += line.len();
        if self.text_bytes > Self::MAX_TEXT_BYTES {
            return Err(Fault::Limit("16 MiB of settings"));
        }
        Ok(true)
    }

    pub fn finish(self, document: &mut Document) -> Result<(), Fault> {
        if let Some(title) = self.title {
            document.title = title;
        }
        if let Some((decoder, mut canvas)) = self.start {
            if !decoder.ended() {
                return Err(Fault::Syntax("the file is cut short in its start point".into()));
            }
            decoder.finish(&mut canvas)?;
            document.start = Some(canvas.onto(document.grid, true)?);
        }
        Ok(())
    }
}

/// JSON with every control character escaped, since some that it allows can command a terminal.
fn escaped(value: &Value) -> String {
    let escape = |c: char| match c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    value.to_string().chars().map(escape).collect()
}

/// Writes the lines that go before the cells.
pub fn write_heading<C>(document: &Document<C>, out: &mut impl Write) -> io::Result<()> {
    let mut line = |word, value| writeln!(out, "{MARK}{VERSION} {word} {}", escaped(&value));
    if let Some(kind) = document.kind {
        line("kind", json!(kind))?;
    }
    if title_line(document) != document.title {
        pieces(&document.title).try_for_each(|piece| line("title", json!(piece)))?;
    }
    for (key, value) in &document.settings {
        pieces(value).try_for_each(|piece| line("setting", json!([key, piece])))?;
    }
    Ok(())
}

/// Writes a start point. It goes after the cells, where other programs have stopped reading.
pub fn write_start(start: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let corner = start.extent().map_or((0, 0), |extent| extent.least);
    writeln!(out, "{MARK}{VERSION} start {}", json!(corner))?;
    encode(start, corner, &format!("{MARK}{VERSION} cells "), out)
}
