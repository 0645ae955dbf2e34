"""What `compile` says about the pack it made."""

from collections.abc import Iterator

from terhia_lint.language.words import plural
from terhia_lint.pack.building import Compiled
from terhia_lint.pack.entity_records import UNREAD_ENTRY
from terhia_lint.pack.records import ADDRESSED, Record


def errors_in(pack: Record) -> list[Record]:
    return [finding for finding in pack["diagnostics"] if finding["severity"] == "error"]


def written(compiled: Compiled, file: str) -> str:
    pack = compiled.pack
    counts = [plural(len(pack[key]), key[:-1].replace("_", " ")) for key in (*ADDRESSED, "references")]
    entities = sum(map(len, pack["entities"].values()))
    lines = [f"Wrote {file}: {', '.join(counts)}, {entities:,} {'entity' if entities == 1 else 'entities'}."]
    lines += _effects_read(pack)
    lines += [_line(finding) for finding in pack["diagnostics"] if finding["rule"] == UNREAD_ENTRY]
    if compiled.disputed:
        lines.append(f"{plural(compiled.disputed, 'value')} disputed: written as printed, and marked.")
    if errors := errors_in(pack):
        lines.append(f"The books have {plural(len(errors), 'error')}; `terhia-lint check` explains each.")
    return "\n".join(lines)


def _effects_read(pack: Record) -> list[str]:
    kinds = [effect["kind"] for effect in _effects(pack["entities"])]
    if not (other := kinds.count("other")):
        return []
    return [
        f"Of {plural(len(kinds), 'effect')}, {other:,} ({other / len(kinds):.0%}) stay in words, as `other`."
    ]


def _effects(entities: Record) -> Iterator[Record]:
    """Those of the entities, and of the abilities and actions that they list."""
    for record in (record for records in entities.values() for record in records):
        for holder in (record, *record.get("abilities", ()), *record.get("actions", ())):
            yield from holder.get("effects", ()) if isinstance(holder, dict) else ()


def refused(pack: Record) -> str:
    errors = errors_in(pack)
    verdict = f"No pack was written: the books have {plural(len(errors), 'error')}, and --strict allows none."
    return "\n".join([*map(_line, errors), verdict])


def _line(finding: Record) -> str:
    return "{path}:{line}:{column}: {severity}[{rule}]: {message}".format_map(finding)
