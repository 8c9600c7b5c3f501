//! `retrolife render`: a pattern in the programs or on a plain grid, as a picture or an animation.

mod cells;
mod screens;
mod sheet;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::PossibleValuesParser;
use clap::value_parser;

use super::window::Look;
use super::{bad_usage, count};
use crate::app::PROGRAMS;
use crate::host::files::{SafeFile, cannot_save};

const EXAMPLES: &str = "\
Examples:
  retrolife render glider-gun --mode fastlife --gens 120 --out gun.gif
  retrolife render acorn --mode macrolife --gens 200 --out acorn.png
  retrolife render glider-gun --mode all --gens 100 --out three.png
  retrolife render glider --mode cells --strip 5 --out glider.svg
  retrolife render toad --mode cells --strip 3 --blank --out question.png
  retrolife render --mode cells --size 20x30 --out paper.svg";

const ALL: &str = "all";
const CELLS: &str = "cells";
const DEFAULT_ANIMATION: u64 = 120;
/// For an animation, and for a program that takes its generations one by one.
const LONGEST_RUN: u64 = 100_000;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, - for standard input, or a library name such as glider-gun. With none, --mode cells
    /// draws an empty grid
    pattern: Option<PathBuf>,

    /// The program to show it in, all of them side by side, or only the cells on a grid
    #[arg(long, value_parser = modes())]
    mode: String,

    /// Generations to run [default: 0 for a picture, 120 for an animation]
    #[arg(long, value_name = "N", value_parser = count::parse)]
    gens: Option<u64>,

    /// A .png of the last generation, a looping .gif of them all, or for --mode cells an .svg
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// With --mode cells, that generation and those that follow, N in a row
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=100))]
    strip: Option<u16>,

    /// With --mode cells, leave every grid after the first empty, to be filled in
    #[arg(long, requires = "strip")]
    blank: bool,

    /// With --mode cells, each grid's size in cells [default: room for the pattern, or 10x10]
    #[arg(long, value_name = "WxH", value_parser = cells::size)]
    size: Option<(i32, i32)>,

    /// How long an animation shows each generation
    #[arg(long, value_name = "MS", default_value_t = 60)]
    #[arg(value_parser = value_parser!(u64).range(20..=60_000))]
    delay: u64,

    /// Decides WinLife's random fill
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    look: Look,
}

fn modes() -> PossibleValuesParser {
    PROGRAMS.iter().map(|profile| profile.name).chain([ALL, CELLS]).into()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Png,
    Gif,
    Svg,
}

/// What has been asked for, with the defaults filled in.
struct Order<'a> {
    arguments: &'a Arguments,
    kind: Kind,
    /// The generations to run.
    last: u64,
    memory: usize,
}

pub fn render(arguments: &Arguments, memory: usize) -> Result<()> {
    let Arguments { mode, gens, out, pattern, strip, size, .. } = arguments;
    let kind = match out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => Kind::Png,
        Some("gif") => Kind::Gif,
        Some("svg") if mode == CELLS => Kind::Svg,
        _ => return Err(bad_usage("--out must end in .png or .gif, or for --mode cells .svg")),
    };
    let last = gens.unwrap_or(if kind == Kind::Gif { DEFAULT_ANIMATION } else { 0 });
    ensure!(
        kind != Kind::Gif || last <= LONGEST_RUN,
        bad_usage(format!("an animation has at most {LONGEST_RUN} generations"))
    );
    if mode != CELLS {
        let is_for_cells = strip.is_some() || size.is_some();
        ensure!(!is_for_cells, bad_usage("--strip and --size are for --mode cells"));
        ensure!(pattern.is_some(), bad_usage(format!("--mode {mode} needs a pattern")));
    }
    // The file is opened first, so that a long run is not wasted.
    let mut file = SafeFile::create(out).with_context(|| cannot_save(out))?;
    let order = Order { arguments, kind, last, memory };
    match pattern.as_ref().filter(|_| mode != CELLS) {
        Some(pattern) => {
            let chosen = PROGRAMS.iter().copied().filter(|it| mode == ALL || mode == it.name);
            screens::draw(&order, pattern, &Vec::from_iter(chosen), &mut file)?
        }
        None => cells::draw(&order, &mut file)?,
    }
    file.commit().with_context(|| cannot_save(out))
}

impl Order<'_> {
    /// Names the file in an error that came of writing it.
    fn saving<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.with_context(|| cannot_save(&self.arguments.out))
    }
}
