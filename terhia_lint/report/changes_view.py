"""Since the earlier edition: each decision with its consequences, then the edited sections."""

from collections import Counter, defaultdict
from collections.abc import Sized

from terhia_lint.editions import alignment_of
from terhia_lint.language.words import plural
from terhia_lint.output.previews import place_of, target_title
from terhia_lint.references.records import Target
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.decisions import Decision, decisions_of
from terhia_lint.report.markup import Content, Html, figure, link, table, tag, view
from terhia_lint.report.quoting import place_name, quotation
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span
from terhia_lint.workflow.checking import Result

_MOST_UNFOLDED = 8
_KINDS_OF_EDIT = ("Edited", "Added", "Removed")


def changes_view(result: Result, anchors: Anchors) -> Html:
    rulebook = result.rulebook
    if rulebook.since is None:
        how = "Run terhia-lint report --since with a revision or a folder to compare with."
        return view("changes", tag("h1", "Changes"), tag("p", "No earlier edition was read. ", how))
    heading = tag("h1", f"Changes since {rulebook.since.label}")
    if rulebook.earlier is None:
        return view("changes", heading, tag("p", "No book has changed."))
    decisions = decisions_of(result, anchors)
    stale = len({finding.span for decision in decisions for finding in decision.stale})
    mended = len({span for decision in decisions for span, _ in decision.mended})
    cards = (
        tag("div", figure(len(decisions), "decision")),
        tag("div", figure(stale, "place"), " still stale", class_="error" if stale else None),
        tag("div", figure(mended, "place"), " mended", class_="agrees" if mended else None),
    )
    return view(
        "changes",
        heading,
        tag("div", cards, class_="totals"),
        _index(decisions) if decisions[1:] else None,
        (_decision(decision, at, rulebook, anchors) for at, decision in enumerate(decisions, 1)),
        _edited_sections(rulebook, anchors),
    )


def _index(decisions: list[Decision]) -> Html:
    """One decision's consequences can fill several screens, and would hide the rest."""

    def count(places: Sized, tone: str) -> Html:
        return tag("td", tag("span", len(places), class_=f"count {tone}") if places else "–")

    rows = (
        tag(
            "tr",
            tag("td", link(f"decision{at}", each.told)),
            count(each.stale, "error"),
            count(each.mended, "agrees"),
        )
        for at, each in enumerate(decisions, 1)
    )
    return table(("Decision", "Still stale", "Mended"), rows)


def _decision(decision: Decision, number: int, rulebook: Rulebook, anchors: Anchors) -> Html:
    def place(span: Span, tone: str, said: str = "") -> Html:
        name = link(anchors.of_span(span), place_name(span, rulebook, anchors))
        return tag("li", name, said and f": {said}", quotation(span, anchors, tone))

    def group(name: str, tone: str, places: list[Html], unfolded: bool) -> Html | None:
        summary = tag("summary", tag("b", f"{len(places)} {name}"))
        content = tag("details", summary, tag("ul", places), class_=tone, open="" if unfolded else None)
        return content if places else None

    messages = ["", *(finding.message for finding in decision.stale)]
    stale = [
        place(finding.span, finding.severity, "" if finding.message == above else finding.message)
        for finding, above in zip(decision.stale, messages, strict=False)
    ]
    mended = [place(span, "agrees", f"was {old}") for span, old in decision.mended]
    holding = [place(span, "info") for span in decision.holding]
    return tag(
        "section",
        tag("h2", decision.told, id=f"decision{number}"),
        tag("ul", place(decision.span, "source")),
        group("still stale", "error", stale, True),
        group("mended", "agrees", mended, len(mended) <= _MOST_UNFOLDED),
        group("still right", "info", holding, False),
        None if stale or mended or holding else tag("p", "No dependent was found.", class_="quiet"),
        class_=f"decision {'error' if stale else 'agrees'}",
    )


def _edited_sections(rulebook: Rulebook, anchors: Anchors) -> Content:
    alignment = alignment_of(rulebook)
    counts: dict[Target, Counter[str]] = defaultdict(Counter)
    for kind, texts in ("Edited", [new for _, new in alignment.edited]), ("Added", alignment.added):
        for text in texts:
            counts[place_of(rulebook, text)][kind] += 1
    gone = []
    for text in alignment.removed:
        if (section := alignment.section(text.section)) and section.texts:
            counts[place_of(rulebook, section.texts[0])]["Removed"] += 1
        elif text.kind == "heading":
            gone.append(text.plain)
    rows = (
        tag(
            "tr",
            tag("td", link(anchor, f"{target.label} {target_title(target)}")),
            (tag("td", counts[target][kind] or "–") for kind in _KINDS_OF_EDIT),
        )
        for target, anchor in anchors.of_target.items()
        if target in counts
    )
    return (
        tag("h2", "Sections that read differently"),
        tag("p", "Counted in paragraphs, list items and cells.", class_="quiet"),
        table(("Section", *_KINDS_OF_EDIT), rows) if counts else None,
        tag("p", f"{plural(len(gone), 'section')} removed: ", "; ".join(gone)) if gone else None,
    )
