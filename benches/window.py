#!/usr/bin/env python3
"""Time retrolife in a real window, under an Xvfb of its own at 1920x1080.

Needs xvfb, xdotool and xclip. Usage: benches/window.py target/release/retrolife
"""

import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

BINARY = str(Path(sys.argv[1]).resolve())
# Where MacroLife's buttons are at a scale of 1.
RUN, SPEED = "30 68", "207 42"


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def xdotool(commands: str) -> None:
    window = output("xdotool", "search", "--class", "retrolife").strip()
    output("xdotool", *commands.replace("mousemove", f"mousemove --window {window}").split())


@contextmanager
def running(arguments: str) -> Iterator[int]:
    with tempfile.TemporaryDirectory() as data:
        process = subprocess.Popen([BINARY, "--data", data, *arguments.split()])
        time.sleep(1)
        xdotool("mousemove 300 300")
        try:
            yield process.pid
        finally:
            process.terminate()
            process.wait()


def cpu_percent(pid: int, seconds: float) -> float:
    def nanoseconds() -> int:
        return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{pid}/task").glob("*/schedstat"))

    before = nanoseconds()
    time.sleep(seconds)
    return (nanoseconds() - before) / seconds / 1e7


def peak_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def launch_milliseconds(arguments: str) -> float:
    """An upper bound: the life of a process whose script fails in its second frame."""

    def once() -> float:
        start = time.perf_counter()
        command = [BINARY, "--script", "-", *arguments.split()]
        subprocess.run(command, input=b"wait 16\nexpect generation 9", capture_output=True, check=False)
        return (time.perf_counter() - start) * 1000

    return statistics.median(once() for _ in range(15))


def full_speed_share(folder: Path, side: int, seconds: float) -> float:
    """Generations in the window at Full speed, as a share of what `run` does in the same time."""
    rng, soup = random.Random(side), folder / "soup.rle"
    rows = "$\n".join(f"{rng.getrandbits(side):0{side}b}" for _ in range(side)).translate(str.maketrans("01", "bo"))
    soup.write_text(f"x = {side}, y = {side}, rule = B34/S34:T{side},{side}\n{rows}!\n")
    with running(f"--mode macrolife --scale 1 {soup}"):
        xdotool(f"mousemove {SPEED} keydown ctrl click 3 keyup ctrl")
        xdotool(f"mousemove {RUN} click --delay 0 1 sleep {seconds} key --delay 0 Escape shift+F5 sleep 1")
        generations = re.findall(r"Gen=(\d+)", output("xclip", "-selection", "clipboard", "-out"))[0]

    def timed(count: str) -> float:
        start = time.perf_counter()
        output(BINARY, "run", str(soup), "--gens", count)
        return time.perf_counter() - start

    return 100 * (timed(generations) - timed("0")) / seconds


def measure(folder: Path) -> None:
    os.environ["RETROLIFE_DATA"] = str(folder)
    print(f"chooser: first frame in {launch_milliseconds(''):.0f} ms")
    for mode, start in (("fastlife", "key g"), ("winlife", "key ctrl+r"), ("macrolife", f"mousemove {RUN} click 1")):
        launch = launch_milliseconds(f"--mode {mode}")
        with running(f"--mode {mode} --scale 1 glider-gun") as pid:
            idle, memory = cpu_percent(pid, 5), peak_mib(pid)
            xdotool(start)
            gun = cpu_percent(pid, 5)
        print(f"{mode}: first frame in {launch:.0f} ms; idle {idle:.1f}% and {memory:.0f} MiB; gun {gun:.1f}%")
    for side in (512, 4096):
        print(f"Full speed on a {side} soup: {full_speed_share(folder, side, 4):.0f}% of run")
    with running("--kiosk --idle 1") as pid:
        time.sleep(10)
        print(f"attract loop: {cpu_percent(pid, 360):.1f}% and {peak_mib(pid):.0f} MiB")


def main() -> None:
    server = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1920x1080x24"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as xvfb, tempfile.TemporaryDirectory() as folder:
        assert xvfb.stdout
        os.environ["DISPLAY"] = ":" + xvfb.stdout.readline().strip()
        try:
            measure(Path(folder))
        finally:
            xvfb.terminate()


main()
