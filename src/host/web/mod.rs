//! A web page. `packaging/web` has its markup, and the script that loads it and calls [`start`].

mod busy;
mod clipboard;
mod dom;
mod downloads;
mod events;
mod folder;
mod keyboard;
mod launch;
mod mirror;
mod page;
mod pointer;
mod recovery;
mod screen;
mod services;
mod storage;

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use self::launch::Launcher;
use self::page::{Page, with_page};
use crate::ui::Millis;

/// Draws the first frame and begins to listen.
///
/// `folder` is a zip of the data folder, or empty. `tab` is a name for this one, and `open_tabs`
/// has those of the others. `faults` is how many times it has just had to be restarted.
#[wasm_bindgen]
pub fn start(
    folder: &[u8],
    tab: String,
    open_tabs: Vec<String>,
    faults: u32,
) -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| dom::log(&panic.to_string())));
    let launcher = Launcher::new(folder, tab, &open_tabs).map_err(for_javascript)?;
    Page::open(launcher, faults).map_err(for_javascript)?;
    events::listen();
    Ok(())
}

/// Plays a script as fast as it can, and gives the lines that it printed.
#[wasm_bindgen]
pub async fn script(text: String) -> Result<Vec<String>, JsError> {
    let mut player = loop {
        match with_page(|page| page.begin_script(&text)).flatten() {
            Some(player) => break player.map_err(for_javascript)?,
            None => dom::next_turn().await,
        }
    };
    player.allow(Millis::MAX);
    loop {
        match with_page(|page| page.play(&mut player)).flatten() {
            Some(outcome) => return outcome.map_err(for_javascript),
            None => dom::next_turn().await,
        }
    }
}

fn for_javascript(error: anyhow::Error) -> JsError {
    JsError::new(&format!("{error:#}"))
}
