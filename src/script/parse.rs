//! One line of a script, as a step.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::expectation::{Behaviour, Property};
use super::{Expectation, Opener, Output, Step, Stroke, Target, Task};
use crate::format::{self, Document, library};
use crate::gfx::Point;
use crate::life::Cell;
use crate::ui::{Button, Key, Millis, Modifiers};
use crate::workspace::Given;

/// A year, which keeps every sum of times far from overflowing.
const LONGEST: Millis = 366 * 24 * 3600 * 1000;

/// Each command's forms, for the message about a line that has none of them.
const FORMS: &[&str] = &[
    "key NAME",
    "type \"TEXT\"",
    "move X Y | move cell X Y | move \"LABEL\", each optionally followed by: in MS",
    "click [BUTTON] [again]",
    "double-click [BUTTON]",
    "press [BUTTON] [again]",
    "release [BUTTON]",
    "use \"LABEL\"",
    "wait MS | wait generation N",
    "step [N]",
    "mode NAME",
    "compare [NAME]",
    "pattern NAME | pattern FILE | pattern \"RLE!\"",
    "view WIDTH HEIGHT",
    "say \"CAPTION\"",
    "pause",
    "task \"WORDS\" until CONDITION",
    "hint \"WORDS\"",
    "done",
    "expect generation [at least|at most] N | population [at least|at most] N | running true|false \
     | text \"WORDS\" | no text \"WORDS\" | cell X Y alive|dead | bounds X0 Y0 X1 Y1 \
     | pixel X Y RRGGBB | mode NAME | shape \"RLE!\" | still life | oscillator | spaceship \
     | changing | after N …, joined by: and",
    "state",
    "cells FILE",
    "screenshot [--frame] FILE.png",
    "record FILE.gif | record stop",
];

pub const KEYS: &[(&str, Key)] = &[
    ("enter", Key::Enter),
    ("return", Key::Enter),
    ("escape", Key::Escape),
    ("tab", Key::Tab),
    ("space", Key::Char(' ')),
    ("backspace", Key::Backspace),
    ("insert", Key::Insert),
    ("delete", Key::Delete),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("kp5", Key::Keypad5),
    ("alt", Key::Alt),
];

/// `None` for an empty line or a comment.
pub fn step(line: &str, open: Opener) -> Result<Option<Step>> {
    let words = split(line).context("a quotation is not closed")?;
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let Some((&command, arguments)) = words.split_first() else { return Ok(None) };
    let (arguments, is_second) = match (command, arguments) {
        ("click" | "press", [button @ .., "again"]) => (button, true),
        _ => (arguments, false),
    };
    let mouse = |stroke| mouse(stroke, arguments.first().copied().unwrap_or_default());
    Ok(Some(match (command, arguments) {
        ("key", [name]) => key(name)?,
        ("type", [text]) => {
            ensure!(!text.contains(char::is_control), "only `key` can press a key such as tab");
            Step::Type(text.to_string())
        }
        ("move", [target @ .., "in", time]) => Step::Move(self::target(target)?, millis(time)?),
        ("move", target) => Step::Move(self::target(target)?, 0),
        ("click", [] | [_]) => mouse(Stroke::Click { is_second })?,
        ("double-click", [] | [_]) => mouse(Stroke::DoubleClick)?,
        ("press", [] | [_]) => mouse(Stroke::Press { is_second })?,
        ("release", [] | [_]) => mouse(Stroke::Release)?,
        ("use", [label]) => Step::Use(label.to_string()),
        ("wait", ["generation", generation]) => Step::WaitFor { generation: count(generation)? },
        ("wait", [time]) => Step::Wait(millis(time)?),
        ("step", []) => Step::Advance { generations: 1 },
        ("step", [generations]) => Step::Advance { generations: count(generations)? },
        ("mode", [name]) => Step::Mode(name.to_string()),
        ("compare", [] | [_]) => Step::Compare(arguments.first().map(|name| name.to_string())),
        ("pattern", [name]) => pattern(name, open)?,
        ("view", [width, height]) => {
            Step::View(co_ordinate(width)?.max(1), co_ordinate(height)?.max(1))
        }
        ("say", [caption]) => Step::Say(caption.to_string()),
        ("pause", []) => Step::Pause,
        ("task", [words, "until", until @ ..]) => {
            Step::Task(Task { words: words.to_string(), hint: None, condition: condition(until)? })
        }
        ("hint", [words]) => Step::Hint(words.to_string()),
        ("done", []) => Step::Done,
        ("expect", words) => Step::Expect(condition(words)?),
        ("state", []) => Step::Output(Output::State),
        ("cells", [path]) => Step::Output(Output::Cells(path.into())),
        ("screenshot", [.., path]) if path.ends_with(".gif") => return Err(misuse(command)),
        ("record", [path]) if path.ends_with(".png") => return Err(misuse(command)),
        ("screenshot", [path]) if *path != "--frame" => {
            Step::Output(Output::Screenshot { path: path.into(), frame: false })
        }
        ("screenshot", ["--frame", path] | [path, "--frame"]) => {
            Step::Output(Output::Screenshot { path: path.into(), frame: true })
        }
        ("record", ["stop"]) => Step::Output(Output::StopRecording),
        ("record", [path]) => Step::Output(Output::Record(path.into())),
        _ => return Err(misuse(command)),
    }))
}

