"""Labelled numbers, as stat lines and tables print them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from terhia_lint.document.structure import Section, Table
from terhia_lint.document.text import Text
from terhia_lint.language.words import stems
from terhia_lint.model.figures import Figure
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.tables.records import member_name

PATTERN = "pattern"  # the method of the readings that this package makes
Label = tuple[str, ...]  # its stems

_LONGEST_LABEL = 40  # characters
_WORDS_PER_FIELD = 6  # tokens; a text with more for each of its numbers is prose
_OPENER = r"(?:^|[;,·|•(:.—] ?|^- )"
_LABEL_BEFORE = re.compile(rf"{_OPENER}\**([A-Z][A-Za-z]*(?: [A-Za-z]+){{0,2}})[*:]* $")
_LABEL_AFTER = re.compile(r" ([A-Z][A-Za-z]*)(?:$|[;,)]| [·|•]|\.$)")
_OPENED = re.compile(rf"{_OPENER}$")
_NAME = re.compile(r"([^\W\d][\w' -]{1,40}?)(?:[:.]| [—·(])")
_GLOSS = re.compile(r" ?\(.*")


class Field(NamedTuple):
    passage: Passage
    group: Group
    figures: tuple[Figure, ...]
    label: Label
    title: str  # the label as it is printed
    unit: str  # the word after the number, if any


class Record(NamedTuple):
    """A stat block, a stat line or a table's row."""

    name: str
    fields: dict[Label, Field]
    holder: Section | Text | Table
    kind: str = ""  # of a stat block, its first word, as in "Large beast"; of a row, its column's title


def read_records(passages: Iterable[Passage]) -> list[Record]:
    """A line that opens with a name is about that; any other is about its heading."""
    rows: dict[Text, list[Field]] = defaultdict(list)
    blocks: dict[Section, list[Field]] = defaultdict(list)
    records = []
    for passage in passages:
        text = passage.text
        if text.kind == "cell" and text.row:
            if field := _cell(passage):
                rows[text.row.cells[0]].append(field)
        elif text.kind not in ("heading", "header") and (fields := list(_fields(passage))):
            name = _own_name(text, fields[0])
            if not name:
                blocks[text.section] += fields
            if name or len(fields) > 1:
                records.append(Record(name, _by_label(fields), text))
    for section, fields in blocks.items():
        records.append(Record(_GLOSS.sub("", section.title), _by_label(fields), section, _kind(section)))
    for first, fields in rows.items():
        if first.row:
            table = first.row.table
            records.append(Record(member_name(first), _by_label(fields), table, table.header[0].plain))
    return records


def label_of(title: str) -> Label:
    return tuple(stems(title))


def _by_label(fields: list[Field]) -> dict[Label, Field]:
    """A label that stands twice is about two things."""
    found: dict[Label, list[Field]] = defaultdict(list)
    for field in fields:
        found[field.label].append(field)
    return {label: own[0] for label, own in found.items() if len(own) == 1}


def _cell(passage: Passage) -> Field | None:
    text, group = passage.text, passage.groups.get(0)
    header = text.row.table.header if text.row else []
    if group is None or not text.column or not text.row or len(text.row.cells) != len(header):
        return None
    if len(text.row.table.rows) == 1:
        return None  # a stat block's scores, with no column of names
    # `0 or 10` and `2½` are not their first number.
    bonus = _bonus(passage, group)
    if len(passage.groups) > 1 + bool(bonus) and passage.tokens[(bonus or group).at + 1] != "(":
        return None
    title = header[text.column].plain
    return _field(passage, group, title) if label_of(title) and not group.first.in_words else None


def _fields(passage: Passage) -> Iterator[Field]:
    text, folded = passage.text, passage.text.folded
    bold = {mark.end: mark.start for mark in text.marks if mark.kind == "bold"}
    is_terse = len(passage.tokens) <= _WORDS_PER_FIELD * len(passage.groups)
    for group in passage.groups.values() if bold or is_terse else ():
        start = group.first.start
        if group.first.in_words or group.at + 1 in passage.groups:
            continue
        opening = bold.get(start - 1, bold.get(start - 2))
        near = max(0, start - _LONGEST_LABEL)
        if opening is not None and opening >= near:
            title = folded[opening:start].rstrip(": ")
        elif not is_terse:
            continue
        elif before := _LABEL_BEFORE.search(folded, near, start):
            title = before[1]
        elif _OPENED.search(folded, max(0, start - 2), start):
            after = _LABEL_AFTER.match(folded, group.figures[-1].end)
            title = after[1] if after else ""
        else:
            continue
        if title and not title.endswith("."):
            yield _field(passage, group, title)


def _field(passage: Passage, group: Group, title: str) -> Field:
    bonus = _bonus(passage, group)
    figures, after = group.figures + (bonus.figures if bonus else ()), (bonus or group).at + 1
    end = figures[-1].end
    # A capital opens the next field, where lines have been joined.
    is_unit = passage.text.folded[end : end + 2].lstrip()[:1].islower()
    unit = "".join(passage.tokens[after : after + 1]) if is_unit else ""
    return Field(passage, group, figures, label_of(title), title, unit)


def _bonus(passage: Passage, group: Group) -> Group | None:
    """The `3` of `d8+3`, which is read as a number of its own."""
    is_added = group.first.dice and passage.tokens[group.at + 1 : group.at + 2] == ["+"]
    return passage.groups.get(group.at + 2) if is_added else None


def _own_name(text: Text, first: Field) -> str:
    if text.lead and text.plain[len(text.lead) :].startswith(":") and len(text.marked("bold")) > 1:
        return ""  # one field among others
    opening = _NAME.match(text.plain)
    name = text.lead or (opening[1] if opening else "")
    return "" if label_of(name) == first.label or len(name) >= first.group.first.start else name


def _kind(section: Section) -> str:
    lines = (text.plain.lstrip("*_") for text in section.texts[:6] if text.raw[:1] in ("*", "_"))
    return next((line.split()[0] for line in lines if line[:1].isalpha() and ":" not in line), "")
