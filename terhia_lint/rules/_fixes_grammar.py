"""The words that agree with a number: its article, its noun and that noun's verb."""

import re

from terhia_lint.document.text import Excerpt
from terhia_lint.language.words import STOP_WORDS, stem
from terhia_lint.model.figures import Figure
from terhia_lint.rulebook import Rulebook

_ARTICLE = re.compile(r"(?:(?<![\w'-])an?|(?:^|(?<=[.:;!?] ))An?) $")
_VOWEL_SOUND = re.compile(r"8|1[18](?!\d)|eight|eleven", re.IGNORECASE)
_WORD_BEFORE = re.compile(r"([^\W\d_]+) $")
_WORDS_AFTER = re.compile(r"(?: [^\W\d_]+(?:-[^\W\d_]+)*(?![\w'/-])){1,4}")
# After one of these, a number names something and counts nothing: "level 2 spells".
_LABELS = frozenset(("level", "rank", "tier", "round", "turn", "phase", "step", "stage", "page", "chapter"))
_BEFORE_NOUN = frozenset(("more", "other", "extra", "additional"))
_ENDS_PHRASE = (
    STOP_WORDS | {"against", "plus", "less", "minus", "vs", "during", "until", "across"}
) - _BEFORE_NOUN
_IRREGULAR = {
    "foot": "feet",
    "die": "dice",
    "person": "people",
    "man": "men",
    "life": "lives",
    "child": "children",
}
_SINGULARS = {many: one for one, many in _IRREGULAR.items()}
_VERBS = {"is": "are", "has": "have", "was": "were", "does": "do"}
_ONE = ("1", "one")
_ANYWHERE = r"(?<!\w)$"
_AFTER_ONE = r"(?:\b1|\b[Oo]ne|\b[Aa]n?|\b[Ee]ach|\bper) $"
_AFTER_MANY = r"(?:\b[2-9]|\d\d|\b(?i:two|three|four|five|six|seven|eight|nine|ten)) $"


def cased_like(figure: Figure, new: str) -> str:
    """A number word takes the capitals of the one that it replaces."""
    old = figure.written
    if not (figure.in_words and new[:3].isalpha()):
        return new
    return new.upper() if old.isupper() else new.capitalize() if old[0].isupper() else new.lower()


def agreeing(rulebook: Rulebook, figure: Figure, new: str) -> dict[Excerpt, str] | None:
    """The words that must change with the number. None where it is unclear whether they should."""
    text = figure.text
    words: dict[Excerpt, str] = {}
    article = _ARTICLE.search(text.plain, max(0, figure.start - 3), figure.start)
    if article and len(article[0]) != 2 + (is_an := bool(_VOWEL_SOUND.match(new))):
        words[Excerpt(text, article.start(), article.end() - 1)] = article[0][0] + "n" * is_an
    was_one, is_one = (written.lower().lstrip("+-−–") in _ONE for written in (figure.written, new))
    if was_one == is_one or article or figure.form not in ("plain", "signed") or _ends_range(figure):
        return words
    noun = _noun(rulebook, figure, is_one)
    return None if noun is None else words | noun


def _ends_range(figure: Figure) -> bool:
    return figure.text.folded.endswith(("-", "/", "/ ", "×", "× "), 0, figure.start)


def _noun(rulebook: Rulebook, figure: Figure, is_one: bool) -> dict[Excerpt, str] | None:
    text = figure.text
    before = _WORD_BEFORE.search(text.plain, max(0, figure.start - 30), figure.start)
    following = _WORDS_AFTER.match(text.plain, figure.end)
    if not following or (before and stem(before[1]) in _LABELS):
        return {}
    after = [
        Excerpt(text, *word.span()) for word in re.compile(r"\S+").finditer(text.plain, *following.span())
    ]
    phrase = next((at for at, word in enumerate(after) if stem(word.written) in _ENDS_PHRASE), len(after))
    at = _counted(rulebook, [word.written for word in after[:phrase]], is_one)
    is_named = bool(before and before[1][0].isupper() and _is_label(rulebook, before[1]))
    if at is None:
        # The books give no clue whether "1 coin" goes like "2 oars" or like "2 damage".
        word = after[0].written
        is_unclear = phrase and not (is_one or is_named or _is_plural(word)) and word.islower()
        return None if is_unclear and not _uses(rulebook, _AFTER_MANY, word) else {}
    noun = after[at].written
    new = _singular(rulebook, noun) if is_one else _plural(noun)
    if is_named:
        # "Speed 2 doubles" has a verb, but "the Ogre 2 attacks" has a noun.
        return None if _uses(rulebook, _AFTER_ONE, new if is_one else noun) else {}
    words = {after[at]: new}
    verbs = {many: one for one, many in _VERBS.items()} if is_one else _VERBS
    if not (before and stem(before[1]) in STOP_WORDS - {"only", "and", "but", "if", "when", "that"}):
        words |= {verb: verbs[verb.written] for verb in after[at + 1 : at + 2] if verb.written in verbs}
    return words


def _counted(rulebook: Rulebook, phrase: list[str], is_one: bool) -> int | None:
    """Which word takes the plural. The books' own usage tells `2 Actions` from `2 Strain`."""
    if is_one:
        plurals = (at for at, word in enumerate(phrase[:3]) if word.lower() in _SINGULARS or _is_plural(word))
        at = next(plurals, None)
        # In "2 Strain gives", the noun has no plural and the verb follows it.
        if at and _uses(rulebook, _AFTER_MANY, phrase[at - 1]) > 1:
            return (
                at
                if _uses(rulebook, _ANYWHERE, f"{phrase[at - 1]} {_singular(rulebook, phrase[at])}")
                else None
            )
        return at
    for at, word in reversed(list(enumerate(phrase[:3]))):
        if _is_plural(word):
            continue
        counted = _uses(rulebook, _AFTER_MANY, _plural(word))
        bare = _uses(rulebook, _AFTER_MANY, word)
        if counted > bare or (not bare and at == len(phrase) - 1 and _takes_plural(rulebook, word)):
            return None if any(map(_is_plural, phrase[:at])) else at
    return None


def _takes_plural(rulebook: Rulebook, word: str) -> bool:
    return word.lower() in _IRREGULAR or bool(
        _uses(rulebook, _ANYWHERE, _plural(word)) or _uses(rulebook, r"\b(?:[Aa]n?|[Ee]ach|per) $", word)
    )


def _is_plural(word: str) -> bool:
    return stem(word) != word.lower() and not word.isupper()


def _singular(rulebook: Rulebook, noun: str) -> str:
    if irregular := _SINGULARS.get(noun.lower()):
        return noun[0] + irregular[1:]
    # "Zombies" and "axes" lose only their s.
    return noun[:-1] if _uses(rulebook, _ANYWHERE, noun[:-1]) else noun[:-3] + stem(noun)[len(noun) - 3 :]


def _plural(noun: str) -> str:
    if irregular := _IRREGULAR.get(noun.lower()):
        return noun[0] + irregular[1:]
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def _is_label(rulebook: Rulebook, word: str) -> bool:
    """A word that has its capital in mid-sentence too."""
    return bool(_uses(rulebook, r"[a-z,;] $|\($", word))


def _uses(rulebook: Rulebook, before: str, word: str) -> int:
    """How often the books have `word` after something that ends in `before`."""
    opening, pattern = re.compile(before), re.compile(re.escape(word) + r"(?![\w-])")
    texts = (book.document.source.text for book in rulebook.books)
    uses = ((text, use.start()) for text in texts for use in pattern.finditer(text))
    return sum(bool(opening.search(text, max(0, start - 8), start)) for text, start in uses)
