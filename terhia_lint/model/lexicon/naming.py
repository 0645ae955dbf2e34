"""Which quantities the words around a number name."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from terhia_lint.document.text import Text
from terhia_lint.language.frames import ADJACENT, ALONE, LINKED, LOOSE, OCCASIONS, PER, Frame, read_frame, tie
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import NUMBER
from terhia_lint.language.word_classes import FUNCTION_WORDS, PREPOSITIONS, VERBS
from terhia_lint.model.lexicon.topics import Settings
from terhia_lint.model.lexicon.vocabulary import Label, Terms, Vocabulary
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.scope.context import Context

_LEADING = frozenset(("to", "on", "of", "as", "from", "off", "in", "for"))  # "+2 to Hull"
_ABOUT = frozenset(("about", "~", "≈"))


class Tie(NamedTuple):
    """A quantity whose label goes with a number."""

    terms: Terms
    firmness: int
    by_noun: bool


class Naming(NamedTuple):
    key: str
    firmness: int
    by_noun: bool  # and not only by a unit, which many quantities share
    topics: int  # how much of what the quantity is about is named: 2 for each in the sentence, else 1


class Spoken(NamedTuple):
    """A number, or one step of a `Oars / Sails` cell, as the grammar reads it."""

    passage: Passage
    group: Group
    frame: Frame
    namings: list[Naming]


class Namer:
    def __init__(self, vocabulary: Vocabulary, context: Context) -> None:
        self._vocabulary = vocabulary
        self._context = context
        self._settings = Settings(context)
        self._parts = cache(self._parts_of)

    def read(self, passage: Passage) -> Iterator[Spoken]:
        tokens, text = passage.tokens, passage.text
        names = {at for start, end, _ in self._context.hits(passage) for at in range(start, end)}
        earlier: tuple[Group, list[Tie]] | None = None
        for at, group in passage.groups.items():
            frame = (
                ALONE
                if len(tokens) == 1
                else read_frame(tokens, at, text.folded, group.figures[-1].end, names)
            )
            if frame.relation == "term":
                earlier = None
                yield Spoken(passage, group, frame, [])
                continue
            ties = (
                self._ties(passage, at, frame, names) if self._vocabulary.terms and frame is not ALONE else []
            )
            if text.row and self._vocabulary.terms and (at == 0 or (at == 1 and tokens[0] in _ABOUT)):
                parts = self._parts(column_header(text))
                if len(parts) == len(group.steps) > 1:
                    for step, part in zip(group.steps, parts, strict=True):
                        single = Group(at, group.shape, (step,))
                        yield self._spoken(passage, single, frame, self._labelled(part, frame))
                    continue
                rows = self._context.passage_index.row_labels(text)[-1:]
                for label in (parts[0], *(self._parts(cell)[0] for cell in rows)):
                    ties += self._labelled(label, frame)
            is_untied = (
                all(each.firmness == LOOSE for each in ties)
                and earlier
                and (at in names) == (earlier[0].at in names)
            )
            if is_untied and earlier and _repeats(passage, earlier[0], group, frame, names):
                ties += [each._replace(firmness=min(each.firmness, LINKED)) for each in earlier[1]]
            if at not in names or ties:
                earlier = (group, ties) if at not in names or not earlier else earlier
            yield self._spoken(passage, group, frame, ties)

    def _ties(self, passage: Passage, at: int, frame: Frame, names: set[int]) -> list[Tie]:
        tokens, after = passage.tokens, frame.after
        ties = self._after(after, ADJACENT)
        is_bonus = frame.relation == "change" or passage.groups[at].shape != "#"
        if not ties and is_bonus and after[1:] and after[0] in _LEADING:
            ties = [each for each in self._after(after[1:], LINKED) if each.by_noun]
        counted = {each.terms.key for each in ties}
        is_free = frame.is_bare and not ties
        start = frame.start
        if start > 1 and tokens[start - 1] == "." and start - 1 == self._context.lead_length(passage):
            start = 0 if names.issuperset(range(start, at)) else start
        # The word after the number before this one is that number's.
        start += start > 0 and tokens[start - 1] == NUMBER and at - start > 1
        found = self._label_before(tokens, start, at, names)
        if found:
            label, end = found
            firmness = tie(tokens, end, at, names | {start + len(label)} if start < frame.start else names)
            for terms in self._vocabulary.by_last[label[-1]][label] if firmness else ():
                by_noun = label in terms.nouns
                is_unit = firmness > LOOSE and label not in terms.counted
                if by_noun and (
                    at in names or (label in terms.counted and tokens[end] in PREPOSITIONS - {"of", "for"})
                ):
                    continue  # "level 9" is a name, and no count of levels
                if (by_noun or is_unit) and (is_free or terms.key in counted or firmness == ADJACENT):
                    ties.append(Tie(terms, firmness, by_noun))
        if is_free and not any(each.firmness > LOOSE for each in ties):
            for index in range(at - 1, start - 1, -1):
                if (
                    tokens[index] in self._vocabulary.by_verb
                    and tokens[index] not in FUNCTION_WORDS
                    and tie(tokens, index + 1, at, names) > LOOSE
                ):
                    ties += (Tie(terms, LOOSE, False) for terms in self._vocabulary.by_verb[tokens[index]])
                    break
        return ties

    def _after(self, words: Sequence[str], firmness: int) -> list[Tie]:
        labels = self._vocabulary.by_first.get(words[0]) if words else None
        fitting = [label for label in labels or () if words[: len(label)] == label]
        if not (labels and fitting):
            return []
        label = max(fitting, key=len)
        # "2 Hull a round" is a rate, and no Hull.
        rate = words[len(label) + 1 :][:1] if words[len(label) :][:1] == (PER,) else ()
        rate = () if set(rate) <= OCCASIONS else rate
        return [
            Tie(terms, firmness, label in terms.nouns)
            for terms in labels[label]
            if terms.labels.issuperset(rate) or terms.topics.issuperset(rate)
        ]

    def _label_before(
        self, tokens: list[str], start: int, at: int, names: set[int]
    ) -> tuple[Label, int] | None:
        by_last = self._vocabulary.by_last
        for end in range(at, start, -1):
            labels = by_last.get(tokens[end - 1])
            is_name = labels and end != at and end in names and tokens[end] == NUMBER
            if labels and not is_name and (label := longest_ending(labels, tokens, end)):
                return label, end
        return None

    def _parts_of(self, cell: Text | None) -> list[list[str]]:
        """A header's words without its gloss, cut at each `/`."""
        tokens = self._context.passage_index.passage(cell).tokens if cell else []
        end = tokens.index("(") if "(" in tokens else len(tokens)
        return [part.split() for part in " ".join(tokens[:end]).split("/")]

    def _labelled(self, words: list[str], frame: Frame) -> list[Tie]:
        labels = self._vocabulary.by_last.get(words[-1]) if words else None
        label = tuple(words)
        return [
            Tie(terms, ADJACENT, label in terms.nouns)
            for terms in (labels or {}).get(label, ())
            if frame.is_bare or frame.after[0] in terms.labels
        ]

    def _spoken(self, passage: Passage, group: Group, frame: Frame, ties: list[Tie]) -> Spoken:
        namings: dict[str, Naming] = {}
        shape = "+#" if frame.relation == "change" and group.shape == "#" else group.shape
        setting = None
        for terms, firmness, by_noun in ties if frame.relation != "beyond" else ():
            if (terms.shapes and shape not in terms.shapes) or (
                frame.relation == "at most" and not terms.limit
            ):
                continue
            setting = setting or self._settings.at(passage, group.at)
            topics = setting.topics(terms)
            if topics is None or (firmness == LOOSE and terms.about and topics < 2):
                continue
            if terms.verbs and not by_noun and terms.verbs.isdisjoint(setting.leading):
                continue
            known = namings.get(terms.key)
            if known is None or (by_noun, firmness) > (known.by_noun, known.firmness):
                namings[terms.key] = Naming(terms.key, firmness, by_noun, topics)
        return Spoken(passage, group, frame, list(namings.values()))


