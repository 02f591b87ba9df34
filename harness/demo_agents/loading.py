"""Reading a definition file, with every mistake reported at once and by its place."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ...audio.support.errors import BadlineError
from ...corpora.readers.model_file import number_remedy
from ...corpora.readers.slips import NO_COMMAS
from ...corpora.readers.yaml_file import load_yaml
from ...corpora.specs.parts import NUMBER, PLACEHOLDER, Comparison, unknown_names
from .definition import FORMAT_VERSION, Definition, Intent, Role, Rule, Slot
from .slots import default_value


def load_definition(path: Path) -> Definition:
    if not path.is_file():
        raise BadlineError(f"{path}: no such definition file.")
    return parse_definition(load_yaml(path), str(path))


def parse_definition(content: Any, source: str) -> Definition:
    if not isinstance(content, dict):
        raise BadlineError(f"{source}: a definition is a mapping with version, name, replies and intents.")
    version = str(content.get("version"))
    if version.isdecimal() and int(version[:9]) > FORMAT_VERSION:
        raise BadlineError(f"{source} has format version {version}; this badline reads {FORMAT_VERSION}. Upgrade it.")
    try:
        definition = Definition.model_validate(content)
    except ValidationError as error:
        problems = [f"{'.'.join(map(str, found['loc']))}: {_explain(found)}" for found in error.errors()]
    else:
        problems = list(_problems(definition))
        if not problems:
            return definition
    raise BadlineError("\n".join(f"{source}, {problem}" for problem in problems))


def _explain(error: Any) -> str:
    if error["type"] == "extra_forbidden":
        return "no such field."
    value = error["input"]
    if remedy := number_remedy(error):
        return f'"{value}" cannot be used. {remedy}'
    return f'{error["msg"]}, not "{value}".' if isinstance(value, str) else f"{error['msg']}."


def _problems(definition: Definition) -> Iterator[str]:
    for name, slot in definition.slots.items():
        yield from _slot_problems(f"slots.{name}", slot, definition)
    for name, tool in definition.tools.items():
        yield from _unknown(f"tools.{name}.parameters", "slot", tool.parameters, definition.slots)
        for index, fixture in enumerate(tool.fixtures):
            yield from _unknown(f"tools.{name}.fixtures.{index}.when", "parameter", fixture.when, tool.parameters)
    for name, intent in definition.intents.items():
        yield from _intent_problems(f"intents.{name}", intent, definition)
        if intent.role and (first := definition.intent_for(intent.role)) != name:
            yield f'intents.{name}.role: "{first}" already has the role "{intent.role}".'
    if check := definition.policies.verification:
        yield from _unknown("policies.verification.slot", "slot", [check.slot], definition.slots)
        yield from _unknown("policies.verification.tool", "tool", [check.tool], definition.tools)
        if (tool := definition.tools.get(check.tool)) and tool.parameters != (check.slot,):
            yield f'tools.{check.tool}.parameters: the verification tool takes only "{check.slot}".'
    confirms = any(intent.confirm for intent in definition.intents.values())
    needed: tuple[Role, ...] = ("handoff", "affirm", "deny") if confirms else ("handoff",)
    for role in needed:
        if not definition.intent_for(role):
            yield f'intents: one intent needs "role: {role}".'


def _slot_problems(place: str, slot: Slot, definition: Definition) -> Iterator[str]:
    if (slot.type == "choice") != bool(slot.values):
        yield f"{place}.values: a choice needs values, and no other type takes them."
    if slot.lengths and slot.type != "digits":
        yield f"{place}.lengths: only digits have lengths."
    for index, answer in enumerate(slot.answers):
        if PLACEHOLDER.findall(answer) != ["value"]:
            yield f'{place}.answers.{index}: "{answer}" must hold {{value}} once, and no other name.'
    if slot.other_than:
        yield from _unknown(f"{place}.other_than", "slot", [slot.other_than], definition.slots)
    if slot.default and default_value(slot) is None:
        yield f'{place}.default: "{slot.default}" is not a value of this slot.'


def _intent_problems(place: str, intent: Intent, definition: Definition) -> Iterator[str]:
    yield from _unknown(f"{place}.slots", "slot", intent.slots, definition.slots)
    if intent.role and (intent.slots or intent.tool or intent.confirm or intent.verify):
        yield f"{place}.role: an intent with a role takes no slots, tool, confirm or verify."
    if intent.hand_off and (intent.tool or PLACEHOLDER.search(intent.reply)):
        yield f"{place}.hand_off: an intent that hands off takes no tool, and no {{name}} in its reply."
    if intent.bare and not intent.slots:
        yield f"{place}.bare: needs a slot to recognise."
    if intent.verify and not definition.policies.verification:
        yield f"{place}.verify: needs policies.verification."
    yield from _course_problems(place, intent, intent.slots, definition)
    yield from _unknown(f"{place}.confirm", "slot", PLACEHOLDER.findall(intent.confirm or ""), intent.slots)
    for index, rule in enumerate(intent.rules):
        yield from _rule_problems(f"{place}.rules.{index}", rule, intent, definition)


def _course_problems(
    place: str, course: Intent | Rule, slots: Collection[str], definition: Definition
) -> Iterator[str]:
    """Those of a tool, and of the reply that follows it."""
    returned: set[str] = set()
    if course.tool:
        yield from _unknown(f"{place}.tool", "tool", [course.tool], definition.tools)
    if tool := definition.tools.get(course.tool or ""):
        for parameter in tool.parameters:
            if parameter not in slots:
                yield f'{place.partition(".rules.")[0]}.slots: add "{parameter}", which {course.tool} needs.'
        if tool.fixtures:
            returned = set.intersection(*(set(fixture.returns) for fixture in tool.fixtures))
    yield from _unknown(f"{place}.reply", "value", PLACEHOLDER.findall(course.reply), {*slots, *returned})


def _rule_problems(place: str, rule: Rule, intent: Intent, definition: Definition) -> Iterator[str]:
    yield from _unknown(f"{place}.when", "slot", rule.when, intent.slots)
    if rule.action == "divert":
        yield from _course_problems(place, rule, intent.slots, definition)
    else:
        yield from _unknown(f"{place}.reply", "slot", PLACEHOLDER.findall(rule.reply), intent.slots)
        if rule.tool:
            yield f'{place}.tool: only "action: divert" takes a tool.'
    yield from _comparison_problems(place, rule, intent, definition)
    for index, other in enumerate(rule.also):
        yield from _comparison_problems(f"{place}.also.{index}", other, intent, definition)


def _comparison_problems(place: str, rule: Comparison, intent: Intent, definition: Definition) -> Iterator[str]:
    yield from _unknown(f"{place}.slot", "slot", [rule.slot], intent.slots)
    slot = definition.slots.get(rule.slot)
    if not rule.limits and rule.equals is None:
        yield f"{place}: give above, below, at_least, at_most or equals."
    elif slot and rule.limits and slot.type not in ("amount", "number"):
        yield f'{place}: above and below need an amount or a number, but "{rule.slot}" is {slot.type}.'
    elif slot and slot.values and rule.equals is not None:
        yield from _unknown(f"{place}.equals", "choice", [rule.equals], slot.values)
    elif slot and slot.type in ("amount", "number") and rule.equals is not None and not NUMBER.fullmatch(rule.equals):
        yield f'{place}.equals: "{rule.equals}" is not a number. {NO_COMMAS}'


def _unknown(place: str, kind: str, names: Collection[str], known: Collection[str]) -> Iterator[str]:
    return (f"{place}: {problem}" for problem in unknown_names(kind, names, known))
