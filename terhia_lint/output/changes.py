"""`terhia-lint diff`, for people, for programs and for release notes."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from terhia_lint.language.words import plural
from terhia_lint.output.markdown_text import escaped
from terhia_lint.output.text_format import printable
from terhia_lint.pack.diff.records import VERBS, Change, Note

SCHEMA_VERSION = 1
_NOTHING = "No changes."
_FIELDS = ("change", "kind", "id", "name", "field", "old", "new", "summary", "source")


def _by_kind(changes: Sequence[Change]) -> dict[str, list[int]]:
    """The indexes of the changes under each heading."""
    kinds: dict[str, list[int]] = defaultdict(list)
    for index, change in enumerate(changes):
        kinds[change.kind.replace("_", " ").capitalize()].append(index)
    return {kind: sorted(some, key=lambda i: VERBS.index(changes[i].change)) for kind, some in kinds.items()}


def _totals(changes: Sequence[Change]) -> dict[str, int]:
    counts = Counter(change.change for change in changes)
    return {verb: counts[verb] for verb in VERBS}


def as_text(changes: Sequence[Change]) -> str:
    groups = [
        "\n".join([kind, *(printable(f"  {changes[i].change:8} {changes[i].summary}") for i in listed)])
        for kind, listed in _by_kind(changes).items()
    ]
    total = ", ".join(f"{count:,} {verb}" for verb, count in _totals(changes).items() if count)
    return "\n\n".join([*groups, f"{total}." if changes else _NOTHING])


def as_markdown(notes: Sequence[Note]) -> str:
    groups = [
        "\n".join([f"## {escaped(kind)}\n", *(line for index in listed for line in _note(notes[index]))])
        for kind, listed in _by_kind([note.decision for note in notes]).items()
    ]
    return "\n\n".join(group.rstrip() for group in groups) or _NOTHING


def _note(note: Note) -> Iterator[str]:
    yield _bullet(note.decision)
    if count := len(note.followed) + len(note.mentions):
        yield f"  <details><summary>{plural(count, 'change')} followed</summary>\n"
        for change in note.followed:
            is_echo = change.summary == note.decision.summary
            yield f"  {_bullet(change)}" + (f" ({escaped(change.kind.replace('_', ' '))})" if is_echo else "")
        if places := dict.fromkeys(map(_place, note.mentions)):
            yield f"  - **The new name is used in** {escaped('; '.join(places))}"
        yield "\n  </details>\n"


def _bullet(change: Change) -> str:
    return f"- **{change.change.title()}** {escaped(change.summary)}"


def _place(change: Change) -> str:
    return change.subject.removesuffix(":") if change.kind == "sections" else change.name


def as_json(changes: Sequence[Change], notes: Sequence[Note]) -> str:
    decisions = [
        {**_record(note.decision), "followed": [_record(one) for one in (*note.followed, *note.mentions)]}
        for note in notes
    ]
    listed = {"changes": [_record(change) for change in changes], "summary": _totals(changes)}
    return json.dumps({"schema_version": SCHEMA_VERSION, **listed, "decisions": decisions}, indent=2)


def _record(change: Change) -> dict[str, object]:
    return {field: getattr(change, field) for field in _FIELDS}
