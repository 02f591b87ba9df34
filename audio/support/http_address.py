"""Where a request goes and the keys that it carries, which must reach no name, message or stored file."""

import base64
import contextlib
import ipaddress
import os
import re
import urllib.request
from collections.abc import Mapping

import httpx

from .errors import BadlineError

OPENAI_HOST = "api.openai.com"

_VARIABLE = re.compile(r"\$\{([^}]*)\}")
_VARIABLE_NAME = re.compile(r"[A-Z_][A-Z\d_]*|[a-z_]+", re.ASCII)
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_SHORTEST_SECRET = 4
_SHORTEST_KEY = 16


class Credentials:
    """Headers with `${NAME}` filled in, and the means to hide them, since servers often echo their request."""

    def __init__(self, url: httpx.URL, headers: Mapping[str, str]) -> None:
        self._variables: list[str] = []
        self.headers = {name: self._header_value(name, template) for name, template in headers.items()}
        self._secrets = [
            *self._variables,
            *(value.rpartition(" ")[2] for value in self.headers.values()),
            *(value for _, value in url.params.multi_items()),
            url.query.decode(),
            url.username,
            url.password,
        ]
        if url.userinfo:
            self._secrets.append(base64.b64encode(f"{url.username}:{url.password}".encode()).decode())

    def hide_in_message(self, text: str) -> str:
        return _without(text, self._secrets, _SHORTEST_SECRET)

    def hide_in_reply(self, text: str) -> str:
        """Replies are judged, so only what is almost surely a key is hidden: a long value from the environment."""
        return _without(text, self._variables, _SHORTEST_KEY)

    def _header_value(self, name: str, template: str) -> str:
        def read(match: re.Match[str]) -> str:
            self._variables.append(read_variable(match[1], f'header "{name}"'))
            return self._variables[-1]

        if not _HEADER_NAME.fullmatch(name):
            raise BadlineError("http.headers: a header's name has a space or a colon in it. Write Name: value.")
        value = _VARIABLE.sub(read, template).strip()
        if not (value.isascii() and value.isprintable()):
            raise BadlineError(f'header "{name}": its value has a line break or a non-ASCII character. Remove that.')
        return value


def parse_url(text: str) -> httpx.URL:
    with contextlib.suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(text)
        if url.scheme in ("http", "https", "socks5", "socks5h") and url.host and 0 <= (url.port or 0) < 65_536:
            return url
    shown = text.rpartition("@")[2].partition("?")[0]
    raise BadlineError(f'"{shown}" is not a usable URL. Write it as http://HOST:PORT/PATH.')


def public_url(url: httpx.URL) -> str:
    """Without the user, password and query, where keys are often put."""
    return f"{url.scheme}://{url.netloc.decode()}{url.raw_path.decode().partition('?')[0]}".removesuffix("/")


def openai_url(text: str, route: str) -> httpx.URL:
    """The URL of a route such as `/chat/completions`, from a bare host, a base URL or the full URL."""
    url = parse_url(text)
    path = url.path.rstrip("/") or "/v1"
    return url.copy_with(path=path if path.endswith(route) else path + route)


def openai_headers(url: httpx.URL, api_key_env: str | None) -> dict[str, str]:
    """OPENAI_API_KEY goes only to OpenAI, over TLS, unless the user names it."""
    if not api_key_env and (url.scheme, url.host) == ("https", OPENAI_HOST):
        api_key_env = "OPENAI_API_KEY"
    if not api_key_env:
        return {}
    read_variable(api_key_env, "api_key_env")
    return {"Authorization": f"Bearer ${{{api_key_env}}}"}


def read_variable(name: str, place: str) -> str:
    if value := os.environ.get(name, "").strip():
        return value
    if not _VARIABLE_NAME.fullmatch(name):  # It may be the key itself, so it is not shown.
        raise BadlineError(f"{place}: give the name of an environment variable that is set, such as MY_API_KEY.")
    raise BadlineError(f"{place}: the environment variable {name} is not set. Set it with: export {name}=...")


def is_local(url: httpx.URL) -> bool:
    try:
        return (address := ipaddress.ip_address(url.host)).is_loopback or address.is_unspecified
    except ValueError:
        return url.host == "localhost"


def proxy_for(url: httpx.URL) -> str | None:
    """A proxy's loopback is not ours, so a local server is reached directly, which httpx's own choice would not do."""
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if is_local(url) or not proxy or urllib.request.proxy_bypass(url.netloc.decode()):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _without(text: str, secrets: list[str], shortest: int) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= shortest:
            text = text.replace(secret, "***")
    return text
