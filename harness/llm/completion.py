"""Reading a chat completion."""

import json
import re
from typing import Any, NamedTuple

from ...audio.support.http_client import ServerFault

_MOST_OPENINGS_TRIED = 20
_THINKING = re.compile(r"^\s*<think>.*?</think>", re.DOTALL)


class Completion(NamedTuple):
    text: str
    tool_calls: list[Any]
    """As the server wrote them."""
    cut_short: bool
    """The model ran into its limit of tokens."""


class NotACompletion(ServerFault):
    def __init__(self, response: Any) -> None:
        super().__init__("The response is not a chat completion.")
        self.response = response


def read_completion(response: Any) -> Completion:
    try:
        choice = response["choices"][0]
        message = choice["message"]
        text, tool_calls = message.get("content") or message.get("refusal") or "", message.get("tool_calls") or []
        if isinstance(text, list):
            text = "".join(part.get("text", "") for part in text)
        if isinstance(text, str) and isinstance(tool_calls, list):
            return Completion(
                text.encode(errors="replace").decode(), tool_calls, choice.get("finish_reason") == "length"
            )
    except (LookupError, TypeError, AttributeError):
        pass
    raise NotACompletion(response)


def json_object_in(text: str) -> dict[str, Any] | None:
    """Where a server ignores `response_format`, models put code fences, thoughts and remarks around the object."""
    text, start = _THINKING.sub("", text), 0
    for _ in range(_MOST_OPENINGS_TRIED):
        if (start := text.find("{", start)) < 0:
            break
        try:
            return json.JSONDecoder(strict=False).raw_decode(text, start)[0]
        except json.JSONDecodeError as error:
            start = max(error.pos, start + 1)  # Past the broken object's parts, which are no answer themselves.
        except (ValueError, RecursionError):
            break
    return None


def schema_format(name: str, schema: dict[str, Any]) -> dict[str, Any]:
    """A value for `response_format`."""
    return {"type": "json_schema", "json_schema": {"name": name, "schema": schema}}
