"""Bringing the baseline up to date."""

import os
from collections.abc import Sequence
from pathlib import Path

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.document.source import decode
from terhia_lint.errors import InputError
from terhia_lint.language.words import plural
from terhia_lint.loading.config import Config, repository_root
from terhia_lint.loading.git import published_text
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.baseline import Entry, compare, entry_of
from terhia_lint.workflow.baseline_file import parse_baseline, read_baseline, write_baseline
from terhia_lint.workflow.checking import baseline_path, identified_findings
from terhia_lint.workflow.fingerprints import Identity


class Findings:
    """All that a rulebook's check finds, as the entries that would accept it."""

    def __init__(self, rulebook: Rulebook, config: Config) -> None:
        self.found = identified_findings(rulebook, config)[0]
        self.entries = [entry_of(rulebook, *finding) for finding in self.found]
        alone = Rulebook(rulebook.books, rulebook.profile) if rulebook.earlier else None
        # What will be found once the edit is committed, and there is nothing to compare.
        self._lasting = identified_findings(alone, config)[0] if alone else self.found
        self._lasting_identities = {identity for _, identity in self._lasting}

    def stored(self, index: int) -> Entry:
        entry = self.entries[index]
        return entry._replace(edit="") if entry.identity in self._lasting_identities else entry

    def successors(self, indexes: Sequence[int]) -> list[Entry]:
        """What the same tokens will be reported as after the commit, where that differs."""
        today: set[Identity] = {identity for _, identity in self.found}
        tokens = {self.found[index][0].span for index in indexes}
        return [
            Entry(finding.fingerprint, identity)
            for finding, identity in self._lasting
            if finding.span in tokens and identity not in today
        ]


def update_baseline(rulebook: Rulebook, config: Config, *, accept_new: bool) -> str:
    """Drop the entries whose fault is gone, perhaps add today's findings, and say what was done.

    Entries for books and rules that this run left out are kept.
    """
    file = _file(config)
    accepted = read_baseline(file) if os.path.lexists(file) or not accept_new else []
    findings = Findings(rulebook, config)
    known, _, unseen, dormant = compare(rulebook, config, findings.entries, accepted)
    kept = [index for index in range(len(findings.entries)) if accept_new or index in known]
    published = _published(file) if dormant else None
    # With no remote there is no CI, whose comparison reaches further back than this one.
    awaited = [] if published is None else [entry for entry in dormant if entry not in published]
    entries = [*unseen, *awaited, *map(findings.stored, kept), *findings.successors(kept)]
    if sorted(entries) != sorted(accepted) or not os.path.lexists(file):
        write_baseline(file, entries)
    added = max(len(kept) - len(known), len(entries) - len(accepted))
    removed = len(accepted) + added - len(entries)
    return f"{file.as_posix()} holds {plural(len(entries), 'finding')}: {added} added, {removed} removed."


def accept(rulebook: Rulebook, config: Config, findings: Findings, finding: Diagnostic) -> Path:
    """Add one finding to the baseline, and drop the entries of edits that no comparison reaches any more."""
    file = _file(config)
    accepted = read_baseline(file) if os.path.lexists(file) else []
    dormant = compare(rulebook, config, findings.entries, accepted).dormant
    spent = set(dormant).intersection(_published(file) or ()) if dormant else set()
    index = [entry.fingerprint for entry in findings.entries].index(finding.fingerprint)
    later = [entry for entry in findings.successors([index]) if entry not in accepted]
    write_baseline(file, [*(e for e in accepted if e not in spent), findings.stored(index), *later])
    return file


def _file(config: Config) -> Path:
    file = baseline_path(config)
    if file is None:
        raise InputError("the baseline is switched off, so there is none to write")
    return file


def _published(file: Path) -> set[Entry] | None:
    """The entries that have reached the remote's main branch, or None if there is no such branch."""
    real = Path(os.path.realpath(file))
    root = repository_root(real.parent)
    data = published_text(root, real.relative_to(root).as_posix()) if root else None
    try:
        return None if data is None else set(parse_baseline(decode(data, str(file)).text, file))
    except InputError:
        return set()
