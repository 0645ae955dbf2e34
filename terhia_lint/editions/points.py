"""What each sign counts for. A sum above 0 makes a number a copy.

The points were fitted to model-labelled edits and rounded; docs/editions.md has the method.
"""

from collections.abc import Mapping

POINTS = {
    "best word": 4.2,
    "next words": 2.7,
    "likeness": 2.0,
    "phrases": 0.1,
    "same measure": 0.1,
    "measure named": 1.7,
    "other measure": -0.5,
    "foreign words": 0.1,
    "row unnamed": -1.3,
    "other row": 0.4,
    "column unnamed": 0.9,
    "other column": -1.1,
    "step unnamed": -0.2,
    "other step": 0.3,
    "same member": -0.1,
    "other member": -3.4,
    "no member": -0.7,
    "own member": -0.4,
    "title named": 3.0,
    "run": 0.5,
    "same ladder": 1.9,
    "other ladder": -2.0,
    "other range": -2.7,
    "companions": -0.2,
    "row figures": -0.9,
    "same marked form": 0.2,
    "other form": -1.8,
    "other percent": -0.2,
    "in words": -0.2,
    "loose": -1.2,
    "one": -0.1,
    "same sentence": -4.4,
    "same passage": -1.6,
    "same section": 0.4,
    "parallel": -2.8,
    "cited": 1.0,
    "own label": -1.1,
    "bare cell": -1.3,
    "outside entry": -0.6,
    "common value": -0.6,
}
START = -0.9


def points(signs: Mapping[str, float]) -> float:
    return sum(POINTS[sign] * strength for sign, strength in signs.items())
