"""Every request to a language model goes through here: metered, cached, and checked against a schema if it has one."""

import json
import threading
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from ...audio.support.cache import cached, digest
from ...audio.support.errors import BadlineError
from ...audio.support.http_address import OPENAI_HOST, openai_headers, openai_url, read_variable
from ...audio.support.http_client import Deadline, Endpoint, Rejected, ServerFault, TooSlow
from ..config.llm import LlmOptions
from ..records.journal import Replay
from ..records.llm_usage import Usage
from .completion import Completion, NotACompletion, json_object_in, read_completion, schema_format
from .meter import BudgetSpent, Meter

__all__ = ["CHAT_ROUTE", "BadReply", "BudgetSpent", "Llm", "is_about_conversation", "open_llm"]

CHAT_ROUTE = "/chat/completions"
_CONVERSATION_FAULTS = {"content_filter", "context_length_exceeded", "exceed_context_size_error", "tool_use_failed"}
_MOST_PROBLEMS_TOLD = 5

Shape = TypeVar("Shape", bound=BaseModel)


class BadReply(BadlineError):
    """The model gave nothing usable for this question. Another question may fare better."""


class _Answer(BaseModel):
    """As a job's journal holds it."""

    text: str = ""
    bad_reply: str | None = None


class Llm:
    """One model at one endpoint. Safe to share between threads."""

    def __init__(
        self, url: httpx.URL, headers: Mapping[str, str], model: str | None, timeout: float, meter: Meter, cache: bool
    ) -> None:
        """`timeout` is for each request that `ask` makes."""
        self.endpoint = Endpoint(url, headers, idempotent=True)
        self.name = self.endpoint.name + (f" ({model})" if model else "")
        self.meter = meter
        self._query = url.query.decode()  # The name leaves it out, and it may choose the model.
        self._model = {} if model is None else {"model": model}
        # OpenAI's reasoning models refuse the older name, and many other servers know only that one.
        self._token_limit = "max_completion_tokens" if url.host == OPENAI_HOST else "max_tokens"
        self._timeout = timeout
        self._cache = cache
        self._entry_locks: dict[str, threading.Lock] = {}
        self._replay: Replay | None = None

    @property
    def usage(self) -> Usage:
        return self.meter.usage

    def carry_on(self, replay: Replay) -> None:
        """From now on, `ask` goes through a job's journal. What the job spent before counts against the budget."""
        self._replay = replay
        self.meter.start_at(replay.spent)

    def ask(self, system: str, user: str, reply: type[Shape], *, seed: int = 0, max_tokens: int = 400) -> Shape:
        """Raises BadReply, BudgetSpent, or BadlineError if the endpoint fails. Another seed draws another answer."""
        schema = reply.model_json_schema()
        # Some servers only constrain the tokens and never show the model the schema, and some ignore it.
        instructions = f"{system}\n\nAnswer with one JSON object that fits this schema:\n{json.dumps(schema)}"
        request = self._model | {
            "messages": [{"role": "system", "content": instructions}, {"role": "user", "content": user}],
            "response_format": schema_format("reply", schema),
            "seed": seed,
            self._token_limit: max_tokens,
        }

        def anew() -> _Answer:
            try:
                return _Answer(text=self._remembered(request, lambda: self._until_valid(request, reply)).text)
            except BadReply as error:
                return _Answer(bad_reply=str(error))

        answer = self._replay.answer(request, _Answer, anew, lambda _: True) if self._replay else anew()
        if answer.bad_reply:
            raise BadReply(answer.bad_reply)
        return _checked(Completion(answer.text, [], False), reply)

    def complete(self, request: dict[str, Any], deadline: Deadline) -> Completion:
        """The next message of a conversation. Raises as `Endpoint.post` does, and BudgetSpent."""
        request = request | self._model
        return self._remembered(request, lambda: self._send(request, deadline))

    def close(self) -> None:
        self.endpoint.close()

    def _remembered(self, request: dict[str, Any], make: Callable[[], Completion]) -> Completion:
        """Nothing is stored when `make` raises."""
        if not self._cache:
            return make()
        is_new = False

        def entry() -> bytes:
            nonlocal is_new
            is_new = True
            return json.dumps(make()).encode()

        key = digest(self.endpoint.name, self._query, request)
        # Calls that open alike would otherwise each pay for the request, and might get different answers.
        with self._entry_locks.setdefault(key, threading.Lock()):
            stored = cached("llm", key, entry)
        if not is_new:
            self.meter.count_cached()
        return Completion(*json.loads(stored))

    def _send(self, request: dict[str, Any], deadline: Deadline) -> Completion:
        self.meter.count_call()
        response = self.endpoint.post(deadline, json=request)
        self.meter.count_tokens(response)
        return read_completion(response)

    def _until_valid(self, request: dict[str, Any], reply: type[BaseModel]) -> Completion:
        messages, problem = request["messages"], ""
        for _ in range(2):
            completion = self._send_question(request | {"messages": messages})
            try:
                _checked(completion, reply)
                return completion
            except BadReply as error:
                problem = str(error)
            correction = f"That cannot be used: {problem}. Answer again, with only the JSON object."
            messages = [
                *messages,
                {"role": "assistant", "content": completion.text},
                {"role": "user", "content": correction},
            ]
        raise BadReply(
            f"{self.name} twice gave a reply that cannot be used ({self.endpoint.quote(problem)}). "
            "Try a larger model, or a server that enforces JSON schemas."
        )

    def _send_question(self, request: dict[str, Any]) -> Completion:
        try:
            return self._send(request, Deadline(self._timeout))
        except TooSlow as fault:
            raise BadlineError(f"{fault} Raise llm_timeout.") from None
        except NotACompletion as fault:
            said = self.endpoint.quote(json.dumps(fault.response))
            raise BadlineError(f"{self.name} answered {said}, which is not a chat completion. Check the URL.") from None
        except Rejected as refusal:
            if is_about_conversation(refusal):
                raise BadReply(f"{refusal} Try another model, or give this one a longer context.") from None
            raise BadlineError(f"{refusal} Check the model's name, and that it takes a JSON schema.") from None
        except ServerFault as fault:
            raise BadlineError(f"{fault} Check the server's log.") from None


