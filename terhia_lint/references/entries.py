"""Named entries, such as abilities: what a bold lead-in defines and italics mention."""

import re
from collections.abc import Iterator

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Section
from terhia_lint.profile import Profile
from terhia_lint.references.records import Target

_LABEL_AND_NAME = re.compile(r"(.+?) [·—-] (.+)")


def read_entries(book: Book, profile: Profile) -> Iterator[Target]:
    for kind, spec in profile.game.entries.items():
        if spec.book in ("", book.name):
            for chapter in book.document.find_sections(spec.heading)[:1]:
                for section in chapter.walk():
                    yield from _section_entries(book.name, kind, section)


def _section_entries(book: str, kind: str, section: Section) -> Iterator[Target]:
    """`- **Name**` takes its label from the paragraph above the list; `**Label · Name**` has its own."""
    owner = re.split(r" [—(-]", section.title)[0]
    group = ""
    for text in section.texts:
        if not text.lead or text.kind not in ("paragraph", "item"):
            continue
        labelled = _LABEL_AND_NAME.fullmatch(text.lead)
        label, name = labelled.groups() if labelled else (group, text.lead)
        attributes = {"kind": kind, "owner": owner, "label": label}
        if text.kind == "paragraph":
            group = label if labelled else text.lead
        elif labelled:
            attributes["group"] = group
        if (labelled or text.kind == "item") and text.marks[0].kind == "bold":
            yield Target("entry", book, name.removeprefix("the "), name, section, text, None, attributes)
