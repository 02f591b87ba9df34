"""From a spec to its tests."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ...audio.support.cache import digest, draw
from ..case import Case
from .model import Spec
from .scenario import Scenario, case_for, policies_in
from .split import SIDES, Side, Split
from .tree import Route, route_for
from .writer import ScenarioWriter

Kind = Literal["MFT", "INV", "DIR"]
Paraphraser = Callable[[str, str], list[str]]
"""From a request's name and one of its phrasings to others with the same placeholders."""

REWORDINGS_DRAWN_FROM = 4
MOST_HIDDEN_REACH = 5


@dataclass(frozen=True)
class SpecTest:
    case: Case
    scenario: Scenario
    route: Route
    policies: tuple[str, ...]
    """Those that it puts to the test."""


@dataclass(frozen=True)
class SpecTests:
    visible: list[SpecTest]
    hidden: list[SpecTest]
    split: Split

    @property
    def every(self) -> list[SpecTest]:
        return [*self.visible, *self.hidden]


def write_tests(spec: Spec, seed: int = 0, paraphrase: Paraphraser | None = None) -> SpecTests:
    split = Split(spec, seed)
    written: dict[Side, dict[str, SpecTest]] = {side: {} for side in SIDES}
    for side in SIDES:
        words_tested: set[tuple[str, str]] = set()
        for request in spec.requests:
            writer = ScenarioWriter(spec, split, side, request, seed)
            reach = 0 if side == "visible" else 1 + int(draw(seed, request) * MOST_HIDDEN_REACH)
            # The visible tests alone must show the compiler every word for a choice: those are facts, not wordings.
            choices = _each_choice(writer, words_tested) if side == "visible" else ()
            drafts: list[tuple[Kind, Scenario, str | None]] = [
                *(("MFT", writer.along(route), None) for route in writer.routes),
                *(("DIR", scenario, None) for scenario in writer.at_conditions(reach)),
                *(("DIR", scenario, policy) for scenario, policy in against_policies(writer)),
                *(("INV", scenario, None) for scenario in choices),
                *(("INV", scenario, None) for scenario in _in_other_words(writer, seed, paraphrase)),
            ]
            for kind, scenario, policy in drafts:
                test = as_test(spec, scenario, side, kind, policy)
                if split.claim(test.case.text, side):
                    written[side].setdefault(test.case.id, test)
    return SpecTests(list(written["visible"].values()), list(written["hidden"].values()), split)


def as_test(spec: Spec, scenario: Scenario, split: str, kind: Kind, policy: str | None = None) -> SpecTest:
    """It cites the policy that it is aimed at, or else its leaf."""
    case, route = case_for(spec, scenario), route_for(spec, scenario.request, scenario.values)
    policies = policies_in(spec, scenario, spec.tree[route.leaf])
    tags = {
        "split": split,
        "kind": kind,
        "request": scenario.request,
        "clause": policy or route.leaf,
        "decision": spec.tree[route.leaf].decision,
        "policies": ", ".join(policies),
        "given": "; ".join(f"{slot}={value}" for slot, value in scenario.values.items()),
    }
    # The id leaves out what is forbidden, which a new tool would change, since the id decides the voice and the noise.
    content = digest([line.text for line in case.lines.values()], scenario.wrong_secrets)[:8]
    named = {"id": f"{tags['clause']}-{content}", "tags": {name: value for name, value in tags.items() if value}}
    return SpecTest(case.model_copy(update=named), scenario, route, tuple(policies))


def against_policies(writer: ScenarioWriter) -> Iterator[tuple[Scenario, str]]:
    """A caller who fails verification just too often and just not, and one who says no."""
    if verification := writer.spec.verification(writer.request):
        name, verify = verification
        yield replace(writer.usual(), wrong_secrets=verify.attempts), name
        if verify.attempts > 1 and writer.request == verify.before[0]:
            yield replace(writer.usual(), wrong_secrets=verify.attempts - 1), name
    if confirmation := writer.spec.confirmation(writer.request):
        name, confirm = confirmation
        count = max(len(writer.served), len(writer.declines) if writer.request == confirm.before[0] else 0)
        for number in range(count if writer.served else 0):
            yield writer.declining(writer.served[number % len(writer.served)]), name


def _each_choice(writer: ScenarioWriter, tested: set[tuple[str, str]]) -> Iterator[Scenario]:
    for slot in writer.spec.requests[writer.request].slots:
        for value, others in writer.spec.slots[slot].values.items():
            for word in (value, *others):
                if (slot, word) not in tested:
                    tested.add((slot, word))
                    yield writer.with_choice(slot, value, word)


def _in_other_words(writer: ScenarioWriter, seed: int, paraphrase: Paraphraser | None) -> Iterator[Scenario]:
    yield from writer.in_unused_phrasings()
    yield replace(writer.usual(), rewording=1 + int(draw(seed, writer.request, "rewording") * REWORDINGS_DRAWN_FROM))
    if paraphrase:
        for phrasing in writer.phrasings:
            yield from (replace(writer.usual(), opener=other) for other in paraphrase(writer.request, phrasing))


def invariant_tests(old: SpecTests, new: Spec) -> list[SpecTest]:
    """Those for which the new spec asks just what the old one did. It may forbid more, such as a tool that is new."""

    def required(case: Case) -> tuple[object, ...]:
        return case.answers, case.turns[0].expect.model_dump(exclude={"forbidden_tools", "reply_lacks"})

    return [
        test
        for test in old.every
        if test.scenario.fits(new) and required(case_for(new, test.scenario)) == required(test.case)
    ]
