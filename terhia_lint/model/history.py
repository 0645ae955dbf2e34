"""Numbers that are not current claims: version notes, alternatives, hypotheticals, other games' figures."""

from typing import NamedTuple

from terhia_lint.document.structure import Row, Section
from terhia_lint.language.tokens import NUMBER, SEGMENT_ENDS, SENTENCE_ENDS, VERSION, tokenise
from terhia_lint.model.passage_index import PassageIndex, column_header
from terhia_lint.model.passages import Passage
from terhia_lint.profile import Profile
from terhia_lint.references.targets import Targets

PAST = "it is in the past tense"
_PAST_TENSE = frozenset(tokenise("was were had"))
_CLAUSE_ENDS = SENTENCE_ENDS | {";"}


class _Stretch(NamedTuple):
    start: int
    end: int
    reason: str


class History:
    def __init__(self, passage_index: PassageIndex, profile: Profile, targets: Targets) -> None:
        self._library = passage_index
        settings = profile.table("history")
        self._reasons = {VERSION: "it is part of a version note"} | dict.fromkeys(_PAST_TENSE, PAST)
        for key, reason in (
            ("earlier", "it is an earlier value"),
            ("elsewhere", "it is another document's figure"),
            ("hypothetical", "it is an alternative or a hypothetical"),
        ):
            self._reasons |= dict.fromkeys(tokenise(" ".join(settings.get(key, ()))), reason)
        self._whole_sentence = frozenset(tokenise(" ".join(settings.get("hypothetical", ()))))
        self._elsewhere = frozenset(tokenise(" ".join(settings.get("elsewhere", ()))))
        self.register_rows: set[Row] = {target.row for target in targets.rows if target.row}
        self._by_token: dict[str, dict[Passage, list[str]]] = passage_index.kept("history", dict)
        self._logs: dict[Section, bool] = {}

    def reason(self, passage: Passage, at: int) -> str:
        """Why the number at `at` is not a current claim, or nothing when it is one."""
        if (reasons := self._reasons_by_token(passage)) and reasons[at]:
            return reasons[at]
        if passage.tokens[at + 1 : at + 3] == ["→", NUMBER]:
            this, following = passage.groups[at], passage.groups[at + 2]
            if this.shape == following.shape and passage.tokens[at - 1 : at] != ["round"]:
                return "it is the left side of a change"
        return ""

    def is_wholly_past(self, passage: Passage) -> bool:
        reasons = self._reasons_by_token(passage)
        return bool(reasons) and all(reasons)

    def _reasons_by_token(self, passage: Passage) -> list[str]:
        """Empty where the passage has no history in it."""
        known = self._by_token[passage.text.path]
        reasons = known.get(passage)
        if reasons is None:
            stretches = self._find(passage)
            reasons = known[passage] = [""] * len(passage.tokens) if stretches else []
            for start, end, reason in reversed(stretches):
                reasons[start:end] = [reason] * (end - start)
        return reasons

    def _find(self, passage: Passage) -> list[_Stretch]:
        text, tokens = passage.text, passage.tokens
        opens_book = text.section.level <= 1 and text.kind == "paragraph" and text.section.children
        if (
            (opens_book and VERSION in tokens)
            or self._is_log(text.section)
            or VERSION in _lead_tokens(passage)
        ):
            return [_Stretch(0, len(tokens), self._reasons[VERSION])]
        header = column_header(text)
        if header and not self._elsewhere.isdisjoint(self._library.passage(header).tokens[:2]):
            return [_Stretch(0, len(tokens), "it is another document's figure")]
        if self._reasons.keys().isdisjoint(tokens):
            return []
        found = [self._stretch(passage, at) for at, token in enumerate(tokens) if token in self._reasons]
        return sorted(filter(None, found), key=lambda stretch: stretch.reason == PAST)

    def _is_log(self, section: Section) -> bool:
        """A section such as "Edits applied in v0.4" records what was done then."""
        if section not in self._logs:
            tokens = self._library.passage(section.heading).tokens if section.heading else []
            self._logs[section] = VERSION in tokens and not {"applied", "change", "log"}.isdisjoint(tokens)
            self._logs[section] |= not {"changelog", "errata"}.isdisjoint(tokens) or tokens[-2:] in (
                ["version", "history"],
                ["revision", "history"],
            )
        return self._logs[section]

    def _stretch(self, passage: Passage, at: int) -> _Stretch | None:
        """A cue covers its own segment and the rest of its clause, and never reaches outside its brackets."""
        tokens = passage.tokens
        cue = tokens[at]
        # In a register, "v0.3: …" brings the row up to date.
        if cue == VERSION and tokens[at + 1 : at + 2] == [":"] and passage.text.row in self.register_rows:
            return None
        hypothetical = cue in self._whole_sentence
        ends = SENTENCE_ENDS if hypothetical or tokens[at + 1 : at + 2] == [":"] else _CLAUSE_ENDS
        if cue != VERSION and ends is _CLAUSE_ENDS:
            ends = ends | {":"}
        start = passage.bounds(at, SEGMENT_ENDS)[0]
        if cue == "would" and "if" in tokens[(opening := passage.bounds(at, _CLAUSE_ENDS)[0]) : at]:
            start = opening
        depth, end = 0, at + 1
        while end < min(len(tokens), at + 150) and (depth or tokens[end] not in ends):
            depth += (tokens[end] == "(") - (tokens[end] == ")")
            if depth < 0 or (not depth and tokens[end] in ("now", "but", "today") and not hypothetical):
                break
            end += 1
        return _Stretch(start, end, self._reasons[cue])


def _lead_tokens(passage: Passage) -> list[str]:
    """The lead-in outside its brackets: "Done in v0.2" dates a paragraph, "Pools (v0.6)" does not."""
    lead = passage.text.lead.partition("(")[0]
    return passage.tokens[: passage.index_at(len(lead))] if "v" in lead else []
