import contextlib
import json
import re
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from badline.audio.support import cache
from badline.corpora.case import Line
from badline.fitness.transcript import Utterance
from badline.harness.calls import callers
from badline.harness.calls.callers.protocol import HangUp


class ScriptedHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        requests, script = self.server.requests, self.server.script
        requests.append(SimpleNamespace(path=self.path, headers=self.headers, body=self.body))
        step = script[min(len(requests), len(script)) - 1]
        with contextlib.suppress(ConnectionError):
            step(self) if callable(step) else self.respond(*(step if isinstance(step, tuple) else (200, step)))

    def respond(self, status, body, headers=None):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve():
    """A loopback server. Each step is a body, (status, body, headers) or a function; the last one repeats."""
    servers = []

    def start(*script):
        server = ThreadingHTTPServer(("127.0.0.1", 0), ScriptedHandler)
        server.script, server.requests, server.finished = script, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.finished.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def scripted_llm(serve, tmp_path, monkeypatch):
    """An OpenAI-compatible server, with `.url` and `.requests`, and an empty cache for its replies.

    Each step is the model's text, a dict that it writes as JSON, a list of (tool, arguments) that it calls,
    an HTTP (status, body, headers), or a function from the request's body to one of those. The last step repeats.
    """
    # Not BADLINE_CACHE, which would have the models converted again for every test.
    monkeypatch.setattr(cache, "ENTRIES_FOLDER", tmp_path / "cached")

    def play(step, handler):
        answer = step(handler.body) if callable(step) else step
        handler.respond(*(answer if isinstance(answer, tuple) else (200, completion(answer))))

    return lambda *script: serve(*(partial(play, step) for step in script))


def completion(answer):
    if isinstance(answer, list):
        functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in answer]
        calls = [{"id": f"t{at}", "type": "function", "function": one} for at, one in enumerate(functions)]
        message = {"content": None, "tool_calls": calls}
    else:
        message = {"content": answer if isinstance(answer, str) else json.dumps(answer)}
    return {"choices": [{"message": message}], "usage": {"prompt_tokens": 10, "completion_tokens": 3}}


class Parrot:
    """A caller whose words are in no case: it says what it is told to, and gives up at any other question."""

    def __init__(self, case, recipe, rules):
        self.opening, self.said = case.turns[0], 0

    def next_line(self, heard):
        prompt = heard.reply().text if self.said else heard.greeting()
        self.said += 1
        if word := re.search(r"say\W+(\w+)", prompt, re.IGNORECASE):
            return Utterance(f"turn{self.said}", 0, Line(text=f"My word is {word[1].lower()}."))
        if prompt.endswith("?"):
            return HangUp(f'the caller could not answer "{prompt}"')
        return Utterance("turn1", 0, self.opening) if self.said == 1 else HangUp()


@pytest.fixture
def parrot(monkeypatch):
    monkeypatch.setattr(callers, "KINDS", [Parrot, *callers.KINDS])
