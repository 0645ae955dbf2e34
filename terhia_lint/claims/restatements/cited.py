"""The numbers in whatever a number's sentence cites."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from terhia_lint.claims.restatements.wording import Wording, read_wordings
from terhia_lint.document.structure import Row
from terhia_lint.document.text import Text
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.references.records import Citation, Reference, Target

_MOST_CITED = 12  # a sentence that cites more places than this is an index
_MOST_NUMBERS = 400  # and a target with more numbers of one shape than this holds any number
_SEE = re.compile(r"(?:\(|\b(?:see|per|under|in|from|to|cf\.)(?: also)?(?: the)? )$", re.IGNORECASE)
_PLACE = re.compile(r"§|(?:section|chapter|rule|table|appendix|article) |\d+\.\d", re.IGNORECASE)


class CitedWordings:
    def __init__(
        self,
        wordings: Sequence[Wording],
        references: Iterable[Reference],
        passage_index: PassageIndex,
        register_rows: set[Row],
    ) -> None:
        self._passage_index = passage_index
        self._register_rows = register_rows
        self._by_text: dict[Text, list[Wording]] = defaultdict(list)
        for wording in wordings:
            self._by_text[wording.passage.text].append(wording)
        self._references: dict[Text, list[Reference]] = defaultdict(list)
        for reference in references:
            if reference.target and _vouches(reference.citation):
                self._references[reference.citation.text].append(reference)
        self._by_target: dict[Target, dict[str, list[Wording]]] = {}

    def like(self, wording: Wording) -> list[Wording]:
        """The cited numbers that have the same shape."""
        references = self._cited_by(wording.passage.text, wording.group.first.start)
        if not references or len(references) > _MOST_CITED or wording.group.first.in_words:
            return []
        targets = [t for r in references for t in (r.target, *r.alternatives, *r.between[:_MOST_CITED]) if t]
        # "§12.3 b" cites the item and not the whole section.
        narrowed = {target.section for target in targets if target.kind == "item"}
        found: list[Wording] = []
        for target in dict.fromkeys(targets):
            if not (target.kind == "section" and target.section in narrowed):
                own = self._wordings(target).get(wording.group.shape, [])
                found += own if len(own) <= _MOST_NUMBERS else []
        return [
            peer for peer in found if peer.passage is not wording.passage and not peer.group.first.in_words
        ]

    def _cited_by(self, text: Text, position: int) -> list[Reference]:
        """A register row's rule rests on all that the row cites; any other number, on its sentence."""
        if text.row and text.column == 1 and text.row in self._register_rows:
            return [reference for cell in text.row.cells for reference in self._references.get(cell, ())]
        references = self._references.get(text)
        if not references:
            return []
        start, end = text.sentence(position)
        if len(references) > _MOST_CITED * _MOST_CITED:
            first = bisect_left(references, start, key=lambda reference: reference.citation.start)
            references = references[first : first + _MOST_CITED + 1]
        return [reference for reference in references if start <= reference.citation.start < end]

    def _wordings(self, target: Target) -> dict[str, list[Wording]]:
        if target not in self._by_target:
            by_shape = self._by_target[target] = defaultdict(list)
            if target.kind == "entry" and target.anchor:
                self._by_text[target.anchor] = read_wordings(self._passage_index.passage(target.anchor))
            for own in filter(None, map(self._by_text.get, target.texts)):
                for wording in own:
                    by_shape[wording.group.shape].append(wording)
        return self._by_target[target]


def _vouches(citation: Citation) -> bool:
    """A link on a term or a unit only says what the word means."""
    if citation.kind != "link":
        return True
    before = citation.text.folded[max(0, citation.start - 20) : citation.start]
    return bool(_SEE.search(before) or _PLACE.match(citation.written))
