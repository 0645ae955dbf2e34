"""Which of two headings with one number the citations of that number mean."""

from terhia_lint.language.words import keywords
from terhia_lint.references.records import Reference, Target
from terhia_lint.restructuring.contents import entries_of, names
from terhia_lint.rulebook import Rulebook

_NEAR = 120  # characters before a citation that say what it is about
_MARGIN = 2  # times as many words in common as the next best


class Duplicates:
    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._of_all: dict[Target, Target | None] = {}

    def rivals(self, reference: Reference) -> list[Target]:
        target = reference.target
        if target is None or reference.citation.kind != "section" or target.kind != "section":
            return []
        return self._rulebook.targets.numbered.get((target.book, target.key), [])

    def meant(self, reference: Reference) -> Target | None:
        """The one that its sentence names; else the one in the Contents, or that all its citations fit."""
        rivals = self.rivals(reference)
        words = _words_near(reference)
        named = [rival for rival in rivals if (title := keywords(rival.title)) and title <= words]
        if len(named) == 1:
            return named[0]
        if rivals[0] not in self._of_all:
            self._of_all[rivals[0]] = self._listed(rivals) or self._fitted(rivals)
        return self._of_all[rivals[0]]

    def _listed(self, rivals: list[Target]) -> Target | None:
        entries = entries_of(self._rulebook.by_name[rivals[0].book].document)
        titles = [entry.title for entry in entries if entry.number == rivals[0].key]
        listed = [rival for rival in rivals if any(names(title, rival.section) for title in titles)]
        return listed[0] if len(listed) == 1 else None

    def _fitted(self, rivals: list[Target]) -> Target | None:
        citing = [_words_near(r) for r in self._rulebook.references if r.target is rivals[0]]
        bodies = [keywords(" ".join(text.plain for text in rival.texts)) for rival in rivals]
        shared = set.intersection(*bodies)
        scores = [sum(len(words & body - shared) for words in citing) for body in bodies]
        best, second = sorted(scores, reverse=True)[:2]
        return rivals[scores.index(best)] if best > _MARGIN * second + 1 else None


def _words_near(reference: Reference) -> set[str]:
    citation = reference.citation
    start, end = citation.text.sentence(citation.start)
    return keywords(
        citation.text.plain[max(start, citation.start - _NEAR) : min(end, citation.end + _NEAR // 3)]
    )
