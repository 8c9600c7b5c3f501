//! The browser's local storage. It answers at once, as a period disc must, and every tab sees the
//! same files.
//!
//! A value is the file's length, a colon, and its bytes compressed by zlib in base 64.

use std::io::{self, ErrorKind, Read};
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use js_sys::{JsString, Reflect};
use wasm_bindgen::JsCast;

use super::dom;
use crate::disc::{CappedBytes, Contents, Store, disc_full};

/// No browser has room for more than this, so a larger file is given up early.
const ROOM: usize = 4 << 20;

/// The keys that begin with a prefix.
pub struct Storage {
    storage: web_sys::Storage,
    prefix: String,
}

impl Storage {
    /// `None` if the browser refuses.
    pub fn open(folder: &str) -> Option<Self> {
        let storage = dom::window().local_storage().ok()??;
        Some(Self { storage, prefix: format!("retrolife/{folder}/") })
    }

    fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// The value is left in the browser, since it may be long.
    fn length(&self, key: &str) -> Option<u64> {
        let value: JsString = Reflect::get(&self.storage, &key.into()).ok()?.dyn_into().ok()?;
        String::from(value.slice(0, 20)).split_once(':')?.0.parse().ok()
    }
}

impl Store for Storage {
    fn list(&self) -> Vec<(String, u64)> {
        let keys =
            (0..self.storage.length().unwrap_or(0)).filter_map(|at| self.storage.key(at).ok()?);
        let mut files = Vec::from_iter(keys.filter_map(|key| {
            Some((key.strip_prefix(&self.prefix)?.to_owned(), self.length(&key).unwrap_or(0)))
        }));
        files.sort();
        files
    }

    fn get(&self, name: &str) -> io::Result<Rc<[u8]>> {
        let value = self.storage.get_item(&self.key(name)).ok().flatten();
        let value = value.ok_or(ErrorKind::NotFound)?;
        let packed = value.split_once(':').and_then(|(_, packed)| BASE64.decode(packed).ok());
        let packed = packed.ok_or_else(|| io::Error::other("the file is damaged"))?;
        let mut bytes = Vec::new();
        ZlibDecoder::new(&packed[..]).read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    fn put(&self, name: &str, contents: Contents) -> io::Result<()> {
        let mut packer = ZlibEncoder::new(CappedBytes::new(ROOM), Compression::new(2));
        contents(&mut packer)?;
        let mut value = format!("{}:", packer.total_in());
        BASE64.encode_string(packer.finish()?.bytes, &mut value);
        self.storage.set_item(&self.key(name), &value).map_err(|_| disc_full())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.storage.remove_item(&self.key(name)).map_err(|it| io::Error::other(dom::error(it)))
    }
}
