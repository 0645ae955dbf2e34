"""An entry's words, cut into clauses that know which choice and which outcome they belong to."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from terhia_lint.games.terhia.entities.effects.vocabulary import Vocabulary
from terhia_lint.model.entities.parts import Part

# Words that make what follows depend on something.
CUE = (
    r"\b(?:[Ii]f|[Ww]hen|[Ww]hile|unless|[Tt]he first|^with(?= cover)|[Aa]fter(?:ward)?|who|that|whoever|"
    r"anyone|instead|checks?|DC|per|"
    r"on (?:your )?Strike|(?:[Aa]t|on) (?:each|the (?:start|end))|each (?:round|time)|entering|"
    r"crossing|against an?|"
    r"on a (?:crit|kill)|Mobs?|Elites?|Boss(?:es)?|Large|structures?|construct|Downed|spend|at Gate|"
    r"[Uu]ntil you)\b"
)
_OUTCOME = r"^(?:on a |each )?(hit|miss)\b(?! or miss)(?:,? (?:choose|one word))?"
_CHOICE = r"(?<!you )\b[Cc]hoose\b|\bone word:|\bdeploy one\b"
_ASIDE = r"^(?:Canon|\(v\d)"


class Clause(NamedTuple):
    whole: Part
    labels: list[Part]  # what stands before each colon, if it names no option and no outcome
    body: Part
    on: str | None
    option: str | None
    chooses: bool


def clauses(part: Part, words: Vocabulary) -> Iterator[Clause]:
    named: str | None = None  # an option in bold lasts until the next
    for sentence in part.sentences():
        if sentence.search(_ASIDE):
            continue
        option, on = named, None
        pieces = sentence.split("[;·]")
        for index, piece in enumerate(pieces):
            rest = piece.after("^or ") or piece
            if bold := _bold_option(rest):
                rest, option = rest.cut(bold.end - rest.start), bold.plain
                named = option if piece.text.folded.startswith(" —", bold.end) else None
            elif piece.search("^or ") or any(later.search("^or ") for later in pieces[index + 1 :]):
                option = named or rest.before("[,:(]").plain
            *heads, body = rest.split(":") or [rest]
            labels = []
            for head in heads:
                if head.search(_OUTCOME + "$"):
                    on = head.group(_OUTCOME).plain
                elif head.search(rf"^{words.kind_pattern}(?: or {words.kind_pattern})*$|^[a-z]+$"):
                    option = f"{named}: {head.plain}" if named else head.plain
                else:
                    labels.append(head)
            if body.search(_OUTCOME) and body.search("^on a "):
                on, body = body.group(_OUTCOME).plain, body.after(_OUTCOME)
            if body:
                chooses = not bold and piece.has(("hoose", "one")) and piece.search(_CHOICE)
                yield Clause(piece, labels, body, on, option, bool(chooses))


def _bold_option(part: Part) -> Part | None:
    """`**Name** — words` or `**name**: words`, perhaps after the words that offer the choice."""
    for bold in part.marked("bold"):
        before, after = part.cut(0, bold.start - part.start), Part(part.text, bold.end, part.end)
        if after.search("^(?:~|:)") and (not before or before.search(_CHOICE)):
            return bold
    return None


@lru_cache(maxsize=4)  # each statement of a clause asks again
def phrases(part: Part) -> list[Part]:
    return part.split(
        r",(?: and| or| then)? | and (?!is within)| or (?!(?:less|more|smaller|lower|larger|miss)\b)"
    )
