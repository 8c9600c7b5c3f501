//! What the frame can be asked to do.

use super::Shelf;
use crate::program::StandIn;

/// What a panel shows.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Page {
    Guide,
    History,
    Graph,
    Patterns,
    Tours,
    Challenges,
    BringBack,
    Keys,
    More,
    Languages,
    TakeHome,
}

impl Page {
    /// Whether it stays open while the program is worked.
    pub fn is_companion(self) -> bool {
        matches!(self, Self::Keys | Self::Graph)
    }
}

/// What a paste does to the pattern on show.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Pasting {
    Instead,
    Into,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Command {
    Home,
    /// To the program at this position.
    Switch(usize),
    /// Play, or Pause while it runs.
    Play,
    StepOn,
    StepBack,
    Clear,
    Undo,
    Surprise,
    Find,
    Explain,
    Turbo,
    SwitchOn,
    Compare,
    Stopwatch,
    StandIn(StandIn),

    /// Opens a panel at this page, or closes it if it is open there.
    Open(Page),
    ClosePanel,
    Shelf(Shelf),
    /// By position in the catalogue.
    Pick(usize),
    /// By the id of the work.
    BringBack(u64),
    /// By position among those on offer.
    Language(usize),
    LargeText,
    Tube,
    LimitFlashing,

    OpenFile,
    Save,
    /// The population graph's numbers.
    SaveTable,
    SaveGraph,
    Picture,
    Animation,
    FullScreen,
    Copy,
    CopyLink,
    Paste(Pasting),
    App(AppCommand),
}

/// The commands that a tour cannot give.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum AppCommand {
    StartTour(usize),
    PauseTour,
    Next,
    Back,
    Hint,
    ShowMe,
    EndTour,
    /// Starts or finishes recording a tour.
    Record,
    Recover,
    /// Asks whether to delete the work on offer.
    Discard,
    Delete,
    KeepOffer,
}

impl Command {
    /// Whether it only changes how things look, or takes a picture of them.
    fn is_about_the_picture(self) -> bool {
        use Command::*;
        matches!(self, Picture | Animation | FullScreen | LargeText | Tube | LimitFlashing)
    }

    /// Whether a tour goes on playing through it.
    pub fn only_looks_on(self) -> bool {
        self.is_about_the_picture()
            || matches!(
                self,
                Self::Language(_)
                    | Self::Open(Page::More | Page::Languages)
                    | Self::ClosePanel
                    | Self::App(
                        AppCommand::PauseTour
                            | AppCommand::Next
                            | AppCommand::Back
                            | AppCommand::EndTour
                    )
            )
    }

    /// Whether a panel stays open through it, so that it can be given again.
    pub fn keeps_open(self, page: Page) -> bool {
        match self {
            Self::SaveTable | Self::SaveGraph | Self::Shelf(_) => true,
            Self::Clear | Self::Explain | Self::Switch(_) => page == Page::Graph,
            Self::App(AppCommand::PauseTour) => true,
            Self::Undo
            | Self::Turbo
            | Self::StandIn(_)
            | Self::Play
            | Self::StepOn
            | Self::StepBack => page == Page::More || page.is_companion(),
            _ => self.is_about_the_picture(),
        }
    }

    /// Those that work the programs, and so belong in a tour.
    pub const IN_TOURS: [Self; 13] = {
        use Command::*;
        [
            Home, Play, StepOn, StepBack, Clear, Undo, Surprise, Find, Explain, Turbo, Compare,
            Stopwatch, SwitchOn,
        ]
    };

    /// Whether holding its key gives it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::StepBack | Self::Undo)
    }
}
