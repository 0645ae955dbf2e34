"""How far each cue word reaches: version notes, alternatives, the past tense, other games' figures."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from terhia_lint.document.structure import Section
from terhia_lint.document.text import Text
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import SEGMENT_ENDS, VERSION, tokenise
from terhia_lint.model.history.kinds import Kind
from terhia_lint.model.passage_index import PassageIndex, column_header
from terhia_lint.model.passages import Passage
from terhia_lint.profile.records import HistoryWords

# "It used to cost 4", but not "a die used to roll 4".
_USED, _USED_TO = "used", [["to", verb] for verb in ("be", "have", "cost")]
_CLAUSE_ENDS = SENTENCE_ENDS | {";"}


class _Stretch(NamedTuple):
    start: int
    end: int
    kind: Kind


class Clauses:
    def __init__(
        self, passage_index: PassageIndex, words: HistoryWords, register_rows: Container[object]
    ) -> None:
        self._index = passage_index
        self._register_rows = register_rows
        self._whole_sentence, self._elsewhere = _tokens(words.hypothetical), _tokens(words.elsewhere)
        self._present, self._dated_logs = _tokens(words.present), _tokens(words.dated_logs)
        self._log_titles = [title for title in map(tokenise, words.logs) if title]
        self._kinds: dict[str, Kind] = {VERSION: "dated"}
        self._kinds |= dict.fromkeys(_tokens(words.past), "past")
        self._kinds |= dict.fromkeys(_tokens(words.earlier) | {_USED}, "earlier")
        self._kinds |= dict.fromkeys(self._elsewhere, "elsewhere")
        self._kinds |= dict.fromkeys(self._whole_sentence, "alternative")
        self._by_token: dict[str, dict[Passage, list[Kind | None]]] = passage_index.kept("history", dict)
        self._logs: dict[Section, bool] = {}

    def kinds(self, passage: Passage) -> list[Kind | None]:
        """One for each token; empty where the passage has no history in it."""
        known = self._by_token[passage.text.path]
        kinds = known.get(passage)
        if kinds is None:
            stretches = self._find(passage)
            kinds = known[passage] = [None] * len(passage.tokens) if stretches else []
            for start, end, kind in reversed(stretches):
                kinds[start:end] = [kind] * (end - start)
        return kinds

    def is_version_note(self, text: Text) -> bool:
        return text.section.level <= 1 and VERSION in self._index.passage(text).tokens

    def is_log(self, section: Section) -> bool:
        """A section such as "Edits applied in v0.4" records what was done then."""
        if section not in self._logs:
            tokens = self._index.passage(section.heading).tokens if section.heading else []
            self._logs[section] = (VERSION in tokens and not self._dated_logs.isdisjoint(tokens)) or any(
                title[0] in tokens if len(title) == 1 else tokens[-len(title) :] == title
                for title in self._log_titles
            )
        return self._logs[section]

    def _find(self, passage: Passage) -> list[_Stretch]:
        text, tokens = passage.text, passage.tokens
        opens_book = text.kind == "paragraph" and text.section.children and self.is_version_note(text)
        if opens_book or self.is_log(text.section) or VERSION in _lead_tokens(passage):
            return [_Stretch(0, len(tokens), "dated")]
        header = column_header(text)
        if header and not self._elsewhere.isdisjoint(self._index.passage(header).tokens[:2]):
            return [_Stretch(0, len(tokens), "elsewhere")]
        if self._kinds.keys().isdisjoint(tokens):
            return []
        found = [self._stretch(passage, at) for at, token in enumerate(tokens) if token in self._kinds]
        return sorted(filter(None, found), key=lambda stretch: stretch.kind == "past")

    def _stretch(self, passage: Passage, at: int) -> _Stretch | None:
        """A cue covers its own segment and the rest of its clause, and never reaches outside its brackets."""
        tokens = passage.tokens
        cue = tokens[at]
        # In a register, "v0.3: …" brings the row up to date.
        if cue == VERSION and tokens[at + 1 : at + 2] == [":"] and passage.text.row in self._register_rows:
            return None
        if cue == _USED and tokens[at + 1 : at + 3] not in _USED_TO:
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
            if depth < 0 or (not depth and tokens[end] in self._present and not hypothetical):
                break
            end += 1
        return _Stretch(start, end, self._kinds[cue])


def _tokens(words: Iterable[str]) -> frozenset[str]:
    return frozenset(tokenise(" ".join(words)))


def _lead_tokens(passage: Passage) -> list[str]:
    """The lead-in outside its brackets: "Done in v0.2" dates a paragraph, "Pools (v0.6)" does not."""
    lead = passage.text.lead.partition("(")[0]
    return passage.tokens[: passage.index_at(len(lead))] if "v" in lead else []
