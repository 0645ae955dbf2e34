"""Who cites whom: the "Cited by" lines, and the data behind the previews and the neighbourhood picture."""

from collections import Counter, defaultdict
from typing import Any

from terhia_lint.output.previews import shorten, target_excerpt, target_title
from terhia_lint.references.records import Citation, Target
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.markup import Content, Html, link, tag
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.graph import build_graph

_LONGEST_LABEL = 40


class Citers:
    def __init__(self, rulebook: Rulebook, anchors: Anchors) -> None:
        self._ids = anchors.of_target
        # target → what cites it → the anchor of its first citation
        self._citers: dict[Target, dict[Target, str]] = defaultdict(dict)
        self._edges: Counter[tuple[Target, Target]] = Counter()
        for citer, target, _, citation in build_graph(rulebook).edges:
            if not (isinstance(citer, Target) and isinstance(target, Target)):
                continue
            if isinstance(citation, Citation) and citer is not target:
                self._edges[citer, target] += 1
                if citer not in self._citers[target]:
                    self._citers[target][citer] = anchors.of_run(citation.text, citation.start, citation.end)
        self._linked = {end for edge in self._edges for end in edge}
        self._previewed = self._linked | {r.target for r in (*rulebook.references, *rulebook.mentions)}

    def line(self, target: Target) -> Html | None:
        if target not in self._linked:
            return None
        parts: list[Content] = []
        for citer, anchor in self._citers[target].items():
            parts += [" · " if parts else "Cited by ", link(anchor, shorten(citer.label, _LONGEST_LABEL))]
        picture = link(
            f"map?of={self._ids[target]}", "Map", class_="map", aria_label=f"Map of {target.label}"
        )
        return tag("span", picture, " ", parts, class_="cited")

    def data(self) -> dict[str, Any]:
        return {
            "targets": {
                anchor: (target.label, target_title(target), target_excerpt(target))
                for target, anchor in self._ids.items()
                if target in self._previewed
            },
            "edges": [(self._ids[a], self._ids[b], count) for (a, b), count in self._edges.items()],
        }
