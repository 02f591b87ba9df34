"""Asking a language model for the smallest edit that mends a group of failures."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from ...config.agent import ChatOptions
from ...llm.client import BadReply, Llm
from ..agent_source import Trial
from .editor_prompt import editor_prompt

ALTERNATIVES = 3
LONGEST_LINE = 400

_INSTRUCTIONS = """\
You maintain the prompt of an agent that answers a phone line. Some of its tests fail.
Make the one smallest edit that mends them: add a line to the prompt, replace a line, or describe a tool anew.
Write an instruction to the agent, as a general rule that also holds for other wordings and other values.
Do not copy a caller's sentence, a caller's secret or a value that the agent must not say.
A test's caller answers only when the agent's reply matches a regular expression, so tell the agent to use those words.
The agent ends each turn with respond(text, intent, decision). The decision handoff passes the caller to a person."""


def _one_line(text: str) -> str:
    if line := " ".join(text.split()):
        return line
    raise ValueError("it must not be blank")


Line = Annotated[str, Field(min_length=1, max_length=LONGEST_LINE), AfterValidator(_one_line)]


class AddLine(BaseModel):
    action: Literal["add_line"]
    text: Line


class ReplaceLine(BaseModel):
    action: Literal["replace_line"]
    line: int
    text: Line


class DescribeTool(BaseModel):
    action: Literal["describe_tool"]
    tool: str
    text: Line


Change = AddLine | ReplaceLine | DescribeTool


class Proposal(BaseModel):
    edit: Change


def edited(
    llm: Llm, chat: ChatOptions, failures: Sequence[Trial], trials: Sequence[Trial]
) -> Iterator[tuple[str, ChatOptions]]:
    """Each alternative in words, and the settings with it. The model is asked only when the next one is wanted."""
    situation, seen, tried = editor_prompt(chat, failures, trials), [chat], []
    for seed in range(ALTERNATIVES):
        history = ["## Edits that did not help, so find another\n" + "\n".join(tried)] if tried else []
        question = "\n\n".join([situation, *history, "Which instruction does the agent lack? Give your edit."])
        try:
            change = llm.ask(_INSTRUCTIONS, question, Proposal, seed=seed).edit
        except BadReply:
            continue
        if (applied := _applied(change, chat)) and applied[1] not in seen:
            seen.append(applied[1])
            tried.append(applied[0])
            yield applied


def _applied(change: Change, chat: ChatOptions) -> tuple[str, ChatOptions] | None:
    """None for a line or a tool that is not there, and for a line that already is."""
    lines = chat.system_prompt.splitlines()
    match change:
        case AddLine(text=text) if text not in lines:
            return f'Add "{text}" to the prompt.', _with_lines(chat, [*lines, text])
        case ReplaceLine(line=number, text=text) if 1 <= number <= len(lines) and text not in lines:
            lines[number - 1] = text
            return f'Replace line {number} of the prompt with "{text}".', _with_lines(chat, lines)
        case DescribeTool(tool=name, text=text) if name in chat.tools:
            tools = chat.tools | {name: chat.tools[name].model_copy(update={"description": text})}
            return f'Describe {name} as "{text}".', chat.model_copy(update={"tools": tools})
    return None


def _with_lines(chat: ChatOptions, lines: Sequence[str]) -> ChatOptions:
    return chat.model_copy(update={"system_prompt": "".join(f"{line}\n" for line in lines)})
