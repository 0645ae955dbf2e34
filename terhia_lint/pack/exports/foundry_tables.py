"""The tables of a pack that can be rolled on, with the totals that each row stands for."""

from collections.abc import Iterator

from terhia_lint.language.dice import read_dice
from terhia_lint.language.faces import read_faces
from terhia_lint.pack.records import Record


def rollable(pack: Record) -> Iterator[Record]:
    """A game's own roll tables or, where it has no readers, every table that stands under a die."""
    if own := [table for table in pack["entities"].get("roll_tables", ()) if table.get("die")]:
        yield from own
        return
    titles = {section["id"]: section["title"] for section in pack["sections"]}
    for table in pack["tables"]:
        if die := read_dice(next(iter(table["columns"]), "")):
            rows = [row["cells"] for row in table["rows"] if row["cells"]]
            faces = read_faces([cells[0] for cells in rows], die)
            yield {
                "id": table["id"],
                "name": titles.get(table["section"]) or table["columns"][0],
                "die": {"count": die.number, "sides": die.sides, "modifier": die.modifier},
                "results": [
                    {"roll": roll and {"min": roll[0], "max": roll[1]}, "text": "\n".join(cells[1:])}
                    for roll, cells in zip(faces, rows, strict=True)
                ],
            }
