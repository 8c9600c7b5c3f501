//! The console, which a window has no use for and a command must have.
//!
//! Cargo builds a console program, since a shell waits only for those. The download has that as
//! `retrolife.com`, which shells prefer, and as `retrolife.exe` a copy that is marked as needing none.

use std::io::{self, IsTerminal};
use std::os::windows::io::AsRawHandle;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, CTRL_CLOSE_EVENT, FreeConsole, GetConsoleProcessList,
    STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
use windows_sys::core::{BOOL, w};

static IS_CLOSING: AtomicBool = AtomicBool::new(false);

fn has_nowhere_to_print() -> bool {
    io::stderr().as_raw_handle().is_null()
}

/// Joins the console of the shell that started the process, if it was given none.
pub fn attach() {
    if has_nowhere_to_print() {
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }
}

/// Shows an error that nobody would otherwise see, as after a double click.
pub fn show_unseen(error: &str) {
    if has_nowhere_to_print() {
        let text = Vec::from_iter(error.encode_utf16().chain([0]));
        unsafe { MessageBoxW(null_mut(), text.as_ptr(), w!("retrolife"), MB_ICONERROR) };
    }
}

/// Lets go of a console that was opened only for this process, and watches for any other's closing.
pub(super) fn watch() {
    let mut processes = [0; 2];
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1 {
        // A handle that has been closed might come to stand for a file.
        for (stream, is_console) in [
            (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
            (STD_ERROR_HANDLE, io::stderr().is_terminal()),
        ] {
            if is_console {
                unsafe { SetStdHandle(stream, null_mut()) };
            }
        }
        unsafe { FreeConsole() };
    } else {
        unsafe { SetConsoleCtrlHandler(Some(handler), 1) };
    }
}

pub(super) fn is_closing() -> bool {
    IS_CLOSING.load(Ordering::Relaxed)
}

/// Windows ends the process when this returns, so it waits for the main thread to keep its work.
extern "system" fn handler(event: u32) -> BOOL {
    if event != CTRL_CLOSE_EVENT {
        return 0;
    }
    IS_CLOSING.store(true, Ordering::Relaxed);
    loop {
        std::thread::park();
    }
}
