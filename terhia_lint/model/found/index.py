"""The labelled numbers of all the books, by their label and their subject."""

from collections import defaultdict
from collections.abc import Iterable

from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import END, ENDS
from terhia_lint.model.found.records import Found

# The head of a label → the last word of a subject's name → what is so labelled.
Shelf = dict[str, dict[str, list[Found]]]


def shelve(found: Iterable[Found]) -> Shelf:
    shelf: Shelf = {}
    for each in found:
        by_subject = shelf.setdefault(each.head, {})
        for word in dict.fromkeys(name[-1] for name in each.subject.names):
            by_subject.setdefault(word, []).append(each)
    return shelf


class FoundFacts:
    """One becomes a Fact when a claim is first compared with it."""

    def __init__(self, shelves: Iterable[Shelf]) -> None:
        self._by_head: dict[str, list[dict[str, list[Found]]]] = defaultdict(list)
        for shelf in shelves:
            for head, by_subject in shelf.items():
                self._by_head[head].append(by_subject)
        self._merged: Shelf = {}
        self._facts: dict[object, list[Fact]] = {}

    def __contains__(self, head: str) -> bool:
        return head in self._by_head

    def labelled(self, head: str) -> dict[str, list[Found]]:
        merged = self._merged.get(head)
        if merged is None:
            merged = self._merged[head] = {}
            for by_subject in self._by_head.get(head, ()):
                for word, found in by_subject.items():
                    merged[word] = merged[word] + found if word in merged else found
        return merged

    def facts(self, found: Found) -> list[Fact]:
        """A fact for each of its figures."""
        found = found.first or found
        key = (found.passage.text, found.group.first.start)
        if key not in self._facts:
            scope = {"subject": found.subject.title} | (
                {"column": found.column.title} if found.column else {}
            )
            quantity, name = "_".join(found.name.lower().split()), found.name[0].upper() + found.name[1:]
            self._facts[key] = [
                Fact(
                    quantity,
                    name,
                    scope | ({END: end} if len(step) == 2 else {}),
                    figure.value,
                    figure.written,
                    figure,
                )
                for step in found.group.steps
                for end, figure in zip(ENDS, step, strict=False)
            ]
        return self._facts[key]
