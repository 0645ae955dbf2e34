"""The signs that another number is, or is not, about the same thing as a changed one.

Most run from 0 to 1. `points.py` says what each counts for.
"""

from fractions import Fraction
from math import log, sqrt

from terhia_lint.document.structure import Section
from terhia_lint.document.text import Text
from terhia_lint.editions.exclusions import names_entry
from terhia_lint.editions.labels import bare, lead_of, row_label
from terhia_lint.editions.numbers import Number
from terhia_lint.editions.subject import Name, Subject, series_of
from terhia_lint.editions.surroundings import Surroundings
from terhia_lint.editions.words import roots
from terhia_lint.references.records import Reference
from terhia_lint.rulebook import Rulebook

Signs = dict[str, float]

_VERY_COMMON = 600  # places that hold one value


def signs_of(subject: Subject, number: Number, telling: dict[str, float]) -> Signs:
    around = subject.reader.surroundings(number)
    return {
        **_wording(subject, around, telling),
        **_labels(subject, around),
        **_company(subject, number),
        **_shape(subject, around),
        **_place(subject, around),
    }


def commonness(subject: Subject, places: int) -> Signs:
    return {"common value": log(1 + min(places * subject.reader.vocabulary.scale, _VERY_COMMON))}


def cites(rulebook: Rulebook, text: Text, section: Section) -> bool:
    """Does the text, or its row, cite the section or the one that it is in?"""
    references = rulebook.references_in
    texts = text.row.cells if text.row else [text]
    return any(is_cited_in(reference, section) for each in texts for reference in references.get(each, ()))


def is_cited_in(reference: Reference, section: Section) -> bool:
    target = reference.target
    return target is not None and target.kind != "row" and target.section in (section, section.parent)


def _wording(subject: Subject, around: Surroundings, telling: dict[str, float]) -> Signs:
    rarity, own, words = subject.reader.vocabulary.rarity, subject.around, around.words
    shared = {word: subject.weights[word] * words[word] for word in words if word in subject.weights}
    best = sorted(shared.values(), reverse=True)
    norm = sqrt(sum((weight * rarity(word)) ** 2 for word, weight in words.items())) or 1
    # Two spells may both last 10 minutes. What makes one a copy is the word that the others lack.
    topic = sorted(
        (w * words.get(word, 0) for word, w in telling.items() if word not in own.measures), reverse=True
    )
    return {
        "best word": sum(best[:1]),
        "next words": sum(best[1:4]),
        "likeness": sum(weight * rarity(word) for word, weight in shared.items()) / norm / subject.norm,
        "telling word": sum(topic[:1]),
        "telling words": sum(topic[1:4]),
        "measure named": max((words.get(word, 0) for word in own.measures), default=0.5),
        "measures clash": bool(own.measures and around.measures and own.measures.isdisjoint(around.measures)),
        "other tag": 1 - own.words.get(around.tag, 0) if around.tag else 0,
        "other measure": 1 - max((own.words.get(word, 0) for word in around.measures), default=0.6),
    }


def _labels(subject: Subject, around: Surroundings) -> Signs:
    signs: Signs = {"other label": 0, "other member": 0, "title named": _strength(subject.title, around)}
    for kind, choice in subject.choices.items():
        own = _strength(choice.own, around)
        rival = max((_strength(name, around) for name in choice.rivals), default=0)
        signs[f"{kind} unnamed"] = 1 - own
        signs["other label"] = max(signs["other label"], rival - own)
    for family, (member, weight, runner_up) in subject.around.members.items():
        theirs, own = around.members.get(family), around.words.get(member, 0)
        if theirs and theirs.weight > own:
            clash = (weight - runner_up / 2) * (theirs.weight - 0.7 * own)
            signs["other member"] = max(signs["other member"], clash)
    return signs


def _strength(name: Name, around: Surroundings) -> float:
    """A part of a name goes far to naming it."""
    parts = [(share, around.words.get(word, 0)) for word, share in name.items()]
    whole = sum(share * weight for share, weight in parts)
    return max(whole, max((sqrt(share) * weight for share, weight in parts), default=0))


def _company(subject: Subject, number: Number) -> Signs:
    """The numbers that the two have beside them: in a ladder, a sentence, a row or a column."""
    run, is_same_ladder = 0, False
    for theirs, at in series_of(subject.reader, number):
        is_ladder = theirs[0].text is theirs[-1].text and theirs[0].bounds == theirs[-1].bounds
        for own, own_at in subject.series:
            after = _matching(theirs[at + 1 :], own[own_at + 1 :])
            before = _matching(theirs[:at][::-1], own[:own_at][::-1])
            # A run of small numbers is often chance.
            run = max(run, sum(2 if abs(value) > 4 else 1 for value in before + after))
            is_same_ladder |= is_ladder and len(before + after) + 1 == len(theirs) == len(own)
    return {
        "run": sqrt(run),
        "same ladder": is_same_ladder * min(len(number.steps), 3) / 3,
        "other ladder": len(number.steps) > 2 and not is_same_ladder,
        "other range": len(number.steps[number.step]) > 1 and not is_same_ladder,
    }


def _matching(theirs: list[Number], own: list[set[Fraction]]) -> list[Fraction]:
    found = []
    for number, values in zip(theirs, own, strict=False):
        if number.value not in values:
            break
        found.append(number.value)
    return found


def _shape(subject: Subject, around: Surroundings) -> Signs:
    number = around.number
    own, theirs = subject.old.figure, number.figure
    # `one` is mostly an article, unless it counts what the subject does.
    counts_the_same = not subject.around.measures.isdisjoint(around.measures)
    return {
        "article": number.style == "one" != subject.old.style and not counts_the_same,
        "other form": own.form != theirs.form and number.style == "figure",
        "other percent": (own.form == "percent") != (theirs.form == "percent"),
        "other dice": bool(own.dice) and subject.old.amount != number.amount,
        "how often": number.style == "times" != subject.old.style,
        "other style": number.style != subject.old.style,
    }


def _place(subject: Subject, around: Surroundings) -> Signs:
    own, text, known = subject.number.text, around.number.text, subject.around.words
    rulebook = subject.reader.rulebook
    starts = subject.number.figure.start, around.number.figure.start
    same_sentence = own is text and own.sentence(starts[0]) == own.sentence(starts[1])
    same_passage = own is text or (own.row is not None and own.row is text.row)
    is_listed = own.row is not None or (own.kind == "item" and bool(own.lead))
    label = row_label(text.row, text) if text.row else None
    name = roots(bare(label.folded if label else lead_of(text)))[:4] if text.kind in ("cell", "item") else []
    entry = subject.reader.entries.around(text.section)
    title = roots(bare((entry or text.section).title))
    names = [subject.title, *(choice.own for kind, choice in subject.choices.items() if kind == "row")]
    is_outside = subject.entry is not None and subject.entry not in text.section.lineage()
    is_named = max(_strength(each, around) for each in names)
    return {
        "same sentence": same_sentence,
        "same passage": same_passage and not same_sentence,
        "parallel": is_listed and not same_passage and own.section is text.section and own.kind == text.kind,
        "cited": cites(rulebook, text, own.section) or cites(rulebook, own, text.section),
        "own label": 1 - max((known.get(word, 0) for word in name), default=1),
        "bare cell": text.row is not None and len(text.plain) < 12,
        "in other entry": entry is not None and entry is not subject.entry,
        "own title": 1 - max((known.get(word, 0) for word in title), default=1),
        "entry unnamed": is_outside and not names_entry(subject, text),
        "entry's own": 1 - is_named if entry and not subject.entry else 0,
    }
