"""Why each caller rings, and each reason's share of real traffic."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from unicodedata import normalize

from ...corpora.case import Case
from ...corpora.readers.entry import quoted
from ...corpora.readers.weights import is_number, read_weight
from ...fitness.rules import label_key
from ...fitness.tool_roles import ToolRoles, checks_the_caller, likely_role
from .result_rows import group_by

REASON_TAGS = ("reason", "call_reason")
WEIGHT_TAGS = ("weight", "weights", "weight_%", "weight_(%)")
ROUNDING = 0.03
"""Shares that were each rounded may add up to a little more or less than the whole."""


@dataclass(frozen=True)
class Traffic:
    reasons: dict[str, str]
    """By the id of each case that stands for a real call."""
    shares: dict[str, float] = field(default_factory=dict)
    """By reason. They add up to 1, and there are none without weights."""
    covered: float | None = None
    """The share of all traffic that these reasons make up, when the weights say that it is less than the whole."""
    problem: str | None = None
    """Why the weights cannot be used."""
    is_only_a_tag: bool = False
    """The column holds something else altogether."""


def traffic_of(cases: Collection[Case], roles: ToolRoles) -> Traffic:
    """Beside whole calls, a scripted case counts if it has a reason or a weight."""
    if not any(case.is_whole_call for case in cases):
        return Traffic({})
    calls = [case for case in cases if case.is_whole_call or case.tags.keys() & {*WEIGHT_TAGS, *REASON_TAGS}]
    spellings: dict[str, str] = {}
    named = {case.id: normalize("NFKC", reason_of(case, roles)) for case in calls}
    reasons = {case: spellings.setdefault(label_key(name), name) for case, name in named.items()}
    typed = {case.id: case.tags[tag] for case in calls for tag in WEIGHT_TAGS if tag in case.tags}
    if not typed:
        return Traffic(reasons)
    if not any(map(is_number, typed.values())):
        example = quoted(next(iter(typed.values())))
        problem = f"weight holds values such as {example}, which are no shares of traffic, so it is only a tag"
        return Traffic(reasons, problem=problem, is_only_a_tag=True)
    try:
        return _weighted(reasons, typed)
    except ValueError as error:
        return Traffic(reasons, problem=str(error))


def case_weights(cases: Collection[Case], roles: ToolRoles) -> dict[str, float]:
    """How much each case matters, with a mean of 1. It is empty where the suite has no usable weights."""
    traffic = traffic_of(cases, roles)
    sizes = Counter(traffic.reasons.values())
    shares = {
        case: traffic.shares[reason] / sizes[reason] for case, reason in traffic.reasons.items() if traffic.shares
    }
    if not traffic.reasons:
        typed = {case.id: case.tags[tag] for case in cases for tag in WEIGHT_TAGS if tag in case.tags}
        with suppress(ValueError):  # Without whole calls, the column may be a mere tag.
            shares = {case: read_weight(text, set(typed.values())).value for case, text in typed.items()}
    total = sum(shares.values())
    return {case: share * len(shares) / total for case, share in shares.items()} if total else {}


def reason_of(case: Case, roles: ToolRoles) -> str:
    """Its tag, or else the intent, the commit or the lookup that it expects, or else its opening."""
    roles = roles or case.tool_roles
    tools = [tool.name for expect in case.expectations for tool in expect.tool_calls]
    tools = [tool for tool in tools if not checks_the_caller(tool, roles)]
    commits = [tool for tool in tools if likely_role(tool, roles) == "commit"]
    named = (*map(case.tags.get, REASON_TAGS), case.expected_intent, *commits[-1:], *tools[-1:], case.text)
    return next(filter(None, named), case.id)


def _weighted(reasons: dict[str, str], typed: Mapping[str, str]) -> Traffic:
    values, weights = set(typed.values()), {}
    for case, text in typed.items():
        try:
            weights[case] = read_weight(text, values)
        except ValueError as error:
            raise ValueError(f"the weight of case {quoted(case)}: {error}") from None
    by_reason: dict[str, float] = {}
    for reason, cases in group_by((reason, case) for case, reason in reasons.items()).items():
        if label_key(reason).rstrip(":") in ("total", "grandtotal", "subtotal", "sum"):
            raise ValueError(f"case {quoted(cases[0])} is a row of totals, which is no call. Delete it")
        if not (given := [case for case in cases if case in weights]):
            raise ValueError(
                f"the reason {quoted(reason)} (case {quoted(cases[0])}) has no weight, and others do. "
                "Give it its share of traffic, or 0"
            )
        by_reason[reason] = weights[first := given[0]].value
        if other := next((case for case in given if abs(weights[case].value - by_reason[reason]) > 1e-9), None):
            raise ValueError(
                f"the reason {quoted(reason)} has the weight {quoted(typed[first])} in case {quoted(first)}, and "
                f"{quoted(typed[other])} in case {quoted(other)}. A weight is the share of a whole reason: give it "
                'once, or tell the cases apart in a "reason" column'
            )
    if not (total := sum(by_reason.values())):
        raise ValueError("every weight is 0. Give each reason its share of traffic")
    are_shares = any(weight.is_share for weight in weights.values())
    if are_shares and total > 1 + ROUNDING:
        listed = ", ".join(f"{quoted(reason)} {share:.0%}" for reason, share in by_reason.items())
        raise ValueError(
            f"the reasons' weights add up to {total:.0%} ({listed}). Bring them to 100% or less, "
            "and do not mix percentages with counts"
        )
    is_part = total < 1 - ROUNDING
    if is_part and abs(sum(weight.value for weight in weights.values()) - 1) <= ROUNDING:
        raise ValueError(
            f"the weights add up to 100% over the cases, and to {total:.0%} over their reasons. A weight is the share "
            'of a whole reason: write that on its cases, or tell the cases apart in a "reason" column'
        )
    return Traffic(reasons, {reason: value / total for reason, value in by_reason.items()}, total if is_part else None)
