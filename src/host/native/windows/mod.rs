//! Windows, through a procedure put in front of minifb's.
//!
//! minifb polls the buttons, never reports Alt, names keys by their places and sends whole frames.
//! It keeps the window and pumps its messages, which `messages` hears first.
//!
//! Every `unsafe` block in this folder is calls into Windows. They are made on the window's own
//! thread, and the only pointers passed are to locals that outlive them, unless a comment says otherwise.
#![allow(unsafe_code)]

pub mod console;
mod keys;
mod messages;
mod placing;

use std::ptr::{null, null_mut, with_exposed_provenance_mut};
use std::time::Duration;

use anyhow::{Result, ensure};
use minifb::{Window, WindowOptions};
use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    BITMAPINFO, BITMAPINFOHEADER, DC_BRUSH, DIB_RGB_COLORS, FillRect, GdiFlush, GetDC,
    GetStockObject, ReleaseDC, SetDCBrushColor, SetDIBitsToDevice,
};
use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::System::Diagnostics::Debug::MessageBeep;
use windows_sys::Win32::System::Power::{
    ES_CONTINUOUS, ES_DISPLAY_REQUIRED, SetThreadExecutionState,
};
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, GetDpiForWindow, SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::Shell::{DragAcceptFiles, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateIcon, DisableProcessWindowsGhosting, ICON_BIG, ICON_SMALL, MB_OK, MWMO_INPUTAVAILABLE,
    MsgWaitForMultipleObjectsEx, QS_ALLINPUT, SendMessageW, WM_SETICON,
};

use self::placing::Windowed;
use super::busy::Painter;
use super::{Happening, icon};
use crate::gfx::{Picture, WindowRect};

pub struct Desktop {
    /// minifb's window, once it has been adopted.
    window: HWND,
    is_kiosk: bool,
    /// What to go back to, while the window fills the screen.
    windowed: Option<Windowed>,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        // Otherwise Windows stretches the picture on a dense screen, and cells are blurred.
        unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
        // Windows would cover a window that is held up, and so its moving bar, with a still copy.
        unsafe { DisableProcessWindowsGhosting() };
        Ok(Self { window: null_mut(), is_kiosk: false, windowed: None })
    }

    pub fn monitor(&self) -> Option<WindowRect> {
        placing::screen(self.window)
    }

    pub(super) fn window_options(&self) -> WindowOptions {
        WindowOptions::default()
    }

    pub(super) fn adopt(&mut self, window: &mut Window, is_kiosk: bool) -> Result<()> {
        (self.window, self.is_kiosk) = (window.get_window_handle(), is_kiosk);
        // minifb hears of no change of size until its first update.
        window.update();
        let procedure = Some(messages::procedure as _);
        let is_heard = unsafe { SetWindowSubclass(self.window, procedure, 0, is_kiosk.into()) };
        ensure!(is_heard != 0, "cannot listen to the window");
        console::watch();
        placing::centre(self.window);
        self.set_icon();
        messages::report_density(unsafe { GetDpiForWindow(self.window) });
        messages::report_settings();
        // Waits are otherwise in steps of 16 ms, which would halve the frame rate.
        unsafe { timeBeginPeriod(1) };
        if is_kiosk {
            keys::keep_shortcuts();
            unsafe { SetThreadExecutionState(ES_CONTINUOUS | ES_DISPLAY_REQUIRED) };
        } else {
            unsafe { DragAcceptFiles(self.window, 1) };
        }
        Ok(())
    }

    pub(super) fn painter(&self) -> Option<Painter> {
        let window = self.window.expose_provenance();
        // Any thread may draw on a window.
        Some(Box::new(move |parts| {
            let window: HWND = with_exposed_provenance_mut(window);
            let context = unsafe { GetDC(window) };
            for &(rect, colour) in parts {
                let rect =
                    RECT { left: rect.x, top: rect.y, right: rect.right(), bottom: rect.bottom() };
                unsafe {
                    SetDCBrushColor(context, colour.swap_bytes() >> 8);
                    FillRect(context, &rect, GetStockObject(DC_BRUSH));
                }
            }
            unsafe {
                GdiFlush();
                ReleaseDC(window, context);
            }
        }))
    }

    fn set_icon(&self) {
        let (side, pixels) = (icon::SIDE, Vec::from_iter(icon::pixels()));
        let mask = vec![0; pixels.len() / 8];
        unsafe {
            let icon =
                CreateIcon(null_mut(), side, side, 1, 32, mask.as_ptr(), pixels.as_ptr().cast());
            for size in [ICON_SMALL, ICON_BIG] {
                SendMessageW(self.window, WM_SETICON, size as usize, icon as isize);
            }
        }
    }

    pub(super) fn is_full_screen(&self) -> bool {
        self.windowed.is_some()
    }

    pub(super) fn set_full_screen(&mut self, is_on: bool) -> Result<()> {
        if is_on {
            self.windowed.get_or_insert_with(|| Windowed::leave(self.window, self.is_kiosk));
        } else if let Some(windowed) = self.windowed.take() {
            windowed.restore(self.window);
        }
        Ok(())
    }

    pub(super) fn bell(&self) {
        unsafe { MessageBeep(MB_OK) };
    }

    pub(super) fn wait(&mut self, longest: Duration) -> Result<()> {
        // Messages may have been heard outside an update, as they are when the window is moved.
        if !messages::has_reports() {
            let millis = longest.as_micros().div_ceil(1000) as u32;
            unsafe {
                MsgWaitForMultipleObjectsEx(0, null(), millis, QS_ALLINPUT, MWMO_INPUTAVAILABLE)
            };
        }
        Ok(())
    }

    pub(super) fn happenings(&mut self, window: &mut Window) -> Result<Vec<Happening>> {
        window.update();
        let mut happenings = messages::take_reports();
        if console::is_closing() {
            happenings.push(Happening::Ending);
        }
        Ok(happenings)
    }

    pub(super) fn present(
        &mut self,
        _window: &mut Window,
        picture: &Picture,
        damage: &[WindowRect],
    ) -> Result<()> {
        let context = unsafe { GetDC(self.window) };
        let mut pixels = Vec::new();
        for rect in damage.iter().filter(|rect| !rect.is_empty()) {
            pixels.clear();
            picture.rows(*rect).for_each(|row| pixels.extend_from_slice(row));
            let (width, height) = (rect.width as u32, rect.height as u32);
            assert_eq!(pixels.len(), width as usize * height as usize);
            let header = BITMAPINFOHEADER {
                biSize: size_of::<BITMAPINFOHEADER>() as u32,
                biWidth: rect.width,
                // From the top down.
                biHeight: -rect.height,
                biPlanes: 1,
                biBitCount: 32,
                ..Default::default()
            };
            let format = BITMAPINFO { bmiHeader: header, ..Default::default() };
            let (x, y, bits) = (rect.x, rect.y, pixels.as_ptr().cast());
            unsafe {
                SetDIBitsToDevice(
                    context,
                    x,
                    y,
                    width,
                    height,
                    0,
                    0,
                    0,
                    height,
                    bits,
                    &format,
                    DIB_RGB_COLORS,
                )
            };
        }
        unsafe { ReleaseDC(self.window, context) };
        Ok(())
    }
}
