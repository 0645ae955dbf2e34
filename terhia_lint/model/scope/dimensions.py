"""The members of each dimension (the ranks, roles and classes), read from the books."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import compress, count

from terhia_lint.language.tokens import tokenise
from terhia_lint.model.facts.records import Scope
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.tables.reading import Tables
from terhia_lint.model.tables.records import FoundTable, member_name
from terhia_lint.profile import Profile
from terhia_lint.profile.records import DimensionSpec
from terhia_lint.references.targets import Targets

OTHER = "(other)"  # what stands in a member's place and is none: an object where a role is looked for
_UNDESCRIBED = DimensionSpec()


class Meaning:
    """The members that some words name."""

    __slots__ = ("members", "tags")

    def __init__(self) -> None:
        # Dimension → each member, and whether these words are its own name rather than an alias.
        self.members: dict[str, list[tuple[str, bool]]] = {}
        self.tags: tuple[str, ...] = ()  # `<rank>` for each dimension in which they are

    def add(self, dimension: str, member: str, direct: bool = False) -> "Meaning":
        self.members.setdefault(dimension, []).append((member, direct))
        self.tags += (f"<{dimension}>",) * direct
        return self


Hit = tuple[int, int, Meaning]  # from one token up to another


class Dimensions:
    def __init__(self, profile: Profile, tables: Tables, targets: Targets) -> None:
        self.specs = profile.game.dimensions
        self.members: dict[str, list[str]] = defaultdict(list)
        # (dimension, member) → what it implies in other dimensions: a class has a type.
        self.links: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        self._misspelt: list[tuple[str, str, str]] = []
        self._newcomers = tables.newcomers
        for found in tables.found:
            self._read_table(found, tables)
        for name, spec in self.specs.items():
            entries = [entry.key for entry in targets.entries if entry.attributes["kind"] == spec.entries]
            self.members[name] = list(dict.fromkeys([*self.members[name], *spec.members, *entries]))
        meanings: dict[tuple[str, ...], Meaning] = defaultdict(Meaning)
        for name in list(self.members):
            if not self.spec(name).entries:
                self._name_members(name, meanings)
        for written, dimension, member in self._misspelt:
            meanings[tuple(tokenise(written))].add(dimension, member, direct=True)
        self.signature: Hashable = repr([(words, meant.members) for words, meant in meanings.items()])
        self._numbered = {spec.numbered: name for name, spec in self.specs.items() if spec.numbered}
        self._by_first_word: dict[str, list[tuple[list[str], Meaning]]] = {}
        for words in sorted(filter(None, meanings), key=len, reverse=True):
            self._by_first_word.setdefault(words[0], []).append((list(words), meanings[words]))
        self._first_words = {*self._by_first_word, *self._numbered}

    def spec(self, dimension: str) -> DimensionSpec:
        return self.specs.get(dimension, _UNDESCRIBED)

    def _read_table(self, found: FoundTable, tables: Tables) -> None:
        dimension = found.spec.members
        for row in found.rows if dimension else ():
            member = tables.in_doubt.get(row, row.member)
            if member and member not in self.members[dimension]:
                self.members[dimension].append(member)
            if member != row.member:
                self._misspelt.append((row.member, dimension, member))
            for other, column in found.spec.links.items():
                if cell := row.row.cell(column):
                    self.links[dimension, member][other] = implied = member_name(cell)
                    self.members[other] += [implied] * (implied not in self.members[other])

    def _name_members(self, dimension: str, meanings: dict[tuple[str, ...], Meaning]) -> None:
        spec = self.spec(dimension)
        members = self.members[dimension]
        for member in members:
            for name in member.split(" / "):
                meaning = meanings[tuple(tokenise(name))].add(dimension, member, direct=True)
                for other, implied in self.links.get((dimension, member), {}).items():
                    meaning.add(other, implied)
        for alias, member in spec.aliases.items():
            # An alias of nothing hides the words inside it: "Barge Street" names no hull.
            meaning = meanings[tuple(tokenise(alias))]
            if member in members:
                meaning.add(dimension, member)
        for other in spec.others:
            for name in self.members.get(other[1:-1], ()) if other[:1] == "<" else [other]:
                meanings[tuple(tokenise(name))].add(dimension, OTHER)

    def choices(self, dimension: str) -> list[str]:
        """The members that a ladder, a sum or `last` runs over."""
        name = self.spec(dimension).column_of or dimension
        members = self.members.get(name, [])
        return [m for m in members if (name, m) not in self._newcomers] if self._newcomers else members

    def implied(self, scope: Scope, used: set[str]) -> dict[str, str]:
        """The members that those of `scope` imply. The dimensions that imply any are added to `used`."""
        implied: dict[str, str] = {}
        for member in scope.items():
            if member in self.links:
                implied |= self.links[member]
                used.add(member[0])
        return implied

    def numbered(self, word: str, group: Group, at: int, end: int) -> list[Hit]:
        if word not in self._numbered or group.shape != "#" or group.first.in_words:
            return []
        meaning = Meaning()
        for figure in group.figures:
            meaning.add(self._numbered[word], str(figure.value))
        return [(at, end, meaning)]

    def hits(self, passage: Passage) -> list[Hit]:
        tokens = passage.tokens
        found: list[Hit] = []
        end = 0
        for at in compress(count(), map(self._first_words.__contains__, tokens)):
            if at < end:
                continue
            if tokens[at] in self._numbered and at + 1 in passage.groups:
                found += self.numbered(tokens[at], passage.groups[at + 1], at, at + 2)
            for words, meaning in self._by_first_word.get(tokens[at], ()):
                if len(words) == 1 or tokens[at : at + len(words)] == words:
                    end = at + len(words)
                    found.append((at, end, meaning))
                    break
        return found
