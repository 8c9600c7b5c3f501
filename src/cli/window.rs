//! `retrolife` with no subcommand: the app, in a window or headless.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, value_parser};

use crate::app::{self, App, Driver, Keeping, Kiosk, Options, PROGRAMS};
use crate::capture::Style;
use crate::content::Content;
use crate::disc::{Drive, RamDisc};
use crate::frame::{self, Window};
use crate::gfx::palette::Cga;
use crate::gfx::{Glass, WindowRect};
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
    /// Times 640x480 for pictures [default: 2], and times 960x540 for the window
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..=8))]
    scale: Option<i32>,

    /// Darken between rows, as a tube does, where the scale allows
    #[arg(long)]
    scanlines: bool,

    /// Show the screen as a monitor of the time did: scan lines, glow and, on CGA, afterglow
    #[arg(long)]
    tube: bool,

    /// FastLife's colours
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    pub palette: Cga,
}

impl Look {
    /// As `style`, with another default for `--scale`.
    pub fn style_at(&self, scale: i32) -> Style {
        Style { scale: self.scale.unwrap_or(scale), ..self.style() }
    }

    pub fn style(&self) -> Style {
        let glass = match (self.tube, self.scanlines) {
            (true, _) => Glass::Tube,
            (_, true) => Glass::Scanlines,
            _ => Glass::Plain,
        };
        Style { scale: self.scale.unwrap_or(2), glass }
    }
}

#[derive(Args)]
#[command(group = ArgGroup::new("played").args(["script", "tour"]).multiple(true))]
pub struct Arguments {
    /// A file, - for standard input, or a library name such as glider-gun
    pattern: Option<PathBuf>,

    /// The program to open [default: Home, which shows all three]
    #[arg(long, value_parser = mode())]
    mode: Option<&'static Profile>,

    /// Start by switching the machine on. Quit then leads back to its shell
    #[arg(long)]
    boot: bool,

    /// The folder for your files and choices [default: the platform's; headless, a disc in memory]
    #[arg(long, value_name = "DIR", env = "RETROLIFE_DATA")]
    data: Option<PathBuf>,

    /// The same seed and input give the same pixels [default: random; headless, 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    look: Look,

    /// The window's size in pixels [default: most of the monitor]
    #[arg(long, value_name = "WxH", value_parser = window_size)]
    window: Option<Window>,

    /// The frame's language: en, fr, de or one in the data folder [default: the system's]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,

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

    /// Add a row to this CSV file for each visit to the kiosk
    #[arg(long, value_name = "FILE", requires = "kiosk")]
    visits: Option<PathBuf>,

    /// Start with a tour or a challenge, such as rules, eras or lesson, or one of your own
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
    let pattern =
        arguments.pattern.as_deref().map(|source| pattern_for(mode, source, memory)).transpose()?;
    let data = (arguments.data.is_some() || !headless)
        .then(|| super::data::folder(arguments.data.as_ref()))
        .transpose()?;
    let drive = data.as_deref().map_or_else(|| RamDisc::drive(HEADLESS_DISC), Folder::drive);
    let script =
        arguments.script.as_deref().map(|path| read_script(path, &drive, memory)).transpose()?;
    // It is better to hear now than after a day's visits.
    arguments.visits.as_deref().map(host::visits::open).transpose()?;
    let desktop = (!headless).then(Desktop::connect).transpose();
    let recovery = data
        .as_ref()
        .filter(|_| !headless && !kiosk)
        .map(|data| Recovery::start(&data.join("recovery")));
    if let Some(data) = data.clone().filter(|_| !headless) {
        std::thread::spawn(move || files::safe_file::clear_stale(&data));
    }
    let seed = arguments.seed.unwrap_or_else(|| if headless { 0 } else { rand::random() });
    let machine = Machine { drive, seed, memory, cga: arguments.look.palette };
    let style = arguments.look.style();
    let monitor = desktop
        .iter()
        .flatten()
        .find_map(Desktop::monitor)
        .filter(|_| arguments.look.scale.is_none());
    let by_scale = Window::at_scale(
        if headless { style.scale } else { arguments.look.scale.unwrap_or(1) },
        bare,
    );
    let window =
        arguments.window.or(monitor.map(|monitor| large_window(monitor, bare))).unwrap_or(by_scale);
    let mut options = Options {
        mode: mode.map(|mode| mode.name.to_owned()),
        pattern,
        boot: arguments.boot,
        tour: arguments.tour.clone(),
        is_attended: !headless,
        language: arguments.lang.clone(),
        locale: if headless { Some("en".into()) } else { sys_locale::get_locale() },
        ..Options::new(machine, window)
    };
    (options.setup.bare, options.setup.glass) = (bare, style.glass);
    if kiosk {
        options.set_kiosk(Kiosk::new(u64::from(arguments.idle) * 1000));
    } else if let Some(recovery) = &recovery {
        options.keeping = Keeping::Autosave { has_offer: recovery.has_orphans() };
    }
    let app = App::new(options)?;
    let desktop = desktop.map_err(|error| {
        anyhow!("cannot open a window ({error}); `retrolife run` and --headless need no display")
    })?;
    let clipboard = if headless { Clipboard::Private(None) } else { Clipboard::System(None) };
    let mut driver = Driver { app, host: Services::new(data, style, clipboard, recovery) };
    driver.host.visits.clone_from(&arguments.visits);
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
        let content = Content::load(&RamDisc::drive(0));
        let losses: Vec<_> =
            losses.iter().map(|loss| content.say(&content.english, loss)).collect();
        bail!(
            "{}: {} MacroLife can run it (--mode macrolife).",
            source.display(),
            losses.join(" ")
        );
    }
    Ok(given)
}

/// Its patterns are files beside it, or else in the data folder.
fn read_script(path: &Path, data: &Drive, memory: usize) -> Result<Player> {
    let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
    let open = |file: &str| {
        let beside = Some(path.with_file_name(file)).filter(|beside| beside.is_file());
        beside
            .map(|beside| files::open_given(&beside, memory))
            .or_else(|| app::open_beside(file, &[], data, memory))
    };
    Ok(Player::new(
        Rc::new(Script::parse_among(&name, &files::read_text(path)?, &open)?),
        Role::Script,
    ))
}

/// Most of the monitor, with room left for a title bar and a panel.
fn large_window(monitor: WindowRect, bare: bool) -> Window {
    let (width, height) = (monitor.width * 15 / 16, monitor.height - (monitor.height / 11).max(72));
    if bare {
        let width = width.min(height * 4 / 3);
        return Window::new(width, width * 3 / 4);
    }
    Window::new(width.min(height * 16 / 9), height)
}

/// Parses a size such as `1920x1080`.
fn window_size(text: &str) -> Result<Window, String> {
    let ((least_width, least_height), most) = (frame::LEAST_SIZE, 16_384);
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    });
    size.filter(|(width, height)| {
        (least_width..=most).contains(width) && (least_height..=most).contains(height)
    })
    .map(|(width, height)| Window::new(width, height))
    .ok_or(format!(
        "expected a size such as 1920x1080, from {least_width}x{least_height} to {most}x{most}"
    ))
}
