"""Saying so when a figure agrees with a value that it does not equal."""

from terhia_lint.claims.records import Reading
from terhia_lint.language.numbers import decimal
from terhia_lint.model.figures import stands_for

_RESTATING = ("citation", "restatement", "pattern")  # other readers' peers are inputs, not the same number


def rounding(reading: Reading) -> str:
    """Nothing where the figure is exact, or agrees in another way, such as by lying in a range."""
    figure, facts = reading.figure, reading.facts
    values = [each.value for each in facts] or [
        p.value for p in reading.peers if reading.method in _RESTATING
    ]
    if reading.state != "agrees" or len(values) != 1 or figure.value == values[0]:
        return ""
    exact = decimal(values[0], min(figure.places, 2) + 2).rstrip("0").rstrip(".")
    exact += "%" * figure.written.endswith("%")
    strict = figure._replace(about=False)
    if stands_for(strict, values[0]):
        average = f", which averages {decimal(figure.value)}," * bool(figure.dice)
        return f"only by rounding: {figure.written}{average} stands for {exact}"
    if facts and stands_for(strict, values[0], facts[0].rounded):
        return f"only by rounding on the way: from unrounded inputs it is {exact}"
    if figure.about and stands_for(figure, values[0]):
        return f"only roughly: about {figure.written} stands for {exact}"
    return ""
