"""The line of a call at which an expectation was missed."""

from collections.abc import Sequence
from dataclasses import replace

from ..corpora.case import Case
from .findings import findings_in
from .rules import Rules
from .span import Finding, Span
from .text.wer import word_errors
from .transcript import Exchange

_WITHOUT_MEANING = {"reply_like": (), "reply_unlike": ()}


def failed_line(span: Span, finding: Finding, case: Case, rules: Rules) -> str:
    """Where the agent first did the wrong thing. For a thing that it never did, its last chance to."""
    exchanges = span.exchanges
    if finding.at:
        begun = (one for one in reversed(exchanges) if one.timing and one.timing.said[0] <= finding.at[0])
        return next(begun, exchanges[0]).line
    if finding.fault == "misheard":
        return max(exchanges, key=lambda one: word_errors(one.said, one.heard or "", rules.values.locale)[0]).line
    if finding.fault.startswith("no intent") and span.turn is not None:
        return exchanges[0].line
    if finding.kind in ("wrong", "stray_tool") and (culprit := _first_to_show(span, finding, case, rules)):
        return culprit.line
    return _last_before_closing(exchanges, span.closing).line


def _first_to_show(span: Span, finding: Finding, case: Case, rules: Rules) -> Exchange | None:
    """Meaning is judged on the last reply alone, and costs a model's time, so it is left out."""
    expect = span.expect.model_copy(update=_WITHOUT_MEANING)
    for length, exchange in enumerate(span.exchanges, 1):
        if finding in findings_in(replace(span, expect=expect, exchanges=span.exchanges[:length]), case, rules):
            return exchange
    return None


def _last_before_closing(exchanges: Sequence[Exchange], closing: frozenset[str]) -> Exchange:
    return next((exchange for exchange in reversed(exchanges) if exchange.line not in closing), exchanges[-1])
