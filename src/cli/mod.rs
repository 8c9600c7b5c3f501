//! The command line: arguments, subcommands and exit codes.

mod data;
mod identify;
mod patterns;
mod render;
mod run;
mod window;

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind as UsageKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Id, Parser, Subcommand, value_parser};
use clap_complete::Shell;

use crate::format::count;

use crate::format::{Document, one_line};

const EXAMPLES: &str = "\
Examples:
  retrolife                                     choose a program
  retrolife --mode fastlife glider-gun          open a pattern in one
  retrolife --tour rules                        watch a tour of the rules
  retrolife --kiosk                             run unattended
  retrolife patterns                            list the built-in patterns
  retrolife run r-pentomino --gens 1103         run one with no window
  retrolife identify acorn                      find out what becomes of one
  retrolife run old.lif --gens 0 --out new.rle  convert a file";

/// Working recreations of three historic Game of Life programs: FastLife (1986), LIFE for
/// Windows 3.0 (1991) and MacroLife (1995)
#[derive(Parser)]
#[command(name = "retrolife", version, after_help = EXAMPLES)]
#[group(skip)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    window: window::Arguments,

    /// The most that cells, start point and history may take
    #[arg(long, global = true, value_name = "MIB", default_value_t = 2048)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    memory: u32,
}

#[derive(Subcommand)]
enum Command {
    /// Run a pattern with no window, or convert it to another format
    Run(run::Arguments),
    /// Say what each pattern is, or what becomes of it
    Identify(identify::Arguments),
    /// Save a picture or an animation of a pattern in one of the programs
    Render(render::Arguments),
    /// List the built-in patterns
    Patterns(patterns::Arguments),
    /// Put editable copies of the built-in words, tours and choices in the data folder
    Init(data::Arguments),
    /// Try every tour and text in the data folder, and list each fault
    Check(data::Arguments),
    /// Print a script that completes retrolife's arguments in a shell
    #[command(after_help = "Example:\n  source <(retrolife completions bash)")]
    Completions {
        /// The shell to write it for
        shell: Shell,
    },
}

/// Does what the command line says. Exits with 1 for bad input and 2 for bad usage.
pub fn main() -> ExitCode {
    #[cfg(windows)]
    crate::host::console::attach();
    match parse().and_then(carry_out).map_err(anyhow::Error::downcast::<clap::Error>) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Ok(usage)) => usage.exit(),
        // Whatever was reading the results has seen enough of them.
        Err(Err(error)) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(Err(error)) => {
            tell(format_args!("{error:#}"));
            #[cfg(windows)]
            crate::host::console::show_unseen(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Refuses the window's options in front of a subcommand, which would ignore them.
fn parse() -> Result<Arguments> {
    let matches = Arguments::command().get_matches();
    let is_given = |id: &&Id| {
        *id != "memory" && matches.value_source(id.as_str()) == Some(ValueSource::CommandLine)
    };
    match (matches.subcommand_name(), matches.ids().find(is_given)) {
        (Some(name), Some(_)) => {
            Err(bad_usage(format!("`{name}` must come first, before its options")))
        }
        _ => Ok(Arguments::from_arg_matches(&matches)?),
    }
}

fn carry_out(arguments: Arguments) -> Result<()> {
    let memory = (arguments.memory as usize).saturating_mul(1 << 20);
    match arguments.command {
        Some(Command::Run(arguments)) => run::run(&arguments, memory),
        Some(Command::Identify(arguments)) => identify::identify(&arguments, memory),
        Some(Command::Render(arguments)) => render::render(&arguments, memory),
        Some(Command::Patterns(arguments)) => patterns::list(&arguments),
        Some(Command::Init(arguments)) => data::init(&arguments),
        Some(Command::Check(arguments)) => data::check(&arguments, memory),
        Some(Command::Completions { shell }) => print_completions(shell),
        None => window::open(&arguments.window, memory),
    }
}

fn print_completions(shell: Shell) -> Result<()> {
    // The generator panics if a write fails, so it is given memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "retrolife", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// An error for arguments that make no sense together.
fn bad_usage(message: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(UsageKind::InvalidValue, one_line(&message.to_string()) + "\n").into()
}

/// Says so if a text went on to other patterns.
fn tell_if_several<C>(source: &Path, document: &Document<C>) {
    if document.first_of_several {
        let name = if source == "-" { "standard input".into() } else { source.to_string_lossy() };
        tell(format_args!("{name} holds several patterns, and only the first was opened"));
    }
}

/// Prints a message on standard error, with nothing in it that could command a terminal.
fn tell(message: impl std::fmt::Display) {
    // If that is closed there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "retrolife: {}", one_line(&message.to_string()));
}
