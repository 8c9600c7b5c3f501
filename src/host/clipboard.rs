//! The system's clipboard, and a stand-in for runs with no display.

use std::cell::RefCell;

use anyhow::{Context, Result};

use crate::exhibit::Clipboard;

const NO_TEXT: &str = "The clipboard holds no text";

/// Connects on first use, and stays connected since on X11 that is what keeps copied text alive.
#[derive(Default)]
pub struct SystemClipboard(RefCell<Option<arboard::Clipboard>>);

impl SystemClipboard {
    fn with<T>(&self, act: impl FnOnce(&mut arboard::Clipboard) -> Result<T>) -> Result<T> {
        let clipboard = self
            .0
            .take()
            .map_or_else(arboard::Clipboard::new, Ok)
            .context("There is no clipboard")?;
        act(self.0.borrow_mut().insert(clipboard))
    }
}

impl Clipboard for SystemClipboard {
    fn copy(&self, text: String) -> Result<()> {
        self.with(|clipboard| clipboard.set_text(text).context("Cannot copy"))
    }

    fn paste(&self) -> Result<String> {
        self.with(|clipboard| clipboard.get_text().ok().context(NO_TEXT))
    }
}

#[derive(Default)]
pub struct PrivateClipboard(RefCell<Option<String>>);

impl Clipboard for PrivateClipboard {
    fn copy(&self, text: String) -> Result<()> {
        self.0.replace(Some(text));
        Ok(())
    }

    fn paste(&self) -> Result<String> {
        self.0.borrow().clone().context(NO_TEXT)
    }
}
