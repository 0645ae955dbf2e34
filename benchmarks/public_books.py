"""What does `check` say of other people's rulebooks, and how long does it take?

    python benchmarks/public_books.py [ARCHIVES] [--runs N] [--sample N] [--only NAME]

Unpacks each archive and checks it with no configuration. Prints the errors and warnings by rule, and the
processor time of a cold run beside markdown-it-py's bare parse. `--sample` also prints so many findings,
drawn with a fixed seed, to be read in their book. Exits 1 if a book takes more than 4 times its parse.
"""

import argparse
import json
import random
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from pathlib import Path

from timing import REAL_BOOKS, bare_parse, run_once, terhia_lint_command, use_one_core

ALLOWED_RATIO = 4
SEED = 1


def unpack(archive: Path, folder: Path) -> Path:
    with tarfile.open(archive) as packed:
        packed.extractall(folder, filter="data")
    top = list(folder.iterdir())
    return top[0] if len(top) == 1 and top[0].is_dir() else folder


def findings(folder: Path) -> list[dict]:
    command = terhia_lint_command("check", ".", "--format", "json", "--fail-on", "never", "--no-cache")
    output = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True).stdout
    return [finding for finding in json.loads(output)["diagnostics"] if finding["severity"] != "info"]


def cpu_seconds(folder: Path, runs: int) -> tuple[float, float]:
    """The least that the parse and the check took. They take turns, so a busy moment slows them alike."""
    pages = [file.relative_to(folder) for file in sorted(folder.rglob("*.md"))]
    commands = [
        bare_parse([page for page in pages if not any(part.startswith(".") for part in page.parts)]),
        terhia_lint_command("check", "."),
    ]
    rounds = [[run_once(command, cwd=folder).cpu_seconds for command in commands] for _ in range(runs)]
    parse, check = map(min, zip(*rounds, strict=True))
    return parse, check


def print_findings(found: list[dict], sample: int) -> None:
    for (rule, severity), count in sorted(
        Counter((each["rule"], each["severity"]) for each in found).items()
    ):
        print(f"  {rule:<22}{severity:<9}{count:>6,}")
    for each in random.Random(SEED).sample(found, min(sample, len(found))):
        print(f"    {each['path']}:{each['line']}: {each['rule']}: {each['message']}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("archives", nargs="?", type=Path, default=REAL_BOOKS.with_name("public"))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--only", default="*")
    arguments = parser.parse_args()
    archives = sorted(arguments.archives.glob(f"{arguments.only}.tar*"))
    if not archives or arguments.runs < 1:
        parser.error(
            "--runs must be 1 or more" if archives else f"{arguments.archives} holds no such archive"
        )
    use_one_core()
    ratios = []
    for archive in archives:
        with tempfile.TemporaryDirectory() as scratch:
            folder = unpack(archive, Path(scratch))
            found = findings(folder)
            parse, check = cpu_seconds(folder, arguments.runs)
        ratios.append(check / parse)
        name = archive.name.partition(".")[0]
        print(f"{name}: {len(found):,} findings; CPU {check:.2f} s, parse {parse:.2f} s, {ratios[-1]:.1f}×")
        print_findings(found, arguments.sample)
    return int(max(ratios) > ALLOWED_RATIO)


if __name__ == "__main__":
    sys.exit(main())
