"""What depends on what. Every edge but `contains` runs from the dependent to what it depends on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import networkx as nx

from terhia_lint.document.text import Text
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import Figure
from terhia_lint.references.mentions import bare
from terhia_lint.references.records import Citation, Target
from terhia_lint.restructuring.definitions import Definition
from terhia_lint.restructuring.mentions import mentions_of
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span
from terhia_lint.workflow.pack_ids import pack_id

Subject = Target | Fact
# includes: a section depends on its own lettered and numbered items.
Relation = Literal["cites", "mentions", "restates", "derives", "includes", "contains"]


class Node(NamedTuple):
    id: str
    kind: str
    label: str
    title: str  # of a fact, its value
    book: str | None
    span: Span | None
    pack_id: str | None  # an item has no record in the rules pack


class Edge(NamedTuple):
    source: Subject
    target: Subject
    relation: Relation
    token: Citation | Figure | None = None  # what makes the link
    probable: bool = False


class Graph(NamedTuple):
    nodes: dict[Subject, Node]
    edges: list[Edge]

    def network(self, *, containment: bool) -> nx.DiGraph:
        """The `contains` edges alone, or all the others."""
        network = nx.DiGraph()
        network.add_nodes_from(self.nodes)
        network.add_edges_from(
            edge[:2] for edge in self.edges if (edge.relation == "contains") == containment
        )
        return network


def build_graph(rulebook: Rulebook) -> Graph:
    targets = rulebook.targets
    items = [r.target for r in rulebook.references if r.target and r.target.kind == "item"]
    parts = list(dict.fromkeys([*items, *targets.entries, *targets.rows]))
    owners = _Owners(rulebook, parts)
    edges = [*_structure(rulebook, parts, owners), *_citations(rulebook, owners), *_values(rulebook, owners)]
    subjects: list[Subject] = [
        *targets.books.values(),
        *targets.sections.values(),
        *parts,
        *rulebook.facts,
    ]
    used: Counter[str] = Counter()
    nodes = {}
    subjects += (end for edge in edges for end in (edge.source, edge.target))
    for subject in dict.fromkeys(subjects):
        node = _node(rulebook, subject)
        node = node._replace(pack_id=pack_id(rulebook, node.pack_id))
        used[node.id] += 1
        nodes[subject] = node if used[node.id] == 1 else node._replace(id=f"{node.id}~{used[node.id]}")
    return Graph(nodes, edges)


def add_name(graph: Graph, rulebook: Rulebook, definition: Definition) -> Target:
    """The node of a defined name, with an edge from each live mention, in italics or not.

    The books define thousands of names, so one joins the graph only when it is asked for.
    """
    text, name = definition.text, definition.name
    owners = _owners_in(graph, rulebook)
    holder = owners.of(text)
    named = holder
    if definition.form != "heading" and not (holder.kind == "entry" and bare(holder.key) == name):
        named = Target("entry", holder.book, name, name, text.section, text, text.row)
        own = pack_id(rulebook, rulebook.ids.of_entity_at(text)) if holder.kind != "entry" else None
        graph.nodes[named] = Node(f"entry:{name}", "entry", name, name, holder.book, definition.span, own)
        graph.edges.append(Edge(holder, named, "contains"))
        facts = (fact for fact in rulebook.claims.facts if fact.figure and fact.figure.text in named.texts)
        graph.edges.extend(Edge(named, fact, "contains") for fact in facts if definition.form != "option")
    tokens = [edge.token for edge in graph.edges if edge.token and edge.target is named]
    known = {(token.text, token.end) for token in tokens}
    # The title beside a section's number is part of that citation.
    citing = {token.text for token in tokens} if named.kind == "section" else set()
    for words, sense in mentions_of(rulebook, name, definition):
        if (
            sense in ("live", "doubtful")
            and (words.text, words.end) not in known
            and words.text not in citing
        ):
            citation = Citation("entry", *words, name, (holder.book,))
            graph.edges.append(Edge(owners.of(words.text), named, "mentions", citation))
    return named


def add_likely_copies(graph: Graph, rulebook: Rulebook, subjects: Sequence[Subject]) -> None:
    """An edge from each unread number that an edit to one of these facts would probably leave behind."""
    facts = {each.figure.span: each for each in subjects if isinstance(each, Fact) and each.figure}
    if facts:
        from terhia_lint.editions.likely_copies import likely_copies

        owners = _owners_in(graph, rulebook)
        copies = likely_copies(rulebook, {fact.value for fact in facts.values()})
        for span, fact in facts.items():
            for figure, *_ in copies.get(span, ()):
                graph.edges.append(Edge(owners.of(figure.text), fact, "restates", figure, probable=True))


def _owners_in(graph: Graph, rulebook: Rulebook) -> "_Owners":
    parts = [s for s in graph.nodes if isinstance(s, Target) and s.kind in ("item", "entry", "row")]
    return _Owners(rulebook, parts)


class _Owners:
    """The smallest citable thing that each text is part of."""

    def __init__(self, rulebook: Rulebook, parts: list[Target]) -> None:
        self._rulebook = rulebook
        self._parts = {text: part for part in parts for text in part.texts}

    def of(self, text: Text) -> Target:
        book = self._rulebook.targets.books[self._rulebook.by_path[text.path].name]
        section = text.section
        if text in self._parts:
            return self._parts[text]
        # What stands directly under the title belongs to the book.
        is_title = book.section.children == [section] and not section.number
        return book if is_title else self._rulebook.targets.sections.get(section, book)


def _structure(rulebook: Rulebook, parts: list[Target], owners: _Owners) -> Iterator[Edge]:
    sections, books = rulebook.targets.sections, rulebook.targets.books
    for section, target in sections.items():
        yield Edge(sections.get(section.parent or section, books[target.book]), target, "contains")
    for part in parts:
        parent = sections.get(part.section, books[part.book])
        yield Edge(parent, part, "contains")
        if part.kind == "item":
            yield Edge(parent, part, "includes")
    for fact in rulebook.claims.facts:
        if fact.figure:
            yield Edge(owners.of(fact.figure.text), fact, "contains")


def _citations(rulebook: Rulebook, owners: _Owners) -> Iterator[Edge]:
    for reference in (*rulebook.references, *rulebook.mentions):
        citation = reference.citation
        if reference.target is None:
            continue
        owner = owners.of(citation.text)
        if citation.kind == "entry":
            # Two entries may share a name, and the mention may mean either.
            for entry in (reference.target, *reference.alternatives):
                yield Edge(owner, entry, "mentions", citation)
        else:
            for target in (*reference.between, reference.target):
                yield Edge(owner, target, "cites", citation)


def _values(rulebook: Rulebook, owners: _Owners) -> Iterator[Edge]:
    facts = [*rulebook.facts]
    for reading in rulebook.claims.readings:
        figure = reading.figure
        for fact in reading.facts if reading.state in ("agrees", "disagrees") else ():
            facts.append(fact)
            yield Edge(owners.of(figure.text), fact, "restates", figure)
    # A fact worked out for one claim may rest on others that the ledger does not list.
    done: set[Fact] = set()
    while facts:
        if (fact := facts.pop()) not in done:
            done.add(fact)
            facts += fact.inputs
            yield from (Edge(fact, source, "derives") for source in dict.fromkeys(fact.inputs))


def _node(rulebook: Rulebook, subject: Subject) -> Node:
    ids = rulebook.ids
    if isinstance(subject, Target):
        kind, label = subject.kind, subject.label
        own = (
            None
            if kind == "item"
            else ids.of_entity_at(subject.anchor)
            if kind == "entry"
            else ids.of_target(subject)
        )
        return Node(f"{kind}:{label}", kind, label, subject.title, subject.book, subject.span, own)
    span = subject.figure.span if subject.figure else None
    book = rulebook.by_path[span.path].name if span else None
    return Node(
        f"fact:{subject.label}", "fact", subject.label, subject.shown, book, span, ids.facts.get(subject)
    )
