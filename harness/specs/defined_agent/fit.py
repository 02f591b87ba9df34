"""Whether a definition has a spec's interface, which no edit can give it.

Mismatches go to the user and never to the compiler, which so stays blind to the spec.
"""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any

from ....audio.support.errors import BadlineError
from ....corpora.specs.model import Node, Spec
from ....corpora.specs.parts import PLACEHOLDER, fixture_result
from ....corpora.specs.tree import routes
from ....fitness.text.values import contains_phrase
from ...demo_agents.definition import Definition

_NUMERIC = {"amount", "number"}


def check_fit(definition: Definition, path: Path, spec: Spec, spec_path: Path) -> None:
    problems = [*_slots(definition, spec), *_tools(definition, spec), *_handoff(definition, spec)]
    problems = problems or [*_results(definition, spec), *_verification(definition, spec), *_roles(definition, spec)]
    if problems:
        opening = f"{path} does not fit {spec_path}, in ways that no edit mends:"
        raise BadlineError("\n".join([opening, *(f"{path}, {problem}" for problem in dict.fromkeys(problems))]))


def crossed_questions(definition: Definition, spec: Spec) -> Iterator[str]:
    """Warnings, since whether the caller gives the wrong answer depends on the order of the questions."""
    for request, wanted in spec.requests.items():
        verification, confirmation = spec.verification(request), spec.confirmation(request)
        names = [*([verification[1].slot] if verification else ()), *wanted.slots]
        patterns = {f"slots.{name}": spec.slots[name].asked_by for name in names}
        patterns |= {f"policies.{confirmation[0]}.confirm": confirmation[1].asked_by} if confirmation else {}
        for (place, pattern), name in product(patterns.items(), names):
            if place != f"slots.{name}" and re.search(pattern, prompt := definition.slots[name].prompt, re.IGNORECASE):
                yield f'{place}.asked_by: "{pattern}" also matches "{prompt}", which asks for {name}. Narrow it.'


def _slots(definition: Definition, spec: Spec) -> Iterator[str]:
    asked = {name for request in spec.requests.values() for name in request.slots}
    asked |= {policy.verify.slot for policy in spec.policies.values() if policy.verify}
    for name, wanted in spec.slots.items():
        if name not in asked:
            continue
        if not (slot := definition.slots.get(name)):
            values = {"values": dict.fromkeys(wanted.values, ())} if wanted.values else {}
            entry = _entry(name, {"type": wanted.type, **values, "prompt": "..."})
            yield (
                f'slots: "{name}" is missing. Rename a slot, or add {entry} '
                f'with a prompt that matches "{wanted.asked_by}".'
            )
            continue
        if not re.search(wanted.asked_by, slot.prompt, re.IGNORECASE):
            yield (
                f'slots.{name}.prompt: "{slot.prompt}" does not match the spec\'s asked_by, "{wanted.asked_by}", '
                "so no caller would answer it. Reword one of the two."
            )
        if slot.type != wanted.type and not {slot.type, wanted.type} <= _NUMERIC:
            yield f'slots.{name}.type: it is "{slot.type}". Make it "{wanted.type}", as in the spec.'
        elif missing := [value for value in wanted.values if value not in slot.values]:
            yield f"slots.{name}.values: the spec also has {_listed(missing)}. Add each as a value of its own."
        elif odd := [one for one in wanted.examples if slot.lengths and len(one) not in slot.lengths]:
            yield f"slots.{name}.lengths: the spec has {_listed(odd)}. Add {len(odd[0])}."


def _tools(definition: Definition, spec: Spec) -> Iterator[str]:
    # The tools that a test expects, each with the results that the test depends on.
    needed = {policy.verify.tool: {"verified"} for policy in spec.policies.values() if policy.verify}
    for leaf in _leaves(spec):
        if leaf.tool:
            needed.setdefault(leaf.tool, set()).update(PLACEHOLDER.findall(" ".join(leaf.says)) - spec.slots.keys())
    for name, results in needed.items():
        wanted = spec.tools[name]
        if not (tool := definition.tools.get(name)):
            entry = _entry(name, wanted.model_dump(exclude={"description"}, exclude_defaults=True))
            yield f'tools: "{name}" is missing. Rename a tool, or add {entry}'
            continue
        if missing := [one for one in wanted.parameters if one not in tool.parameters]:
            yield f"tools.{name}.parameters: the spec also has {_listed(missing)}. Add each."
        if missing := sorted(results - {key for fixture in tool.fixtures for key in fixture.returns}):
            yield f"tools.{name}.fixtures: none returns {_listed(missing)}. Copy the spec's fixtures."


def _results(definition: Definition, spec: Spec) -> Iterator[str]:
    for leaf in _leaves(spec):
        said = set(PLACEHOLDER.findall(" ".join(leaf.says))) - spec.slots.keys()
        for fixture in spec.tools[leaf.tool].fixtures if leaf.tool else ():
            returned = fixture_result(definition.tools[str(leaf.tool)].fixtures, fixture.when) or {}
            for key in sorted(said & fixture.returns.keys()):
                if key in returned and not contains_phrase(returned[key], fixture.returns[key]):
                    yield (
                        f'tools.{leaf.tool}.fixtures: {key} is "{returned[key]}", and the spec has '
                        f'"{fixture.returns[key]}". Copy the spec\'s fixtures.'
                    )


def _verification(definition: Definition, spec: Spec) -> Iterator[str]:
    rules = {name: policy.verify for name, policy in spec.policies.items() if policy.verify}
    if len({(rule.slot, rule.tool, rule.attempts) for rule in rules.values()}) > 1:
        yield (
            f"policies.verification: a definition verifies in one way, and the spec's {_listed(list(rules))} differ. "
            "Give them the same slot, tool and attempts."
        )
    for rule in rules.values():
        for secret, is_right in ((rule.right, True), (rule.wrong, False)):
            returned = fixture_result(definition.tools[rule.tool].fixtures, {rule.slot: secret}) or {}
            if (returned.get("verified", "").lower() == "true") != is_right:
                verb = "reject" if is_right else "accept"
                yield f'tools.{rule.tool}.fixtures: they {verb} "{secret}". Copy the spec\'s fixtures.'


def _roles(definition: Definition, spec: Spec) -> Iterator[str]:
    for name, request in spec.requests.items():
        ends = [spec.tree[route.leaf] for route in routes(spec, name)]
        role = name in definition.intents and definition.intents[name].role
        if role and (request.slots or spec.verification(name) or any(leaf.tool for leaf in ends)):
            yield f'intents.{name}: it has the role "{role}", and the spec has a request of this name. Rename one.'
        if len({leaf.decision == "reprompt" for leaf in ends}) > 1:
            yield f'intents.{name}: the spec reprompts it only for some values. Use "refuse" for those.'


def _handoff(definition: Definition, spec: Spec) -> Iterator[str]:
    name = definition.intent_for("handoff")
    locks_out = any(policy.verify for policy in spec.policies.values())
    if name != spec.handoff_intent and (locks_out or any(leaf.decision == "handoff" for leaf in _leaves(spec))):
        yield (
            f'intents.{name}: the spec calls the handoff "{spec.handoff_intent}". '
            f'Rename this intent, or put "handoff_intent: {name}" in the spec.'
        )


def _leaves(spec: Spec) -> Iterator[Node]:
    return (spec.tree[route.leaf] for request in spec.requests for route in routes(spec, request))


def _entry(name: str, fields: Mapping[str, Any]) -> str:
    """JSON is YAML on one line, so it can be pasted at any indentation."""
    return f"{name}: {json.dumps(fields, ensure_ascii=False)}"


def _listed(names: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
