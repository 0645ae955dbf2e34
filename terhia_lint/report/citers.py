"""Who cites whom: the "Cited by" lines, and the data behind the previews and the neighbourhood picture."""

from collections import Counter, defaultdict
from typing import Any

from terhia_lint.language.words import plural
from terhia_lint.output.previews import shorten, standings, target_opening, target_table, target_title
from terhia_lint.references.conventions import conventions_of
from terhia_lint.references.records import Citation, Target
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.markup import Content, Html, link, tag
from terhia_lint.report.number_links import NumberLinks
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.graph import build_graph

_LONGEST_LABEL = 40


class Citers:
    def __init__(self, rulebook: Rulebook, anchors: Anchors, numbers: NumberLinks) -> None:
        self._aliases = conventions_of(rulebook.profile).book_of
        self._standings = standings(rulebook)
        self._users = numbers.users
        self._ids = anchors.of_target
        # target → what cites it → the anchor of its first citation
        self._citers: dict[Target, dict[Target, str]] = defaultdict(dict)
        self._edges: Counter[tuple[Target, Target]] = Counter()
        for citer, target, _, citation, _ in build_graph(rulebook).edges:
            if not (isinstance(citer, Target) and isinstance(target, Target)):
                continue
            if isinstance(citation, Citation) and citer is not target:
                self._edges[citer, target] += 1
                if citer not in self._citers[target]:
                    self._citers[target][citer] = anchors.of_run(citation.text, citation.start, citation.end)
        self._linked = {*(end for edge in self._edges for end in edge), *self._users, *self._standings}

    def line(self, target: Target) -> Html | None:
        if target not in self._linked:
            return None
        address = f"map?of={self._ids[target]}"
        parts: list[Content] = [link(address, "Map", class_="map", aria_label=f"Map of {target.label}")]
        if standing := self._standings.get(target):
            successors = [
                (" and " if at else " by ", link(self._ids[row], row.label))
                for at, row in enumerate(standing.successors)
            ]
            parts += [" ", tag("b", standing.words, successors, ".", class_="standing")]
        if users := self._users.get(target):
            parts += [" ", link(address, f"Its numbers are used in {plural(len(users), 'other place')}"), "."]
        for at, (citer, anchor) in enumerate(self._citers[target].items()):
            parts += [" · " if at else " Cited by ", link(anchor, shorten(citer.label, _LONGEST_LABEL))]
        return tag("span", parts, class_="cited")

    def data(self) -> dict[str, Any]:
        return {
            "targets": {anchor: self._preview(target) for target, anchor in self._ids.items()},
            "edges": [(self._ids[a], self._ids[b], count) for (a, b), count in self._edges.items()],
            "aliases": {alias: book for alias, book in self._aliases.items() if book and alias != book},
        }

    def _preview(self, target: Target) -> dict[str, Any]:
        standing = self._standings.get(target)
        preview = {
            "kind": target.kind,
            "book": target.book,
            "label": target.label,
            "title": target_title(target),
            "excerpt": target_opening(target),
            "table": target_table(target),
            "standing": (standing.words, [self._ids[row] for row in standing.successors])
            if standing
            else None,
        }
        return {key: value for key, value in preview.items() if value}
