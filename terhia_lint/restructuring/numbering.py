"""The number that each heading should have, by its place in its book."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import pairwise

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Section
from terhia_lint.restructuring.numerals import Style, numeral_of, style_of, value_of
from terhia_lint.rulebook import Rulebook

_ROUND = 10
_SLACK = 2  # numbers that a run may have lost, before a round one is taken for a deliberate jump


def numbers_in_order(rulebook: Rulebook, book: Book, models: Mapping[Section, Section]) -> dict[Section, str]:
    """For every numbered heading, and for those in `models`, which are numbered like their model."""
    is_edited = has_new_headings(rulebook, book)
    zeroed = _zeroed(book, models)
    written = {s: models.get(s, s).number for s in book.document.sections if s.number or s in models}
    written |= {section: written[section].removesuffix(".0") for section in zeroed}
    shapes = _shapes(book, written)
    heads = _heads(shapes)
    runs: dict[Hashable, list[Section]] = defaultdict(list)
    for section, shape in shapes.items():
        runs[heads.get(section) or (shape.removesuffix(_last(shape)), section.parent, section.level)].append(
            section
        )
    numbers: dict[Section, str] = {}
    reached: dict[Hashable, int] = {}  # by the last run of each sort, which the next may carry on
    for run in runs.values():
        head, shape = heads.get(run[0]), shapes[run[0]]
        stem = _stem(numbers.get(head, shapes[head])) + "." if head else shape.removesuffix(_last(shape))
        own = {
            s: written[s]
            for s in run
            if s.number and _is_native(written[s], written[head] if head else None, shape)
        }
        style = style_of([_last(shapes[section]) for section in run])
        if style is None or (head and head not in numbers):
            continue
        values = {section: value_of(_last(number), style) for section, number in own.items()}
        if style == "letter" and max(values.values(), default=0) > len(run) + _SLACK:
            continue  # "Appendix M" for the maps
        if not is_edited and _is_sparse(list(values.values())):
            continue
        sort = stem, run[0].level
        lowest = min(values.values(), default=1)
        if not head and lowest > 1 and sort in reached:
            start = reached[sort] + 1
        else:
            start = min(lowest, 1) if head else _first(rulebook, book, run[0], shape, style, lowest)
        for section, value in _counted(run, values, start):
            width = len(_last(shapes[section])) if any(_is_padded(_last(n)) for n in own.values()) else 0
            numbers[section] = stem + numeral_of(value, style).zfill(width)
            reached[sort] = value
    return {section: number + ".0" * (section in zeroed) for section, number in numbers.items()}


def has_new_headings(rulebook: Rulebook, book: Book) -> bool:
    """Do its headings differ from those of the earlier edition?"""
    if rulebook.since is None:
        return False
    old = next((each for each in rulebook.since.books if each.name == book.name), None)
    then, now = (
        [(s.level, s.number, s.title) for s in b.document.sections] if b else [] for b in (old, book)
    )
    return then != now


def with_subsections(section: Section, number: str) -> dict[Section, str]:
    """One heading's new number, and what that makes of the numbers under it."""
    old, new = (f"{_stem(each).removesuffix('.0')}." for each in (section.number, number))
    inner = (each for each in section.walk() if section.number and each.number.startswith(old))
    return {each: new + each.number.removeprefix(old) for each in inner} | {section: number}


def _zeroed(book: Book, models: Mapping[Section, Section]) -> set[Section]:
    """Wargames write chapter 4 as 4.0. Where there is a chapter 4 too, 4.0 is its first section."""
    sections = book.document.sections
    if any(section.number.isdigit() or section.number.startswith("Chapter") for section in sections):
        return set()
    return {s for s in sections if models.get(s, s).number.partition(".")[2] == "0"}


