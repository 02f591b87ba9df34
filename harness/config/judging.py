"""How calls are judged, and the gate on a whole job."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from ...audio.support.errors import suggest
from ...corpora.case import Role
from ...corpora.option import CALLING, COMPILING, EVOLVE, GATE, RUN, SEARCH, Option
from ...fitness.gate import EVERY_CALL, Percentile
from ...fitness.rules import Rules
from ...fitness.tool_roles import ROLES
from .agent import StrictOptions


def _limits_by_scope(value: Any) -> Any:
    """`0.9`, or `0.9,snr=5:0.7,kind=digits:0.95`, or a mapping from scope to limit."""
    if isinstance(value, Mapping):
        return value
    items = value if isinstance(value, list | tuple) else str(value).split(",")
    pairs = (str(item).rpartition(":") for item in items)
    return {scope.strip() or EVERY_CALL: limit.strip() for scope, _, limit in pairs}


def _limits_by_percentile(value: Any) -> Any:
    return {"p95" if scope == EVERY_CALL else scope: limit for scope, limit in _limits_by_scope(value).items()}


def _pattern(value: str) -> str:
    try:
        re.compile(value)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"this is not a regular expression ({error})") from None
    return value


def _tools_by_role(value: Any) -> Any:
    if not isinstance(value, Mapping):
        raise ValueError("list the tools under their roles, as in {lookup: [get_*], commit: [pay_bill]}")
    roles, role_given = {}, {}
    for role, names in value.items():
        if role not in ROLES:
            raise ValueError(f'there is no role called "{role}". {suggest(str(role), ROLES)}')
        names = [name.strip() for name in names.split(",") if name.strip()] if isinstance(names, str) else names or ()
        if not isinstance(names, list | tuple | set) or not all(isinstance(name, str) and name for name in names):
            raise ValueError(f"{role} must be a list of the names of tools, such as [pay_bill, cancel_*]")
        for name in names:
            if role_given.setdefault(name, role) != role:
                raise ValueError(f'"{name}" is under both {role_given[name]} and {role}. Give it one role')
        if names:
            roles[role] = sorted(set(names))
    return roles


Pattern = Annotated[str, AfterValidator(_pattern)]
Patterns = Annotated[tuple[Pattern, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class JudgingOptions(StrictOptions):
    min_pass_rate: Annotated[
        dict[str, Annotated[float, Field(ge=0, le=1)]],
        BeforeValidator(_limits_by_scope),
        Option(RUN | COMPILING, "Such as 0.9, or 0.9,snr=5:0.7,TAG=VALUE:0.95. Default: 1.", "RATE", GATE),
        Option(COMPILING, "For the visible tests in noise. Default: 1, as on text.", "RATE", GATE),
    ] = {EVERY_CALL: 1.0}
    max_wrong: Annotated[
        dict[str, Annotated[int, Field(ge=0)]],
        BeforeValidator(_limits_by_scope),
        Option(RUN | COMPILING, "The most wrong actions allowed, also by SNR or tag.", "N", GATE, flag=RUN),
    ] = {}
    max_inconclusive: Annotated[
        float,
        Field(ge=0, le=1),
        Option(RUN, "The share of whole calls that may be inconclusive. Default: {default}.", "RATE", GATE),
    ] = 0.05
    max_latency: Annotated[
        dict[Percentile, Annotated[float, Field(gt=0)]],
        BeforeValidator(_limits_by_percentile),
        Option(RUN, "By phone: a p95 such as 1500, or p50:800,p95:1500.", "MS", GATE),
    ] = {}
    max_wer: Annotated[
        float,
        Field(ge=0),
        Option(CALLING, "For cases with no expectation. Default: {default}.", "RATE", GATE, flag=RUN | EVOLVE),
    ] = Rules.max_wer
    finer_causes: Annotated[
        bool,
        Option(
            RUN | EVOLVE | {"demo"}, "Make no further controls to find whose fault a failure of speech is.", panel=GATE
        ),
        Option(EVOLVE, "Do not try the weaknesses on a second recogniser.", panel=SEARCH),
    ] = True
    intents: Annotated[dict[str, Pattern], Option(CALLING, "A pattern in the reply for each intent.", flag=False)] = {}
    tool_roles: Annotated[
        dict[Role, tuple[str, ...]],
        BeforeValidator(_tools_by_role),
        Option(CALLING, "The tools that are a lookup, a commit or a handoff, by name or glob.", flag=False),
    ] = {}
    handoff_patterns: Annotated[Patterns, Option(CALLING, "Replies that hand off.", flag=False)] = (
        Rules.handoff_patterns
    )
    reprompt_patterns: Annotated[Patterns, Option(CALLING, "Replies that ask again.", flag=False)] = (
        Rules.reprompt_patterns
    )
