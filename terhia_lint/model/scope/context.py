"""What surrounds a number: the members named near it, and the labels of its cell or paragraph."""

from collections import defaultdict
from collections.abc import Sequence

from terhia_lint.document.text import Text
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import CLAUSE_ENDS, NUMBER, tokenise
from terhia_lint.model.lexicon.phrases import Condition
from terhia_lint.model.passage_index import PassageIndex, column_header
from terhia_lint.model.passages import Passage
from terhia_lint.model.scope.dimensions import Dimensions, Hit, Meaning
from terhia_lint.references.records import Reference
from terhia_lint.references.targets import Targets

# For each token that is part of a member's name, its dimensions, written `<rank>`.
Members = dict[int, tuple[str, ...]]


class _Known:
    """What has been worked out about one book's texts."""

    def __init__(self) -> None:
        self.hits: dict[Passage, list[Hit]] = {}
        self.members: dict[Passage, Members] = {}
        self.labels: dict[Text, set[str]] = {}
        self.words: dict[Text, set[str]] = {}


class Context:
    def __init__(
        self,
        passage_index: PassageIndex,
        dimensions: Dimensions,
        targets: Targets,
        references: Sequence[Reference],
    ) -> None:
        self.passage_index = passage_index
        self.dimensions = dimensions
        # Entries are named by italics, or by the lead-in that defines them, and never by bare words.
        self._entry_names: dict[Text, list[tuple[int, int, Meaning]]] = defaultdict(list)
        dimension_of = {spec.entries: name for name, spec in dimensions.specs.items() if spec.entries}
        self.defined: dict[Text, tuple[str, str]] = {}
        for entry in targets.entries:
            if entry.anchor and entry.attributes["kind"] in dimension_of:
                self.defined[entry.anchor] = dimension_of[entry.attributes["kind"]], entry.key
        # A listed entry that nothing names has no copies, so its numbers need no reading.
        self.unnamed: set[Text | None] = {
            entry.anchor
            for entry in targets.entries
            if entry.anchor
            and entry.anchor in self.defined
            and entry.anchor.kind == "item"
            and "group" not in entry.attributes
        }
        for _, citation, _, target, _, _ in references:
            if citation.kind == "entry" and target and target.attributes["kind"] in dimension_of:
                meaning = Meaning().add(dimension_of[target.attributes["kind"]], target.key, direct=True)
                self._entry_names[citation.text].append((citation.start, citation.end, meaning))
                self.unnamed.discard(target.anchor)
        # All that reading one book takes from the others.
        self.signature = (
            dimensions.signature,
            frozenset(self.defined[text] for text in self.unnamed if text),
            frozenset(self.defined.values()),
        )
        self._known = passage_index.kept(("context", self.signature), _Known)

    def hits(self, passage: Passage) -> list[Hit]:
        """The members that a passage names, in order."""
        known = self._known[passage.text.path].hits
        found = known.get(passage)
        if found is None:
            found = known[passage] = self.dimensions.hits(passage)
            if passage.tokens == [NUMBER] and (header := column_header(passage.text)):
                # Under "Level", a bare 9 is level 9.
                word = self.passage_index.passage(header).tokens[:1]
                found += self.dimensions.numbered(word[0], passage.groups[0], 0, 0) if word else ()
            if passage.text in self._entry_names:
                named = [
                    (passage.index_at(start), passage.index_at(end), meant)
                    for start, end, meant in self._entry_names[passage.text]
                ]
                # The Barge of *Ghost Barge* is no hull.
                found[:] = [hit for hit in found if not any(at < hit[0] < end for at, end, _ in named)]
                found += named
                found.sort(key=lambda hit: hit[0])
        return found

    def members(self, passage: Passage) -> Members:
        known = self._known[passage.text.path].members
        found = known.get(passage)
        if found is None:
            found = known[passage] = {}
            for at, end, meaning in self.hits(passage):
                for index in range(at, end) if meaning.tags else ():
                    found[index] = found.get(index, ()) + meaning.tags
        return found

    def lead_length(self, passage: Passage) -> int:
        """How many tokens the bold or italic lead-in has."""
        return passage.index_at(len(passage.text.lead)) if passage.text.lead else 0

    def words(self, text: Text) -> set[str]:
        """A text's tokens, with the dimensions of the members that it names."""
        known = self._known[text.path].words
        found = known.get(text)
        if found is None:
            passage = self.passage_index.passage(text)
            found = known[text] = set(passage.tokens).union(*self.members(passage).values())
        return found

    def labels(self, text: Text) -> set[str]:
        """The words of the column header, row label, lead-in and caption."""
        known = self._known[text.path].labels
        words = known.get(text)
        if words is None:
            caption = self.passage_index.caption(text)
            words = known[text] = set(tokenise(text.lead)) if text.marks else set()
            if caption:
                words.update(self.words(caption) if caption.kind == "code" else tokenise(caption.lead))
            if row := text.row:
                label = self.passage_index.label_column(row.table)
                corner = row.table.header[label : label + 1] if text.column != label else row.cells[1:2]
                header = row.table.header[text.column : text.column + 1]
                words.update(*map(self.words, [*self.passage_index.row_labels(text), *header, *corner]))
            elif text.kind == "header":
                words.update(*(self.words(t.header[0]) for t in text.section.tables if t.line == text.line))
        return words

    def holds(self, condition: Condition, passage: Passage, at: int) -> bool:
        reach, choices, wanted, names_dimension = condition
        found = reach != "clause" and not choices.isdisjoint(self.labels(passage.text))
        if not found and reach != "label" and not choices.isdisjoint(self.words(passage.text)):
            start, end = passage.bounds(at, CLAUSE_ENDS if reach == "clause" else SENTENCE_ENDS)
            found = not choices.isdisjoint(passage.tokens[start:end])
            if not found and names_dimension:
                named = self.members(passage)
                found = any(not choices.isdisjoint(named.get(index, ())) for index in range(start, end))
        if not found and reach == "sentence" and (heading := passage.text.section.heading):
            found = not choices.isdisjoint(self.passage_index.passage(heading).tokens)
        return found == wanted