def _shapes(book: Book, written: Mapping[Section, str]) -> dict[Section, str]:
    """A number of the right form for each. One that has changed level takes its new neighbours' form."""
    shapes = dict(written)
    for parent in book.document.sections:
        peers = [s for s in parent.children if shapes.get(s, "x")[0].isdigit()]
        stems = {_stem(shapes[section]) for section in peers}
        is_flat = any(shapes[s].rpartition(".")[0] in stems for s in peers)
        for level in {section.level for section in peers} if not is_flat else ():
            same = [section for section in peers if section.level == level]
            depth, count = Counter(_depth(shapes[section]) for section in same).most_common(1)[0]
            model = next(shapes[section] for section in same if _depth(shapes[section]) == depth)
            shapes |= {s: model for s in same if _depth(shapes[s]) != depth and 2 * count > len(same)}
    return shapes


def _heads(shapes: Mapping[Section, str]) -> dict[Section, Section]:
    """The heading whose number each dotted one extends: it encloses it or, in a flat book, precedes it."""
    heads: dict[Section, Section] = {}
    latest: dict[int, Section] = {}
    stems = {_stem(shape) for shape in shapes.values()}
    for section, shape in shapes.items():
        depth, prefix = _depth(shape), shape.rpartition(".")[0]
        above = next((s for s in section.lineage() if s is not section and s in shapes), None)
        flat = latest.get(depth - 1)
        if depth > 1 and above and _extends(section, above, shapes, prefix in stems):
            heads[section] = above
        elif flat and flat.parent is section.parent and (" " not in shapes[flat] or prefix in stems):
            heads[section] = flat
        latest = {other: each for other, each in latest.items() if other < depth} | {depth: section}
    return heads


def _extends(section: Section, above: Section, shapes: Mapping[Section, str], has_chapter: bool) -> bool:
    """Sections 3.1 and 4.1 may stand directly under "Part II", and owe it nothing."""
    shape, outer = shapes[section], shapes[above]
    if " " in outer:
        inner = [shapes[s].partition(".")[0] for s in above.children if "." in shapes.get(s, "")]
        alike = sum(prefix.isdigit() == _stem(outer).isdigit() for prefix in inner)
        return _depth(shape) == 2 and 2 * alike >= len(inner) and (has_chapter or _stem(outer) in inner)
    flat = any(
        _depth(shapes[s]) < _depth(shape)
        for s in above.children
        if s in shapes and s.level == section.level and "." in shapes[s]
    )
    return not flat


def _is_native(number: str, head: str | None, shape: str) -> bool:
    """The number that it had in another chapter says nothing of this one's."""
    if head is None:
        return _depth(number) == _depth(shape)
    return number.rpartition(".")[0] == _stem(head)


def _first(rulebook: Rulebook, book: Book, section: Section, shape: str, style: Style, lowest: int) -> int:
    """A file may begin in the middle of a book, so it starts where it did, or has only lost its first."""
    stem = shape.removesuffix(_last(shape))

    def values(other: Book) -> Iterator[int]:
        for each in other.document.sections:
            last = _last(each.number)
            if each.number == stem + last and each.level == section.level and style_of([last]) == style:
                yield value_of(last, style)

    old = rulebook.earlier.by_name.get(book.name) if rulebook.earlier else None
    if old and old is not book and lowest > 1:
        return min(lowest, min(values(old), default=lowest))
    is_whole = len(rulebook.books) == 1 or book.name in rulebook.profile.game.books
    return 1 if lowest == 2 and is_whole and len(list(values(book))) > 1 else lowest


def _counted(run: list[Section], values: Mapping[Section, int], start: int) -> Iterator[tuple[Section, int]]:
    """100, 101, 200 stays as it is."""
    value = start - 1
    for section in run:
        own = values.get(section, 0)
        jumps = own % _ROUND == 0 and own > max(value, start + len(run) + _SLACK)
        value = own if jumps else value + 1
        yield section, value


def _is_sparse(values: list[int]) -> bool:
    """Rooms 2, 5, 6, 9 and 14 are keyed to a map."""
    return sum(after - before > 1 for before, after in pairwise(sorted(values))) > _SLACK


def _last(number: str) -> str:
    return number.rpartition(" ")[2].rpartition(".")[2]


def _stem(number: str) -> str:
    """What the numbers under it begin with."""
    return number.rpartition(" ")[2]


def _depth(number: str) -> int:
    return number.count(".") + 1


def _is_padded(numeral: str) -> bool:
    return len(numeral) > 1 and numeral[0] == "0"
