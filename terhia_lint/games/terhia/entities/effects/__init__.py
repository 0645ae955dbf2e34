"""What an ability does, as an ordered list. Words that cannot be read with confidence stay, as `other`."""

from collections.abc import Iterator
from typing import Any

from terhia_lint.games.terhia.entities.effects import conditions
from terhia_lint.games.terhia.entities.effects.clauses import CUE, Clause, clauses, phrases
from terhia_lint.games.terhia.entities.effects.durations import DURATION, duration_in, is_duration
from terhia_lint.games.terhia.entities.effects.statements import statements
from terhia_lint.games.terhia.entities.effects.vocabulary import Effect, Setting
from terhia_lint.model.entities.parts import Part
from terhia_lint.model.entities.records import Link

# What other fields of the entry hold already.
_TOLD = (
    r"^(?:(?:(?:Burst|Cone|Line|within|range|reach) \d+|vs (?:each )?(?:Guard|Ward)|adjacent|Ground scale|"
    r"hit or miss|Sustained \([^)]*\)|once per \w+)[ ,.]*)+$"
)


def read_effects(part: Part, setting: Setting) -> list[Effect]:
    found = list(clauses(part, setting.words))
    alone = (duration_in(clause.whole) for clause in found if is_duration(clause.whole))
    setting = setting._replace(duration=next(alone, setting.duration))
    if len({clause.option for clause in found} - {None}) < 2:
        found = [clause._replace(option=None) for clause in found]
    setting = setting._replace(rolled=setting.rolled or bool(part.search(r"\bhalf on (?:a )?miss")))
    effects: list[Effect] = []
    for clause in found:
        if not is_duration(clause.whole):
            effects += _clause_effects(clause, setting, effects)
    if setting.summons and effects and not any(effect["kind"] == "summon" for effect in effects):
        effects[0] |= {"kind": "summon", "summon": None} if effects[0]["kind"] == "other" else {}
    return effects


def _effect(text: Part, clause: Clause, duration: dict[str, Any] | None) -> Effect:
    return {
        "kind": "other",
        "on": clause.on,
        "option": clause.option,
        "condition": None,
        "recipient": None,
        "duration": duration,
        "text": text.plain.rstrip("."),
        "line": text.text.span(text.start).line,
    }


def _clause_effects(clause: Clause, setting: Setting, earlier: list[Effect]) -> list[Effect]:
    shared = conditions.clause_duration(clause) or setting.duration
    placed: list[tuple[int, Effect]] = []
    leads: list[Part] = []
    for within in (*clause.labels, clause.body):
        stated = statements(within, setting)
        if within is not clause.body and not stated:
            leads += [within] if within.search(CUE) and not within.search("^touch") else []
            continue
        lead: Part | None = None
        places = [statement.part for statement in stated]
        used = list(places)
        for index, statement in enumerate(stated):
            own = statement.part
            bracket = conditions.bracket_around(own, within)
            if bracket and statement.fields["kind"] != "summon":
                near = [bracket if bracket.search(CUE) else lead]
            else:
                lead = conditions.lead_of(own, places[index - 1] if index else None, within) or lead
                near = [lead, conditions.tail_of(own, next(iter(places[index + 1 :]), None), within)]
            used += filter(None, near)
            effect = _effect(clause.whole, clause, conditions.own_duration(statement, within, setting))
            if conditions.lingers(statement, setting):
                effect["duration"] = effect["duration"] or shared
            elif statement.fields["kind"] in ("damage", "heal", "move") and any((*leads, *near)):
                effect["duration"] = effect["duration"] or setting.duration  # for as long as it can recur
            effect["condition"] = " … ".join(p.plain.rstrip(".") for p in (*leads, *near) if p) or None
            _follow_on(effect, clause, earlier)
            effect["option"] = conditions.option_of(own, clause, within, places) or clause.option
            effect["recipient"] = _recipient(effect, Part(own.text, within.start, own.start), setting)
            effect |= {key: value for key, value in statement.fields.items() if value or key != "option"}
            so_far = [*earlier, *(one for _, one in placed)]
            if conditions.is_added_to_hits(effect):
                effect |= {"on": "hit", "duration": conditions.own_duration(statement, within, setting)}
            placed += [(own.start, one) for one in _completed(effect, own, within, setting, so_far)]
        if within is clause.body:
            for rest in _left_over(within, used):
                if placed and (longer := _for_longer(placed[-1][1], rest)):
                    placed.append((rest.start, longer))
                    continue
                text = rest if placed else clause.whole
                other = _effect(text, clause, duration_in(text) or shared)
                other["condition"] = " … ".join(label.plain for label in leads) or None
                placed.append((rest.start, other))
    return [effect for _, effect in sorted(placed, key=lambda pair: pair[0])]


