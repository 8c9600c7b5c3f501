#!/usr/bin/env python3
"""Time retrolife in a real window, under an Xvfb of its own at 1920x1080.

Needs xvfb, xdotool and xclip. Usage: benches/window.py target/release/retrolife
"""

import json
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
WINDOW = "--window 1920x1080"


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def xdotool(commands: str) -> None:
    window = output("xdotool", "search", "--class", "retrolife").strip()
    output("xdotool", *commands.replace("mousemove", f"mousemove --window {window}").split())


@contextmanager
def running(arguments: str, script: str = "") -> Iterator[int]:
    with tempfile.TemporaryDirectory() as data:
        Path(data, "start").write_text(script)
        command = [BINARY, "--data", data, "--script", f"{data}/start", *f"{WINDOW} {arguments}".split()]
        process = subprocess.Popen(command)
        time.sleep(1)
        xdotool("mousemove 300 300")
        try:
            yield process.pid
        finally:
            process.terminate()
            process.wait()


def place_of(label: str) -> str:
    """The middle of one of the frame's controls, in MacroLife."""
    command = [BINARY, *f"{WINDOW} --mode macrolife --headless --script -".split()]
    state = json.loads(subprocess.run(command, input=b"state", capture_output=True, check=True).stdout)
    x, y, width, height = next(control["rect"] for control in state["controls"] if control["label"] == label)
    return f"{x + width // 2} {y + height // 2}"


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
        command = [BINARY, "--script", "-", *f"{WINDOW} {arguments}".split()]
        subprocess.run(command, input=b"wait 16\nexpect generation 9", capture_output=True, check=False)
        return (time.perf_counter() - start) * 1000

    return statistics.median(once() for _ in range(15))


def full_speed_share(folder: Path, side: int, seconds: float) -> float:
    """Generations in the window at Full speed, as a share of what `run` does in the same time."""
    rng, soup = random.Random(side), folder / "soup.rle"
    rows = "$\n".join(f"{rng.getrandbits(side):0{side}b}" for _ in range(side)).translate(str.maketrans("01", "bo"))
    soup.write_text(f"x = {side}, y = {side}, rule = B34/S34:T{side},{side}\n{rows}!\n")
    play = place_of("Play")
    with running(f"--mode macrolife {soup}", "move Speed\nclick ctrl+right"):
        xdotool(f"mousemove {play} click --delay 0 1 sleep {seconds} key --delay 0 Escape shift+F5 sleep 1")
        generations = re.findall(r"Gen=(\d+)", output("xclip", "-selection", "clipboard", "-out"))[0]

    def timed(count: str) -> float:
        start = time.perf_counter()
        output(BINARY, "run", str(soup), "--gens", count)
        return time.perf_counter() - start

    return 100 * (timed(generations) - timed("0")) / seconds


def measure(folder: Path) -> None:
    os.environ["RETROLIFE_DATA"] = str(folder)
    print(f"Home: first frame in {launch_milliseconds(''):.0f} ms")
    for mode in ("fastlife", "winlife", "macrolife"):
        launch = launch_milliseconds(f"--mode {mode}")
        with running(f"--mode {mode} glider-gun") as pid:
            idle, memory = cpu_percent(pid, 5), peak_mib(pid)
        with running(f"--mode {mode} glider-gun", "use Play") as pid:
            gun = cpu_percent(pid, 5)
        print(f"{mode}: first frame in {launch:.0f} ms; idle {idle:.1f}% and {memory:.0f} MiB; gun {gun:.1f}%")
    for side in (512, 4096):
        print(f"Full speed on a {side} soup: {full_speed_share(folder, side, 4):.0f}% of run")
    with running("--kiosk") as pid:
        print(f"attract loop: {cpu_percent(pid, 50):.1f}% and {peak_mib(pid):.0f} MiB")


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
