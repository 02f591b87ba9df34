"""A spec as a `Source`."""

import re

from ....corpora.specs import model
from ....corpora.specs.model import Spec
from ....corpora.specs.parts import PLACEHOLDER, as_money
from ....corpora.specs.tree import routes
from ...demo_agents.definition import Slot
from .source import Branch, Leaf, Request, Source, Verification


def source_of_spec(spec: Spec, name: str) -> Source:
    return Source(
        name=name,
        slots={name: _slot(slot) for name, slot in spec.slots.items()},
        questions={name: slot.asked_by for name, slot in spec.slots.items()},
        requests={name: _request(spec, name) for name in spec.requests},
        handoff=Leaf("handoff", "handoff", _sign(spec, "handoff")),
        agrees=spec.caller.agrees,
        declines=spec.caller.declines + spec.caller.negates,
        least={name: slot.step for name, slot in spec.slots.items() if slot.type in ("amount", "number")},
    )


def _slot(slot: model.Slot) -> Slot:
    lengths = {len(re.sub(r"\D", "", example)) for example in slot.examples} - {0} if slot.type == "digits" else ()
    return Slot(type=slot.type, prompt=slot.asked_by, values=slot.values, lengths=tuple(lengths))


def _request(spec: Spec, name: str) -> Request:
    request, ways = spec.requests[name], list(routes(spec, name))
    taken = dict.fromkeys((step.branch, step.holds) for route in ways for step in route.steps)
    nodes = [*(branch for branch, _ in taken), *(route.leaf for route in ways)]
    verification, confirmation = spec.verification(name), spec.confirmation(name)
    return Request(
        name=name,
        phrasings=tuple(
            PLACEHOLDER.sub(lambda found: _example(spec.slots[found[1]]), phrasing) for phrasing in request.phrasings
        ),
        start=request.start,
        tree={node: _node(spec, node) for node in nodes},
        conditions=tuple(branch for branch, holds in taken if holds and (branch, False) in taken),
        slots=request.slots,
        verification=verification and _verification(spec, *verification),
        confirmation=confirmation and confirmation[1].asked_by,
        text=" ".join(spec.policies[policy[0]].text for policy in (verification, confirmation) if policy),
    )


def _example(slot: model.Slot) -> str:
    value = next(iter((*slot.values, *slot.examples)), "10")
    return as_money(value) if slot.type == "amount" else value


def _node(spec: Spec, name: str) -> Branch | Leaf:
    node = spec.tree[name]
    if condition := node.condition:
        return Branch(
            str(condition),
            frozenset([condition.slot]),
            lambda values: condition.holds(values[condition.slot]),
            str(node.then),
            str(node.otherwise),
        )
    assert node.decision, "loading checks that a node is a branch or a leaf"
    fixtures = spec.tools[node.tool].fixtures if node.tool else ()
    return Leaf(name, node.decision, node.says + _sign(spec, node.decision), node.tool, fixtures, node.text)


def _sign(spec: Spec, decision: model.Decision) -> tuple[str, ...]:
    sign = spec.decisions.get(decision)
    return (sign.says,) if sign and sign.says else ()


def _verification(spec: Spec, name: str, rule: model.Verify) -> Verification:
    return Verification(name, rule.slot, spec.tools[rule.tool].fixtures, rule.attempts, right=rule.right)
