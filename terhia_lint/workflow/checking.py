"""One run of the rules over a rulebook."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from terhia_lint.diagnostics import SEVERITIES, Diagnostic
from terhia_lint.errors import InputError
from terhia_lint.loading.config import Config, repository_root, upward
from terhia_lint.loading.earlier import Earlier
from terhia_lint.loading.untracked import NOT_IN_GIT
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow import uncommitted
from terhia_lint.workflow.fingerprints import Identity, identified
from terhia_lint.workflow.selection import chosen_rules, with_severities
from terhia_lint.workflow.suppression import run_with_suppression

if TYPE_CHECKING:
    from terhia_lint.workflow.baseline import Entry

BASELINE_NAME = "terhia-lint.baseline.json"


class Result(NamedTuple):
    rulebook: Rulebook
    diagnostics: list[Diagnostic]
    suppressed: int = 0
    baselined: int = 0
    unneeded: Sequence["Entry"] = ()  # entries of the baseline whose fault is gone
    fixed: Sequence[Diagnostic] = ()
    earlier: Earlier = Earlier()  # how the reading of the earlier edition went

    def total(self, severity: str) -> int:
        return sum(diagnostic.severity == severity for diagnostic in self.diagnostics)

    def fails(self, fail_on: str) -> bool:
        levels = SEVERITIES[: SEVERITIES.index(fail_on) + 1] if fail_on in SEVERITIES else ()
        return any(map(self.total, levels))


def check_rulebook(rulebook: Rulebook, config: Config, *, baseline: bool = True) -> Result:
    """The findings that the configuration, the books' own comments and the baseline let through.

    Without the baseline, they are those of the books alone: a pack must not depend on where they lie.
    """
    if not baseline and rulebook.earlier:
        rulebook = Rulebook(rulebook.books, rulebook.profile)
    found, suppressed = identified_findings(rulebook, config)
    file = baseline_path(config) if baseline else None
    if file is None or not os.path.lexists(file):
        if file and config.run.baseline is not True:
            raise InputError("no such baseline; `terhia-lint check --write-baseline` writes it", file)
        return Result(rulebook, [diagnostic for diagnostic, _ in found], suppressed)
    if config.untracked.holds(file):
        raise InputError(NOT_IN_GIT, file)
    from terhia_lint.workflow.baseline import compare, entry_of
    from terhia_lint.workflow.baseline_file import read_baseline

    entries = [entry_of(rulebook, diagnostic, identity) for diagnostic, identity in found]
    known, unneeded, *_ = compare(rulebook, config, entries, read_baseline(file))
    new = [diagnostic for index, (diagnostic, _) in enumerate(found) if index not in known]
    return Result(rulebook, new, suppressed, len(known), unneeded)


def identified_findings(rulebook: Rulebook, config: Config) -> tuple[list[tuple[Diagnostic, Identity]], int]:
    """The findings before the baseline, and how many more the books' comments hide."""
    rules = chosen_rules(config)
    found, hidden = run_with_suppression(rulebook, rules)
    if config.untracked.paths and uncommitted.RULE in rules:
        found += uncommitted.links_to_untracked(rulebook, config.untracked)
        found.sort(key=lambda finding: finding.span)
    shown = with_severities([diagnostic for diagnostic in found if diagnostic not in hidden], config)
    return list(identified(rulebook, shown)), len(found) - len(shown)


def by_cause(diagnostics: Sequence[Diagnostic]) -> list[list[Diagnostic]]:
    """The findings that follow from one place together, in the order of each group's first."""
    groups: dict[object, list[Diagnostic]] = {}
    for index, diagnostic in enumerate(diagnostics):
        groups.setdefault(diagnostic.cause.span if diagnostic.cause else index, []).append(diagnostic)
    return list(groups.values())


def baseline_path(config: Config) -> Path | None:
    """Beside the configuration. Without one, the nearest in the repository, else in the working folder."""
    setting = config.run.baseline
    if setting is not True:
        return config.folder / setting if setting else None
    root = None if config.file else repository_root(config.folder)
    for folder in upward(config.folder) if root else ():
        if os.path.exists(folder / BASELINE_NAME):
            return folder / BASELINE_NAME
        if folder == root:
            break
    return config.folder / BASELINE_NAME
