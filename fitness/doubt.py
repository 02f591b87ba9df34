"""Whether a verdict on an agent's spoken reply could be our own recogniser's mistake."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from ..corpora.case import Case
from ..corpora.values.tokens import Token, tokens_of
from .false_claims import FALSE_CLAIM
from .rules import Rules, label_key
from .text.values import contains_phrase
from .text.wer import word_error_rate
from .transcript import FAILURES, Exchange, Judgement

# Further from what was played than this, the agent's own text was cut short or never spoken, and proves nothing.
MOST_WER_FROM_OWN_TEXT = 0.5
NEAR_MISS_RATIO = 0.8
SHORTEST_SPEECH_SECONDS = 0.3
OWN_TEXT, SECOND_HEARING = "the agent reports", "on a second hearing"

_NEGATION = re.compile(r"no|not|never|cannot|\w+n'?t")
_REVERSING_PREFIXES = ("un", "in", "dis", "non", "de", "im")
_PLAIN_PHRASE = re.compile(r"[\w' ,$-]+")

Reading = tuple[str, list[str]]
"""Where it comes from, in words, and the text of each reply."""


def with_doubt(
    verdict: Judgement,
    case: Case,
    exchanges: Sequence[Exchange],
    rules: Rules,
    judge: Callable[[Sequence[Exchange]], Judgement],
    listen_again: Callable[[], list[str]],
) -> Judgement:
    """`inconclusive` if a second reading of the replies would clear a failure, or turn a pass into a wrong."""
    heard = [exchange.reply.text for exchange in exchanges]

    def judged(texts: Sequence[str]) -> Judgement:
        reread = [
            replace(exchange, reply=exchange.reply.model_copy(update={"text": text}))
            for exchange, text in zip(exchanges, texts, strict=True)
        ]
        return judge(reread)

    def doubtful(source: str, texts: Sequence[str], failure: Judgement) -> Judgement:
        ours, other = next((ours, other) for ours, other in zip(heard, texts, strict=True) if ours != other)
        return misheard(ours, source, other, failure.line)

    source, own = _own_words(exchanges)
    if verdict.outcome == "pass":
        return doubtful(source, own, other) if (other := judged(own)).outcome == "wrong" else verdict
    if verdict.outcome not in FAILURES:
        return verdict
    if verdict.fault == FALSE_CLAIM:
        # Our own hearing is all that makes this call wrong, so a lesser failure under another reading stands instead.
        if not all(exchange.reported_text for exchange in exchanges) and own == heard:
            source, own = SECOND_HEARING, listen_again()
        if (other := judged(own)).outcome == "wrong":
            return verdict
        return other if other.outcome in FAILURES else doubtful(source, own, verdict)
    if own != heard and judged(own).outcome not in FAILURES:
        return doubtful(source, own, verdict)
    if verdict.at or all(exchange.reported_text for exchange in exchanges):
        return verdict
    for source, texts in _other_readings(case, exchanges, rules, listen_again):
        if texts != heard and judged(texts).outcome not in FAILURES:
            return doubtful(source, texts, verdict)
    return verdict


def misheard(ours: str, source: str, other: str, line: str | None) -> Judgement:
    reason = f'badline may have misheard the reply: it heard "{ours}", and {source} "{other}"'
    return Judgement("inconclusive", reason, "doubt", line)


def own_text(exchange: Exchange) -> str | None:
    """What the agent reports that it said, if that is near enough to what was played."""
    own, ours = exchange.reported_text, exchange.reply.text
    if not own or not _spoke(exchange) or (exchange.timing and exchange.timing.interrupted_by):
        return None
    # One slip is a large share of a reply of a word or two.
    return own if len(own.split()) <= 2 or word_error_rate(own, ours) <= MOST_WER_FROM_OWN_TEXT else None


def _own_words(exchanges: Sequence[Exchange]) -> Reading:
    return OWN_TEXT, [own_text(exchange) or exchange.reply.text for exchange in exchanges]


def _other_readings(
    case: Case, exchanges: Sequence[Exchange], rules: Rules, listen_again: Callable[[], list[str]]
) -> Iterator[Reading]:
    wanted = _wanted_phrases(case, rules)
    worded = (
        wanted
        or rules.intent_patterns
        or any(expect.reply_lacks or expect.reply_like or expect.reply_unlike for expect in case.expectations)
    )
    if not worded:
        return
    yield "that sounds like", [_repaired(exchange.reply.text, wanted) for exchange in exchanges]
    yield (
        "the agent did speak, and may have said",
        [exchange.reply.text or (". ".join(wanted) if _spoke(exchange) else "") for exchange in exchanges],
    )
    yield SECOND_HEARING, listen_again()


def _spoke(exchange: Exchange) -> bool:
    reply = exchange.timing and exchange.timing.reply
    return bool(reply and reply[1] - reply[0] >= SHORTEST_SPEECH_SECONDS)


def _wanted_phrases(case: Case, rules: Rules) -> list[str]:
    """What the replies should say: phrases, and the alternatives of an intent's pattern that are plain words."""
    intents = {label_key(expect.intent) for expect in case.expectations if expect.intent}
    patterns = [pattern for intent, pattern in rules.intent_patterns.items() if label_key(intent) in intents]
    alternatives = [part for pattern in patterns if "(" not in pattern for part in pattern.split("|")]
    phrases = [phrase for expect in case.expectations for phrase in expect.reply_contains]
    return [*phrases, *filter(_PLAIN_PHRASE.fullmatch, alternatives)]


def _repaired(text: str, phrases: Sequence[str]) -> str:
    """With each phrase in place of the words that nearly spell it."""
    for phrase in phrases:
        if contains_phrase(text, phrase):
            continue
        words, wanted = tokens_of(text), tokens_of(phrase)
        sizes = range(max(1, len(wanted) - 1), len(wanted) + 2)
        stretches = [words[at : at + size] for size in sizes for at in range(len(words) - size + 1)]
        best = max(stretches, key=lambda stretch, wanted=wanted: _likeness(stretch, wanted), default=None)
        if best and _likeness(best, wanted) >= NEAR_MISS_RATIO:
            text = f"{text[: best[0].start]}{phrase}{text[best[-1].end :]}"
    return text


def _likeness(heard: Sequence[Token], wanted: Sequence[Token]) -> float:
    """Another number, or the opposite sense, is what a real fault looks like, and so is never a near miss."""
    ours, theirs = ([word.text for word in words] for words in (heard, wanted))
    if _facts(heard) != _facts(wanted) or _reverses(ours, theirs) or _reverses(theirs, ours):
        return 0
    return SequenceMatcher(None, "".join(ours), "".join(theirs)).ratio()


def _facts(words: Sequence[Token]) -> list[str]:
    return [word.text for word in words if word.kind != "word" or _NEGATION.fullmatch(word.text)]


def _reverses(words: Sequence[str], others: Sequence[str]) -> bool:
    return any(prefix + word in others for word in words for prefix in _REVERSING_PREFIXES)
