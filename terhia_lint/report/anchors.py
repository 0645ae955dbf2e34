"""The ids that the report's links jump to."""

from bisect import bisect_left, bisect_right
from collections import defaultdict

from terhia_lint.document.text import Text
from terhia_lint.language.words import slug
from terhia_lint.references.records import Target
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span


class Anchors:
    """A target's id is readable (`gmg-4-2`). Any other run of text gets one when it is first linked to."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self.of_target: dict[Target, str] = {}
        self.in_text: dict[Text, dict[tuple[int, int], str]] = defaultdict(dict)
        self._runs = 0
        targets = rulebook.targets
        items = [item for section in targets.sections.values() for item in targets.items(section).values()]
        taken: set[str] = set()
        for target in (
            *targets.books.values(),
            *targets.sections.values(),
            *targets.rows,
            *targets.entries,
            *items,
        ):
            name = wanted = _readable(target)
            copy = 1
            while name in taken:
                copy += 1
                name = f"{wanted}_{copy}"
            taken.add(name)
            self.of_target[target] = name

    def of_run(self, text: Text, start: int, end: int) -> str:
        runs = self.in_text[text]
        if (start, end) not in runs:
            self._runs += 1
            runs[start, end] = f"p{self._runs}"
        return runs[start, end]

    def of_span(self, span: Span) -> str:
        if run := self.run_at(span):
            return self.of_run(*run)
        return self.of_target[self._rulebook.targets.books[self._rulebook.by_path[span.path].name]]

    def run_at(self, span: Span) -> tuple[Text, int, int] | None:
        """The text that a span covers. One that covers none, such as a comment's, gets the text before it."""
        texts = self._rulebook.by_path[span.path].document.texts
        if not texts:
            return None
        at = bisect_right(texts, (span.line, span.column), key=lambda text: text.raw_span(0, 0)[1:3])
        opens_line = at < len(texts) and texts[at].line == span.line and texts[at - 1].line != span.line
        text = texts[at if opens_line else max(at - 1, 0)]
        start, end = (
            bisect_left(range(len(text.plain)), place, key=lambda index: text.span(index, index)[1:3])
            for place in (span[1:3], span[3:5])
        )
        if start == end:  # within markup, as a link's address is
            return text, *next(((m.start, m.end) for m in text.marks if m.end == end), (start, end))
        return text, start, end


def _readable(target: Target) -> str:
    """Always with a hyphen, which the page's own ids never have."""
    if target.kind == "book":
        return f"book-{slug(target.book)}"
    section = target.section.number if target.kind == "item" else ""
    return f"{slug(target.book)}-{slug(f'{section} {target.key or target.title}')[:60]}"
