"""Values that the book's own pattern decides, with no configuration and no game in them."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from terhia_lint.claims.patterns.fields import Record, read_records
from terhia_lint.claims.patterns.lookups import check_lookups, tabled
from terhia_lint.claims.patterns.pairs import Pair, check_pairs, read_pairs
from terhia_lint.claims.patterns.summaries import check_summaries
from terhia_lint.claims.records import HELD_BACK, Reading
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.document.book import Book
from terhia_lint.model.building import Model


class _Evidence(NamedTuple):
    records: list[Record]
    pairs: list[Pair]
    summaries: list[Reading]


def check_patterns(model: Model, verdicts: Verdicts) -> Iterator[Reading]:
    books = [
        book.document.remember(
            ("patterns", model.context.signature, book.name, model.profile), partial(_read, book, model)
        )
        for book in model.books
    ]
    records = [record for book in books for record in book.records]
    # Where the book gives a table, the majority has no say.
    looked_up = tabled(records)
    for reading in chain(
        check_lookups(records),
        check_pairs(pair for book in books for pair in book.pairs if pair.family not in looked_up),
        (reading for book in books for reading in book.summaries),
    ):
        if not _is_settled(reading, verdicts) and not _is_history(reading, model):
            yield reading


def _read(book: Book, model: Model) -> _Evidence:
    passages = model.numbers(book).passages
    summaries = list(check_summaries(passages, model.passage_index))
    return _Evidence(read_records(passages), read_pairs(passages), summaries)


def _is_settled(reading: Reading, verdicts: Verdicts) -> bool:
    """A reader that knows the quantity has spoken for the number, or has found the other one wrong."""
    own = verdicts.get(reading.figure)
    if own and (own.state == "disagrees" or own.method == HELD_BACK or (own.state == "agrees" and own.facts)):
        return True
    others = filter(None, map(verdicts.get, reading.peers))
    return any(other.state == "disagrees" or other.method == HELD_BACK for other in others)


def _is_history(reading: Reading, model: Model) -> bool:
    figures = (reading.figure, *reading.peers) if reading.state == "disagrees" else (reading.figure,)
    return any(model.history.kind_at(figure.text, figure.start) for figure in figures)
