"""A name in its other forms: plural, possessive, in capitals, and with or without its article."""

import re

from terhia_lint.language.words import stem
from terhia_lint.references.mentions import bare

_IRREGULAR = {"man": "men", "child": "children", "foot": "feet", "tooth": "teeth", "mouse": "mice"}
_NO_COMPOUND = re.compile(r"(?i:(?:hu|sha|talis|\bro|otto|cai|\bger)man)$")
_VES = re.compile(r"(?i:(?:(?<=el)|(?<=ol)|(?<=al)|(?<=war)|(?<=thie)|(?<=lea)|(?<=hoo))f|(?<=[nlw]i)fe)$")
_AN = re.compile(r"(?i:(?!uni[^nmd]|u[bcrst][aeiou]|eu|one\b|once)[aeiou]|hour|hon[eo][sru]|heir)")


def forms(name: str) -> list[str]:
    """The name itself, then its plural or, of a plural, its singular."""
    name = bare(name)
    if name.endswith("ed") and not name.endswith("eed"):
        return [name]
    return list(dict.fromkeys([name, _singular(name) if is_plural(name) else _plural(name)]))


def is_plural(name: str) -> bool:
    word = _head(name)[0].rpartition(" ")[2]
    return stem(word) != word.lower() and not word.endswith(("'s", "is", "os", "as"))


def pattern_of(name: str) -> re.Pattern[str]:
    """Matches `Text.plain`, in any case. A hyphen or a possessive may follow."""
    spellings = sorted(forms(name), key=len, reverse=True)
    return re.compile(rf"(?<![\w'])(?:{'|'.join(map(re.escape, spellings))})(?!\w)", re.IGNORECASE)


def inflected(written: str, old: str, new: str) -> str:
    """`new` in the form that `old` has in `written`."""
    old, new = bare(old), bare(new)
    if written.lower() != old.lower():
        wants_plural = not is_plural(old)
        if wants_plural != is_plural(new):
            new = _plural(new) if wants_plural else _singular(new)
        old = forms(old)[-1]
    if written == old:
        return new
    if written.isupper():
        return new.upper()
    if written.islower():
        return new.lower()
    if written == old[0] + old[1:].lower():
        return new[0] + new[1:].lower()
    if written.istitle():
        return " ".join(word if len(word) < 4 else word[0].upper() + word[1:] for word in new.split(" "))
    return new


def article_for(word: str) -> str:
    return "an" if _AN.match(word) else "a"


def _head(name: str) -> tuple[str, str]:
    """`Wand` is what counts in `Wand of Sparks`."""
    head, joint, rest = name.partition(" of ")
    return head, joint + rest


def _plural(name: str) -> str:
    head, rest = _head(name)
    for one, many in _IRREGULAR.items():
        if head.lower().endswith(one) and not _NO_COMPOUND.search(head):
            return head[: 1 - len(one)] + many[1:] + rest
    if _VES.search(head):
        return _VES.sub("ves", head) + rest
    if re.search(r"[^aeiou]y$", head):
        return f"{head[:-1]}ies{rest}"
    return head + ("es" if head.endswith(("s", "x", "z", "ch", "sh")) else "s") + rest


def _singular(name: str) -> str:
    head, rest = _head(name)
    before, space, word = head.rpartition(" ")
    root = re.sub(r"(?<=l)ve$|(?<=war)ve$|(?<=thie)ve$", "f", stem(word))
    return before + space + word[0] + root[1:] + rest
