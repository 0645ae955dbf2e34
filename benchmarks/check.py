"""Time `check` beside markdown-it-py merely parsing the same books: cold, unchanged and after an edit.

    python benchmarks/check.py [BOOKS] [--runs N] [--book NAME]

The books are copied into a git repository. Each round starts with an empty cache, and its edit changes one
number in a table, uncommitted. Each run is a fresh process on one core. Exits 1 past a bar.
"""

import argparse
import json
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import REAL_BOOKS, bare_parse, by_name, report, run_once, terhia_lint_command, use_one_core

COLD, UNCHANGED, EDITED = "check, cold", "check, unchanged", "check, after an edit"
BARS = {COLD: 3, UNCHANGED: 0.5, EDITED: 1.5}
BAR_MEGABYTES = 150


def commit_copy(books, folder):
    shutil.copytree(books, folder, ignore=shutil.ignore_patterns(".git"))
    author = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Books"]):
        subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)


def files_of(command, folder):
    """Asked of another process, since a child's peak memory is never less than its parent's."""
    done = subprocess.run([*command, "--no-cache", "--format", "json"], cwd=folder, capture_output=True)
    if not done.stdout:
        raise SystemExit(done.stderr.decode())
    return {file["book"]: folder / file["path"] for file in json.loads(done.stdout)["summary"]["files"]}


def with_one_number_changed(text):
    cells = list(re.finditer(rb"(?<=\| )\d{2,}(?= \|)", text)) or list(re.finditer(rb"\d+", text))
    number = cells[len(cells) // 2]
    return text[: number.start()] + b"%d" % (int(number[0]) + 1) + text[number.end() :]


def one_round(check, folder, files, edited):
    text = edited.read_bytes()
    costs = {"markdown-it-py, parse only": run_once(bare_parse(files))}
    with TemporaryDirectory() as cache:
        costs[COLD] = run_once(check, folder, cache=cache)
        costs[UNCHANGED] = run_once(check, folder, cache=cache)
        edited.write_bytes(with_one_number_changed(text))
        costs[EDITED] = run_once(check, folder, cache=cache)
        edited.write_bytes(text)
    costs["check --no-cache"] = run_once([*check, "--no-cache"], folder)
    if linter := shutil.which("markdownlint-cli2"):
        costs["markdownlint-cli2"] = run_once([linter, *files])
    return costs


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("books", nargs="?", default=REAL_BOOKS)
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--book", help="The book to edit; by default, GMG, or else the largest.")
    arguments = parser.parse_args()
    use_one_core()
    check = terhia_lint_command("check", ".")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "books")
        commit_copy(arguments.books, folder)
        files = files_of(check, folder)
        if arguments.book and arguments.book not in files:
            parser.error(f"there is no book called {arguments.book}")
        edited = files.get(arguments.book or "GMG") or max(files.values(), key=lambda f: f.stat().st_size)
        rounds = [one_round(check, folder, files.values(), edited) for _ in range(arguments.runs)]
    results = report(by_name(rounds))
    missed = False
    for name, bar in BARS.items():
        cost, ratio = results[name]
        met = ratio <= bar and cost.megabytes < BAR_MEGABYTES
        print(f"{name:<28}bar {bar}× and {BAR_MEGABYTES} MB: {'met' if met else 'MISSED'}")
        missed |= not met
    return missed


if __name__ == "__main__":
    raise SystemExit(main())
