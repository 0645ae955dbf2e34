"""Does `check` grow in proportion? Times a cold run on some books against ten times as much text.

    python benchmarks/scale.py [BOOKS] [--runs N] [--only SHAPE]

The text is multiplied in two ways: each book ten times as long, and ten files for each book.
Then made-up books of one shape, such as many links or many faults, are each grown ten times.
Exits 1 if any takes more than 15 times as long. Needs Linux or macOS, for a child's peak memory.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from timing import REAL_BOOKS, Cost, run_once, terhia_lint_command

TIMES = 10
ALLOWED_RATIO = 15
FEWER = 400  # of a shape's things


def _word(number: int) -> str:
    return "Ka" + "".join("bdfglmnprt"[int(digit)] + "a" for digit in str(number))


def _each(count: int, template: str, joint: str = "\n\n") -> str:
    """`{n}` counts from 1, `{word}` is its name, and `{c}.{s}` its chapter and section."""
    parts = (template.format(n=n + 1, word=_word(n), c=n // 50 + 1, s=n % 50 + 1) for n in range(count))
    return joint.join(parts) + "\n\n"


# Each gives the files of a book with so many of a thing.
SHAPES = {
    "many links": lambda count: {"a.md": _each(count, "## {word}\n\nGo [there](a.md#{word}).")},
    "many files": lambda count: {
        f"notes/{n}.md": f"# {_word(n)}\n\n[On](notes/{(n + 1) % count}.md), [[{n // 2}]].\n"
        for n in range(count)
    },
    "dead links": lambda count: {"a.md": _each(count, "## {word}\n\n[Here](#{word}x), [there]({n}.md).")},
    "missing sections": lambda count: {
        "a.md": _each(count, "## {c}.{s} {word} oars\n\nOars are in §{c}.9{s}.")
    },
    "missing names": lambda count: {"a.md": _each(count, "## {word}\n\nRow (see Lost {word}).")},
    "numbered paragraphs": lambda count: {"a.md": _each(count, "{c}.{s}. Row. See rule {c}.9{s}.", "\n")},
    "faults in a paragraph": lambda count: {
        "a.md": "# 1. Oars\n\n## 1.1 Sails\n\n"
        + _each(count, "Row §1.1, not §{c}.9{s} or [{word}][{n}], as {n} + 1 = 0.", " ")
        + _each(count, "[{n}]: #{word}", "\n")
    },
    "wrong sums": lambda count: {"a.md": "# Oars\n\n" + _each(count, "Row {n} + 2 = 1 (or rest).", " ")},
    "faults in a sentence": lambda count: {
        "a.md": "# 1. Oars\n\n## 1.1 Sails\n\n" + _each(count, "{word} §1.1 and §{c}.9{s}", " ")
    },
}


def write_shape(files: dict[str, str], folder: Path) -> list[Path]:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return [folder]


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


def growth(sets: dict[str, list[Path]], runs: int) -> float:
    """Print each set's cost beside the first's, and return the highest ratio."""
    rounds = [{name: check(files) for name, files in sets.items()} for _ in range(runs)]
    # Processor time, which a busy machine disturbs least.
    best = {name: min((costs[name] for costs in rounds), key=lambda cost: cost.cpu_seconds) for name in sets}
    ratios = {name: cost.cpu_seconds / next(iter(best.values())).cpu_seconds for name, cost in best.items()}
    for name, cost in best.items():
        print(f"{name:<30}{cost.cpu_seconds:>8.2f}{ratios[name]:>8.1f}{cost.megabytes:>9.0f}", flush=True)
    return max(ratios.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("books", nargs="?", type=Path, default=REAL_BOOKS)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", action="append", choices=["books", *SHAPES])
    arguments = parser.parse_args()
    wanted = arguments.only or ["books", *SHAPES]
    books = sorted(arguments.books.glob("*.md"))
    if "books" in wanted and not books:
        parser.error(f"{arguments.books} holds no Markdown files")
    sizes = {"as they are": (1, 1), f"{TIMES}x as long": (TIMES, 1), f"{TIMES}x as many": (1, TIMES)}
    print(f"{'Books':<30}{'CPU s':>8}{'Ratio':>8}{'Peak MB':>9}")
    ratios = []
    for shape in wanted:
        with tempfile.TemporaryDirectory() as scratch:
            if shape == "books":
                sets = {name: write_books(books, Path(scratch, name), *size) for name, size in sizes.items()}
            else:
                sets = {
                    f"{shape}: {count:,}": write_shape(SHAPES[shape](count), Path(scratch, str(count)))
                    for count in (FEWER, FEWER * TIMES)
                }
            ratios.append(growth(sets, arguments.runs))
    return int(max(ratios) > ALLOWED_RATIO)


if __name__ == "__main__":
    sys.exit(main())
