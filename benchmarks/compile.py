"""Time a cold `compile`, validation included, beside markdown-it-py merely parsing the same books.

python benchmarks/compile.py [BOOKS] [--runs N]

Both run as fresh processes, in turn, and the best time of each counts. Exits 1 above the bar.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from terhia_lint.api import load_books

BAR = 6
BARE_PARSE = """
import sys
from markdown_it import MarkdownIt
parser = MarkdownIt("commonmark").enable("table")
for file in sys.argv[1:]:
    parser.parse(open(file, encoding="utf-8").read())
"""


def seconds(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description="Time compile beside a bare parse.")
    parser.add_argument("books", nargs="?", default=Path(__file__).parents[2] / "shared/corpus/terhia")
    parser.add_argument("--runs", type=int, default=7)
    arguments = parser.parse_args()
    files = load_books(arguments.books).files.values()
    with TemporaryDirectory() as out:
        compile_books = ("-m", "terhia_lint", "compile", arguments.books, "--out", out)
        runs = [(seconds("-c", BARE_PARSE, *files), seconds(*compile_books)) for _ in range(arguments.runs)]
        size = Path(out, "rules-pack.json").stat().st_size
    parse, compiled = map(min, zip(*runs, strict=True))
    print(f"markdown-it-py, parse only  {parse:.3f} s")
    print(f"terhia-lint compile         {compiled:.3f} s  {compiled / parse:.2f}× (bar {BAR}×)")
    print(f"pack                        {size / 1e6:.1f} MB from {len(files)} books")
    return compiled > BAR * parse


if __name__ == "__main__":
    raise SystemExit(main())
