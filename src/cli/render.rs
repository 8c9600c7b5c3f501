//! `retrolife render`: a pattern in one of the programs, as a picture or an animation.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::window::{Look, mode, pattern_for};
use crate::format::Document;
use crate::gfx::Canvas;
use crate::host::{Recorder, files};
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
    #[arg(long, value_name = "N")]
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
    let mut program = start(document.clone())?;
    if mode.world.is_none() {
        // The view is chosen for the last generation, which is usually the largest.
        program.step_on(last)?;
        program = start(Document { settings: Default::default(), ..program.hand_over() })?;
        if is_animation {
            document.settings = program.hand_over().settings;
            program = start(document)?;
        }
    } else if !is_animation {
        program.step_on(last)?;
    }

    if !is_animation {
        let mut canvas = Canvas::default();
        program.draw(&mut canvas, None);
        return files::save_png(&look.style().picture(&canvas), out);
    }
    let mut recording = Recorder::start(out, look.style())?;
    for generation in 0..=last {
        program.step_on(generation.min(1))?;
        recording.offer(generation * delay, true, |canvas| program.draw(canvas, None));
    }
    recording.finish((last + 1) * delay).map(drop)
}
