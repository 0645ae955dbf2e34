"""The list of findings, with the controls that the script filters it by."""

from collections.abc import Iterable

from terhia_lint.diagnostics import SEVERITIES, Diagnostic
from terhia_lint.language.words import plural
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.markup import Content, Html, link, start_tag, tag, view
from terhia_lint.report.quoting import place_name, quotation
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span
from terhia_lint.workflow.checking import Result


def findings_view(result: Result, anchors: Anchors) -> Html:
    findings = sorted(result.diagnostics, key=lambda finding: SEVERITIES.index(finding.severity))
    filters = tag(
        "form",
        tag("label", "Search", start_tag("input", type="search", name="search", placeholder="Any words")),
        _choice("severity", SEVERITIES),
        _choice("book", result.rulebook.by_name),
        _choice("rule", sorted({finding.rule for finding in findings})),
        id="filters",
        class_="fields",
        role="search",
    )
    return view(
        "findings",
        tag("h1", "Findings"),
        filters,
        tag("p", plural(len(findings), "finding"), id="shown", role="status", class_="quiet"),
        tag("ol", (_finding(finding, result.rulebook, anchors) for finding in findings)),
    )


def _choice(name: str, values: Iterable[str]) -> Html:
    options = [tag("option", "All", value=""), *(tag("option", value, value=value) for value in values)]
    return tag("label", name.capitalize(), tag("select", options, name=name))


def _finding(finding: Diagnostic, rulebook: Rulebook, anchors: Anchors) -> Html:
    def place(span: Span) -> str:
        return place_name(span, rulebook, anchors)

    details: list[Content] = [*finding.working]
    details += [(link(anchors.of_span(r.span), place(r.span)), ": ", r.message) for r in finding.related]
    return tag(
        "li",
        tag("p", tag("b", finding.severity), f" · {finding.rule} · {place(finding.span)}", class_="quiet"),
        link(anchors.of_span(finding.span), finding.message),
        quotation(finding.span, anchors, finding.severity),
        tag("ul", (tag("li", detail) for detail in details)) if details else None,
        class_=f"finding {finding.severity}",
        data_severity=finding.severity,
        data_book=rulebook.by_path[finding.span.path].name,
        data_rule=finding.rule,
    )
