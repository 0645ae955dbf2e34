"""List the encounters that fill a budget, from a rules pack and nothing else.

terhia-lint compile sources
python examples/encounter_builder.py build Adept Hard
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from terhia_lint.api import InputError, Pack, Record, open_pack


def named(pack: Pack, kind: str, name: str) -> Record:
    records = {record["name"].lower(): record for record in pack.entities(kind)}
    if name.lower() not in records:
        raise SystemExit(f"{name} is not one of the {kind.replace('_', ' ')}: {', '.join(records)}")
    return records[name.lower()]


def encounters(blocks: list[Record], points: int) -> Iterator[list[Record]]:
    """Every choice of blocks that costs exactly `points`."""
    if points == 0:
        yield []
    for index, block in enumerate(blocks):
        if block["threat_points"] <= points:
            for rest in encounters(blocks[index:], points - block["threat_points"]):
                yield [block, *rest]


def describe(block: Record, count: int) -> str:
    stats = ", ".join(f"{stat.title()} {block[stat]}" for stat in ("vigor", "guard", "ward") if block[stat])
    doubts = "".join(f" [the checker disputes {dispute['found']}]" for dispute in block["disputed"])
    place = "{book} line {line}".format_map(block["source"])
    return f"  {count} × {block['name']}: {stats}{doubts} ({place})"


def main() -> None:
    parser = argparse.ArgumentParser(description="List the encounters that fill a budget.")
    parser.add_argument("pack", help="rules-pack.json, or its folder")
    parser.add_argument("tier", help="the party's tier")
    parser.add_argument("difficulty", help="such as Easy or Hard")
    parser.add_argument("--count", type=int, default=3, help="how many to list")
    arguments = parser.parse_args()
    try:
        pack = open_pack(arguments.pack)
    except InputError as error:
        raise SystemExit(str(error)) from None

    tier = named(pack, "tiers", arguments.tier)
    points = named(pack, "encounter_budgets", arguments.difficulty)["threat_points"]
    blocks = [b for b in pack.entities("stat_blocks") if b["tier"] == tier["id"] and b["threat_points"]]
    blocks.sort(key=lambda block: -block["threat_points"])
    for number, encounter in enumerate(islice(encounters(blocks, points), arguments.count), 1):
        print(f"Encounter {number}: {points} Threat Points")
        for block_id, count in Counter(block["id"] for block in encounter).items():
            print(describe(pack[block_id], count))


if __name__ == "__main__":
    main()
