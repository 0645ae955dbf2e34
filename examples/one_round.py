"""Play one round between a character and an enemy, from a rules pack and nothing else.

terhia-lint compile sources
python examples/one_round.py build Elementalist 7 "Master Brute" --seed 3

There is no map, so everyone is in range. What the pack leaves in words is printed for the GM.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from character_builder import Character, character_arguments, character_from

from terhia_lint.api import InputError, Pack, Record


@dataclass
class Enemy:
    """A stat block or a beast."""

    record: Record
    vigor: int
    defenses: dict[str, int]
    role: str
    attack: Record  # its bonus, count and terms
    resists: list[str]
    hexes: dict[str, int] = field(default_factory=dict)  # id → stacks


def enemy_named(pack: Pack, name: str) -> Enemy:
    records = [*pack.entities("stat_blocks"), *pack.entities("beasts")]
    fit = [record for record in records if record["guard"] and not record["unread"]]
    record = next((one for one in fit if name.lower() in one["name"].lower()), None)
    if record is None:
        raise SystemExit(f"{name} is not one of: {'; '.join(one['name'] for one in fit)}")
    defenses = {"Guard": record["guard"], "Ward": record["ward"] or record["boss_line_ward"]}
    if "attacks" in record:
        resists = [resistance["kind"] for resistance in record["resistances"]]
        return Enemy(record, record["vigor"], defenses, "roles/boss", record["attacks"][0], resists)
    terms = [{"of": "flat", "count": record["attack"]["damage"]}]
    attack = {"bonus": record["attack_bonus"], "count": record["attack"]["count"], "terms": terms}
    return Enemy(record, record["vigor"], defenses, record["role"], attack, [])


class Round:
    def __init__(self, hero: Character, enemy: Enemy, dice: Random) -> None:
        self.pack, self.hero, self.enemy, self.dice = hero.pack, hero, enemy, dice
        [self.rules] = self.pack.entities("combat_rules")
        self.vigor, self.strain = hero.value("formulas/vigor"), hero.value("formulas/strain")
        self.boons: list[Record] = []  # their modifiers
        steps = self.pack["standard_actions/strike"]["by_rank"]
        self.strike = next(step for step in steps if step["rank"] == hero.rank["id"])

    def play(self) -> Iterator[str]:
        used: list[Record] = []
        for _ in range(self.hero.level["tempo"]):
            if self.enemy.vigor > 0:
                used.append(ability := self.choose(used))
                yield from self.use(ability)
        yield from self.enemy_turn()
        yield f"{self.hero.kind['name']}: Vigor {self.vigor}, Strain {self.strain}."
        yield f"{self.enemy.record['name']}: Vigor {max(self.enemy.vigor, 0)}."

    def choose(self, used: list[Record]) -> Record:
        """The last-learned Action that deals damage and can be paid for. One that costs is used once."""
        actions = [
            ability
            for ability in (*self.hero.cores, *self.hero.abilities)
            if ability["action"] == "action" and not (ability["strain"] and ability in used)
            if all(
                cost["resource"] == "Strain" and cost["amount"] <= self.strain for cost in ability["costs"]
            )
        ]
        harmful = [
            a for a in actions if any(e["kind"] == "damage" and not e["condition"] for e in a["effects"])
        ]
        return (harmful or actions or [{"name": "nothing", "strain": 0, "effects": [], "defense": None}])[-1]

    def roll(self, count: int, sides: int) -> int:
        return sum(self.dice.randint(1, sides) for _ in range(count))

    def attack(self, bonus: int, defense: int) -> tuple[bool, int]:
        die = self.pack["formulas/attack"]["die"]
        face = self.roll(die["count"], die["sides"])
        hits = face == self.rules["always_hits"] or face + bonus >= defense
        return hits and face != self.rules["always_misses"], face

    def amount(self, terms: list[Record], rate: int = 1) -> int:
        """A critical multiplies the dice, and nothing else."""
        sides = {
            "rank_die": self.hero.rank["rank_die"]["sides"],
            "weapon_die": self.hero.weapon["die"]["sides"],
        }
        each = {"flat": 1, "key": self.hero.value("formulas/key")}
        total = 0
        for term in terms:
            if term["of"] == "strike":
                total += self.amount(self.strike["terms"], rate)
            elif faces := term.get("sides") or sides.get(term["of"]):
                total += self.roll(term["count"] * rate, faces)
            else:
                total += term["count"] * each.get(term["of"], 0)  # no resource has built up yet
        return total

    def defense(self, name: str) -> int:
        changes = [
            stacks * modifier["amount"]
            for hex_id, stacks in self.enemy.hexes.items()
            for modifier in self.pack[hex_id]["modifiers_per_stack"]
            if self.pack[modifier["formula"]]["name"] == name
        ]
        return self.enemy.defenses[name] + sum(changes)

    def use(self, ability: Record) -> Iterator[str]:
        self.strain -= ability["strain"] or 0
        effects = [e for e in ability["effects"] if e.get("rank") in (None, self.hero.rank["id"])]
        option = next((effect["option"] for effect in effects if effect["option"]), None)
        effects = [effect for effect in effects if effect["option"] in (None, option)]
        yield f"{self.hero.kind['name']} uses {ability['name']}" + (f" ({option})." if option else ".")
        plain = [effect for effect in effects if effect["kind"] != "other" and not effect["condition"]]
        rolled = [effect for effect in plain if effect["on"]]
        for _ in range(max((effect.get("times", 1) for effect in rolled), default=0)):
            name, bonus = ability["defense"] or "Guard", self.hero.value("formulas/attack", self.boons)
            hits, face = self.attack(bonus, defense := self.defense(name))
            critical = hits and face >= self.hero.value("formulas/crit-chance")
            yield f"  {face} + {bonus} against {name} {defense}: {'hit' if hits else 'miss'}{'!' * critical}"
            if hits or self.enemy.role not in self.rules["spared_on_a_miss"]:
                rate = self.hero.value("formulas/crit-rate") if critical else 1
                yield from (self.apply(e, ability, rate) for e in rolled if (e["on"] == "hit") == hits)
        yield from (self.apply(effect, ability, 1) for effect in plain if not effect["on"])
        yield from dict.fromkeys(f"  For the GM: {e['text']}" for e in effects if e not in plain)

    def hurt(self, amount: float, kind: str | None) -> str:
        dealt = int(amount * (self.rules["resistance_share"] if kind in self.enemy.resists else 1))
        self.enemy.vigor -= dealt
        return f"{dealt} {kind} damage"

    def apply(self, effect: Record, ability: Record, rate: int) -> str:
        if effect["kind"] == "damage":
            kind = (
                effect["option"] if effect["option"] in effect["kinds"] else next(iter(effect["kinds"]), None)
            )
            amount = self.amount(effect["terms"], rate) * (effect["share"] or 1)
            return "  " + self.hurt(amount, kind or self.hero.weapon["damage_kinds"][0])
        if effect["kind"] == "heal":
            most = self.hero.value("formulas/vigor")
            amount = self.amount(effect["terms"]) + int(most * (effect["share"] or 0))
            self.vigor = min(most, self.vigor + amount)
            return f"  Restores {amount} Vigor"
        if effect["kind"] == "boon":
            self.boons += self.pack[effect["boon"]]["modifiers"]
            return f"  {self.pack[effect['boon']]['name']}"
        if effect["kind"] == "hex" and effect["recipient"] == "target":
            return self.inflict(self.pack[effect["hex"]], effect, ability, rate > 1)
        return f"  For the GM: {effect['text']}"

    def inflict(self, record: Record, effect: Record, ability: Record, critical: bool) -> str:
        caps = [cap["stacks"] for cap in record["maximum_stacks_by_role"] if cap["role"] == self.enemy.role]
        stacks = self.enemy.hexes.get(record["id"], 0) + (effect["stacks"] or 0)
        stacks += (self.rules["critical_stacks"] or 0) if critical and effect["stacks"] else 0
        self.enemy.hexes[record["id"]] = stacks = min([stacks, record["maximum_stacks"] or stacks, *caps])
        rounds = effect["rounds"] or (record["default_rounds"] or {}).get(ability["action"])
        return f"  {record['name']}" + (f" {stacks}" if stacks else f", rounds: {rounds}" if rounds else "")

    def enemy_turn(self) -> Iterator[str]:
        enemy, name = self.enemy, self.enemy.record["name"]
        for record, stacks in [(self.pack[hex_id], stacks) for hex_id, stacks in enemy.hexes.items()]:
            if stacks and record["damage"]:
                dealt = self.hurt(stacks * record["damage"], record["damage_kind"] or record["name"])
                yield f"{record['name']}: {dealt}."
                enemy.hexes[record["id"]] -= record["decay"] or 0
        if enemy.vigor <= 0 or any("action" in self.pack[hex_id]["denies"] for hex_id in enemy.hexes):
            yield f"{name} cannot act."
            return
        guard = self.hero.value("formulas/guard", self.boons)
        for _ in range((enemy.record["tempo"] or 1) * enemy.attack["count"]):
            hits, face = self.attack(enemy.attack["bonus"], guard)
            dealt = self.amount(enemy.attack["terms"]) if hits else 0
            self.vigor = max(self.vigor - dealt, 0)
            yield f"{name}: {face} + {enemy.attack['bonus']} against Guard {guard}: {dealt} damage."


def main() -> None:
    parser = character_arguments("Play one round of combat. The character acts first.")
    parser.add_argument("enemy", help="the name of a stat block or a beast, or part of it")
    parser.add_argument("--seed", type=int, help="for the dice")
    arguments = parser.parse_args()
    try:
        hero = character_from(arguments)
        print(*Round(hero, enemy_named(hero.pack, arguments.enemy), Random(arguments.seed)).play(), sep="\n")
    except InputError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
