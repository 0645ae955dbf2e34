"""`graph` as JSON, as Graphviz's DOT and as Mermaid."""

import json
import re
from typing import Any

from terhia_lint.output.text_format import printable
from terhia_lint.workflow.graph import Graph, Node

SCHEMA_VERSION = 1
_LONGEST_TITLE = 40


def as_json(graph: Graph) -> str:
    edges = [
        {
            "source": graph.nodes[edge.source].id,
            "target": graph.nodes[edge.target].id,
            "relation": edge.relation,
            "path": edge.token.span.path if edge.token else None,
            "line": edge.token.span.line if edge.token else None,
        }
        for edge in graph.edges
    ]
    nodes = [node_record(node) for node in graph.nodes.values()]
    return json.dumps({"schema_version": SCHEMA_VERSION, "nodes": nodes, "edges": edges}, indent=2)


def as_dot(graph: Graph) -> str:
    def quoted(text: str) -> str:
        return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")

    lines = ["digraph rulebook {", "  rankdir=LR;", "  node [shape=box];"]
    for index, node in enumerate(graph.nodes.values()):
        shape = ", shape=ellipse" if node.kind == "fact" else ""
        lines.append(f'  n{index} [label="{quoted(_caption(node))}"{shape}];')
    for source, target, relation in _arrows(graph):
        style = "style=dotted" if relation == "contains" else f'label="{relation}"'
        lines.append(f"  n{source} -> n{target} [{style}];")
    return "\n".join([*lines, "}"])


def as_mermaid(graph: Graph) -> str:
    lines = ["flowchart LR"]
    for index, node in enumerate(graph.nodes.values()):
        caption = re.sub(r"[\"#&<>`\\%$]", lambda match: f"#{ord(match[0])};", _caption(node))
        lines.append(f'  n{index}(["{caption}"])' if node.kind == "fact" else f'  n{index}["{caption}"]')
    for source, target, relation in _arrows(graph):
        arrow = "-.->" if relation == "contains" else f"-->|{relation}|"
        lines.append(f"  n{source} {arrow} n{target}")
    return "\n".join(lines)


def node_record(node: Node) -> dict[str, Any]:
    fields = node._asdict()
    span = fields.pop("span")
    return {**fields, "path": span.path if span else None, "line": span.line if span else None}


def _caption(node: Node) -> str:
    if node.kind == "fact":
        return printable(f"{node.label} = {node.title}")
    title = node.title if len(node.title) <= _LONGEST_TITLE else f"{node.title[:_LONGEST_TITLE]}…"
    return printable(node.label if node.title in node.label else f"{node.label} {title}")


def _arrows(graph: Graph) -> list[tuple[int, int, str]]:
    """One arrow for each pair and relation, however often the books repeat it."""
    index = {subject: at for at, subject in enumerate(graph.nodes)}
    return list(
        dict.fromkeys((index[edge.source], index[edge.target], edge.relation) for edge in graph.edges)
    )
