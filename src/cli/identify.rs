//! `retrolife identify`: what patterns are, and what becomes of them.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result, ensure};

use super::{count, tell, tell_if_several};
use crate::format::{Identity, one_line};
use crate::host::files;
use crate::life::analysis::{Study, Subject};
use crate::life::{Grid, Pattern, Rule, Tree};

const EXAMPLES: &str = "\
Examples:
  retrolife identify r-pentomino
  retrolife identify --json glider pulsar xq4_6frc
  retrolife identify --rule B36/S23 glider highlife-replicator";

/// A second or two of work.
const EFFORT: u64 = 20_000_000;
/// The longest side of a pattern that is followed.
const LONGEST_SIDE: u64 = 1 << 28;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files, - for standard input, names from `retrolife patterns`, or apgcodes
    #[arg(required = true, value_name = "PATTERN")]
    patterns: Vec<PathBuf>,

    /// Use this rule in place of each file's: B36/S23, or with a grid, B3/S23:T64,64
    #[arg(long, value_parser = super::run::parse_rule)]
    rule: Option<(Rule, Option<Grid>)>,

    /// Follow each pattern for up to N generations [default: for a second or two]
    #[arg(long, value_name = "N", value_parser = count::parse)]
    gens: Option<u64>,

    /// Print a line of JSON for each pattern
    #[arg(long)]
    json: bool,
}

/// Studies a pattern on each core, and prints their lines in the order that they were given.
pub fn identify(arguments: &Arguments, memory: usize) -> Result<()> {
    let patterns = &arguments.patterns;
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(patterns.len());
    let (taken, mut failures) = (AtomicUsize::new(0), 0);
    thread::scope(|scope| -> Result<()> {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; threads] {
            let taken = &taken;
            scope.spawn(move || {
                loop {
                    let index = taken.fetch_add(1, Ordering::Relaxed);
                    let Some(path) = patterns.get(index) else { return };
                    if sender.send((index, line(path, arguments, memory))).is_err() {
                        return;
                    }
                }
            });
        }
        let (mut waiting, mut printed) = (BTreeMap::new(), 0);
        for (index, line) in results {
            waiting.insert(index, line);
            while let Some(line) = waiting.remove(&printed) {
                printed += 1;
                match line {
                    Ok(line) => writeln!(io::stdout(), "{line}")?,
                    Err(error) if patterns.len() == 1 => return Err(error),
                    Err(error) => {
                        tell(format_args!("{error:#}"));
                        failures += 1;
                    }
                }
            }
        }
        Ok(())
    })?;
    ensure!(failures == 0, "{failures} of the {} patterns could not be opened", patterns.len());
    Ok(())
}

fn line(path: &Path, arguments: &Arguments, memory: usize) -> Result<String> {
    let name = path.to_string_lossy().into_owned();
    let identity = match subject(path, arguments, memory)? {
        None => Identity::unknown(name),
        Some(subject) => {
            let effort = if arguments.gens.is_some() { u64::MAX } else { EFFORT };
            // Every generation's population is kept.
            let last = arguments.gens.unwrap_or(u64::MAX).min(memory as u64 / 32);
            let mut study = Study::new(subject.clone(), effort);
            while !study.is_over() && (study.generations() <= last || study.fate().is_some()) {
                study.resume();
            }
            Identity::new(name, &subject, &study)
        }
    };
    if !arguments.json {
        return Ok(Identity { pattern: one_line(&identity.pattern), ..identity }.to_string());
    }
    // JSON lets through some controls that a terminal obeys.
    let escaped = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    Ok(serde_json::to_string(&identity)?.chars().map(escaped).collect())
}

/// `None` for a pattern that is too large to be followed.
fn subject(path: &Path, arguments: &Arguments, memory: usize) -> Result<Option<Subject>> {
    let mut document = files::open_as::<Tree>(path, memory)?;
    tell_if_several(path, &document);
    if let Some((rule, grid)) = arguments.rule {
        let grid = grid.unwrap_or(document.grid);
        document.rule = rule;
        document = document.moved_to(grid, memory).with_context(|| path.display().to_string())?;
    }
    let (tree, grid) = (&document.cells, document.grid);
    let (size, centre) = tree.bounds().map_or(((0, 0), (0, 0)), |it| (it.size(), it.centre()));
    // As well as a plane, a study holds lists of cells.
    let most = (memory / 8 / Pattern::SQUARE_BYTES) as u64;
    let is_too_large = size.0.max(size.1) > LONGEST_SIDE
        || tree.squares(most + 1) > most
        || tree.population() > (memory / 256) as u128;
    let [width, height] = grid.sides();
    let origin = (width.map_or(centre.0, |_| 0), height.map_or(centre.1, |_| 0));
    let subject = || Subject { cells: tree.to_pattern(origin), rule: document.rule, grid, memory };
    Ok((!is_too_large).then(subject))
}
