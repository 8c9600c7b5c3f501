//! Everything that a menu item, a button, a key or a dialogue box can ask for.

use super::choices::Setting;
use super::dialogue::{Change, Subject};
use super::filer::Naming;
use super::files::{Leave, SaveRequest, Source};
use super::overview::Level;
use super::palette::Palette;
use crate::life::{Cell, Turn};

/// A request. Those after the first group need an open plane.
#[derive(Clone)]
pub enum Command {
    /// Starts MacroLife too, if need be.
    ShowPlane,
    ShowManual,
    ShowInteractiveHelp,
    ShowDirectory(String),
    ShowCatalogue(String),
    ShowPatterns,
    /// Copies, renames or makes something, to this name or path.
    FileAs(Naming, String),
    Delete(String),
    SetPalette(Palette),
    /// Opens a dialogue box.
    Ask(Subject),
    Load(Source, Landing),
    /// Saves the plane under its name, and then lets go of it if need be.
    Save(Option<Leave>),
    SaveAs(SaveRequest),
    Overwrite(SaveRequest),
    SaveChoices,
    Leave(Leave),
    Discard(Leave),

    RunOrStop,
    Step,
    Set(Setting),
    StopAt {
        generation: Option<u64>,
        beep: bool,
    },
    /// Waits for a box to be dragged.
    Arm(Job),
    PopUpLifeforms,
    Float(Source),
    Turn(Turn),
    /// Gives up a drag or a floating block, or if there is none, a run.
    Abort,
    Make(Change),

    CentreView,
    AverageView,
    ShiftView,
    MoveView(Cell),
    ToggleMouse,
    ShowOverviews,
    ShowOverview(Level),
}

impl Command {
    pub const QUIT: Self = Self::Leave(Leave::Quit);

    /// What a letter does to a floating block.
    pub fn for_letter(letter: char) -> Option<Self> {
        Some(Self::Turn(match letter.to_ascii_uppercase() {
            'H' | 'F' => Turn::FlipHorizontal,
            'V' => Turn::FlipVertical,
            'C' | 'R' => Turn::Clockwise,
            'A' => Turn::Anticlockwise,
            _ => return None,
        }))
    }
}

/// Where a file was sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Landing {
    ViewCentre,
    Cell(Cell),
    IconBar,
}

/// What a dragged box is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Clear,
    Fill,
    /// With its density, in per cent.
    Random(u8),
    Move,
    Copy,
    Save,
}
