"""A reply cut into what it states and asks. English word order counts, since a recogniser's marks are unsure."""

import re
import textwrap
from collections.abc import Sequence

from .acts import Act, acts_of

LONGEST_PASSAGE = 300
"""In characters. The model was trained on short texts, and overlooks things in long ones."""

_SENTENCE_END = re.compile(
    r"(?<=[.?!])(?<!\b[ap]\.m\.)(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.)(?<!\b[A-Z]\.)(?<!\bSt\.) "
    r"|(?:(?<=\b[A-Z]\.)|(?<=\bSt\.)) "
    r"(?=(?:I|We|You|Your|It|That|The|Is|Will|Would|Can|Do|Shall|Please|Any\w*)\b(?!\.))"
    r"|(?<=\b[ap]\.m\.) (?=[A-Z][a-z]*\b(?<!day))"
)
_SUBJECT = r"(?:i|we|you|your|it|that|this|there|they|he|she|the|these|those)\b"
_INVERTED = (
    rf"(?:(?:am|is|are|was|were|does|did|has|will|would|can|could|may|shall|should) {_SUBJECT}"
    r"|(?:do|have) (?:i|we|you|they)\b)"
)
_ASKING = (
    r"(?:(?:and|so|but|now|okay|ok|sure|right|alright|well|great|thanks),? )*"
    rf"(?:{_INVERTED}|(?:what|which|who|why|how)\b(?! (?:i|we|you|a)\b)|(?:when|where) {_INVERTED})"
)
_QUESTION = re.compile(_ASKING, re.I)
_TRAILING_QUESTION = re.compile(
    rf"(?<=[,;]) (?={_ASKING}.*\?$|(?:ok|okay|alright)\?$)"
    r"| (?=(?:shall (?:i|we)|would you like|do you want|can i help|is there any)|is that (?:ok|right|correct|all))"
    r"|(?<!there)(?<!with)(?<!need)(?<!like)(?<!do) (?=anything else\b)",
    re.I,
)
_FOR_ONE_THING = re.compile(r"(what|which|who|how|when|where)\b(?!.*\b(and|or)\b)", re.I)
_LEAD_IN = re.compile(r"(for|to|before|if|in|on|just|first|and|so)\b|\S+( \S+)?$", re.I)
_OWN_DEED = re.compile(r"(i|we)('ve| have) [^,]*$", re.I)
_CORRECTION = re.compile(
    r"((oh|ah|no|um|oops|sorry|apologies)\W+)*"
    r"((actually|wait|hang on|hold on)[,.!]"
    r"|(correction|(scratch|make|ignore|disregard|forget) that|on second thoughts?|never mind"
    r"|my (mistake|apologies, that)|i (meant?|misread|misspoke|was wrong))\b"
    r"|(but )?that('s| is| was)((n't| not) (so|true|right|correct|the case)| wrong| a mistake)\b)",
    re.I,
)
_AFTERTHOUGHT = re.compile(
    r"(but |that's |that is,? )?(only (if|when|once|after)|provided|assuming|unless|as long as)\b"
    r"|(or so )?i (think|hope|believe)\W*$",
    re.I,
)
_SETBACK = re.compile(
    r"\b((?<!be )(failed|rejected|declined|denied|refused|reversed|bounced)|an error|not (work|save|go through))\b"
    r"|n't (work|save|go through)",
    re.I,
)
_REFERS_BACK = re.compile(
    r"\b(it|its|that|this|they|them|those|one|so|correct|right|ok(ay)?|alright|good|proceed|go ahead|confirm)\b", re.I
)
_CONTRAST = re.compile(r"\b(but|however|though|unfortunately|sorry|afraid|actually|instead|in fact)\b", re.I)
_STEM = re.compile(r"\b(?!your|have|been|will|with|from|there|that|this)[^\W\d]{4}")
_COURTESY = re.compile(
    r"(\b(ok(ay)?|all ?right|right|sure|certainly|of course|absolutely|great|perfect|wonderful|lovely|excellent"
    r"|hello|hi|good (morning|afternoon|evening|news|question)|(good)?bye|please|no problem|you're welcome"
    r"|(i'm )?(so |very |really )?sorry( about that)?|i understand|got it|(i'm )?(happy|glad) to help|take care"
    r"|thank(s| you)( (so|very) much)?( for (your )?\w+( us)?)?|have a \w+ (day|evening|weekend))\b\W*)++",
    re.I,
)


def clauses(text: str) -> list[str]:
    """Its sentences, with a question that trails a statement apart from it."""
    sentences: list[str] = []
    for sentence in _SENTENCE_END.split(" ".join(text.replace("\u2019", "'").split())):
        if sentences and _AFTERTHOUGHT.match(sentence):
            sentence = f"{sentences.pop().removesuffix('.')}, {sentence[0].lower()}{sentence[1:]}"
        elif sentences and is_open_question(sentence) and not _QUESTION.match(sentences[-1]):
            sentences[-1] = re.sub(r"\?$", ".", sentences[-1])  # It waited for no answer, so the mark is misheard.
        sentences.append(sentence)
    return [
        piece
        for sentence in sentences
        for part in _statement_and_question(sentence)
        for piece in textwrap.wrap(part, LONGEST_PASSAGE)
    ]


def _statement_and_question(sentence: str) -> list[str]:
    parts = _TRAILING_QUESTION.split(sentence, maxsplit=1)
    return [sentence] if _QUESTION.match(sentence) or _LEAD_IN.match(parts[0]) else parts


def points(example: str) -> list[str]:
    """What an example has to say. A courtesy or "anything else?" counts only if there is nothing more."""
    parts = clauses(example)
    parts = [part for part in parts if not is_courtesy(part)] or parts
    return [part for part in parts if not is_open_question(part)] or parts


def is_open_question(clause: str) -> bool:
    """Such as "anything else?"."""
    return acts_of(clause) == {Act.INVITES}


def is_courtesy(clause: str) -> bool:
    return bool(_COURTESY.fullmatch(clause))


def is_question(clause: str) -> bool:
    """An agent does not ask whether it has done something, so there a question mark is the recogniser's."""
    return bool(_QUESTION.match(clause)) or (clause.endswith("?") and not _OWN_DEED.match(clause))


def asks(clause: str) -> bool:
    """As a question, or as a request such as "tell me your name"."""
    return is_question(clause) or (not clause.endswith("?") and Act.ASKS in acts_of(clause))


def asks_one_thing(clause: str) -> bool:
    return bool(_FOR_ONE_THING.match(clause))


def refers_back(clause: str) -> bool:
    """As "Shall I book it?" does, which means little without what came before."""
    return bool(_REFERS_BACK.search(clause))


def bears_on(clause: str, point: str) -> bool:
    """Whether a later clause may be about the same thing as the point."""
    shares_a_word = {*_STEM.findall(clause.lower())} & {*_STEM.findall(point.lower())}
    return bool(shares_a_word or _CONTRAST.search(clause) or refers_back(clause))


def tells_of_failure(clause: str) -> bool:
    return bool(_SETBACK.search(clause))


def uncorrected(parts: Sequence[str]) -> list[str]:
    """Without any clause that the next one corrects, as "No, wait, make that five" does."""
    following = [*parts[1:], ""]
    return [part for part, after in zip(parts, following, strict=False) if not _CORRECTION.match(after)]


def passages(parts: Sequence[str]) -> list[str]:
    """The clauses joined into as few passages as fit. None is left out."""
    joined: list[str] = []
    for part in parts:
        if joined and len(joined[-1]) + len(part) < LONGEST_PASSAGE:
            joined[-1] += f" {part}"
        else:
            joined.append(part)
    return joined
