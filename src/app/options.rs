//! What an app is started with.

use anyhow::{Context, Result};

use super::{Kiosk, PROGRAMS};
use crate::content::Content;
use crate::frame::{Setup, Window};
use crate::program::{Machine, Profile};
use crate::workspace::{Entrance, Given};

pub struct Options {
    /// The programs on offer, oldest first.
    pub programs: Vec<&'static Profile>,
    pub machine: Machine,
    pub setup: Setup,
    pub window: Window,
    /// The name of the program to open in, instead of Home.
    pub mode: Option<String>,
    pub pattern: Option<Given>,
    /// Whether each machine is switched on as it is first shown.
    pub boot: bool,
    /// The name of a tour to start with.
    pub tour: Option<String>,
    /// The language that was asked for, which must be on offer.
    pub language: Option<String>,
    /// The user's own language, which need not be.
    pub locale: Option<String>,
    pub keeping: Keeping,
    /// Whether anyone is there to press Next in a tour, and to do its tasks.
    pub is_attended: bool,
}

/// What becomes of work that the user has not saved.
pub enum Keeping {
    Nothing,
    /// It is written to recovery files. Earlier processes have left some if `has_offer`.
    Autosave {
        has_offer: bool,
    },
    /// It lasts as long as the visitor stays.
    Kiosk(Box<Kiosk>),
}

/// What is on show at the start, and again whenever the kiosk starts afresh.
#[derive(Clone, Default)]
pub struct Opening {
    pub program: Option<usize>,
    pub pattern: Option<Given>,
    pub entrance: Entrance,
    /// By position among those on offer.
    pub language: usize,
}

impl Options {
    /// All three programs at Home, with the content of the machine's disc.
    pub fn new(machine: Machine, window: Window) -> Self {
        Self {
            programs: PROGRAMS.to_vec(),
            setup: Setup::new(machine.drive.clone()),
            machine,
            window,
            mode: None,
            pattern: None,
            boot: false,
            tour: None,
            language: None,
            locale: None,
            keeping: Keeping::Nothing,
            is_attended: true,
        }
    }

    /// Makes it a kiosk, which stays in its one program if it has a mode.
    pub fn set_kiosk(&mut self, kiosk: Kiosk) {
        (self.keeping, self.setup.kiosk) = (Keeping::Kiosk(Box::new(kiosk)), true);
        self.machine.memory = self.machine.memory.min(Kiosk::MEMORY);
        if self.programs.iter().any(|profile| self.mode.as_deref() == Some(profile.name)) {
            self.programs.retain(|profile| self.mode.as_deref() == Some(profile.name));
        }
    }

    pub(super) fn opening(&mut self) -> Result<Opening> {
        let content = &self.setup.content;
        let program =
            self.mode.as_deref().map(|name| Profile::position(name, &self.programs)).transpose()?;
        let asked = self.language.as_deref().map(|code| language(code, content)).transpose()?;
        // A museum's own list says which language its visitors have, whatever its computer's is.
        let locale = self
            .locale
            .as_deref()
            .filter(|_| !self.setup.kiosk || content.exhibit.languages.is_empty());
        let language = asked.or_else(|| content.find_language(locale?)).unwrap_or(0);
        let entrance = match program {
            _ if self.boot => Entrance::StartUp,
            Some(_) if !self.setup.kiosk && !self.setup.is_web => Entrance::FromHost,
            _ => Entrance::FromShell,
        };
        Ok(Opening { entrance, program, pattern: self.pattern.take(), language })
    }
}

fn language(code: &str, content: &Content) -> Result<usize> {
    content.find_language(code).with_context(|| {
        let codes: Vec<_> =
            content.languages.iter().map(|language| language.code.as_str()).collect();
        format!("no language {code:?}; the languages are {}", codes.join(", "))
    })
}
