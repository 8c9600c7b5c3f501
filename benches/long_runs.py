#!/usr/bin/env python3
"""Time long runs of retrolife beside three HashLife programs: Golly, lifelib and gol_engines.

Needs what peers.py needs, and cargo. A time is the CPU time of a whole process on one thread,
loading included, the best of several. All read the same macrocell file, each peer with the settings
that were found to suit it best, and final populations must agree.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from peers import children_seconds, golly_file, lifelib_compiler, output, soup

# lifelib counts cells modulo a prime.
PRIME = 1073741827

LIFELIB_PROGRAM = r"""
#include "pattern2.h"
#include <iostream>
int main(int, char** arguments) {
    apg::pattern cells(new apg::lifetree<uint32_t, 1>(3500), std::string(arguments[1]));
    uint64_t left = strtoull(arguments[2], nullptr, 10);
    std::string schedule = arguments[3];
    if (schedule == "bits") {
        for (int bit = 63; bit >= 0; bit--) if (left >> bit & 1) cells = cells.advance(1ull << bit);
    } else {
        uint64_t step = schedule == "whole" ? left : 1ull << stoi(schedule);
        for (; left >= step; left -= step) cells = cells.advance(step);
        if (left) cells = cells.advance(left);
    }
    std::cout << cells.popcount(PRIME) << std::endl;
    _Exit(0);
}
"""

GOL_MANIFEST = """
[package]
name = "gol"
edition = "2021"
[dependencies]
gol_engines = "=0.2.0"
[profile.release]
lto = true
codegen-units = 1
"""

GOL_PROGRAM = r"""
use gol_engines::*;
fn run<E: GoLEngine>(pattern: &Pattern, generations: u64, mib: u32) {
    let mut engine = E::new(mib);
    engine.load_pattern(pattern, Topology::Unbounded).unwrap();
    for bit in (0..64).rev().filter(|bit| generations >> bit & 1 == 1) {
        engine.update(bit).unwrap();
    }
    println!("{}", engine.current_state().population());
    std::process::exit(0)
}
fn main() {
    let words: Vec<String> = std::env::args().collect();
    let run = match &*words[3] {
        "sync" => run::<HashLifeEngineSync>,
        "small" => run::<HashLifeEngineSmall>,
        _ => run::<StreamLifeEngineSmall>,
    };
    run(&Pattern::from_file(&words[1]).unwrap(), words[2].parse().unwrap(), words[4].parse().unwrap())
}
"""


@dataclass(frozen=True)
class Workload:
    # The end of the name of one of Golly's files, or "soup".
    file: str
    generations: int
    # "whole", "bits", or the logarithm of a step.
    lifelib: str = "whole"
    # An engine, and the MiB to give it.
    gol_engines: tuple[str, int] = ("small", 3500)


WORKLOADS = {
    "turing": Workload("/Turing-Machine-3-state.rle", 10**6, "bits"),
    "metapixel-gun": Workload("/metapixel-p216-gun.mc.gz", 2**20, "16"),
    "demonoid": Workload("/demonoid-c512-hashlife-friendly.mc.gz", 10**6, "bits", ("sync", 193)),
    "lwss-breeder": Workload("/LWSS-breeder.rle", 10**12),
    "oddity": Workload("/hashlife-oddity2.mc", 2**24, "20"),
    "metacatacryst": Workload("/metacatacryst.mc", 2**32),
    "ruler": Workload("/ruler.mc", 2**40),
    "twin-primes": Workload("/twinprimes.rle", 500_000),
    "propagator": Workload("/linear-propagator-p237228340.mc.gz", 2**23, "whole", ("stream", 3500)),
    "soup-1024": Workload("soup", 10**9, "bits"),
    "breeder": Workload("/breeder.lif", 2**30, "26", ("sync", 7)),
}


def macrocell(workload: Workload, folder: Path) -> Path:
    source, path = folder / "soup.rle", folder / "pattern.mc"
    if workload.file == "soup":
        source.write_text(f"x = 1024, y = 1024\n{soup(1024, 2)()}\n")
    else:
        source = golly_file(workload.file)
    output("bgolly", "-a", "HashLife", "-m", 0, "-o", path, source)
    return path


def build_lifelib(folder: Path) -> Path:
    source, binary = folder / "lifelib.cpp", folder / "lifelib"
    source.write_text(LIFELIB_PROGRAM)
    output(*lifelib_compiler(), f"-DPRIME={PRIME}", source, "-o", binary)
    return binary


def build_gol_engines(folder: Path) -> Path:
    (folder / "src").mkdir()
    (folder / "Cargo.toml").write_text(GOL_MANIFEST)
    (folder / "src/main.rs").write_text(GOL_PROGRAM)
    os.environ["RUSTFLAGS"] = "-C target-cpu=native"
    places = ("--manifest-path", folder / "Cargo.toml", "--target-dir", folder / "target")
    output("cargo", "build", "--release", *places)
    return folder / "target/release/gol"


def measure(runs: int, *command: object) -> tuple[float, str]:
    """The least CPU time of a command, and what it prints."""

    def timed() -> tuple[float, str]:
        before = children_seconds()
        printed = output(*command)
        return children_seconds() - before, printed

    return min(timed() for _ in range(runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of retrolife")
    parser.add_argument("--only", nargs="+", choices=list(WORKLOADS), default=list(WORKLOADS))
    parser.add_argument("--runs", type=int, default=2)
    arguments = parser.parse_args()
    runs: int = arguments.runs

    with tempfile.TemporaryDirectory() as place:
        folder = Path(place)
        lifelib, gol_engines = build_lifelib(folder), build_gol_engines(folder)
        ratios = []
        for name in arguments.only:
            workload = WORKLOADS[name]
            path, count = macrocell(workload, folder), workload.generations
            options = ("--gens", count, "--threads", 1, "--json")
            seconds, report = measure(runs, arguments.binary, "run", path, *options)
            population = int(json.loads(report)["population"])
            peers = {
                "Golly": measure(runs, "bgolly", "-a", "HashLife", "-M", 3500, "-m", count, path),
                "lifelib": measure(runs, lifelib, path, count, workload.lifelib),
                "gol_engines": measure(runs, gol_engines, path, count, *workload.gol_engines),
            }
            answers = int(peers["lifelib"][1]), int(peers["gol_engines"][1])
            if answers != (population % PRIME, population):
                sys.exit(f"{name}: {population} cells, but the peers give {answers}")
            over = {peer: theirs / seconds for peer, (theirs, _) in peers.items()}
            ratios.append(min(over.values()))
            figures = "".join(f" {ratio:5.1f}x {peer}" for peer, ratio in over.items())
            print(f"{name:14} {seconds * 1000:7.0f} ms{figures}", flush=True)
    print(f"geometric mean: {statistics.geometric_mean(ratios):.1f}x the best peer")


if __name__ == "__main__":
    main()
