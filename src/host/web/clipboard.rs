//! The clipboard. A page on plain HTTP or inside another may not use it directly, but is still told
//! of Copy and Paste.

use std::cell::Cell;

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Clipboard, ClipboardEvent, HtmlDocument};

use super::dom;
use super::page::{self, with_page};
use crate::content::Message;
use crate::frame::Pasting;

thread_local! {
    /// The text that is waiting for the browser's copy event.
    static TO_COPY: Cell<Option<String>> = const { Cell::new(None) };
    /// What the next paste event is for.
    static PASTING: Cell<Option<Pasting>> = const { Cell::new(None) };
}

fn clipboard() -> Option<Clipboard> {
    let navigator = dom::window().navigator();
    dom::has(&navigator, "clipboard").then(|| navigator.clipboard())
}

pub fn listen() {
    dom::on(&dom::document(), "copy", |event: ClipboardEvent| {
        if let (Some(data), Some(text)) = (event.clipboard_data(), TO_COPY.take()) {
            _ = data.set_data("text/plain", &text);
            event.prevent_default();
        }
    });
    dom::on(&dom::document(), "paste", |event: ClipboardEvent| {
        if let Some(text) = event.clipboard_data().and_then(|data| data.get_data("text").ok()) {
            page::paste(text, PASTING.take().unwrap_or(Pasting::Instead));
        }
    });
}

pub fn copy(text: String) {
    TO_COPY.set(Some(text));
    _ = dom::document().unchecked_into::<HtmlDocument>().exec_command("copy");
    let Some(text) = TO_COPY.take() else { return };
    let writing = clipboard().map(|clipboard| clipboard.write_text(&text));
    spawn_local(async move {
        if !matches!(writing, Some(writing) if writing.clone().await.is_ok()) {
            with_page(|page| page.app().notify(Message::new("cannot-copy")));
        }
    });
}

pub fn paste(pasting: Pasting) {
    let reading = clipboard().map(|clipboard| clipboard.read_text());
    spawn_local(async move {
        let text = async { reading?.await.ok()?.as_string() }.await;
        PASTING.set(text.is_none().then_some(pasting));
        match text {
            Some(text) => page::paste(text, pasting),
            None => _ = with_page(|page| page.app().notify(Message::new("paste-by-key"))),
        }
    });
}
