"""The likelihood reader's questions about the training sentences, with the answers that it should give."""

from typing import NamedTuple

from blind_sentences import Edition, read_cases, value_of

from terhia_lint.claims.accounting import read_by_rule
from terhia_lint.claims.earlier import Earlier
from terhia_lint.claims.likely.linking import EQUAL, Linker
from terhia_lint.claims.likely.questions import questions
from terhia_lint.claims.likely.weights import decode_weights
from terhia_lint.games.terhia.weights import read_weights


class Candidate(NamedTuple):
    signs: dict
    kinds: list
    is_against: bool  # it makes the number wrong
    is_true: bool  # it has the right value of a wrong number


class Example(NamedTuple):
    kind: str  # "wrong" or "right"; "innocent" if it restates no rule; "own" if the books' author wrote it
    writer: str
    sentence: tuple  # the same for all the numbers of a sentence, right or wrong
    cues: list
    telling: list
    candidates: list


def own_examples(rulebook):
    """The books' own prose, asked about as if it were new."""
    return [_example("own", "", (), asking, links, None) for asking, links in _asked(rulebook.model, [])]


def set_examples(rulebook, file, wrong):
    edition, examples = Edition(rulebook, read_cases(file), wrong), []
    for asking, links in _asked(edition.rulebook.model, rulebook.books):
        case, is_marked = edition.case_at(asking.spoken.group.first.span)
        if case is None or (wrong and not (is_marked and case.wrong)):
            continue
        # One training sentence must not vouch for another.
        links = [
            link
            for link in links
            if not (link.printed and edition.case_at(link.printed.spoken.group.first.span)[0])
        ]
        kind = "wrong" if wrong else "right" if case.wrong else "innocent"
        right = value_of(case.right) if wrong else None
        examples.append(_example(kind, file.stem[:-1], (file.stem, case), asking, links, right))
    return examples


def _asked(model, earlier):
    verdicts, _ = read_by_rule(model)
    linker = Linker(model, verdicts, decode_weights(read_weights()))
    for question in questions(model, verdicts, Earlier(earlier, model.books)):
        if question.spoken.group.is_single:
            asking = linker.read(question)
            yield asking, linker.links(asking)


def _example(kind, writer, sentence, asking, links, right):
    candidates = [
        Candidate(
            {sign: float(strength) for sign, strength in link.signs.items() if strength},
            sorted(link.kinds),
            EQUAL not in link.signs,
            EQUAL not in link.signs and right is not None and link.fits(right),
        )
        for link in links
    ]
    return Example(kind, writer, sentence, sorted(asking.cues), sorted(asking.telling), candidates)
