"""Which words of a prompt carry the decision, and when they are spoken."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random

from ...corpora.case import Case
from ..text.words import FUNCTION_WORDS, is_negation, words_of


class KeyWords:
    """It starts from the words that few intents share, and learns from the words that failing calls lost."""

    def __init__(self, cases: Iterable[Case]) -> None:
        cases = list(cases)
        self._words = {case.id: words_of(case.text) for case in cases}
        intents: dict[str, set[str]] = defaultdict(set)
        for case in cases:
            for word in self._words[case.id]:
                intents[word].add(case.expected_intent or case.id)
        self._prior = {word: _prior(word, len(shared)) for word, shared in intents.items()}
        self._lost: Counter[tuple[str, str, bool]] = Counter()

    def learn(self, case: str, heard: str, failed: bool) -> None:
        for word in set(self._words[case]) - set(words_of(heard)):
            self._lost[case, word, failed] += 1

    def aim(self, case: str, random: Random) -> float:
        """The moment of a key word, from 0 to 1, taking each letter to last as long as any other."""
        words = self._words[case]
        if not words:
            return random.random()
        [index] = random.choices(range(len(words)), [weight**2 for weight in self._weights(case)])
        lengths = [len(word) + 1 for word in words]
        return (sum(lengths[:index]) + lengths[index] * random.uniform(0.3, 0.7)) / sum(lengths)

    def weight(self, case: str, word: str) -> float:
        """From 0 to 1."""
        failed, survived = self._lost[case, word, True], self._lost[case, word, False]
        return self._prior.get(word, _prior(word, 1)) * (failed + 1) / (failed + 2 * survived + 2)

    def _weights(self, case: str) -> list[float]:
        return [self.weight(case, word) for word in self._words[case]]


def _prior(word: str, intents_sharing: int) -> float:
    if is_negation(word) or any(map(str.isdigit, word)):
        return 1
    return 0.1 if word in FUNCTION_WORDS else intents_sharing**-0.5
