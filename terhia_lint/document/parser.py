"""A source file becomes a Document."""

from typing import TYPE_CHECKING

from terhia_lint import progress
from terhia_lint.document.conflicts import read_conflicts
from terhia_lint.document.headings import with_plain_headings
from terhia_lint.document.layout import read_layout
from terhia_lint.document.leaves import read_leaves
from terhia_lint.document.limits import MAX_STRAY_FENCES, refuse_huge_tables
from terhia_lint.document.sections import build_sections
from terhia_lint.document.source import Source, split_lines
from terhia_lint.document.structure import Damage, Document, Table
from terhia_lint.document.unclosed import stray_fence
from terhia_lint.document.unread_tables import unread_tables
from terhia_lint.document.visible import Line, Visible, read_visible
from terhia_lint.spans import Span

if TYPE_CHECKING:
    from markdown_it.token import Token


def parse(source: Source) -> Document:
    # A run that finds every book in the cache does without markdown-it.
    from terhia_lint.document.blocks import read_blocks

    path = source.path
    progress.begin(f"reading {path[-50:]}")
    lines = split_lines(source.text)
    refuse_huge_tables(path, lines)
    damage: list[Damage] = []
    absent: set[int] = set()
    for conflict, left_out in read_conflicts(path, lines):
        damage.append(conflict)
        absent |= left_out
    for _ in range(MAX_STRAY_FENCES + 1):
        visible = read_visible(path, lines, absent)
        layout = read_layout(visible.lines)
        found = read_blocks(path, visible, layout)
        stray = stray_fence([line for _, line in visible.lines], found.tokens)
        if stray is None:
            break
        damage.append(_unclosed_fence(path, *visible.lines[stray]))
        absent.add(visible.lines[stray][0])
    blocks = read_leaves(path, visible.lines, found)
    sections = build_sections(with_plain_headings(blocks, lines, plain=layout.plain), len(lines))
    texts = [text for section in sections for text in section.texts]
    tables = [block for _, block in blocks if isinstance(block, Table)]
    damage += [*visible.damage, *unread_tables(path, _prose_lines(visible, found.tokens))]
    damage.sort(key=lambda each: each.span)
    progress.begin("checking the books")
    return Document(source, lines, sections, texts, tables, visible.comments, damage)


def _unclosed_fence(path: str, number: int, line: str) -> Damage:
    span = Span(path, number, len(line) - len(line.lstrip()) + 1, number, len(line) + 1)
    return Damage("unclosed-fence", span, range(number, number + 1))


def _prose_lines(visible: Visible, tokens: list["Token"]) -> list[Line]:
    maps = (token.map for token in tokens if token.map and token.type in ("inline", "code_block"))
    lines = (line for first, end in maps for line in visible.lines[first:end])
    return [line for line in lines if line[0] not in visible.blanked or "<" in line[1]]
