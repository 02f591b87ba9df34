"""Telling whether two calls went the same way, and where they parted."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ...corpora.values.tokens import tokens_of
from ...fitness.text.reply_reading import REMEMBERED_REPLIES, move_of, stance_of, substance
from ...fitness.text.resemblance import meaning_in_common
from ..calls.callers.probe import Call
from ..calls.callers.questions import stems
from ..llm.embeddings import similarity

SAME_MEANING = 0.65
_AGREEMENT = {"is", "are", "wa", "were", "ha", "have", "them", "they", "those", "these", "one", "dollar"}


class Contrast:
    """An agent that repeats itself word for word is compared by its words, which misses less. Any other, by meaning."""

    def __init__(self, is_repeatable: bool) -> None:
        self.is_repeatable = is_repeatable

    def parting(self, one: Call, other: Call, start: int, by_figures: bool = False) -> int | None:
        """The index of the first replies that differ in more than an echo of the callers' values."""
        echoes = {
            word for step in (*one, *other) for word in stems(step.value or "") if step.question.asks_for == "choice"
        }
        for at in range(start, min(len(one), len(other))):
            if not self.same(one[at].reply, other[at].reply, echoes):
                return at
            if by_figures and own_figures(one, at, other) != own_figures(other, at, one):
                return at
        return None

    def same(self, one: str, other: str, echoes: Iterable[str] = ()) -> bool:
        if (move_of(one), stance_of(one)) != (move_of(other), stance_of(other)):
            return False
        if self.is_repeatable:
            return (_words(one) ^ _words(other)) <= _AGREEMENT | {*echoes}
        return meaning_in_common(one, [other], similarity)[0] >= SAME_MEANING


def own_figures(call: Call, at: int, beside: Call = ()) -> list[str]:
    """The prices in a reply that the caller did not say, here or in a call `beside` this one."""
    said = {token.text for step in (*call[: at + 1], *beside) if "$" in step.say for token in tokens_of(step.say)}
    prices = re.findall(r"[$£€]\d[\d,]*(?:\.\d+)?|\d[\d,]*(?:\.\d+)?(?:%| percent| dollars)", call[at].reply)
    return [price.rstrip(",") for price in prices if tokens_of(price)[0].text not in said]


@lru_cache(REMEMBERED_REPLIES)
def _words(reply: str) -> frozenset[str]:
    return frozenset(stems(" ".join(token.text for token in tokens_of(substance(reply)) if token.kind == "word")))
