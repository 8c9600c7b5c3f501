//! Turning a desktop's keys and characters into strokes.
//!
//! Commands and navigation come from keys, and text from characters, since a key says nothing of
//! case and some layouts' digits have no key at all.

use std::time::{Duration, Instant};

use crate::ui::{Key, Modifiers};

/// How long staff must hold Ctrl+Shift+Q to leave the kiosk.
const STAFF_HOLD: Duration = Duration::from_secs(3);

/// What a key is for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Name {
    Key(Key),
    /// A letter from a to z, or a space. A layout in another alphabet has them where QWERTY does.
    Letter(char),
    Modifier(Modifiers),
    Other,
}

/// A key going down.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    /// Any number that no other key has.
    pub code: u32,
    pub name: Name,
    pub modifiers: Modifiers,
    /// Whether AltGr or Option is down, which give a key another character.
    pub has_alt_graph: bool,
}

/// One press of a key, as the app is to hear of it.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    /// What it means as a command.
    key: Option<Key>,
    /// What it typed.
    character: Option<char>,
    modifiers: Modifiers,
    pub is_repeat: bool,
}

impl Stroke {
    fn new(press: Press, typed: Option<char>, is_repeat: bool) -> Self {
        let Press { name, modifiers, has_alt_graph, .. } = press;
        let is_command = modifiers.intersects(Modifiers::CTRL | Modifiers::ALT);
        // macOS types its function keys as characters from this private range.
        let typed = typed.filter(|c| !c.is_control() && !('\u{F700}'..='\u{F8FF}').contains(c));
        let is_latin = |c: char| c == ' ' || c.is_alphabetic() && c < '\u{250}';
        let key = match (name, typed) {
            (Name::Key(key), _) => Some(key),
            (_, Some(c)) if is_command && c.is_ascii_alphabetic() => {
                Some(Key::Char(c.to_ascii_lowercase()))
            }
            (Name::Letter(letter), _) if is_command => Some(Key::Char(letter)),
            (Name::Letter(letter), Some(c)) if !is_latin(c) && !has_alt_graph => {
                let is_capital = c.is_uppercase() || modifiers.contains(Modifiers::SHIFT);
                Some(Key::Char(if is_capital { letter.to_ascii_uppercase() } else { letter }))
            }
            _ => None,
        };
        let character = typed.filter(|_| !is_command || has_alt_graph);
        Self { key, character, modifiers, is_repeat }
    }

    /// The keypad, and a letter of another alphabet, are text only while text is wanted.
    pub fn meaning(self, is_typing: bool) -> Option<(Key, Modifiers)> {
        let command = self.key.map(|key| (key, self.modifiers));
        let text = self.character.map(|c| (Key::Char(c), self.modifiers & Modifiers::SHIFT));
        if is_typing { text.or(command) } else { command.or(text) }
    }
}

#[derive(Default)]
pub struct Keyboard {
    /// The keys that are down, each with when it went down, oldest first.
    down: Vec<(Press, Instant)>,
    /// The last press, and whether it was a repeat.
    last: Option<(Press, bool)>,
    /// Whether Alt is down, and nothing else has been pressed with it.
    is_alt_alone: bool,
}

impl Keyboard {
    pub fn press(&mut self, press: Press, typed: Option<char>, now: Instant) -> Stroke {
        let is_repeat = self.down.iter().any(|(held, _)| held.code == press.code);
        if !is_repeat {
            self.is_alt_alone =
                press.name == Name::Modifier(Modifiers::ALT) && self.down.is_empty();
            self.down.push((press, now));
        }
        self.last = Some((press, is_repeat));
        Stroke::new(press, typed, is_repeat)
    }

    /// A character that came apart from its key, as one does through an input method.
    pub fn typed(&self, character: char) -> Option<Stroke> {
        let (press, is_repeat) = self.last?;
        let had_meaning = Stroke::new(press, None, is_repeat).key.is_some();
        (!had_meaning).then(|| Stroke::new(press, Some(character), is_repeat))
    }

    /// Alt is a stroke of its own when it is pressed and let go alone.
    pub fn release(&mut self, code: u32) -> Option<Stroke> {
        self.down.remove(self.down.iter().position(|(held, _)| held.code == code)?);
        std::mem::take(&mut self.is_alt_alone).then_some(Stroke {
            key: Some(Key::Alt),
            character: None,
            modifiers: Modifiers::empty(),
            is_repeat: false,
        })
    }

    /// Notes that a button or the wheel was used, so that Alt was not alone.
    pub fn interrupt(&mut self) {
        self.is_alt_alone = false;
    }

    /// Forgets what is held, since its release will go to another window.
    pub fn release_all(&mut self) {
        self.down.clear();
    }

