//! `retrolife` with no subcommand: the exhibit, in a window or headless.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, value_parser};
use etcetera::BaseStrategy;

use crate::capture::Style;
use crate::director::{Director, Keeper, Kiosk, Opening, Recovery, Tour, load_tours};
use crate::disc::{Folder, RamDisc, read_text};
use crate::exhibit::{Given, Layout, Placards, Setup, fit, open_pattern};
use crate::gfx::palette::Cga;
use crate::host::{self, Desktop, PrivateClipboard, SystemClipboard};
use crate::program::Profile;
use crate::script::{Player, Role, Script};
use crate::{fastlife, macrolife, winlife};

/// Oldest first.
pub static PROGRAMS: &[&Profile] = &[&fastlife::PROFILE, &winlife::PROFILE, &macrolife::PROFILE];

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
    let inside = |name| data.as_ref().map(|data| data.join(name));
    let mut tours = load_tours(inside("tours").as_deref())?;
    // A kiosk that stays in one program has no use for tours of the others.
    let is_left_out = |name: &str| {
        PROGRAMS.iter().any(|own| own.name == name) && !programs.iter().any(|own| own.name == name)
    };
    tours.retain(|tour| !tour.script.modes().any(is_left_out));
    let first_tour = arguments.tour.as_deref().map(|name| find_tour(&tours, name)).transpose()?;

    let setup = Setup {
        placards: Placards::load(inside("placards").as_deref())?,
        tours: tours.iter().map(|tour| tour.title.clone()).collect(),
        seed: arguments.seed.unwrap_or_else(|| if headless { 0 } else { rand::random() }),
        cga: arguments.look.palette,
        style: arguments.look.style(),
        pictures: inside("pictures"),
        clipboard: if headless {
            Box::<PrivateClipboard>::default()
        } else {
            Box::<SystemClipboard>::default()
        },
        programs,
        memory,
        bare,
        kiosk,
    };
    let no_display = |error| {
        anyhow!("cannot open a window ({error}); `retrolife run` and --headless need no display")
    };
    let desktop = (!headless).then(Desktop::connect).transpose().map_err(no_display)?;
    let keeper = match &data {
        _ if kiosk => Keeper::Kiosk(Kiosk::new(u64::from(arguments.idle) * 1000)),
        Some(data) => Keeper::Disc(
            Rc::new(Folder(data.clone())),
            (!headless).then(|| Recovery::start(&data.join("recovery"))),
        ),
        None => Keeper::Disc(Rc::new(RamDisc::new(HEADLESS_DISC)), None),
    };
    let scale = desktop.as_ref().map_or(setup.style.scale, |desktop| {
        arguments.look.scale.unwrap_or_else(|| fitting_scale(desktop))
    });
    let mut director = Director::new(setup, Layout::at_scale(scale, bare), opening, tours, keeper);
    if let Some(tour) = first_tour {
        director.start_tour(tour);
    }
    match desktop {
        Some(desktop) => host::run_window(desktop, director, script, arguments.fullscreen || kiosk),
        None => host::run_headless(director, script),
    }
}

/// Opens a pattern, and refuses it if the program that it is for could not take it whole.
pub fn pattern_for(mode: Option<&Profile>, source: &Path, memory: usize) -> Result<Given> {
    let (document, name) = open_pattern(source, memory)?;
    let losses = mode.map(|mode| fit(document.clone(), mode).1).unwrap_or_default();
    ensure!(
        losses.is_empty(),
        "{}: {} MacroLife can run it (--mode macrolife).",
        source.display(),
        losses.join(" ")
    );
    Ok((document, name))
}

fn read_script(path: &Path) -> Result<Player> {
    let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
    Ok(Player::new(Rc::new(Script::parse(&name, &read_text(path)?)?), Role::Script))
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
