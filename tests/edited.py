"""Books written with their edits in line: `{120 => 140}` said 120 in the earlier edition."""

import re

from support import load, write_files

from terhia_lint.rulebook import Edition, Rulebook

EDIT = re.compile(r"\{([^{}]*?) => ([^{}]*?)\}")


def load_editions(folder, before, after):
    """Each maps file names to text. A book that is the same in both is one object, as when it is loaded."""
    earlier = load(write_files(folder, before)).books
    for book in earlier:
        book.file.unlink()
    rulebook = load(write_files(folder, after))
    same = {(book.name, *book.document.lines): book for book in rulebook.books}
    books = [same.get((book.name, *book.document.lines), book) for book in earlier]
    return Rulebook(rulebook.books, rulebook.profile, Edition("HEAD", books))


def load_edited(folder, files):
    before, after = ({name: EDIT.sub(side, text) for name, text in files.items()} for side in (r"\1", r"\2"))
    return load(write_files(folder, files)) if before == after else load_editions(folder, before, after)
