#!/usr/bin/env python3
"""Run the long workloads in a quarter of the memory that they take unchecked, beside Golly.

Needs Linux and Debian's golly. Times are CPU time on one thread, loading included. The memory that a
process has allocated is sampled from /proc, and leaves out the pages of its program and libraries.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from long_runs import WORKLOADS, macrocell
from peers import children_seconds

# Golly crawls on some of these.
MOST_SECONDS = 10


@dataclass(frozen=True)
class Run:
    seconds: float
    allocated_mib: float
    resident_mib: float
    # None if it was stopped.
    printed: bytes | None


def watch(*command: object) -> Run:
    before, deadline = children_seconds(), time.monotonic() + MOST_SECONDS
    peaks = {"RssAnon": 0.0, "VmHWM": 0.0}
    with tempfile.TemporaryFile() as out:
        with subprocess.Popen([str(word) for word in command], stdout=out, stderr=out) as process:
            while process.poll() is None and time.monotonic() < deadline:
                status = Path(f"/proc/{process.pid}/status").read_text()
                for name, kib in re.findall(r"(RssAnon|VmHWM):\s*(\d+)", status):
                    peaks[name] = max(peaks[name], int(kib) / 1024)
            process.kill()
        out.seek(0)
        printed = out.read() if process.returncode == 0 else None
    return Run(children_seconds() - before, peaks["RssAnon"], peaks["VmHWM"], printed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of retrolife")
    parser.add_argument("--only", nargs="+", choices=list(WORKLOADS), default=list(WORKLOADS))
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.only:
            path, count = macrocell(WORKLOADS[name], Path(folder)), WORKLOADS[name].generations
            command = (arguments.binary, "run", path, "--gens", count, "--threads", 1)
            ample = watch(*command)
            limit = int(ample.resident_mib / 4)
            tight = watch(*command, "--memory", limit)
            if tight.printed is None or tight.printed != ample.printed:
                sys.exit(f"{name}: {tight.printed!r} in {limit} MiB, but {ample.printed!r} in more")
            golly = watch("bgolly", "-a", "HashLife", "-M", limit, "-m", count, "-q", "-q", path)
            theirs = "over " * (golly.printed is None) + f"{golly.seconds:.2f} s"
            print(
                f"{name:14} in {limit:2} MiB: {tight.seconds:.2f} s, {ample.seconds:.2f} s with more;",
                f"allocated {tight.allocated_mib / limit:.2f}x the limit,",
                f"resident {tight.resident_mib - limit:.1f} MiB over; Golly {theirs}",
                flush=True,
            )


if __name__ == "__main__":
    main()
