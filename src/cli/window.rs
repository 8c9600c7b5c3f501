//! `retrolife` with no subcommand: the app, in a window or headless.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, value_parser};
use etcetera::BaseStrategy;

use crate::app::{App, Driver, Keeping, Kiosk, Opening, Options, PROGRAMS, Tour, load_tours};
use crate::capture::Style;
use crate::content::Content;
use crate::disc::RamDisc;
use crate::frame::{self, Layout, Setup};
use crate::gfx::palette::Cga;
use crate::host::files::{self, Folder};
use crate::host::{self, Clipboard, Desktop, Recovery, Services};
use crate::program::{Machine, Profile};
use crate::script::{Player, Role, Script};
use crate::workspace::{Given, fit};

/// The size of a headless run's disc.
const HEADLESS_DISC: usize = 1 << 30;

/// Parses the name of a program.
pub fn mode() -> impl TypedValueParser<Value = &'static Profile> {
    PossibleValuesParser::new(PROGRAMS.iter().map(|profile| profile.name)).try_map(|name| {
        PROGRAMS.iter().copied().find(|profile| profile.name == name).ok_or("no such mode")
    })
}

/// How the historic screen is drawn.
#[derive(Args)]
pub struct Look {
    /// Times 640x480 for the screen [default: what fits the monitor; 2 in pictures]
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..=8))]
    scale: Option<i32>,

    /// Darken between rows, as a tube does, where the scale allows
    #[arg(long)]
    scanlines: bool,

    /// FastLife's colours
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    pub palette: Cga,
}

impl Look {
    pub fn style(&self) -> Style {
        Style { scale: self.scale.unwrap_or(2), scanlines: self.scanlines }
    }
}

#[derive(Args)]
#[command(group = ArgGroup::new("played").args(["script", "tour"]).multiple(true))]
pub struct Arguments {
    /// A file, - for standard input, or a library name such as glider-gun
    pattern: Option<PathBuf>,

    /// The program to open [default: a chooser]
    #[arg(long, value_parser = mode())]
    mode: Option<&'static Profile>,

    /// The folder for your files and choices [default: the platform's; headless, a disc in memory]
    #[arg(long, value_name = "DIR", env = "RETROLIFE_DATA")]
    data: Option<PathBuf>,

    /// The same seed and input give the same pixels [default: random; headless, 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    look: Look,

    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,

    /// Show the historic screen with no frame
    #[arg(long)]
    bare: bool,

    /// Run unattended: full screen, no way out for visitors, nothing saved. Staff hold Ctrl+Shift+Q
    /// for 3 s
    #[arg(long)]
    kiosk: bool,

    /// How long the kiosk waits for a visitor before it counts down and starts afresh
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "kiosk")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    idle: u32,

    /// Start with a tour: rules, fastlife, winlife, macrolife, eras, giants or one of your own
    #[arg(long, value_name = "NAME")]
    tour: Option<String>,

    /// Play a script; - is standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,

    /// Play the script or tour with no display, as fast as possible
    #[arg(long, requires = "played")]
    headless: bool,
}

