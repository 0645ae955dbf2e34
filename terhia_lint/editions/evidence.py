"""The signs that another number is, or is not, about the same thing as a changed one."""

from math import log, sqrt

from terhia_lint.document.structure import Section
from terhia_lint.document.text import Text
from terhia_lint.editions.labels import bare, lead_of, row_label
from terhia_lint.editions.numbers import Number
from terhia_lint.editions.subject import Name, Subject, companions_of, series_of
from terhia_lint.editions.surroundings import Surroundings
from terhia_lint.editions.words import roots

Signs = dict[str, float]


def signs_of(subject: Subject, number: Number) -> Signs:
    around = subject.reader.surroundings(number)
    return {
        **_wording(subject, around),
        **_labels(subject, around),
        **_company(subject, number),
        **_shape(subject, number),
        **_place(subject, around),
    }


def _wording(subject: Subject, around: Surroundings) -> Signs:
    rarity, own = subject.reader.vocabulary.rarity, subject.around
    theirs = {word: weight * rarity(word) for word, weight in around.words.items()}
    shared = sorted(
        (subject.weights[w] * around.words[w] for w in subject.weights.keys() & theirs), reverse=True
    )
    norm = sqrt(sum(weight**2 for weight in theirs.values())) or 1
    product = sum(subject.weights[word] * theirs[word] for word in subject.weights.keys() & theirs)
    near = {word: weight for word, weight in theirs.items() if around.words[word] > 0.7}
    return {
        "best word": sum(shared[:1]),
        "next words": sum(shared[1:4]),
        "likeness": product / norm / subject.norm,
        "phrases": sqrt(len(own.phrases & around.phrases)),
        "same measure": bool(own.measures & around.measures),
        "measure named": max((around.words.get(word, 0) for word in own.measures), default=0.5),
        "other measure": 1 - max((own.words.get(word, 0) for word in around.measures), default=0.6),
        "foreign words": sum(w for word, w in near.items() if word not in own.words)
        / (sum(near.values()) + 0.5),
    }


def _labels(subject: Subject, around: Surroundings) -> Signs:
    signs: Signs = {}
    for kind, choice in subject.choices.items():
        own = _strength(choice.own, around)
        rival = max((_strength(name, around) for name in choice.rivals), default=0)
        signs[f"{kind} unnamed"] = 1 - own
        signs[f"other {kind}"] = max(0, rival - own)
    same = differing = missing = 0.0
    for family, (member, weight) in subject.around.members.items():
        theirs, their_weight = around.members.get(family, ("", 0))
        if theirs == member:
            same = max(same, weight * their_weight)
        elif theirs:
            differing = max(differing, weight * (their_weight - around.words.get(member, 0) / 2))
        else:
            missing = max(missing, weight)
    extra = (weight for family, (_, weight) in around.members.items() if family not in subject.around.members)
    return signs | {
        "same member": same,
        "other member": differing,
        "no member": missing,
        "own member": max(extra, default=0),
        "title named": _strength(subject.title, around),
    }


def _strength(name: Name, around: Surroundings) -> float:
    """A part of a name goes far to naming it."""
    parts = [(share, around.words.get(word, 0)) for word, share in name.items()]
    whole = sum(share * weight for share, weight in parts)
    return max(whole, max((sqrt(share) * weight for share, weight in parts), default=0))


def _company(subject: Subject, number: Number) -> Signs:
    """The other numbers that the two have beside them."""
    reader = subject.reader
    run = ladder = 0
    for theirs, at in series_of(reader, number):
        for own, own_at in subject.series:
            length = 0
            for direction in (1, -1):
                a, b = at + direction, own_at + direction
                while 0 <= a < len(theirs) and 0 <= b < len(own) and theirs[a].value in own[b]:
                    # A run of small numbers is often chance.
                    length += 2 if abs(theirs[a].value) > 4 else 1
                    a, b = a + direction, b + direction
            run = max(run, length)
            if theirs[0].bounds == theirs[-1].bounds and theirs[0].text is theirs[-1].text:
                is_whole = len(own) == len(theirs) and at == own_at
                ladder |= is_whole and all(
                    each.value in values
                    for each, values in zip(theirs, own, strict=True)
                    if each.place != number.place
                )
    theirs_beside = companions_of(reader, number)
    alike = sum(
        any(
            other.value in subject.values(each)
            and (before == b != "" or after == a != "" or before == a != "" or after == b != "")
            for b, a, each in subject.companions
        )
        for before, after, other in theirs_beside
    )
    values = {other.value for _, _, other in theirs_beside}
    in_row = {each.value for each in subject.row_numbers if each.value in values and abs(each.value) > 2}
    is_group = len(number.steps) > 1 or len(number.steps[0]) > 1
    return {
        "run": sqrt(run),
        "same ladder": ladder * min(len(number.steps), 3) / 3,
        "other ladder": is_group and not ladder and len(number.steps) > 2,
        "other range": len(number.steps[number.step]) > 1 and not ladder,
        "companions": sqrt(alike),
        "row figures": sqrt(len(in_row)),
    }


def _shape(subject: Subject, number: Number) -> Signs:
    own, theirs = subject.old.figure, number.figure
    return {
        "same marked form": own.form == theirs.form != "plain",
        "other form": own.form != theirs.form and number.style == "figure",
        "other percent": (own.form == "percent") != (theirs.form == "percent"),
        "in words": theirs.in_words and not own.in_words,
        "loose": number.style != subject.old.style,
        "one": number.style == "one" != subject.old.style,
    }


def _place(subject: Subject, around: Surroundings) -> Signs:
    own, text = subject.number.text, around.number.text
    same_sentence = own is text and own.sentence(subject.number.figure.start) == own.sentence(
        around.number.figure.start
    )
    same_row = own.row is not None and own.row is text.row
    in_entry = subject.entry is not None and subject.entry in text.section.lineage()
    is_parallel = own is not text and not same_row and own.section is text.section and own.kind == text.kind
    label = row_label(text.row, text) if text.row else None
    their_name = roots(bare(label.folded if label else lead_of(text)))[:4]
    known = max((subject.around.words.get(word, 0) for word in their_name), default=1)
    return {
        "same sentence": same_sentence,
        "same passage": (own is text or same_row) and not same_sentence,
        "same section": own.section is text.section or in_entry,
        "parallel": is_parallel and (own.row is not None or (own.kind == "item" and bool(own.lead))),
        "cited": cites(subject, text, own.section) or cites(subject, own, text.section),
        "own label": (1 - known) * (text.kind in ("cell", "item")),
        "bare cell": text.row is not None and len(text.plain) < 12,
        "outside entry": (subject.entry is not None and not in_entry)
        * (1 - _strength(subject.title, around)),
    }


def cites(subject: Subject, text: Text, section: Section) -> bool:
    references = subject.reader.rulebook.references_in
    cited = (
        ref.target for each in (text.row.cells if text.row else [text]) for ref in references.get(each, ())
    )
    return any(
        target and target.kind != "row" and target.section in (section, section.parent) for target in cited
    )


def commonness(holders: int) -> Signs:
    return {"common value": log(1 + holders)}
