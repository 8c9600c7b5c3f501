//! `retrolife run`: the endless plane, with no window.

use std::io::{self, BufWriter, Write};
use std::mem::{ManuallyDrop, replace};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{bad_usage, count, tell, tell_if_several};
use crate::format::{self, Document, Fault, Format, RuleError, RuleOnGrid, Summary};
use crate::host::files::{SafeFile, safe_file};
use crate::host::{clock, files};
use crate::life::{Budget, Edges, Grid, Halt, Rule, Tree, Universe};

const EXAMPLES: &str = "\
Examples:
  retrolife run acorn --gens 5206 --json
  retrolife run glider-gun --gens 1e12 --out gun.mc
  retrolife run soup.rle --gens 1000 --rule B36/S23 --out later.rle
  retrolife run glider --gens 80 --rule B3/S23:T20,20
  retrolife run r-pentomino --gens 1103 --csv curve.csv
  retrolife run old.lif --gens 0 --out new.rle
  retrolife run glider-gun --gens 30 --out - --format plaintext";

/// The most generations for `--csv`, which make a file of a gigabyte or two.
const MOST_ROWS: u64 = 100_000_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, - for standard input, a name from `retrolife patterns`, or an apgcode
    pattern: PathBuf,

    /// How many more generations to run, such as 1000, 1e9 or 2^30; 0 only converts
    #[arg(long, value_name = "N", value_parser = count::parse)]
    gens: u64,

    /// Use this rule in place of the file's: B36/S23, or with a grid, B3/S23:T64,64
    #[arg(long, value_parser = parse_rule)]
    rule: Option<(Rule, Option<Grid>)>,

    /// Join the grid's opposite edges; an endless side becomes 65,536 cells
    #[arg(long)]
    wrap: bool,

    /// The most threads to use [default: one to each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    threads: Option<u16>,

    /// Save the result as .rle, .mc, .cells or .lif, with .gz to compress; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The format for --out, whatever its extension
    #[arg(long, value_name = "NAME", requires = "out", ignore_case = true)]
    format: Option<Format>,

    /// Save the population of every generation, for a spreadsheet; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Print the generation, population, rule and bounds as a line of JSON
    #[arg(long)]
    json: bool,
}

/// A rule with no grid of its own leaves the file's as it is.
pub(super) fn parse_rule(text: &str) -> Result<(Rule, Option<Grid>), RuleError> {
    let RuleOnGrid { rule, grid } = text.parse()?;
    Ok((rule, text.contains(':').then_some(grid)))
}

/// Where `--out` sends the result.
enum Destination {
    StandardOutput,
    File(files::Output),
}

impl Arguments {
    /// Opens `--out` now, so that a long run is not wasted.
    fn output(&self) -> Result<Option<(Destination, Format)>> {
        let Some(path) = &self.out else { return Ok(None) };
        if safe_file::is_standard_output(path) {
            ensure!(!self.json, bad_usage("--json and --out - cannot share standard output"));
            return Ok(Some((Destination::StandardOutput, self.format.unwrap_or(Format::Rle))));
        }
        let name = path.display();
        let format = self.format.or(Format::of_path(path)).ok_or_else(|| {
            bad_usage(format!("name {name} .rle, .mc, .cells or .lif, or choose a --format"))
        })?;
        Ok(Some((Destination::File(files::Output::create(path)?), format)))
    }

    /// Opens `--csv`, unless there is none or it is standard output.
    fn table(&self) -> Result<Option<SafeFile>> {
        let Some(path) = &self.csv else { return Ok(None) };
        ensure!(self.gens <= MOST_ROWS, bad_usage("--csv takes at most 100,000,000 generations"));
        if safe_file::is_standard_output(path) {
            let is_taken =
                self.json || self.out.as_deref().is_some_and(safe_file::is_standard_output);
            ensure!(!is_taken, bad_usage("--csv - cannot share standard output"));
            return Ok(None);
        }
        let is_same = |other: &Path| {
            same_file::is_same_file(path, other)
                .unwrap_or_else(|_| path::absolute(path).ok() == path::absolute(other).ok())
        };
        let is_taken = self.out.as_deref().is_some_and(is_same)
            || self.pattern.ancestors().any(|source| source.is_file() && is_same(source));
        ensure!(!is_taken, bad_usage("--csv needs a file of its own"));
        Ok(Some(SafeFile::create(path).with_context(|| files::cannot_save(path))?))
    }

    /// The pattern, with the rule and grid that it is to run on.
    fn document(&self, memory: usize) -> Result<Document<Tree>> {
        let mut document = files::open_as(&self.pattern, memory)?;
        tell_if_several(&self.pattern, &document);
        let (rule, grid) = self.rule.unwrap_or((document.rule, None));
        let mut grid = grid.unwrap_or(document.grid);
        if self.wrap {
            grid = Grid { edges: Edges::Wrap, ..grid.bounded() };
        }
        document.rule = rule;
        document.moved_to(grid, memory).with_context(|| self.pattern.display().to_string())
    }
}

