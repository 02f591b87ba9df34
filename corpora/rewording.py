"""Other ways to say a prompt, made by rule, that keep its meaning and its values."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest

from ..audio.language import language_of
from ..audio.voices.key_words import bare, is_letter, is_negation, is_number
from ..audio.voices.spoken import spoken_form
from .case import Case, Turn

MOST_REWORDINGS = 12

# The phrases of a row stand for each other, but only where a clause starts: further in, they may be quoted.
_OPENINGS = (
    ("I'd like to", "I want to", "I need to", "I would like to"),
    ("I'd like", "I want", "I would like"),
    ("can you", "could you", "would you"),
    ("can I", "could I"),
    ("how do I", "how can I"),
    ("where do I", "where can I"),
    ("tell me", "let me know"),
    ("I think", "I believe"),
    ("I have to", "I've got to"),
    ("don't", "do not"),
    ("I don't", "I do not"),
    ("I didn't", "I did not"),
    ("I can't", "I cannot"),
    ("I'm", "I am"),
    ("that isn't", "that's not", "that is not"),
    ("it isn't", "it's not", "it is not"),
    *((f"{word}'s", f"{word} is") for word in ("what", "when", "where", "who", "how", "that", "it", "there")),
)
_CLAUSE_START = r"(?:^|(?<=[.?!,] )|(?<=^please ))"
# A phrase must have more after it ("Yes, I am" cannot contract), and "it's been" stands for "it has been".
_GOES_ON = r"(?= (?!(?:been|got|gone|happened|changed|to|you to)\b)\w)"

_YES = r"yes|yeah|yep|yup|sure|correct|(?:that's|that is) (?:right|correct)"
_NO = r"no|nope|nah"
_QUESTION = (
    r"(?:what|when|where|who|why|how|which)(?:'?s)?|is|are|am|was|were|does|did|can|could|will|would|should|may|has"
    r"|(?:do|have) (?:i|you|we|they)"
)
_COMMAND = (
    r"add|block|book|bring|buy|call|cancel|change|check|close|connect|create|delete|find|freeze|get|give|help|let"
    r"|list|lock|look|make|move|open|order|pay|play|put|read|remind|remove|renew|repeat|replace|report|reserve|reset"
    r"|say|schedule|send|set|show|start|stop|switch|take|tell|track|transfer|turn|unlock|update"
)
# "Order number 12" and "Transfer failed" start with a verb's spelling, so a command needs an object after it.
_OBJECT = r"(?:me|my|a|an|the|that|this|it|some|all|up|on|off|us|our)\b|[$£€]|\w+ (?:dollars|pounds|euros)\b"
_STATEMENT = r"i|my|we|our|someone|somebody|there"
_PLAIN_START = (
    rf"{_YES}|{_NO}|{_QUESTION}|{_COMMAND}|{_STATEMENT}|it|that|the|this|a|an|please|do|don't|just|you"
    r"|sorry|thanks?|goodbye|bye"
)


def rewording_count(case: Case) -> int:
    """How many different rewordings it has. 0 when no turn is synthesised from text."""
    return max(map(len, _choices(case)), default=0)


def reworded(case: Case, number: int) -> Case:
    """The case with its scripted turns in other words. 0 is the case itself, and a number past the count wraps."""
    if not number or not (count := rewording_count(case)):
        return case
    at = (number - 1) % count
    turns = tuple(
        turn.model_copy(update={"text": texts[at % len(texts)]}) if texts else turn
        for turn, texts in zip(case.turns, _choices(case), strict=True)
    )
    return case.model_copy(update={"turns": turns})


def _choices(case: Case) -> list[tuple[str, ...]]:
    if "rewording" in language_of(case.language).lacks:
        return [()] * len(case.turns)
    if case.lacks_opening:
        return [()]
    values = tuple(
        value
        for expect in case.expectations
        for named in (expect.slots, *(tool.arguments for tool in expect.tool_calls))
        for value in named.values()
    ) + tuple(case.facts.values())
    return [_rewordings(turn.text, values, at == 0) if _can_reword(turn) else () for at, turn in enumerate(case.turns)]


def _can_reword(turn: Turn) -> bool:
    return bool(bare(turn.text)) and not (turn.audio or turn.keys or turn.silence_seconds or turn.is_backchannel)


@lru_cache(maxsize=4096)
def _rewordings(original: str, values: tuple[str, ...], opens_call: bool) -> tuple[str, ...]:
    text = " ".join(original.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())
    swapped = list(_swapped(text))
    both = [framed for other in swapped[:1] for framed in _framed(other, opens_call)]
    # Taking the kinds in turn makes the first few, which a search tries, unlike each other.
    kinds = zip_longest(swapped, _framed(text, opens_call), both[1:])
    cased = str.lower if text.islower() else _capital
    candidates = (cased(candidate) for row in kinds for candidate in row if candidate)
    facts = _facts(text, values)
    kept = dict.fromkeys(other for other in candidates if other != text and _facts(other, values) == facts)
    return tuple(kept)[:MOST_REWORDINGS]


def _facts(text: str, values: tuple[str, ...]) -> tuple[list[str], list[bool]]:
    """What must survive. Numbers count as spoken, since the words around one decide how it is read."""
    words = spoken_form(text).split()
    said = [
        "not" if is_negation(word) else bare(word).lower()
        for at, word in enumerate(words)
        if is_negation(word) or is_number(word) or is_letter(words, at)
    ]
    return said, [bool(re.search(rf"(?<!\w){re.escape(value)}(?!\w)", text, re.IGNORECASE)) for value in values]


def _swapped(text: str) -> Iterator[str]:
    for row in _OPENINGS:
        if found := re.search(rf"{_CLAUSE_START}(?:{'|'.join(row)}){_GOES_ON}", text, re.IGNORECASE):
            for phrase in row:
                if phrase.lower() != found[0].lower():
                    starts_sentence = re.search(r"[.?!] $", text[: found.start()])
                    yield (
                        text[: found.start()] + (_capital(phrase) if starts_sentence else phrase) + text[found.end() :]
                    )


def _framed(text: str, opens_call: bool) -> list[str]:
    """With words around it. None is a yes, which an agent could take for consent."""
    body = text.rstrip(".?! ")
    end, inner = text[len(body) :], _uncapitalised(body)
    question_mark = "?" if end else ""
    words = spoken_form(body).split()
    greetings = (
        [f"hi, {inner}{end}", f"hello, {inner}{end}"] if opens_call and not _starts("hi|hello|hey", body) else []
    )
    lead_ins = [f"{lead}, {inner}{end}" for lead in ("so", "well", "let's see") if not _starts(lead, body)]
    polite = [] if re.search(r"\bplease\b", body, re.IGNORECASE) else [f"{body}, please{end}"]

    if re.fullmatch(_YES, body, re.IGNORECASE):
        answers = ("yeah", "yes, that's right", "yep", "yes", "yes, correct")
        return [f"{answer}{end}" for answer in answers]
    if re.fullmatch(_NO, body, re.IGNORECASE):
        return [f"{answer}{end}" for answer in ("nope", "no, sorry", "well, no", "no", "actually, no")]
    if _starts(f"{_YES}|{_NO}|that|it", body):
        return lead_ins
    if all(is_number(word) or is_letter(words, at) for at, word in enumerate(words)):
        return [f"it's {body}{end}", f"that would be {body}{end}", f"let's see, {body}{end}", f"it is {body}{end}"]
    if _starts(_QUESTION, body):
        asks = [f"quick question, {inner}{end}", f"I was wondering, {inner}{end}"]
        return [asks[0], *greetings[:1], asks[1], *lead_ins[:1], *polite]
    command = re.fullmatch(rf"(?:please,? )?((?:{_COMMAND}) (?:{_OBJECT}).*?)(?:,? please)?", inner, re.IGNORECASE)
    if command and not re.search(r"[.?!,] ", command[1]):
        action = command[1]
        asks = [f"can you {action}{question_mark}", f"I need you to {action}{end}"]
        return [*asks, f"could you please {action}{question_mark}", *polite, *greetings[:1]]
    if _starts(_STATEMENT, body):
        return [*greetings[:1], *lead_ins, *greetings[1:]]
    return [*lead_ins, *greetings[:1]]


def _starts(pattern: str, text: str) -> bool:
    return bool(re.match(rf"(?:{pattern})\b", text, re.IGNORECASE))


def _uncapitalised(text: str) -> str:
    """Only a known first word loses its capital, since any other may be a name."""
    is_plain = _starts(_PLAIN_START, text) and not re.match(r"I\b|[A-Z](?:[A-Z-]|,? [A-Z]\b)|\w+ [A-Z][a-z]", text)
    return text[0].lower() + text[1:] if is_plain else text


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
