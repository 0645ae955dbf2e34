"""What stands under the cursor, where it is defined and what else refers to it."""

from collections.abc import Iterator
from typing import NamedTuple

from terhia_lint.claims.records import Reading
from terhia_lint.document.book import Book
from terhia_lint.output.previews import reading_sources, with_inputs
from terhia_lint.references.records import Reference, Target
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span


class Subject(NamedTuple):
    span: Span
    thing: Reference | Reading | Target

    @property
    def target(self) -> Target | None:
        if isinstance(self.thing, Reference):
            return self.thing.target
        return self.thing if isinstance(self.thing, Target) else None


def subject_at(rulebook: Rulebook, book: Book, line: int, column: int) -> Subject | None:
    """A cursor just past the end of a token counts as on it, unless another token starts there."""
    on_line = [s for s in _subjects(rulebook, book, line) if s.span.line <= line <= s.span.end_line]
    return next((s for at in (column, column - 1) for s in on_line if s.span.contains(line, at)), None)


def _subjects(rulebook: Rulebook, book: Book, line: int) -> Iterator[Subject]:
    texts = {t for t in book.document.texts if t.line <= line <= t.line + t.raw.count("\n")}
    for reference in (*rulebook.references, *rulebook.mentions):
        citation = reference.citation
        if citation.text in texts:
            yield Subject(citation.span, reference)
            if citation.kind == "link":  # whose span is its address, not its words
                yield Subject(citation.text.span(citation.start, citation.end), reference)
    for reading in rulebook.claims.readings:
        if reading.figure.text in texts:
            yield Subject(reading.figure.span, reading)
    targets = rulebook.targets
    sections = [targets.sections[t.section] for t in texts if t.section in targets.sections][:1]
    items = [item for section in sections for item in targets.items(section).values()]
    for target in (*targets.rows, *targets.entries, *items, *sections):
        if target.anchor in texts:
            yield Subject(name_span(rulebook, target), target)


def name_span(rulebook: Rulebook, target: Target) -> Span:
    """The words that name a target where it is defined."""
    anchor = target.anchor
    if anchor is None:
        return Span(rulebook.by_name[target.book].path, 1, 1, 1, 1)
    if target.kind in ("entry", "item") and anchor.lead:
        return anchor.span(0, len(anchor.lead))
    return anchor.span()


def definitions(rulebook: Rulebook, subject: Subject) -> list[Span]:
    if isinstance(subject.thing, Reading):
        spans = [figure.span for figure in reading_sources(rulebook, subject.thing)]
        return spans or ([subject.span] if subject.thing.state == "source" else [])
    return [name_span(rulebook, subject.target)] if subject.target else []


def usages(rulebook: Rulebook, subject: Subject) -> list[Span]:
    """The citations of a target; of a number, every other that repeats it or follows from it."""
    if isinstance(subject.thing, Reading):
        return list(_dependants(rulebook, subject.thing))
    target = subject.target
    return [
        reference.citation.span
        for reference in (*rulebook.references, *rulebook.mentions)
        if target and (reference.target is target or target in reference.between)
    ]


def _dependants(rulebook: Rulebook, number: Reading) -> Iterator[Span]:
    wanted = {number.figure, *number.peers, *(fact.figure or fact for fact in number.facts)}
    for reading in rulebook.claims.readings:
        rests_on = [*reading.peers, *(fact.figure or fact for fact in with_inputs(reading.facts))]
        if reading.state != "source" and not wanted.isdisjoint(rests_on):
            yield reading.figure.span
