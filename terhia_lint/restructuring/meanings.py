"""What each citation means today, going by what it reached in an earlier edition."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from terhia_lint.editions.alignment import Alignment
from terhia_lint.references.links import address_of
from terhia_lint.references.records import Citation, Reference, Target
from terhia_lint.restructuring.duplicates import Duplicates
from terhia_lint.restructuring.standing import Standing, standing
from terhia_lint.restructuring.successors import Successors
from terhia_lint.rulebook import Rulebook

# apart: the ends of a range, or the items of one citation, no longer lie together.
# replaced: it is gone, and something new has its number. ambiguous: two headings had its number.
Trouble = Literal["", "apart", "replaced", "ambiguous"]


class Meaning(NamedTuple):
    was: Target
    target: Target | None  # None where it has been removed
    trouble: Trouble = ""
    had_alternatives: bool = False  # another book that the text speaks of had the number too


def meanings(old: Rulebook, new: Rulebook, alignment: Alignment) -> dict[Citation, Meaning]:
    """Only of the citations that led somewhere then, and that the author has not touched since."""
    successors, duplicates = Successors(old.targets, new.targets, alignment), Duplicates(old)
    found: dict[Citation, Meaning] = {}
    for text in standing(old, new, alignment):
        meant = {
            reference: _meaning(reference, reference.target, successors, duplicates)
            for reference in text.earlier
            if reference.target and reference.target.kind != "book" and not _is_declared(reference, new)
        }
        meant |= _with_their_items(text.earlier, meant)
        meant |= _ranges(text.earlier, meant, successors)
        found |= {now.citation: meant[then] for now, then in _untouched(text, meant).items()}
    return found


def _meaning(reference: Reference, was: Target, successors: Successors, duplicates: Duplicates) -> Meaning:
    rivals = duplicates.rivals(reference)
    if len({target and target.label for target in map(successors.of, rivals)}) > 1:
        chosen = duplicates.meant(reference)
        return Meaning(chosen or was, successors.of(chosen or was), "" if chosen else "ambiguous")
    target = successors.of(was)
    usurper = successors.new.section(was.book, was.key) if was.kind == "section" else None
    is_replaced = not target and usurper and successors.is_new(usurper)
    return Meaning(was, target, "replaced" if is_replaced else "", bool(reference.alternatives))


def _is_declared(reference: Reference, new: Rulebook) -> bool:
    """An anchor that the author declares leads where the author puts it."""
    book = new.by_name.get(reference.target.book) if reference.target else None
    if reference.citation.kind != "link" or book is None:
        return False
    fragment, document = address_of(reference.citation)[1], book.document
    declared = document.remember(
        "declared anchors", lambda: {mark.target for text in document.texts for mark in text.marked("anchor")}
    )
    was = reference.target
    return fragment in declared or fragment.startswith("^") or not (was and was.section.heading and fragment)


def _with_their_items(
    earlier: Sequence[Reference], meant: dict[Reference, Meaning]
) -> Iterator[tuple[Reference, Meaning]]:
    """The `§3.2` of `§3.2 (c)` goes where the item goes."""
    for at, reference in enumerate(earlier):
        if reference.citation.kind != "section" or reference not in meant:
            continue
        own, number = meant[reference], reference.citation.key
        items = list(takewhile(lambda r, number=number: r.citation.within == number, earlier[at + 1 :]))  # type: ignore[misc]
        homes = {target.section: target for r in items if r in meant and (target := meant[r].target)}
        if len(homes) > 1:
            yield from ((r, meant[r]._replace(trouble="apart")) for r in (reference, *items) if r in meant)
        elif homes and not (own.target and own.target.section in homes):
            section, item = homes.popitem()
            holder = Target("section", item.book, section.number, section.title, section, section.heading)
            yield reference, Meaning(next(meant[r].was for r in items if r in meant), holder)


def _ranges(
    earlier: Sequence[Reference], meant: dict[Reference, Meaning], successors: Successors
) -> Iterator[tuple[Reference, Meaning]]:
    for first, last in pairwise(earlier):
        if not (last.citation.range_from and first in meant and last in meant):
            continue
        start, end = meant[first], meant[last]
        if not (start.target and end.target) or "item" in (start.target.kind, end.target.kind):
            continue
        inside = [successors.of(t) for t in last.between if t.section.level >= start.was.section.level]
        members = [start.target, *filter(None, inside), end.target]
        ends = _ends(members, successors, together=start.was.section.parent is end.was.section.parent)
        yield first, start._replace(target=ends[0]) if ends else start._replace(trouble="apart")
        yield last, end._replace(target=ends[1]) if ends else end._replace(trouble="apart")


def _ends(members: list[Target], successors: Successors, *, together: bool) -> tuple[Target, Target] | None:
    """Members that are shuffled still make their range. One stranger among them is taken for an insertion."""
    first, last, new = members[0], members[-1], successors.new
    is_row = first.kind == "row"
    peers = new.rows if is_row else [s for s in new.sections.values() if s.key]
    level = max(first.section.level, last.section.level)
    order = [t for t in peers if t.book == first.book and (is_row or t.section.level <= level)]
    place = {target: at for at, target in enumerate(order)}
    if first not in place or last not in place:
        return None
    places = sorted(place[member] for member in members if member in place)

    def strangers(low: int, high: int) -> int:
        inside = (t for t in order[low:high] if is_row or t.section.level == level)
        return sum(target not in members and not successors.is_new(target) for target in inside)

    if not strangers(places[0], places[-1]) and all(order[at].kind == first.kind for at in places):
        return order[places[0]], order[places[-1]]
    parted = together and not is_row and first.section.parent is not last.section.parent
    is_sound = place[first] < place[last] and not parted and strangers(place[first], place[last]) <= 1
    return (first, last) if is_sound else None


def _untouched(text: Standing, meant: dict[Reference, Meaning]) -> dict[Reference, Reference]:
    kept = {
        now: then for now, then in text.kept.items() if then in meant and not _is_redirected(now, then, meant)
    }
    # Where the right target is newly cited, what looks like its old number is another citation.
    fresh = [reference.target for reference in text.fresh]
    while fresh:
        target = fresh.pop()
        for now in [now for now, then in kept.items() if target and meant[then].target is target][:1]:
            if now.target is not target:
                del kept[now]
                fresh.append(now.target)
    return kept


def _is_redirected(now: Reference, then: Reference, meant: dict[Reference, Meaning]) -> bool:
    """Has the author changed what governs it: the section of an item, or the book of a list?"""
    was, target = meant[then][:2]
    if now.citation.kind == "item" and now.citation.within != then.citation.within:
        return not target or now.citation.within != target.section.number
    has_stayed = target is not None and target.label == was.label
    return now.book == then.book and now.citation.books[:1] != then.citation.books[:1] and has_stayed
