//! The window procedure, which turns messages into happenings.

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{ScreenToClient, ValidateRect};
use windows_sys::Win32::UI::Controls::WM_MOUSELEAVE;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    ReleaseCapture, SetCapture, TME_LEAVE, TRACKMOUSEEVENT, TrackMouseEvent,
};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::{keys, placing};
use crate::frame::LEAST_SIZE;
use crate::gfx::WindowPoint;
use crate::host::native::Happening;
use crate::host::native::keyboard::Name;
use crate::ui::{Action, Button, Key, Modifiers};

thread_local! {
    static REPORTS: RefCell<Vec<Happening>> = const { RefCell::new(Vec::new()) };
    /// The mouse buttons that are down, a bit for each.
    static BUTTONS: Cell<u8> = const { Cell::new(0) };
    /// How far each wheel has turned short of a notch, as a touch pad's does.
    static TURNED: Cell<(i32, i32)> = const { Cell::new((0, 0)) };
    /// The first half of a character that takes two messages.
    static SURROGATE: Cell<Option<u16>> = const { Cell::new(None) };
}

fn report(happening: Happening) {
    REPORTS.with_borrow_mut(|reports| reports.push(happening));
}

pub fn has_reports() -> bool {
    REPORTS.with_borrow(|reports| !reports.is_empty())
}

pub fn take_reports() -> Vec<Happening> {
    REPORTS.take()
}

pub fn report_density(dots_per_inch: u32) {
    report(Happening::Density(dots_per_inch.max(96) as f32 / 96.0));
}

pub fn report_settings() {
    let mut animates = 1;
    unsafe { SystemParametersInfoW(SPI_GETCLIENTAREAANIMATION, 0, (&raw mut animates).cast(), 0) };
    report(Happening::ReducedMotion(animates == 0));
}

pub unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _id: usize,
    is_kiosk: usize,
) -> LRESULT {
    let (is_kiosk, pass_on) =
        (is_kiosk != 0, || unsafe { DefSubclassProc(window, message, first, second) });
    match message {
        WM_KEYDOWN | WM_SYSKEYDOWN => match keys::press(first, second) {
            press
                if !is_kiosk
                    && (press.name, press.modifiers)
                        == (Name::Key(Key::Function(4)), Modifiers::ALT) =>
            {
                report(Happening::CloseAsked);
            }
            press => report(Happening::KeyDown(press)),
        },
        WM_KEYUP | WM_SYSKEYUP => report(Happening::KeyUp(keys::press(first, second).code)),
        WM_CHAR | WM_SYSCHAR => typed(first as u16),

        WM_MOUSEMOVE => moved(window, point(second)),
        WM_MOUSELEAVE if BUTTONS.get() == 0 => pointer(Action::Move, WindowPoint::new(-999, -999)),
        WM_LBUTTONDOWN => press(window, Button::Left, point(second)),
        WM_MBUTTONDOWN => press(window, Button::Middle, point(second)),
        WM_RBUTTONDOWN => press(window, Button::Right, point(second)),
        WM_LBUTTONUP => release(Button::Left, point(second)),
        WM_MBUTTONUP => release(Button::Middle, point(second)),
        WM_RBUTTONUP => release(Button::Right, point(second)),
        WM_MOUSEWHEEL => turn(in_window(window, second), 0, high(first)),
        WM_MOUSEHWHEEL => turn(in_window(window, second), high(first), 0),
        WM_POINTERDOWN => touch(first, Action::Press(Button::Left), in_window(window, second)),
        WM_POINTERUPDATE if high(first) as u32 & POINTER_MESSAGE_FLAG_INCONTACT != 0 => {
            touch(first, Action::Move, in_window(window, second));
        }
        WM_POINTERUP => touch(first, Action::Release(Button::Left), in_window(window, second)),
        WM_CAPTURECHANGED if BUTTONS.take() != 0 => report(Happening::Blurred),
        WM_POINTERCAPTURECHANGED => report(Happening::Blurred),
        WM_KILLFOCUS => {
            report(Happening::Blurred);
            return pass_on();
        }
        // The app draws its own pointer, but not on the title bar or the border.
        WM_SETCURSOR if second as u32 & 0xFFFF == HTCLIENT => {
            unsafe { SetCursor(null_mut()) };
            return 1;
        }
        WM_DROPFILES => dropped(first as HDROP),

        WM_PAINT => {
            unsafe { ValidateRect(window, null()) };
            report(Happening::Exposed);
        }
        WM_GETMINMAXINFO => {
            // SAFETY: this message comes with a pointer to that structure.
            let limits = unsafe { &mut *(second as *mut MINMAXINFO) };
            limits.ptMinTrackSize = POINT { x: LEAST_SIZE.0, y: LEAST_SIZE.1 };
        }
        WM_DPICHANGED => {
            // SAFETY: this message comes with a pointer to the place that Windows suggests.
            placing::put(window, placing::rect(unsafe { *(second as *const RECT) }));
            report_density(high(first) as u32);
        }
        // Under Wine, late news of an earlier size would undo full screen.
        WM_WINDOWPOSCHANGED => {
            pass_on();
            placing::refit(window);
        }
        WM_DISPLAYCHANGE => placing::refit(window),
        WM_SETTINGCHANGE => report_settings(),
        WM_SYSCOMMAND if is_kiosk => {}
        // Passed on, this would destroy even a kiosk's window.
        WM_CLOSE => report(Happening::CloseAsked),
        // The process may be ended as soon as it has answered the message after this one.
        WM_QUERYENDSESSION => {
            report(Happening::Ending);
            return 1;
        }
        _ => return pass_on(),
    }
    0
}

