"""Fits the reader of dialogue acts, and writes its weights: python benchmarks/reader/fit_acts.py SGD_TRAIN.jsonl

Each line of the file is an agent's turn from the Schema-Guided Dialogue data set, with its `service`, its `agent` text
and its `acts`. The same files give the same weights.
"""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from badline.fitness.text.act_features import UNKNOWN, features_of, words_of
from badline.fitness.text.acts import QUESTIONS, Act
from badline.fitness.text.sentences import sentences
from phrasings import Labelled, draw, read_phrasings
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

HERE = Path(__file__).parent
WEIGHTS = HERE.parents[1] / "fitness" / "text" / "assets" / "acts.json"
DRAWS_PER_CHOICE, FEWEST_DRAWS, MOST_DRAWS = 6, 40, 200
TRIES = (1, 1, 4)
"""Every third draw is the shortest of several, since the plainest form of a phrase is the commonest in calls."""
JOINED, SALADS = 6000, 2500
FEWEST_USES = 4
FEATURES_PER_ACT = 3000
LEAST_LOG_ODDS = -3
UNKNOWN_SHARE = 0.06
"""Of the words of a noisy copy, so that no reading hangs on one word of a trade."""

FROM_SGD = {
    "REQUEST": Act.ASKS,
    "CONFIRM": Act.READS_BACK,
    "OFFER_INTENT": Act.OFFERS,
    "NOTIFY_SUCCESS": Act.SUCCEEDED,
    "NOTIFY_FAILURE": Act.FAILED,
    "REQ_MORE": Act.INVITES,
    "GOODBYE": Act.CLOSES,
}
# What a turn may also do, although the data set has no label for it or draws the line elsewhere.
UNSURE_IN_SGD = {
    "REQUEST": {Act.HOLDS},
    "OFFER": {Act.OFFERS},
    "OFFER_INTENT": {Act.READS_BACK},
    "INFORM": {Act.FAILED},
    "NOTIFY_SUCCESS": {Act.CLOSES},
    "CONFIRM": {Act.HOLDS},
}
# The acts of a clause, and of those that may follow it in one sentence.
FOLLOWED_BY = {
    Act.SUCCEEDED: {Act.INVITES, Act.CLOSES, Act.OFFERS, Act.ASKS, None},
    Act.FAILED: {Act.ASKS, Act.OFFERS, Act.HANDS_OFF, Act.INVITES, Act.CLOSES, None},
    Act.NOT_UNDERSTOOD: {Act.ASKS, Act.NOT_UNDERSTOOD, Act.HANDS_OFF, Act.INVITES, Act.READS_BACK},
    Act.HOLDS: {Act.ASKS, Act.ASKS_WHETHER, Act.HOLDS, Act.HANDS_OFF, Act.INVITES},
    Act.READS_BACK: {Act.READS_BACK},
    Act.ASKS: {Act.ASKS, None},
    None: {*Act, None},
}


def written(chance: random.Random) -> list[Labelled]:
    lines, names = read_phrasings(HERE / "act_phrasings.txt")
    lines += read_phrasings(HERE / "act_sentences.txt")[0]
    drawn = [
        Labelled(min((draw(line.text, names, chance) for _ in range(TRIES[at % 3])), key=len), line.acts, line.unsure)
        for line in lines
        for at in range(min(max(DRAWS_PER_CHOICE * line.text.count("|"), FEWEST_DRAWS), MOST_DRAWS))
    ]
    return [*drawn, *joined(drawn, chance)]


def joined(singles: list[Labelled], chance: random.Random) -> Iterator[Labelled]:
    """Two clauses in one sentence, as a language model writes them and a recogniser runs them together."""
    by_act: dict[Act | None, list[Labelled]] = {}
    for one in singles:
        if one.acts or not one.unsure:
            by_act.setdefault(min(one.acts, default=None), []).append(one)
    pairs = [(first, second) for first, seconds in FOLLOWED_BY.items() for second in sorted(seconds, key=str)]
    for kinds in chance.choices(pairs, k=JOINED):
        first, second = (chance.choice(by_act[kind]) for kind in kinds)
        acts = first.acts | second.acts
        text = first.text.rstrip(".?!") + chance.choice([", ", ", ", ", ", ", so ", " and ", ", but "]) + second.text
        yield Labelled(text, acts - {Act.HOLDS} if len(acts) > 1 else acts, (first.unsure | second.unsure) - acts)


def salads(examples: list[Labelled], chance: random.Random) -> Iterator[Labelled]:
    """Words in no order, drawn as they come in speech, from the vocabulary alike, and from outside it."""
    spoken = [word for one in examples for word in re.findall(r"[a-z']+", one.text.lower())]
    sources = [spoken, sorted(set(spoken)), ["qqq"]]
    for _ in range(SALADS):
        shares = chance.choice([(2, 2, 1), (1, 2, 2), (0, 1, 1), (1, 0, 3)])
        words = [chance.choice(source) for source in chance.choices(sources, shares, k=chance.randint(3, 10))]
        yield Labelled(" ".join(words) + chance.choice("?."), frozenset())