/// Splits a line as a shell would, except that on Windows a backslash in a file's name parts folders.
/// Before a space or a quotation mark it is an escape there too.
fn split(line: &str) -> Option<Vec<String>> {
    let command = line.split_whitespace().next().unwrap_or_default();
    if !cfg!(windows) || !["cells", "pattern", "record", "screenshot"].contains(&command) {
        return shlex::split(line);
    }
    let with_slashes = line.char_indices().map(|(at, character)| match character {
        '\\' if !line[at + 1..].starts_with([' ', '"', '\'']) => '/',
        _ => character,
    });
    shlex::split(&String::from_iter(with_slashes))
}

fn misuse(command: &str) -> anyhow::Error {
    let name = |form: &&'static str| form.split(' ').next().unwrap_or(form);
    match FORMS.iter().find(|form| name(form) == command) {
        Some(form) => anyhow!("the form is: {form}"),
        None => anyhow!(
            "unknown command {command:?}; the commands are {}",
            Vec::from_iter(FORMS.iter().map(name)).join(", ")
        ),
    }
}

fn number<N: FromStr>(word: &str) -> Result<N> {
    word.parse().map_err(|_| anyhow!("{word:?} is not a whole number in range"))
}

fn count(word: &str) -> Result<u64> {
    format::count::parse(word).map_err(|cause| anyhow!("{word:?}: {cause}"))
}

fn millis(word: &str) -> Result<Millis> {
    let time = number(word)?;
    ensure!(time <= LONGEST, "{time} ms is past the limit of a year");
    Ok(time)
}

/// Further than any plane reaches, and small enough to do sums with.
fn co_ordinate(word: &str) -> Result<i32> {
    Ok(number::<i32>(word)?.clamp(-1 << 20, 1 << 20))
}

fn target(words: &[&str]) -> Result<Target> {
    Ok(match words {
        ["cell", x, y] => Target::Cell(Cell::new(co_ordinate(x)?, co_ordinate(y)?)),
        [x, y] if x.parse::<f64>().is_ok() => {
            Target::Pixel(Point::new(co_ordinate(x)?, co_ordinate(y)?))
        }
        [label] => Target::Label(label.to_string()),
        _ => return Err(misuse("move")),
    })
}

/// Expectations joined by `and`.
fn condition(words: &[&str]) -> Result<Vec<Expectation>> {
    let is_text = |index: usize| index > 0 && words[index - 1] == "text";
    let indices: Vec<_> = (0..words.len()).collect();
    let parts = indices.split(|&index| words[index] == "and" && !is_text(index));
    parts.map(|part| expectation(&Vec::from_iter(part.iter().map(|&index| words[index])))).collect()
}

fn range(words: &[&str]) -> Result<RangeInclusive<u64>> {
    Ok(match *words {
        [exactly] => count(exactly)?..=count(exactly)?,
        ["at", "least", least] => count(least)?..=u64::MAX,
        ["at", "most", most] => 0..=count(most)?,
        _ => return Err(misuse("expect")),
    })
}

fn expectation(words: &[&str]) -> Result<Expectation> {
    const FURTHEST: u64 = 10_000;
    Ok(match *words {
        ["generation", ref words @ ..] => Expectation::Generation(range(words)?),
        ["population", ref words @ ..] => Expectation::Population(range(words)?),
        ["running", running @ ("true" | "false")] => Expectation::Running(running == "true"),
        ["text", words] => Expectation::Text(words.into(), true),
        ["no", "text", words] => Expectation::Text(words.into(), false),
        ["pixel", x, y, colour] => {
            let colour = u32::from_str_radix(colour, 16)
                .map_err(|_| anyhow!("{colour:?} is not a colour such as 00FF00"))?;
            Expectation::Pixel(Point::new(number(x)?, number(y)?), colour)
        }
        ["mode", name] => Expectation::Mode(name.into()),
        ["unaided"] => Expectation::Unaided,
        ["after", generations, ref words @ ..] => {
            ensure!(
                count(generations)? <= FURTHEST,
                "`after` looks at most {FURTHEST} generations ahead"
            );
            Expectation::Cells(count(generations)?, property(words)?)
        }
        _ => Expectation::Cells(0, property(words)?),
    })
}

