"""What `missing-target` says of links."""

import re
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.document.book import Book
from terhia_lint.document.searching import search
from terhia_lint.language.words import nearest
from terhia_lint.references.anchors import anchors
from terhia_lint.references.records import Reference
from terhia_lint.rulebook import Rulebook

# Looking for a likely spelling compares a fragment with every anchor of its page.
_MOST_COMPARISONS = 10_000
_ALIKE = 0.7
_LABELLED = re.compile(r"\[(?<![\w\]]\[)[^\W\d][^\[\]\n]{1,100}+\]\[([^\W_][^\[\]\n]{0,60}+)\](?![\[(])")
_DEFINITION = re.compile(r"^ {0,3}\[[^\^\]\n][^\]\n]*\]: *<?[\w.-]*[#/.:]\S", re.MULTILINE)


def dead_links(rulebook: Rulebook, references: list[Reference]) -> Iterator[Diagnostic]:
    comparisons = 0
    for reference in references:
        citation = reference.citation
        page, mark, fragment = citation.key.partition("#" if "#" in citation.key else "?id=")
        linked = rulebook.targets.links.follow(rulebook.by_name[reference.book], citation).book
        likely = None
        if linked is None:
            message = f"There is no {'page' if page.startswith('/') else 'file'} {page}"
        else:
            if comparisons < _MOST_COMPARISONS and not fragment.startswith("^"):
                titles = (section.title for section in linked.document.sections)
                choices = list(anchors(linked.document) if citation.within == "link" else titles)
                comparisons += len(choices)
                likely = nearest(fragment, choices, _ALIKE)
            hint = f"; the nearest is #{likely}" if likely else ""
            message = f"{linked.name} has no heading or anchor #{fragment}{hint}"
        expected = f"{page}{mark}{likely}" if likely else None
        address, words = citation.span, citation.text.span(citation.start, citation.end)
        is_apart = address.line not in range(citation.text.line, citation.text.span().end_line + 2)
        yield Diagnostic(
            "error",
            words if is_apart else address,
            message,
            found=citation.key,
            expected=expected,
            related=(Related(address, "its definition"),) if is_apart else (),
            fix=Fix(address, expected, safe=False) if expected else None,
        )


def undefined_labels(rulebook: Rulebook, book: Book) -> Iterator[Diagnostic]:
    """`[the tolls][tolls]` with no definition is shown as it is typed. So are a game's `[Fire][Ice]`."""
    found = search(book.document, _LABELLED)
    # MkDocs can take a label for any heading of the site.
    if not found or rulebook.targets.links.pages.site(book).kind == "mkdocs":
        return
    defines = _DEFINITION.search(book.document.source.text)
    for text, start, end in found:
        written = text.plain[start:end]
        words, label = written[1:-1].split("][")
        meant = (
            defines or text.folded.endswith(("see ", "See "), 0, start) or (" " in words and label.islower())
        )
        span = text.span(start, end)
        escaped = book.document.lines[span.line - 1].endswith("\\", 0, span.column - 1)
        if meant and not (
            escaped or text.kind == "code" or any(m.kind == "code" for m in text.marks_at(start))
        ):
            message = f"this link's label is not defined; add a line such as [{label}]: address"
            yield Diagnostic("warning", span, message, found=written)
