"""The values that the books decide, and those that follow from them."""

from collections import Counter

from terhia_lint.model.facts.records import Fact
from terhia_lint.pack.addresses import Addresses
from terhia_lint.pack.disputes import Disputes
from terhia_lint.pack.records import Record, json_number
from terhia_lint.rulebook import Rulebook


def fact_records(rulebook: Rulebook, addresses: Addresses, disputes: Disputes) -> list[Record]:
    # A fact that rests on nothing printed is a constant of the profile, and has no place in the books.
    figures = {
        fact: figure
        for fact in rulebook.claims.facts
        if (figure := next((source.figure for source in fact.sources()), None))
    }
    names = {fact: (fact.quantity, *_members(fact)) for fact in figures}
    uses = Counter(names.values())
    # Where the scope does not tell two facts apart, their sections do better than their order.
    ids = {
        fact: addresses.new_id("facts", *name, figures[fact].text.section.title if uses[name] > 1 else "")
        for fact, name in names.items()
    }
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
        for fact, figure in figures.items()
    ]


def _members(fact: Fact) -> list[str]:
    return [member.replace("−", "minus ") for _, member in sorted(fact.scope.items())]
