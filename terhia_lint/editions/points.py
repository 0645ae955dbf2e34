"""What each sign counts for. A sum above 0 makes a number a copy.

The points were fitted to model-labelled edits and rounded; docs/editions.md has the method.
"""

from collections.abc import Mapping

POINTS = {
    "best word": 2.9,
    "item given": 2.4,
    "rare word": 2.1,
    "label given": 1.7,
    "telling words": 1.7,
    "cited": 1.6,
    "holder named": 1.5,
    "likeness": 1.5,
    "said before": 1.5,
    "same ladder": 1.5,
    "own words there": 1.4,
    "sign dropped": 1.0,
    "title named": 0.9,
    "phrase explained": 0.9,
    "run": 0.8,
    "same key": 0.7,
    "one counts": 0.7,
    "name shared": 0.7,
    "measure named": 0.6,
    "same passage": 0.0,  # it counts only for a step
    "common value": -0.3,
    "in other entry": -0.5,
    "own name lacking": -0.7,
    "owner unnamed": -0.7,
    "other percent": -0.7,
    "no range": -0.7,
    "measures clash": -0.7,
    "own title": -0.8,
    "units clash": -0.8,
    "other numbers": -1.0,
    "other name": -1.1,
    "heading": -1.3,
    "other key": -1.3,
    "bare cell": -1.4,
    "how often": -1.6,
    "holders clash": -1.6,
    "row unnamed there": -1.7,  # set by judgement
    "article": -1.8,
    "other dice": -2.1,
    "other style": -2.2,
    "parallel": -2.2,
    "other form": -2.3,
    "entry unnamed": -2.5,
    "other ladder": -2.5,
    "other range": -2.7,
    "stock sentence": -2.8,
    "same sentence": -4.4,
    "other member": -5.4,
}
START = -0.2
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
