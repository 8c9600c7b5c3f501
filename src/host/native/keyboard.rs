//! Key strokes from minifb's callbacks, which unlike its polling lose none.
//!
//! Commands and navigation come from keys, and text from characters, since a key says nothing of
//! case and some layouts' digits have no key at all.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use minifb::{InputCallback, Key as Physical};

use crate::ui::{Key, Modifiers};

/// How long staff must hold Ctrl+Shift+Q to leave the kiosk.
const STAFF_HOLD: Duration = Duration::from_secs(3);

/// One press of a key.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    /// What it means as a command.
    key: Option<Key>,
    /// What it typed.
    character: Option<char>,
    pub modifiers: Modifiers,
    pub is_repeat: bool,
}

impl Stroke {
    /// The keypad gives both a character and a key, and is for digits only while text is wanted.
    pub fn meaning(self, is_typing: bool) -> Option<Key> {
        let character = self.character.map(Key::Char);
        if is_typing { character.or(self.key) } else { self.key.or(character) }
    }
}

#[derive(Default)]
struct State {
    down: Vec<(Physical, Instant)>,
    strokes: VecDeque<Stroke>,
    /// Whether the last stroke's key is still waiting for its character.
    is_open: bool,
    /// The last key to go down, until any key comes up.
    last_down: Option<Physical>,
}

impl State {
    fn since(&self, keys: &[Physical]) -> Option<Instant> {
        self.down.iter().find(|(key, _)| keys.contains(key)).map(|&(_, since)| since)
    }

    fn modifiers(&self) -> Modifiers {
        MODIFIERS
            .iter()
            .filter(|(_, keys)| self.since(keys).is_some())
            .map(|&(modifier, _)| modifier)
            .collect()
    }

    /// Whether letters are commands. Ctrl with Alt is how Windows reports AltGr, which types.
    fn is_commanding(&self) -> bool {
        self.modifiers().contains(Modifiers::CTRL) != self.modifiers().contains(Modifiers::ALT)
    }
}

const MODIFIERS: [(Modifiers, [Physical; 2]); 3] = [
    (Modifiers::SHIFT, [Physical::LeftShift, Physical::RightShift]),
    (Modifiers::CTRL, [Physical::LeftCtrl, Physical::RightCtrl]),
    (Modifiers::ALT, [Physical::LeftAlt, Physical::RightAlt]),
];

/// Clones share their state, so the window can have one as its callback.
#[derive(Clone, Default)]
pub struct Keyboard(Rc<RefCell<State>>);

impl Keyboard {
    pub fn next_stroke(&self) -> Option<Stroke> {
        let mut state = self.0.borrow_mut();
        state.is_open = false;
        state.strokes.pop_front()
    }

    #[cfg(not(all(unix, not(target_os = "macos"))))]
    pub fn modifiers(&self) -> Modifiers {
        self.0.borrow().modifiers()
    }

    /// Forgets what is held, since its release will go to another window.
    pub fn release_all(&self) {
        let mut state = self.0.borrow_mut();
        (state.down, state.last_down) = Default::default();
    }

    pub fn staff_chord_is_held(&self) -> bool {
        let state = self.0.borrow();
        let chord: [&[Physical]; 3] = [&MODIFIERS[0].1, &MODIFIERS[1].1, &[Physical::Q]];
        // A forearm across the keyboard holds other keys too.
        state.down.len() == chord.len()
            && chord
                .iter()
                .all(|keys| state.since(keys).is_some_and(|since| since.elapsed() >= STAFF_HOLD))
    }
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        let mut state = self.0.borrow_mut();
        // macOS sends its function keys as characters from this private range.
        let is_text = |character: &char| {
            !character.is_control() && !('\u{F700}'..='\u{F8FF}').contains(character)
        };
        let Some(character) =
            char::from_u32(code).filter(is_text).filter(|_| !state.is_commanding())
        else {
            return;
        };
        let (modifiers, was_open) =
            (state.modifiers() & Modifiers::SHIFT, std::mem::take(&mut state.is_open));
        match state.strokes.back_mut().filter(|_| was_open) {
            Some(stroke) => (stroke.character, stroke.modifiers) = (Some(character), modifiers),
            None => state.strokes.push_back(Stroke {
                key: None,
                character: Some(character),
                modifiers,
                is_repeat: false,
            }),
        }
    }

    fn set_key_state(&mut self, physical: Physical, is_down: bool) {
        let mut state = self.0.borrow_mut();
        state.is_open = is_down;
        let previous = std::mem::replace(&mut state.last_down, is_down.then_some(physical));
        if !is_down {
            if physical == Physical::LeftAlt && previous == Some(physical) && state.down.len() == 1
            {
                let (key, modifiers) = (Some(Key::Alt), Modifiers::empty());
                state.strokes.push_back(Stroke {
                    key,
                    character: None,
                    modifiers,
                    is_repeat: false,
                });
            }
            return state.down.retain(|&(key, _)| key != physical);
        }
        let is_repeat = state.since(&[physical]).is_some();
        if !is_repeat {
            state.down.push((physical, Instant::now()));
        }
        let key = named(physical).or(letter(physical).filter(|_| state.is_commanding()));
        let stroke = Stroke { key, character: None, modifiers: state.modifiers(), is_repeat };
        state.strokes.push_back(stroke);
    }
}

