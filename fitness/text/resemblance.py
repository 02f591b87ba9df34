"""Which example a reply is nearest to. The probe tells by this which way a call went."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...corpora.values.tokens import tokens_of
from .gloss import remembered
from .reply_reading import REMEMBERED_REPLIES, move_of, stance_of, substance

Similarity = Callable[[str, Sequence[str]], Sequence[float]]
"""The cosine of a text's embedding with that of each of the others."""

# Embeddings barely tell "I have cancelled it" from "I cannot cancel it". So the score is their cosine, plus these for
# doing the same, for standing the same way to the request, and for giving the same figures.
SAME_MOVE = 0.3
SAME_STANCE = 0.15
SAME_FIGURES = 0.25
LEAST = 0.65
"""A reply that scores less is like nothing."""
CLOSE = 1.2
MARGIN = 0.05


@dataclass(frozen=True)
class Likeness:
    is_like: bool
    rival: str | None = None
    """The unwanted reply that it is clearly nearer to."""


def meaning_in_common(reply: str, others: Sequence[str], similarity: Similarity) -> Sequence[float]:
    return similarity(without_figures(reply), [without_figures(other) for other in others])


def _resemblance(reply: str, others: Sequence[str], similarity: Similarity) -> list[float]:
    return [
        cosine
        + SAME_MOVE * (move_of(reply) == move_of(other))
        + SAME_STANCE * (stance_of(reply) == stance_of(other))
        + SAME_FIGURES * _figures_in_common(reply, other)
        for other, cosine in zip(others, meaning_in_common(reply, others, similarity), strict=True)
    ]


@remembered(REMEMBERED_REPLIES)
def _figures(reply: str) -> frozenset[str]:
    return frozenset(token.text for token in tokens_of(substance(reply)) if token.is_number)


def _figures_in_common(*replies: str) -> float:
    one, other = map(_figures, replies)
    return len(one & other) / len(one | other) if one or other else 1


def likeness(reply: str, like: Sequence[str], unlike: Sequence[str], similarity: Similarity) -> Likeness:
    """With no `like`, an unwanted reply has to be matched closely, since it has no competitor."""
    scores = _resemblance(reply, [*like, *unlike], similarity)
    wanted = max(scores[: len(like)], default=CLOSE)
    score, rival = max(zip(scores[len(like) :], unlike, strict=True), default=(0, None))
    if score >= LEAST and score > wanted + MARGIN:
        return Likeness(False, rival)
    return Likeness(wanted >= LEAST)


@remembered(REMEMBERED_REPLIES)
def without_figures(reply: str) -> str:
    text = substance(reply)
    for token in reversed(tokens_of(text)):
        if token.is_number:
            text = f"{text[: token.start]}{'$' * ('$' in text[token.start : token.end])}10{text[token.end :]}"
    return text
