"""One rule a file: a docstring, which is its documentation, and `check(rulebook)`.

A rule is named after its file. Files that begin with an underscore hold what several rules share.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import NamedTuple

from terhia_lint import progress
from terhia_lint.diagnostics import Diagnostic
from terhia_lint.errors import InputError
from terhia_lint.language.words import nearest
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._fixes import with_trusted_fixes


class Rule(NamedTuple):
    name: str
    documentation: str
    check: Callable[[Rulebook], Iterable[Diagnostic]]

    @property
    def summary(self) -> str:
        return self.documentation.partition("\n")[0]


@cache
def _files() -> list[str]:
    return os.listdir(os.path.dirname(__file__))


def rule_names() -> list[str]:
    return sorted(file[:-3].replace("_", "-") for file in _files() if file.endswith(".py") and file[0] != "_")


def load_rule(name: str) -> Rule:
    if name not in rule_names():
        likely = nearest(name, rule_names())
        hint = f"did you mean {likely}?" if likely else "`terhia-lint explain` lists them"
        raise InputError(f"there is no rule called {name}; {hint}")
    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    return Rule(name, (module.__doc__ or "").strip(), module.check)


def run_rules(rulebook: Rulebook, names: Sequence[str]) -> list[Diagnostic]:
    """The findings of the named rules, in the order of the files."""
    found = [finding for name in names for finding in _run_rule(rulebook, name)]
    if rulebook.earlier:
        from terhia_lint.rules._editions import in_light_of_edits
        from terhia_lint.rules._unfinished import without_consequences

        found = in_light_of_edits(rulebook, without_consequences(rulebook, rulebook.earlier, found))
    found = [finding for finding in found if not _is_in_conflict(rulebook, finding)]
    return sorted(
        with_trusted_fixes(rulebook, found), key=lambda finding: (finding.span, finding.rule, finding.message)
    )


def _is_in_conflict(rulebook: Rulebook, finding: Diagnostic) -> bool:
    """Until a merge is finished, nobody knows which side's text to judge, or to judge others by."""
    return finding.rule != "merge-conflict" and any(
        damage.kind == "merge-conflict" and span.line in damage.lines
        for span in (finding.span, *(related.span for related in finding.related))
        if span.path in rulebook.by_path
        for damage in rulebook.by_path[span.path].document.damage
    )


def _run_rule(rulebook: Rulebook, name: str) -> list[Diagnostic]:
    progress.begin(f"checking {name}")
    return [finding._replace(rule=name) for finding in load_rule(name).check(rulebook)]
