//! The app in the test's own process, for what the command line cannot reach.

use std::path::Path;
use std::rc::Rc;

use retrolife::app::{App, Driver, Keeping, Kiosk, Options};
use retrolife::capture::Style;
use retrolife::disc::{Drive, RamDisc};
use retrolife::frame::Window;
use retrolife::host::files::Folder;
use retrolife::host::{Clipboard, Recovery, Services};
use retrolife::life::Budget;
use retrolife::program::{Machine, Profile};
use retrolife::script::{Player, Role, Script};

pub type Rig = Driver<Services>;

pub fn options(drive: Drive, memory: usize) -> Options {
    Options::new(Machine { drive, ..Machine::discless(memory) }, Window::at_scale(1, false))
}

pub fn start(options: Options, recovery: Option<Recovery>) -> Rig {
    let style = Style { scale: 1, glass: Default::default() };
    Driver {
        app: App::new(options).unwrap(),
        host: Services::new(None, style, Clipboard::Private(None), recovery),
    }
}

/// With one program, it opens in that.
fn with_programs(programs: &[&'static Profile], memory: usize) -> Options {
    let mode = (programs.len() == 1).then(|| programs[0].name.to_owned());
    Options { programs: programs.to_vec(), mode, ..options(RamDisc::drive(4 << 20), memory) }
}

pub fn plain(programs: &[&'static Profile], memory: usize) -> Rig {
    start(with_programs(programs, memory), None)
}

pub fn kiosk(programs: &[&'static Profile]) -> Rig {
    let mut options = with_programs(programs, usize::MAX);
    options.set_kiosk(Kiosk::new(60_000));
    start(options, None)
}

/// As a window would start on this data folder, recovery files and all.
pub fn on_folder(data: &Path, memory: usize) -> Rig {
    let recovery = Recovery::start(&data.join("recovery"));
    let keeping = Keeping::Autosave { has_offer: recovery.has_orphans() };
    start(Options { keeping, ..options(Folder::drive(data), memory) }, Some(recovery))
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
