"""Compares a pack's effects with labels: `python tests/pack/effect_labels.py BOOKS [LABELS]`."""

import sys
import tomllib
from pathlib import Path

from terhia_lint import api

LABELS = Path(__file__).with_name("effect-labels.toml")
ASPECTS = ("damage", "heal", "hexes", "rounds")


def amount(effect):
    times = f"{effect['times']} × " if effect.get("times", 1) > 1 else ""
    terms = ", ".join(f"{term['count']} {term['of']}" for term in effect["terms"])
    kinds = f": {' '.join(effect['kinds'])}" if effect.get("kinds") else ""
    pool = " to cohesion" * (effect["pool"] != "vigor")
    return f"{'+' * effect.get('extra', False)}{times}{terms}{kinds}{pool}"


def as_labels(effects):
    def of(kind):
        return [effect for effect in effects if effect["kind"] == kind and effect["on"] != "miss"]

    return {
        "damage": set(map(amount, of("damage"))),
        "heal": set(map(amount, of("heal"))),
        "hexes": {
            f"{e['hex'].partition('/')[2]} {e['stacks'] or '-'} {e['rounds'] or '-'}" for e in of("hex")
        },
        "rounds": {e["duration"]["rounds"] for e in effects if e["duration"]} - {None},
    }


def disagreements(pack, file=LABELS):
    for name, labels in tomllib.loads(file.read_text("utf-8")).items():
        read = as_labels(pack[f"abilities/{name}"]["effects"])
        for aspect in ASPECTS:
            if read[aspect] != set(labels.get(aspect, ())):
                yield name, aspect, sorted(read[aspect]), labels.get(aspect, [])


if __name__ == "__main__":
    for line in disagreements(api.compile_pack(api.load_books(sys.argv[1])), *map(Path, sys.argv[2:])):
        print("{}: {} is read as {}, and labelled {}".format(*line))
