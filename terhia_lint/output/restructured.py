"""What `renumber` and `rename` did, and what they left."""

from collections import Counter
from collections.abc import Iterator

from terhia_lint.language.words import plural
from terhia_lint.output.text_format import printable
from terhia_lint.workflow.restructuring import Note, Restructuring


def render(work: Restructuring, *, preview: bool) -> str:
    """A patch shows what would be rewritten, so beside one only the rest is listed."""
    groups = {} if preview else {"Rewritten": work.done}
    for note in work.left:
        groups.setdefault(f"Left as {note.kind}", []).append(note)
    groups["For you to mend"] = work.unsettled
    parts = ["\n".join(_lines(title, notes)) for title, notes in groups.items() if notes]
    return "\n\n".join([*parts, _total(work, preview)])


def _lines(title: str, notes: list[Note]) -> Iterator[str]:
    yield f"{title}:"
    yield from (printable(f"  {note.span.path}:{note.span.line}: {note.message}") for note in notes)


def _total(work: Restructuring, preview: bool) -> str:
    counts = ", ".join(plural(n, kind) for kind, n in Counter(note.kind for note in work.done).items())
    done = f"{'Would rewrite' if preview else 'Rewrote'} {counts}" if counts else "Nothing to rewrite"
    return done + (f"; {len(work.unsettled):,} for you to mend." if work.unsettled else ".")
