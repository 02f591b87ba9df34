"""Whether a definition has a spec's interface, which no edit can give it.

Mismatches go to the user and never to the compiler, which so stays blind to the spec.
"""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ....audio.support.errors import BadlineError
from ....corpora.specs.model import Node, Spec
from ....corpora.specs.parts import PLACEHOLDER
from ....corpora.specs.tree import routes
from ...demo_agents.definition import Definition

_NUMERIC = {"amount", "number"}


def check_fit(definition: Definition, path: Path, spec: Spec, spec_path: Path) -> None:
    problems = [*_slots(definition, spec), *_tools(definition, spec), *_handoff(definition, spec)]
    if problems:
        opening = f"{path} does not fit {spec_path}, in ways that no edit mends:"
        raise BadlineError("\n".join([opening, *(f"{path}, {problem}" for problem in problems)]))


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
