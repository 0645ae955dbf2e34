"""Citations meet their targets."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from terhia_lint.document.book import Book
from terhia_lint.language.words import stems
from terhia_lint.profile import Profile
from terhia_lint.references.citations import read_citations
from terhia_lint.references.conventions import conventions_of
from terhia_lint.references.numbers import Numbers
from terhia_lint.references.records import Citation, Reference, Status, Target
from terhia_lint.references.targets import Targets
from terhia_lint.references.worded import WORDED, noun_of

_Peers = tuple[list[Target], dict[str, int], dict[Target, int]]


def citations_of(book: Book, profile: Profile) -> list[Citation]:
    key = ("citations", book.name, profile)
    return book.document.remember(key, partial(read_citations, book, conventions_of(profile)))


def resolve_references(books: Sequence[Book], profile: Profile, targets: Targets) -> list[Reference]:
    resolver = _Resolver(books, profile, targets)
    found = (resolver.resolve(book, citation) for book in books for citation in citations_of(book, profile))
    # "Chapter 5" in a book without chapters is no citation of it.
    return [each for each in found if each.citation.within != WORDED or each.status != "unread"]


class _Resolver:
    def __init__(self, books: Sequence[Book], profile: Profile, targets: Targets) -> None:
        self._shared = not profile.game.books and len(books) > 1
        self._targets = targets
        self._setting = conventions_of(profile).setting
        self._lettered: dict[tuple[str, str], list[Target]] = {}
        self._peers_of: dict[tuple[str, int | None], _Peers] = {}

    @cached_property
    def _numbers(self) -> Numbers:
        return Numbers(self._targets, shared=self._shared)

    def resolve(self, book: Book, citation: Citation) -> Reference:
        if citation.kind == "link":
            return self._follow(book, citation)
        if not citation.books:
            return Reference(book.name, citation, "external")
        if citation.range_from and citation.within != WORDED:
            citation = self._completed(citation)
        found = list(dict.fromkeys(self._candidates(citation, citation.key)))
        if citation.books[0] not in self._targets.books:
            return Reference(book.name, citation, "absent")
        if not found and citation.kind == "section" and citation.key[0].isdigit():
            found = self._numbers.find(citation)
            # Of several files with that number, none is known to be meant.
            if len({target.book for target in found}) > 1 or (found and self._is_guess(citation, found[0])):
                return Reference(book.name, citation, "unread")
        if found:
            return Reference(
                book.name, citation, "resolved", found[0], tuple(found[1:]), self._between(citation, found[0])
            )
        return Reference(book.name, citation, self._failure(citation))

    def _follow(self, book: Book, citation: Citation) -> Reference:
        targets = self._targets
        status, linked, section = targets.links.follow(book, citation)
        if status == "resolved" and linked:
            target = targets.sections.get(section) if section else None
            return Reference(book.name, citation, status, target or targets.books[linked.name])
        return Reference(book.name, citation, status if citation.certain or status != "missing" else "unread")

    def _is_guess(self, citation: Citation, target: Target) -> bool:
        """Any file may have a heading "5.", which "Chapter 5" in another need not mean."""
        if citation.within != WORDED or not citation.key.isdigit() or target.book in citation.books:
            return False
        return not (target.anchor and target.anchor.folded.lower().startswith(noun_of(citation)))

    def _completed(self, end: Citation) -> Citation:
        """`§1.1–3` ends at §1.3 if there is one, and otherwise at chapter 3."""
        chapter, _, section = end.range_from.rpartition(".")
        if chapter and end.key.isdecimal() and end.written == end.key and int(section) < int(end.key):
            key = f"{chapter}.{end.key}"
            if self._targets.section(end.books[0], key):
                return end._replace(key=key)
        return end

    def _candidates(self, citation: Citation, key: str) -> Iterator[Target]:
        if citation.kind == "row":
            if row := self._targets.row_by_id.get(key):
                yield row
        elif citation.kind == "item":
            for parent in self.parents(citation):
                if item := self._targets.items(parent).get(key):
                    yield item
        else:
            for name in citation.books:
                yield from self._targets.numbered.get((name, key), ())[:1]

    def parents(self, citation: Citation) -> Iterator[Target]:
        for name in dict.fromkeys(citation.books):
            if citation.within.islower():
                yield from self._sections_about(name, citation.within)
            else:
                yield from self._targets.numbered.get((name, citation.within), ())

    def _sections_about(self, book: str, noun: str) -> list[Target]:
        """The sections that "check (c)" can mean: those titled with that noun alone."""
        if (book, noun) not in self._lettered:
            sections = self._targets.sections.values()
            self._lettered[book, noun] = [
                s for s in sections if s.book == book and stems(s.title)[-1:] == [noun]
            ]
        return self._lettered[book, noun]

    def _failure(self, citation: Citation) -> Status:
        if any(name not in self._targets.books and name not in self._setting for name in citation.books):
            return "absent"
        if citation.kind == "item":
            # With no items of this kind there, the letter or number may mean something else.
            keys = [key for parent in self.parents(citation) for key in self._targets.items(parent)]
            if not any(key.isdigit() == citation.key.isdigit() for key in keys):
                return "unread"
        if citation.within == WORDED and not self._numbers.is_missing(citation):
            return "unread"
        return "missing" if citation.certain else "unread"

    def _between(self, citation: Citation, last: Target) -> tuple[Target, ...]:
        if not citation.range_from or last.kind == "item":
            return ()
        peers, first_with_key, position = self._peers(last)
        if citation.range_from not in first_with_key:
            return ()
        return tuple(peers[first_with_key[citation.range_from] + 1 : position[last]])

    def _peers(self, last: Target) -> _Peers:
        """What a range that ends at `last` runs through, with the place of each key and each target."""
        key = last.book, None if last.kind == "row" else last.section.level
        if key not in self._peers_of:
            book, level = key
            if level is None:
                peers = [row for row in self._targets.rows if row.book == book]
            else:
                sections = self._targets.sections.values()
                peers = [s for s in sections if s.book == book and s.key and s.section.level <= level]
            position = {peer: index for index, peer in enumerate(peers)}
            self._peers_of[key] = peers, {peer.key: position[peer] for peer in reversed(peers)}, position
        return self._peers_of[key]
