//! `retrolife render`: a pattern in one of the programs, as a picture or an animation.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use clap::Args;

use super::window::{Look, mode, pattern_for};
use crate::capture::{self, Recording};
use crate::disc::{Drive, RamDisc};
use crate::exhibit::fit;
use crate::gfx::Canvas;
use crate::program::{Machine, Profile};

const EXAMPLES: &str = "\
Examples:
  retrolife render glider-gun --mode fastlife --gens 120 --out gun.gif
  retrolife render acorn --mode macrolife --gens 200 --out acorn.png";

const DEFAULT_ANIMATION: u64 = 120;
const LONGEST_ANIMATION: u64 = 100_000;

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
    #[arg(long, value_name = "MS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(20..=60_000))]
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
        Some("gif") if gens <= Some(LONGEST_ANIMATION) => true,
        Some("gif") => {
            return Err(super::bad_usage(format!(
                "an animation has at most {LONGEST_ANIMATION} generations"
            )));
        }
        _ => return Err(super::bad_usage("--out must end in .png or .gif")),
    };
    let (document, name) = pattern_for(Some(mode), &arguments.pattern, memory)?;
    let mut program = (mode.start)(Machine {
        drive: Drive::new(Rc::new(RamDisc::new(0))),
        seed,
        memory,
        cga: look.palette,
    });
    program.accept(fit(document, mode).0, name.as_deref())?;

    if !is_animation {
        let mut canvas = Canvas::default();
        program.step_on(gens.unwrap_or(0))?;
        program.draw(&mut canvas, None);
        return capture::save_png(&look.style().picture(&canvas), out);
    }
    let (mut recording, last) =
        (Recording::start(out, look.style())?, gens.unwrap_or(DEFAULT_ANIMATION));
    for generation in 0..=last {
        program.step_on(generation.min(1))?;
        recording.offer(generation, generation * delay, true, |canvas| program.draw(canvas, None));
    }
    recording.finish((last + 1) * delay).map(drop)
}
