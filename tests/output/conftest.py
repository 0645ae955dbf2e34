import pytest
from support import write_files

BOOK = """\
# Ferry

## 1. Boats

| Boat | Seats |
|:--|--:|
| Skiff | 2 |
| Barge | 6 |

## 2. Fares

The fare is 3.

## 3. Advice

A Skiff has 2 seats (§1). Bring 11 ropes.

A Barge earns 20 coins.

Formerly the fare was 9.
"""
CONFIG = """\
[tables.boats]
members = "boat"
columns = { Seats = "seats" }

[quantities.seats]
name = "Seats"
by = ["boat"]
phrases = ["# seats"]

[quantities.fare]
name = "Fare"
decided = "Fares"
phrases = ["fare #"]

[quantities.takings]
name = "Takings"
by = ["boat"]
formula = "seats * fare"
phrases = ["earns # coins"]
"""


@pytest.fixture
def ferry(tmp_path):
    """A small game with one wrong number, on line 18. What is added to it starts on line 22."""
    return lambda more="": write_files(tmp_path, {"rules.md": f"{BOOK}\n{more}", "terhia-lint.toml": CONFIG})