def _for_longer(effect: Effect, rest: Part) -> Effect | None:
    """`Dazed 1 round, 2 rounds if it is Prone` states the hex a second time."""
    condition = rest.after(rf"^{DURATION}(?= (?:if|when|against|on a)\b)")
    duration = duration_in(rest)
    if not (condition and duration and effect["duration"] and effect["kind"] in ("hex", "boon")):
        return None
    rounds = {"rounds": duration["rounds"]} if effect["kind"] == "hex" else {}
    return effect | {"duration": duration, "condition": condition.plain.rstrip("."), **rounds}


def _follow_on(effect: Effect, clause: Clause, earlier: list[Effect]) -> None:
    """`hit:` is the hit of the Strike before it, and so has its condition. A new condition ends its reach."""
    strikes = [one for one in earlier if _is_strike(one)]
    if clause.on and strikes and not effect["condition"]:
        effect["condition"] = strikes[-1]["condition"]
    elif effect["condition"] and not clause.whole.search(r"\b(?:hit|miss)\b"):
        effect["on"] = None


def _is_strike(effect: Effect) -> bool:
    return any(term["of"] == "strike" for term in effect.get("terms", ()))


def _recipient(effect: Effect, before: Part, setting: Setting) -> str | None:
    if before.search(r"\b[Yy]ou (?:are|gain|regain|take|remain|stay) (?:\w+ and (?:stay )?)?$"):
        return "user"
    return None if effect["condition"] else "user" if setting.on_user else "target"


def _completed(
    effect: Effect, own: Part, within: Part, setting: Setting, earlier: list[Effect]
) -> list[Effect]:
    """With what the attack roll adds, and what stands for other effects spelt out."""
    if effect["kind"] == "miss":
        is_miss = effect["on"] == "miss" or own.search("miss")
        dealt = [
            one for one in earlier if one["kind"] == "damage" and one["on"] == "hit" and not one["extra"]
        ]
        if not dealt or not is_miss:
            return [{key: effect[key] for key in effect if key != "share"} | {"kind": "other"}]
        return [{**dealt[-1], "on": "miss", "share": effect["share"]}]
    if effect["kind"] == "riders":
        return list(_riders(effect, setting))
    if effect["kind"] == "hex":
        replaced = [one for one in earlier if one["kind"] == "hex"][-1:]
        if replaced and Part(own.text, own.end, within.end).search("^ instead"):
            effect["duration"] = effect["duration"] or replaced[0]["duration"]
        effect["rounds"] = effect["duration"] and effect["duration"]["rounds"]
    says_so = conditions.phrase_of(own, within).search(
        r"\bon (?:a|every) hit|\bvs (?:Guard|Ward)|\bhits?\b(?! or)"
    )
    hostile = effect["kind"] in ("damage", "hex", "move") and effect["recipient"] != "user"
    if (
        hostile
        and not effect["on"]
        and (_is_strike(effect) or says_so or (setting.rolled and conditions.follows_the_roll(effect)))
    ):
        effect["on"] = "hit"
    return [effect]


def _riders(effect: Effect, setting: Setting) -> Iterator[Effect]:
    for rank, element, words in setting.riders:
        if effect["rank"] in (None, rank):
            by_rank = {} if effect["rank"] else {"rank": Link("ranks", rank)}
            for rider in read_effects(words, Setting(setting.words)):
                yield rider | by_rank | {"on": "hit", "option": element, "condition": effect["condition"]}


def _left_over(within: Part, used: list[Part]) -> Iterator[Part]:
    """Each run of phrases that no statement accounts for."""
    run: list[Part] = []
    for phrase in [*phrases(within), None]:
        # What a bracket makes of something leaves the thing itself untold.
        if phrase and used and phrase.group(r" \((.*)\)").search(CUE):
            phrase = phrase.before(r" \(") if any(phrase.start < one.start for one in used) else phrase
        told = phrase is None or phrase.search(_TOLD) or (used and is_duration(phrase))
        if phrase and not told and not any(phrase.start < one.end and one.start < phrase.end for one in used):
            run.append(phrase)
        elif run and (used or phrase is None):
            yield Part(within.text, run[0].start, run[-1].end)
            run = []
