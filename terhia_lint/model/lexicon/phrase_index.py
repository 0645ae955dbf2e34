"""Phrases filed under the tokens beside their number, so that each number meets only a few."""

from terhia_lint.model.lexicon.phrases import EDGE, GAP, Phrase, Word

ANY = ""


class PhraseIndex:
    """The phrases for one shape of number."""

    def __init__(self) -> None:
        # By the token on the right, then the token on the left; either may be ANY.
        self.beside: dict[str, dict[str, list[Phrase]]] = {}
        self.by_label: dict[str, list[Phrase]] = {}  # those for a bare cell, by a word that its labels need
        self.distant: dict[str, list[Phrase]] = {}  # those whose nearest word is across a gap, by that word

    def add(self, phrase: Phrase) -> None:
        lefts, rights = _first(phrase.left), _first(phrase.right)
        labels = (c.choices for c in phrase.conditions if c.wanted and c.reach == "label")
        required = (w.choices for w in phrase.left + phrase.right if not w.optional)
        # Marks and edges are everywhere, so a phrase that has nothing else beside it goes under a word.
        weak = not any(token.isalpha() or token[:1] == "<" for token in lefts | rights)
        if weak and EDGE in lefts and (words := next(labels, None)):
            index = self.by_label
        elif lefts == rights == {ANY} and (
            words := next((own for own in required if "".join(own).isalpha()), None)
        ):
            index = self.distant
        else:
            for right in rights:
                for left in lefts:
                    self.beside.setdefault(right, {}).setdefault(left, []).append(phrase)
            return
        for word in words:
            index.setdefault(word, []).append(phrase)


def _first(words: tuple[Word, ...]) -> frozenset[str]:
    """The tokens that can stand next to the number on one side."""
    if not words or GAP in words[0].choices:
        return frozenset([ANY])
    return words[0].choices | _first(words[1:]) if words[0].optional else words[0].choices
