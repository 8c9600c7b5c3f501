//! Moving through a scene's entries with the keyboard.

use super::{Command, Scene};
use crate::ui::Key;

/// The entry that a key moves to: the next, the last, the nearest above or below, or the next that starts
/// with a letter.
pub fn next_focus(scene: &Scene, focus: Option<Command>, key: Key) -> Option<Command> {
    let entries: Vec<_> = scene.controls.iter().filter(|placed| placed.is_entry).collect();
    let position = entries.iter().position(|entry| Some(entry.control.command) == focus);
    let after = position.map_or(0, |position| position + 1);
    let mut onwards = entries.iter().cycle().skip(after).take(entries.len());
    let found = match (key, key.direction(), position) {
        (Key::Char(letter), ..) => onwards.find(|entry| {
            entry.control.label.to_lowercase().starts_with(&letter.to_lowercase().to_string())
        }),
        (Key::Tab | Key::Right, ..) | (_, Some(_), None) => onwards.next(),
        (Key::Left, ..) => onwards.nth(entries.len().saturating_sub(2)),
        (_, Some((dx, dy)), Some(position)) => {
            let from = entries[position].rect.centre();
            let distance = |to: crate::gfx::WindowPoint| {
                let by = to - from;
                let (along, across) = (by.x * dx + by.y * dy, (by.x * dy + by.y * dx).abs());
                (along > 0).then_some(along + 4 * across)
            };
            let ahead = onwards.filter_map(|entry| Some((distance(entry.rect.centre())?, entry)));
            ahead.min_by_key(|&(distance, _)| distance).map(|(_, entry)| entry)
        }
        _ => None,
    };
    found.map(|entry| entry.control.command)
}
