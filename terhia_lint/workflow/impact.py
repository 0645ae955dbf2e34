"""If this changes, what must be reread?"""

from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx

from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import Figure
from terhia_lint.references.records import Citation
from terhia_lint.spans import Span
from terhia_lint.workflow.graph import Graph, Node, Subject


class Dependent(NamedTuple):
    token: Citation | Figure
    depth: int  # 1 is direct
    relation: str
    within: Node
    depends_on: Node
    probable: bool


class Impact(NamedTuple):
    targets: list[Node]
    dependents: list[Dependent]


def impact_of(graph: Graph, subjects: Sequence[Subject], depth: int | None) -> Impact:
    """Each place once, at its shortest distance. To change a section is to change all that it contains."""
    dependents = graph.network(containment=False).reverse(copy=False)
    # A formula is no place in the books, so a number that follows from the target depends on it directly.
    steps = nx.multi_source_dijkstra_path_length(
        dependents, _with_contents(graph, subjects), weight=lambda _, to, __: int(not isinstance(to, Fact))
    )
    distance = {subject: count + 1 for subject, count in steps.items()}
    reached = [edge for edge in graph.edges if edge.target in distance]
    places: dict[Span, Dependent] = {}
    for source, target, relation, token, probable in sorted(reached, key=lambda edge: distance[edge.target]):
        if token and token.span not in places and (depth is None or distance[target] <= depth):
            within, cited = graph.nodes[source], graph.nodes[target]
            places[token.span] = Dependent(token, distance[target], relation, within, cited, probable)
    ordered = sorted(places.values(), key=lambda place: (place.depth, place.token.span))
    return Impact([graph.nodes[subject] for subject in subjects], ordered)


def neighbourhood(graph: Graph, subjects: Sequence[Subject], depth: int) -> Graph:
    """What lies within `depth` dependencies of the subjects and their contents, in either direction."""
    network = graph.network(containment=False).to_undirected(as_view=True)
    layers = nx.bfs_layers(network, _with_contents(graph, subjects))
    near = {subject for _, layer in zip(range(depth + 1), layers, strict=False) for subject in layer}
    return Graph(
        {subject: node for subject, node in graph.nodes.items() if subject in near},
        [edge for edge in graph.edges if edge.source in near and edge.target in near],
    )


def _with_contents(graph: Graph, subjects: Sequence[Subject]) -> list[Subject]:
    return [
        subject for layer in nx.bfs_layers(graph.network(containment=True), subjects) for subject in layer
    ]
