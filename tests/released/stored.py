"""What release 8b190b0 wrote, and the books that it wrote it about. Never edit or regenerate these files.

They stand for what users have stored and built on. If a test here fails, mend the code. A later release that
promises more gets files of its own.

    books/sample/        sources/ as released, with the configuration that `init` wrote there
    books/kilns/         a game full of faults, whose configuration uses every key of the released schema
    baselines/           `check --write-baseline` on each of EDITIONS
    packs/               `compile` on each, gzipped
    schemas/             the released schemas without their descriptions, gzipped
    quantities.json.gz   the built-in profile's quantities, and the ids of the facts in the real books' pack
    surface.json.gz      what the functions of surface.py returned when the release was the one imported
"""

import gzip
import json
import shutil
from pathlib import Path

HERE = Path(__file__).parent
EDITIONS = ("sample", "rebalanced", "kilns")
# The sample after edits that leave stale copies of many kinds behind.
_REBALANCE = {
    "Terhia-Heroes-Game-Masters-Guide.md": [
        ("48 / 120 / **380**", "52 / 120 / **400**"),
        ("| Adept | 15 / 14 | +6 |", "| Adept | 15 / 13 | +7 |"),
        ("| Squad | 12 | 3×4 |", "| Squad | 15 | 3×5 |"),
        ("### 2.3 Encounter budget", "### 2.6 Encounter budget"),
    ],
    "Terhia-Heroes-Players-Guide.md": [
        ("| 4–6 | +3 | d6 | 8 |", "| 4–6 | +3 | d8 | 9 |"),
        ("- **Tailwind** ·", "- **Fair Wind** ·"),
        ("| open |\n| H2", "| ruled (R2) |\n| H2"),
    ],
}


def lay_out(edition, folder):
    """Fill `folder` with an edition's books, its configuration and its baseline."""
    shutil.copytree(HERE / "books" / edition.replace("rebalanced", "sample"), folder, dirs_exist_ok=True)
    for name, edits in _REBALANCE.items() if edition == "rebalanced" else ():
        text = (folder / name).read_text("utf-8")
        for old, new in edits:
            text = text.replace(old, new)
        (folder / name).write_bytes(text.encode())
    shutil.copy(HERE / "baselines" / f"{edition}.json", baseline_in(folder, edition))
    return folder


def baseline_in(folder, edition):
    return folder / ("accepted.json" if edition == "kilns" else "terhia-lint.baseline.json")


def unzipped(name):
    return gzip.decompress((HERE / f"{name}.json.gz").read_bytes())


def stored(name):
    return json.loads(unzipped(name))


def pack_file(edition, folder):
    file = folder / f"{edition}.json"
    file.write_bytes(unzipped(f"packs/{edition}"))
    return file