def sgd_turn(row: dict[str, Any]) -> Labelled:
    kinds = {act["act"] for act in row["acts"]}
    acts = {FROM_SGD[kind] for kind in kinds & FROM_SGD.keys()}
    unsure = {act for kind in kinds for act in UNSURE_IN_SGD.get(kind, ())}
    if "OFFER" in kinds and "?" in row["agent"]:
        acts.add(Act.OFFERS)
    elif row["service"].startswith(("Banks", "Weather", "Calendar")):
        unsure -= {Act.OFFERS}  # These "offer" a balance, a forecast or a diary.
    if any(act["act"] == "REQUEST" and len(act["values"]) == 1 for act in row["acts"]):
        acts, unsure = acts - {Act.ASKS}, unsure | QUESTIONS  # A guess, such as "Is it for today?"
    return Labelled(row["agent"], frozenset(acts), frozenset(unsure - acts))


class Reader:
    def __init__(self, examples: list[Labelled], chance: random.Random) -> None:
        uses = Counter(word for one in examples for word in set(words_of(one.text)))
        self.vocabulary = {word for word, count in uses.items() if count >= FEWEST_USES}
        self.chance = chance

    def fit(self, examples: list[Labelled], *, noisy: bool) -> None:
        said = [words_of(one.text) for one in examples]
        if noisy:
            examples, said = examples * 2, [*said, *map(self._noisy, said)]
        found = [features_of(words, self.vocabulary) for words in said]
        uses = Counter(feature for features in found for feature in features)
        self.columns = {name: at for at, name in enumerate(sorted(one for one in uses if uses[one] >= FEWEST_USES))}
        matrix, self.weights = self._matrix(found), {}
        for act in Act:
            rows = [at for at, one in enumerate(examples) if act not in one.unsure]
            self.weights[act] = _pruned_fit(matrix[rows], np.array([act in examples[at].acts for at in rows]))

    def by_sentence(self, turn: Labelled) -> Iterator[Labelled]:
        """Each act of a turn goes to the sentence likeliest to hold it. The other sentences may hold it too.

        Some turns leave their act unsaid, and give only the price of what was booked. No sentence gets that act.
        """
        said = sentences(turn.text)
        matrix = self._matrix([features_of(words_of(one), self.vocabulary) for one in said])
        odds = {act: matrix @ self.weights[act] for act in turn.acts}
        best = {act: np.argmax(odds[act]) for act in turn.acts if odds[act].max() > LEAST_LOG_ODDS}
        for at, sentence in enumerate(said):
            acts = frozenset(act for act in turn.acts if best.get(act) == at)
            yield Labelled(sentence, acts, turn.unsure | turn.acts - acts)

    def stored(self) -> dict[str, Any]:
        hundredths = {act: np.rint(100 * weights).astype(int).tolist() for act, weights in self.weights.items()}
        return {
            "credit": "Fitted in part on Schema-Guided Dialogue (Google; Rastogi et al. 2020). CC BY-SA 4.0.",
            "vocabulary": " ".join(sorted(self.vocabulary)),
            "weights": {act: {k: v for k, v in zip(self.columns, hundredths[act], strict=True) if v} for act in Act},
        }

    def _noisy(self, words: list[str]) -> list[str]:
        # The mark is all that tells "Hello?" from "Hello."
        dropped = self.chance.choice(["?,", "?,", ",", ""]) if len(words) > 2 else ""
        return [UNKNOWN if self.chance.random() < UNKNOWN_SHARE else word for word in words if word not in dropped]

    def _matrix(self, found: list[set[str]]) -> csr_matrix:
        rows = [sorted(self.columns[one] for one in features if one in self.columns) for features in found]
        ends = np.cumsum([0, *map(len, rows)])
        return csr_matrix((np.ones(ends[-1]), np.concatenate(rows), ends), (len(rows), len(self.columns)))


def _pruned_fit(matrix: csr_matrix, holds: np.ndarray) -> np.ndarray:
    """Fitted again on its heaviest features. Every sentence has the feature "^", which serves as the intercept."""

    def fitted(columns: csr_matrix) -> np.ndarray:
        model = LogisticRegression(
            C=0.25, solver="liblinear", dual=True, fit_intercept=False, class_weight={True: 2}, tol=0.1, random_state=0
        )
        return model.fit(columns, holds).coef_[0]

    first = fitted(matrix)
    kept = np.sort(np.argsort(-np.abs(first), kind="stable")[:FEATURES_PER_ACT])
    weights = np.zeros_like(first)
    weights[kept] = fitted(matrix[:, kept])
    return weights


def main(path: Path) -> None:
    chance = random.Random(0)
    turns = [sgd_turn(json.loads(line)) for line in path.read_text(encoding="utf-8").splitlines()]
    examples = written(chance)
    reader = Reader([*examples, *turns], chance)
    examples += [*salads([*examples, *turns], chance)]
    reader.fit([*examples[::3], *(turn for turn in turns if len(sentences(turn.text)) == 1)], noisy=False)
    examples += [one for turn in turns for one in reader.by_sentence(turn)]
    reader.fit(examples, noisy=True)
    WEIGHTS.write_text(json.dumps(reader.stored(), separators=(",", ":")) + "\n", encoding="utf-8")
    print(f"{len(examples)} sentences, {WEIGHTS.stat().st_size // 1000} kB in {WEIGHTS}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
