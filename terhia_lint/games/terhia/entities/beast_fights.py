"""What a beast does in a fight, and how it is beaten. Both books' entries are read by their words."""

from collections.abc import Iterator, Sequence
from typing import Any

from terhia_lint.games.terhia.entities.effects.amounts import term, terms
from terhia_lint.games.terhia.entities.effects.purposes import damage
from terhia_lint.games.terhia.entities.effects.vocabulary import vocabulary
from terhia_lint.games.terhia.entities.enemy_abilities import ability_fields
from terhia_lint.language.dice import DICE
from terhia_lint.model.entities.finding import TabledBook, cell, row_name, rows_under
from terhia_lint.model.entities.parts import Part, needed

_NOT_AN_ACTION = r"^(?:Parts|Phase|PHASE|Reads as|Outcome|Records|Budget|Ecology)"


def boss_line(book: TabledBook, tier: str) -> dict[str, Any]:
    """The tier's figures for a Boss, which stand wherever an entry prints none of its own."""
    for row in rows_under(book.others.get("GB", book), "Tier", "Attacks per Action", "Interrupts"):
        if row_name(row) == tier:
            blows = cell(row, "Attacks per Action")
            return {
                "ward": cell(row, "Guard").integer("/ #$") or cell(row, "Guard / Ward", 1).integer(),
                "bonus": cell(row, "Attack").integer(),
                "count": blows.integer("^# ?×"),
                "terms": terms(blows.group(rf"({DICE})")) or terms(blows.group(r"× ?(\d+)")),
                "interrupt": cell(row, "Interrupts").integer(r"\(#\)"),
            }
    return {}


def _kinds(book: TabledBook, words: Part, before: str) -> list[str]:
    known = vocabulary(book)
    found = words.matches(rf"{before} ({known.kind_pattern})\b")
    return list(dict.fromkeys(known.kinds[match[1].lower()] for match in found))


def attacks(
    book: TabledBook, block: Part, parts: Sequence[Part], line: dict[str, Any]
) -> list[dict[str, Any]]:
    """Those of its block or its parts; else those of the Boss line."""
    bonus = block.integer(r"(?:·|,) [Aa]ttack (?=\+)#") or line.get("bonus")
    found = []
    for holder in (block, *parts):
        words = holder.group(r"((?:\w+ \w+ per Action|\d+ ?× ?\d+ [A-Z])[^·;]*)")
        dice = words.group(rf"({DICE})") or words.group(r"× ?(\d+)")
        if dice:
            found.append(
                {
                    "name": words.group(r"^\w+ (\w+) per Action").prose,
                    "part": None if holder is block else holder.name,
                    "bonus": needed(bonus),
                    "count": needed(words.count()),
                    "terms": terms(dice),
                    "kinds": _kinds(book, words, r"\d"),
                    "reach": words.integer("reach #"),
                    "from_boss_line": False,
                }
            )
    if found or not line.get("terms"):
        return found
    own = {"bonus": needed(bonus), "count": needed(line["count"]), "terms": line["terms"]}
    return [{"name": None, "part": None, **own, "kinds": [], "reach": None, "from_boss_line": True}]


def action(book: TabledBook, name: str, words: Part, **more: object) -> dict[str, Any]:
    place = {"phase": None, "part": None, "turn": None, "line": words.text.span(words.start).line}
    return {"name": name, "text": words.plain, **ability_fields(words, vocabulary(book)), **place, **more}


def interrupts(book: TabledBook, block: Part) -> Iterator[dict[str, Any]]:
    """`Interrupt 1: a kick, 4` and `Interrupts 2 (a kick, 8; a Move of 3)`."""
    listed = block.group(r"Interrupts? \d+[^.(:·]*\(([^)]*)\)") or block.group(r"Interrupts? \d+: ([^.]*)")
    for words in listed.split(";"):
        if not words.search(r"\bbelow$"):
            found = action(book, words.before(r"[,:]| at \d| of \d").plain, words, action="interrupt")
            if amount := words.integer(r"^[^,\d]+(?:,| at) #(?:,|$)"):
                base = {**found["effects"][0], "text": words.plain, "condition": None, "recipient": "target"}
                found["effects"] = [base | damage([term("flat", amount)], on="hit")]
            yield found


