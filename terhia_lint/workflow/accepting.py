"""Bringing the baseline up to date."""

import os

from terhia_lint.errors import InputError
from terhia_lint.language.words import plural
from terhia_lint.loading.config import Config
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.baseline import Entry, compare
from terhia_lint.workflow.baseline_file import read_baseline, write_baseline
from terhia_lint.workflow.checking import baseline_path, identified_findings


def update_baseline(rulebook: Rulebook, config: Config, *, accept_new: bool) -> str:
    """Drop the entries whose fault is gone, perhaps add today's findings, and say what was done.

    Entries for books and rules that this run left out are kept.
    """
    file = baseline_path(config)
    if file is None:
        raise InputError("the baseline is switched off, so there is none to write")
    accepted = read_baseline(file) if os.path.lexists(file) or not accept_new else []
    found = [Entry(d.fingerprint, identity) for d, identity in identified_findings(rulebook, config)[0]]
    known, unneeded, unseen = compare(rulebook, config, found, accepted)
    entries = unseen + [entry for index, entry in enumerate(found) if accept_new or index in known]
    if sorted(entries) != sorted(accepted) or not os.path.lexists(file):
        write_baseline(file, entries)
    added = len(entries) - len(unseen) - len(known)
    return (
        f"{file.as_posix()} holds {plural(len(entries), 'finding')}: {added} added, {len(unneeded)} removed."
    )
