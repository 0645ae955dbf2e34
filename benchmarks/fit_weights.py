"""Fits the likelihood reader's weights, and prints how they do on writers that were left out.

    python benchmarks/fit_weights.py [BOOKS] [--write]

It needs the `fit` extra. The weights in use choose which links get steps, so after a change to the signs,
write them twice.
"""

import argparse
import json
from collections import Counter, defaultdict
from functools import partial
from multiprocessing import Pool

import numpy as np
from blind_sentences import SETS, read_books, read_cases
from scipy import optimize, sparse
from timing import REAL_BOOKS
from weight_examples import own_examples, set_examples

from terhia_lint.games.terhia.weights import FILE

WARNING, EXPLAINED, ERROR = 0.8, 0.55, 0.9
# A false alarm costs more than a miss, and the books' own prose is scarce.
COSTS = {"wrong": 1, "right": 2.5, "innocent": 2.5, "own": 6}
PENALTIES = {"signs": 2, "cues": 2, "words": 10, "kinds": 4}  # on the squares of the weights
LEAST_WRITERS, LEAST_USES, LEAST_PAIRS = 3, 8, 5  # before a word gets a weight
LEAST_WEIGHT = 0.06
FOLDS, ITERATIONS = 4, 110


class Problem:
    """A row for each reading of each number. An example's first row is that it restates nothing."""

    def __init__(self, examples):
        self.columns = {}
        words, pairs = _common_words(examples), _common_pairs(examples)
        rows, kind_rows, row_kinds, wanted, against = [], [], [], [], []
        for example in examples:
            is_wrong, telling, kinds = example.kind == "wrong", set(example.telling), {}
            cues = (cue for cue in example.cues if cue in words)
            rows.append({("cues" if cue[:1] in ("(", "") else "words", cue): 1 for cue in cues})
            row_kinds.append({})
            wanted.append(not is_wrong)
            against.append(False)
            for candidate in example.candidates:
                for kind in candidate.kinds:
                    if kind not in kinds:
                        kinds[kind] = len(kind_rows)
                        kind_rows.append({("kinds", kind, word): 1 for word in sorted(telling & pairs[kind])})
                rows.append({("signs", sign): strength for sign, strength in candidate.signs.items()})
                row_kinds.append({kinds[kind]: 1 for kind in candidate.kinds})
                wanted.append(candidate.is_true if is_wrong else not candidate.is_against)
                against.append(candidate.is_against)
        for row in (*rows, *kind_rows):
            for key in row:
                self.columns.setdefault(key, len(self.columns))
        self._signs, self._words = (_matrix(each, self.columns) for each in (rows, kind_rows))
        self._kinds = _matrix(row_kinds, range(len(kind_rows)))
        self._wanted, self._against = np.array(wanted), np.array(against)
        self._example = np.repeat(range(len(examples)), [1 + len(each.candidates) for each in examples])
        self._starts = np.flatnonzero(np.diff(self._example, prepend=-1))
        self._penalties = np.array([PENALTIES[key[0]] for key in self.columns])
        # A wrong number whose right value no link has teaches nothing.
        self._costs = np.array([COSTS[each.kind] for each in examples]) * (self._each(self._wanted * 1) > 0)

    def fit(self, chosen):
        costs = self._costs * chosen
        uses = self._signs.power(2).sum(0) + self._words.sum(0)
        scale = 1 / np.sqrt(uses / 50 + self._penalties)  # so that rare signs converge as fast as common ones

        def loss(scaled):
            weights = scaled * scale
            shares = self._shares(weights)
            right = self._each(shares * self._wanted) + 1e-12
            slope = costs[self._example] * shares * (1 - self._wanted / right[self._example])
            gradient = slope @ self._signs + (slope @ self._kinds) @ self._words + self._penalties * weights
            return self._penalties @ weights**2 / 2 - costs @ np.log(right), gradient * scale

        start, options = np.zeros(len(scale)), {"maxiter": ITERATIONS}
        weights = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x * scale
        return np.where(abs(weights) < LEAST_WEIGHT, 0, weights.round(2))

    def alarms(self, weights):
        return self._each(self._shares(weights) * self._against)

    def _shares(self, weights):
        points = self._signs @ weights + self._kinds @ (self._words @ weights)
        odds = np.exp(points - np.maximum.reduceat(points, self._starts)[self._example])
        return odds / self._each(odds)[self._example]

    def _each(self, by_row):
        return np.add.reduceat(by_row, self._starts)