def named_actions(book: TabledBook, words: Part, **more: object) -> Iterator[dict[str, Any]]:
    """Each `**Name** · words` or `*Name*: words` among `words`, to the end of its sentence."""
    text = words.text
    marked = sorted((*words.marked("bold"), *words.marked("italic")), key=lambda name: name.start)
    heads = [
        head
        for head in marked
        if head.start
        and not head.search(_NOT_AN_ACTION)
        and Part(text, head.end, words.end).search(r"^(?: · [A-Za-z]+(?: ability)? ·|: | \((?=the \w+'s))")
        and not (
            head.plain.split()[0] in vocabulary(book).conditions or head.search("^(?:Resist|window|Vulner)")
        )
        and not (head in words.marked("bold") and not Part(text, head.end, words.end).search("^ ·"))
    ]
    for head, rest in words.runs(heads):
        own = rest.group(r"^\(([^)]*)\)") or next(iter(rest.sentences()), rest).before(r"; new Reading")
        closed = own.plain.count(")") > own.plain.count("(")
        yield action(book, head.plain, own.before(r"\)[^)]*$") if closed else own, **more)


def resistances(book: TabledBook, texts: Sequence[Part]) -> list[dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for text in texts:
        for sentence in text.sentences():
            for kind in _kinds(book, sentence, r"(?<!\bno )(?<!\bnot )\bResist"):
                lasting = text.cut(0, sentence.end - text.start).group(r"\b([Ww]hile [^,:.]+|[Aa]rena[^:.]*)")
                found.setdefault(kind, {"kind": kind, "condition": lasting.prose})
    return list(found.values())


def window(book: TabledBook, texts: Sequence[Part], guard: Any) -> dict[str, Any] | None:
    """The opening that reading its pattern, or reversing its arena, gives."""
    sentences = [sentence for text in texts for sentence in text.sentences()]
    opening = r"\bwindow\b.*\bGuard \d|\bGuard (?:is \d|-\d).*\bread\b|\bread\b.*\bGuard (?:is \d|-\d)"
    for words in (sentence for sentence in sentences if sentence.search(opening)):
        change = words.integer(r"Guard (?=-)#")
        printed = words.integer(r"Guard (?:is )?(?=\d)#")
        return {
            "rounds": words.group(r"(\w+) rounds\b").count(),
            "guard": needed(printed or (guard.value + change.value if guard and change else None)),
            "vulnerable": _kinds(book, words, "Vulnerable(?: to)?"),
            "interrupts": not words.search("no Interrupts"),
            "text": words.plain,
        }
    return None


def task(texts: Sequence[Part]) -> dict[str, Any] | None:
    """The work on the map that denies a Dependency or reverses an arena."""
    for text in texts:
        words = text.after(r"\b(?:Deny it|Reversal)\b(?=[:.]|~)")
        if difficulty := words.integer("vs DC #"):
            steps = words.group(r"\b(two|three|four|five|\d) (?:Actions|ignition points|[a-z-]+s\b)").count()
            broken = words.before(r"\bPhase \d").integer(r"#[ -]Vigor") or text.integer(r"#[ -]Vigor")
            first = next((one for one in words.sentences() if one.search("vs DC")), words)
            return {"difficulty": difficulty, "steps": steps, "object_vigor": broken, "text": first.plain}
    return None


def tether_points(points: Sequence[Part]) -> list[dict[str, Any]]:
    return [
        {
            "name": point.before(r" \(|~").plain,
            "removes": point.group(r"\bremoves (.+?)(?:~| and ends|\.|$)").prose,
            "difficulty": point.integer("DC #"),
            "text": point.plain,
        }
        for point in points
    ]
