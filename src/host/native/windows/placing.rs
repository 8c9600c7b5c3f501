//! Where the window is, and full screen.

use std::cell::Cell;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTOPRIMARY, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GWL_STYLE, GetWindowLongW, GetWindowPlacement, GetWindowRect, HWND_NOTOPMOST, HWND_TOPMOST,
    SWP_FRAMECHANGED, SWP_NOACTIVATE, SWP_NOMOVE, SWP_NOSIZE, SWP_NOZORDER, SetWindowLongW,
    SetWindowPlacement, SetWindowPos, WINDOWPLACEMENT, WS_MAXIMIZE, WS_MINIMIZE,
    WS_OVERLAPPEDWINDOW, WS_POPUP,
};

use crate::gfx::WindowRect;

thread_local! {
    static IS_FITTING: Cell<bool> = const { Cell::new(false) };
}

pub fn rect(RECT { left, top, right, bottom }: RECT) -> WindowRect {
    WindowRect::new(left, top, right - left, bottom - top)
}

/// The monitor that a window is on, or with no window the main one.
fn monitor(window: HWND) -> Option<MONITORINFO> {
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    let monitor = unsafe { MonitorFromWindow(window, MONITOR_DEFAULTTOPRIMARY) };
    (unsafe { GetMonitorInfoW(monitor, &mut info) } != 0).then_some(info)
}

/// All of that monitor.
pub fn screen(window: HWND) -> Option<WindowRect> {
    monitor(window).map(|monitor| rect(monitor.rcMonitor))
}

pub fn put(window: HWND, to: WindowRect) {
    let flags = SWP_FRAMECHANGED | SWP_NOACTIVATE | SWP_NOZORDER;
    unsafe { SetWindowPos(window, null_mut(), to.x, to.y, to.width, to.height, flags) };
}

/// Windows starts each window further down and right, which would put a large one off the screen.
pub fn centre(window: HWND) {
    let Some(room) = monitor(window).map(|monitor| rect(monitor.rcWork)) else { return };
    if let Some(outline) = outline(window) {
        let (width, height) = (outline.width.min(room.width), outline.height.min(room.height));
        let (x, y) = (room.x + (room.width - width) / 2, room.y + (room.height - height) / 2);
        put(window, WindowRect::new(x, y, width, height));
    }
}

/// Keeps a full-screen window fitted to its monitor, and leaves any other alone.
pub fn refit(window: HWND) {
    let is_full_screen = style(window) & (WS_POPUP | WS_MINIMIZE) == WS_POPUP;
    let whole = screen(window);
    // Moving it leads back here, which must end even if Windows will not allow that size.
    if let Some(whole) = whole.filter(|_| is_full_screen && outline(window) != whole)
        && !IS_FITTING.replace(true)
    {
        put(window, whole);
        IS_FITTING.set(false);
    }
}

fn outline(window: HWND) -> Option<WindowRect> {
    let mut outline = RECT::default();
    (unsafe { GetWindowRect(window, &mut outline) } != 0).then(|| rect(outline))
}

fn style(window: HWND) -> u32 {
    unsafe { GetWindowLongW(window, GWL_STYLE) as u32 }
}

/// What a window was like before it filled the screen.
pub struct Windowed {
    style: u32,
    placement: WINDOWPLACEMENT,
}

impl Windowed {
    /// Takes away the border and fills the monitor. A kiosk also stays above everything else.
    pub fn leave(window: HWND, is_kiosk: bool) -> Self {
        let length = size_of::<WINDOWPLACEMENT>() as u32;
        let (style, mut placement) =
            (style(window), WINDOWPLACEMENT { length, ..Default::default() });
        let bare = style & !(WS_OVERLAPPEDWINDOW | WS_MAXIMIZE) | WS_POPUP;
        let level = if is_kiosk { HWND_TOPMOST } else { HWND_NOTOPMOST };
        unsafe {
            GetWindowPlacement(window, &mut placement);
            SetWindowLongW(window, GWL_STYLE, bare as i32);
        }
        if let Some(WindowRect { x, y, width, height, .. }) = screen(window) {
            unsafe { SetWindowPos(window, level, x, y, width, height, SWP_FRAMECHANGED) };
        }
        Self { style, placement }
    }

    pub fn restore(self, window: HWND) {
        let flags = SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER;
        unsafe {
            // The placement maximises it again, which it would not if the style said it was so.
            SetWindowLongW(window, GWL_STYLE, (self.style & !WS_MAXIMIZE) as i32);
            SetWindowPlacement(window, &self.placement);
            SetWindowPos(window, null_mut(), 0, 0, 0, 0, flags);
        }
    }
}
