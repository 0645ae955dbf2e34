"""What each sign counts for. A sum above 0 makes a number a copy.

The points were fitted to model-labelled edits and rounded; docs/editions.md has the method.
"""

from collections.abc import Mapping

POINTS = {
    "best word": 3.5,
    "next words": 2.2,
    "likeness": 1.5,
    "telling word": 1.0,
    "telling words": 0.7,
    "measure named": 0.7,
    "measures clash": -0.5,
    "other tag": -0.4,
    "other measure": -0.8,
    "other label": -0.1,
    "other member": -5.3,
    "title named": 1.3,
    "row unnamed": -1.0,
    "step unnamed": -0.2,
    "run": 0.4,
    "same ladder": 1.8,
    "other ladder": -2.2,
    "other range": -2.5,
    "other form": -1.4,
    "other percent": -0.6,
    "other dice": -1.2,
    "how often": -1.1,
    "article": -2.0,  # set by judgement
    "other style": -1.5,
    "same sentence": -4.4,
    "same passage": -1.8,
    "parallel": -0.9,
    "cited": 1.1,
    "own label": -0.6,
    "bare cell": -0.7,
    "in other entry": -0.9,
    "own title": -0.6,
    "entry unnamed": -2.3,
    "entry's own": -1.5,
    "common value": -0.8,
}
START = 2.0
# For a figure that is one step from the value, by the kind of step.
STEP_POINTS = {
    "cued": -2.6,
    "bonus": -2.6,  # set by judgement
    "product": -5.0,
    "sum": -5.2,
    "bare": -6.3,
    "points as a copy": 0.8,
    "size": 1.1,
    "crowded": -1.3,
    "bare cell": -2.7,
    "same sentence": 1.7,
    "same passage": 2.0,
}


def points(signs: Mapping[str, float], table: Mapping[str, float] = POINTS) -> float:
    return sum(table[sign] * strength for sign, strength in signs.items())
