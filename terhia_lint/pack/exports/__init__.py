"""A pack in other tools' formats. Each export writes into a folder and says what it wrote."""

from collections.abc import Callable
from pathlib import Path

from terhia_lint.pack.exports.foundry import export_foundry
from terhia_lint.pack.exports.spreadsheets import export_csv
from terhia_lint.pack.records import Record

EXPORTS: dict[str, Callable[[Record, Path], str]] = {"foundry": export_foundry, "csv": export_csv}
