//! What passes between an exhibit and its owner.

use std::path::PathBuf;

use super::Placards;
use crate::capture::Style;
use crate::gfx::palette::Cga;
use crate::program::Profile;

/// What an exhibit is built from. It does not change while the process runs.
pub struct Setup {
    /// The programs on offer, oldest first.
    pub programs: Vec<&'static Profile>,
    pub placards: Placards,
    /// The title of each tour.
    pub tours: Vec<String>,
    pub seed: u64,
    pub memory: usize,
    pub cga: Cga,
    pub bare: bool,
    /// Whether the user is a visitor, who must not reach the host.
    pub kiosk: bool,
    /// How pictures are drawn; its scanlines are the window's too.
    pub style: Style,
    /// Where the frame's pictures and animations go, if anywhere.
    pub pictures: Option<PathBuf>,
    pub clipboard: Box<dyn Clipboard>,
}

pub trait Clipboard {
    fn copy(&self, text: String) -> anyhow::Result<()>;
    fn paste(&self) -> anyhow::Result<String>;
}

/// What the user asked of the frame that only its owner can do.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Request {
    StartTour(usize),
    PauseTour,
    EndTour,
    /// The answer to the offer of recovered work: whether to have it back.
    Recover(bool),
    FullScreen,
    Bell,
    Quit,
}

/// What the owner is doing that the frame must show.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Signs {
    pub tour_paused: bool,
    pub offering_recovery: bool,
    /// The seconds until the kiosk starts afresh.
    pub countdown: Option<u64>,
}