fn letter(physical: Physical) -> Option<Key> {
    let place = (physical as u8).checked_sub(Physical::A as u8).filter(|&place| place < 26);
    place
        .map(|place| char::from(b'a' + place))
        .or((physical == Physical::Space).then_some(' '))
        .map(Key::Char)
}

fn named(physical: Physical) -> Option<Key> {
    let function = (physical as u8).checked_sub(Physical::F1 as u8).filter(|&place| place < 12);
    Some(match physical {
        Physical::Enter | Physical::NumPadEnter => Key::Enter,
        Physical::Escape => Key::Escape,
        Physical::Tab => Key::Tab,
        Physical::Backspace => Key::Backspace,
        Physical::Insert | Physical::NumPad0 => Key::Insert,
        Physical::Delete | Physical::NumPadDot => Key::Delete,
        Physical::Home | Physical::NumPad7 => Key::Home,
        Physical::End | Physical::NumPad1 => Key::End,
        Physical::PageUp | Physical::NumPad9 => Key::PageUp,
        Physical::PageDown | Physical::NumPad3 => Key::PageDown,
        Physical::Up | Physical::NumPad8 => Key::Up,
        Physical::Down | Physical::NumPad2 => Key::Down,
        Physical::Left | Physical::NumPad4 => Key::Left,
        Physical::Right | Physical::NumPad6 => Key::Right,
        Physical::NumPad5 => Key::Keypad5,
        _ => Key::Function(function? + 1),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What comes of holding some keys and then getting a character.
    fn meanings(held: &[Physical], character: char, is_typing: bool) -> Vec<Key> {
        let mut keyboard = Keyboard::default();
        held.iter().for_each(|&key| keyboard.set_key_state(key, true));
        keyboard.add_char(character.into());
        std::iter::from_fn(|| keyboard.next_stroke())
            .filter_map(|stroke| stroke.meaning(is_typing))
            .collect()
    }

    #[test]
    fn commands_come_from_keys_and_text_from_characters() {
        assert_eq!(meanings(&[Physical::LeftCtrl, Physical::M], '\r', false), [Key::Char('m')]);
        assert_eq!(meanings(&[Physical::Enter], '\r', true), [Key::Enter]);
        assert_eq!(meanings(&[Physical::LeftShift, Physical::G], 'G', false), [Key::Char('G')]);
        assert_eq!(meanings(&[], 'é', true), [Key::Char('é')]);
        assert_eq!(
            meanings(&[Physical::LeftCtrl, Physical::RightAlt, Physical::Q], '@', true),
            [Key::Char('@')]
        );
        assert_eq!(meanings(&[Physical::F12], '\u{F70F}', false), [Key::Function(12)]);
    }

    #[test]
    fn alt_is_a_key_only_when_it_is_let_go_alone() {
        for (between, expected) in [(None, Key::Alt), (Some(Physical::R), Key::Char('r'))] {
            let mut keyboard = Keyboard::default();
            keyboard.set_key_state(Physical::LeftAlt, true);
            for (key, is_down) in between.into_iter().flat_map(|key| [(key, true), (key, false)]) {
                keyboard.set_key_state(key, is_down);
            }
            keyboard.set_key_state(Physical::LeftAlt, false);
            let strokes = std::iter::from_fn(|| keyboard.next_stroke());
            assert_eq!(Vec::from_iter(strokes.filter_map(|it| it.meaning(false))), [expected]);
        }
    }

    #[test]
    fn the_keypad_navigates_unless_text_is_wanted() {
        assert_eq!(meanings(&[Physical::NumPad4], '4', false), [Key::Left]);
        assert_eq!(meanings(&[Physical::NumPad4], '4', true), [Key::Char('4')]);
    }
}
