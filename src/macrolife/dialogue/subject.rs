//! What a dialogue box can be about, and what it is told of the plane.

use crate::gfx::Rect;
use crate::life::{Area, Cell, Grid};
use crate::macrolife::choices::Choices;
use crate::macrolife::filer::Naming;
use crate::macrolife::files::Leave;
use crate::macrolife::files::{SaveRequest, Saving};
use crate::macrolife::palette::Palette;
use crate::macrolife::skin::SCREEN;

/// What a box is for.
#[derive(Clone)]
pub enum Subject {
    About,
    PlaneInfo,
    Magnifier,
    Speed,
    Rule,
    Define,
    StopAt,
    Random,
    MoveView,
    Options,
    Confirm(Change),
    Palette,
    Save(Saving),
    /// With the sprite of what is being named.
    Name(Naming, &'static str),
    /// With whether it is a directory.
    Delete(String, bool),
    Error(String),
    Unsaved(Leave),
    Replace(SaveRequest),
}

impl Subject {
    /// Whether it must be answered before anything else can be done.
    pub fn is_alert(&self) -> bool {
        matches!(self, Self::Error(_) | Self::Unsaved(_) | Self::Replace(_) | Self::Delete(..))
    }
}

/// A change to the whole plane, which is asked about first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Clear,
    Reset,
    NewStart,
}

impl Change {
    /// Its menu item and the title of its box.
    pub fn name(self) -> &'static str {
        ["Clear plane", "Reset plane", "New start"][self as usize]
    }
}

/// What the boxes show of the plane and the desktop.
pub struct Facts {
    pub choices: Choices,
    pub name: Option<String>,
    pub modified: bool,
    pub with_settings: bool,
    pub generation: u64,
    pub population: u64,
    pub centre: Cell,
    pub area: Area,
    pub stop_at: Option<u64>,
    pub palette: Palette,
    /// The part of the screen that a box opens in.
    pub room: Rect,
}

impl Default for Facts {
    fn default() -> Self {
        Self {
            choices: Choices::default(),
            name: None,
            modified: false,
            with_settings: false,
            generation: 0,
            population: 0,
            centre: Cell::ORIGIN,
            area: Grid::FULL.area(),
            stop_at: None,
            palette: Palette::default(),
            room: SCREEN.bounds(),
        }
    }
}
