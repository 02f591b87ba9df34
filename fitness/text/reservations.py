"""Hedges and conditions, from English cue words. The entailment model reads past them, as if they were not there."""

import re

_DOUBT = (
    r"not (\w+ )?(sure|certain)|can('t|not) (be sure|be certain|say for|promise|guarantee|confirm)"
    r"|no (promises|guarantees?)|(could|may|might) be (wrong|mistaken)|don't (quote|hold) me"
)
_GUESS = (
    r"probably|possibly|perhaps|maybe|might|(un)?likely|hopefully|apparently|supposedly|presumably|reportedly"
    r"|(supposed|meant|ought|believed|thought) to|in (theory|principle)|(a|good|every) chance|chances are"
    r"|(?<!you )(?-i:may)(?= (?!i |we |the |at |and )[a-z]+ )|(may|could) (well|be|have|not|need|get)"
    r"|should(n't)? have|seems?|appears? (to|that)|(looks|sounds) as (if|though)|as far as|whether"
    r"|(i|we)('d)? (think|believe|hope|guess|assume|suppose|doubt|expect|imagine|reckon|suspect)|my (best )?guess"
    r"|(fairly|pretty|reasonably|almost) (sure|certain|confident)|to (the best of )?my knowledge"
)
_ATTEMPT = r"(tr(y|ying|ied)|attempt(ing|ed)?|aim(ing)?|hoping) to|do (my|our) best"
_HEARSAY = r"you (said|say|told|mentioned|claim|think)|(i'm|i was|i've been|we're) told|i heard"
_PART = (
    r"(half|most|some|(?<!is )(?<!are )(?<!as )(?<!'s )part|much|a (bit|little|few|portion)) of"
    r"|part(ly|ial|ially)|mostly|largely|more or less"
    r"|(almost|nearly)(?! \$?\d)|(?<!, )(usually|normally|typically|generally)|sometimes|in (most|some) cases"
)
_HEDGE = re.compile(rf"\b({_DOUBT}|{_GUESS}|{_ATTEMPT}|{_HEARSAY}|{_PART})\b", re.I)
_CONDITION = re.compile(
    r"\b((?<!even )if|unless|provided(?= (that|there|you|your|the|it|we|they)\b)|providing|assuming|(as|so) long as"
    r"|subject to|on (the )?condition|depending|contingent|conditional|in case|in the event|permitting|barring"
    r"|with (any|a bit of) luck|all being well|except|excluding|(apart|aside) from|other than"
    r"|(?<!not )only(?! (takes?|costs?|needs?|be|just|\$?\d))"
    r"|(?<!at )(once|as soon as)(?= (i|we|you|your|it|they|the|that)\b))\b"
    r"|(^|, )(should (you|the|your|an?|another|any\w*|it|we|there)|pending|upon)\b",
    re.I,
)
_SUBORDINATE = re.compile(r"\b(once|when(ever)?|after|until|before|as soon as|if)\b", re.I)
_AWAITED = re.compile(
    rf"{_SUBORDINATE.pattern} (the|your|it|that|they|we|you|i)\b[^,.;]*?"
    r"((has|have|'s|'ve) (been|\w+ed)|( is| are|'s) (\w+ed|ready|sent|done|complete|paid))\b[^,.;]*",
    re.I,
)
_AT_WILL = re.compile(r"\bif you('d| would)? (like|want|wish|prefer|need)\b", re.I)
_PERMISSION = re.compile(r"\byou('re| are)? (can|may|welcome|free)\b", re.I)
_NEW_STATEMENT = re.compile(
    r"(?<=;) |(?<=,) (?=(?:and|so(?! long)|which|but(?! only| not))\b)"
    r"| (?=(?:and|so|but) (?:i|we|you|your|it|if|they|the|please)\b)"
    r"|(?<=,) (?=(?:please|just|call|let)\b)",
    re.I,
)


def statements_in(clause: str) -> list[str]:
    """A reservation reaches no further than its own statement. An opening condition or a closing doubt covers all."""
    first, *rest = _NEW_STATEMENT.split(clause)
    is_doubted = re.search(rf"\b(but|though)\b.*\b({_DOUBT})", clause, re.I)
    return [clause] if is_doubted or _CONDITION.match(first) else [first, *rest]


def adds_hedge(statement: str, point: str) -> bool:
    return bool(_HEDGE.search(statement)) and not _HEDGE.search(point)


def adds_condition(statement: str, point: str) -> bool:
    """Not "you can if you like", which sets no condition."""
    statement = _AT_WILL.sub("", statement) if _PERMISSION.search(statement) else statement
    return bool(_CONDITION.search(statement)) and not (_CONDITION.search(point) or _SUBORDINATE.search(point))


def without_awaited(clause: str, point: str) -> str:
    """The model takes "once it has been sent" to say that it has been sent."""
    return clause if _SUBORDINATE.search(point) else _AWAITED.sub(r"\1 that happens", clause)
