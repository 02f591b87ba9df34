"""Which fact a question is after, where the agent's earlier words for each are known."""

import re
from collections.abc import Iterable, Mapping, Sequence

from .....audio.language import Value, ValueType
from .....corpora.probing.scale import IDENTIFIER, Quantity, Scale, quantities_in
from .....fitness.text.acts import Act
from .....fitness.text.values import INFERRED, contains_phrase
from ..listening.facts import Fact, facts_of
from ..listening.prompt import Prompt
from ..listening.words import FUNCTION_WORDS, nearness, words_of

_QUANTITIES: dict[Quantity, str] = {
    "number": r"\bhow (many|old|long|heavy|far|big|large|tall|high|wide)\b|\b(weighs?|weight|age|quantity|number of)\b"
    r"|\b(length|height|width|depth|distance|duration|measures?)\b"
    r"|\bin (met(re|er)s|feet|inches|miles|kilo\w*|lit(re|er)s|gallons|years|months|weeks|days|hours|minutes)\b"
    r"|\b(party|group) size\b|\bsize \w+ (the|your) (party|group)\b",
    "date": r"\b(date|(what|which|a|the) day|when('s| (would|do|does|did|will|is|are|should|shall|was)))\b",
    "time": r"\b((what|which|preferred|your) ([\w-]+ )?|(a|the|and) |(start|arrival|pick-?up|collection|delivery) )"
    r"time\b|\b(what|which|your|the) hour\b",
    "amount": r"\bhow much\b|\b(amount|price|cost|total|value|worth|dollars?|budget|income|salary)\b",
}


_OPENS = (
    r"(?:(?:at|on|in|to|for|from) )?(?:what|which|who|whose|where|when|why|how)\b"
    r"|(?:is|are|do|does|did|has|have|would|will|can|could|may) (?:i|we|you|it|they|there|this|that) \w"
)
_QUESTION = re.compile(rf"(?:^|[,:;] |\band )({_OPENS})", re.IGNORECASE)
_UNIT = re.compile(r"\b(?:how many(?: more| extra)?|number of|in(?= [a-z]+s\b)) ([a-z]+)")
_RANGE = re.compile(r"\b(between|from|until|till|opens?|closes?|early|earliest)\b|(\bto|-) ?$", re.IGNORECASE)
_NEXT_QUESTION = re.compile(rf",? and (?![\d$£€])(?:[^,?]{{0,30}}, )?(?={_OPENS})", re.IGNORECASE)


def first_question(reply: str) -> Prompt:
    """The reply with one of its questions, and without that one's preamble. An agent asks again for the others."""
    prompt = Prompt(reply)
    if prompt.is_read_back or not prompt.requests or any(option.key for option in prompt.options):
        return prompt
    first, *others = prompt.questions
    start = found.start(1) if (found := _QUESTION.search(first)) else 0
    if re.search(r"\bor\b|\d", first[:start]) or not first.endswith("?"):  # It holds the options, or a limit.
        start = 0
    question = _NEXT_QUESTION.split(first[start:])[0]
    if question != first:
        reply = reply.replace(first, f"{question[0].upper()}{question[1:].rstrip('?')}?")
    for other in others:
        reply = (
            reply.replace(other, "")
            if _QUESTION.search(other) and _QUESTION.search(first) and not _lists(other)
            else reply
        )
    return Prompt(reply)


def _lists(question: str) -> bool:
    """Whether it only gives the options of the question before it, as "Is it red or blue?" does."""
    return " or " in question and not re.match(r"and\b", question, re.IGNORECASE)


def wording_of(prompt: Prompt) -> str:
    """The words that ask, with those that list the options."""
    if prompt.yes_no_question and (prompt.is_read_back or not (prompt.requests or prompt.options)):
        return prompt.yes_no_question
    last = prompt.options[-1].label.lower() if prompt.options else None
    listing = [one for one in prompt.statements if last and last in one.lower()][-1:]
    return " ".join(dict.fromkeys([*listing, *prompt.requests])) or prompt.last_sentence


def moments_listed(prompt: Prompt) -> Sequence[tuple[Value, Scale]]:
    """The times or dates on offer, as in "We sail at 8 am and 5 pm. Pick one." A range is no list."""
    for sentence in reversed([*prompt.statements, *prompt.sentences(Act.ASKS, Act.ASKS_WHETHER, Act.OFFERS)]):
        found = [one for one in quantities_in(sentence) if one[1].kind in ("time", "date")]
        is_one_kind = len({scale.kind for _, scale in found}) == 1
        if len(found) > 1 and is_one_kind and not _RANGE.search(sentence[: found[-1][0].start]):
            return found
    return ()


def unit_of(wording: str, statements: Sequence[str] = ()) -> str | None:
    """What a question counts. For "How many have you got?", only the words before it can say."""
    lead = [found for one in reversed(statements) for found in re.findall(r"\d[ -]([a-z]+)", one)]
    units = [*_UNIT.findall(wording.lower()), *lead * bool(re.search(r"(?i)\bhow many\b", wording))]
    return next((one for one in units if one not in FUNCTION_WORDS), None)


def repeats_any(reply: str, answers: Iterable[str]) -> bool:
    """A yes or a no is no value that could be read back."""
    return any(contains_phrase(reply, one) for one in answers if one.lower() not in ("yes", "no"))


def plain(wording: str) -> str:
    """Equal for wordings that differ only in their figures."""
    return " ".join(word for word in words_of(wording) if not word.isdecimal())


def likeness_to_any(wording: str, known: Sequence[str]) -> float:
    return max((nearness(plain(wording), plain(one)) for one in known), default=0)


def quantities_wanted(question: str) -> list[Quantity]:
    """One for each part of the question that asks for a quantity."""
    found: list[Quantity] = []
    for part in re.split(r"\band\b", question.lower().replace(" and time", " and the time")):
        kinds: list[Quantity] = [kind for kind, words in _QUANTITIES.items() if re.search(words, part)]
        found += kinds[:1] if not re.search("digit|figures", part) else []
    return [*dict.fromkeys(found)]


def quantity_of(fact: Fact) -> Quantity | None:
    if fact.kind in ("date", "time"):
        return "date" if fact.kind == "date" else "time"
    is_identifier = fact.kind == "digits" and (IDENTIFIER.search(fact.label) or "digit" in fact.label)
    found = () if is_identifier or fact.kind in ("address", "code", "phone") else quantities_in(fact.text)
    return found[0][1].kind if found else None


def as_asked(fact: Fact, asked_by: Mapping[str, Sequence[str]]) -> Fact:
    """203 is a count, and no string of digits, if the agent has asked how many."""
    is_a_count = any(quantities_wanted(one) == ["number"] for one in asked_by.get(fact.name, ()))
    return fact.holding(fact.text, ValueType.NUMBER) if is_a_count and fact.kind == "digits" else fact


def facts_in_opener(opener: str) -> list[Fact]:
    """Each quantity, named by the noun after it if it is a count."""
    named: dict[str, str] = {}
    for value, scale in quantities_in(opener):
        noun = re.match(r"[ -]([a-z]+)", opener[value.end :].lower())
        name = noun[1] if noun and scale.kind == "number" and noun[1] not in FUNCTION_WORDS else scale.kind
        name = "quantity" if name == "number" else name
        named[f"other {name}" if name in named else name] = value.written
    return facts_of(named, INFERRED)
