"""A few lines on a target or a number, for the editor's hover and the report's pop-ups."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from terhia_lint.claims.records import Reading, State
from terhia_lint.claims.rounding import rounding
from terhia_lint.document.structure import Block, Fence, ListBlock, Table
from terhia_lint.document.text import Text
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import Figure
from terhia_lint.references.records import Status, Target
from terhia_lint.rulebook import Rulebook

_EXCERPT_LENGTH = 320
_MOST_FACTS = 4
_MOST_ROWS, _MOST_COLUMNS, _CELL_LENGTH = 4, 5, 32

STATE_MEANINGS: dict[State, str] = {
    "source": "is the source of the value",
    "agrees": "agrees with its source",
    "disagrees": "disagrees with its source",
    "historical": "is history or an alternative, so it is not compared",
    "unread": "was not compared with anything",
}
STATUS_MEANINGS: dict[Status, str] = {
    "missing": "points at something that does not exist",
    "external": "points outside these books",
    "absent": "points into a book that was not read",
    "unread": "could not be followed with confidence",
}


class Standing(NamedTuple):
    """Of a register row that no longer holds as written."""

    words: str
    successors: list[Target]


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0].rstrip(" ,;:·") + "…"


def target_title(target: Target) -> str:
    """What follows the target's label, where the label does not already say it."""
    if target.kind == "entry":
        return " · ".join(filter(None, (target.attributes.get("owner"), target.attributes.get("label"))))
    return shorten(target.title, 80) if target.key else ""


def target_excerpt(target: Target) -> str:
    """Its opening words or, where it opens with a table, the first rows."""
    rows = " / ".join(" · ".join(filter(None, row)) for row in target_table(target))
    return target_opening(target) or (rows and shorten(f"Table: {rows}", _EXCERPT_LENGTH))


def target_opening(target: Target) -> str:
    if target.kind in ("book", "section"):
        return shorten(next(map(_words, _first_blocks(target)), ""), _EXCERPT_LENGTH)
    texts = target.texts[1:] if target.kind == "row" else target.texts
    return shorten(" · ".join(text.plain for text in texts if text.plain.strip("— ")), _EXCERPT_LENGTH)


def target_table(target: Target) -> list[list[str]]:
    """The top left corner of the table that a section opens with, or has after one paragraph."""
    blocks = _first_blocks(target)[:2] if target.kind == "section" else []
    table = next((block for block in blocks if isinstance(block, Table)), None)
    if table is None:
        return []
    rows = filter(None, [table.header, *(row.cells for row in table.rows[:_MOST_ROWS])])
    corner = [
        [shorten(cell.plain, _CELL_LENGTH) for cell in cells[:_MOST_COLUMNS]]
        + ["…"] * (len(cells) > _MOST_COLUMNS)
        for cells in rows
    ]
    return corner + [["…"]] * (len(table.rows) > _MOST_ROWS)


def _first_blocks(target: Target) -> list[Block]:
    return next((section.blocks for section in target.section.walk() if section.blocks), [])


def _words(block: Block) -> str:
    if isinstance(block, ListBlock):
        return " ".join(item.text.plain for item in block.items)
    if isinstance(block, Fence):
        return " / ".join(line.plain for line in block.lines if line.plain)
    return "" if isinstance(block, Table) else block.plain


def standings(rulebook: Rulebook) -> dict[Target, Standing]:
    """The rows that are superseded, whether they say so or another does."""
    history = rulebook.model.history.rows
    found: dict[Target, Standing] = {}
    for each in sorted(history.supersessions, key=lambda each: not each.whole):
        words = "Superseded" if each.whole else "Partly superseded"
        successors = found.setdefault(each.older, Standing(words, [])).successors
        if each.newer and each.newer not in successors:
            successors.append(each.newer)
    for row, target in history.by_row.items():
        if (status := history.status(row)) in ("superseded", "withdrawn", "rejected"):
            found.setdefault(target, Standing(status.capitalize(), []))
    return found


def reading_working(reading: Reading) -> list[str]:
    """How the number was judged: the reader's note, then each formula behind it."""
    facts = reading.facts[:_MOST_FACTS]
    lines = [said[:1].upper() + said[1:] for said in (reading.note, rounding(reading))]
    if reading.state == "source":
        lines += [fact.label for fact in facts]
    lines += fact_working(facts)
    if reading.expected is not None:
        lines.append(f"Expected: {reading.expected}")
    return list(dict.fromkeys(filter(None, lines)))


def fact_working(facts: Iterable[Fact]) -> list[str]:
    lines = (
        f"{fact.label}: {fact.working}" + f" = {fact.shown}" * (fact.working != fact.shown)
        for fact in with_inputs(facts)
        if fact.working and not fact.is_copy
    )
    return list(dict.fromkeys(lines))


def reading_sources(rulebook: Rulebook, reading: Reading) -> dict[Figure, str]:
    """The other printed numbers that this one rests on, each with a line such as `Speed is 6 (PG §4)`."""
    said = {peer: _placed(rulebook, peer, peer.written) for peer in reading.peers[:_MOST_FACTS]}
    said |= fact_sources(rulebook, reading.facts[:_MOST_FACTS])
    said.pop(reading.figure, None)
    return said


def fact_sources(rulebook: Rulebook, facts: Iterable[Fact]) -> dict[Figure, str]:
    sources = (source for fact in facts for source in fact.sources())
    return {s.figure: _placed(rulebook, s.figure, f"{s.label} is {s.shown}") for s in sources if s.figure}


def _placed(rulebook: Rulebook, figure: Figure, words: str) -> str:
    return f"{words} ({place_of(rulebook, figure.text).label})"


def with_inputs(facts: Iterable[Fact]) -> Iterator[Fact]:
    for fact in facts:
        yield fact
        yield from with_inputs(fact.inputs)


def place_of(rulebook: Rulebook, text: Text) -> Target:
    """The section that holds a text. What stands directly under a book's title belongs to the book."""
    book, section = rulebook.by_path[text.path], text.section
    if section.heading and (section.number or section.title != book.document.title):
        return rulebook.targets.sections[section]
    return rulebook.targets.books[book.name]
