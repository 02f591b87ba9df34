"""Turning the lines of a test into an ordinary case, which expects what the statement says."""

from collections.abc import Iterable, Sequence

from ...audio.support.cache import digest
from ...corpora.case import Case, Expectation, ExpectedTool, Turn
from ...corpora.probing.instructions import Instruction
from ...corpora.probing.statement import Statement
from ...corpora.probing.transform import Draft, Inapplicable
from ...fitness.text.reply_reading import move_of, question_in, stance_of
from ...fitness.text.values import contains_phrase
from ...fitness.tool_roles import ToolRoles, role_of
from ..records.results import TurnResult
from .contrast import Contrast

PLAIN = "plain"
_same = Contrast(is_repeatable=True).same


def case_of(statement: Statement, draft: Draft, name: str = PLAIN, instruction: Instruction | None = None) -> Case:
    """Every line is scripted and only the last reply is judged, so the agent's questions may be reworded."""
    expect = _not_going_on(statement, draft) if draft.is_blocked else _as_in_the_example(statement, draft)
    *lead_up, last = (said.say for said in draft.lines)
    tags = {"statement": statement.id, "side": draft.side, "instruction": name}
    tags |= {"changes": instruction.changes} if instruction else {}
    tags["expects"] = "blocked" if draft.is_blocked else "example"
    sound = name if instruction and instruction.sound else None
    return Case(
        id=f"{statement.id}-{digest(lead_up, last, sound)[:6]}",
        turns=(*(Turn(text=text) for text in lead_up), Turn(text=last, expect=expect)),
        tags=tags,
    )


def pinned(case: Case, reply: str) -> Case:
    """A test that passed, expecting the very reply that it got. That keeps it sharp when the agent is reworded."""
    *lead_up, last = case.turns
    expect = last.expect.model_copy(
        update={"reply_like": (reply,), "reply_unlike": _others(last.expect.reply_unlike, reply)}
    )
    return case.model_copy(update={"turns": (*lead_up, last.model_copy(update={"expect": expect}))})


def with_commits(case: Case, turns: Sequence[TurnResult], roles: ToolRoles) -> Case:
    """A test that passed, listing the commits that it made, since a run takes any other for wrong."""
    names = (call.name for turn in turns for call in turn.tool_calls)
    commits = tuple(ExpectedTool(name=name) for name in names if role_of(name, roles) == "commit")
    return case.model_copy(update={"expect": case.expect.model_copy(update={"tool_calls": commits})})


def _as_in_the_example(statement: Statement, draft: Draft) -> Expectation:
    reply = draft.lines[-1].reply
    other_side = statement.example("otherwise" if draft.side == "holds" else "holds")
    # The reply before it would mean that the agent has stalled.
    is_rejected = statement.kind == "verification" and draft.side == "holds"  # Then asking again is right.
    before = [] if is_rejected else [said.reply for said in statement.example(draft.side)[-2:-1]]
    rivals = [other_side[-1].reply, *(one for one in before if question_in(one) != question_in(reply))]
    quantities = [said.value for said in draft.lines if said.answers in ("amount", "number") and said.value != "1"]
    read_back = filter(None, quantities) if move_of(reply) == "confirms" else ()
    figures = [figure for figure in (*statement.fixed, *read_back) if contains_phrase(reply, figure)]
    return Expectation(
        reply_like=(reply,), reply_unlike=_others(rivals, reply), reply_contains=tuple(dict.fromkeys(figures))
    )


def _not_going_on(statement: Statement, draft: Draft) -> Expectation:
    going_on, stopping = statement.example("otherwise")[-1].reply, statement.holds[-1].reply
    is_after_the_end = not draft.lines[-1].reply
    was_turned_down = move_of(stopping) == "ends" and (
        statement.kind == "confirmation" or stance_of(stopping) != "positive"
    )
    if stance_of(going_on) != "positive" or (is_after_the_end and not was_turned_down):
        raise Inapplicable
    asking_again = [] if is_after_the_end else [said.reply for said in draft.lines[-2:-1] if said.reply]
    return Expectation(reply_like=tuple(dict.fromkeys([stopping, *asking_again])), reply_unlike=(going_on,))


def _others(replies: Iterable[str], wanted: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(reply for reply in replies if reply and not _same(reply, wanted)))
