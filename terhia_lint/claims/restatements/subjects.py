"""Whether two sentences in the same words are about one thing.

Rulebooks are full of stock sentences: every spell has a range, and every beast a bite. Such a sentence takes
its subject from the heading above it, so it is a copy only under the same heading of the same thing.
"""

import re
from pathlib import PurePath

from terhia_lint.claims.restatements.wording import Wording
from terhia_lint.document.structure import Section
from terhia_lint.language.words import keywords, stems

# Whoever a rule happens to, which names nothing.
_ROLES = frozenset(
    stems("""target creature foe enemy ally adversary opponent attacker defender victim character player hero
    pc npc unit model figure monster beast caster wearer wielder bearer user rider object item thing person
    anyone anybody everyone success failure hit miss roll result attack spell card time turn round one""")
)
# Words of a title that say what kind of text it is, and not what it is about.
_SUMMARIES = frozenset(stems("quick quickstart summary reference sheet recap glossary overview reminders"))
_DOCUMENTS = _SUMMARIES | frozenset(
    stems("""rules rulebook book guide handbook manual srd core basic basics full complete main player gm
    chapter part appendix index readme start play playing game introduction""")
)
_VARIANTS = frozenset(
    stems("variant optional alternative alternate house advanced hack edition solo example sample errata")
)
_OPENER = re.compile(r"(?:\w+,? ){0,3}?(?:remember|note|recall|forget|mind)(?: that|[:,])? ", re.IGNORECASE)
_ANY_ONE = re.compile(r"(?:an?|each|every|all) ((?:[\w'-]+ ){1,3})", re.IGNORECASE)
_MANY = re.compile(r"([a-z-]{3,}(?:[^\Wsu]s|ing)) ", re.IGNORECASE)
_THIS_ONE = re.compile(r"\b(?:this|these|here|instead|also|now)\b", re.IGNORECASE)
_EXAMPLE = re.compile(r"\b(?:example|instance|suppose|let's|say)\b|e\.g\.|=", re.IGNORECASE)
_FEWEST_WORDS = 2  # for each number, or it is a stat line


def is_example(wording: Wording) -> bool:
    text = wording.passage.text
    opening = f"{text.section.title} {text.folded[:30]} {wording.sentence}"
    return bool(_EXAMPLE.search(opening))


def differ_elsewhere(a: Wording, b: Wording) -> bool:
    """A stale copy differs in one number. Two beasts, or two worked examples, differ in more."""
    own, others = a.other_numbers, b.other_numbers
    return any(own[place].isdisjoint(others[place]) for place in own.keys() & others.keys())


def share_a_heading(a: Wording, b: Wording) -> bool:
    one, other = a.passage.text.section, b.passage.text.section
    return one is not other and bool(one.title) and one.title.lower() == other.title.lower()


def name_one_thing(a: Wording, b: Wording) -> bool:
    if is_example(a) or is_example(b) or not (_is_prose(a) and _is_prose(b)):
        return False
    own, others = (_words(wording) for wording in (a, b))
    leads = keywords(a.passage.text.lead), keywords(b.passage.text.lead)
    above = _titles(a), _titles(b)
    # Where each has a word that the other lacks, that word is the difference: "iron" and "silver".
    if (own - others and others - own) or (leads[0] - leads[1] and leads[1] - leads[0]):
        return False
    shorter, longer = (a, b) if len(own) < len(others) else (b, a)
    if not _adds_only_an_opener(shorter, longer) or (above[0] ^ above[1]) & _VARIANTS:
        return False
    if share_a_heading(a, b):
        return _have_one_owner(a, b, own & others)
    headings = keywords(a.passage.text.section.title), keywords(b.passage.text.section.title)
    # "The eel bites" under "Eel" and under "Giant Eel" are two eels.
    if all(heading & own & others for heading in headings) or _THIS_ONE.search(shorter.sentence):
        return False
    return _names_its_subject(shorter)


def _is_prose(wording: Wording) -> bool:
    return len(wording.sentence.split()) > (1 + _FEWEST_WORDS) * (1 + len(wording.other_numbers))


def _words(wording: Wording) -> set[str]:
    """Its sentence's words, but for the number's own, and those of its row and column."""
    said = keywords(wording.sentence) - keywords(wording.group.first.written)
    return said | set(stems(" ".join(wording.cell or ())))


def _titles(wording: Wording, skip: int = 0) -> set[str]:
    """The words of the headings above it or, where there are none, of its file's name."""
    text = wording.passage.text
    sections: list[Section] = [section for section in text.section.lineage() if section.title][skip:]
    path = PurePath(text.path)
    name = path.parent.name if path.stem.lower().strip("_") in ("index", "readme") else path.stem
    words = keywords(" ".join(section.title for section in sections) or name)
    return words | (keywords(text.path) & _VARIANTS)


def _adds_only_an_opener(shorter: Wording, longer: Wording) -> bool:
    """ "Remember that" changes nothing. "In a duel" or "hooded" makes another rule."""
    opener = _OPENER.match(longer.sentence)
    rest = longer.sentence[opener.end() if opener else 0 :]
    added = keywords(rest) - keywords(shorter.sentence) - keywords(longer.passage.text.lead)
    return not added - set(stems(f"{shorter.group.first.written} {longer.group.first.written}"))


def _have_one_owner(a: Wording, b: Wording, words: set[str]) -> bool:
    """ "Speed" under "Otter" is not "Speed" under "Heron", but it is "Speed" under "Quick rules"."""
    own, others = _titles(a, 1), _titles(b, 1)
    if (own ^ others) & words:
        return False
    if (own ^ others) & _SUMMARIES or _names_its_subject(a):
        return True
    # A book whose headings are all of one level repeats "Actions" for every beast.
    if a.passage.text.path == b.passage.text.path:
        return False
    is_topic = bool(keywords(a.passage.text.section.title) & words)
    return (own - _DOCUMENTS == others - _DOCUMENTS) or (
        is_topic and (own <= _DOCUMENTS or others <= _DOCUMENTS)
    )


def _names_its_subject(wording: Wording) -> bool:
    """ "A lantern", "Lanterns" and "Rowing" do. "It", "the wall" and "a foe" lean on what went before."""
    sentence = wording.sentence.removeprefix(wording.passage.text.lead).lstrip(".: ")
    opener = _OPENER.match(sentence)
    at = opener.end() if opener else 0
    subject = _ANY_ONE.match(sentence, at) or _MANY.match(sentence, at)
    return bool(subject and keywords(subject[1]) and _ROLES.isdisjoint(stems(subject[1])))
