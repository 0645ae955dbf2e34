"""Whether two sentences in the same words are about one thing.

Rulebooks are full of stock sentences: every spell has a range, and every beast a bite. Such a sentence takes
its subject from the heading above it, so it is a copy only under the same heading of the same thing.
"""

import re
from functools import cached_property
from pathlib import PurePath

from terhia_lint.claims.restatements.wording import Wording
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


class About:
    """What a wording's sentence and headings say of its subject. One is compared with dozens of others."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self.text = text = wording.passage.text
        self.sentence = sentence = wording.sentence
        self.is_example = bool(_EXAMPLE.search(f"{text.section.title} {text.folded[:30]} {sentence}"))

    @cached_property
    def is_rule(self) -> bool:
        """It is neither an example nor a stat line."""
        least = (1 + _FEWEST_WORDS) * (1 + len(self.wording.other_numbers))
        return not self.is_example and len(self.sentence.split()) > least

    @cached_property
    def words(self) -> set[str]:
        """Its sentence's words, but for the number's own, and those of its row and column."""
        said = keywords(self.sentence) - keywords(self.wording.group.first.written)
        return said | set(stems(" ".join(self.wording.cell or ())))

    @cached_property
    def names_its_subject(self) -> bool:
        """ "A lantern", "Lanterns" and "Rowing" do. "It", "the wall" and "a foe" lean on what went before."""
        sentence = self.sentence.removeprefix(self.text.lead).lstrip(".: ")
        opener = _OPENER.match(sentence)
        at = opener.end() if opener else 0
        subject = _ANY_ONE.match(sentence, at) or _MANY.match(sentence, at)
        return bool(subject and keywords(subject[1]) and _ROLES.isdisjoint(stems(subject[1])))

    @cached_property
    def titles(self) -> set[str]:
        return self._titles(0)

    @cached_property
    def outer_titles(self) -> set[str]:
        return self._titles(1)

    def _titles(self, skip: int) -> set[str]:
        """The words of the headings above it or, where there are none, of its file's name."""
        titles = [section.title for section in self.text.section.lineage() if section.title][skip:]
        return keywords(" ".join(titles) or _file_name(self.text.path)) | (
            keywords(self.text.path) & _VARIANTS
        )


class Abouts(dict[Wording, About]):
    def __missing__(self, wording: Wording) -> About:
        about = self[wording] = About(wording)
        return about


def differ_elsewhere(a: Wording, b: Wording) -> bool:
    """A stale copy differs in one number. Two beasts, or two worked examples, differ in more."""
    own, others = a.other_numbers, b.other_numbers
    return any(own[place].isdisjoint(others[place]) for place in own.keys() & others.keys())


def share_a_heading(a: Wording, b: Wording) -> bool:
    one, other = a.passage.text.section, b.passage.text.section
    return one is not other and bool(one.title) and one.title.lower() == other.title.lower()


def name_one_thing(a: About, b: About) -> bool:
    is_headed_alike = share_a_heading(a.wording, b.wording)
    if not (is_headed_alike or a.names_its_subject or b.names_its_subject) or not (a.is_rule and b.is_rule):
        return False
    # Where each has a word that the other lacks, that word is the difference: "iron" and "silver".
    if _each_has_its_own(a.words, b.words) or (is_headed_alike and not _have_one_owner(a, b)):
        return False
    shorter, longer = (a, b) if len(a.words) < len(b.words) else (b, a)
    if not is_headed_alike:
        if not shorter.names_its_subject or _THIS_ONE.search(shorter.sentence):
            return False
        # "The eel bites" under "Eel" and under "Giant Eel" are two eels.
        if all(keywords(each.text.section.title) & a.words & b.words for each in (a, b)):
            return False
    if _each_has_its_own(keywords(a.text.lead), keywords(b.text.lead)):
        return False
    return _adds_only_an_opener(shorter, longer) and not (a.titles ^ b.titles) & _VARIANTS


def _each_has_its_own(one: set[str], other: set[str]) -> bool:
    return not (one <= other or other <= one)


def _file_name(file: str) -> str:
    path = PurePath(file)
    return path.parent.name if path.stem.lower().strip("_") in ("index", "readme") else path.stem


def _adds_only_an_opener(shorter: About, longer: About) -> bool:
    """ "Remember that" changes nothing. "In a duel" or "hooded" makes another rule."""
    opener = _OPENER.match(longer.sentence)
    rest = longer.sentence[opener.end() if opener else 0 :]
    added = keywords(rest) - keywords(shorter.sentence) - keywords(longer.text.lead)
    return not added - set(stems(" ".join(each.wording.group.first.written for each in (shorter, longer))))


def _have_one_owner(a: About, b: About) -> bool:
    """ "Speed" under "Otter" is not "Speed" under "Heron", but it is "Speed" under "Quick rules"."""
    own, others, words = a.outer_titles, b.outer_titles, a.words & b.words
    if (own ^ others) & words:
        return False
    if (own ^ others) & _SUMMARIES or a.names_its_subject:
        return True
    # A book whose headings are all of one level repeats "Actions" for every beast.
    if a.text.path == b.text.path:
        return False
    is_topic = bool(keywords(a.text.section.title) & words)
    return (own - _DOCUMENTS == others - _DOCUMENTS) or (
        is_topic and (own <= _DOCUMENTS or others <= _DOCUMENTS)
    )
