//! Files as downloads, and printed lines as what a script gives back.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlAnchorElement, Url};

use super::dom;
use crate::capture::{self, Animation, Style};
use crate::disc::CappedBytes;
use crate::format::{self, Document, Format};
use crate::gfx::{Canvas, Picture};
use crate::host::exports::{Destination, Recording};
use crate::ui::Millis;

/// A file is made in memory, so one may be no longer than this.
const LONGEST: usize = 256 << 20;

#[derive(Default)]
pub struct Downloads {
    names: HashSet<String>,
    pub printed: Vec<String>,
}

fn download(path: &Path, bytes: &[u8]) -> Result<()> {
    const TIME_TO_START: i32 = 60_000;
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)));
    let address = blob.and_then(|it| Url::create_object_url_with_blob(&it)).map_err(dom::error)?;
    let anchor: HtmlAnchorElement = dom::new_element("a");
    anchor.set_href(&address);
    anchor.set_download(&path.file_name().unwrap_or_default().to_string_lossy());
    anchor.click();
    let release = Closure::once_into_js(move || _ = Url::revoke_object_url(&address));
    _ = dom::window().set_timeout_with_callback_and_timeout_and_arguments_0(
        release.unchecked_ref(),
        TIME_TO_START,
    );
    Ok(())
}

impl Destination for Downloads {
    type Recorder = Recorder;

    /// A page is not told if its download was cancelled or blocked.
    const IS_SURE: bool = false;

    fn claim(&mut self, _: &str, name: &str) -> Result<Option<PathBuf>> {
        Ok(self.names.insert(name.to_owned()).then(|| name.into()))
    }

    fn give_back(&mut self, path: &Path) {
        self.names.remove(&*path.to_string_lossy());
    }

    fn save_pattern(&mut self, path: &Path, document: &Document, format: Format) -> Result<()> {
        let mut text = Vec::new();
        format::write(document, format, &mut text)?;
        if path == "-" || path == "/dev/stdout" {
            return String::from_utf8_lossy(&text).lines().try_for_each(|line| self.print(line));
        }
        download(path, &text)
    }

    fn save_picture(&mut self, path: &Path, picture: &Picture) -> Result<()> {
        let mut bytes = Vec::new();
        capture::write_png(picture, &mut bytes)?;
        download(path, &bytes)
    }

    fn save_text(&mut self, path: &Path, text: &str) -> Result<()> {
        download(path, text.as_bytes())
    }

    fn record(&mut self, path: &Path, style: Style) -> Result<Recorder> {
        let animation = Ok(Animation::new(CappedBytes::new(LONGEST), style)?);
        Ok(Recorder { path: path.to_owned(), animation })
    }

    fn print(&mut self, line: &str) -> Result<()> {
        self.printed.push(line.to_owned());
        Ok(())
    }
}

pub struct Recorder {
    path: PathBuf,
    animation: Result<Animation<CappedBytes>>,
}

impl Recording for Recorder {
    fn offer(&mut self, now: Millis, _: bool, draw: impl FnOnce(&mut Canvas)) {
        let Ok(animation) = &mut self.animation else { return };
        let mut canvas = Canvas::default();
        draw(&mut canvas);
        if let Err(error) = animation.add(canvas, now) {
            self.animation = Err(error.context("a GIF cannot be longer than 256 MiB here"));
        }
    }

    fn finish(self, now: Millis) -> Result<PathBuf> {
        download(&self.path, &self.animation?.finish(now)?.bytes).map(|()| self.path)
    }
}
