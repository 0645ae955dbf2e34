"""What to call a changed value: `Winter Barge Toll`."""

import re

from terhia_lint.editions.labels import bare, field_of, lead_of, row_label, step_labels
from terhia_lint.editions.numbers import Number
from terhia_lint.editions.words import roots
from terhia_lint.model.passage_index import column_header

_LONGEST = 40  # characters of a label
_PHRASE_END = re.compile(r"[,;:·|()—]|\.(?: |$)")
_WORDS_BEFORE, _WORDS_AFTER = 4, 3


def name_of(number: Number, title: str = "") -> str:
    """Its labels, where they say all; otherwise the words round it too. `title` is its entry's, if any."""
    text, steps = number.text, step_labels(number)
    label = row_label(text.row, text) if text.row else None
    header = column_header(text)
    owner = bare(label.plain if label and label is not text else field_of(number) or lead_of(text))
    column = bare(header.plain) if header else ""
    if steps and steps.text is header:
        column = column.partition(":")[0] if ":" in column else ""
    elif steps and steps.text is label:
        owner = re.split(r"[:,]", owner)[0] if re.search(r"[:,]", owner) else ""
    step = steps.labels[number.step] if steps else ""
    if text.row and len(roots(text.folded)) < 3 and owner + column:
        return _joined(title, owner, step, column)
    owner = _joined(title, owner, step) or _joined(bare(text.section.title))
    return f'{owner}: "{_phrase(number)}"' if owner else f'"{_phrase(number)}"'


def _joined(*labels: str) -> str:
    return " ".join(dict.fromkeys(label for label in labels if 0 < len(label) <= _LONGEST))


def _phrase(number: Number) -> str:
    """The number is left out, since the message gives both of its values."""
    figure, plain = number.figure, number.text.plain
    opening, close = number.text.sentence(figure.start)
    start, end = number.bounds
    before = _PHRASE_END.split(plain[opening:start])[-1].split(" ")[-_WORDS_BEFORE - 1 :]
    after = _PHRASE_END.split(plain[end:close])[0].split(" ")[: _WORDS_AFTER + 1]
    middle = f"{plain[start : figure.start]}…{plain[figure.end : end]}"
    return (" ".join(before) + middle + " ".join(after)).strip()
