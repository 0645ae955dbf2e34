"""The classes of English words that the clause grammar knows. All are stems, as tokens are."""

from terhia_lint.language.words import stem


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


INDEFINITE = _stems("a an another someone anyone")
DETERMINERS = INDEFINITE | _stems(
    "the this that these those its their your his her our each every any all both either no such"
)
PRONOUNS = _stems("it they you he she we them him itself there one each both either this that these those")
PREPOSITIONS = _stems(
    """about above across after against along among around as at before behind below beside between beyond
    by down during for from in inside into like near of off on onto out outside over past per through
    throughout to toward under until up upon vs with within without"""
)
RELATIVES = _stems("who whose which that")
SUBORDINATORS = _stems(
    """because since so while whereas where when whenever though although but if unless once whether whatever
    whichever whoever wherever"""
)
COORDINATORS = _stems("and or")
AUXILIARIES = _stems("is are be been being has have having does do can cannot will must shall should")
ADVERBS = _stems(
    """accordingly again alone already also always anyway apiece about approximately around even exactly
    first generally hence here however indeed just likewise merely nearly normally now only ordinarily
    otherwise plainly roughly simply still then therefore thus too typically usually ~ ≈"""
)
# They go with a number and leave it as it is: "the same 110", "a full 30".
PLAIN_ADJECTIVES = _stems(
    "same full whole mere own usual base basic flat ordinary normal default printed listed"
)

# Verbs that give their subject a value, with or without a particle: "has", "comes to", "is worth".
VALUE_VERBS = _stems(
    """is are be has have cost carry hold get give grant bring come run go stand sit stay remain start begin
    open arrive become reach rise climb stop top cap count make need require ask want charge pay take use
    last deal roll worth equal total measure weigh set sell fetch earn yield offer provide boast keep mean
    fill cover occupy seat grow include"""
)
CHANGE_VERBS = _stems(
    "add gain raise increase boost lose lower reduce cut subtract drop regain restore heal drain"
)
VERBS = (
    VALUE_VERBS
    | CHANGE_VERBS
    | AUXILIARIES
    | _stems(
        """act allow apply attack beat break budget buy call cast catch choose defend end enter expect face
        fall fight find fly follow hit know land leave let look march meet move note pass put read recall
        remember say see send show spend strike swing tell throw treat turn walk wear work"""
    )
)
# The labels that a verb stands for: what "costs 4" has a Price of 4.
MEASURED_BY = {
    stem(verb): tuple(map(stem, labels.split()))
    for verbs, labels in (
        ("cost pay charge sell fetch worth", "cost price fee fare toll value"),
        ("cap stop top most limit", "maximum cap limit"),
        ("weigh", "weight"),
        ("last", "duration"),
        ("reach see", "range"),
        ("move fly", "speed movement"),
        ("deal", "damage"),
        ("hold carry", "capacity"),
    )
    for verb in verbs.split()
}
# Not stems: a stem cannot tell these from the present.
IRREGULAR_PAST = frozenset(
    """was were had did took gave made came went got paid spent sold bought brought found held kept lost
    left fell stood sat ran began became rose met won saw said told threw wore broke chose dealt drew
    knew sent struck wrote fought caught""".split()  # noqa: SIM905
)
FUNCTION_WORDS = (
    DETERMINERS | PRONOUNS | PREPOSITIONS | RELATIVES | SUBORDINATORS | COORDINATORS | AUXILIARIES | ADVERBS
) | _stems("not never than what how why respectively instead rather more most")


class _Roots(dict[str, str]):
    def __missing__(self, token: str) -> str:
        root = token
        for ending in ("ing", "ed", "e"):
            if token.endswith(ending) and len(token) > len(ending) + 2:
                root = token.removesuffix(ending)
                break
        self[token] = root = root[:-1] + "y" if root.endswith("i") else root
        return root


# What the forms of a word share: "deny", "denied" and "denying".
root = _Roots().__getitem__

# Roots that say the same of a number: what has "range 12" reaches "12 squares".
KINDRED = {
    word: kin
    for words in (
        "range reach within square pace feet away far",
        "cost price fee pay charge",
        "dc difficulty",
        "attack hit",
        "speed move",
        "maximum cap limit most",
        "deal damage",
    )
    for kin in [frozenset(map(root, _stems(words)))]
    for word in kin
}
