"""Entries of the Player's Guide that its own rules make impossible. `check` runs this, so it reads little."""

from collections import Counter
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.games.terhia.entities.classes import class_sections, class_types, held, pool_line
from terhia_lint.games.terhia.entities.conditions import stack_limit
from terhia_lint.games.terhia.entities.effects.clauses import clauses
from terhia_lint.games.terhia.entities.effects.statements import statements
from terhia_lint.games.terhia.entities.effects.vocabulary import Setting, vocabulary
from terhia_lint.games.terhia.entities.grants import picks
from terhia_lint.model.entities.finding import TabledBook, cell, row_name
from terhia_lint.model.entities.parts import Part, whole
from terhia_lint.model.entities.records import Printed
from terhia_lint.spans import Span


def contradictions(book: TabledBook) -> list[Diagnostic]:
    return [*_picks(book), *_stacks(book)]


def _span(place: Part | Printed) -> Span:
    return place.text.span(place.start, place.end)


def _picks(book: TabledBook) -> Iterator[Diagnostic]:
    """What the level table grants against what the classes of a type all hold."""
    granted: Counter[tuple[str, str]] = Counter()
    places: dict[tuple[str, str], list[Part]] = {}
    for row in book.rows["levels"]:
        gains = cell(row, "Gains")
        found = list(picks(gains, class_types(book)))
        if not gains or len({words for *_, words in found}) != len(
            list(gains.matches(r"\babilit(?:y|ies)\b"))
        ):
            return  # a grant that is worded otherwise would make every sum a guess
        for kind, rank, count, words in found:
            granted[kind, rank] += count
            places.setdefault((kind, rank), []).append(words)
    levels = [level.value for row in book.rows["levels"] if (level := whole(row.label).integer("^#$"))]
    if levels != list(range(1, len(levels) + 1)) or len(levels) != _last_level(book):
        return  # the table is in mid-edit
    holders: dict[tuple[str, str], list[Printed]] = {}
    types = {row_name(row): cell(row, "Type").plain for row in book.rows["classes"]}
    for name, section in class_sections(book):
        pool = pool_line(section)
        for pick in held(pool[1]) if pool else ():
            if number := pick.before(" ").count():
                holders.setdefault((types.get(name, ""), pick.after(" ").plain), []).append(number)
    told: set[Part] = set()
    for (kind, rank), stated in holders.items():
        total, number, grants = granted[kind, rank], stated[0], places.get((kind, rank), [])
        # Where the classes differ among themselves, it is one class's line that is stale.
        if total and {one.value for one in stated} == {number.value} != {total} and told.isdisjoint(grants):
            told.update(grants)
            yield Diagnostic(
                "warning",
                _span(number),
                f"{kind} classes hold {number.value} of the {rank} pool, but the level table grants {total}",
                found=number.text.plain[number.start : number.end],
                related=tuple(Related(_span(words), "granted here") for words in grants),
            )


def _last_level(book: TabledBook) -> int:
    bands = [steps[0] for row in book.rows["ranks"] if (steps := row.steps("rank_levels"))]
    return int(bands[-1][-1].value) if bands else 0


def _stacks(book: TabledBook) -> Iterator[Diagnostic]:
    """More stacks in one application than anyone can carry."""
    words, limit = vocabulary(book), stack_limit(book)
    if not limit or not words.stacking:
        return
    names = "|".join(filter(str.isalpha, sorted(words.stacking)))
    texts = [text for _, section in class_sections(book) for text in section.all_texts()]
    for part in (whole(text) for text in texts if any(name in text.plain for name in words.stacking)):
        counts = (int(match[1]) for match in part.matches(rf"(?:{names}) (\d{{1,6}})\b(?! r)"))
        if max(counts, default=0) <= limit.value:
            continue
        for clause in clauses(part, words):
            for own, fields in statements(clause.body, Setting(words)):
                stacks = fields.get("stacks")
                if stacks and stacks.value > limit.value and fields["hex"].name in words.stacking:
                    yield Diagnostic(
                        "warning",
                        _span(stacks),
                        f"this applies {own.plain}, but a hex has at most {limit.value} stacks",
                        found=str(stacks.value),
                        related=(Related(_span(limit), "the most stacks"),),
                    )
