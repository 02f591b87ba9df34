"""Putting what discovery saw into statements."""

from collections.abc import Sequence
from typing import Any

from ...audio.support.cache import digest
from ...corpora.probing.statement import Kind, Statement
from ...fitness.text.reply_reading import move_of, substance
from ..calls.callers.probe import OPENER, Call
from .contrast import Contrast, own_figures
from .limits import Limit, mentions

_ENDINGS = {"hands off": "it passes the caller on", "lost": "it asks again"}


class Extractor:
    def __init__(self, contrast: Contrast) -> None:
        self._contrast = contrast

    def service(self, call: Call) -> Statement | None:
        given = ", ".join(f'"{step.value}"' for step in call[1:] if step.question.asks_for != "fact")
        return self._statement(
            "service", f"the caller answers {given}" if given else "the caller asks for this", len(call), call, None
        )

    def required_input(self, call: Call, at: int) -> Statement | None:
        thing = {"confirmation": "agreed", "fact": f"given the {call[at].topic}"}.get(call[at].question.asks_for)
        return self._statement(
            "input", f"the caller has not yet {thing or 'given what is needed'}", at, call[:at], call[: at + 1]
        )

    def contrasting(self, kind: Kind, condition: str, at: int, holds: Call, otherwise: Call) -> Statement | None:
        """None if the two calls went the same way."""
        parting = self._contrast.parting(holds, otherwise, at, self._contrast.is_repeatable)
        if parting is None:
            return None
        return self._statement(kind, condition, at + 1, holds[: parting + 1], otherwise[: parting + 1])

    def limit(self, limit: Limit, at: int, other_cuts: Sequence[int]) -> Statement | None:
        """Where the agent says one limit and acts on another, the statement holds what it says."""
        calls = limit.lower | limit.upper
        said = [
            (one, step.reply)
            for value, call in calls.items()
            for step in call[max(0, at - 1) : limit.parting + 1]
            for one in mentions(step.reply)
            if one.cut is not None or one.number != value
        ]
        agreeing = [
            reply
            for one, reply in said
            if one.cut == limit.cut or (one.cut is None and one.number - limit.cut in (0, 1))
        ]
        at_edge = {calls[value][limit.parting].reply for value in (limit.cut, limit.cut + 1)}
        differing = [
            (one.cut, reply)
            for one, reply in said
            if one.cut is not None
            and one.cut not in other_cuts
            and reply in at_edge
            and min(calls) <= one.cut < max(calls)
        ]
        cut, claim = (limit.cut, agreeing[0]) if agreeing else differing[0] if differing else (limit.cut, None)
        lower = _middle({value: call for value, call in limit.lower.items() if value <= cut}, limit.parting)
        upper = _middle({value: call for value, call in limit.upper.items() if value > cut}, limit.parting)
        if not (lower and upper):
            return None
        is_minimum = lower[-1].stance != "positive" and upper[-1].stance == "positive"
        step = upper[at]
        subject = "the figure in the request" if step.topic == OPENER else f'the answer to "{step.question.text}"'
        sign, edge = "$" * (step.question.asks_for == "amount"), cut + is_minimum
        choices = ", ".join(f'"{one.value}"' for one in upper if one.question.asks_for == "choice")
        condition = f"{subject} is {'under' if is_minimum else 'over'} {sign}{edge:,}"
        if choices:
            condition += f" (with {choices})"
        holds, otherwise, field = (lower, upper, "below") if is_minimum else (upper, lower, "above")
        if not (statement := self._statement("limit", condition, at + 1, holds, otherwise, **{field: edge})):
            return None
        steady = [_steady_figures(list(band.values()), limit.parting) for band in (limit.lower, limit.upper)]
        return statement.model_copy(
            update={
                "claimed": claim is not None,
                "evidence": tuple(dict.fromkeys(filter(None, (claim, *statement.evidence)))),
                "between": (min(calls), max(calls)),
                "fixed": tuple(figure for figure in statement.fixed if any(figure in own for own in steady)),
            }
        )

    def _statement(
        self, kind: Kind, condition: str, turn: int, holds: Call, otherwise: Call | None, **limit: Any
    ) -> Statement | None:
        """None if the agent crashed or said nothing, which is no policy."""
        examples = [holds, otherwise] if otherwise else [holds]
        if not all(call[-1].reply.strip() for call in examples):
            return None
        figures = [figure for call in examples for figure in own_figures(call, len(call) - 1)]
        last = holds[-1]
        does = _ENDINGS.get(last.stance) or ("it says" if move_of(last.reply) == "ends" else "it asks")
        return Statement(
            id=f"{kind}-{digest([[step.say for step in call] for call in examples])[:6]}",
            kind=kind,
            condition=condition,
            behaviour=f'{does}: "{substance(last.reply)}"',
            evidence=tuple(dict.fromkeys(call[-1].reply for call in examples)),
            turn=turn,
            holds=tuple(step.said for step in holds),
            otherwise=tuple(step.said for step in otherwise) if otherwise else None,
            fixed=tuple(dict.fromkeys(figures)) if self._contrast.is_repeatable else (),
            **limit,
        )


def _middle(calls: dict[int, Call], parting: int) -> Call | None:
    reaching = [call[: parting + 1] for call in calls.values() if len(call) > parting]
    return reaching[len(reaching) // 2] if reaching else None


def _steady_figures(calls: Sequence[Call], at: int) -> set[str]:
    seen = [set(own_figures(call, at)) for call in calls if len(call) > at]
    return set.intersection(*seen) if seen else set()
