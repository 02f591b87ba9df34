"""Fits the reader of acts in other languages: python benchmarks/reader/fit_multilingual_acts.py SGD_TRAIN.jsonl

It is a logistic regression on multilingual embeddings, of the English reader's examples and of Spanish phrasings.
"""

import json
import random
import sys
from pathlib import Path

import numpy as np
from badline.fitness.text.acts import Act
from badline.fitness.text.other_languages import features_of
from badline.fitness.text.sentences import sentences
from badline.harness.llm.multilingual_embeddings import multilingual_embedder
from fit_acts import HERE, WEIGHTS, sgd_turn, written
from phrasings import Labelled, draw, read_phrasings
from sklearn.linear_model import LogisticRegression

SGD_TURNS, ENGLISH_PHRASINGS = 700, 1500
DRAWS_PER_LINE = 80


def spanish(chance: random.Random) -> list[Labelled]:
    lines, names = read_phrasings(HERE / "spanish_phrasings.txt")
    drawn = [(draw(line.text, names, chance), line) for line in lines for _ in range(DRAWS_PER_LINE)]
    return [Labelled(_capitalised(text), line.acts, line.unsure) for text, line in drawn]


def _capitalised(text: str) -> str:
    first = 1 + (text[0] in "¿¡")
    return text[:first].upper() + text[first:]


def main(path: Path) -> None:
    chance = random.Random(0)
    turns = [sgd_turn(json.loads(line)) for line in path.read_text(encoding="utf-8").splitlines()]
    examples = chance.sample([turn for turn in turns if len(sentences(turn.text)) == 1], SGD_TURNS)
    examples += [*chance.sample(written(chance), ENGLISH_PHRASINGS), *spanish(chance)]
    matrix, weights = features_of([one.text for one in examples], multilingual_embedder()), {}
    for act in Act:
        rows = [at for at, one in enumerate(examples) if act not in one.unsure]
        model = LogisticRegression(C=30, solver="liblinear", fit_intercept=False, class_weight={True: 2})
        model.fit(matrix[rows], [act in examples[at].acts for at in rows])
        weights[act] = np.rint(100 * model.coef_[0]).astype(int).tolist()
    credit = json.loads(WEIGHTS.read_text(encoding="utf-8"))["credit"]
    stored = json.dumps({"credit": credit, "weights": weights}, separators=(",", ":"))
    WEIGHTS.with_name("multilingual_acts.json").write_text(stored + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
