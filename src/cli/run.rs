//! `retrolife run`: MacroLife's plane with no window.

use std::io::{self, Write};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{bad_usage, tell};
use crate::format::{self, Document, Fault, Format, RuleError, RuleOnGrid, Summary};
use crate::host::files;
use crate::life::{Edges, Grid, Plane, Rule};

const EXAMPLES: &str = "\
Examples:
  retrolife run acorn --gens 5206 --json
  retrolife run soup.rle --gens 1000 --rule B36/S23 --out later.rle
  retrolife run glider --gens 80 --rule B3/S23:T20,20
  retrolife run old.lif --gens 0 --out new.rle
  retrolife run glider-gun --gens 30 --out - --format plaintext";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, - for standard input, or a name from `retrolife patterns`
    pattern: PathBuf,

    /// How many more generations to run; 0 only converts
    #[arg(long, value_name = "N")]
    gens: u64,

    /// Use this rule in place of the file's: B36/S23, or with a grid, B3/S23:T64,64
    #[arg(long, value_parser = parse_rule)]
    rule: Option<(Rule, Option<Grid>)>,

    /// Join the plane's opposite edges
    #[arg(long)]
    wrap: bool,

    /// The most threads to use [default: one to each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    threads: Option<u16>,

    /// Save the result as .rle, .cells or .lif; - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The format for --out, whatever its extension
    #[arg(long, value_name = "NAME", requires = "out", ignore_case = true)]
    format: Option<Format>,

    /// Print the generation, population, rule and bounds as a line of JSON
    #[arg(long)]
    json: bool,
}

/// A rule with no grid of its own leaves the file's as it is.
fn parse_rule(text: &str) -> Result<(Rule, Option<Grid>), RuleError> {
    let RuleOnGrid { rule, grid } = text.parse()?;
    Ok((rule, text.contains(':').then_some(grid)))
}

/// Where `--out` sends the result.
enum Destination<'a> {
    StandardOutput,
    File(&'a Path),
}

impl Arguments {
    /// Checks what it can of `--out` now, so that a long run is not wasted.
    fn output(&self) -> Result<Option<(Destination<'_>, Format)>> {
        let Some(path) = &self.out else { return Ok(None) };
        if path.as_os_str() == "-" {
            ensure!(!self.json, bad_usage("--json and --out - cannot share standard output"));
            return Ok(Some((Destination::StandardOutput, self.format.unwrap_or(Format::Rle))));
        }
        let name = path.display();
        let format = self.format.or(Format::of_path(path)).ok_or_else(|| {
            bad_usage(format!("name {name} .rle, .cells or .lif, or choose a --format"))
        })?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "cannot save {name}: its folder does not exist");
        Ok(Some((Destination::File(path), format)))
    }

    /// The pattern, with the rule and grid that it is to run on.
    fn document(&self, memory: usize) -> Result<Document> {
        let mut document = files::open(&self.pattern, memory)?;
        let (rule, grid) = self.rule.unwrap_or((document.rule, None));
        let mut grid = grid.unwrap_or(document.grid);
        if self.wrap {
            grid.edges = Edges::Wrap;
        }
        document.rule = rule;
        document.move_to(grid).with_context(|| self.pattern.display().to_string())?;
        Ok(document)
    }
}

pub fn run(arguments: &Arguments, memory: usize) -> Result<()> {
    let output = arguments.output()?;
    let mut document = arguments.document(memory)?;
    let rule = document.rule_on_grid();
    ensure!(
        output.as_ref().is_none_or(|(_, format)| format.keeps(rule)),
        "that format would drop the rule {rule}: save as .rle or .lif (Life 1.05)"
    );
    let mut plane = Plane::new(document.grid, document.rule, memory);
    plane.set_threads(arguments.threads.map_or(0, usize::from));
    plane.load(&take(&mut document.cells), document.generation).map_err(Fault::from)?;
    advance(&mut plane, arguments.gens)?;
    if plane.touched_edge() {
        tell("live cells touched the plane's dead edge, so an endless plane would differ");
    }
    if let Some((destination, format)) = output {
        let (cells, generation) = (plane.cells(), plane.generation());
        let result = Document { cells, generation, positioned: true, ..document };
        match destination {
            Destination::File(path) => files::save(path, &result, format)?,
            Destination::StandardOutput => {
                return Ok(format::write(&result, format, &mut io::stdout())?);
            }
        }
    }
    let summary = Summary::of(&plane);
    let line = if arguments.json { serde_json::to_string(&summary)? } else { summary.to_string() };
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Runs the plane, with a progress bar on a terminal after the first second.
fn advance(plane: &mut Plane, generations: u64) -> Result<()> {
    let too_many = || anyhow!("generations cannot be counted past {}", u64::MAX);
    let end = plane.generation().checked_add(generations).ok_or_else(too_many)?;
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}, {eta} left")?;
    let bar = ProgressBar::with_draw_target(Some(generations), ProgressDrawTarget::stderr());
    bar.set_style(style);
    let mut slice = Duration::from_secs(1);
    while plane.generation() < end {
        let outcome = plane.advance(end - plane.generation(), crate::host::clock::budget(slice));
        let context = || format!("stopped at generation {}", plane.generation());
        let gained = outcome.map_err(Fault::from).with_context(context)?;
        if plane.generation() < end {
            bar.inc(gained);
        }
        slice = Duration::from_millis(200);
    }
    Ok(())
}
