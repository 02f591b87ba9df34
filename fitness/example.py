"""Judging a test that replays an example call, as the probe's do. It counts only if it reached the policy."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..corpora.case import Case
from ..corpora.probing.transform import Draft
from .rules import Rules
from .text.reply_reading import move_of, question_in, stance_of
from .text.resemblance import Similarity, likeness
from .transcript import Exchange, Judgement


@dataclass(frozen=True)
class Example:
    draft: Draft
    is_varied: bool
    """If not, the agent has understood these very lines before, and has no excuse."""
    across: Sequence[str] = ()
    """The replies on the boundary's other side. One may be a question, and must not be taken for asking again."""


def against_example(
    verdict: Judgement, case: Case, exchanges: Sequence[Exchange], rules: Rules, example: Example
) -> Judgement:
    assert rules.similarity, "the harness supplies it"
    replies, draft, off = [exchange.reply.text for exchange in exchanges], example.draft, None
    # What a blocked caller hears may never have been seen before, so only a close match shows that the agent went on.
    if draft.is_blocked and not likeness(replies[-1], [], case.turns[-1].expect.reply_unlike, rules.similarity).rival:
        verdict, off = Judgement("pass"), _off_course(replies[:-1], draft, (), rules.similarity)
    elif verdict.outcome != "pass" and example.is_varied:
        off = _off_course(replies, draft, example.across, rules.similarity)
    return Judgement("inconclusive", off, "off course") if off else verdict


def _off_course(replies: list[str], draft: Draft, across: Sequence[str], similarity: Similarity) -> str | None:
    for at, (reply, said) in enumerate(zip(replies, draft.lines, strict=False)):
        is_last = at == len(draft.lines) - 1
        if not said.reply:
            # A line that the example lacks must leave the question open.
            if not is_last and move_of(reply) == "ends":
                return f'"{said.say}" ended the request: "{reply}"'
        elif _asks_again(reply, said.reply, replies[at - 1] if at else None, across if is_last else (), similarity):
            return f'"{said.say}" was not understood: "{reply}"'
        elif not is_last and not likeness(reply, [said.reply], [], similarity).is_like:
            return f'The call went another way at "{said.say}": "{reply}"'
    return None


def _asks_again(reply: str, expected: str, before: str | None, across: Sequence[str], similarity: Similarity) -> bool:
    if stance_of(reply) == "lost":
        return stance_of(expected) != "lost"
    if not (before and question_in(reply)):
        return False
    return likeness(reply, [expected, *across], [before], similarity).rival is not None
