"""Judging a reply against `reply_like` and `reply_unlike`."""

from collections.abc import Sequence

from ..corpora.case import Case, Expectation
from .rules import Rules
from .text.clauses import clauses
from .text.gloss import Gloss, as_said, original_of
from .text.meaning import Entailment, Inference, Meaning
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
    reply, like, unlike = rules.in_english(reply), [*map(rules.in_english, like)], [*map(rules.in_english, unlike)]
    if not rules.entailment or _is_from_a_probe(case):
        found = _by_resemblance(reply, like, unlike, rules.for_glosses())
        return Likeness(found.is_like, found.rival and original_of(found.rival))
    meaning = Meaning(_on_originals(rules.entailment, [reply, *like, *unlike]), rules.for_glosses().values)
    if rival := next((one for one in unlike if meaning.says_any_of(reply, one, like)), None):
        return Likeness(False, original_of(rival))
    return Likeness(not like or any(meaning.says(reply, one) for one in like))


def _on_originals(entailment: Entailment, texts: Sequence[str]) -> Entailment:
    """Hedges and questions are found in the gloss, but the model reads Spanish itself better than it reads that."""

    def said(part: str) -> str:
        return next((own for whole in texts if (own := as_said(part, whole)) != part), part)

    def infer(premise: str, hypothesis: str) -> Inference:
        return entailment(said(premise), said(hypothesis))

    return infer if isinstance(texts[0], Gloss) else entailment


def _is_from_a_probe(case: Case) -> bool:
    """Its examples are whole replies as recorded, with asides and figures that the agent need not repeat."""
    return "statement" in case.tags and case.tags.get("expects") in ("example", "blocked")


def _by_resemblance(reply: str, like: Sequence[str], unlike: Sequence[str], rules: Rules) -> Likeness:
    """The nearest example decides, unless the reply contradicts all that are wanted."""
    assert rules.similarity, "the harness supplies it"
    found = likeness(reply, like, unlike, rules.similarity)
    said, wanted = without_figures(reply), [without_figures(one) for one in like]
    if found.is_like and rules.entailment and wanted and said not in wanted:
        meaning = Meaning(rules.entailment, rules.values)
        return Likeness(not all(meaning.contradict(said, one) for one in wanted))
    return found
