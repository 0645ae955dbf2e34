"""The signs that another number is, or is not, about the same thing as a changed one.

Most run from 0 to 1. `points.py` says what each counts for.
"""

from fractions import Fraction
from math import log, sqrt

from terhia_lint.document.structure import Section
from terhia_lint.document.text import Text
from terhia_lint.editions.exclusions import names_entry
from terhia_lint.editions.labels import bare, step_labels
from terhia_lint.editions.numbers import Number
from terhia_lint.editions.owners import item_name
from terhia_lint.editions.subject import Name, Subject, others_in_sentence, series_of
from terhia_lint.editions.surroundings import NEAR, Surroundings
from terhia_lint.editions.words import roots
from terhia_lint.model.passage_index import column_header
from terhia_lint.references.records import Reference
from terhia_lint.rulebook import Rulebook

Signs = dict[str, float]

_VERY_COMMON = 600  # places that hold one value
_BARE = 12  # characters; a shorter cell has no words to speak of
_TEXTS_BEFORE = 3
_SHORTEST_UNIT = 3  # letters


def signs_of(subject: Subject, number: Number, telling: dict[str, float]) -> Signs:
    around = subject.reader.surroundings(number)
    return {
        **_wording(subject, around, telling),
        **_measures(subject.around, around),
        **_owners(subject, around),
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
    norm = sqrt(sum((weight * rarity(word)) ** 2 for word, weight in words.items())) or 1
    # Two spells may both last 10 minutes. What makes one a copy is the words that the others lack.
    topic = sorted(
        (w * words.get(word, 0) for word, w in telling.items() if word not in own.measures), reverse=True
    )
    near = {word: weight for word, weight in subject.weights.items() if own.words[word] >= NEAR}
    explained = sum(rarity(word) * own.words.get(word, 0) for word in around.phrase)
    earlier = _words_before(subject, around.number.text).difference(words)
    return {
        "best word": max(shared.values(), default=0),
        "rare word": max((weight * rarity(word) ** 2 for word, weight in shared.items()), default=0),
        "likeness": sum(weight * rarity(word) for word, weight in shared.items()) / norm / subject.norm,
        "telling words": sum(topic[1:4]),
        "own words there": sum(shared.get(word, 0) for word in near) / (sum(near.values()) or 1),
        "phrase explained": (0.1 + explained) / (0.3 + sum(map(rarity, around.phrase))),
        "said before": max((weight for word, weight in telling.items() if word in earlier), default=0),
    }


def _words_before(subject: Subject, text: Text) -> set[str]:
    """An example names its rule once, and goes on for paragraphs."""
    texts = text.section.texts
    at = 0 if text.row else texts.index(text)
    return {word for each in texts[max(0, at - _TEXTS_BEFORE) : at] for word in subject.reader.words(each)}


def _measures(own: Surroundings, around: Surroundings) -> Signs:
    short, full = sorted((own.unit, around.unit), key=len)
    if _SHORTEST_UNIT <= len(short) < len(full) and full.startswith(short):
        return {"measure named": 1}  # `5 phy` and `5 physical`
    return {
        "measure named": max((around.words.get(word, 0) for word in own.measures), default=0.5),
        "measures clash": bool(own.measures and around.measures and own.measures.isdisjoint(around.measures)),
        "units clash": bool(own.unit and around.unit) and own.unit != around.unit,
    }


def _owners(subject: Subject, around: Surroundings) -> Signs:
    rarity, own = subject.reader.vocabulary.rarity, subject.around

    def unnamed(name: list[str], there: Surroundings) -> float:
        lacking = sum(rarity(word) * max(0, 1 - 2 * there.words.get(word, 0)) for word in name)
        return lacking / (sum(map(rarity, name)) or 1)

    def name_lacking(here: Surroundings, there: Surroundings) -> float:
        return max((rarity(w) * here.words[w] for w in here.names if w not in there.words), default=0)

    def given(name: list[str], there: Surroundings) -> float:
        return min(there.words.get(word, 0) for word in name) * min(1, sum(map(rarity, name)))

    sides = (own, around), (around, own)
    shared, all_words = own.sentence & around.sentence, own.sentence | around.sentence
    alike = sum(map(rarity, shared)) / (sum(map(rarity, all_words)) + 0.5)
    names = (subject.weights.get(word, 0) * around.words.get(word, 0) for word in own.names | around.names)
    return {
        "label given": max((given(name, around) for name in subject.listed_names), default=0),
        "item given": given(item, own) if (item := item_name(around.number.text)) else 0,
        "name shared": max(names, default=0),
        "own name lacking": name_lacking(own, around),
        "other name": name_lacking(around, own),
        "owner unnamed": unnamed(own.owner, around),
        "stock sentence": alike * unnamed(own.owner, around) * unnamed(around.owner, own),
        "holder named": max(rarity(here.holder) * there.words.get(here.holder, 0) for here, there in sides),
        "holders clash": all(here.holder and here.holder not in there.words for here, there in sides),
    }


def _labels(subject: Subject, around: Surroundings) -> Signs:
    signs: Signs = {"other member": 0, "title named": _strength(subject.title, around)}
    if (
        subject.entry
        and around.number.text.row
        and cites(subject.reader.rulebook, around.number.text, subject.entry)
    ):
        signs["title named"] = 1  # by a link in its row
    for family, (member, weight, runner_up) in subject.around.members.items():
        theirs, own = around.members.get(family), around.words.get(member, 0)
        if theirs and theirs.weight > own:
            clash = (weight - runner_up / 2) * (theirs.weight - 0.7 * own)
            signs["other member"] = max(signs["other member"], clash)
    own_text, text = subject.number.text, around.number.text
    headers = column_header(own_text), column_header(text)
    if headers[0] and headers[1] and subject.reader.words(headers[0]) == subject.reader.words(headers[1]):
        keys = _keys(subject, own_text), _keys(subject, text)
        if subject.reader.words(headers[0]) and all(keys):
            signs["other key" if keys[0].isdisjoint(keys[1]) else "same key"] = 1
    return signs


def _keys(subject: Subject, text: Text) -> set[Fraction]:
    """The numbers that open its row, such as a level."""
    cells = text.row.cells[: min(2, text.column)] if text.row else []
    return {n.value for cell in cells if len(cell.plain) < _BARE for n in subject.reader.numbers(cell)[:1]}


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
    mine, others = (
        {n.amount for n in others_in_sentence(subject.reader, each) if n.style == "figure"}
        for each in (subject.number, number)
    )
    is_ranged = [len(each.steps[each.step]) > 1 for each in (subject.number, number)]
    return {
        "other numbers": min(len(mine - others), len(others - mine), 3) / 3,
        "no range": is_ranged[0] and not is_ranged[1],
        "run": sqrt(run),
        "same ladder": is_same_ladder * min(len(number.steps), 3) / 3,
        "other ladder": len(number.steps) > 2 and not is_same_ladder and not _is_own_step(subject, number),
        "other range": is_ranged[1] and not is_same_ladder,
    }


def _is_own_step(subject: Subject, number: Number) -> bool:
    """Does the ladder label this step, and no other, with a word that is near the subject?"""
    steps, near = step_labels(number), subject.around.words
    named = [
        any(near.get(word, 0) >= NEAR for word in roots(label)) for label in (steps.labels if steps else ())
    ]
    return sum(named) == 1 and named[number.step]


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
    is_bonus = theirs.form == "signed" and own.text.folded.endswith(" by ", 0, own.start)
    return {
        "article": number.style == "one" != subject.old.style and not counts_the_same,
        "other form": own.form != theirs.form and number.style == "figure" and not is_bonus,
        "sign dropped": theirs.form == "plain" != own.form,
        "other percent": (own.form == "percent") != (theirs.form == "percent"),
        "other dice": bool(own.dice) and subject.old.amount != number.amount,
        "how often": number.style == "times" != subject.old.style,
        "one counts": number.style == "one" != subject.old.style and counts_the_same,
        "other style": number.style != subject.old.style,
    }


def _place(subject: Subject, around: Surroundings) -> Signs:
    own, text, known = subject.number.text, around.number.text, subject.around.words
    rulebook = subject.reader.rulebook
    starts = subject.number.figure.start, around.number.figure.start
    same_sentence = own is text and own.sentence(starts[0]) == own.sentence(starts[1])
    same_passage = own is text or (own.row is not None and own.row is text.row)
    is_listed = own.row is not None or (own.kind == "item" and bool(own.lead))
    entry = subject.reader.entries.around(text.section)
    title = roots(bare((entry or text.section).title))
    is_other = entry is not None and entry is not subject.entry
    is_unnamed = bool(own.row and subject.listed_names) and not any(
        word in around.words for name in subject.listed_names for word in name
    )
    is_outside = subject.entry is not None and subject.entry not in text.section.lineage()
    return {
        "same sentence": same_sentence,
        "same passage": same_passage and not same_sentence,
        "parallel": is_listed and not same_passage and own.section is text.section and own.kind == text.kind,
        "cited": cites(rulebook, text, own.section) or cites(rulebook, own, text.section),
        "heading": text.kind == "heading",
        "bare cell": text.row is not None and len(text.plain) < _BARE,
        "in other entry": is_other,
        "row unnamed there": is_other and is_unnamed,
        "own title": 1 - max((known.get(word, 0) for word in title), default=1),
        "entry unnamed": is_outside and not names_entry(subject, text),
    }
