"""Fit the listening caller's weights: BADLINE_REFERENCE_DATA=DIR python benchmarks/reader/fit_caller.py

It reads only the training split of Schema-Guided Dialogue, and the phrasings beside this file.
"""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from badline.fitness.text.sentences import sentences
from badline.harness.calls.callers import listening
from badline.harness.calls.callers.listening.asked import asked_choices
from badline.harness.calls.callers.listening.facts import facts_of
from badline.harness.calls.callers.listening.lexicon import lexicon
from badline.harness.calls.callers.listening.ranking import Candidate, Choice
from badline.harness.calls.callers.listening.read_back import ReadBack
from badline.harness.calls.callers.listening.wanted import wanted_choice
from caller_examples import Example, PhoneExamples, proposals, sgd_questions, sgd_read_backs, sgd_rows
from numpy.typing import NDArray
from scipy import optimize, sparse

WEIGHTS = Path(listening.__file__).parent / "assets" / "weights.json"
PHONE_EXAMPLES = 3000
SMALLEST_WEIGHT = 0.05

Labelled = tuple[list[Choice], frozenset[str]]


def fit(examples: Sequence[Labelled], penalty: float) -> dict[str, float]:
    """The weights under which the labels are likeliest. Which part of a reply chose a label is never given."""
    seen = Counter(name for choices, _ in examples for name in {n for c in choices for _, f in c for n in f})
    names = {name: at for at, name in enumerate(sorted(name for name, count in seen.items() if count > 2))}
    values, columns, ends, choice_of, label_of, truths = [], [], [0], [], [], [False]
    for choices, answer in examples:
        labels = dict.fromkeys(label for choice in choices for label, _ in choice if label is not None)
        places = {label: len(truths) + at for at, label in enumerate(labels)}
        truths += [label in answer for label in labels]
        for choice in choices:
            choice_of += [choice_of[-1] + 1 if choice_of else 0] * len(choice)
            for label, features in choice:
                known = {names[name]: value for name, value in features.items() if name in names and value}
                columns += known
                values += known.values()
                ends.append(len(columns))
                label_of.append(places.get(label, 0) if label else 0)
    matrix = sparse.csr_array((np.array(values, float), columns, ends), (len(ends) - 1, len(names)))
    choice_at, label_at, is_true = np.array(choice_of), np.array(label_of), np.array(truths)
    starts, counts = np.flatnonzero(np.diff(choice_at, prepend=-1)), label_at > 0

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = matrix @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[choice_at])
        chosen = odds / np.add.reduceat(odds, starts)[choice_at]
        unchosen = 1 - chosen * 0.9999
        log_missed = np.bincount(label_at, np.log(unchosen) * counts)
        held = 1e-4 - np.expm1(log_missed)
        total = -np.where(is_true, np.log(held), log_missed).sum() + penalty * weights @ weights / 2
        by_chance = np.where(is_true, -np.exp(log_missed) / held, 1)[label_at] * counts * 0.9999 / unchosen
        by_score = chosen * (by_chance - np.add.reduceat(chosen * by_chance, starts)[choice_at])
        return total, matrix.T @ by_score + penalty * weights

    best = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    return {name: round(best[at], 2) for name, at in names.items() if abs(best[at]) >= SMALLEST_WEIGHT}


def questions(examples: Sequence[Example], draw: random.Random) -> Iterator[Labelled]:
    """Some lose facts, the one asked for among them, so that a question can be found to ask for none."""
    for _, text, facts, answer in examples:
        is_partial = draw.random() < 0.3
        kept = {name: value for name, value in facts.items() if not is_partial or draw.random() < 0.6}
        is_new, lowered = draw.random() < 0.6, text.lower()
        hidden = [is_new and " " in phrase and phrase.rstrip(".?") in lowered for phrase in lexicon().phrases]
        yield from with_unknown_names((asked_choices(sentences(text), facts_of(kept), hidden), answer), draw)


def read_backs(examples: Sequence[Example], draw: random.Random) -> Iterator[Labelled]:
    for _, text, facts, answer in examples:
        yield from with_unknown_names((ReadBack(text, facts_of(facts)).choices(), answer), draw)


def with_unknown_names(example: Labelled, draw: random.Random) -> Iterator[Labelled]:
    """At times also without what is learnt by name, since a user's facts have names that fitting never saw."""
    yield example
    if draw.random() < 0.5:
        choices, answer = example
        by_name = ("name:", "sentence:")
        yield (
            [
                [Candidate(label, {n: v for n, v in f.items() if not n.startswith(by_name)}) for label, f in choice]
                for choice in choices
            ],
            answer,
        )


def main() -> None:
    draw, rows = random.Random(0), sgd_rows("train")
    phone = PhoneExamples(draw)
    WEIGHTS.with_name("lexicon.json").write_text(json.dumps(phone.lexicon(), ensure_ascii=False) + "\n", "utf-8")
    asking = [
        *sgd_questions(rows, draw),
        *sgd_questions(rows, draw),
        *(phone.question() for _ in range(PHONE_EXAMPLES)),
        *(phone.unanswerable() for _ in range(PHONE_EXAMPLES // 2)),
    ]
    checking = [
        *sgd_read_backs(rows, draw),
        *sgd_read_backs(rows, draw),
        *(phone.read_back() for _ in range(PHONE_EXAMPLES)),
    ]
    wanting = [([wanted_choice(text, request)], frozenset(["yes"] * yes)) for text, request, yes in proposals(draw)]
    weights = {
        "asked": fit(list(questions(asking, draw)), penalty=1),
        "contradicted": fit(list(read_backs(checking, draw)), penalty=2),
        "wanted": fit(wanting, penalty=3),
    }
    WEIGHTS.write_text(json.dumps(weights, separators=(",", ":")) + "\n", "utf-8")
    print({model: len(named) for model, named in weights.items()})


if __name__ == "__main__":
    main()
