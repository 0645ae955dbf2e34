"""All that the result of `check` depends on. An input that is missing here makes a stored result stale."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from terhia_lint.cache.keys import key_of, source_key
from terhia_lint.cache.runs import Probes, probe
from terhia_lint.loading.config import Config, upward
from terhia_lint.loading.discovery import BookFile
from terhia_lint.loading.earlier import Earlier

if TYPE_CHECKING:
    from terhia_lint.rulebook import Rulebook

# Colour and the console's encoding are not inputs: they are applied as the output is printed.
_ENVIRONMENT = ("GITHUB_WORKSPACE",)


def run_key(
    arguments: Mapping[str, object], config: Config, files: Sequence[BookFile], earlier: Earlier
) -> str:
    """The inputs that are known before the books are parsed."""
    return key_of(
        "check",
        sorted(arguments.items()),
        os.getcwd(),
        [os.environ.get(name) for name in _ENVIRONMENT],
        config,
        [(name, os.path.realpath(file), source_key(source)) for name, file, source in files],
        (earlier.label, earlier.commit, earlier.note, list(earlier.sources)),
        [(name, source_key(old)) for name, _, source in files if (old := earlier.changed(name, source))],
    )


def run_probes(rulebook: "Rulebook", config: Config) -> Probes:
    """The other files that the run is about to read or look for."""
    from terhia_lint.references.links import probed_paths

    read, looked_for = probed_paths(rulebook.books)
    return probe([*_baseline_files(config), *read], looked_for)


def _baseline_files(config: Config) -> Iterator[Path]:
    """The baseline, and whatever could make another file the baseline."""
    from terhia_lint.workflow.checking import BASELINE_NAME, baseline_path

    if file := baseline_path(config):
        yield file
        for folder in () if config.file else upward(config.folder):
            yield from (folder / BASELINE_NAME, folder / ".git")
