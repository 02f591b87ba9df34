"""The English words by which one request is told from another, in a suite or beyond it."""

import re

from ..text.claims import actions_named
from ..text.words import FUNCTION_WORDS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MINOR_WORDS = FUNCTION_WORDS | _words(
    "about after again all also am any as been before being but by get give got had has he hello her here hey hi him "
    "his how's i'll i've into it's its just let let's make may might much must now oh our out over she should so some "
    "still than thank thanks that's their them then there there's these they those up us very we we're well were where "
    "where's which who why yet you're"
)
"""No recogniser needs them boosted, and they alone make no request."""

TURNING_WORDS = _words(
    "on off in out up down to from into before after more less over under all only next last new old early earlier "
    "late later higher lower left right with who why where where's when how which"
)
"""A request is another one when one of them takes the place of another."""

_REVERSING_PREFIXES = ("un", "de", "dis", "non", "in", "re", "pre")


def stem(word: str) -> str:
    """Rough: it only has to give the forms of one word the same stem."""
    bare = re.sub(r"(?<=\w{3})('s|ing|ed|(?<!s)s)$", "", word)
    return re.sub(r"(\w)\1$", r"\1", re.sub(r"(?<=\w{3})e$", "", bare))


_ASKED_FOR = frozenset(
    map(
        stem,
        _words(
            "accept approve borrow call cash check claim complain confirm connect decline decrease deliver deny "
            "disable dispute downgrade enable end enrol enroll exchange extend find fix help hold increase install "
            "join leave lend lose lost pause play print read receive redeem reduce reject rent repair repeat replace "
            "report restart restore resume return save sell ship show sign skip start stolen subscribe track verify "
            "account address agent balance bill card checking credit delivery doctor fee flight fraud hotel human "
            "insurance interest invoice limit loan manager mortgage nurse operator package password person phone pin "
            "plan policy prescription price rate receipt representative room statement table tax ticket"
        ),
    )
)


def names_a_request(word: str) -> bool:
    """Whether callers commonly ask for it, or ask that it be done."""
    return stem(word) in _ASKED_FOR or any(actions_named(form) for form in (word, stem(word), f"{stem(word)}e"))


def are_opposites(one: str, other: str) -> bool:
    """As "lock" and "unlock" are, or "increase" and "decrease"."""
    roots = [
        {word, *(word.removeprefix(prefix) for prefix in _REVERSING_PREFIXES if len(word) > len(prefix) + 2)}
        for word in (stem(one), stem(other))
    ]
    return stem(one) != stem(other) and not roots[0].isdisjoint(roots[1])
