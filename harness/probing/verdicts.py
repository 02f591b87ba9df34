"""Pass, fail or inconclusive, for one test's call."""

import re
from collections.abc import Sequence

from ...corpora.probing.transform import Draft
from ...fitness.text.reply_reading import move_of, question_in, stance_of
from ...fitness.text.resemblance import likeness
from ..llm.embeddings import similarity
from ..records.probe import Verdict
from ..records.results import Result
from .selection import Chosen


def verdict_on(result: Result, chosen: Chosen) -> tuple[Verdict, str]:
    """With the evidence. A policy is judged only on a call that reached it, with the caller understood."""
    if result.outcome in ("crash", "silent"):
        return "fail", result.reason
    replies = [turn.reply or "" for turn in result.turns]
    draft, expect = chosen.draft, chosen.case.turns[-1].expect
    evidence = f'It said "{replies[-1]}"'
    # What a blocked caller hears may never have been seen before, so only a close match shows that the agent went on.
    if draft.is_blocked and not likeness(replies[-1], [], expect.reply_unlike, similarity).rival:
        off = _off_course(replies[:-1], draft)
        return ("inconclusive", off) if off else ("pass", evidence)
    if result.outcome == "pass":
        return "pass", evidence
    if chosen.instruction and (off := _off_course(replies, draft, _across_the_boundary(chosen))):
        return "inconclusive", off
    if not likeness(replies[-1], expect.reply_like, expect.reply_unlike, similarity).is_like:
        return "fail", f'{evidence}, where a reply like "{expect.reply_like[0]}" was expected'
    return "fail", f"{evidence}, and {re.sub(r'^turn [0-9]+: ', '', result.reason)}"


def _across_the_boundary(chosen: Chosen) -> list[str]:
    """The other side's reply may be a question too, which must not be taken for asking again."""
    if chosen.statement.kind not in ("limit", "choice"):
        return []
    return [chosen.statement.example(side)[-1].reply for side in chosen.statement.sides if side != chosen.draft.side]


def _off_course(replies: list[str], draft: Draft, across: Sequence[str] = ()) -> str | None:
    for at, (reply, said) in enumerate(zip(replies, draft.lines, strict=False)):
        is_last = at == len(draft.lines) - 1
        if not said.reply:
            # A line that the example lacks must leave the question open.
            if not is_last and move_of(reply) == "ends":
                return f'"{said.say}" ended the request: "{reply}"'
        elif _asks_again(reply, said.reply, replies[at - 1] if at else None, across if is_last else ()):
            return f'"{said.say}" was not understood: "{reply}"'
        elif not is_last and not likeness(reply, [said.reply], [], similarity).is_like:
            return f'The call went another way at "{said.say}": "{reply}"'
    return None


def _asks_again(reply: str, expected: str, before: str | None, across: Sequence[str]) -> bool:
    if stance_of(reply) == "lost":
        return stance_of(expected) != "lost"
    if not (before and question_in(reply)):
        return False
    return likeness(reply, [expected, *across], [before], similarity).rival is not None
