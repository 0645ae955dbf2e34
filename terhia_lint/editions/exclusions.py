"""Numbers that are plainly about something else, however alike their words."""

import re

from terhia_lint.document.text import Text
from terhia_lint.editions.labels import bare, row_label
from terhia_lint.editions.numbers import Number
from terhia_lint.editions.subject import Subject
from terhia_lint.editions.words import roots
from terhia_lint.model.passage_index import column_header

_A_PART, _ALL = 0.2, 0.99  # of a name
_OPENING = 20  # characters
_RATED = re.compile(r"(.+) (?:\([nNxX]\)|[NX])")
_KEY = re.compile(r"\d+(?:st|nd|rd|th)?")


def may_follow(subject: Subject, number: Number) -> bool:
    exclusions = (
        _is_in_another_row,
        _is_at_another_step,
        _is_a_rating,
        _is_another_of_a_list,
        _is_about_another_entry,
    )
    return not any(excludes(subject, number) for excludes in exclusions)


def _is_another_of_a_list(subject: Subject, number: Number) -> bool:
    """Paragraphs that are each headed by a name, and go on in the same words, are as good as rows."""
    own, text = subject.number.text, number.text
    if own.row or own.section is not text.section or not (own.lead and text.lead) or own.lead == text.lead:
        return False
    mine, theirs = (each.folded[len(each.lead) :][:_OPENING] for each in (own, text))
    is_named = subject.reader.words(text).issuperset(roots(bare(own.lead)))
    return mine == theirs and len(mine) == _OPENING and not is_named


def _is_in_another_row(subject: Subject, number: Number) -> bool:
    """The same column of the same table, or of one like it, under a label that is not the subject's."""
    own, text = subject.number.text, number.text
    if not (own.row and text.row) or own.row is text.row or own.column != text.column:
        return False
    headers = ([cell.plain for cell in row.table.header] for row in (own.row, text.row))
    labels = row_label(own.row, own), row_label(text.row, text)
    if next(headers) != next(headers) or not (labels[0] and labels[1]):
        return own.row.table is text.row.table
    name, other = (set(roots(bare(label.folded))) for label in labels if label)
    return name != other and not name <= subject.reader.words(text) and not _is_a_variant(subject, text)


def _is_at_another_step(subject: Subject, number: Number) -> bool:
    """Tables by level are full of small numbers. Only the same level in a like column can be a copy."""
    own, text, words = subject.number.text, number.text, subject.reader.words
    if not (own.row and text.row and own.column and text.column) or words(own) or words(text):
        return False
    keys = own.row.cells[0], text.row.cells[0]
    headers = [column_header(each) for each in (*keys, own, text)]
    scale, other_scale, column, other_column = (header.folded if header else "" for header in headers)
    if scale != other_scale or not all(_KEY.fullmatch(key.folded) for key in keys):
        return False
    fewer, more = sorted((set(roots(column)), set(roots(other_column))), key=len)
    is_alike = column == other_column or (bool(fewer) and fewer <= more)
    return keys[0].folded != keys[1].folded or not is_alike


def _is_a_rating(subject: Subject, number: Number) -> bool:
    """Where a row is labelled `Leaking (n)`, the 3 of `Leaking 3` is its n, and none of its cells."""
    own = subject.number.text
    rated = _RATED.fullmatch(own.row.cells[0].folded) if own.row else None
    return bool(rated and number.text.folded.endswith(f"{rated[1]} ", 0, number.figure.start))


def _is_a_variant(subject: Subject, text: Text) -> bool:
    """A Great Barge has the Barge's named feature, word for word."""
    own = subject.number.text
    if not (own.row and text.row and own.lead and own.lead == text.lead):
        return False
    name, other = (subject.reader.words(each.cells[0]) for each in (own.row, text.row))
    return bool(name) and name <= other


def _is_about_another_entry(subject: Subject, number: Number) -> bool:
    """Many entries share a stock sentence. In another entry or a row, a copy has to name its own."""
    text = number.text
    if subject.entry is None or subject.entry in text.section.lineage():
        return False
    if text.row and text.row is subject.number.text.row:
        return False
    return _has_owner(subject, text) and not names_entry(subject, text)


def names_entry(subject: Subject, text: Text) -> bool:
    """Does the text, or a heading above it, name the entry that the subject stands in?"""
    reader, title = subject.reader, bare(subject.entry.title).lower() if subject.entry else None
    if _is_a_variant(subject, text) or any(
        bare(section.title).lower() == title for section in text.section.lineage()
    ):
        return True
    label = row_label(text.row) if text.row else None
    own_name = set(roots(bare(label.folded))) if label else set()
    said = reader.words(text).union(*map(reader.words, text.row.cells if text.row else ()))
    least = _ALL if _has_owner(subject, text) else _A_PART
    return any(
        sum(share for word, share in name.items() if word in said) > least
        # An Iron Shield is no Shield.
        and not (own_name > name.keys() and len(own_name) - len(name) < 3)
        for name in subject.names
    )


def _has_owner(subject: Subject, text: Text) -> bool:
    return text.row is not None or subject.reader.entries.around(text.section) is not None
