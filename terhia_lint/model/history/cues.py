"""A profile's words for history, compiled for text as it is written."""

import re
from collections.abc import Iterable
from functools import cached_property

from terhia_lint.profile import Profile

VERSION = re.compile(r"v(\d+(?:\.\d+)+)")
_OPENING = r"(?:^|(?<=[.;!?] )|(?<=\())"  # of a sentence, a clause or brackets


def cues_of(profile: Profile) -> "Cues":
    return profile.remember("history cues", lambda: Cues(profile))


class Cues:
    """Each pattern is compiled when first asked for: a run with no finding needs few of them."""

    def __init__(self, profile: Profile) -> None:
        self.words = profile.game.history
        self.statuses = {word.lower(): status for word, status in self.words.statuses.items()}
        self._rulings = profile.game.citations.external_rows

    @cached_property
    def ruling(self) -> re.Pattern[str]:
        """`Ruled (R2)`, `Ruled:`, or a ruling's own id, as in `R2:`."""
        return re.compile(rf"{self.verdict.pattern}|{_OPENING}{_any(self._rulings)}\d+:")

    @cached_property
    def verdict(self) -> re.Pattern[str]:
        """A `ruling` that says it is one."""
        return re.compile(rf"{_OPENING}(?i:{_any(self.statuses)})(?: \([A-Z]+\d|(?: \([^()]{{1,40}}\))?:)")

    @cached_property
    def former_name(self) -> re.Pattern[str]:
        """Of the words for `renaming`, those that a rule has no other use for."""
        words = (word for word in self.words.renamed if not word.startswith("replac"))
        return re.compile(rf"\b(?i:{_any(words)}|(?:was|once|previously) (?:called|named))\b")

    @cached_property
    def on_ruling(self) -> re.Pattern[str]:
        """The `(R2)` that gives a rule its authority."""
        return re.compile(rf"\({_any(self._rulings)}\d+[);,]")

    @cached_property
    def note(self) -> re.Pattern[str]:
        """`New in v0.4`, `Applied in Atlas v0.4`, `v0.3:`, `v0.2 limit:`"""
        return re.compile(
            rf"{_OPENING}(?:(?i:{_any(self.words.notes)}) (?:[A-Z]\w* )?{VERSION.pattern}"
            rf"|{VERSION.pattern}(?: \w+){{0,2}}:)"
        )

    @cached_property
    def renaming(self) -> re.Pattern[str]:
        return re.compile(rf"\b(?i:{_any(self.words.renamed)})\b|\b{VERSION.pattern}'s")

    @cached_property
    def outdating(self) -> re.Pattern[str]:
        return re.compile(rf"\b(?i:{_any((*self.words.past, *self.words.outdated))})\b")

    @cached_property
    def dating(self) -> re.Pattern[str]:
        """The end of `built under rules.md `, before its version."""
        return re.compile(rf"\b(?i:{_any(self.words.dating)}) (?:the )?(?:\S+ )?\(?$")

    @cached_property
    def status_word(self) -> re.Pattern[str]:
        return re.compile(rf"\b(open|{_any(self.statuses)})\b", re.IGNORECASE)

    @cached_property
    def status_note(self) -> re.Pattern[str]:
        """Outside a Status column the word counts only as a mark of its own: `Ruled (R2): …`."""
        return re.compile(rf"(?:^|[.;] )({_any(map(str.capitalize, self.statuses))})(?= \(|[.:]|$)")

    @cached_property
    def ruled_by(self) -> re.Pattern[str]:
        return re.compile(rf"\b{_any(self.statuses)} \(([A-Z]+\d[^()]{{0,40}})\)", re.IGNORECASE)

    @cached_property
    def retired(self) -> re.Pattern[str]:
        return re.compile(_any((*self.words.superseded, *self.words.retired)), re.IGNORECASE)

    @cached_property
    def retired_mark(self) -> re.Pattern[str]:
        """The same words as a mark of their own: `Retired.`, `Obsolete since v0.3`."""
        ending = r"(?= by | in | since | \(|[.:;,)]|$)"
        return re.compile(rf"(?:{_OPENING}|[—:] )(?:now )?{self.retired.pattern}{ending}", re.IGNORECASE)

    @cached_property
    def superseded_mark(self) -> re.Pattern[str]:
        """`Superseded by G9`, `superseded (G9)`, `SUPERSEDED → G9`"""
        successor = r"(?P<link> \(?(?:by |in |see )?|(?::|,| [—→-]) (?:see )?)(?P<successor>[A-Z]+\d+)"
        word = f"(?P<word>(?i:{_any(self.words.superseded)}))"
        return re.compile(rf"(?:{_OPENING}|(?<=[—:,] )){word}(?:{successor}|(?=[.;)]|$))")

    @cached_property
    def supersedes(self) -> re.Pattern[str]:
        """What stands before a row's id. `whole` is absent from `supersedes the cap in G4`."""
        whole = r"(?P<whole> (?:[A-Z][\w']* ){0,3}(?:\w+(?:, |,? and |-))*)"
        passive = rf"(?P<by>(?i:{_any(self.words.superseded)} (?:by|in)))"
        return re.compile(rf"\b(?:(?i:{_any(self.words.supersedes)})|{passive})\b(?:{whole}|[^.;:]{{0,40}})$")

    @cached_property
    def is_superseded(self) -> re.Pattern[str]:
        """What follows a row's id."""
        verb = r"(?: is| was| has been|(?:(?: and |-)\w+)? (?:are|were|have been))"
        return re.compile(rf"{verb} (?:now )?{_any(self.words.superseded)}")


def _any(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True))) or '(?!)'})"
