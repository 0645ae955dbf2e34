"""Time a cold `compile`, validation included, beside markdown-it-py merely parsing the same books.

python benchmarks/compile.py [BOOKS] [--runs N]

Each is a fresh process on one core, with an empty cache. Exits 1 above the bar.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import REAL_BOOKS, bare_parse, compare, report, terhia_lint_command

from terhia_lint.api import load_books

BAR = 6
COMPILE = "terhia-lint compile"


def main():
    parser = argparse.ArgumentParser(description="Time compile beside a bare parse.")
    parser.add_argument("books", nargs="?", default=REAL_BOOKS)
    parser.add_argument("--runs", type=int, default=9)
    arguments = parser.parse_args()
    files = list(load_books(arguments.books).files.values())
    with TemporaryDirectory() as out:
        commands = {
            "markdown-it-py, parse only": bare_parse(files),
            COMPILE: terhia_lint_command("compile", arguments.books, "--out", out),
        }
        _, ratio = report(compare(commands, arguments.runs))[COMPILE]
        size = Path(out, "rules-pack.json").stat().st_size
    print(f"bar: {BAR}×; the pack is {size / 1e6:.1f} MB")
    return ratio > BAR


if __name__ == "__main__":
    raise SystemExit(main())
