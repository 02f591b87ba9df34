"""A sentence as the features that dialogue acts are read from. A change here needs the weights fitted again."""

import re
from collections.abc import Container, Iterator

UNKNOWN = "_"
PAIR_REACH = 6
"""How many words on a pronoun or a word class still pairs with a class."""

_WORD = re.compile(r"[$€£]?\d+(?:[.,:/-]\d+)*(?:st|nd|rd|th)?|[^\W\d_]+(?:'[a-z]+)?|[?,;:\u2013\u2014]| - ")
_SPELT_OUT = {"can't": "can not", "cannot": "can not", "won't": "will not", "let's": "let us", "ok": "okay"}
_ENDINGS = {"n't": "not", "'ll": "will", "'ve": "have", "'re": "are", "'m": "am", "'d": "would", "'s": "is"}
# What is learned of one word of a class holds for the rest.
_CLASSES = {
    "VALUE": "NUMBER MONEY zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand"
    " monday tuesday wednesday thursday friday saturday sunday january february march april june july august september"
    " october november december tomorrow noon pm dollars cents pounds euros",
    "PERSON": "agent specialist supervisor colleague team person human manager desk someone somebody representative"
    " operator adviser advisor staff department associate teammate expert technician engineer nurse pharmacist banker"
    " receptionist reception dispatcher consultant coordinator officer rep adjuster underwriter clerk concierge",
    "FIELD": "number name surname date birth birthday dob address zip postcode code pin password passcode id email"
    " phone amount digit reference city town state street time day month year plate vin reading size model make"
    " quantity destination reason type colour color age expiry expiration cvv ssn username initial",
    "DEED": "paid charged billed debited settled transferred wired deposited withdrawn refunded credited reimbursed"
    " waived booked reserved scheduled rebooked rescheduled ordered reordered purchased bought refilled renewed blocked"
    " frozen froze locked suspended cancelled canceled stopped closed terminated deactivated deleted removed created"
    " opened filed raised logged submitted registered sent emailed texted mailed dispatched changed updated moved"
    " switched upgraded downgraded added reset activated unlocked unblocked applied made placed processed completed"
    " confirmed issued finished done arranged recorded saved enrolled extended paused restored reported posted"
    " approved replaced reversed corrected amended secured requested redeemed",
    "DO": "pay charge refund credit waive book reserve schedule rebook reschedule order reorder purchase buy refill"
    " renew block freeze lock suspend cancel stop close terminate deactivate delete remove create file submit register"
    " change update move upgrade add activate unlock apply place process complete issue arrange enroll extend pause"
    " restore replace finalize finalise",
    "PASS": "transfer transferring connect connecting pass passing hand handing route routing forward forwarding"
    " escalate escalating redirect redirecting patch patching routed connected forwarded redirected",
    "TELL": "tell give read say enter provide spell choose pick select press key dial share input speak",
    "HEAR": "catch hear understand follow hearing understanding understood following catching",
    "BAD": "unable unavailable invalid incorrect wrong declined denied rejected refused failed unsuccessful expired"
    " ineligible exceed exceeded insufficient error unfortunately afraid impossible prohibited regrettably sadly",
    "EARLIER": "already previous previously earlier yesterday ago recent recently last usually normally typically"
    " always every each monthly weekly yearly automatically",
    "LATER": "due pending upcoming awaiting outstanding owed expected estimated",
    "RIGHT": "right correct accurate okay alright good fine",
    "WH": "what which when where who whom whose why how whereabouts",
    "AUX": "is are am was were do does did have has",
    "MODAL": "can could may would will shall should might must",
    "NOT": "not never no nothing none neither nobody",
    "IF": "if once unless until whether after before",
}
_CLASS_OF = {word: name for name, words in _CLASSES.items() for word in words.split()}
_PAIRING = frozenset({"i", "we", "you", "your", "me", "or", "else", "again", "please", "let", "like", "want", "need"})


def words_of(sentence: str) -> list[str]:
    """In lower case, with contractions spelt out, figures as NUMBER or MONEY, and every pause as a comma."""
    words: list[str] = []
    for word in _WORD.findall(sentence.lower().replace("\u2019", "'")):
        if word[0] in "$€£" or word[0].isdigit():
            figure = "NUMBER" if word[0].isdigit() else "MONEY"
            words += [figure] * (words[-1:] != [figure])
        elif word in _SPELT_OUT:
            words += _SPELT_OUT[word].split()
        elif ending := next((one for one in _ENDINGS if word.endswith(one)), None):
            words += [word.removesuffix(ending), _ENDINGS[ending]]
        else:
            words.append(word if word == "?" or word[0].isalpha() else ",")
    return words


def features_of(words: list[str], vocabulary: Container[str]) -> set[str]:
    known = ["^", *(word if word in vocabulary else _class_of(word) or UNKNOWN for word in words), "$"]
    classes = ["^", *(_class_of(word) or seen for word, seen in zip(words, known[1:-1], strict=True)), "$"]
    mark = "?" if "?" in words else "."
    found = {mark, *_runs(known), *_runs(classes), *_scoped(known, classes), *_pairs(classes)}
    if "EARLIER" in classes:  # It puts the whole sentence in the past, wherever it stands.
        found |= {f"EARLIER&{kind}" for kind in classes}
    for at, word in enumerate(known[:-1]):
        if word in "^,":
            found |= {f"{mark}|{' '.join(view[at + 1 : at + end])}" for view in (known, classes) for end in (2, 3)}
    return found


def _class_of(word: str) -> str | None:
    plural = _CLASS_OF.get(word.removesuffix("s"))
    return _CLASS_OF.get(word) or (plural if plural in ("PERSON", "FIELD", "BAD") else None)


def _runs(words: list[str]) -> Iterator[str]:
    return (" ".join(words[at : at + size]) for size in (1, 2, 3) for at in range(len(words) - size + 1))


def _scoped(words: list[str], classes: list[str]) -> Iterator[str]:
    """Each word under the last negation, condition or modal verb of its clause, or under none."""
    scope = "SO"
    for word, kind in zip(words, classes, strict=True):
        yield from (f"{scope}>{word}", f"{scope}>{kind}")
        if kind in ("NOT", "IF") or (kind == "MODAL" and scope == "SO"):
            scope = "will" if word == "will" else kind
        elif word in (",", "but", "so"):
            scope = "SO"


def _pairs(classes: list[str]) -> Iterator[str]:
    telling = [(at, kind) for at, kind in enumerate(classes) if kind in _CLASSES or kind in _PAIRING or kind == "?"]
    for index, (at, kind) in enumerate(telling):
        following = telling[index + 1 : index + 1 + PAIR_REACH]
        yield from (f"{kind}..{later}" for to, later in following if to - at <= PAIR_REACH)
