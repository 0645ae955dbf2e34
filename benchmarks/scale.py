"""Does `check` grow in proportion? Times some books against ten times as much text.

    python benchmarks/scale.py [BOOKS] [--runs N]

The text is multiplied in two ways: each book ten times as long, and ten files for each book.
Exits 1 if either takes more than 15 times as long. Needs Linux or macOS, for a child's peak memory.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

REAL_BOOKS = Path(__file__).resolve().parents[2] / "shared" / "corpus" / "terhia"
TIMES = 10
ALLOWED_RATIO = 15


class Cost(NamedTuple):
    seconds: float  # of processor time, which a busy machine disturbs least
    megabytes: float


def write_books(books: list[Path], folder: Path, length: int, copies: int) -> list[Path]:
    folder.mkdir()
    for index, book in enumerate(books):
        text = "\n\n".join([book.read_text("utf-8")] * length)
        (folder / book.name).write_text(text, "utf-8")
        for copy in range(1, copies):
            (folder / f"volume-{index}-{copy}.md").write_text(text, "utf-8")
    return sorted(folder.iterdir())


def check(files: list[Path]) -> Cost:
    command = [sys.executable, "-m", "terhia_lint", "check", "--fail-on", "never", *map(str, files)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=files[0].parent)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"check exited with {process.returncode}")
    per_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / per_megabyte)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("books", nargs="?", type=Path, default=REAL_BOOKS)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    books = sorted(arguments.books.glob("*.md"))
    if not books:
        parser.error(f"{arguments.books} holds no Markdown files")
    sizes = {"as they are": (1, 1), f"{TIMES}x as long": (TIMES, 1), f"{TIMES}x as many": (1, TIMES)}
    with tempfile.TemporaryDirectory() as scratch:
        sets = {name: write_books(books, Path(scratch, name), *size) for name, size in sizes.items()}
        rounds = [{name: check(files) for name, files in sets.items()} for _ in range(arguments.runs)]
    best = {name: min(costs[name] for costs in rounds) for name in sizes}
    ratios = {name: cost.seconds / best["as they are"].seconds for name, cost in best.items()}
    print(f"{'Books':<14}{'CPU s':>8}{'Ratio':>8}{'Peak MB':>9}")
    for name, cost in best.items():
        print(f"{name:<14}{cost.seconds:>8.2f}{ratios[name]:>8.1f}{cost.megabytes:>9.0f}")
    return int(max(ratios.values()) > ALLOWED_RATIO)


if __name__ == "__main__":
    sys.exit(main())