pub fn run(arguments: &Arguments, memory: usize) -> Result<()> {
    let (output, table) = (arguments.output()?, arguments.table()?);
    let (mut document, cells) = arguments.document(memory)?.with_cells(());
    let rule = document.rule_on_grid();
    ensure!(
        output.as_ref().is_none_or(|(_, format)| format.keeps(rule)),
        "that format would drop the rule {rule}: save as .rle, .mc or .lif (Life 1.05)"
    );
    if let Some((Destination::File(file), format)) = &output {
        file.spare(&arguments.pattern, &document, *format)?;
    }
    let mut universe = Universe::new(cells, rule.rule, rule.grid, memory);
    universe.set_threads(arguments.threads.map_or(0, usize::from));
    let (first, prints_table) = (document.generation, arguments.csv.is_some() && table.is_none());
    document.generation = match (&arguments.csv, table) {
        (None, _) => advance(&mut universe, first, arguments.gens)?,
        (Some(_), None) => tabulate(&mut universe, first, arguments.gens, io::stdout().lock())?,
        (Some(path), Some(mut file)) => tabulate(&mut universe, first, arguments.gens, &mut file)
            .and_then(|last| Ok(file.commit().map(|()| last)?))
            .with_context(|| files::cannot_save(path))?,
    };
    if universe.touched_edge() {
        tell("live cells touched the grid's dead edge, so an endless plane would differ");
    }
    let (population, bounds) = (universe.population(), universe.bounds());
    let summary = Summary::new(document.generation, population, rule.rule, rule.grid, bounds);
    // Freeing it piece by piece would add a few percent to the run.
    let universe = ManuallyDrop::new(universe);
    if let Some((destination, format)) = output {
        let cells = ManuallyDrop::into_inner(universe).into_tree();
        let result = Document { positioned: true, ..document }.with_cells(cells).0;
        match destination {
            Destination::File(file) => file.save(&result, format)?,
            Destination::StandardOutput => {
                return Ok(format::write(&result, format, &mut io::stdout())?);
            }
        }
    }
    if prints_table {
        return Ok(());
    }
    let line = if arguments.json { serde_json::to_string(&summary)? } else { summary.to_string() };
    Ok(writeln!(io::stdout(), "{line}")?)
}

fn last_generation(first: u64, generations: u64) -> Result<u64> {
    let too_many = || anyhow!("generations cannot be counted past {}", u64::MAX);
    first.checked_add(generations).ok_or_else(too_many)
}

/// As [`Universe::advance`], for one that began at generation `first`.
fn advance_within(universe: &mut Universe, first: u64, by: u64, budget: Budget) -> Result<u64> {
    let outcome = universe.advance(by, budget).map_err(|halt| match halt {
        Halt::OutOfMemory(error) => anyhow!(Fault::from(error)),
        halt => anyhow!(halt),
    });
    outcome.with_context(|| format!("stopped at generation {}", first + universe.elapsed()))
}

/// As [`advance`], but it writes each generation's population.
fn tabulate(universe: &mut Universe, first: u64, generations: u64, out: impl Write) -> Result<u64> {
    let (last, mut out) = (last_generation(first, generations)?, BufWriter::new(out));
    writeln!(out, "{}", format::CSV_HEADING)?;
    for generation in first..=last {
        advance_within(universe, first, u64::from(generation > first), Budget::UNLIMITED)?;
        writeln!(out, "{generation},{}", universe.population())?;
    }
    Ok(out.flush().map(|()| last)?)
}

/// Runs a new universe on from generation `first`, with a progress bar on a terminal after the first
/// second, and returns the generation that it reaches.
pub(super) fn advance(universe: &mut Universe, first: u64, generations: u64) -> Result<u64> {
    let last = last_generation(first, generations)?;
    let style = ProgressStyle::with_template("{elapsed} {wide_bar} {human_pos}/{human_len}")?;
    let bar = ProgressBar::with_draw_target(Some(generations), ProgressDrawTarget::stderr());
    bar.set_style(style);
    let (mut slice, mut has_told) = (Duration::from_secs(1), false);
    while let left @ 1.. = generations - universe.elapsed() {
        advance_within(universe, first, left, clock::budget(slice))?;
        if universe.elapsed() < generations {
            bar.set_position(universe.progress());
            if universe.is_short_of_memory() && !replace(&mut has_told, true) {
                bar.suspend(|| tell("this would be much quicker with more --memory"));
            }
        }
        slice = Duration::from_millis(200);
    }
    Ok(last)
}
