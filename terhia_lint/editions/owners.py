"""Whose number it is. Rules share stock sentences, so like words count for little under another name."""

import re

from terhia_lint.document.text import Text
from terhia_lint.editions.entries import Entries
from terhia_lint.editions.labels import bare, lead_of, row_label
from terhia_lint.editions.words import roots

_LONGEST_NAME = 5  # words
_SHORT_SECTION = 5  # texts
_ITEM = re.compile(r"([^\d().:]{1,40})\([^()]*\)")
_ALTERNATIVES = re.compile(r",| or |/| · | — |:")


def owner_of(text: Text, entries: Entries) -> list[str]:
    """The roots of its row's label or its lead-in, else of the title of its entry or short section."""
    label = row_label(text.row, text) if text.row else None
    if label and label is not text:
        return roots(bare(label.folded))[:_LONGEST_NAME]
    if lead := roots(bare(lead_of(text))) or item_name(text):
        return lead[:_LONGEST_NAME]
    entry = entries.around(text.section)
    if entry or len(text.section.texts) <= _SHORT_SECTION:
        return roots(bare((entry or text.section).title))[:_LONGEST_NAME]
    return []


def item_name(text: Text) -> list[str]:
    """The `Long Oar` of a line that says only `Long Oar (3 uses)`."""
    match = _ITEM.fullmatch(text.folded)
    return roots(match[1]) if match else []


def listed_names(text: Text) -> list[list[str]]:
    """A row labelled `Skiff, Punt or Coracle` is about each of them."""
    label = row_label(text.row, text) if text.row else None
    parts = _ALTERNATIVES.split(bare(label.folded if label else lead_of(text)))
    return list(filter(None, map(roots, parts))) or list(filter(None, [item_name(text)]))
