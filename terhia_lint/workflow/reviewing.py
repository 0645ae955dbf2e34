"""Going through the findings one at a time. Each answer is on disk before the next question."""

import gc
from collections import Counter

from terhia_lint.diagnostics import Diagnostic, Fix
from terhia_lint.document.parser import parse
from terhia_lint.document.source import read_source
from terhia_lint.loading.config import Config
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.accepting import Findings, accept
from terhia_lint.workflow.checking import by_cause, check_rulebook
from terhia_lint.workflow.fixing import apply_fixes


class Review:
    def __init__(self, rulebook: Rulebook, config: Config) -> None:
        self.answers: Counter[str] = Counter()
        self._config = config
        self._left: set[str] = set()
        self._written: set[Fix] = set()
        self._findings: Findings | None = None
        self.result = check_rulebook(rulebook, config)

    def waiting(self) -> list[Diagnostic]:
        """The errors and warnings that have no answer yet, those of one cause together."""
        found = [finding for group in by_cause(self.result.diagnostics) for finding in group]
        return [d for d in found if d.severity != "info" and d.fingerprint not in self._left]

    def leave(self, finding: Diagnostic) -> None:
        self._left.add(finding.fingerprint)
        self.answers["left"] += 1

    def accept(self, finding: Diagnostic) -> None:
        self._findings = self._findings or Findings(self.result.rulebook, self._config)
        accept(self.result.rulebook, self._config, self._findings, finding)
        self.answers["accepted"] += 1
        others = [other for other in self.result.diagnostics if other is not finding]
        self.result = self.result._replace(diagnostics=others, baselined=self.result.baselined + 1)

    def rewriting(self, finding: Diagnostic) -> Fix | None:
        """None is offered twice, since two that undo each other would never end."""
        fix = finding.fix or finding.proposal
        return None if fix in self._written else fix

    def rewrite(self, finding: Diagnostic) -> None:
        """What follows from the new text is found by the next check, and asked about in its turn."""
        fixes = list(filter(None, [self.rewriting(finding)]))
        after = apply_fixes(self.result.rulebook, fixes)
        self._written.update(fixes)
        self.answers["rewritten"] += 1
        self._check(after)

    def catch_up(self) -> bool:
        """Check again if a book has been saved since it was read, and tell whether one has."""
        now = _on_disk(self.result.rulebook)
        if changed := now.books != self.result.rulebook.books:
            self._check(now)
        return changed

    def _check(self, rulebook: Rulebook) -> None:
        self.result, self._findings = check_rulebook(rulebook, self._config), None
        gc.collect()  # the model that this one replaces is full of cycles


def _on_disk(rulebook: Rulebook) -> Rulebook:
    sources = [read_source(book.file, book.path) for book in rulebook.books]
    books = [
        book if source == book.document.source else book._replace(document=parse(source))
        for book, source in zip(rulebook.books, sources, strict=True)
    ]
    return Rulebook(books, rulebook.profile, rulebook.since)
