"""The part of a spec that an agent is given: what it can call and report, and nothing of what it should do."""

from typing import Any

from ....audio.support.errors import BadlineError
from ....corpora.specs.model import Spec, Tool
from ...config.agent import RESPOND, ChatOptions, FixtureTool, RespondOptions


def with_interface(chat: ChatOptions, spec: Spec) -> ChatOptions:
    """Tools and a `respond` that the user wrote stay as they are."""
    tools = chat.tools or {name: _tool(tool, spec) for name, tool in spec.tools.items()}
    if RESPOND in tools:
        place = "chat.tools" if chat.tools else f"{spec.name}: tools"
        raise BadlineError(f'{place}: the name "{RESPOND}" is taken by the tool that the agent speaks with. Rename it.')
    intents = tuple(dict.fromkeys([*spec.requests, spec.handoff_intent]))
    respond = chat.respond or RespondOptions(intents=intents, decisions=tuple(spec.decisions))
    return chat.model_copy(update={"tools": tools, "respond": respond})


def _tool(tool: Tool, spec: Spec) -> FixtureTool:
    properties: dict[str, Any] = {}
    for name in tool.parameters:
        slot = spec.slots[name]
        kind = "number" if slot.type in ("amount", "number") else "string"  # Digits must keep a leading zero.
        properties[name] = {"type": kind} | ({"enum": list(slot.values)} if slot.type == "choice" else {})
    schema = {"type": "object", "properties": properties} | ({"required": list(properties)} if properties else {})
    return FixtureTool(description=tool.description, parameters=schema, fixtures=tool.fixtures)
