"""`terhia-lint diff`, for people, for programs and for release notes."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence

from terhia_lint.pack.diff.records import VERBS, Change

SCHEMA_VERSION = 1
_NOTHING = "No changes."
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~]")


def _by_kind(changes: Sequence[Change]) -> dict[str, list[Change]]:
    kinds: dict[str, list[Change]] = {}
    for change in changes:
        kinds.setdefault(change.kind.replace("_", " ").capitalize(), []).append(change)
    return {kind: sorted(listed, key=lambda c: VERBS.index(c.change)) for kind, listed in kinds.items()}


def _totals(changes: Sequence[Change]) -> dict[str, int]:
    counts = Counter(change.change for change in changes)
    return {verb: counts[verb] for verb in VERBS}


def as_text(changes: Sequence[Change]) -> str:
    groups = [
        "\n".join([kind, *(f"  {change.change:8} {change.summary}" for change in listed)])
        for kind, listed in _by_kind(changes).items()
    ]
    total = ", ".join(f"{count:,} {verb}" for verb, count in _totals(changes).items() if count)
    return "\n\n".join([*groups, f"{total}." if changes else _NOTHING])


def as_markdown(changes: Sequence[Change]) -> str:
    def escaped(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", text)

    groups = [
        "\n".join(
            [f"## {escaped(kind)}\n", *(f"- **{c.change.title()}** {escaped(c.summary)}" for c in listed)]
        )
        for kind, listed in _by_kind(changes).items()
    ]
    return "\n\n".join(groups) or _NOTHING


def as_json(changes: Sequence[Change]) -> str:
    records = [change._asdict() for change in changes]
    return json.dumps(
        {"schema_version": SCHEMA_VERSION, "changes": records, "summary": _totals(changes)}, indent=2
    )


FORMATS: dict[str, Callable[[Sequence[Change]], str]] = {
    "text": as_text,
    "json": as_json,
    "markdown": as_markdown,
}
