"""The first screen: totals, findings by book and rule, coverage, and the ratification queue."""

from collections import Counter
from urllib.parse import urlencode

from terhia_lint.diagnostics import SEVERITIES
from terhia_lint.language.words import plural
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.coverage_view import coverage_view
from terhia_lint.report.markup import Html, figure, link, table, tag, view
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
        coverage_view(rulebook, anchors, overlays),
        queue_table(rulebook, anchors),
    )


def _totals(result: Result) -> Html:
    rulebook = result.rulebook
    cards = [
        link(_filtered(severity=name), figure(total, name), class_=name if total else None)
        for name in SEVERITIES
        for total in [result.total(name)]
    ]
    resolved = sum(reference.status == "resolved" for reference in rulebook.references)
    agreeing = sum(reading.state == "agrees" for reading in rulebook.claims.readings)
    cards.append(tag("div", figure(resolved, "reference"), " resolved"))
    cards.append(tag("div", figure(agreeing, "number"), " confirmed"))
    return tag("div", cards, class_="totals")


def _hidden(result: Result) -> Html | None:
    counts = {"accepted by the baseline": result.baselined, "suppressed by comments": result.suppressed}
    parts = [f"{plural(count, 'finding')} {reason}" for reason, count in counts.items() if count]
    return tag("p", f"Not shown: {' and '.join(parts)}.", class_="quiet") if parts else None


def _findings_table(result: Result) -> Html:
    """An empty rule or book stands for all of them, in the table as in the filters."""
    counts: Counter[tuple[str, str, str]] = Counter()
    findings = sorted(result.diagnostics, key=lambda f: (SEVERITIES.index(f.severity), f.rule))
    for finding in findings:
        name = result.rulebook.by_path[finding.span.path].name
        counts.update((rule, book, finding.severity) for rule in (finding.rule, "") for book in (name, ""))
    with_findings = {book for _, book, _ in counts}
    books = [name for name in result.rulebook.by_name if name in with_findings]

    def cell(rule: str, book: str) -> Html:
        chips = [
            link(
                _filtered(rule=rule, book=book, severity=severity),
                said := plural(count, severity),
                class_=f"count {severity}",
                aria_label=f"{said} of {rule or 'all rules'} in {book or 'all books'}",
            )
            for severity in SEVERITIES
            if (count := counts[rule, book, severity])
        ]
        kind = "none" if not chips else None if rule and book else "total"
        return tag("td", chips or "–", class_=kind, data_label=book or "All books")

    def row(rule: str) -> Html:
        label = link(_filtered(rule=rule), rule) if rule else tag("b", "All rules")
        return tag("tr", tag("td", label), (cell(rule, book) for book in (*books, "")))

    rules = dict.fromkeys(finding.rule for finding in findings)
    return table(["Rule", *books, "All books"], map(row, (*rules, "")), "counts wordy")


def _filtered(**filters: str) -> str:
    return f"findings?{urlencode({name: value for name, value in filters.items() if value})}"
