"""Judging a reply against `reply_like` and `reply_unlike`."""

from ..corpora.case import Case, Expectation
from .rules import Rules
from .text.clauses import clauses
from .text.meaning import Meaning
from .text.resemblance import Likeness, likeness, without_figures

MOST_CHARACTERS = 4000
MOST_SENTENCES = 50
"""Each one costs the model's time. A longer reply fails, since the part left unread could say anything."""


def needs_entailment(case: Case) -> bool:
    """A probe's test needs it only if the agent's words have changed."""
    by_meaning = any((one.reply_like or one.reply_unlike) and not one.ending for one in case.expectations)
    return by_meaning and not _is_from_a_probe(case)


def is_too_long(reply: str, expect: Expectation) -> bool:
    return reply not in expect.reply_like and (len(reply) > MOST_CHARACTERS or len(clauses(reply)) > MOST_SENTENCES)


def likeness_to(reply: str, expect: Expectation, case: Case, rules: Rules) -> Likeness:
    like, unlike = expect.reply_like, expect.reply_unlike
    if reply in like and reply not in unlike:
        return Likeness(True)
    if is_too_long(reply, expect):
        return Likeness(False)
    if not rules.entailment or _is_from_a_probe(case):
        return _by_resemblance(reply, expect, rules)
    meaning = Meaning(rules.entailment, rules.values)
    if rival := next((one for one in unlike if meaning.says_any_of(reply, one, like)), None):
        return Likeness(False, rival)
    return Likeness(not like or any(meaning.says(reply, one) for one in like))


def _is_from_a_probe(case: Case) -> bool:
    """Its examples are whole replies as recorded, with asides and figures that the agent need not repeat."""
    return "statement" in case.tags and case.tags.get("expects") in ("example", "blocked")


def _by_resemblance(reply: str, expect: Expectation, rules: Rules) -> Likeness:
    """The nearest example decides, unless the reply contradicts all that are wanted."""
    assert rules.similarity, "the harness supplies it"
    found = likeness(reply, expect.reply_like, expect.reply_unlike, rules.similarity)
    said, wanted = without_figures(reply), [without_figures(one) for one in expect.reply_like]
    if found.is_like and rules.entailment and wanted and said not in wanted:
        meaning = Meaning(rules.entailment, rules.values)
        return Likeness(not all(meaning.contradict(said, one) for one in wanted))
    return found
