//! Which keys are the app's, and what they mean on any layout.

use web_sys::KeyboardEvent;

use crate::ui::{Key, Modifiers};

pub fn modifiers(shift: bool, ctrl: bool, alt: bool) -> Modifiers {
    let held = [(shift, Modifiers::SHIFT), (ctrl, Modifiers::CTRL), (alt, Modifiers::ALT)];
    held.into_iter().filter(|&(is_held, _)| is_held).map(|(_, modifier)| modifier).collect()
}

/// `None` for a key that is left to the browser. `is_typing` is whether a program wants text.
pub fn meaning(event: &KeyboardEvent, is_typing: bool) -> Option<(Key, Modifiers)> {
    let (name, held) =
        (event.key(), modifiers(event.shift_key(), event.ctrl_key(), event.alt_key()));
    let character = name.parse::<char>().ok().filter(|character| !character.is_control());
    if event.meta_key() || event.is_composing() {
        return None;
    }
    let on_keypad = keypad(&event.code()).filter(|_| !is_typing || character.is_none());
    if let Some(key) = on_keypad.or_else(|| named(&name)) {
        // Tab goes round the frame's controls, except in a dialogue box.
        return (key != Key::Tab || is_typing).then_some((key, held));
    }
    // The old key code is the only one that gives the Latin letter of a key in every layout.
    let letter = char::from_u32(event.key_code()).filter(char::is_ascii_uppercase);
    let letter =
        character.filter(char::is_ascii_alphabetic).or(letter).map(|it| it.to_ascii_lowercase());
    // Ctrl with Alt is how Windows reports AltGr, and a Mac types with Alt.
    let types_with_alt = event.get_modifier_state("AltGraph") && character.is_some() && is_typing
        || is_typing
            && event.alt_key()
            && character.is_some_and(|it| !it.is_ascii_alphabetic() && it != ' ');
    if event.ctrl_key() == event.alt_key() || types_with_alt {
        let typed =
            match (character?, letter) {
                (other, Some(letter))
                    if other.is_alphabetic() && !other.is_ascii() && !is_typing =>
                {
                    if other.is_uppercase() { letter.to_ascii_uppercase() } else { letter }
                }
                (character, _) => character,
            };
        return Some((Key::Char(typed), held & Modifiers::SHIFT));
    }
    match letter.or(character.filter(|&it| it == ' '))? {
        // No page is given Ctrl+T.
        't' if held == Modifiers::ALT => Some((Key::Char('t'), Modifiers::CTRL)),
        // Paste, and the browser's tools.
        'v' if event.ctrl_key() => None,
        _ if held.contains(Modifiers::CTRL | Modifiers::SHIFT) => None,
        letter => Some((Key::Char(letter), held)),
    }
}

fn keypad(code: &str) -> Option<Key> {
    Some(match code.strip_prefix("Numpad")? {
        "0" => Key::Insert,
        "1" => Key::End,
        "2" => Key::Down,
        "3" => Key::PageDown,
        "4" => Key::Left,
        "5" => Key::Keypad5,
        "6" => Key::Right,
        "7" => Key::Home,
        "8" => Key::Up,
        "9" => Key::PageUp,
        "Decimal" => Key::Delete,
        _ => return None,
    })
}

fn named(name: &str) -> Option<Key> {
    Some(match name {
        "Enter" => Key::Enter,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "Insert" => Key::Insert,
        "Delete" => Key::Delete,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        _ => {
            Key::Function(name.strip_prefix('F')?.parse().ok().filter(|it| (1..=12).contains(it))?)
        }
    })
}