def _matrix(rows, columns):
    ends = np.cumsum([0, *map(len, rows)])
    strengths = np.array([strength for row in rows for strength in row.values()], float)
    return sparse.csr_array(
        (strengths, [columns[key] for row in rows for key in row], ends), (len(rows), len(columns))
    )


def _common_words(examples):
    writers = defaultdict(list)
    for example in examples:
        for cue in example.cues if example.kind != "wrong" else ():
            writers[cue].append(example.writer)
    return {cue for cue, own in writers.items() if len(own) >= LEAST_USES and len(set(own)) >= LEAST_WRITERS}


def _common_pairs(examples):
    """For each kind of number, the words of sentences that do restate one, or only look as if they did."""
    uses, pairs = Counter(), defaultdict(set)
    for example in examples:
        if example.kind != "right":
            telling = (each for each in example.candidates if _is_telling(each, example))
            kinds = {kind for each in telling for kind in each.kinds}
            uses.update((kind, word) for kind in kinds for word in example.telling)
    for (kind, word), count in uses.items():
        if count >= LEAST_PAIRS:
            pairs[kind].add(word)
    return pairs


def _is_telling(candidate, example):
    is_tempting = candidate.is_against and not {"declared", "same measure"}.isdisjoint(candidate.signs)
    return candidate.is_true if example.kind == "wrong" else is_tempting


def cross_validate(problem, examples, files):
    """It counts this reader alone, so `score sentences` finds a little more."""
    writers = sorted({example.writer for example in examples})
    folds = np.array([(writers.index(e.writer) if e.writer else at) % FOLDS for at, e in enumerate(examples)])
    alarms = np.zeros(len(examples))
    for fold in range(FOLDS):
        alarms += (folds == fold) * problem.alarms(problem.fit(folds != fold))
    claims = Counter(bool(case.wrong) for file in files for case in read_cases(file))
    own = np.array([example.kind == "own" for example in examples])
    print(
        f"{claims[True]:,} claims, {claims[False]:,} other sentences, {own.sum()} numbers of the books' prose"
    )
    for share in (0.6, 0.7, WARNING, 0.9):
        flagged = defaultdict(set)
        for example, alarm in zip(examples, alarms, strict=True):
            if alarm > share:
                flagged[example.kind].add(example.sentence)
        print(
            f"above {share}: {len(flagged['wrong'] - flagged['right']) / claims[True]:.1%} found;",
            f"false alarms on {len(flagged['right']) / claims[True]:.1%} of claims,",
            f"{len(flagged['innocent']) / claims[False]:.1%} of the others",
            f"and {(alarms[own] > share).mean():.1%} of the books' prose",
        )


def write(problem, weights):
    tables = {"signs": {}, "nothing": {}, "kinds": defaultdict(dict)}
    for (group, *names), column in sorted(problem.columns.items()):
        if weights[column]:
            table = tables["kinds"][names[0]] if group == "kinds" else tables.get(group, tables["nothing"])
            table[names[-1]] = float(weights[column])
    line = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    kinds = ",\n".join(f"{line(kind)}:{line(words)}" for kind, words in tables.pop("kinds").items())
    shares = {"warning": WARNING, "explained": EXPLAINED, "error": ERROR}
    parts = [f'"{name}":{line(value)}' for name, value in (shares | tables).items()]
    FILE.write_text("{" + ",\n".join([*parts, f'"kinds":{{\n{kinds}}}']) + "}\n", "utf-8")


def _examples_of(books, file):
    rulebook = read_books(books)
    return set_examples(rulebook, file, wrong=False) + set_examples(rulebook, file, wrong=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("books", nargs="?", default=REAL_BOOKS)
    parser.add_argument("--write", action="store_true", help="replace the weights in use")
    options = parser.parse_args()
    files = sorted(SETS.glob("*.jsonl"))
    with Pool(maxtasksperchild=1) as pool:
        sets = pool.map(partial(_examples_of, options.books), files, 1)
    examples = [example for own in (*sets, own_examples(read_books(options.books))) for example in own]
    problem = Problem(examples)
    cross_validate(problem, examples, files)
    if options.write:
        write(problem, problem.fit(np.ones(len(examples))))


if __name__ == "__main__":
    main()
