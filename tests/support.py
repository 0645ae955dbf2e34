"""Helpers that the tests share."""

import json
import re
from contextlib import chdir
from pathlib import Path

import pytest
from click.testing import CliRunner

from terhia_lint.cli import main
from terhia_lint.loading import load_rulebook
from terhia_lint.loading.config import Config, load_config
from terhia_lint.profile import books_of

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "sources"
SHARED = ROOT.parent / "shared"
REAL_BOOKS = SHARED / "corpus" / "terhia"
NODE_MODULES = ROOT / "tests" / "node" / "node_modules"
FILE_OF = {name: spec["file"] for name, spec in books_of("terhia").items()}

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")
needs_node = pytest.mark.skipif(not NODE_MODULES.is_dir(), reason="run: npm install --prefix tests/node")


def write_files(folder, files):
    """`files` maps file names, or short names such as GMG, to text."""
    for name, text in files.items():
        file = folder / FILE_OF.get(name, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def split_case(text):
    """Cut a case at its `==> name <==` lines. Without any, it is one file called rules.md."""
    _, *parts = re.split(r"^==> (.+) <==\n", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True)) or {"rules.md": text}


def load(folder):
    """The rulebook in `folder`, with its terhia-lint.toml if it has one."""
    file = folder / "terhia-lint.toml"
    return load_rulebook([folder], load_config(file) if file.exists() else Config())


def run(folder, *arguments):
    """Run the command line in `folder`."""
    with chdir(folder):
        return CliRunner(env={"TERHIA_LINT_DEBUG": "1"}).invoke(
            main, list(map(str, arguments)), catch_exceptions=False
        )


def findings(folder, *arguments):
    """The errors and warnings of `check --format json`."""
    diagnostics = json.loads(run(folder, "check", *arguments, "--format", "json").stdout)["diagnostics"]
    return [diagnostic for diagnostic in diagnostics if diagnostic["severity"] != "info"]
