"""What was added, removed, renamed or changed between two packs. Each edit is told once."""

from collections.abc import Iterator

from terhia_lint.pack.diff.fields import Ids, differences
from terhia_lint.pack.diff.matching import Pair, pair_up
from terhia_lint.pack.diff.passages import Passage, changed_passages, passage_wording, passages, untold
from terhia_lint.pack.diff.records import Change
from terhia_lint.pack.diff.wording import essence, tokens
from terhia_lint.pack.records import Record
from terhia_lint.pack.revisions import first_revision


def diff_packs(old: Record, new: Record) -> list[Change]:
    # What later revisions add is read from the same words, and a pack of the first lacks it.
    old, new = first_revision(old), first_revision(new)
    paired = {"books": pair_up(old["books"], new["books"], None)}
    for kind in {**new["entities"], **old["entities"]}:
        paired[kind] = [
            *paired.get(kind, ()),
            *pair_up(old["entities"].get(kind, []), new["entities"].get(kind, []), _without_name),
        ]
    paired["register_rows"] = pair_up(old["register_rows"], new["register_rows"], None)
    pairs = [pair for listed in paired.values() for pair in listed]
    ids = Ids(
        {one["id"]: other["id"] for one, other in pairs if one and other},
        {record["id"]: record.get("name") or record["id"] for pair in pairs for record in pair if record},
    )
    changes: list[Change] = []
    told: tuple[list[Record], list[Record]] = ([], [])
    for kind, listed in paired.items():
        for pair in listed:
            if found := list(_record_changes(kind, pair, ids)):
                changes += found
                for side, record in zip(told, pair, strict=True):
                    side.extend([record] if record else [])
    facts = list(_fact_changes(old, new, changes))
    return [*changes, *facts, *_section_changes(old, new, told, facts)]


def _without_name(record: Record) -> str:
    text: str = record["text"].replace(record["name"], "")
    return text


def _record_changes(kind: str, pair: Pair, ids: Ids) -> Iterator[Change]:
    old, new = pair
    record = new or old or {}
    name = ids.names[record["id"]]
    owner = f"{ids.names[record['class']]}: " if record.get("class") in ids.names else ""
    change = Change("changed", kind, record["id"], name, None, None, None, "", record.get("source"))
    if not old or not new:
        title = f": {record['title']}" if record.get("title") else ""
        yield change._replace(change="added" if new else "removed", summary=f"{owner}{name}{title}")
        return
    if essence(
        former := ids.names[old["id"]] if old["id"] != new["id"] else old.get("name", name)
    ) != essence(name):
        summary = f"{owner}{former} → {name}"
        yield change._replace(change="renamed", field="name", old=former, new=name, summary=summary)
    for field, label, before, after, wording in differences(old, new, ids):
        yield change._replace(field=field, old=before, new=after, summary=f"{owner}{name} {label} {wording}")


def _fact_changes(old: Record, new: Record, told: list[Change]) -> Iterator[Change]:
    """Derived facts only follow, and a fact that comes or goes shows as its table's row."""
    # Facts that only their order tells apart cannot be matched; their passages are compared instead.
    repeated = {fact["id"].partition("~")[0] for fact in (*old["facts"], *new["facts"]) if "~" in fact["id"]}
    for before, after in pair_up(old["facts"], new["facts"], None):
        if not before or not after or after["derived"] or before["value"] == after["value"]:
            continue
        if after["id"].partition("~")[0] in repeated:
            continue
        printed = tokens(f"{before['text']} {after['text']}")
        if not any(one.source == after["source"] and printed <= tokens(one.summary) for one in told):
            name = " ".join([*(entry["member"] for entry in after["scope"]), after["name"]])
            summary = f"{name} {before['text']} → {after['text']}"
            values = before["value"], after["value"]
            yield Change("changed", "facts", after["id"], name, "value", *values, summary, after["source"])


def _section_changes(
    old: Record, new: Record, told: tuple[list[Record], list[Record]], facts: list[Change]
) -> Iterator[Change]:
    content: dict[int, list[Passage]] = {}
    for pack in (old, new):
        tables = {table["id"]: table for table in pack["tables"]}
        content |= {id(section): passages(section, tables) for section in pack["sections"]}
    whole_books = {book["name"] for book in old["books"]} ^ {book["name"] for book in new["books"]}

    def words(section: Record) -> str:
        return " ".join(passage.text for passage in content[id(section)]) or section["title"]

    for before, after in pair_up(old["sections"], new["sections"], words):
        section = after or before or {}
        source = section["source"]
        if source["book"] in whole_books:
            continue
        name = f"{source['book']}: {section['title'] or 'opening'}"
        change = Change(
            "changed", "sections", section["id"], section["title"], None, None, None, name, source
        )
        if not before or not after:
            yield change._replace(change="added" if after else "removed")
            continue
        if essence(before["title"]) != essence(after["title"]):
            summary = f"{source['book']}: {before['title']} → {after['title']}"
            titles = {"old": before["title"], "new": after["title"]}
            yield change._replace(change="renamed", field="title", summary=summary, **titles)
        for lost, gained in changed_passages(content[id(before)], content[id(after)]):
            place = {**source, "line": gained.line if gained else source["line"]}
            if untold(lost, before, told[0]) == untold(gained, after, told[1]):
                continue
            if not (lost and gained and any(fact.source == place for fact in facts)):
                yield change._replace(
                    field="text",
                    old=lost.text if lost else None,
                    new=gained.text if gained else None,
                    summary=f"{name}: {passage_wording(lost, gained)}",
                    source=place,
                )
