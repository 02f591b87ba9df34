"""What the editor is shown: the agent as it stands, and the calls that went wrong."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ....corpora.case import Expectation
from ...config.agent import ChatOptions
from ..agent_source import Trial

# Few enough that the prompt fits a small model's context.
MOST_FAILURES_SHOWN = 3
MOST_PASSES_SHOWN = 2
_LONGEST_REPLY_SHOWN = 300


def editor_prompt(chat: ChatOptions, failures: Sequence[Trial], trials: Sequence[Trial]) -> str:
    """Fixtures are left out, or the editor might copy their values into the prompt."""
    lines = [f"{number}. {line}" for number, line in enumerate(chat.system_prompt.splitlines(), 1)]
    tools = [
        f"{name}({', '.join(tool.parameters.get('properties', ()))}): {tool.description}"
        for name, tool in chat.tools.items()
    ]
    requests = {trial.case.tags.get("request") for trial in failures}
    failing = {trial.case.id for trial in trials if not trial.passed}
    nearby = [one for one in trials if one.case.id not in failing and one.case.tags.get("request") in requests]
    sections = [
        ("The agent's prompt", lines or ["(empty)"]),
        ("The agent's tools", tools or ["(none)"]),
        *(("A test that passes, and must still pass", _test(one)) for one in _varied(nearby, MOST_PASSES_SHOWN)),
        *(("A test that fails", _test(one)) for one in _varied(failures, MOST_FAILURES_SHOWN)),
    ]
    return "\n\n".join("\n".join([f"## {title}", *body]) for title, body in sections)


def _varied(trials: Sequence[Trial], most: int) -> list[Trial]:
    """One call of each situation, in plain text where there is one, so that a rule can be seen across them."""
    situations: dict[tuple[str | None, ...], Trial] = {}
    for trial in sorted(trials, key=lambda trial: trial.result.recipe is not None):
        tags = trial.case.tags
        situations.setdefault((tags.get("request"), tags.get("clause"), tags.get("given", trial.case.id)), trial)
    return list(situations.values())[:most]


def _test(trial: Trial) -> Iterator[str]:
    case, result = trial.case, trial.result
    if about := [f"{name}: {case.tags[name]}" for name in ("request", "clause", "given") if case.tags.get(name)]:
        yield "; ".join(about)
    for turn in result.turns:
        said = turn.keys or turn.text
        misheard = result.recipe is not None and turn.heard not in (None, said)
        yield f"Caller: {said}" + (f' (the agent heard "{turn.heard}")' if misheard else "")
        yield from (f"Agent calls {_call(call.name, call.arguments)}" for call in turn.tool_calls)
        if turn.reply is not None:
            yield f"Agent (intent {turn.intent}): {' '.join(turn.reply.split())[:_LONGEST_REPLY_SHOWN]}"
    if trial.passed:
        return
    for rule in case.answers:
        yield f'The caller answers "{rule.keys or rule.text}" only to a reply that matches /{rule.when}/.'
    for turn in case.turns:
        if turn.expect:
            yield f'After "{turn.keys or turn.text}" the agent must {" and ".join(_demands(turn.expect))}.'
    if case.expect:
        yield f"In this call the agent must {' and '.join(_demands(case.expect))}."
    yield f"Why it fails: {result.reason}"


def _demands(expect: Expectation) -> Iterator[str]:
    if expect.intent:
        yield f"report the intent {expect.intent}"
    yield from (f"take {name} to be {value}" for name, value in expect.slots.items())
    if expect.tool_calls:
        yield "call " + ", then ".join(_call(tool.name, tool.arguments) for tool in expect.tool_calls)
    yield from (f"not call {name}" for name in expect.forbidden_tools)
    yield from (f'say "{phrase}"' for phrase in expect.reply_contains)
    yield from (f'not say "{phrase}"' for phrase in expect.reply_lacks)


def _call(name: str, arguments: Mapping[str, Any]) -> str:
    return f"{name}({', '.join(f'{key}={json.dumps(value)}' for key, value in arguments.items())})"
