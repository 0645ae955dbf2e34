"""What was added, removed, renamed or changed between two packs. Each edit is told once."""

from collections.abc import Iterator, Mapping

from terhia_lint.pack.diff.fields import Ids, differences
from terhia_lint.pack.diff.matching import Pair, aliases_between, pair_leftovers, pair_up
from terhia_lint.pack.diff.records import Change, Edit
from terhia_lint.pack.diff.renamings import pair_by_mentions
from terhia_lint.pack.diff.sections import Sections
from terhia_lint.pack.diff.wording import essence, show, swaps, tokens
from terhia_lint.pack.records import Record
from terhia_lint.pack.revisions import first_revision


def diff_packs(old: Record, new: Record) -> list[Change]:
    aliases = aliases_between(old, new)
    reread = old.get("schema_revision", 1) != new.get("schema_revision", 1)
    # What later revisions add is read from the same words, and a pack of the first lacks it.
    old, new = first_revision(old), first_revision(new)
    sections = Sections(old, new, aliases)
    paired = {"books": pair_up(old["books"], new["books"], None, aliases)}
    for kind in {**new["entities"], **old["entities"]}:
        listed = pair_up(old["entities"].get(kind, []), new["entities"].get(kind, []), _without_name, aliases)
        listed = pair_leftovers(listed, lambda record: (record["name"], record.get("class")))
        paired[kind] = [*paired.get(kind, ()), *pair_by_mentions(listed, sections.rewritten)]
    paired["register_rows"] = pair_up(old["register_rows"], new["register_rows"], None, aliases)
    pairs = [pair for listed in paired.values() for pair in listed]
    ids = Ids(
        {one["id"]: other["id"] for one, other in pairs if one and other},
        {record["id"]: record.get("name") or record["id"] for pair in pairs for record in pair if record},
    )
    changes: list[Change] = []
    told: tuple[list[Record], list[Record]] = ([], [])
    for kind, listed in paired.items():
        for pair in listed:
            if not (reread and _same_words(pair)) and (found := list(_record_changes(kind, pair, ids))):
                changes += found
                for side, record in zip(told, pair, strict=True):
                    side.extend([record] if record else [])
    facts = list(_fact_changes(old, new, changes, aliases))
    return [*changes, *facts, *sections.changes(told, facts)]


def _same_words(pair: Pair) -> bool:
    """A later release may read the same words better. That is no change to the game."""
    old, new = pair
    return bool(old and new and "text" in old and essence(old["text"]) == essence(new["text"]))


def _without_name(record: Record) -> str:
    text: str = record["text"].replace(record["name"], "")
    return text


def _record_changes(kind: str, pair: Pair, ids: Ids) -> Iterator[Change]:
    old, new = pair
    record = new or old or {}
    name = ids.names[record["id"]]
    owner = f"{ids.names[record['class']]}: " if record.get("class") in ids.names else ""
    change = Change("changed", kind, record["id"], name, None, None, None, "", record.get("source"))
    change = change._replace(section=record.get("section"), context=f"{kind} {owner}{name}")
    if not old or not new:
        title = f": {record['title']}" if record.get("title") else ""
        within = tuple(filter(None, (record.get("class"), record.get("section"))))
        yield change._replace(
            change="added" if new else "removed", summary=f"{owner}{name}{title}", within=within
        )
        return
    if essence(
        former := ids.names[old["id"]] if old["id"] != new["id"] else old.get("name", name)
    ) != essence(name):
        summary = f"{owner}{former} → {name}"
        yield change._replace(change="renamed", field="name", old=former, new=name, summary=summary)
    for field, label, before, after, made in differences(old, new, ids):
        context = f"{change.context} {label} {show(after, ids.names)}"
        found = change._replace(field=field, old=before, new=after, context=context)
        yield found.telling(f"{owner}{name} {label}", made)


def _fact_changes(
    old: Record, new: Record, told: list[Change], aliases: Mapping[str, str]
) -> Iterator[Change]:
    """Derived facts only follow, and a fact that comes or goes shows as its table's row."""
    # Facts that only their order tells apart cannot be matched; their passages are compared instead.
    repeated = {fact["id"].partition("~")[0] for fact in (*old["facts"], *new["facts"]) if "~" in fact["id"]}
    for before, after in pair_up(old["facts"], new["facts"], None, aliases):
        if not before or not after or after["derived"] or before["value"] == after["value"]:
            continue
        if any(fact["id"].partition("~")[0] in repeated for fact in (before, after)):
            continue
        printed = tokens(f"{before['text']} {after['text']}")
        if not any(one.source == after["source"] and printed <= tokens(one.summary) for one in told):
            name = " ".join([*(entry["member"] for entry in after["scope"]), after["name"]])
            texts = before["text"], after["text"]
            values = before["value"], after["value"]
            change = Change("changed", "facts", after["id"], name, "value", *values, "", after["source"])
            yield change._replace(context=name).telling(name, [Edit(" → ".join(texts), tuple(swaps(*texts)))])
