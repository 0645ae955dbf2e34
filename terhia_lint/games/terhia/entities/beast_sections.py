"""Where the Grand Beasts book keeps its entries. Beasts and their relics are both read from there."""

from collections.abc import Iterator

from terhia_lint.document.structure import Section
from terhia_lint.games.terhia.entities.classes import title_of
from terhia_lint.model.entities.finding import TabledBook, led_by

TIER_AND_NAME = r"^(\w+)~(.+)"


def beast_sections(book: TabledBook) -> Iterator[tuple[str, str, Section]]:
    """Each beast's name, tier and section."""
    for section in book.document.sections:
        title = title_of(section) if section.heading else None
        if title and title.search(TIER_AND_NAME) and led_by(section, "Boss block", "Outcome line"):
            yield title.group(TIER_AND_NAME, 2).plain, title.group(TIER_AND_NAME).plain, section
