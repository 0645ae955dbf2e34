"""An invented game with a design target. `{90 => 120}` is an edit, as in the rule cases."""

CONFIG = """\
[tables.forts]
members = "fort"
columns = { Walls = "walls" }

[quantities.walls]
by = ["fort"]
phrases = ["<fort> # / _ ="]

[quantities.ram_die]
decided = "Rams"
phrases = ["rolls d#"]

[quantities.blows]
decided = "Rams"
phrases = ["# blows"]

[quantities.siege_days]
name = "Days of a siege"
by = ["fort"]
formula = "walls / (blows * ram_die)"
phrases = ["<fort> _ / _ = #"]

[targets.siege]
formula = "siege_days"
stated = "Checks"
says = "siege lasts"
"""
RULES = """\
# Sieges

## Forts

| Fort | Walls |
|:--|:-:|
| Tower | TOWER |
| Keep | KEEP |

## Rams

A ram rolls 2d4, and lands 3 blows a day.

## Checks

| Check | Result | Verdict |
|:--|:--|:--|
| A siege lasts BAND days | RESULT | VERDICT |
"""
USUAL = {
    "tower": "75",
    "keep": "90",
    "band": "4–6",
    "result": "Tower 75 / 15 = 5; Keep 90 / 15 = 6",
    "verdict": "✓, and within 2 of each other",
}


def sieges(config=CONFIG, **parts):
    rules = RULES
    for name, text in (USUAL | parts).items():
        rules = rules.replace(name.upper(), text)
    return {"rules.md": rules, "terhia-lint.toml": config}
