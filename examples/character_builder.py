"""Build a character from a rules pack and nothing else.

terhia-lint compile sources
python examples/character_builder.py build Hexblade 5 --shield --talent "Long Stride"
"""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from terhia_lint.api import InputError, Pack, Record, open_pack


def named(pack: Pack, kind: str, name: str) -> Record:
    records = {record["name"].lower(): record for record in pack.entities(kind)}
    if name.lower() not in records:
        raise SystemExit(f"{name} is not one of the {kind.replace('_', ' ')}: {', '.join(records)}")
    return records[name.lower()]


@dataclass
class Character:
    """Every choice that is left out is made by taking the first that the pack lists."""

    pack: Pack
    kind: Record  # its class
    level: Record
    scores: dict[str, int] = field(default_factory=dict)  # by attribute id
    armor: Record | None = None
    shield: bool = False
    talents: list[Record] = field(default_factory=list)
    marks: int = 0
    prefers: str = ""  # the formula to raise, where a bonus offers a choice
    gear: list[Record] = field(default_factory=list)  # intrinsics, or anything else with modifiers

    def __post_init__(self) -> None:
        self.rank = self.pack[self.level["rank"]]
        self.levels = [one for one in self.pack.entities("levels") if one["level"] <= self.level["level"]]
        self.marks = max(self.marks, self.rank["marks_floor"])
        self.scores = self.scores or self._default_scores()
        self.armor = self.armor or self.pack[self.kind["heaviest_armor"]]
        self.weapon = self.own("weapons")[0]
        self.cores = [form for form in self.own("core_forms") if form["rank"] in self._granted("core_form")]
        self.abilities = self._picks()
        allowed = [
            t for t in self.pack.entities("talents") if t["minimum_rank"] in (None, *self._granted("rank"))
        ]
        slots = sum(self._granted("talents"))
        if len(self.talents) > slots or any(talent not in allowed for talent in self.talents):
            raise SystemExit(f"{self.level['name']} allows {slots} of: {names(allowed)}")
        if self.shield and self.kind["shield"] is None:
            raise SystemExit(f"{self.kind['name']} carries no shield")
        self.talents = [*self.talents, *(talent for talent in allowed if talent not in self.talents)][:slots]

    def own(self, kind: str) -> list[Record]:
        return [r for r in self.pack.entities(kind) if self.kind["id"] in r.get("classes", [r.get("class")])]

    def _granted(self, what: str) -> list:
        return [level[what] for level in self.levels]

    def _default_scores(self) -> dict[str, int]:
        [rules] = self.pack.entities("creation_rules")
        order = sorted(rules["attributes"], key=lambda attribute: attribute != self.kind["key"])
        scores = dict(zip(order, rules["array"], strict=True))
        step = rules["increases"][0]
        for level in self.levels:
            cap = self.pack[level["rank"]]["attribute_cap"]
            room = [attribute for attribute in order if scores[attribute] + step["amount"] <= cap]
            for attribute in room[: step["attributes"] * level["attribute_increases"]]:
                scores[attribute] += step["amount"]
        return scores

    def _picks(self) -> list[Record]:
        held: list[Record] = []
        for pick in (p for picks in self._granted("picks") for p in picks if p["type"] == self.kind["type"]):
            ids = {ability["id"] for ability in held}
            pool = [a for a in self.own("abilities") if a["rank"] == pick["rank"] and a["id"] not in ids]
            held += [ability for ability in pool if ids >= set(ability["requires"])][: pick["count"]]
        return held

    @property
    def inputs(self) -> dict:
        """What the pack's formulas ask for."""
        chosen = {"class": self.kind["id"], "level": self.level["id"], "armor": self.armor["id"]}
        return {**chosen, "shield": self.shield, **self.scores}

    def modifiers(self) -> Iterator[Record]:
        stages = [stage for stage in self.pack.entities("mark_stages") if stage["marks"] <= self.marks]
        for record in (self.kind, *self.talents, *stages, *self.gear):
            choices = [modifier for modifier in record["modifiers"] if modifier["choice"]]
            yield from sorted(choices, key=lambda modifier: modifier["formula"] != self.prefers)[:1]
            yield from (modifier for modifier in record["modifiers"] if not modifier["choice"])

    def value(self, formula: str, more: Iterable[Record] = ()) -> int:
        total = self.pack.evaluate(formula, self.inputs)
        for modifier in (one for one in (*self.modifiers(), *more) if one["formula"] == formula):
            times = self.level["level"] if modifier["how"] == "add_per_level" else 1
            total = modifier["amount"] if modifier["how"] == "set" else total + times * modifier["amount"]
        return total

    def sheet(self) -> dict[str, int]:
        formulas = [formula for formula in self.pack.entities("formulas") if not formula["parameters"]]
        values = {formula["name"]: self.value(formula["id"]) for formula in formulas}
        return {**values, "Tempo": self.level["tempo"], "Marks": self.marks}


def names(records: Iterable[Record]) -> str:
    return ", ".join(record["name"] for record in records) or "none"


def character_arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("pack", help="rules-pack.json, or its folder")
    parser.add_argument("kind", metavar="class")
    parser.add_argument("level", type=int)
    parser.add_argument("--armor", help="by default, the heaviest that the class allows")
    parser.add_argument("--shield", action="store_true")
    parser.add_argument("--talent", action="append", default=[])
    parser.add_argument("--marks", type=int, default=0)
    return parser


def character_from(arguments: argparse.Namespace) -> Character:
    pack = open_pack(arguments.pack)
    if not pack.data["entities"].get("creation_rules"):
        raise SystemExit("This pack has no rules for making a character. Compile the Player's Guide again.")
    return Character(
        pack,
        named(pack, "classes", arguments.kind),
        named(pack, "levels", f"Level {arguments.level}"),
        armor=named(pack, "armors", arguments.armor) if arguments.armor else None,
        shield=arguments.shield,
        talents=[named(pack, "talents", name) for name in arguments.talent],
        marks=arguments.marks,
    )


def main() -> None:
    try:
        hero = character_from(character_arguments("Build a character.").parse_args())
        sheet = hero.sheet()
    except InputError as error:
        raise SystemExit(str(error)) from None
    print(f"{hero.kind['name']}, {hero.level['name']} ({hero.rank['name']})")
    print(", ".join(f"{hero.pack[attribute]['name']} {score}" for attribute, score in hero.scores.items()))
    print(", ".join(f"{name} {value}" for name, value in sheet.items()))
    print(f"Weapon: {hero.weapon['name']}. Armor: {hero.armor['name']}. Talents: {names(hero.talents)}")
    print(f"Core: {names(hero.cores)}")
    print(f"Abilities: {names(hero.abilities)}")


if __name__ == "__main__":
    main()
