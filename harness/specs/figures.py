"""From trials to a spec job's figures."""

from collections.abc import Sequence

from ...corpora.specs.model import Spec
from ...corpora.specs.testsmith import SpecTest, SpecTests
from ...corpora.specs.tree import routes
from ...fitness.statistics import Share
from ..records.spec import ClauseCoverage, Figure, Metric, Stage
from .agent_source import Trial


def figure(metric: Metric, stage: Stage, tests: Sequence[SpecTest], trials: Sequence[Trial]) -> Figure:
    return Figure(metric=metric, stage=stage, text=_share(tests, trials, False), noise=_in_noise(tests, trials))


def coverage(spec: Spec, tests: SpecTests, trials: Sequence[Trial]) -> list[ClauseCoverage]:
    def covered(clause: str, own: list[SpecTest], **details: object) -> ClauseCoverage:
        sides = {
            side: _share([test for test in own if test.case.tags["split"] == side], trials, False)
            for side in ("visible", "hidden")
        }
        return ClauseCoverage.model_validate({"clause": clause, "noise": _in_noise(own, trials), **sides, **details})

    leaves = [
        covered(
            route.leaf,
            [test for test in tests.every if test.route == route and test.case.tags["clause"] == route.leaf],
            request=request,
            conditions=list(map(str, route.steps)),
            decision=spec.tree[route.leaf].decision,
            text=spec.tree[route.leaf].text,
        )
        for request in spec.requests
        for route in routes(spec, request)
    ]
    return leaves + [
        covered(name, [test for test in tests.every if name in test.policies], text=policy.text)
        for name, policy in spec.policies.items()
    ]


def _share(tests: Sequence[SpecTest], trials: Sequence[Trial], in_noise: bool) -> Share:
    ids = {test.case.id for test in tests}
    return Share.of(one.passed for one in trials if one.case.id in ids and bool(one.result.recipe) == in_noise)


def _in_noise(tests: Sequence[SpecTest], trials: Sequence[Trial]) -> Share | None:
    return _share(tests, trials, True) if any(trial.result.recipe for trial in trials) else None
