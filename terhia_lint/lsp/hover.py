"""What the editor shows over a reference, a target or a number."""

import re

from terhia_lint.claims.records import Reading
from terhia_lint.language.words import plural
from terhia_lint.lsp.navigation import Subject, usages
from terhia_lint.output.previews import (
    STATE_MEANINGS,
    STATUS_MEANINGS,
    reading_sources,
    reading_working,
    target_excerpt,
    target_title,
)
from terhia_lint.references.records import Reference
from terhia_lint.rulebook import Rulebook

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~]")


def hover_markdown(rulebook: Rulebook, subject: Subject) -> str:
    thing = subject.thing
    if isinstance(thing, Reading):
        return _number(rulebook, thing)
    if isinstance(thing, Reference):
        if thing.target is None:
            return _paragraphs(thing.citation.written, STATUS_MEANINGS[thing.status])
        thing = thing.target
    cited = f"Cited in {plural(len(usages(rulebook, subject)), 'place')}"
    return _paragraphs(thing.label, target_title(thing), target_excerpt(thing), cited)


def _number(rulebook: Rulebook, reading: Reading) -> str:
    sources = [f"Source: {line}" for line in reading_sources(rulebook, reading).values()]
    meaning = (f"({reading.name}) " if reading.name else "") + STATE_MEANINGS[reading.state]
    return _paragraphs(reading.figure.written, meaning, *reading_working(reading), *sources)


def _paragraphs(title: str, after_title: str, *lines: str) -> str:
    title, after_title, *rest = (_MARKUP.sub(r"\\\g<0>", line) for line in (title, after_title, *lines))
    return "\n\n".join(filter(None, [f"**{title}** {after_title}".strip(), *rest]))
