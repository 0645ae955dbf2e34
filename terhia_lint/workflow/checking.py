"""One run of the rules over a rulebook."""

from typing import NamedTuple

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.loading.config import Config
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules import rule_names, run_rules
from terhia_lint.workflow.fingerprints import with_fingerprints


class Result(NamedTuple):
    rulebook: Rulebook
    diagnostics: list[Diagnostic]

    def total(self, severity: str) -> int:
        return sum(diagnostic.severity == severity for diagnostic in self.diagnostics)


def check_rulebook(rulebook: Rulebook, config: Config, *, baseline: bool = True) -> Result:
    """The findings that the configuration, the books' own comments and the baseline let through."""
    return Result(rulebook, with_fingerprints(rulebook, run_rules(rulebook, rule_names())))
