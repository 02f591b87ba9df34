"""The tools that a run could not judge for want of a role."""

import glob
from collections import Counter
from collections.abc import Iterable, Mapping

from ...corpora.case import Case, Role
from ...fitness.rules import Rules
from ...fitness.tool_findings import beyond_the_list
from ...fitness.tool_roles import likely_role, role_of
from .results import Result, ToolAdvice

MOST_TOOLS = 100
"""An agent may make up a new name in every call."""


def tool_advice(results: Iterable[Result], cases: Mapping[str, Case], rules: Rules) -> ToolAdvice | None:
    seen, unlisted, repeated = Counter[str](), Counter[str](), Counter[str]()
    for result in results:
        made = [call for turn in result.turns for call in turn.tool_calls]
        if made and not result.control and (case := cases.get(result.case)):
            calls = [call for call in made if role_of(call.name, rules.for_case(case).tool_roles) is None]
            seen.update({call.name for call in calls})
            not_listed, again = beyond_the_list(case, calls, rules)
            unlisted.update(not_listed)
            repeated.update(again)
    if not (unlisted or repeated):
        return None
    names = sorted(seen, key=lambda name: (-unlisted[name] - repeated[name], name))[:MOST_TOOLS]
    roles: dict[Role, list[str]] = {"lookup": [], "commit": [], "handoff": []}
    for role, given in rules.tool_roles.items():
        roles[role] += given
    for name in sorted(names):
        roles[likely_role(name, {})].append(glob.escape(name))
    return ToolAdvice(
        unlisted={name: unlisted[name] for name in names if unlisted[name]},
        repeated={name: repeated[name] for name in names if repeated[name]},
        roles={role: tools for role, tools in roles.items() if tools},
    )
