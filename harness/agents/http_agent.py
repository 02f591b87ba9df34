"""An agent behind an HTTP endpoint that takes and returns JSON."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any

from ...audio.support.errors import BadlineError
from ...audio.support.http_address import parse_url
from ...audio.support.http_client import Deadline, Endpoint, ServerFault, TooSlow
from ...fitness.transcript import Reply
from ..config.agent import AgentOptions
from .protocol import AgentCrash, AgentSilent, CallerInput
from .replies import REPLY_PARTS, excerpt, parse_reply, value_at

_DEFAULT_REQUEST = {"call_id": "{call_id}", "turn": "{turn}", "text": "{text}"}
_PLACEHOLDER = re.compile(r"\{(call_id|turn|text)\}")
_ABSENT = object()


class HttpAgent:
    listens = False

    def __init__(self, url: str, options: AgentOptions) -> None:
        self.template = _DEFAULT_REQUEST if options.http.request is None else options.http.request
        if "{text}" not in json.dumps(self.template):
            raise BadlineError(
                'http.request: the template has no "{text}", so the agent would not get what the caller said. '
                "Add it, in quotes."
            )
        self.paths: dict[str, str] = options.http.response.model_dump(exclude_none=True)
        self.timeout = options.timeout
        # After a 5xx the agent may already have acted, so the turn is not sent again.
        self.endpoint = Endpoint(parse_url(url), options.http.headers, idempotent=False)
        self.name = self.endpoint.name

    def open_call(self, call_id: str) -> "HttpCall":
        return HttpCall(self, call_id)

    def close(self) -> None:
        self.endpoint.close()


class HttpCall:
    def __init__(self, agent: HttpAgent, call_id: str) -> None:
        self._agent = agent
        self._call_id = call_id
        self._turn = 0

    def answer(self, turn: CallerInput) -> Reply:
        self._turn += 1
        agent = self._agent
        body = _fill(agent.template, {"call_id": self._call_id, "turn": self._turn, "text": turn.keys or turn.text})
        with blaming_the_endpoint(agent.endpoint):
            response = agent.endpoint.post(Deadline(agent.timeout), json=body)
            return parse_reply(_pick_parts(response, agent.paths) if agent.paths and response != "" else response)

    def hang_up(self) -> None:
        pass


@contextlib.contextmanager
def blaming_the_endpoint(endpoint: Endpoint) -> Iterator[None]:
    try:
        yield
    except TooSlow as fault:
        raise AgentSilent(str(fault)) from None
    except ServerFault as fault:
        raise AgentCrash(str(fault)) from None
    except AgentCrash as crash:  # It shows what came, which may echo the request's headers.
        raise AgentCrash(endpoint.credentials.hide_in_message(str(crash))) from None


def _fill(template: Any, values: dict[str, Any]) -> Any:
    """A string that is just one placeholder takes the value's type, so that "{turn}" is a number."""
    if isinstance(template, dict):
        return {key: _fill(item, values) for key, item in template.items()}
    if isinstance(template, list):
        return [_fill(item, values) for item in template]
    if not isinstance(template, str):
        return template
    if whole := _PLACEHOLDER.fullmatch(template):
        return values[whole[1]]
    return _PLACEHOLDER.sub(lambda match: str(values[match[1]]), template)


def _pick_parts(response: Any, paths: dict[str, str]) -> dict[str, Any]:
    found = {part: value_at(response, paths.get(part, part), _ABSENT) for part in REPLY_PARTS}
    parts = {part: value for part, value in found.items() if value is not _ABSENT}
    if not parts:
        raise AgentCrash(
            f"The agent returned {excerpt(response)}, which has nothing at {' or '.join(paths.values())} "
            "(the paths in http.response)."
        )
    # Many endpoints leave out an intent that they did not find. Its path shows that they do report one.
    return dict.fromkeys(paths) | parts
