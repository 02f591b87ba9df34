"""How to reach an agent."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ...corpora.option import AGENT, CALLING, GENERATE, SERVE, Option
from ...corpora.specs.parts import Fixture, Phrase
from ...fitness.text.values import ValueRules
from .values import Locale, SlotType

RESPOND = "respond"
REACHING = CALLING | SERVE

_TYPED_KEYWORDS = {
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    *("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"),
    *("additionalProperties", "uniqueItems"),
}


def _json_value(value: Any) -> Any:
    """Every scalar in badline.yaml is a string, so a value with numbers or booleans in it is written as JSON text."""
    if not isinstance(value, str) or value.strip() == "{text}" or not value.lstrip().startswith(("{", "[")):
        return value
    try:
        return json.loads(value)
    except ValueError as error:
        raise ValueError(f"this starts like JSON but is not valid JSON ({error})") from None


def _typed_schema(schema: Any) -> Any:
    """A JSON schema says which of its own values are numbers and booleans, so it can be written as plain YAML."""
    if isinstance(schema, list):
        return [_typed_schema(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    typed = {key: _typed_schema(value) for key, value in schema.items()}
    scalar = schema.get("type") in ("integer", "number", "boolean")
    for key in typed.keys() & (_TYPED_KEYWORDS | {"enum", "const", "default"} if scalar else _TYPED_KEYWORDS):
        value = typed[key]
        typed[key] = [_scalar(item) for item in value] if isinstance(value, list) else _scalar(value)
    return typed


def _scalar(value: Any) -> Any:
    try:
        return json.loads(value.lower()) if isinstance(value, str) else value
    except ValueError:
        return value


JsonValue = Annotated[Any, BeforeValidator(_json_value)]
JsonObject = Annotated[dict[str, Any], BeforeValidator(_json_value)]
Seconds = Annotated[float, Field(gt=0, le=86_400)]


class StrictOptions(BaseModel):
    # A mistyped setting may be a pasted key, so errors leave the value out.
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)


class ResponsePaths(StrictOptions):
    """Where each part of a reply is in the response, as keys and list indexes joined by dots."""

    text: str | None = None
    intent: str | None = None
    slots: str | None = None
    tool_calls: str | None = None
    heard: str | None = None


class HttpOptions(StrictOptions):
    headers: dict[str, str] = {}
    """Sent to JSON and chat endpoints. `${NAME}` in a value is read from the environment."""
    request: JsonValue = None
    """The body to post, with `{text}`, `{call_id}` and `{turn}` in its strings filled in."""
    response: ResponsePaths = ResponsePaths()


class FixtureTool(StrictOptions):
    """A tool that is offered to the model and gives fixed results."""

    description: str = ""
    parameters: Annotated[JsonObject, AfterValidator(_typed_schema)] = {"type": "object", "properties": {}}
    fixtures: tuple[Fixture, ...] = ()
    """The first whose `when` matches the arguments answers."""
    result: JsonValue = "ok"
    """For a call that no fixture answers."""


def functions_of(tools: Mapping[str, FixtureTool]) -> list[dict[str, Any]]:
    return [{"name": name, "description": one.description, "parameters": one.parameters} for name, one in tools.items()]


class RespondOptions(StrictOptions):
    """The labels that the model may give `respond`, besides the intent `none` and the decision `ask`."""

    intents: tuple[Phrase, ...] = ()
    decisions: tuple[Phrase, ...] = ()


class ChatOptions(StrictOptions):
    model: str | None = None
    system_prompt: str = ""
    tools: dict[str, FixtureTool] = {}
    respond: RespondOptions | None = None
    """With it, the model must end each turn by calling `respond(text, intent, decision)`."""
    tool_calling: Literal["native", "json"] = "native"
    """`json` is for a model whose chat template has no tools."""
    api_key_env: str | None = None
    """The name of the environment variable that holds the key."""
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    max_tool_rounds: Annotated[int, Field(ge=1)] = 8
    extra_body: JsonObject = {}
    """Further fields of the request, such as `seed` or `max_tokens`."""

    @model_validator(mode="after")
    def _respond_is_free(self) -> Self:
        if self.respond and RESPOND in self.tools:
            raise ValueError(f'chat.respond defines the tool "{RESPOND}" itself. Rename the one under chat.tools')
        return self


class AgentOptions(StrictOptions):
    timeout: Annotated[Seconds, Option(REACHING, "For each turn. Default: {default}.", "SECONDS", AGENT)] = 30
    import_timeout: Annotated[
        Seconds, Option(REACHING, "For a Python agent's module to load. Default: {default}.", flag=False, decides=False)
    ] = 300
    http: Annotated[HttpOptions, Option(REACHING, "For an HTTP agent.", flag=False, secret=True)] = HttpOptions()
    chat: Annotated[ChatOptions, Option(REACHING, "For a chat agent.", flag=False, secret=True)] = ChatOptions()
    locale: Annotated[
        Locale | None,
        Option(REACHING | GENERATE, "Settles values such as 03/04/1980: en-US, en-GB, de-DE.", "LOCALE", AGENT),
    ] = None
    slot_types: Annotated[
        dict[str, SlotType], Option(REACHING, "The type of a slot or argument, by its name.", flag=False)
    ] = {}

    @property
    def value_rules(self) -> ValueRules:
        """For the judge, and for a chat agent's fixtures."""
        return ValueRules(self.slot_types, self.locale)
