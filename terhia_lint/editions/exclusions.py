"""Numbers that are plainly about something else, however alike their words."""

from terhia_lint.editions.labels import bare, row_label
from terhia_lint.editions.numbers import Number
from terhia_lint.editions.subject import Subject
from terhia_lint.editions.words import roots


def may_follow(subject: Subject, number: Number) -> bool:
    return not (_is_in_another_row(subject, number) or _is_about_another_entry(subject, number))


def _is_in_another_row(subject: Subject, number: Number) -> bool:
    """The same column of the same table, or of one like it, under a label that is not the subject's."""
    own, text = subject.number.text, number.text
    if not (own.row and text.row) or own.row is text.row or own.column != text.column:
        return False
    headers = ([cell.plain for cell in row.table.header] for row in (own.row, text.row))
    labels = row_label(own.row, own), row_label(text.row, text)
    if next(headers) != next(headers) or not (labels[0] and labels[1]):
        return own.row.table is text.row.table
    name = set(roots(bare(labels[0].folded)))
    return name != set(roots(bare(labels[1].folded))) and not name <= subject.reader.words(text)


def _is_about_another_entry(subject: Subject, number: Number) -> bool:
    """Many entries share a stock sentence. Outside the subject's own, a copy has to name it."""
    entry, text, reader = subject.entry, number.text, subject.reader
    if entry is None or entry in text.section.lineage():
        return False
    if any(bare(section.title).lower() == bare(entry.title).lower() for section in text.section.lineage()):
        return False
    label = row_label(text.row) if text.row else None
    own_name = set(roots(bare(label.folded))) if label else set()
    said = reader.words(text).union(*map(reader.words, text.row.cells if text.row else ()))
    has_owner = reader.entries.around(text.section) is not None
    for name in subject.names:
        share = sum(part for word, part in name.items() if word in said)
        # An Iron Shield is no Shield.
        is_longer = 0 < len(own_name - name.keys()) < 3 and own_name > name.keys()
        if share > (0.99 if has_owner or text.row else 0.2) and not is_longer:
            return False
    return True