fn property(words: &[&str]) -> Result<Property> {
    Ok(match *words {
        ["population", ref words @ ..] => Property::Population(range(words)?),
        ["cell", x, y, state @ ("alive" | "dead")] => {
            Property::Cell(Cell::new(co_ordinate(x)?, co_ordinate(y)?), state == "alive")
        }
        ["bounds", x0, y0, x1, y1] => {
            Property::Bounds([number(x0)?, number(y0)?, number(x1)?, number(y1)?])
        }
        ["shape", cells] => Property::Shape(written_out(cells)?.cells),
        ["still", "life"] => Property::Behaviour(Behaviour::StillLife),
        ["oscillator"] => Property::Behaviour(Behaviour::Oscillator),
        ["spaceship"] => Property::Behaviour(Behaviour::Spaceship),
        ["changing"] => Property::Behaviour(Behaviour::Changing),
        _ => return Err(misuse("expect")),
    })
}

fn written_out(cells: &str) -> Result<Document> {
    const MEMORY: usize = 4 << 20;
    Ok(format::read(cells.as_bytes(), "the pattern", MEMORY)?)
}

/// A pattern of the library, one that is written out as RLE, or a file.
fn pattern(name: &str, open: Opener) -> Result<Step> {
    if let Some(position) =
        library::find(name).and_then(|found| library::all().element_offset(found))
    {
        return Ok(Step::Lifeform(position));
    }
    let given = match name.ends_with('!') {
        true => Some(written_out(name).map(|document| Given { document, name: None })),
        false => open(name),
    };
    let missing =
        || format!("no file or library pattern {name:?}; `retrolife patterns` lists the library");
    Ok(Step::Pattern(Box::new(given.with_context(missing)??)))
}

/// Takes any `shift+`, `ctrl+` and `alt+` off the front of a name.
fn modified(mut name: &str) -> (Modifiers, &str) {
    let mut modifiers = Modifiers::empty();
    while let Some((first, rest)) = name.split_once('+')
        && let Some(modifier) = Modifiers::from_name(&first.to_ascii_uppercase())
    {
        (modifiers, name) = (modifiers | modifier, rest);
    }
    (modifiers, name)
}

fn key(written: &str) -> Result<Step> {
    let (mut modifiers, name) = modified(written);
    let lower_case = name.to_ascii_lowercase();
    let function = lower_case
        .strip_prefix('f')
        .and_then(|number| number.parse().ok())
        .filter(|number| (1..=12).contains(number));
    let named = KEYS.iter().find(|(known, _)| *known == lower_case).map(|&(_, key)| key);
    let key = match (name.parse::<char>(), named.or(function.map(Key::Function))) {
        (Ok(letter), _) if modifiers.intersects(Modifiers::CTRL | Modifiers::ALT) => {
            Key::Char(letter)
        }
        (Ok(letter), _) if modifiers.contains(Modifiers::SHIFT) || letter.is_ascii_uppercase() => {
            modifiers |= Modifiers::SHIFT;
            Key::Char(letter.to_ascii_uppercase())
        }
        (Ok(character), _) if !character.is_control() => Key::Char(character),
        (_, Some(key)) => key,
        _ => {
            let names = Vec::from_iter(KEYS.iter().map(|(name, _)| *name)).join(" ");
            bail!("unknown key {written:?}; a key is one character, f1 to f12, or one of: {names}");
        }
    };
    Ok(Step::Key(key, modifiers, written.to_owned()))
}

fn mouse(stroke: Stroke, written: &str) -> Result<Step> {
    let (modifiers, name) = modified(written);
    let button = match name.to_ascii_lowercase().as_str() {
        "" => None,
        "left" => Some(Button::Left),
        "middle" => Some(Button::Middle),
        "right" => Some(Button::Right),
        _ => bail!(
            "unknown button {written:?}; a button is left, middle or right, as in shift+right"
        ),
    };
    Ok(Step::Mouse(stroke, button, modifiers))
}
