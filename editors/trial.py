"""What the trials in real editors share: a small game in a new git repository, and the edit to make in it."""

import shutil
import subprocess
from pathlib import Path

BOOK = "rules.md"
RULES = """\
# Lantern

## 1. Lamps

| Lamp | Range | Oil |
|:--|--:|--:|
| Rushlight | 15 | 2 |
| Beacon | 60 | 9 |

## 2. Night

A Beacon has a Range of 60, so light one before the fog comes in (§1).
"""
# The decision changes in the table, which leaves the sentence stale.
LINE, OLD, NEW = 8, "60", "75"
MENDED = RULES.replace(OLD, NEW)


def program(name):
    return shutil.which(name) or fail(f"{name} is not on the PATH")


def fail(message):
    raise SystemExit(f"FAILED: {message}")


def commit_game(folder: Path):
    folder.mkdir()
    (folder / BOOK).write_text(RULES, "utf-8")
    author = ["-c", "user.name=trial", "-c", "user.email=trial@example.invalid"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Rules"]):
        subprocess.run([program("git"), *arguments], cwd=folder, check=True, capture_output=True)
    return folder


def require_saved(folder: Path, expected: str, step: str):
    if (saved := (folder / BOOK).read_text("utf-8")) != expected:
        fail(f"after {step}, the book reads:\n{saved}")
    print(f"ok: {step}")
