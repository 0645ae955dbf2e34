"""Timing whole processes against each other."""

import compileall
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import terhia_lint

REAL_BOOKS = Path(__file__).parents[2] / "shared/corpus/terhia"
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes
_BARE_PARSE = """
import sys
from markdown_it import MarkdownIt
parser = MarkdownIt("commonmark").enable("table")
for file in sys.argv[1:]:
    parser.parse(open(file, encoding="utf-8").read())
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def bare_parse(files):
    return [sys.executable, "-c", _BARE_PARSE, *files]


def terhia_lint_command(*arguments):
    # An installed package has its bytecode, and so has markdown-it-py.
    compileall.compile_dir(Path(terhia_lint.__file__).parent, quiet=1)
    return [sys.executable, "-m", "terhia_lint", *arguments]


def use_one_core():
    """For this process and those that it starts, where the system allows it."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def run_once(command, cwd=None, passing=(0, 1), cache=None):
    """Without a `cache` folder, the run is cold: it starts with an empty cache, and fills it."""
    with TemporaryDirectory() as empty:
        environment = os.environ | {"XDG_CACHE_HOME": str(cache or empty)}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), cwd=cwd, env=environment, **quiet)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in passing:
        raise SystemExit(f"{command[:4]} exited {process.returncode}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _RSS_UNIT / 2**20)


def compare(commands, runs):
    """Each command's cost in every round. They take turns, so that a busy moment slows them alike."""
    use_one_core()
    return by_name([{name: run_once(command) for name, command in commands.items()} for _ in range(runs)])


def by_name(rounds):
    return {name: [costs[name] for costs in rounds] for name in rounds[0]}


def report(costs):
    """Print and return each command's median cost, and the median of its ratios to the first in a round."""
    base, results = next(iter(costs.values())), {}
    for name, own in costs.items():
        cost = Cost(*map(statistics.median, zip(*own, strict=True)))
        ratio = statistics.median(a.seconds / b.seconds for a, b in zip(own, base, strict=True))
        cpu = statistics.median(a.cpu_seconds / b.cpu_seconds for a, b in zip(own, base, strict=True))
        used = f"CPU {cost.cpu_seconds:6.3f} s {cpu:5.2f}×{cost.megabytes:6.0f} MB"
        print(f"{name:<28}{cost.seconds:6.3f} s {ratio:5.2f}×   {used}")
        results[name] = cost, ratio
    return results
