//! `retrolife render`: a pattern in one of the programs, as a picture or an animation.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use super::window::{Look, mode, pattern_for};
use super::{count, run};
use crate::capture;
use crate::format::{Document, Fault};
use crate::gfx::Canvas;
use crate::host::files::SafeFile;
use crate::host::{Recorder, Recording};
use crate::life::{Grid, Universe};
use crate::program::{Machine, Profile};
use crate::workspace::{Given, fit};

const EXAMPLES: &str = "\
Examples:
  retrolife render glider-gun --mode fastlife --gens 120 --out gun.gif
  retrolife render acorn --mode macrolife --gens 200 --out acorn.png";

const DEFAULT_ANIMATION: u64 = 120;
/// For an animation, and for a program that takes its generations one by one.
const LONGEST_RUN: u64 = 100_000;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, - for standard input, or a library name such as glider-gun
    pattern: PathBuf,

    /// The program to show it in
    #[arg(long, value_parser = mode())]
    mode: &'static Profile,

    /// Generations to run [default: 0 for a picture, 120 for an animation]
    #[arg(long, value_name = "N", value_parser = count::parse)]
    gens: Option<u64>,

    /// A .png of the last generation, or a looping .gif of them all
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// How long an animation shows each generation
    #[arg(long, value_name = "MS", default_value_t = 60)]
    #[arg(value_parser = clap::value_parser!(u64).range(20..=60_000))]
    delay: u64,

    /// Decides WinLife's random fill
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    look: Look,
}

enum Output {
    Picture(SafeFile),
    Animation(Recorder),
}

pub fn render(arguments: &Arguments, memory: usize) -> Result<()> {
    let Arguments { mode, gens, delay, seed, ref out, ref look, .. } = *arguments;
    let is_animation = match out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => false,
        Some("gif") if gens <= Some(LONGEST_RUN) => true,
        Some("gif") => {
            return Err(super::bad_usage(format!(
                "an animation has at most {LONGEST_RUN} generations"
            )));
        }
        _ => return Err(super::bad_usage("--out must end in .png or .gif")),
    };
    let Given { document, name } = pattern_for(Some(mode), &arguments.pattern, memory)?;
    let start = |document| -> Result<_> {
        let machine = Machine { seed, cga: look.palette, ..Machine::discless(memory) };
        let mut program = (mode.start)(machine);
        program.accept(document, name.as_deref())?;
        Ok(program)
    };
    let (mut document, last) =
        (fit(document, mode).0, gens.unwrap_or(if is_animation { DEFAULT_ANIMATION } else { 0 }));
    if mode.world.is_some() && last > LONGEST_RUN {
        return Err(super::bad_usage(format!(
            "{} can be rendered for at most {LONGEST_RUN} generations",
            mode.title
        )));
    }
    // The file is opened first, so that a long run is not wasted.
    let cannot_save = || format!("cannot save {}", out.display());
    let output = match is_animation {
        true => Output::Animation(Recorder::start(out, look.style())?),
        false => Output::Picture(SafeFile::create(out).with_context(cannot_save)?),
    };
    let ending = mode.world.is_none().then(|| ending(&document, last, memory)).transpose()?;
    let mut program = start(ending.as_ref().unwrap_or(&document).clone())?;
    match ending {
        // The view is chosen for the last generation, which is usually the largest.
        Some(_) if is_animation => {
            document.settings = program.hand_over().settings;
            program = start(document)?;
        }
        None if !is_animation => program.step_on(last)?,
        _ => {}
    }

    let mut recording = match output {
        Output::Animation(recording) => recording,
        Output::Picture(mut file) => {
            let mut canvas = Canvas::default();
            program.draw(&mut canvas, None);
            let written = capture::write_png(&look.style().picture(&canvas), &mut file);
            return written.and_then(|()| Ok(file.commit()?)).with_context(cannot_save);
        }
    };
    for generation in 0..=last {
        program.step_on(generation.min(1))?;
        recording.offer(generation * delay, true, |canvas| program.draw(canvas, None));
    }
    if let Some(ending) = ending {
        ensure!(program.hand_over().cells == ending.cells, outgrown(last));
    }
    recording.finish((last + 1) * delay).map(drop)
}

/// A pattern after some generations on its own grid, which may be endless, if it then lies on
/// MacroLife's plane.
fn ending(document: &Document, generations: u64, memory: usize) -> Result<Document> {
    let mut universe =
        Universe::new(document.cells.clone().into(), document.rule, document.grid, memory);
    let generation = run::advance(&mut universe, document.generation, generations)?;
    let is_on_plane = universe.bounds().is_none_or(|bounds| bounds.is_within(Grid::FULL.area()));
    ensure!(is_on_plane, outgrown(generations));
    let cells = universe.to_pattern(memory).ok_or(Fault::Memory)?;
    Ok(Document { cells, generation, settings: Default::default(), ..document.clone() })
}

fn outgrown(generations: u64) -> anyhow::Error {
    anyhow!(
        "within {generations} generations the pattern passes the edge of MacroLife's plane, which \
         would change it. Ask for fewer, or give the file that edge with `run --rule \
         B3/S23:P65536,65536`"
    )
}
