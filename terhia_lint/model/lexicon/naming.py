"""Which quantities the words around a number name."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from terhia_lint.language.frames import ADJACENT, LINKED, LOOSE, OCCASIONS, PER, Frame, read_frame, tie
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import CLAUSE_ENDS, NUMBER, SEGMENT_ENDS
from terhia_lint.language.word_classes import FUNCTION_WORDS, PREPOSITIONS, VERBS, root
from terhia_lint.model.lexicon.vocabulary import Label, Terms, Vocabulary
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.scope.context import Context

_LEADING = frozenset(("to", "on", "of", "as", "from", "off", "in", "for"))  # "+2 to Hull"
_LABEL_REACH = 70  # tokens into a text, after which its lead-in or its row says little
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
        self._sentence: tuple[Passage | None, int, set[str]] = (None, 0, set())
        self._around: tuple[Passage | None, set[str], set[str]] = (None, set(), set())

    def read(self, passage: Passage) -> Iterator[Spoken]:
        tokens, text = passage.tokens, passage.text
        names = {at for start, end, _ in self._context.hits(passage) for at in range(start, end)}
        earlier: tuple[Group, list[Tie]] | None = None
        for at, group in passage.groups.items():
            frame = read_frame(tokens, at, text.folded, group.figures[-1].end, names)
            if frame.relation == "term":
                earlier = None
                yield Spoken(passage, group, frame, [])
                continue
            ties = self._ties(passage, at, frame, names)
            if text.row and (at == 0 or (at == 1 and tokens[0] in _ABOUT)):
                parts = self._header_parts(passage)
                if len(parts) == len(group.steps) > 1:
                    for step, part in zip(group.steps, parts, strict=True):
                        single = Group(at, group.shape, (step,))
                        yield self._spoken(passage, single, frame, self._labelled(part, frame))
                    continue
                for label in (*parts[:1], *self._row_label(passage)):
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

    def _header_parts(self, passage: Passage) -> list[list[str]]:
        header = column_header(passage.text)
        return self._parts(self._context.passage_index.passage(header)) if header else []

    def _row_label(self, passage: Passage) -> list[list[str]]:
        index = self._context.passage_index
        return [
            part
            for cell in index.row_labels(passage.text)[-1:]
            for part in self._parts(index.passage(cell))[:1]
        ]

    def _parts(self, label: Passage) -> list[list[str]]:
        """A header's words without its gloss, cut at each `/`."""
        end = label.tokens.index("(") if "(" in label.tokens else len(label.tokens)
        return [part.split() for part in " ".join(label.tokens[:end]).split("/")]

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
        shapes = {"+#"} if frame.relation == "change" and group.shape == "#" else {group.shape}
        for terms, firmness, by_noun in ties:
            if (terms.shapes and shapes.isdisjoint(terms.shapes)) or frame.relation == "beyond":
                continue
            if frame.relation == "at most" and not terms.limit:
                continue
            topics = self._topics(terms, passage, group.at)
            if topics is None or (firmness == LOOSE and topics < 2 * bool(terms.about)):
                continue
            if terms.verbs and not by_noun and terms.verbs.isdisjoint(self._leading(passage, group.at)):
                continue
            known = namings.get(terms.key)
            if known is None or (by_noun, firmness) > (known.by_noun, known.firmness):
                namings[terms.key] = Naming(terms.key, firmness, by_noun, topics)
        return Spoken(passage, group, frame, list(namings.values()))

    def _leading(self, passage: Passage, at: int) -> list[str]:
        return passage.tokens[passage.bounds(at, CLAUSE_ENDS)[0] : at]

    def _topics(self, terms: Terms, passage: Passage, at: int) -> int | None:
        """None where the sentence is about something else. A heading may supply all topics but one."""
        if not (terms.about or terms.unless):
            return 0
        said, (labels, headings) = self.roots(passage, at), self._surroundings(passage)
        if at > _LABEL_REACH:
            labels = set()
        # A sentence speaks for itself; a cell or a stat line is governed by its labels.
        is_terse = passage.text.row or VERBS.isdisjoint(self._leading(passage, at))
        over = (word for word in terms.unless if word in labels or (word[0] == "<" and word in headings))
        if not terms.unless.isdisjoint(said) or (is_terse and any(over)):
            return None
        topics = 0
        for choices in terms.about:
            if not choices.isdisjoint(said):
                topics += 2
            elif not choices.isdisjoint(labels):
                topics += 1
            elif choices.isdisjoint(headings):
                return None
        return topics if topics or not terms.about else None

    def roots(self, passage: Passage, at: int) -> set[str]:
        """Of a sentence's words up to the pause after its number, with the dimensions that they name."""
        start, last = passage.bounds(at, SENTENCE_ENDS)
        first, end = passage.bounds(at, SEGMENT_ENDS)
        if (
            first == start
            and passage.tokens[end : end + 1] == [","]
            and VERBS.isdisjoint(passage.tokens[start:end])
        ):
            end = last  # "At 9 pence, the winter toll is steep"
        if self._sentence[:2] != (passage, end):
            members = self._context.members(passage)
            tags = (members[index] for index in members if start <= index < end)
            self._sentence = passage, end, set(map(root, passage.tokens[start:end])).union(*tags)
        return self._sentence[2]

    def _surroundings(self, passage: Passage) -> tuple[set[str], set[str]]:
        if self._around[0] is not passage:
            heading = passage.text.section.heading
            self._around = (
                passage,
                set(map(root, self._context.labels(passage.text))),
                set(map(root, self._context.words(heading))) if heading else set(),
            )
        return self._around[1:]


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