fn high(argument: WPARAM) -> i32 {
    i32::from((argument >> 16) as i16)
}

fn point(argument: LPARAM) -> WindowPoint {
    WindowPoint::new(i32::from(argument as i16), high(argument as WPARAM))
}

/// Takes a point that is measured from the screen's corner.
fn in_window(window: HWND, argument: LPARAM) -> WindowPoint {
    let mut at = POINT { x: point(argument).x, y: point(argument).y };
    unsafe { ScreenToClient(window, &mut at) };
    WindowPoint::new(at.x, at.y)
}

fn typed(unit: u16) {
    match char::decode_utf16(SURROGATE.take().into_iter().chain([unit])).last() {
        Some(Ok(character)) => report(Happening::Typed(character)),
        _ => SURROGATE.set(Some(unit)),
    }
}

fn pointer(action: Action, at: WindowPoint) {
    report(Happening::Pointer(action, at, keys::modifiers()));
}

fn touch(argument: WPARAM, action: Action, at: WindowPoint) {
    report(Happening::Touch(argument as u32 & 0xFFFF, action, at, keys::modifiers()));
}

fn moved(window: HWND, at: WindowPoint) {
    let mut request = TRACKMOUSEEVENT {
        cbSize: size_of::<TRACKMOUSEEVENT>() as u32,
        dwFlags: TME_LEAVE,
        hwndTrack: window,
        dwHoverTime: 0,
    };
    unsafe { TrackMouseEvent(&mut request) };
    pointer(Action::Move, at);
}

/// The mouse is captured so that a release outside the window is heard.
fn press(window: HWND, button: Button, at: WindowPoint) {
    if BUTTONS.get() == 0 {
        unsafe { SetCapture(window) };
    }
    BUTTONS.set(BUTTONS.get() | 1 << button as u8);
    pointer(Action::Press(button), at);
}

fn release(button: Button, at: WindowPoint) {
    pointer(Action::Release(button), at);
    BUTTONS.set(BUTTONS.get() & !(1 << button as u8));
    if BUTTONS.get() == 0 {
        unsafe { ReleaseCapture() };
    }
}

fn turn(at: WindowPoint, across: i32, away: i32) {
    let (across, away, notch) =
        (TURNED.get().0 + across, TURNED.get().1 + away, WHEEL_DELTA as i32);
    TURNED.set((across % notch, away % notch));
    let notches = (across / notch, away / notch);
    if notches != (0, 0) {
        report(Happening::wheel(at, notches, keys::modifiers()));
    }
}

/// Of several files, the first is taken.
fn dropped(files: HDROP) {
    let mut name = vec![0; 1 << 15];
    let length = unsafe { DragQueryFileW(files, 0, name.as_mut_ptr(), name.len() as u32) };
    unsafe { DragFinish(files) };
    report(Happening::Dropped(OsString::from_wide(&name[..length as usize]).into()));
}
