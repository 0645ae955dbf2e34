"""What became of each section, and of the words in it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from terhia_lint.pack.diff.matching import pair_leftovers, pair_up
from terhia_lint.pack.diff.moves import Moves
from terhia_lint.pack.diff.passages import Passage, changed_passages, passage_edits, passages, untold
from terhia_lint.pack.diff.records import Change
from terhia_lint.pack.diff.wording import essence
from terhia_lint.pack.records import Record


class Sections:
    def __init__(self, old: Record, new: Record, aliases: Mapping[str, str]) -> None:
        content: dict[int, list[Passage]] = {}
        words: dict[int, str] = {}
        for pack in (old, new):
            tables = {table["id"]: table for table in pack["tables"]}
            inner = defaultdict(list)
            for section in pack["sections"]:
                content[id(section)] = passages(section, tables)
                inner[section["parent"]].append(section["title"])
            for section in pack["sections"]:
                # One that holds only other sections is known by their titles.
                texts = [passage.text for passage in content[id(section)]] or inner[section["id"]]
                words[id(section)] = " ".join(texts) or section["title"]
        pairs = pair_up(old["sections"], new["sections"], lambda section: words[id(section)], aliases)
        # The second pass finds one that was rewritten as it moved; the first spares a large set the likeness.
        pairs = pair_leftovers(pairs, lambda section: (section["title"], essence(words[id(section)])))
        self._pairs = pair_leftovers(pairs, lambda section: section["title"])
        self._whole_books = {book["name"] for book in old["books"]} ^ {book["name"] for book in new["books"]}
        self._moves = Moves(old["sections"], self._pairs)
        self._passages = {
            after["id"]: list(changed_passages(content[id(before)], content[id(after)]))
            for before, after in self._pairs
            if before and after
        }
        self.rewritten = [
            (lost.text, gained.text)
            for listed in self._passages.values()
            for lost, gained in listed
            if lost and gained
        ]

    def changes(self, told: tuple[list[Record], list[Record]], facts: list[Change]) -> Iterator[Change]:
        """`told` has the records of each pack whose changes are listed already."""
        for before, after in self._pairs:
            if all(one["source"]["book"] in self._whole_books for one in (before, after) if one):
                continue
            section = after or before or {}
            source = section["source"]
            name = f"{source['book']}: {section['title'] or 'opening'}"
            change = Change(
                "changed", "sections", section["id"], section["title"], None, None, None, name, source
            )._replace(section=section["id"], context=section["title"])
            if not before or not after:
                within = tuple(filter(None, [section["parent"]]))
                yield change._replace(change="added" if after else "removed", within=within)
                continue
            if essence(before["title"]) != essence(after["title"]):
                summary = f"{source['book']}: {before['title']} → {after['title']}"
                titles = before["title"], after["title"]
                yield change._replace(
                    change="renamed", field="title", old=titles[0], new=titles[1], summary=summary
                )
            yield from self._moves.of(before, after, change)
            for lost, gained in self._passages[after["id"]]:
                place = {**source, "line": gained.line if gained else source["line"]}
                if untold(lost, before, told[0]) == untold(gained, after, told[1]):
                    continue
                if not (lost and gained and any(fact.source == place for fact in facts)):
                    yield from _rewriting(change._replace(source=place), lost, gained)


def _rewriting(change: Change, lost: Passage | None, gained: Passage | None) -> Iterator[Change]:
    if edits := passage_edits(lost, gained):
        around = f"{change.context} {gained.header} {gained.text}" if gained else change.context
        yield change._replace(
            field="text", old=lost.text if lost else None, new=gained.text if gained else None, context=around
        ).telling(f"{change.summary}:", edits)
