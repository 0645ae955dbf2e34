"""What a stated count was taken of, so that a finding can link to it."""

import ast

from terhia_lint.claims.records import Reading
from terhia_lint.document.text import Text
from terhia_lint.model.building import Model


def counted(reading: Reading, model: Model) -> list[Text]:
    """Each entry, or else the heading or table that holds the things counted."""
    if reading.method != "count" or not reading.facts:
        return []
    fact = reading.facts[0]
    quantity = model.facts.quantities.get(fact.quantity)
    call = quantity.formulas[0].tree if quantity and quantity.formulas else None
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
        return []
    words = [str(each.value) if isinstance(each, ast.Constant) else ast.unparse(each) for each in call.args]
    if call.func.id == "listed":
        return [section.heading for section in model.passage_index.sections(words[0]) if section.heading]
    if call.func.id == "count":
        tables = (found for found in model.tables.found if found.spec.members == words[0])
        return next(([row.label for row in found.rows] for found in tables), [])
    return model.facts.counting.entries(words, fact.scope)