    pub fn staff_chord_is_held(&self, now: Instant) -> bool {
        let chord =
            [Name::Modifier(Modifiers::CTRL), Name::Modifier(Modifiers::SHIFT), Name::Letter('q')];
        let since = |name| self.down.iter().find(|(held, _)| held.name == name).map(|held| held.1);
        let [Some(a), Some(b), Some(c)] = chord.map(since) else { return false };
        let whole = a.max(b).max(c);
        // A forearm across the keyboard holds other keys too. One down for long before is stuck.
        let is_stray = |(held, since): &(Press, Instant)| {
            !chord.contains(&held.name) && *since + STAFF_HOLD > whole
        };
        now >= whole + STAFF_HOLD && !self.down.iter().any(is_stray)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NONE: Modifiers = Modifiers::empty();

    fn press(code: u32, name: Name) -> Press {
        Press { code, name, modifiers: NONE, has_alt_graph: false }
    }

    /// What a key means as a command, and while text is wanted.
    fn meanings(name: Name, modifiers: Modifiers, typed: char) -> [Option<Key>; 2] {
        let stroke = Stroke::new(Press { modifiers, ..press(0, name) }, Some(typed), false);
        [false, true].map(|is_typing| Some(stroke.meaning(is_typing)?.0))
    }

    fn letters(command: char, text: char) -> [Option<Key>; 2] {
        [command, text].map(|c| Some(Key::Char(c)))
    }

    #[test]
    fn commands_come_from_keys_and_text_from_characters() {
        assert_eq!(meanings(Name::Letter('m'), Modifiers::CTRL, '\r'), letters('m', 'm'));
        assert_eq!(meanings(Name::Key(Key::Enter), NONE, '\r'), [Some(Key::Enter); 2]);
        assert_eq!(meanings(Name::Letter('g'), Modifiers::SHIFT, 'G'), letters('G', 'G'));
        assert_eq!(meanings(Name::Letter('e'), NONE, 'é'), letters('é', 'é'));
        assert_eq!(meanings(Name::Other, Modifiers::ALT, '1'), [None; 2]);
        let f12 = Key::Function(12);
        assert_eq!(meanings(Name::Key(f12), NONE, '\u{F70F}'), [Some(f12); 2]);
        // macOS names a key by its place, so on AZERTY only the character is right.
        assert_eq!(meanings(Name::Letter('q'), Modifiers::CTRL, 'a'), letters('a', 'a'));
    }

    #[test]
    fn the_keypad_and_other_alphabets_command_unless_text_is_wanted() {
        assert_eq!(
            meanings(Name::Key(Key::Left), NONE, '4'),
            [Key::Left, Key::Char('4')].map(Some)
        );
        assert_eq!(meanings(Name::Letter('g'), NONE, 'п'), letters('g', 'п'));
        assert_eq!(meanings(Name::Letter('g'), NONE, 'Γ'), letters('G', 'Γ'));
        assert_eq!(meanings(Name::Letter('q'), NONE, ';'), letters('q', ';'));
    }

    #[test]
    fn alt_graph_types_and_option_also_commands() {
        let q = Press { has_alt_graph: true, ..press(0, Name::Letter('q')) };
        assert_eq!(Stroke::new(q, Some('@'), false).meaning(false), Some((Key::Char('@'), NONE)));
        let option = Stroke::new(Press { modifiers: Modifiers::ALT, ..q }, Some('œ'), false);
        assert_eq!(option.meaning(true), Some((Key::Char('œ'), NONE)));
        assert_eq!(option.meaning(false), Some((Key::Char('q'), Modifiers::ALT)));
    }

    #[test]
    fn a_character_that_comes_late_is_taken_once() {
        let mut keyboard = Keyboard::default();
        keyboard.press(press(1, Name::Letter('r')), None, Instant::now());
        assert_eq!(keyboard.typed('r').unwrap().meaning(true), Some((Key::Char('r'), NONE)));
        let command = Press { modifiers: Modifiers::ALT, ..press(1, Name::Letter('r')) };
        keyboard.press(command, None, Instant::now());
        assert!(keyboard.typed('r').is_none());
    }

    #[test]
    fn alt_is_a_key_only_when_it_is_let_go_alone() {
        let alt_with = |between: fn(&mut Keyboard)| {
            let mut keyboard = Keyboard::default();
            keyboard.press(press(1, Name::Modifier(Modifiers::ALT)), None, Instant::now());
            between(&mut keyboard);
            keyboard.release(1).and_then(|stroke| stroke.meaning(false))
        };
        assert_eq!(alt_with(|_| {}), Some((Key::Alt, NONE)));
        assert_eq!(alt_with(|it| _ = it.press(press(2, Name::Other), None, Instant::now())), None);
        assert_eq!(alt_with(Keyboard::interrupt), None);
        assert_eq!(alt_with(Keyboard::release_all), None);
    }

    #[test]
    fn the_staff_chord_works_despite_a_stuck_key_but_not_under_a_forearm() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        for (other_since, is_held) in [(0, true), (9, false)] {
            let mut keyboard = Keyboard::default();
            keyboard.press(press(0, Name::Other), None, at(other_since));
            keyboard.press(press(1, Name::Modifier(Modifiers::CTRL)), None, at(10));
            keyboard.press(press(2, Name::Modifier(Modifiers::SHIFT)), None, at(10));
            keyboard.press(press(3, Name::Letter('q')), None, at(10));
            assert!(!keyboard.staff_chord_is_held(at(12)));
            assert_eq!(keyboard.staff_chord_is_held(at(13)), is_held);
        }
    }
}
