//! The keyboard. Virtual keys follow the layout, and one in another alphabet has QWERTY's letters.

use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallNextHookEx, GetForegroundWindow, HC_ACTION, KBDLLHOOKSTRUCT, LLKHF_ALTDOWN,
    SetWindowsHookExW, WH_KEYBOARD_LL,
};

use crate::host::native::keyboard::{Name, Press};
use crate::ui::{Key, Modifiers};

/// The modifiers as they were when the message in hand was sent.
pub fn modifiers() -> Modifiers {
    let keys =
        [(VK_SHIFT, Modifiers::SHIFT), (VK_CONTROL, Modifiers::CTRL), (VK_MENU, Modifiers::ALT)];
    let is_down = |key: VIRTUAL_KEY| unsafe { GetKeyState(key.into()) } < 0;
    keys.into_iter().filter(|&(key, _)| is_down(key)).map(|(_, modifier)| modifier).collect()
}

/// Takes the two arguments of a message about a key.
pub fn press(key: WPARAM, details: LPARAM) -> Press {
    // AltGr arrives as Ctrl with Alt, and those two are also how people type without it.
    let alt_graph = Modifiers::CTRL | Modifiers::ALT;
    let has_alt_graph = modifiers().contains(alt_graph);
    let modifiers = if has_alt_graph { modifiers() - alt_graph } else { modifiers() };
    // Text from an on-screen keyboard has no place, and the keypad's keys have two names each.
    let place = (details >> 16) as u32 & 0x1FF;
    let code = match key as VIRTUAL_KEY {
        // With both Shifts down, only the last to come up is reported.
        VK_SHIFT => 0x200 + key as u32,
        _ if place == 0 => 0x200 + key as u32,
        _ => place,
    };
    Press { code, name: name(key as VIRTUAL_KEY), modifiers, has_alt_graph }
}

fn name(key: VIRTUAL_KEY) -> Name {
    Name::Key(match key {
        VK_A..=VK_Z | VK_SPACE => return Name::Letter(char::from(key as u8).to_ascii_lowercase()),
        VK_SHIFT => return Name::Modifier(Modifiers::SHIFT),
        VK_CONTROL => return Name::Modifier(Modifiers::CTRL),
        VK_MENU => return Name::Modifier(Modifiers::ALT),
        VK_F1..=VK_F12 => Key::Function((key - VK_F1 + 1) as u8),
        VK_RETURN => Key::Enter,
        VK_ESCAPE => Key::Escape,
        VK_TAB => Key::Tab,
        VK_BACK => Key::Backspace,
        VK_INSERT | VK_NUMPAD0 => Key::Insert,
        VK_DELETE | VK_DECIMAL => Key::Delete,
        VK_HOME | VK_NUMPAD7 => Key::Home,
        VK_END | VK_NUMPAD1 => Key::End,
        VK_PRIOR | VK_NUMPAD9 => Key::PageUp,
        VK_NEXT | VK_NUMPAD3 => Key::PageDown,
        VK_UP | VK_NUMPAD8 => Key::Up,
        VK_DOWN | VK_NUMPAD2 => Key::Down,
        VK_LEFT | VK_NUMPAD4 => Key::Left,
        VK_RIGHT | VK_NUMPAD6 => Key::Right,
        VK_CLEAR | VK_NUMPAD5 => Key::Keypad5,
        _ => return Name::Other,
    })
}

/// Keeps the Windows keys, Alt+Tab, Alt+Esc and Ctrl+Esc from the shell while the window is in
/// front, until the process ends.
pub fn keep_shortcuts() {
    unsafe { SetWindowsHookExW(WH_KEYBOARD_LL, Some(hook), GetModuleHandleW(null()), 0) };
}

unsafe extern "system" fn hook(code: i32, kind: WPARAM, event: LPARAM) -> LRESULT {
    if code == HC_ACTION as i32 && unsafe { GetActiveWindow() == GetForegroundWindow() } {
        // SAFETY: with this code, Windows passes a pointer to that structure.
        let event = unsafe { &*(event as *const KBDLLHOOKSTRUCT) };
        let has_alt = event.flags & LLKHF_ALTDOWN != 0;
        let is_shortcut = match event.vkCode as VIRTUAL_KEY {
            VK_LWIN | VK_RWIN | VK_SNAPSHOT | VK_SLEEP | VK_BROWSER_BACK..=VK_LAUNCH_APP2 => true,
            VK_TAB => has_alt,
            VK_ESCAPE => has_alt || unsafe { GetAsyncKeyState(VK_CONTROL.into()) } < 0,
            _ => false,
        };
        if is_shortcut {
            return 1;
        }
    }
    unsafe { CallNextHookEx(null_mut(), code, kind, event) }
}
