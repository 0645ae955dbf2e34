"""What surrounds a number: the members named near it, and the labels of its cell or paragraph."""

from collections import defaultdict
from collections.abc import Sequence

from terhia_lint.markdown.text import Text
from terhia_lint.references.records import Reference
from terhia_lint.references.targets import Targets
from terhia_lint.values.dimensions import Dimensions, Mention
from terhia_lint.values.library import Library, column_header, row_labels
from terhia_lint.values.passages import CLAUSE_ENDS, NUMBER, SENTENCE_ENDS, Passage, tokenise
from terhia_lint.values.phrases import Condition


class Context:
    def __init__(
        self, library: Library, dimensions: Dimensions, targets: Targets, references: Sequence[Reference]
    ) -> None:
        self.library = library
        self.dimensions = dimensions
        self._mentions: dict[Passage, list[Mention]] = {}
        self._members: dict[Passage, dict[int, list[str]]] = {}
        self._labels: dict[Text, set[str]] = {}
        # Entries are named by italics, or by the lead-in that defines them, and never by bare words.
        self._entry_names: dict[Text, list[tuple[int, int, str, str]]] = defaultdict(list)
        dimension_of = {spec["entries"]: name for name, spec in dimensions.specs.items() if "entries" in spec}
        self.defined: dict[Text, tuple[str, str]] = {}
        for entry in targets.entries:
            if entry.anchor and entry.attributes["kind"] in dimension_of:
                self.defined[entry.anchor] = dimension_of[entry.attributes["kind"]], entry.key
        for _, citation, _, target, _, _ in references:
            if citation.kind == "entry" and target and target.attributes["kind"] in dimension_of:
                named = citation.start, citation.end, dimension_of[target.attributes["kind"]], target.key
                self._entry_names[citation.text].append(named)

    def mentions(self, passage: Passage) -> list[Mention]:
        found = self._mentions.get(passage)
        if found is None:
            found = self._mentions[passage] = self.dimensions.mentions(passage)
            if passage.tokens == [NUMBER] and (header := column_header(passage.text)):
                # Under "Level", a bare 9 is level 9.
                word = self.library.passage(header).tokens[:1]
                found += self.dimensions.numbered(word[0], passage.groups[0], 0, 0) if word else ()
            if passage.text in self._entry_names:
                found += (
                    Mention(passage.index_at(start), passage.index_at(end), dimension, member, True)
                    for start, end, dimension, member in self._entry_names[passage.text]
                )
                found.sort()
        return found

    def members(self, passage: Passage) -> dict[int, list[str]]:
        """For each token that is part of a member's name, its dimensions, written `<rank>`."""
        found = self._members.get(passage)
        if found is None:
            found = self._members[passage] = {}
            for at, end, dimension, _, direct in self.mentions(passage):
                for index in range(at, end) if direct else ():
                    found.setdefault(index, []).append(f"<{dimension}>")
        return found

    def lead_length(self, passage: Passage) -> int:
        """How many tokens the bold or italic lead-in has."""
        return passage.index_at(len(passage.text.lead)) if passage.text.lead else 0

    def labels(self, text: Text) -> set[str]:
        """The words of the column header, row label, lead-in and caption."""
        words = self._labels.get(text)
        if words is None:
            header, caption = column_header(text), self.library.caption(text)
            labels = [*row_labels(text), *([header] if header else [])]
            if caption and caption.kind == "code":
                labels.append(caption)
            elif text.row:
                labels += text.row.table.header[:1] if text.column else text.row.cells[1:2]
            elif text.kind == "header":
                labels += [table.header[0] for table in text.section.tables if table.line == text.line]
            words = self._labels[text] = {
                token for cell in labels for token in self.library.passage(cell).tokens
            }
            for label in labels:
                words.update(*self.members(self.library.passage(label)).values())
            words.update(tokenise(f"{text.lead} {caption.lead if caption else ''}"))
        return words

    def holds(self, condition: Condition, passage: Passage, at: int) -> bool:
        choices = condition.choices
        found = condition.reach != "clause" and not choices.isdisjoint(self.labels(passage.text))
        if not found and condition.reach != "label":
            start, end = passage.bounds(at, CLAUSE_ENDS if condition.reach == "clause" else SENTENCE_ENDS)
            found = not choices.isdisjoint(passage.tokens[start:end])
            if not found and condition.names_dimension:
                named = self.members(passage)
                found = any(start <= index < end and not choices.isdisjoint(named[index]) for index in named)
            if not found and condition.reach == "sentence" and (heading := passage.text.section.heading):
                found = not choices.isdisjoint(self.library.passage(heading).tokens)
        return found == condition.wanted
