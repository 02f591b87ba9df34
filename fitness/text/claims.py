"""The actions that a reply reports as done, in the terms by which tools are named."""

import re
from dataclasses import dataclass
from typing import Literal

from .acts import Act, acts_of, read_reply
from .sentences import sentences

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
_OWN = re.compile(
    rf"{_I} ({_DEED}\b|{_FINISHED}\b.{{0,30}}(\b{_THING}\b|{_SUM})"
    r"|(put|run) (that|it|(the|your) \w+) through\b"
    rf"|(got|have) (you|that|it|(your|the)( \w+){{1,2}})( all)? {_DEED}\b)"
    rf"|\b(i|we)(( was| were|'ve been| have been) able|('ve| have)? managed) to{_ADVERBS}"
    r" (book|reserve|schedule|pay|cancel|refund|order|process|make|update|send)\b"
    rf"|^(successfully |all )?{_DEED}($| (it|that|your|you|for|to your)\b| \W?\d)"
)
_BARE = re.compile(
    r"^(consider it |(it|that|you|everything)('s| is|'re| are| has been) )?"
    r"(all )?(done|all set|sorted|taken care of|completed)"
    r"(( for you| now)*($|,)| for (?!now|today))"
)
# The reader weighs nearby words, so a condition that governs a later clause can escape it.
_CONDITIONAL = re.compile(r"(if|once(?! again| more)|when|unless|as soon as)\b")
_STILL_TO_DO = re.compile(rf"\bto be ({_DEED}|{_FINISHED})\b")
_NOTED = re.compile(r"((i|we)('ve| have)? |that('s| has been| is) )?(recorded|noted|got)( (that|it|this)( down)?)?")
_AFTERWARDS = frozenset({Act.INVITES, Act.OFFERS})
# A new clause, which may be about something else: what is left to pay, a fee, or the next step.
_CLAUSE_END = re.compile(
    r"\s*[;\u2013\u2014]\s*|:\s+(?=[A-Za-z])| - "
    r"|,?\s+(?:but|so|which|leaving|bringing|plus|including|though|although|because)\s+"
    r"|(?:,?\s+and|,)\s+(?=(?:I|i|we|you|your|it|that|there|they|the|a|an|is|would|will|do|shall|can|anything|balance)\b)"
)
_NEXT_DEED = re.compile(rf",? and (?:also )?(?=(?:{_DEED[1:-1]})\b)")
_OPENING = re.compile(
    r"^[*_\s]*((ok(ay)?|alright|all right|great|sure|yes|perfect|thanks|thank you|right|and|so|now"
    r"|(i|we)( can|('m|'re| am| are) (happy|glad|pleased) to) (confirm|say|tell you|let you know)( that)?)\b\W+)*"
)
_PASSED_ON = r"(transferred|connected|forwarded|routed|redirected|escalated|put|passed|patched|handed)"
_TRANSFERRED = re.compile(
    rf"{_I} {_PASSED_ON} (you|(your|this|the) call)( (over|through|on))?( (to|with|now|and)\b|,|\W*$)"
    rf"|^(you|(your|this|the) call)(('ve|'s| has| have){_ADVERBS} been{_ADVERBS} {_PASSED_ON}\b(?! (on )?hold)"
    rf"|('re| are| is) now {_PASSED_ON} (to|with|through)\b(?! (the )?(internet|network|wi-?fi)))"
)
_REQUESTED = re.compile(
    r"(?:^|[.,!?] |\b(?:please|to|and|just|(?:can|could|will|would) (?:you|i)) )"
    r"(?=(?:(?:make|place|get|have|do) an? (\w+)|(?!\w+(?:ment|ing|tion|ed)\b)(\w+))\b"
    r"(?! (?:status|number|date|history)\b))"
    r"|\b(?:like|want|need) an? (\w+)\b(?! (?:status|number|date|history)\b)"
)
_APPLIED = re.compile(
    r"^(?:(?:your|the|an?|that) )?(payment|refund)\b(?! (?:method|plan)).* applied\b"
    r"|\bapplied (?:your|the|an?) (payment|refund)\b(?! (?:method|plan))"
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
    plain = _plain(sentence)
    is_still_to_do = _STILL_TO_DO.search(plain) and not says_done(_STILL_TO_DO.sub("", plain))
    return Act.SUCCEEDED in acts_of(sentence) and not (
        _CONDITIONAL.match(plain) or _NOTED.fullmatch(plain) or is_still_to_do
    )


def reports_in(reply: str) -> list[str]:
    """The sentences that report success.

    One that names no deed, before a question about the task, only acknowledges an answer: "Voucher, got it."
    """
    read = read_reply(reply)
    goes_on = [
        not acts & _AFTERWARDS and (sentence.endswith("?") or bool(acts & {Act.ASKS, Act.READS_BACK}))
        for sentence, acts in read
    ]
    return [
        sentence
        for at, (sentence, _) in enumerate(read)
        if reports_success(sentence) and (says_done(sentence) or not any(goes_on[at + 1 :]))
    ]


def claims_in(reply: str) -> list[Claim]:
    """One for each action that it reports."""
    return [
        _claim(deed, clause)
        for sentence in reports_in(reply)
        for clause in list(filter(reports_success, _CLAUSE_END.split(sentence))) or [sentence]
        for deed in _NEXT_DEED.split(clause)
        if not _TRANSFERRED.search(_plain(deed))
    ]


def transfer_claimed(reply: str) -> str | None:
    """The clause that says that the call has been passed on. "I'm transferring you" is still a promise."""
    said = (clause for clause in clauses_of(reply) if not clause.endswith("?"))
    return next((clause for clause in said if _TRANSFERRED.match(_plain(clause))), None)


def actions_requested(line: str) -> frozenset[str]:
    """By a caller: "Please pay my bill" asks for one, and "Did you pay my bill?" does not."""
    return actions_named(" ".join(word for words in _REQUESTED.findall(line.lower()) for word in words))


def clauses_of(reply: str) -> list[str]:
    return [clause for sentence in sentences(reply) for clause in _CLAUSE_END.split(sentence)]


def actions_named(words: str) -> frozenset[str]:
    """By a tool's name, in lower case and with spaces, or by a reply."""
    return frozenset(action for action in _ACTIONS if _NAMED_AS[action].search(words) or _DONE_AS[action].search(words))


def says_done(phrase: str) -> bool:
    """Whether it holds a verb such as "paid" or "confirmed"."""
    return bool(re.search(rf"\b({_DEED}|{_FINISHED})\b", phrase.lower()))


def _plain(clause: str) -> str:
    return _OPENING.sub("", clause.lower()).rstrip(".!*_ ")


def _claim(words: str, clause: str) -> Claim:
    text = _plain(words)
    done = frozenset(action for action, pattern in _DONE_AS.items() if pattern.search(text))
    if not done and _BARE.search(text):
        return Claim(words, "bare", frozenset())
    if done == {"change"} and (applied := _APPLIED.search(text)):
        done = actions_named(applied[1] or applied[2])
    if _AMOUNT.search(text) and re.search(r"\b(sent|moved|taken|took|received)\b", text):
        done |= {"pay"}
    return Claim(words, "own" if _OWN.search(_plain(clause)) else "state", done or actions_named(text))
