//! One line of a script, as a step.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Expectation, Output, Step, Stroke, Target};
use crate::format::library;
use crate::gfx::Point;
use crate::life::Cell;
use crate::ui::{Button, Key, Millis, Modifiers};

/// A year, which keeps every sum of times far from overflowing.
const LONGEST: Millis = 366 * 24 * 3600 * 1000;

/// Each command's forms, for the message about a line that has none of them.
const FORMS: &[&str] = &[
    "key NAME",
    "type \"TEXT\"",
    "move X Y | move cell X Y | move \"LABEL\", each optionally followed by: in MS",
    "click [BUTTON]",
    "double-click [BUTTON]",
    "press [BUTTON]",
    "release [BUTTON]",
    "wait MS",
    "mode NAME",
    "pattern NAME",
    "say \"CAPTION\"",
    "expect generation N | population N | running true|false | text \"WORDS\" | no text \"WORDS\" \
     | cell X Y alive|dead | bounds X0 Y0 X1 Y1 | pixel X Y RRGGBB | mode NAME",
    "state",
    "cells FILE",
    "screenshot [--frame] FILE.png",
    "record FILE.gif | record stop",
];

const KEYS: &[(&str, Key)] = &[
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
pub fn step(line: &str) -> Result<Option<Step>> {
    let words = shlex::split(line).context("a quotation is not closed")?;
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let Some((&command, arguments)) = words.split_first() else { return Ok(None) };
    let mouse = |stroke| mouse(stroke, arguments.first().copied().unwrap_or_default());
    Ok(Some(match (command, arguments) {
        ("key", [name]) => key(name)?,
        ("type", [text]) => {
            ensure!(!text.contains(char::is_control), "only `key` can press a key such as tab");
            Step::Type(text.to_string())
        }
        ("move", [target @ .., "in", time]) => Step::Move(self::target(target)?, millis(time)?),
        ("move", target) => Step::Move(self::target(target)?, 0),
        ("click", [] | [_]) => mouse(Stroke::Click)?,
        ("double-click", [] | [_]) => mouse(Stroke::DoubleClick)?,
        ("press", [] | [_]) => mouse(Stroke::Press)?,
        ("release", [] | [_]) => mouse(Stroke::Release)?,
        ("wait", [time]) => Step::Wait(millis(time)?),
        ("mode", [name]) => Step::Mode(name.to_string()),
        ("pattern", [name]) => Step::Pattern(
            library::find(name)
                .and_then(|found| library::all().element_offset(found))
                .with_context(|| {
                    format!("no library pattern {name:?}; `retrolife patterns` lists them")
                })?,
        ),
        ("say", [caption]) => Step::Say(caption.to_string()),
        ("expect", words) => Step::Expect(expectation(words)?),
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

fn expectation(words: &[&str]) -> Result<Expectation> {
    Ok(match *words {
        ["generation", count] => Expectation::Generation(number(count)?),
        ["population", count] => Expectation::Population(number(count)?),
        ["running", running @ ("true" | "false")] => Expectation::Running(running == "true"),
        ["text", words] => Expectation::Text(words.into(), true),
        ["no", "text", words] => Expectation::Text(words.into(), false),
        ["cell", x, y, state @ ("alive" | "dead")] => {
            Expectation::Cell(Cell::new(co_ordinate(x)?, co_ordinate(y)?), state == "alive")
        }
        ["bounds", x0, y0, x1, y1] => {
            Expectation::Bounds([number(x0)?, number(y0)?, number(x1)?, number(y1)?])
        }
        ["pixel", x, y, colour] => {
            let colour = u32::from_str_radix(colour, 16)
                .map_err(|_| anyhow!("{colour:?} is not a colour such as 00FF00"))?;
            Expectation::Pixel(Point::new(number(x)?, number(y)?), colour)
        }
        ["mode", name] => Expectation::Mode(name.into()),
        _ => return Err(misuse("expect")),
    })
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
