"""From a checked rulebook to its pack."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from terhia_lint.document.text import Text
from terhia_lint.errors import InputError
from terhia_lint.loading.config import Config
from terhia_lint.pack.addresses import Addresses
from terhia_lint.pack.aliases import aliases
from terhia_lint.pack.disputes import Disputes
from terhia_lint.pack.entity_records import EntityRecords, unread_kinds
from terhia_lint.pack.facts import fact_records
from terhia_lint.pack.findings import diagnostic_records
from terhia_lint.pack.licences import licences_of
from terhia_lint.pack.prose import Prose, book_record, reference_records
from terhia_lint.pack.records import SCHEMA_REVISION, SCHEMA_VERSION, Record, all_records
from terhia_lint.pack.registers import register_records
from terhia_lint.pack.revisions import first_revision
from terhia_lint.pack.validation import first_fault
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.checking import check_rulebook


class Compiled(NamedTuple):
    pack: Record
    disputed: int  # printed values; one may be marked on several records


def build_pack(
    rulebook: Rulebook, config: Config, previous: Record | None = None, revision: int = SCHEMA_REVISION
) -> Compiled:
    """A baseline hides nothing here: an accepted fault is still a wrong value to whoever reads the pack."""
    if revision not in range(1, SCHEMA_REVISION + 1):
        raise InputError(f"there is no revision {revision} of the pack; the latest is {SCHEMA_REVISION}")
    if previous and revision == 1:
        raise InputError("revision 1 of the pack has no aliases, so it cannot carry a previous pack's ids")
    rulebook, diagnostics, *_ = check_rulebook(rulebook, config, baseline=False)
    disputes = Disputes(diagnostics, rulebook.claims.readings)
    addresses = Addresses(rulebook, revision)
    prose = Prose(rulebook, addresses)
    rows = register_records(rulebook, addresses)
    kinds, not_found = rulebook.model.entities
    entities = EntityRecords(kinds, addresses, disputes, rulebook.model.facts)
    unread = [*entities.diagnostics, *(unread_kinds(rulebook.by_name[b], k) for b, k in not_found.items())]
    for section, record in prose.sections.items():
        record["disputed"] = disputes.within(text for text in section.texts if not text.row)
    for table, record in prose.tables.items():
        record["disputed"] = disputes.within(cell for row in table.rows for cell in row.cells)
    licences = licences_of(rulebook.books)
    pack = {
        "schema_version": SCHEMA_VERSION,
        "schema_revision": SCHEMA_REVISION,
        "game": rulebook.profile.name,
        "books": [book_record(book, addresses) | {"licence": licences[book.name]} for book in rulebook.books],
        "sections": list(prose.sections.values()),
        "tables": list(prose.tables.values()),
        "register_rows": list(rows.values()),
        "references": list(reference_records(rulebook, addresses)),
        "facts": fact_records(rulebook, addresses, disputes),
        "entities": entities.kinds,
        "diagnostics": diagnostic_records([*diagnostics, *unread], rulebook, addresses),
    }
    row_ids = {text: record["id"] for row, record in rows.items() for text in row.texts}
    _add_backlinks(pack, [*entities.links, *_citations(rulebook, addresses, entities, row_ids)])
    pack["aliases"] = aliases(pack, addresses.renamed, previous)
    if revision == 1:
        pack = first_revision(pack)
    if fault := first_fault(pack):
        raise RuntimeError(f"the pack does not fit its schema: {fault}")
    return Compiled(pack, len(disputes))


def _citations(
    rulebook: Rulebook, addresses: Addresses, entities: EntityRecords, row_ids: Mapping[Text, str]
) -> Iterator[tuple[str, str]]:
    """A citation comes from the entities or the register row that hold it, else from its section."""
    for reference in [*rulebook.references, *rulebook.mentions]:
        text = reference.citation.text
        holders = entities.holding(text, reference.citation.start)
        for target in filter(None, (*reference.between, reference.target)):
            entity = addresses.ids.of_entity_at(target.anchor) if target.kind != "row" else None
            cited = [addresses.current(entity)] if entity else []
            if reference.citation.kind != "entry":
                cited.append(addresses.ids.of_target(target))
            for holder in holders or [row_ids.get(text) or addresses.ids.sections[text.section]]:
                yield from ((holder, one) for one in cited)


def _add_backlinks(pack: Record, links: list[tuple[str, str]]) -> None:
    backlinks: dict[str, set[str]] = {}
    links += [(fact["id"], source) for fact in pack["facts"] for source in fact["inputs"]]
    for origin, target in links:
        backlinks.setdefault(target, set()).add(origin)
    for record in all_records(pack):
        record["backlinks"] = sorted(backlinks.get(record["id"], set()) - {record["id"]})
