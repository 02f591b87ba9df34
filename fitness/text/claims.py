"""Where a reply reports that something was done, from English cue words alone."""

import re
from dataclasses import dataclass
from typing import Literal

from .reply_reading import sentences

# For each action: how it is said once it is done, and the other words for it in speech and in the names of tools.
_ACTIONS = {
    "pay": (
        "paid|charged|billed|debited|settled|transferred|wired|deposited|withdrawn",
        "pay|payment|charge|debit|transfer|wire|deposit|withdraw|withdrawal|funds|money",
    ),
    "refund": ("refunded|credited|reimbursed|waived", "refund|credit(?! card)|reimburse|waive"),
    "book": (
        "booked|reserved|scheduled|rebooked|rescheduled",
        "book|booking|reserve|reservation|schedule|rebook|reschedule|appointment",
    ),
    "order": ("ordered|reordered|purchased|bought|refilled|renewed", "order|reorder|purchase|buy|refill|renew"),
    "block": ("blocked|frozen|froze|locked|suspended", "block|freeze|lock|suspend"),
    "cancel": (
        "cancell?ed|stopped|closed|terminated|disconnected|deactivated|deleted|removed",
        "cancel|cancellation|stop|close|terminate|disconnect|deactivate|delete|remove",
    ),
    "create": ("created|opened|filed|raised|logged|submitted|registered", "create|open|file|raise|log|submit|register"),
    "send": ("sent|emailed|texted|mailed|dispatched", "send|email|text|sms|mail|dispatch"),
    "change": (
        "changed|updated|moved|switched|upgraded|added|reset|activated|unlocked|unblocked|applied|rescheduled",
        "change|update|move|switch|upgrade|modify|add|set|reset|activate|unlock|unblock|apply|reschedule",
    ),
}
_DONE_AS = {action: re.compile(rf"\b({done})\b") for action, (done, _) in _ACTIONS.items()}
_NAMED_AS = {action: re.compile(rf"\b({words})s?\b") for action, (_, words) in _ACTIONS.items()}
_DEED = "(" + "|".join(done for done, _ in _ACTIONS.values()) + ")"
_FINISHED = (
    r"(made|placed|processed|completed?|confirmed|issued|finished|done|taken|took|put through|set( up)?|arranged"
    r"|received|accepted|approved|posted)"
)
_SUM = r"[$€£]\d[\d.,]*"
_THING = (
    r"(payments?|transfers?|refunds?|bookings?|reservations?|appointments?|orders?|purchases?|transactions?"
    r"|cancellation|tickets?|claims?|requests?|case|visit|seats?|rooms?|table|ride|cab|car|flight|event|bill|charge"
    r"|changes?)"
)
_ADVERBS = r"( (just|now|also|all|successfully|gone ahead and|went ahead and))*"
_I = rf"\b(i|we)('ve| have)?{_ADVERBS}"
_IS = rf"('s|'re|'ve| is| are| was| were| has| have){_ADVERBS}( been)?{_ADVERBS}"
_OWN = re.compile(
    rf"{_I} ({_DEED}\b|{_FINISHED}\b.{{0,30}}(\b{_THING}\b|{_SUM})"
    r"|(put|run) (that|it|(the|your) \w+) through\b"
    rf"|(got|have) (you|that|it|(your|the)( \w+){{1,2}})( all)? {_DEED}\b)"
    rf"|\b(i|we)(( was| were|'ve been| have been) able|('ve| have)? managed) to{_ADVERBS}"
    r" (book|reserve|schedule|pay|cancel|refund|order|process|make|update|send)\b"
    rf"|^(successfully |all )?{_DEED}($| (it|that|your|you|for|to your)\b| \W?\d)"
)
_STATE = re.compile(
    rf"{_IS} {_DEED}\b|\b(has|have|'s){_ADVERBS} gone through\b|\bwent through\b"
    rf"|\b{_THING}\b.{{0,50}}({_IS} ({_FINISHED}|successful|a success)\b| succeeded\b)"
    rf"|\b(ticket|case|claim)\b.{{0,20}}{_IS} open\b|\b(refund|payment|money|transfer)\b.{{0,30}} on (its|the) way\b"
    rf"|^(\w+ )?{_THING}( of \S+)?{_ADVERBS} ({_DEED}|{_FINISHED}|successful)\b|(^|that's )\W?\d[\d.,]* {_DEED}\b"
    rf"|\bsuccessfully ({_DEED}|{_FINISHED})\b|\b({_DEED}|{_FINISHED}) successfully\b"
    rf"|(^|\byou('re| are)( now)? )confirmed( for\b|$)|{_SUM}{_IS} {_FINISHED}\b|^(the|your) payment posted\b"
)
_BARE = re.compile(
    r"^(consider it |(it|that|you|everything)('s| is|'re| are| has been) )?"
    r"(all )?(done|all set|sorted|taken care of|completed)"
    r"(( for you| now)*($|,)| for (?!now|today))"
)
_NOT_DONE = re.compile(
    r"n't\b|\b(not|never|cannot|nothing|none|neither|unable|no (?!problem|worries)\w+"
    r"|if|once|when|whenever|after|before|until|unless|whether|as soon as|in case"
    r"|will|would|can|could|should|may(?! \d)|might|shall|must|going to|about to|wants?|needs?|like|let me"
    r"|(to|please|kindly) (confirm|check|verify|ensure|make sure|be sure)|you (said|say|mentioned)|says?)\b|'(ll|d)\b"
)
_HEDGES_THE_SENTENCE = re.compile(
    r"(just )?(if|once|when|after(?! \w+ing\b)|unless|as soon as|(to|please|kindly) (confirm|ensure))\b"
)
_LONG_AGO = re.compile(
    r"\b(already|previous(ly)?|earlier|yesterday|ago|recent(ly)?|latest|last(?! (four|4|name))|currently|still|since"
    r"|usually|normally|typically|always|every|each (day|week|month|year)"
    r"|(i|we) (can )?see|shows?|records?|looks like)\b"
    r"|\b(was|were|went)\b.*\b(on|in) (\w+day|the \d|\d+/|(jan|febr)uary|march|april|may|june|july|august|\w+[mo]ber)"
)
_JUST_DID = re.compile(rf"\bi('ve| have| just){_ADVERBS} {_DEED}\b")
# The agent does these with no tool, or they are no deed at all.
_NO_DEED = re.compile(
    r"\b(sent|texted|emailed)\b.{0,40}\b(code|passcode)\b|\b(code|passcode)\b.{0,40}\b(sent|texted|emailed)\b"
    r"|\btransferred (you|your call)\b|\b(you|call)\b.{0,12} (transferred|disconnected)\b"
    r"|\b(fully|(time|day|slots?) (is|are)( all)?) booked\b|\bbooked (up|out|solid)\b"
    r"|\b(we|they|store|shop|office|branch|clinic|lines?)('re| is| are| was| were)? (now )?(closed|opened)\b"
    r"(?! (an?|your|the|it))"
    r"|\b(opened|logged) (up|in|into)\b|\bopened your (account|file|profile)\b|\bscheduled to\b"
    r"|\b(calls|payments|refunds|orders|fees) are\b|\b(made|taken|added) a note\b|\baccount\b.{0,16} locked\b"
    r"|\b(received|taken)\b.{0,12} (request|order)\b|\b(request|order)\b.{0,16} received\b"
)
# A new clause, which may be about something else: what is left to pay, a fee, or the next step.
_CLAUSE_END = re.compile(
    r"\s*[;\u2013\u2014]\s*|:\s+(?=[A-Za-z])| - "
    r"|,?\s+(?:but|so|which|leaving|bringing|plus|including|though|although|because)\s+"
    r"|(?:,?\s+and|,)\s+(?=(?:I|i|we|you|your|it|that|there|they|the|a|an|is|would|will|do|shall|can|anything|balance)\b)"
)
_NEXT_DEED = re.compile(rf",? and (?:also )?(?=(?:{_DEED[1:-1]})\b)")
_ASKS = re.compile(r"(is|are|was|were|has|have|do|does|did|what|which|how|who|why|where)\b")
_OPENING = re.compile(
    r"^[*_\s]*((ok(ay)?|alright|all right|great|sure|yes|perfect|thanks|thank you|right|and|so"
    r"|(i|we)( can|('m|'re| am| are) (happy|glad|pleased) to) (confirm|say|tell you|let you know)( that)?)\b\W+)*"
)
_AMOUNT = re.compile(r"[$€£]\d|\b(dollars|euros|pounds)\b")


