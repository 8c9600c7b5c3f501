//! The system's clipboard, and a stand-in for runs with no display.

use anyhow::{Context, Result, ensure};

/// On X11 arboard sends text as one request. A longer one is lost, and whatever asked for it hangs.
const MOST_BYTES: usize =
    if cfg!(any(windows, target_os = "macos")) { usize::MAX } else { 16_000_000 };

pub enum Clipboard {
    /// It connects on first use, and stays connected since on X11 that keeps copied text alive.
    System(Option<arboard::Clipboard>),
    Private(Option<String>),
}

fn connected(system: &mut Option<arboard::Clipboard>) -> Result<&mut arboard::Clipboard> {
    let clipboard = system.take().map_or_else(arboard::Clipboard::new, Ok);
    Ok(system.insert(clipboard.context("There is no clipboard")?))
}

impl Clipboard {
    pub fn copy(&mut self, text: String) -> Result<()> {
        match self {
            Self::System(system) => {
                ensure!(
                    (..=MOST_BYTES).contains(&text.len()),
                    "Not copied, since the clipboard holds 16 MB at most. Save the pattern instead."
                );
                connected(system)?.set_text(text).context("Cannot copy")?;
            }
            Self::Private(held) => *held = Some(text),
        }
        Ok(())
    }

    pub fn paste(&mut self) -> Result<String> {
        let text = match self {
            Self::System(system) => connected(system)?.get_text().ok(),
            Self::Private(held) => held.clone(),
        };
        text.context("The clipboard holds no text")
    }
}

#[cfg(all(test, unix, not(target_os = "macos")))]
mod tests {
    use super::*;

    #[test]
    fn a_copy_too_long_for_x11_is_refused() {
        let error = Clipboard::System(None).copy("o".repeat(16_000_001)).unwrap_err();
        assert!(error.to_string().contains("16 MB at most"), "{error}");
    }
}
