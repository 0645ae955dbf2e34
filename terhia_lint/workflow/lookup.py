"""From what a user types to the nodes that it names."""

import re

from terhia_lint.errors import InputError
from terhia_lint.language.words import nearest, stems
from terhia_lint.model.facts.records import Fact
from terhia_lint.references.conventions import conventions_of
from terhia_lint.references.records import Target
from terhia_lint.restructuring.definitions import definitions_of, is_entry, spelt_as_defined, weakness
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.graph import Graph, Subject, add_name
from terhia_lint.workflow.pack_ids import pack_id

_EXAMPLES = 'name a section ("BOOK §6.5"), a register row, a defined name such as an ability, or a fact'
_CHOICES_SHOWN = 6


def look_up(query: str, rulebook: Rulebook, graph: Graph) -> list[Subject]:
    """One section, row or item; every entry of that name; or every fact that the words leave in scope.

    A name's mentions are added to `graph`.
    """
    wanted = _key(_with_short_name(query, rulebook))
    if not wanted:
        raise InputError(f"the target is empty; {_EXAMPLES}")
    targets = [subject for subject in graph.nodes if isinstance(subject, Target)]
    facts = [subject for subject in graph.nodes if isinstance(subject, Fact)]
    ids = {query, pack_id(rulebook, query)}
    found: list[Subject] = [s for s, node in graph.nodes.items() if node.id in ids or node.pack_id in ids]
    found = found or [t for t in targets if (t.key or t.kind != "section") and wanted in _names(t)]
    found = found or [fact for fact in facts if _in_scope(query, fact)]
    found = found or [t for t in targets if t.kind == "section" and wanted in _loose_names(t)]
    defined = definitions_of(rulebook, spelt_as_defined(rulebook, query))
    if any(isinstance(subject, Target) and subject.kind == "entry" for subject in found):
        for definition in (each for each in defined if is_entry(rulebook, each)):
            add_name(graph, rulebook, definition)
    elif defined and (not found or (isinstance(found[0], Fact) and weakness(defined[0]) == 0)):
        # A hex also names the numbers that are written with it, which must not hide its mentions.
        found = [*found, add_name(graph, rulebook, defined[0])]
    elif defined and len(found) == 1 and isinstance(found[0], Target) and found[0].kind == "section":
        return list(dict.fromkeys([*found, add_name(graph, rulebook, defined[0])]))
    if not found:
        labels = {_key(node.label): node.label for node in graph.nodes.values()}
        labels |= {_key(fact.name): fact.name for fact in facts}
        likely = nearest(wanted, labels)
        hint = f'did you mean "{labels[likely]}"?' if likely else _EXAMPLES
        raise InputError(f'the books have no "{query}"; {hint}')
    choices = list(dict.fromkeys(subject.label for subject in found if isinstance(subject, Target)))
    if len(choices) > 1:
        raise InputError(f'"{query}" may mean {" or ".join(choices[:_CHOICES_SHOWN])}; name one')
    return found


def _with_short_name(query: str, rulebook: Rulebook) -> str:
    """`GM Guide §6.5` is `GMG §6.5`."""
    conventions = conventions_of(rulebook.profile)
    query = query.replace("’", "'").strip()
    name = conventions.names.match(query)
    book = conventions.book_of.get(name[0]) if name else None
    return book + query[name.end() :] if name and book else query


def _key(name: str) -> str:
    return " ".join(re.findall(r"\w+(?:\.\w+)*", re.sub(r"['’]", "", name).casefold())).removeprefix("the ")


def _names(target: Target) -> set[str]:
    return {_key(target.label), _key(f"{target.book} {target.label}")}


def _loose_names(section: Target) -> set[str]:
    return {_key(section.key), _key(section.title), _key(f"{section.book} {section.title}")}


def _in_scope(query: str, fact: Fact) -> bool:
    """The quantity's whole name, and any words of its scope, in any order."""
    words = _terms(query) - {"fact"}
    scope = _terms(" ".join(fact.scope.values())) | _terms(" ".join(fact.scope))
    return any(name <= words <= name | scope for name in (_terms(fact.name), _terms(fact.quantity)))


def _terms(text: str) -> set[str]:
    return {*stems(text), *re.findall(r"\d+", text)}
