//! The app in the test's own process, for what the command line cannot reach.

use std::path::Path;
use std::rc::Rc;

use retrolife::app::{App, Driver, Keeping, Kiosk, Opening, Options, PROGRAMS, load_tours};
use retrolife::capture::Style;
use retrolife::content::Content;
use retrolife::disc::{Drive, RamDisc};
use retrolife::frame::{self, Setup};
use retrolife::host::files::Folder;
use retrolife::host::{Clipboard, Recovery, Services};
use retrolife::life::Budget;
use retrolife::program::{Machine, Profile};
use retrolife::script::{Player, Role, Script};

pub type Rig = Driver<Services>;

fn start(
    programs: &[&'static Profile],
    machine: Machine,
    keeping: Keeping,
    recovery: Option<Recovery>,
) -> Rig {
    let kiosk = matches!(keeping, Keeping::Kiosk(_));
    let mut tours = load_tours(&machine.drive).unwrap();
    tours.retain(|tour| tour.suits(programs));
    let setup = Setup {
        content: Content::load(&machine.drive).unwrap(),
        tours: tours.iter().map(|tour| tour.title.clone()).collect(),
        bare: false,
        kiosk,
        scanlines: false,
    };
    let opening = Opening { program: (programs.len() == 1).then_some(0), pattern: None };
    let (programs, window) = (programs.to_vec(), frame::window_at_scale(1, false));
    let app = App::new(Options { programs, machine, setup, tours, window, opening, keeping });
    let style = Style { scale: 1, scanlines: false };
    Driver { app, host: Services::new(None, style, Clipboard::Private(None), recovery) }
}

fn machine(drive: Drive, memory: usize) -> Machine {
    Machine { drive, ..Machine::discless(memory) }
}

/// With one program, it opens in that.
pub fn plain(programs: &[&'static Profile], memory: usize) -> Rig {
    start(programs, machine(RamDisc::drive(4 << 20), memory), Keeping::Nothing, None)
}

pub fn kiosk(programs: &[&'static Profile]) -> Rig {
    let machine = machine(RamDisc::drive(0), Kiosk::MEMORY);
    start(programs, machine, Keeping::Kiosk(Kiosk::new(60_000)), None)
}

/// As a window would start on this data folder, recovery files and all.
pub fn on_folder(data: &Path, memory: usize) -> Rig {
    let recovery = Recovery::start(&data.join("recovery"));
    let keeping = Keeping::Autosave { has_offer: recovery.has_orphans() };
    start(PROGRAMS, machine(Folder::drive(data), memory), keeping, Some(recovery))
}

/// Plays commands parted by newlines or `; `.
pub fn try_to_play(rig: &mut Rig, commands: &str) -> anyhow::Result<()> {
    let script = Script::parse("the test", &commands.replace("; ", "\n"))?;
    let mut player = Player::new(Rc::new(script), Role::Script);
    player.allow(u64::MAX);
    player.play(rig, Budget::UNLIMITED).map(drop)
}

#[track_caller]
pub fn play(rig: &mut Rig, commands: &str) {
    try_to_play(rig, commands).unwrap();
}