def open_llm(options: LlmOptions) -> Llm | None:
    """None when no `llm` is set. Raises BadlineError at once if it cannot be reached. Close the result when done."""
    if options.llm is None:
        return None
    url = openai_url(options.llm.removeprefix("chat+"), CHAT_ROUTE)
    if options.llm_model is None and url.host == OPENAI_HOST:
        raise BadlineError("llm_model: OpenAI needs the model's name. Give it with --llm-model.")
    if options.llm_key_env:
        read_variable(options.llm_key_env, "llm_key_env")
    headers = openai_headers(url, options.llm_key_env)
    return Llm(url, headers, options.llm_model, options.llm_timeout, Meter(options.llm_budget), options.llm_cache)


def optional_llm(options: LlmOptions) -> AbstractContextManager[Llm | None]:
    """As `open_llm`, and it closes the result."""
    return closing(llm) if (llm := open_llm(options)) else nullcontext()


def is_about_conversation(refusal: Rejected) -> bool:
    """Any other refusal means that every request is set up wrongly."""
    return not _CONVERSATION_FAULTS.isdisjoint(refusal.codes)


def _checked(completion: Completion, reply: type[Shape]) -> Shape:
    """The message of its BadReply is written for the model."""
    if (found := json_object_in(completion.text)) is None:
        raise BadReply("it was too long, and was cut off" if completion.cut_short else "it holds no JSON object")
    try:
        return reply.model_validate_json(json.dumps(found))
    except ValidationError as error:
        problems = error.errors()[:_MOST_PROBLEMS_TOLD]
        told = (f"{'.'.join(map(str, one['loc'])) or 'the object'}: {one['msg']}" for one in problems)
        raise BadReply("; ".join(told)) from None
