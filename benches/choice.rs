//! The automatic choice of engine beside each engine alone, on runs of random lengths.
//!
//! `cargo bench --bench choice -- FILES` takes any patterns, and otherwise those of the library.
//! Each run has a process of its own, since fresh memory is much of what hashing costs.

use std::env::current_exe;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use rand::{RngExt, SeedableRng};
use retrolife::format::library;
use retrolife::host::{clock, files};
use retrolife::life::{Engine, Tree, Universe};
use retrolife::program::Random;

const MEMORY: usize = 2 << 30;
const ENGINES: [Option<Engine>; 3] = [None, Some(Engine::Hashed), Some(Engine::Tiled)];

/// A run counts if the better engine takes between these.
const QUICKEST: Duration = Duration::from_millis(1);
const SLOWEST: Duration = Duration::from_millis(250);

#[derive(Parser)]
struct Arguments {
    patterns: Vec<String>,

    /// How many lengths to try for each pattern, from 1,000 to 500,000 generations
    #[arg(long, default_value_t = 4)]
    lengths: usize,

    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Makes this process one run: an index of `ENGINES`, the generations, and the most microseconds
    #[arg(long, hide = true, num_args = 3)]
    once: Option<Vec<u64>>,

    /// Given by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Arguments { mut patterns, lengths, seed, once, .. } = Arguments::parse();
    if let Some(&[engine, generations, most]) = once.as_deref() {
        let most = Duration::from_micros(most);
        println!("{}", run(&patterns[0], ENGINES[engine as usize], generations, most)?.as_micros());
        return Ok(());
    }
    if patterns.is_empty() {
        patterns.extend(library::all().iter().map(|pattern| pattern.name.to_owned()));
    }
    let (mut random, mut ratios, mut misses) = (Random::seed_from_u64(seed), Vec::new(), 0);
    for pattern in &patterns {
        for _ in 0..lengths {
            let generations = 10_f64.powf(random.random_range(3.0..5.7)) as u64;
            let Some((chosen, better)) = compare(pattern, generations) else { continue };
            let ratio = chosen.div_duration_f64(better);
            if ratio > 1.6 && chosen > better + Duration::from_millis(3) {
                println!(
                    "{pattern} for {generations}: {chosen:.1?}, {ratio:.1} times {better:.1?}"
                );
                misses += 1;
            }
            ratios.push(ratio);
        }
    }
    let (runs, sum) = (ratios.len(), ratios.into_iter().map(f64::ln).sum::<f64>());
    println!("{} of {runs} runs were within 1.6 times or 3 ms of the better engine", runs - misses);
    println!("geometric mean: {:.2} times", (sum / runs as f64).exp());
    Ok(())
}

/// The best times of the choice and of the better engine, if the pattern opens and the run counts.
fn compare(pattern: &str, generations: u64) -> Option<(Duration, Duration)> {
    let time = |engine: usize, most: Duration| {
        let once = [engine as u128, generations.into(), most.as_micros()].map(|n| n.to_string());
        let output =
            Command::new(current_exe().ok()?).arg("--once").args(once).arg(pattern).output();
        String::from_utf8(output.ok()?.stdout).ok()?.trim().parse().ok().map(Duration::from_micros)
    };
    let best = |engine, most| (0..3).filter_map(|_| time(engine, most)).min();
    let hashed = best(1, SLOWEST)?;
    let better = best(2, hashed)?.min(hashed);
    (QUICKEST..SLOWEST).contains(&better).then(|| Some((best(0, 100 * better)?, better)))?
}

/// The time of a run on one thread, without loading, which is cut short after `most`.
fn run(
    pattern: &str,
    engine: Option<Engine>,
    generations: u64,
    most: Duration,
) -> Result<Duration> {
    let document = files::open_as::<Tree>(pattern, MEMORY)?;
    let mut universe = Universe::new(document.cells, document.rule, document.grid, MEMORY);
    universe.set_threads(1);
    universe.force(engine);
    let start = Instant::now();
    universe.advance(generations, clock::budget(most))?;
    Ok(start.elapsed())
}
