//! Writing lines of a script.

use super::parse::KEYS;
use crate::format::{self, Document, Format};
use crate::frame::Context;
use crate::gfx::Canvas;
use crate::ui::{Button, Key, Modifiers};
use crate::workspace::ScreenPoint;

/// A word as one argument, whatever is in it.
pub fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}

fn with_modifiers(modifiers: Modifiers, name: &str) -> String {
    modifiers
        .iter_names()
        .map(|(held, _)| held.to_lowercase() + "+")
        .chain([name.to_owned()])
        .collect()
}

/// `None` for a key that scripts have no name for.
pub fn key(key: Key, modifiers: Modifiers) -> Option<String> {
    let is_command = modifiers.intersects(Modifiers::CTRL | Modifiers::ALT);
    let name = match (key, KEYS.iter().find(|(_, own)| *own == key)) {
        (_, Some((name, _))) => with_modifiers(modifiers, name),
        (Key::Function(number), _) => with_modifiers(modifiers, &format!("f{number}")),
        (Key::Char(letter), _) if is_command => with_modifiers(modifiers, &letter.to_string()),
        (Key::Char(letter), _) if !letter.is_control() => letter.to_string(),
        _ => return None,
    };
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || letter == '+');
    Some(format!("key {}", if is_plain { name } else { quoted(&name) }))
}

/// A `click`, a `press` or a `release`.
pub fn mouse(stroke: &str, button: Button, modifiers: Modifiers, is_second: bool) -> String {
    let name = with_modifiers(modifiers, &format!("{button:?}").to_lowercase());
    let words =
        [stroke, if name == "left" { "" } else { &name }, if is_second { "again" } else { "" }];
    Vec::from_iter(words.into_iter().filter(|word| !word.is_empty())).join(" ")
}

/// A `move` to a place on the screen: by the label of a button or a menu item there, or else by
/// the cell there, or else by its pixel.
pub fn move_to(at: ScreenPoint, context: &Context) -> Option<String> {
    let program = context.workspace.program()?;
    let (pixel, legend) =
        (at.pixel(program.screen()), Canvas::legend_of(|canvas| program.draw(canvas, None)));
    let control = legend.controls.iter().rfind(|(rect, _)| rect.contains(pixel));
    // On what is dragged, the very pixel matters.
    let is_dragged = |label: &str| {
        context.workspace.is_button_down()
            || ["thumb", "bar"].iter().any(|end| label.ends_with(end))
    };
    let label =
        control.filter(|(rect, label)| legend.control(label) == Some(*rect) && !is_dragged(label));
    let cell = program.explain(pixel).map(|explanation| explanation.cell).filter(|&cell| {
        control.is_none() && program.locate(cell).is_some_and(|middle| middle.distance(pixel) <= 16)
    });
    Some(match (label, cell) {
        (Some((_, label)), _) => format!("move {}", quoted(label)),
        (None, Some(cell)) => format!("move cell {} {}", cell.x, cell.y),
        (None, None) => format!("move {} {}", pixel.x, pixel.y),
    })
}

/// A `pattern` with its cells written out. `None` if there are too many for a line.
pub fn pattern(document: &Document) -> Option<String> {
    const MOST_CELLS: u64 = 100_000;
    let bare = Document {
        cells: document.cells.clone(),
        rule: document.rule,
        grid: document.grid,
        ..Document::default()
    };
    let mut text = Vec::new();
    (bare.cells.population() <= MOST_CELLS)
        .then(|| format::write(&bare, Format::Rle, &mut text))?
        .ok()?;
    let text = String::from_utf8(text).ok()?;
    let (header, runs) = text.split_once('\n')?;
    let runs = runs.replace('\n', "");
    let is_usual = bare.rule_on_grid() == Default::default();
    Some(format!("pattern {}", quoted(&if is_usual { runs } else { format!("{header} {runs}") })))
}
