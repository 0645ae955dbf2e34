"""The first screen: totals, findings by book and rule, coverage, and the ratification queue."""

from collections import defaultdict
from urllib.parse import urlencode

from terhia_lint.diagnostics import SEVERITIES, Diagnostic
from terhia_lint.language.words import plural
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.heat_map import heat_map
from terhia_lint.report.markup import Content, Html, link, table, tag, view
from terhia_lint.report.overlays import Overlays
from terhia_lint.report.queue_table import queue_table
from terhia_lint.workflow.checking import Result


def overview(result: Result, anchors: Anchors, overlays: Overlays) -> Html:
    rulebook = result.rulebook
    books = (f"{book.name} v{book.version[0]}" if book.version else book.name for book in rulebook.books)
    return view(
        "overview",
        tag("h1", "Consistency report"),
        tag("p", " · ".join(books), class_="quiet"),
        _totals(result),
        _hidden(result),
        tag("h2", "Findings by book and rule"),
        _findings_table(result) if result.diagnostics else tag("p", "There are no findings."),
        heat_map(rulebook, anchors, overlays),
        queue_table(rulebook, anchors),
    )


def _totals(result: Result) -> Html:
    rulebook = result.rulebook
    cards = [
        link(_filtered(severity=name), _figure(total, name), class_=name if total else None)
        for name in SEVERITIES
        for total in [result.total(name)]
    ]
    resolved = sum(reference.status == "resolved" for reference in rulebook.references)
    agreeing = sum(reading.state == "agrees" for reading in rulebook.claims.readings)
    cards.append(tag("div", _figure(resolved, "reference"), " resolved"))
    cards.append(tag("div", _figure(agreeing, "number"), " confirmed"))
    return tag("div", cards, class_="totals")


def _hidden(result: Result) -> Html | None:
    counts = {"accepted by the baseline": result.baselined, "suppressed by comments": result.suppressed}
    parts = [f"{plural(count, 'finding')} {reason}" for reason, count in counts.items() if count]
    return tag("p", f"Not shown: {' and '.join(parts)}.", class_="quiet") if parts else None


def _figure(count: int, noun: str) -> Content:
    number, _, counted = plural(count, noun).partition(" ")
    return tag("b", number), " ", counted


def _findings_table(result: Result) -> Html:
    rulebook = result.rulebook
    found: dict[tuple[str, str], list[Diagnostic]] = defaultdict(list)
    for finding in sorted(result.diagnostics, key=lambda f: (SEVERITIES.index(f.severity), f.rule)):
        found[finding.rule, rulebook.by_path[finding.span.path].name].append(finding)

    def cell(rule: str, book: str) -> Html:
        if not (here := found.get((rule, book))):
            return tag("td", "–", class_="quiet")
        count = link(
            _filtered(rule=rule, book=book),
            len(here),
            class_=f"count {here[0].severity}",
            aria_label=f"{len(here)} of {rule} in {book}",
        )
        return tag("td", count)

    rows = (
        tag(
            "tr", tag("td", link(_filtered(rule=rule), rule)), (cell(rule, book) for book in rulebook.by_name)
        )
        for rule in dict.fromkeys(rule for rule, _ in found)
    )
    return table(["Rule", *rulebook.by_name], rows)


def _filtered(**filters: str) -> str:
    return f"findings?{urlencode(filters)}"
