#!/usr/bin/env python3
"""Time `retrolife run` beside Golly's QuickLife and lifelib's tile engine, on shorter runs.

Needs Debian's golly, g++ and `pip install python-lifelib`. A time is the CPU time of a run on one
thread less that of a run of no generations, the best of several. Final populations must agree.
"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

CONWAY = "B3/S23"
GUN = (
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
    "10bo5bo7bo$11bo3bo$12b2o!"
)
LIDKA = "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"

# lifelib has its taller tile only with AVX-512. The quicker of its tiles is the one reported.
LIFELIB_PROGRAM = r"""
#include "upattern.h"
#include <fstream>
#include <iostream>
int main(int, char** arguments) {
    std::ifstream file(arguments[1]);
    std::string line, cells;
    while (getline(file, line)) if (line[0] != '#' && line[0] != 'x') cells += line;
    auto* plane = new apg::upattern<apg::VTile<HEIGHT>, 28, HEIGHT>();
    plane->insertPattern(cells);
    if (long generations = atol(arguments[2])) plane->advance(0, 0, generations);
    std::cout << plane->totalPopulation() << std::endl;
}
"""

# Runs a file for some generations and returns its population.
Engine = Callable[[Path, int], int]


@dataclass(frozen=True)
class Workload:
    name: str
    generations: int
    rle: Callable[[], str]
    rule: str = CONWAY
    # Generations run before the clock starts.
    age: int = 0


def output(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def children_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def golly_file(name: str) -> Path:
    return next(Path(f) for f in output("dpkg", "-L", "golly").splitlines() if f.endswith(name))


def lifelib_compiler() -> tuple[object, ...]:
    setup = "import lifelib; lifelib.set_rules('b3s23'); print(lifelib.__file__)"
    headers = Path(output(sys.executable, "-c", setup).splitlines()[-1]).parent
    return "g++", "-std=c++11", "-O3", "-march=native", "-I", headers


def soup(side: int, seed: int) -> Callable[[], str]:
    def rle() -> str:
        dice = random.Random(seed)
        rows = (f"{dice.getrandbits(side):0{side}b}" for _ in range(side))
        return "$\n".join(rows).translate(str.maketrans("01", "bo")) + "!"

    return rle


def from_golly(name: str) -> Callable[[], str]:
    def rle() -> str:
        with tempfile.NamedTemporaryFile("r", suffix=".rle") as copy:
            output("bgolly", "-m", 0, "-o", copy.name, golly_file(name))
            return "".join(line for line in copy if line[0] not in "#x")

    return rle


WORKLOADS = [
    Workload("soup-2048", 1024, soup(2048, 2)),
    Workload("soup-4096", 512, soup(4096, 3)),
    Workload("highlife", 2048, soup(2048, 5), "B36/S23"),
    Workload("3-4-life", 1024, soup(1024, 6), "B34/S34"),
    Workload("day-and-night", 1024, soup(2048, 11), "B3678/S34678"),
    Workload("tlife", 1024, soup(2048, 1), "B3/S2-i34q"),
    Workload("just-friends", 1024, soup(2048, 1), "B2-a/S12"),
    Workload("turing", 16384, from_golly("/Turing-Machine-3-state.rle")),
    Workload("breeder", 8192, from_golly("/breeder.lif")),
    Workload("gun", 65536, lambda: GUN),
    Workload("soup-512", 16384, soup(512, 1)),
    Workload("lidka", 29056, lambda: LIDKA),
    Workload("ash", 16384, soup(4096, 8), age=8192),
]


def pattern_file(workload: Workload, folder: Path) -> Path:
    """The workload as Golly writes it, so that every engine reads the same ordinary RLE."""
    raw, path = folder / "raw.rle", folder / f"{workload.name}.rle"
    raw.write_text(f"x = 0, y = 0, rule = {workload.rule}\n{workload.rle()}\n")
    output("bgolly", "-m", workload.age, "-i", max(workload.age, 1), "-o", path, raw)
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(line for line in lines if not line.startswith("#")))
    return path


def retrolife(binary: Path) -> Engine:
    def run(path: Path, generations: int) -> int:
        report = output(binary, "run", path, "--gens", generations, "--threads", 1, "--json")
        return int(json.loads(report)["population"])

    return run


def quicklife(path: Path, generations: int) -> int:
    report = output("bgolly", "-M", 4000, "-m", generations, "-i", max(generations, 1), path)
    return int(report.split()[-1].replace(",", ""))


def lifelib(folder: Path) -> list[Engine]:
    source = folder / "lifelib.cpp"
    source.write_text(LIFELIB_PROGRAM)
    compiler = lifelib_compiler()

    def build(height: int) -> Engine:
        binary = folder / f"lifelib-{height}"
        output(*compiler, f"-DHEIGHT={height}", source, "-o", binary)
        return lambda path, generations: int(output(binary, path, generations))

    has_avx512 = "__AVX512F__" in output(*compiler, "-dM", "-E", "-x", "c++", "/dev/null")
    return [build(height) for height in ((28, 44) if has_avx512 else (28,))]


def measure(engine: Engine, path: Path, generations: int, runs: int) -> tuple[float, int]:
    """The seconds spent stepping, and the final population."""

    def timed(generations: int) -> tuple[float, int]:
        before = children_seconds()
        population = engine(path, generations)
        return children_seconds() - before, population

    loading, _ = min(timed(0) for _ in range(runs))
    whole, population = min(timed(generations) for _ in range(runs))
    return max(whole - loading, 1e-3), population


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of retrolife")
    parser.add_argument("--only", nargs="+", choices=[workload.name for workload in WORKLOADS])
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        peers: dict[str, list[Engine]] = {"QuickLife": [quicklife], "lifelib": lifelib(folder)}
        ratios: dict[str, list[float]] = {peer: [] for peer in peers}
        for workload in WORKLOADS:
            if arguments.only and workload.name not in arguments.only:
                continue
            job = (pattern_file(workload, folder), workload.generations, arguments.runs)
            seconds, population = measure(retrolife(arguments.binary), *job)
            line = f"{workload.name:14} {seconds * 1000:7.1f} ms"
            for peer, engines in peers.items():
                if peer == "lifelib" and workload.rule != CONWAY:
                    continue
                peer_seconds, peer_population = min(measure(engine, *job) for engine in engines)
                if peer_population != population:
                    sys.exit(f"{workload.name}: {population} cells, {peer_population} in {peer}")
                ratios[peer].append(peer_seconds / seconds)
                line += f" {ratios[peer][-1]:7.3g}x {peer}"
            print(line, flush=True)

    for peer in ("QuickLife", "lifelib"):
        if ratios[peer]:
            print(f"geometric mean: {statistics.geometric_mean(ratios[peer]):.1f}x {peer}")


if __name__ == "__main__":
    main()
