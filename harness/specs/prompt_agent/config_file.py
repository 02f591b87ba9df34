"""A chat agent as a badline.yaml that holds no secret."""

import json
import re
from typing import Any

from ....audio.support.http_address import parse_url, public_url
from ....corpora.yaml_writer import to_yaml
from ...config.agent import AgentOptions
from ...config.settings import CONFIG_FORMAT

_FROM_ENVIRONMENT = re.compile(r"((Bearer|Basic|Token) )?\$\{\w+\}")
_JSON_SETTINGS = ("parameters", "result", "extra_body")


def config_yaml(url: str, options: AgentOptions) -> str:
    chat = _with_json_text(options.chat.model_dump(exclude_defaults=True))
    if "tools" in chat:
        chat["tools"] = {name: _with_json_text(tool) for name, tool in chat["tools"].items()}
    config: dict[str, Any] = {"version": CONFIG_FORMAT, "agent": f"chat+{public_url(parse_url(url))}"}
    config |= options.model_dump(mode="json", include={"timeout", "locale", "slot_types"}, exclude_defaults=True)
    # A header that is written out may be a key.
    if headers := {name: value for name, value in options.http.headers.items() if _FROM_ENVIRONMENT.fullmatch(value)}:
        config["http"] = {"headers": headers}
    return to_yaml(config | {"chat": chat})


def _with_json_text(settings: dict[str, Any]) -> dict[str, Any]:
    """Every scalar of a config file is read as a string, so only JSON text keeps numbers and booleans."""
    return {
        name: json.dumps(value, ensure_ascii=False) if name in _JSON_SETTINGS and not isinstance(value, str) else value
        for name, value in settings.items()
    }
