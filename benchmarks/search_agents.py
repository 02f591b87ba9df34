"""Two agents that the search was not tuned on. Each learns a domain of CLINC150's training split, in its own way."""

import csv
import math
import os
import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from badline.harness.llm.embeddings import shared_embedder

EXAMPLES_PER_INTENT = 25
LEAST_SIMILARITY = 0.5
LEAST_ODDS = 2
NOT_UNDERSTOOD = {"text": "Sorry, I didn't catch that. Could you say it again?", "intent": None}


@cache
def examples(domain: str) -> list[tuple[str, str]]:
    by_intent = defaultdict(list)
    with Path(os.environ["BADLINE_REFERENCE_DATA"], "clinc150", "train.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["domain"] == domain:
                by_intent[row["intent"]].append(row["text"])
    return [(text, intent) for intent, texts in by_intent.items() for text in texts[:EXAMPLES_PER_INTENT]]


def words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9']+", text.lower())


def travel(heard: str) -> dict[str, Any]:
    """The nearest example, by sentence embeddings."""
    texts, intents = zip(*examples("travel"), strict=True)
    similarity = shared_embedder()(texts) @ shared_embedder()([" ".join(words(heard))])[0]
    intent = intents[int(similarity.argmax())]
    return {"text": "One moment.", "intent": intent} if similarity.max() >= LEAST_SIMILARITY else NOT_UNDERSTOOD


def car(heard: str) -> dict[str, Any]:
    """Naive Bayes on words."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, intent in examples("auto_and_commute"):
        counts[intent].update(words(text))
    known = set().union(*counts.values())
    scores = {
        intent: sum(
            math.log((own[word] + 0.5) / (own.total() + len(known) / 2)) for word in words(heard) if word in known
        )
        for intent, own in counts.items()
    }
    best, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    is_sure = scores[best] - scores[second] >= math.log(LEAST_ODDS)
    return {"text": "One moment.", "intent": best} if is_sure else NOT_UNDERSTOOD
