"""One rule a file: a docstring, which is its documentation, and `check(rulebook)`.

A rule is named after its file. Files that begin with an underscore hold what several rules share.
"""

import os
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import NamedTuple

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.errors import InputError
from terhia_lint.rulebook import Rulebook
from terhia_lint.words import nearest


class Rule(NamedTuple):
    name: str
    documentation: str
    check: Callable[[Rulebook], Iterable[Diagnostic]]

    @property
    def summary(self) -> str:
        return self.documentation.partition("\n")[0]


def rule_names() -> list[str]:
    files = os.listdir(os.path.dirname(__file__))
    return sorted(file[:-3].replace("_", "-") for file in files if file.endswith(".py") and file[0] != "_")


def load_rule(name: str) -> Rule:
    if name not in rule_names():
        likely = nearest(name, rule_names())
        hint = f"did you mean {likely}?" if likely else "`terhia-lint explain` lists them"
        raise InputError(f"there is no rule called {name}; {hint}")
    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    return Rule(name, (module.__doc__ or "").strip(), module.check)


def run_rules(rulebook: Rulebook, names: Iterable[str]) -> list[Diagnostic]:
    """The findings of the named rules, in the order of the files."""
    found = [finding._replace(rule=name) for name in names for finding in load_rule(name).check(rulebook)]
    return sorted(found, key=lambda finding: (finding.span, finding.rule, finding.message))
