"""Does `check` grow in proportion? Times a cold run on some books against ten times as much text.

    python benchmarks/scale.py [BOOKS] [--runs N]

The text is multiplied in two ways: each book ten times as long, and ten files for each book.
Exits 1 if either takes more than 15 times as long. Needs Linux or macOS, for a child's peak memory.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from timing import REAL_BOOKS, Cost, run_once, terhia_lint_command

TIMES = 10
ALLOWED_RATIO = 15


def write_books(books: list[Path], folder: Path, length: int, copies: int) -> list[Path]:
    folder.mkdir()
    for index, book in enumerate(books):
        text = "\n\n".join([book.read_text("utf-8")] * length)
        (folder / book.name).write_text(text, "utf-8")
        for copy in range(1, copies):
            (folder / f"volume-{index}-{copy}.md").write_text(text, "utf-8")
    return sorted(folder.iterdir())


def check(files: list[Path]) -> Cost:
    return run_once(
        terhia_lint_command("check", "--fail-on", "never", *files), cwd=files[0].parent, passing=(0,)
    )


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
    # Processor time, which a busy machine disturbs least.
    best = {name: min((costs[name] for costs in rounds), key=lambda cost: cost.cpu_seconds) for name in sizes}
    ratios = {name: cost.cpu_seconds / best["as they are"].cpu_seconds for name, cost in best.items()}
    print(f"{'Books':<14}{'CPU s':>8}{'Ratio':>8}{'Peak MB':>9}")
    for name, cost in best.items():
        print(f"{name:<14}{cost.cpu_seconds:>8.2f}{ratios[name]:>8.1f}{cost.megabytes:>9.0f}")
    return int(max(ratios.values()) > ALLOWED_RATIO)


if __name__ == "__main__":
    sys.exit(main())
