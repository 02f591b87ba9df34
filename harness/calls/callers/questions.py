"""Working out what a reply asks for, and what it offers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ....corpora.probing.statement import Asked
from ....fitness.text.reply_reading import move_of, question_in
from ....fitness.text.sentences import sentences
from ...llm.embeddings import similarity
from .listening.menus import alternatives

FACT_SIMILARITY = 0.55

_SMALL_WORDS = {"a", "an", "the", "your", "my", "of", "on", "for", "to", "is", "it", "that", "this", "and", "in"}
_NUMBER = re.compile(
    r"\bhow (many|old|long|heavy|far|big|large|tall|late|soon)\b"
    r"|\b(weighs?|weight|age|quantity)\b|\bnumber of\b"
)
_AMOUNT = re.compile(r"\bhow much\b|\b(amount|price|priced|cost|total|value|worth|dollars?|paid|pay|charging)\b")
_DIGITS = re.compile(r"\b(digits?|number|code|pin|zip|reference|id)\b")
_OFFER = re.compile(
    r"\b(?:(?:i|we|you) (?:can|could|may)(?: also)?|(?:i'm|we're) (?:here|able) to|ask(?: me)?"
    r"|(?=handle|cover|deal|help\w* with))"
    r"(?P<about> ?(?:(?:help|assist|deal)s?(?: you)?(?: out)? with|handles?|covers?|(?:ask )?(?:me )?about))?"
    r"(?: help you| ask me)?(?: to)?:? (?P<items>.+,.+|.+ or .+)|: (?P<listed>.+,.+)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Question:
    asks_for: Asked
    text: str
    options: tuple[str, ...] = ()
    fact: str | None = None
    """The name of the fact that answers it."""
    answer: str | None = None
    """The usual one, where a language model read the question."""


def read_question(reply: str, facts: Mapping[str, str]) -> Question | None:
    """None if the reply asks for nothing."""
    if not (text := question_in(reply)):
        return None
    if move_of(reply) == "confirms" and not (re.match(r"(?i)do you (have|know)\b", text) and _fact_for(text, facts)):
        return Question("confirmation", text, ("yes", "no"))
    lowered, fact = text.lower(), _fact_for(text, facts)
    if len(options := alternatives(sentences(text))) > 1:
        return Question("choice", text, options)
    quantity: Asked | None = "number" if _NUMBER.search(lowered) else "amount" if _AMOUNT.search(lowered) else None
    if fact and (not quantity or _overlap(fact, text) == 1):
        is_quantity = quantity and re.fullmatch(r"\$?\d{1,4}", facts[fact]) and not _DIGITS.search(lowered)
        return Question(quantity if quantity and is_quantity else "fact", text, fact=fact)
    if quantity:
        return Question(quantity, text)
    if len(options := alternatives(sentences(reply.replace(text, ""))[-1:])) > 1:
        return Question("choice", text, options)
    return Question("digits" if _DIGITS.search(lowered) else "other", text)


def offers_in(reply: str) -> list[str]:
    """Each thing that the agent says it can do, as a caller would ask for it."""
    openers = []
    for found in filter(None, map(_OFFER.search, sentences(reply))):
        lead = "I need help with" if found["about"] or found["listed"] else "I'd like to"
        for item in re.split(r",? (?:or|and) |, ", (found["items"] or found["listed"]).rstrip(".?!")):
            own = re.sub(r"\byou\b", "me", re.sub(r"\byour\b", "my", item.strip()))
            openers.append(f"{lead} {own}.")
    return openers


def stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d]+", text.lower()) if word not in _SMALL_WORDS}


def _overlap(name: str, question: str) -> float:
    return len(stems(name) & stems(question)) / max(1, len(stems(name)))


def _fact_for(question: str, facts: Mapping[str, str]) -> str | None:
    """The fact whose name has the most words in the question, or else is near it in meaning."""
    names = list(facts)
    nearness = dict(zip(names, similarity(question, names), strict=True))
    best = max(names, key=lambda name: _overlap(name, question) + nearness[name], default=None)
    if best is None:
        return None
    partly = _overlap(best, question) >= 0.5 and _DIGITS.search(question.lower())
    return best if _overlap(best, question) == 1 or partly or nearness[best] >= FACT_SIMILARITY else None