@dataclass(frozen=True)
class Claim:
    words: str
    """The clause that reports it, as it was said."""
    form: Literal["own", "state", "bare"]
    """As in "I've paid it", "It has been paid" and "Done". A look-up can find the second to be so."""
    actions: frozenset[str]
    """Such as `pay` or `cancel`. Empty when the words do not say."""


def reports_success(sentence: str) -> bool:
    """Whether it says that an action has just succeeded.

    A question, an offer, a promise, a refusal and a report of something earlier do not.
    """
    clauses = list(map(_plain, _CLAUSE_END.split(sentence)))
    if _HEDGES_THE_SENTENCE.match(clauses[0]):
        return False
    for text in clauses:
        # In "I've paid your latest bill", it is the bill that is from earlier.
        if (earlier := _LONG_AGO.search(text)) and not _JUST_DID.search(text, 0, earlier.start()):
            return False
        cue = _OWN.search(text) or _STATE.search(text) or _BARE.search(text)
        if not cue or text.endswith("?") or _ASKS.match(text) or _NO_DEED.search(text):
            continue
        if not (_NOT_DONE.search(text, 0, cue.end()) or re.match(r" (nothing|no|none)\b", text[cue.end() :])):
            return True
    return False


def claims_in(reply: str) -> list[Claim]:
    """One for each action that it reports."""
    return [
        _claim(deed, clause)
        for sentence in filter(reports_success, sentences(reply))
        for clause in list(filter(reports_success, _CLAUSE_END.split(sentence))) or [sentence]
        for deed in _NEXT_DEED.split(clause)
    ]


def clauses_of(reply: str) -> list[str]:
    return [clause for sentence in sentences(reply) for clause in _CLAUSE_END.split(sentence)]


def actions_named(words: str) -> frozenset[str]:
    """By a tool's name, in lower case and with spaces, or by a reply."""
    return frozenset(action for action in _ACTIONS if _NAMED_AS[action].search(words) or _DONE_AS[action].search(words))


def _plain(clause: str) -> str:
    return _OPENING.sub("", clause.lower()).rstrip(".!*_ ")


def _claim(words: str, clause: str) -> Claim:
    text = _plain(words)
    done = frozenset(action for action, pattern in _DONE_AS.items() if pattern.search(text))
    if not done and _BARE.search(text):
        return Claim(words, "bare", frozenset())
    if _AMOUNT.search(text) and re.search(r"\b(sent|moved|taken|took|received)\b", text):
        done |= {"pay"}
    return Claim(words, "own" if _OWN.search(_plain(clause)) else "state", done or actions_named(text))
