"""The model as caller: it answers the questions for which the rules have no plausible answer."""

import re
from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from ....corpora.values.tokens import figures_in
from ....fitness.text.acts import QUESTIONS, Act, log_odds, read_reply
from ...llm.asking import Asker

MOST_WORDS = 15
REPLIES_SHOWN = 4
LEAST_LOG_ODDS = -3
"""A sentence that is this likely to be a question, about one in twenty, is worth a request to the model."""

_TASK = (
    "You are the caller on a phone line. Answer the agent's last line in a few words, or leave the answer empty if "
    "it asks for nothing. Use a fact if one fits, or else make up an ordinary answer. Never make up an ID or a code."
)
_IDENTIFIER = re.compile(r"\d{5,}")


class _Answer(BaseModel):
    answer: str


def suggest(asker: Asker, facts: Mapping[str, str], opener: str, replies: Sequence[str]) -> str | None:
    said = (sentence for sentence, acts in read_reply(replies[-1]) if Act.INVITES not in acts)
    if not any(log_odds(sentence)[act] > LEAST_LOG_ODDS for sentence in said for act in QUESTIONS):
        return None
    listed = "; ".join(f"{name}: {value}" for name, value in facts.items()) or "none"
    known = "\n".join([f"Facts: {listed}", f"Caller: {opener}", *(f"Agent: {one}" for one in replies[-REPLIES_SHOWN:])])

    def accept(given: _Answer) -> str | None:
        answer = " ".join(given.answer.split()).rstrip(".!? ")
        is_made_up = any(_IDENTIFIER.fullmatch(figure) for figure in figures_in(answer) - figures_in(known))
        return None if is_made_up or len(answer.split()) > MOST_WORDS else answer

    return asker.ask("caller", _TASK, known, _Answer, accept) or None
