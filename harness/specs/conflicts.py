"""Wordings of a spec that no agent could tell apart, and that ask for different things."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...corpora.case import CONFIRMATION
from ...corpora.specs.model import Spec
from ...corpora.specs.parts import PLACEHOLDER
from ...corpora.specs.testsmith import SpecTest
from ..demo_agents.intent_model import example_key


class _Wording(NamedTuple):
    question: str
    """What it answers. The same words may mean one thing as a request and another after a read-back."""
    said: str
    meaning: object
    place: str
    written: str


def conflicts(spec: Spec, tests: Sequence[SpecTest]) -> list[str]:
    """Each as a sentence that names both wordings."""
    first: dict[object, _Wording] = {}
    found: dict[frozenset[tuple[str, str]], str] = {}
    for one in (wording for test in tests for wording in _wordings(spec, test)):
        other = first.setdefault(
            (one.question, example_key(one.said.rstrip("?") if not one.question else one.said)), one
        )
        if other.meaning != one.meaning:
            pair = frozenset([(other.place, other.written), (one.place, one.written)])
            found.setdefault(
                pair,
                f'{other.place}: "{other.written}" and {one.place}: "{one.written}" sound the same, and ask for '
                "different things. Reword one, or remove it.",
            )
    return list(found.values())


def _wordings(spec: Spec, test: SpecTest) -> Iterator[_Wording]:
    scenario = test.scenario
    start = spec.tree[spec.requests[scenario.request].start]
    is_turned_away = start.decision in ("handoff", "reprompt") and not spec.verification(scenario.request)
    meaning = (start.decision, start.says) if is_turned_away else scenario.request
    for said in (test.case.text, PLACEHOLDER.sub(lambda found: _any_value(spec, found[1]), scenario.opener)):
        yield _Wording("", said, meaning, f"requests.{scenario.request}.phrasings", scenario.opener)
    if spec.confirmation(scenario.request):
        answer = scenario.at_confirmation
        key = "agrees" if scenario.agrees else "declines" if answer in spec.caller.declines else "negates"
        yield _Wording(CONFIRMATION, answer, scenario.agrees, f"caller.{key}", answer)
    yield from _choices(spec, scenario.values)


def _choices(spec: Spec, slots: Iterable[str]) -> Iterator[_Wording]:
    for slot in slots:
        for value, others in spec.slots[slot].values.items():
            for word in (value, *others):
                yield _Wording(f"slot {slot}", word, value, f"slots.{slot}.values.{value}", word)


def _any_value(spec: Spec, name: str) -> str:
    slot = spec.slots[name]
    return f" any {' or '.join(sorted(slot.values)) or slot.type} value "
