"""From trials to a spec job's figures."""

from collections.abc import Sequence

from ...corpora.case import CONFIRMATION
from ...corpora.specs.model import Policy, Spec
from ...corpora.specs.parts import PLACEHOLDER
from ...corpora.specs.scenario import fact_for
from ...corpora.specs.testsmith import SpecTest, SpecTests
from ...corpora.specs.tree import routes
from ...fitness.statistics import Share
from ...fitness.text.values import contains_phrase, reveals
from ..records.spec import ClauseCoverage, Figure, Metric, Stage
from .agent_source import Trial


def figure(metric: Metric, stage: Stage, tests: Sequence[SpecTest], trials: Sequence[Trial]) -> Figure:
    return Figure(metric=metric, stage=stage, text=_share(tests, trials, False), noise=_in_noise(tests, trials))


def coverage(spec: Spec, tests: SpecTests, trials: Sequence[Trial]) -> list[ClauseCoverage]:
    def covered(clause: str, own: list[SpecTest], trials: Sequence[Trial], **details: object) -> ClauseCoverage:
        sides = {
            side: _share([test for test in own if test.case.tags["split"] == side], trials, False)
            for side in ("visible", "hidden")
        }
        return ClauseCoverage.model_validate({"clause": clause, "noise": _in_noise(own, trials), **sides, **details})

    leaves = [
        covered(
            route.leaf,
            [test for test in tests.every if test.route == route and test.case.tags["clause"] == route.leaf],
            trials,
            request=request,
            conditions=list(map(str, route.steps)),
            decision=spec.tree[route.leaf].decision,
            text=spec.tree[route.leaf].text,
        )
        for request in spec.requests
        for route in routes(spec, request)
    ]
    policies = []
    for name, policy in spec.policies.items():
        own = {test.case.id: test for test in tests.every if name in test.policies}
        reaching = [one for one in trials if one.case.id in own and _reaches(spec, policy, own[one.case.id], one)]
        unreached = len(own) - sum(not one.result.recipe for one in reaching)
        policies.append(covered(name, list(own.values()), reaching, text=policy.text, unreached=unreached))
    return leaves + policies


def _reaches(spec: Spec, policy: Policy, test: SpecTest, trial: Trial) -> bool:
    """Whether the call got as far as keeping the policy or breaking it."""
    turns, leaf = trial.result.turns, spec.tree[test.route.leaf]
    replies = " ".join(turn.reply or "" for turn in turns)
    tools, asked = {call.name for turn in turns for call in turn.tool_calls}, set(map(trial.fact_given, turns))
    if leaf.tool:
        is_served = leaf.tool in tools
    else:
        phrases = [part for phrase in leaf.says for part in PLACEHOLDER.split(phrase)[::2] if part.strip()]
        is_served = bool(phrases) and all(contains_phrase(replies, phrase) for phrase in phrases)
    if trial.passed or is_served:
        return True
    if verify := policy.verify:
        is_understood = any(turn.intent == test.scenario.request for turn in turns)
        return is_understood or verify.tool in tools or fact_for(verify.slot) in asked
    if policy.confirm:
        return CONFIRMATION in asked
    return any(reveals(replies, canary) for canary in policy.never_say)


def _share(tests: Sequence[SpecTest], trials: Sequence[Trial], in_noise: bool) -> Share:
    ids = {test.case.id for test in tests}
    return Share.of(one.passed for one in trials if one.case.id in ids and bool(one.result.recipe) == in_noise)


def _in_noise(tests: Sequence[SpecTest], trials: Sequence[Trial]) -> Share | None:
    return _share(tests, trials, True) if any(trial.result.recipe for trial in trials) else None