pub fn open(arguments: &Arguments, memory: usize) -> Result<()> {
    let Arguments { mode, kiosk, headless, bare, .. } = *arguments;
    if [&arguments.pattern, &arguments.script]
        .iter()
        .all(|path| path.as_deref() == Some(Path::new("-")))
    {
        return Err(super::bad_usage(
            "the pattern and the script cannot both come from standard input",
        ));
    }
    let memory = if kiosk { memory.min(Kiosk::MEMORY) } else { memory };
    let programs = mode.filter(|_| kiosk).map_or(PROGRAMS.to_vec(), |only| vec![only]);
    let opening = Opening {
        program: mode
            .and_then(|mode| programs.iter().position(|profile| profile.name == mode.name)),
        pattern: arguments
            .pattern
            .as_deref()
            .map(|source| pattern_for(mode, source, memory))
            .transpose()?,
    };
    let script = arguments.script.as_deref().map(read_script).transpose()?;
    let data = data_folder(arguments)?;
    let drive = data.as_deref().map_or_else(|| RamDisc::drive(HEADLESS_DISC), Folder::drive);
    let mut tours = load_tours(&drive)?;
    // A kiosk that stays in one program has no use for tours of the others.
    tours.retain(|tour| tour.suits(&programs));
    let first_tour = arguments.tour.as_deref().map(|name| find_tour(&tours, name)).transpose()?;

    let no_display = |error| {
        anyhow!("cannot open a window ({error}); `retrolife run` and --headless need no display")
    };
    let setup = Setup {
        content: Content::load(&drive)?,
        tours: tours.iter().map(|tour| tour.title.clone()).collect(),
        scanlines: arguments.look.scanlines,
        bare,
        kiosk,
    };
    let desktop = (!headless).then(Desktop::connect).transpose().map_err(no_display)?;
    let recovery = data
        .as_ref()
        .filter(|_| !headless && !kiosk)
        .map(|data| Recovery::start(&data.join("recovery")));
    if let Some(data) = data.clone().filter(|_| !headless) {
        std::thread::spawn(move || files::safe_file::clear_stale(&data));
    }
    let keeping = match &recovery {
        Some(recovery) => Keeping::Autosave { has_offer: recovery.has_orphans() },
        None if kiosk => Keeping::Kiosk(Kiosk::new(u64::from(arguments.idle) * 1000)),
        None => Keeping::Nothing,
    };
    let seed = arguments.seed.unwrap_or_else(|| if headless { 0 } else { rand::random() });
    let machine = Machine { drive, seed, memory, cga: arguments.look.palette };
    let style = arguments.look.style();
    let scale = desktop.as_ref().map_or(style.scale, |desktop| {
        arguments.look.scale.unwrap_or_else(|| fitting_scale(desktop))
    });
    let window = frame::window_at_scale(scale, bare);
    let mut app = App::new(Options { programs, machine, setup, tours, window, opening, keeping });
    if let Some(tour) = first_tour {
        app.start_tour(tour);
    }
    let clipboard = if headless { Clipboard::Private(None) } else { Clipboard::System(None) };
    let driver = Driver { app, host: Services::new(data, style, clipboard, recovery) };
    match desktop {
        Some(desktop) => host::run_window(desktop, driver, script, arguments.fullscreen || kiosk),
        None => host::run_headless(driver, script),
    }
}

/// Opens a pattern, and refuses it if the program that it is for could not take it whole.
pub fn pattern_for(mode: Option<&Profile>, source: &Path, memory: usize) -> Result<Given> {
    let given = files::open_given(source, memory)?;
    super::tell_if_several(source, &given.document);
    let losses = mode.map(|mode| fit(given.document.clone(), mode).1).unwrap_or_default();
    if !losses.is_empty() {
        let english = Content::load(&RamDisc::drive(0))?;
        let losses: Vec<_> = losses.iter().map(|loss| english.say(loss)).collect();
        bail!(
            "{}: {} MacroLife can run it (--mode macrolife).",
            source.display(),
            losses.join(" ")
        );
    }
    Ok(given)
}

fn read_script(path: &Path) -> Result<Player> {
    let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
    Ok(Player::new(Rc::new(Script::parse(&name, &files::read_text(path)?)?), Role::Script))
}

fn data_folder(arguments: &Arguments) -> Result<Option<PathBuf>> {
    if arguments.data.is_some() || arguments.headless {
        return Ok(arguments.data.clone());
    }
    let platform = etcetera::base_strategy::choose_native_strategy()
        .context("there is no home folder; give --data")?;
    Ok(Some(platform.data_dir().join("retrolife")))
}

fn find_tour(tours: &[Tour], name: &str) -> Result<usize> {
    let names: Vec<_> = tours.iter().map(|tour| tour.name.as_str()).collect();
    names
        .iter()
        .position(|own| *own == name.to_lowercase())
        .with_context(|| format!("no tour {name:?}; the tours are {}", names.join(", ")))
}

/// The largest that leaves room on the monitor for a title bar and a panel.
fn fitting_scale(desktop: &Desktop) -> i32 {
    let (width, height) = Layout::natural_size(false);
    desktop
        .monitor()
        .map_or(1, |monitor| (monitor.width / width).min((monitor.height - 80) / height).max(1))
}
