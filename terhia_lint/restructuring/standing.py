"""Which citations stand as they were written in the earlier edition, and which the author has changed."""

import re
from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from terhia_lint.document.text import Text
from terhia_lint.editions.alignment import Alignment
from terhia_lint.editions.pairing import Pairing
from terhia_lint.references.conventions import conventions_of
from terhia_lint.references.records import Reference
from terhia_lint.restructuring.prefixes import prefix_of
from terhia_lint.rulebook import Rulebook

_WORD = re.compile(r"[^\W\d_]+")


class Standing(NamedTuple):
    """The citations of one text."""

    earlier: list[Reference]
    kept: dict[Reference, Reference]  # today's → the earlier one that it still reads as
    # Those that were added, or changed in a way that leaves it open which of the earlier ones they were.
    fresh: list[Reference]


def standing(old: Rulebook, new: Rulebook, alignment: Alignment) -> Iterator[Standing]:
    for before, text in _citing_texts(old, new, alignment):
        earlier, references = old.references_in[before], new.references_in[text]
        if [r.citation.kind for r in earlier] == [r.citation.kind for r in references] and (
            before is text or _frame(old, before) == _frame(new, text)
        ):
            pairs = zip(references, earlier, strict=True)
            yield Standing(earlier, {n: o for n, o in pairs if _spelling(new, n) == _spelling(old, o)}, [])
            continue
        (old_words, olds), (new_words, news) = _words(old, before), _words(new, text)
        blocks = SequenceMatcher(None, old_words, new_words, autojunk=False).get_matching_blocks()
        kept = {news[b + i]: olds[a + i] for a, b, size in blocks for i in range(size) if a + i in olds}
        yield Standing(earlier, kept, [reference for reference in references if reference not in kept])


def _citing_texts(old: Rulebook, new: Rulebook, alignment: Alignment) -> Iterator[tuple[Text, Text]]:
    """Lines that differ only in what they cite go by their order: `§2, §3` updated is `§3, §4`."""
    pairing = Pairing(old.references_in, new.references_in)
    for text in list(pairing.new):
        if text in pairing.old:
            pairing.pair(text, text)
    pairing.by_key(
        lambda text: (alignment.section(text.section), _row_frame(old, text)),
        lambda text: (text.section, _row_frame(new, text)),
    )
    for text in list(pairing.new):
        if (before := alignment.earlier_text(text)) and before in pairing.old:
            pairing.pair(before, text)
    yield from pairing.forward.items()


def _row_frame(rulebook: Rulebook, text: Text) -> Hashable:
    return text.column, *(_frame(rulebook, cell) for cell in (text.row.cells if text.row else [text]))


def _frame(rulebook: Rulebook, text: Text) -> tuple[Hashable, ...]:
    words, places = _words(rulebook, text)
    return tuple(None if at in places else word for at, word in enumerate(words))


def _words(rulebook: Rulebook, text: Text) -> tuple[list[Hashable], dict[int, Reference]]:
    """Its words, with each citation and its book's name as one of them, and where those stand."""
    words: list[Hashable] = []
    places, end = {}, 0
    for reference in rulebook.references_in.get(text, ()):
        citation = reference.citation
        prefix = prefix_of(citation, conventions_of(rulebook.profile))
        words += _WORD.findall(text.folded, end, prefix.start() if prefix else citation.start)
        places[len(words)] = reference
        words.append(_spelling(rulebook, reference))
        end = max(end, citation.start if citation.kind == "link" else citation.end)
    return [*words, *_WORD.findall(text.folded, end)], places


def _spelling(rulebook: Rulebook, reference: Reference) -> Hashable:
    citation, conventions = reference.citation, conventions_of(rulebook.profile)
    prefix = prefix_of(citation, conventions)
    return citation.kind, citation.key, conventions.book_of.get(prefix[0]) if prefix else None
