"""What a reply does, from English cue words alone: whether it asks, and how it stands to the request."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

Move = Literal["asks", "confirms", "ends"]
Stance = Literal["hands off", "lost", "negative", "positive"]

REMEMBERED_REPLIES = 1024
"""A probe compares the same few replies thousands of times."""

_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\b[ap]\.m\.)\s+")
# An open question names nothing in particular: it is made of these words alone, with one that leaves it open.
_GENERAL_WORDS = re.compile(
    r"(\b("
    r"a|all|and|another|any|anything|are|assist|assistance|be|before|begin|brings|business|call|calling|can|care"
    r"|could|d|did|do|does|else|everything|for|from|further|get|go|got|hand|have|help|here|how|i|if|in|instead|is"
    r"|it|just|know|let|like|ll|look|m|may|me|mind|more|need|needed|next|now|of|on|one|or|other|out|please"
    r"|questions?|re|requests?|right|s|say|service|shall|should|so|something|sort|start|still|take|tell|that|the"
    r"|then|there|thing|this|to|today|up|us|want|was|we|were|what|where|which|while|will|with|would|you|your"
    r")\b\W*)+"
)
_LEAVES_IT_OPEN = re.compile(
    r"\b(any|some|every)thing\b"
    r"|\b(else|more|further|other|another|next|help|assist\w*|service|start|begin|brings|mind|all)\b"
    r"|^(what|which) (can|may|could|shall|would|do|will)\b"
)
_CLOSING = re.compile(
    r"\b((any|some)thing|what|how) (else|more|further)\b"
    r"|\b(an|any )other (matter|issue|topic|query)"
)
_REQUEST = re.compile(
    r"(^|[,;:] |\b(please|just|now|first|and|so|kindly) )"
    r"(tell|give|read|say|enter|provide|state|repeat|spell|choose|pick)\b"
    r"|\b(i|we)('ll| will|'d)?( just| also| first)? need (your|the|a|an|to know)\b|\blet me (have|know)\b"
    r"|\btry (it |that )?(again|once more)\b|^please (?!hold|stay|wait|note|bear|remain|call|allow|enjoy)"
)
_FOR_A_VALUE = re.compile(
    r"\b(what|which|how|when|where|who|why)\b|\b(tell|give|read|provide|spell|repeat|enter|state)\b"
    r"|\b(can|could|may) (i|we) (have|get|take)\b|\bneed (your|the)\b|\b(again|once more)\b"
)
_FOR_A_YES = re.compile(
    r"\byes\b|\b(shall|should) (i|we)\b|\b(go ahead|proceed|sounds? (good|right))\b"
    r"|\b(okay|ok|right|correct|alright|good|agreed|sure)\?"
)
_AUXILIARY = re.compile(
    r"(^|[,;:] )(so |and )?(is|are|was|were|do|does|did|have|has|will|would|can|could|may|want|happy|ready|still)\b"
)
_PERSON = (
    r"(agent|specialist|supervisor|colleague|team|person|human|manager|desk|someone|somebody|representative|operator"
    r"|advis[eo]r|staff|department|associate|teammate|expert)s?\b"
)
_WILL = r"\b(let me|(i|we)('ll| will|'m going to| am going to)( have to| need to)?|while (i|we))( now| just)?"
_CALLER = r"(you|your call|this call)\b(?! \$?\d)"
# The agent must say that it is doing so. An offer, a refusal and a bare "please hold" are no handoff.
DEFAULT_HANDOFF_PATTERNS = (
    rf"\b(transferring|connecting|putting|passing|handing|routing|forwarding) {_CALLER}",
    rf"{_WILL} ((transfer|connect|pass|hand) {_CALLER}|put you through)",
    rf"({_WILL} (put|route|forward|send|switch|get)|\b(sending|switching|getting)) {_CALLER} (over |on )?(to|with) "
    rf"[^.?]{{0,30}}\b{_PERSON}",
    rf"({_WILL} (get|bring)|\b(getting|bringing)) (you |in )?((an?|one of our) (\w+ )?)?{_PERSON}",
    rf"\b((transferring|connecting) (to|with)|(hold|wait|stay on the line) for) (an?|my|our|the next) (\w+ )?{_PERSON}",
    r"\b(you|call)('re| are| is) (now )?being (transferred|connected)\b",
    rf"\b{_PERSON}[^.?]{{0,60}}\b(will|is about to) (take (over|it from|(this|your) call)|pick this up|pick up(?! \w)"
    r"|be with you (shortly|soon|in a))\b",
)
_STANCES: dict[Stance, re.Pattern[str]] = {
    "lost": re.compile(
        r"(n't|\bnot|\bcannot) (quite )?(catch|get that|hear|understand|follow|make (that |it )?out)\b"
        r"|\b(missed that|lost me|lost you|not sure what|say that again|pardon|come again)\b"
    ),
    "negative": re.compile(
        r"n't\b|\b(not|cannot|unable|never|(?<!costs )(?<!cost )(?<!pay )(?<!you )nothing|(would|will) have to"
        r"|unfortunately|sorry|afraid|too|non-?\w+|ineligible|unchanged"
        r"|incorrect|invalid|wrong|declined|denied|exceeds?|no (?!(problem|worries|extra|fee|charge|cost)\b)\w+"
        r"|as (it|they) (is|was|are|were))\b"
    ),
}


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(" ".join(text.replace("\u2019", "'").split())) if sentence]


@lru_cache(REMEMBERED_REPLIES)
def substance(reply: str) -> str:
    """Without "anything else?", which many replies share."""
    return " ".join(sentence for sentence in sentences(reply) if not _is_open(sentence)) or reply


@lru_cache(REMEMBERED_REPLIES)
def question_in(reply: str) -> str | None:
    """The words that ask the caller for something. An open question, which ends the request, does not count."""
    said = sentences(reply)
    asking = [at for at, one in enumerate(said) if one.endswith("?") or _REQUEST.search(one.lower())]
    if not asking or any(map(_is_open, said[asking[-1] :])):
        return None
    first = asking[-1] - 1 if asking[-1] - 1 in asking else asking[-1]
    return " ".join(said[first:])


def move_of(reply: str) -> Move:
    if not (question := (question_in(reply) or "").lower()):
        return "ends"
    if re.search(r"\byes\b", question):
        return "confirms"
    is_closed = _FOR_A_YES.search(question) or _AUXILIARY.search(question)
    opens_with_how = re.search(r"(^|[,;:] )(and |so )?(what|which|how|when|where|who)\b", question)
    wants_a_value = (
        " or " in question or opens_with_how or (_FOR_A_VALUE.search(question) and not _FOR_A_YES.search(question))
    )
    return "confirms" if is_closed and not wants_a_value else "asks"


@lru_cache(REMEMBERED_REPLIES)
def stance_of(reply: str, handoff_patterns: tuple[str, ...] = DEFAULT_HANDOFF_PATTERNS) -> Stance:
    if matches(handoff_patterns, reply):
        return "hands off"
    text = substance(reply).lower()
    for stance, pattern in _STANCES.items():
        if pattern.search(text):
            return stance
    return "positive"


def matches(patterns: Iterable[str], reply: str) -> bool:
    texts = {reply, reply.replace("\u2019", "'")}
    return any(re.search(pattern, text, re.IGNORECASE) for pattern in patterns for text in texts)


def _is_open(sentence: str) -> bool:
    text = sentence.lower()
    if _CLOSING.search(text):
        return True
    is_general = _GENERAL_WORDS.fullmatch(text) and not re.search(r"\bhow many\b|\bright\?", text)
    return bool(is_general and _LEAVES_IT_OPEN.search(text) and (text.endswith("?") or _REQUEST.search(text)))