def longest_ending(labels: Mapping[Label, object], tokens: list[str], end: int) -> Label:
    fitting = (label for label in labels if tuple(tokens[max(0, end - len(label)) : end]) == label)
    return max(fitting, key=len, default=())


def _repeats(passage: Passage, earlier: Group, group: Group, frame: Frame, names: set[int]) -> bool:
    """`a skiff has Hull 40 and a barge 90`: the second number leaves its label to be understood."""
    tokens = passage.tokens
    if earlier.shape != group.shape or not frame.is_bare or group.at - earlier.at > 12:
        return False
    between = range(earlier.at + 1, group.at)
    if frame.end == "high" or tokens[between.start : between.stop] == ["→"]:
        return True
    start, end = passage.bounds(earlier.at, SENTENCE_ENDS)
    if group.at > end:
        return False
    if tokens[group.at - 1] == "within" != tokens[earlier.at - 1]:
        return False  # a distance, whatever went before
    said = tokens[start : earlier.at + 2]
    is_scoped = (
        not names.isdisjoint(range(between.start, group.at + 3)) or "respectively" in tokens[group.at : end]
    )
    return is_scoped and all(
        at in names
        or (word := tokens[at]) in FUNCTION_WORDS
        or word in VERBS
        or word in said
        or word in ",;·"
        for at in between
    )
