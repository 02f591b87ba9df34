"""What a whole reply does, from the acts of its sentences: whether it asks, and how it stands to the request."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from .acts import QUESTIONS, Act, read_reply
from .gloss import original_of, remembered

Move = Literal["asks", "confirms", "ends"]
Stance = Literal["hands off", "lost", "negative", "positive"]

DEFAULT_PATTERN = "<default>"
"""Among patterns, it stands for the learned reader."""
REMEMBERED_REPLIES = 1024
"""A probe compares the same few replies thousands of times."""

_YES_OR_NO = QUESTIONS - {Act.ASKS}
_ENDINGS = frozenset({Act.SUCCEEDED, Act.HANDS_OFF, Act.INVITES, Act.CLOSES})


def does(act: Act, reply: str, patterns: Sequence[str] = (DEFAULT_PATTERN,)) -> bool:
    """By the user's own patterns for the act, if there are any."""
    is_read = DEFAULT_PATTERN in patterns and any(act in acts for _, acts in read_reply(reply))
    return is_read or matches((pattern for pattern in patterns if pattern != DEFAULT_PATTERN), reply)


@remembered(REMEMBERED_REPLIES)
def substance(reply: str) -> str:
    """Without "anything else?", which many replies share."""
    return " ".join(sentence for sentence, acts in read_reply(reply) if acts != {Act.INVITES}) or reply


@remembered(REMEMBERED_REPLIES)
def question_in(reply: str) -> str | None:
    """The words that ask the caller for something. An open question, which ends the request, does not count."""
    return " ".join(sentence for sentence, _ in _from_the_question(reply)) or None


@remembered(REMEMBERED_REPLIES)
def move_of(reply: str) -> Move:
    if not (read := _from_the_question(reply)):
        return "ends"
    last = next((acts for _, acts in reversed(read) if acts & QUESTIONS), frozenset())
    return "confirms" if last & _YES_OR_NO and Act.ASKS not in last else "asks"


@remembered(REMEMBERED_REPLIES)
def stance_of(reply: str, handoff_patterns: tuple[str, ...] = (DEFAULT_PATTERN,)) -> Stance:
    if does(Act.HANDS_OFF, reply, handoff_patterns):
        return "hands off"
    # The first one decides, since "Try again." follows a refusal as well as a mishearing.
    for _, acts in read_reply(reply):
        if acts & {Act.NOT_UNDERSTOOD, Act.FAILED}:
            return "lost" if Act.NOT_UNDERSTOOD in acts else "negative"
    return "positive"


def matches(patterns: Iterable[str], reply: str) -> bool:
    reply = original_of(reply)
    texts = {reply, reply.replace("\u2019", "'")}
    return any(re.search(pattern, text, re.IGNORECASE) for pattern in patterns for text in texts)


def _from_the_question(reply: str) -> list[tuple[str, frozenset[Act]]]:
    """The sentences from the last question on, with the one before it if that asks too."""
    read = read_reply(reply)
    # Details beside a report of success are its receipt, and no read-back.
    waiting = QUESTIONS - {Act.READS_BACK} if does(Act.SUCCEEDED, reply) else QUESTIONS
    # A question mark holds in any language. "Try again." is the question only where there is no other.
    asking = [at for at, (sentence, acts) in enumerate(read) if acts & waiting or sentence.endswith("?")]
    asking = asking or [at for at, (_, acts) in enumerate(read) if Act.NOT_UNDERSTOOD in acts][-1:]
    if not asking:
        return []
    (sentence, acts), *after = read[asking[-1] :]
    ending = {Act.INVITES} if sentence.endswith("?") else _ENDINGS
    if (Act.INVITES in acts and not acts & QUESTIONS) or any(later & ending for _, later in after):
        return []
    return read[asking[-1] - (asking[-1] - 1 in asking) :]
