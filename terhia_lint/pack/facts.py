"""The values that the books decide, and those that follow from them."""

from terhia_lint.pack.addresses import Addresses
from terhia_lint.pack.disputes import Disputes
from terhia_lint.pack.records import Record, json_number
from terhia_lint.rulebook import Rulebook


def fact_records(rulebook: Rulebook, addresses: Addresses, disputes: Disputes) -> list[Record]:
    ids = addresses.ids.facts
    return [
        {
            "id": ids[fact],
            "quantity": fact.quantity,
            "name": fact.name,
            "scope": [{"dimension": key, "member": member} for key, member in fact.scope.items()],
            "value": json_number(fact.value),
            "text": fact.shown,
            "derived": fact.figure is None,
            "inputs": [ids[source] for source in fact.inputs if source in ids],
            "working": fact.working or None,
            "source": addresses.source(rulebook.by_path[figure.text.path].name, figure.span.line),
            "disputed": disputes.of_figure(fact.figure) if fact.figure else [],
        }
        for fact in ids
        if (figure := fact.place)
    ]
