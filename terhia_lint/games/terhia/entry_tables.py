"""The columns that the entry readers take. A key that the profile's `[tables]` has too is that table."""

from terhia_lint.model.tables.records import TableShape
from terhia_lint.profile.records import TableSpec


def _own(
    book: str, heading: str, known_by: tuple[str, ...], *reads: str, in_parts: bool = False
) -> TableShape:
    return TableShape(TableSpec(book=book, heading=heading), known_by, reads, in_parts)


TABLES = {
    "ranks": TableShape(known_by=("Rank", "Levels")),
    "classes": TableShape(known_by=("Class", "School"), reads=("Damage kind", "Role tags")),
    "weapons": TableShape(known_by=("Weapon", "Die"), reads=("Class", "Damage kind", "Notes")),
    "damage-over-time": TableShape(known_by=("Hex", "Damage"), reads=("Removed by",)),
    "tiers": TableShape(known_by=("Tier", "Vigor", "Guard"), reads=("Tempo",)),
    "roles": TableShape(known_by=("Role", "Vigor", "Damage"), reads=("note",)),
    "threat-points": TableShape(known_by=("Block", "TP")),
    "drills": TableShape(known_by=("Drill", "Cohesion", "Guard")),
    "catalogue": TableShape(known_by=("Attribute", "Novice", "Adept")),
    "slots": TableShape(known_by=("Slot", "Novice", "Adept")),
    "levels": _own("PG", "level table", ("Level", "Gains")),
    "talents": _own("PG", "talents", ("Talent", "Effect")),
    "boons": _own("PG", "boons", ("Boon", "Effect")),
    "hexes": _own("PG", "hexes", ("Hex", "Effect"), in_parts=True),
    "joins": _own("PG", "joins", ("Join", "Requires"), "Schools", "Picks needed", "from level", "Effect"),
    "properties": _own("PG", "Warlock", ("Property", "Rank", "Effect"), in_parts=True),
    "stat-blocks": _own(
        "GMG",
        "stat blocks",
        ("Role", "Vigor", "Attacks"),
        *("Example", "Guard / Ward", "Speed", "Abilities", "Reads as"),
        in_parts=True,
    ),
    "ambient-hazards": _own("GMG", "travel", ("Cell", "Effect")),
    "homelands": _own(
        "CF",
        "reference table",
        ("Homeland", "Culture"),
        "Charter",
        "Biomes",
        "Settlements",
        "Coin",
        "Magnitude",
    ),
    "factions": _own("CF", "matrix", ("Faction", "Ethos"), "Institution", "Function", "Track"),
    "prices": _own("CF", "prices", ("Item", "Price"), "Source"),
}
SELF_CHECKED = ("PG",)  # the books that `entities.contradictions` reads
