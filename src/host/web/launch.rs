//! Making an app from the page's address, the data folder and what is stored.

use std::rc::Rc;

use anyhow::{Result, anyhow};
use js_sys::{Math, Uint8Array};
use wasm_bindgen::JsCast;

use super::dom;
use super::folder::Folder;
use super::recovery::Recovery;
use super::storage::Storage;
use crate::app::link::{Link, LinkedTour};
use crate::app::{App, Keeping, Kiosk, Options};
use crate::content::Message;
use crate::disc::{Memory, Store};
use crate::frame::Window;
use crate::program::Machine;

/// Three programs, their undo and Bring back each have about this much, and a tablet ends a page
/// that takes a gigabyte or two.
pub const MEMORY: usize = 128 << 20;
/// The size of the disc that stands in for storage that is refused.
const SPARE_DISC: usize = 64 << 20;
const KIOSK_IDLE: u64 = 60_000;
/// What a link's own tour is called among the others.
const OWN_TOUR: &str = "link";
/// What is remembered across a reload: a zip that was dropped, and the owner of the unsaved work.
const FOLDER: &str = "folder";
const OWNER: &str = "owner";

pub struct Launcher {
    folder: Folder,
    /// The zip of the folder, if that was dropped.
    dropped: Option<Uint8Array>,
    disc: Rc<dyn Store>,
}

fn storage(folder: &str) -> Option<Rc<dyn Store>> {
    Some(Rc::new(Storage::open(folder)?))
}

impl Launcher {
    pub fn new(built_in: &[u8], tab: String, open_tabs: &[String]) -> Result<(Self, Recovery)> {
        let dropped = dom::recall(FOLDER).dyn_into::<Uint8Array>().ok();
        let folder =
            Folder::unzip(dropped.as_ref().map(Uint8Array::to_vec).as_deref().unwrap_or(built_in))?;
        let disc = storage("disc").unwrap_or_else(|| Rc::new(Memory::new(SPARE_DISC)));
        let launcher = Self { folder: folder.unwrap_or_default(), dropped, disc };
        Ok((launcher, Recovery::new(storage("recovery"), tab, open_tabs)))
    }

    /// Takes a file as the data folder if it is a zip of one, and says whether it was.
    pub fn take_folder(&mut self, name: &str, bytes: &[u8]) -> Result<bool> {
        let Some(folder) = Folder::unzip(bytes).map_err(|error| anyhow!("{name}: {error}"))? else {
            return Ok(false);
        };
        (self.folder, self.dropped) = (folder, Some(bytes.into()));
        Ok(true)
    }

    /// Opens the page's link, and brings back the work that was last done at this place in the
    /// tab's history. After a second fault in a row it does neither, since either may be the cause.
    pub fn launch(&self, recovery: &mut Recovery, window: Window, faults: u32) -> Result<App> {
        let link = Link::parse(&dom::window().location().hash().unwrap_or_default());
        let Link { kiosk, bare, .. } = *link.as_ref().unwrap_or(&Link::default());
        let plain = Link { kiosk, bare, ..Link::default() };
        let link = if faults < 2 { link } else { Ok(plain.clone()) };
        let has_offer = recovery.has_orphans();
        let (mut app, refusal) = match link.and_then(|link| self.app(link, window, has_offer)) {
            Ok(app) => (app, None),
            Err(error) => (self.app(plain, window, has_offer)?, Some(format!("{error:#}"))),
        };
        if let Some(owner) = dom::recall(OWNER).as_string().filter(|_| faults < 2 && !kiosk) {
            let found = recovery.read_orphans(&owner, app.workspace());
            if !found.is_empty() {
                app.resume(found, recovery.has_orphans_besides(&owner));
            }
        }
        dom::remember(OWNER, &recovery.owner().into());
        if let Some(zip) = &self.dropped {
            dom::remember(FOLDER, zip);
        }
        if faults > 0 {
            app.notify(Message::new("restarted"));
        } else if let Some(cause) = refusal {
            app.notify(Message::new("bad-link").with("cause", cause));
        }
        if let Some(title) = &app.context().setup.content.exhibit.title {
            dom::document().set_title(title);
        }
        Ok(app)
    }

    fn app(&self, link: Link, window: Window, has_offer: bool) -> Result<App> {
        let mut folder = self.folder.clone();
        let tour = link.tour.map(|tour| match tour {
            LinkedTour::Named(name) => name,
            LinkedTour::Own(text) => {
                folder.add(&format!("tours/{OWN_TOUR}.script"), &text);
                OWN_TOUR.to_owned()
            }
        });
        let seed = link.seed.unwrap_or_else(|| Math::random().to_bits());
        // The frame, and so a tour, sees only the curator's files. The user's are on the disc.
        let machine =
            Machine { drive: folder.drive(), seed, memory: MEMORY, cga: Default::default() };
        let mut options = Options {
            mode: link.mode,
            pattern: link.pattern,
            boot: link.boot,
            tour,
            language: link.language,
            locale: dom::window().navigator().language(),
            keeping: Keeping::Autosave { has_offer },
            ..Options::new(machine, window)
        };
        options.machine.drive = self.folder.under(self.disc.clone());
        (options.setup.is_web, options.setup.bare) = (true, link.bare);
        // An address on a disk is of no use to anyone else, so the curator's is preferred to that.
        let has_link = options.setup.content.exhibit.link.is_some();
        let address = dom::window().location().href().ok();
        options.setup.own_page = address.filter(|it| it.starts_with("http") || !has_link);
        if link.kiosk {
            options.set_kiosk(Kiosk::new(KIOSK_IDLE));
        }
        App::new(options)
    }
}
