"""The values that the books decide, and those that follow from them."""

from terhia_lint.model.facts.records import Fact
from terhia_lint.model.lasting_ids import rounded_down
from terhia_lint.pack.addresses import Addresses
from terhia_lint.pack.disputes import Disputes
from terhia_lint.pack.records import Record, json_number
from terhia_lint.rulebook import Rulebook


def fact_records(rulebook: Rulebook, addresses: Addresses, disputes: Disputes) -> list[Record]:
    ids = {fact: addresses.current(own_id) for fact, own_id in addresses.ids.facts.items()}
    rounded = rounded_down(list(ids))
    facts: dict[str, Fact] = {}  # one that several claims derived is listed once
    for fact, own_id in ids.items():
        facts.setdefault(own_id, rounded.get(fact, fact))
    return [
        {
            "id": own_id,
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
        for own_id, fact in facts.items()
        if (figure := fact.place)
    ]
