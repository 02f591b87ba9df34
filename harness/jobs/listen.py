"""Serves one run's report and clips on loopback, and saves the listener's marks into the run."""

import json
import secrets
import sys
import threading
from collections.abc import Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote

from pydantic import BaseModel, ValidationError

from ...audio.support.errors import BadlineError
from ...corpora.clips import path_inside, verified_bytes
from ..config.serving import LOOPBACK
from ..records.marks import MARKS_FILE, Mark, read_marks, save_mark
from ..records.run_folder import REPORT_FILE, Run, load_run
from ..report.run_report import render_report

TOKEN_HEADER = "X-Badline-Token"
MAX_REQUEST_BYTES = 32_768
"""Room for the longest note with every character escaped."""
IDLE_SECONDS = 10
SAFETY_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class _MarkRequest(BaseModel):
    id: str
    mark: Mark


class _Refusal(Exception):
    def __init__(self, status: HTTPStatus, words: str) -> None:
        super().__init__(words)
        self.status = status


class _Site(ThreadingHTTPServer):
    """All that can be asked for. The page is made afresh, since a stored one could hold anybody's script."""

    request_queue_size = 64  # A page asks for many clips at once.

    def __init__(self, run: Run, port: int) -> None:
        self.folder = run.folder.resolve()
        self.read_marks()  # A damaged file is better reported now than at the first mark.
        self.token = secrets.token_urlsafe()
        self.page = render_report(run, audio_budget_bytes=0, token=self.token)
        self._result_ids = {result.id for result in run.results}
        self._clips = {Path(relative): sha256 for relative, sha256 in _clips_of(run) if relative and sha256}
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except (OSError, OverflowError) as error:
            raise BadlineError(f"port {port}: cannot listen there ({error}). Choose another, or 0 for any.") from error

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # Browsers drop requests that they no longer need.
            super().handle_error(request, client_address)

    def clip(self, relative: str) -> bytes:
        try:
            return verified_bytes(self.folder, relative, self._clips[Path(relative)])
        except (KeyError, BadlineError, OSError) as error:
            raise _Refusal(HTTPStatus.NOT_FOUND, "This run has no such clip, or the clip has changed.") from error

    def read_marks(self) -> dict[str, Mark]:
        return read_marks(path_inside(self.folder, MARKS_FILE))

    def save_mark(self, body: bytes) -> None:
        try:
            request = _MarkRequest.model_validate_json(body)
        except ValidationError as error:
            raise _Refusal(HTTPStatus.BAD_REQUEST, f"This is not a mark: {error.errors()[0]['msg']}.") from error
        if request.id not in self._result_ids:
            raise _Refusal(HTTPStatus.NOT_FOUND, f'This run has no result "{request.id}". Reload the page.')
        save_mark(path_inside(self.folder, MARKS_FILE), request.id, request.mark)


def _clips_of(run: Run) -> Iterator[tuple[str | None, str | None]]:
    for result in run.results:
        yield from ((held.audio_filepath, held.sha256) for held in (result, *result.turns, *result.clips.values()))
        yield from ((clip.clean_filepath, clip.clean_sha256) for clip in result.clips.values())
        if result.phone:
            yield result.phone.audio_filepath, result.phone.sha256


class _Handler(BaseHTTPRequestHandler):
    timeout = IDLE_SECONDS
    server: _Site  # pyright: ignore[reportIncompatibleVariableOverride]

    def do_GET(self) -> None:
        try:
            self._send(HTTPStatus.OK, *self._answer())
        except (_Refusal, BadlineError) as error:
            status = error.status if isinstance(error, _Refusal) else HTTPStatus.INTERNAL_SERVER_ERROR
            self._send(status, "text/plain; charset=utf-8", str(error).encode(errors="replace"))

    do_POST = do_GET

    def _answer(self) -> tuple[str, bytes]:
        body = self._body() if self.command == "POST" else None
        self._require_own_site()
        path = unquote(self.path.partition("?")[0]).removeprefix("/")
        if path == "marks":
            if not secrets.compare_digest(self.headers.get(TOKEN_HEADER, "").encode(), self.server.token.encode()):
                raise _Refusal(HTTPStatus.FORBIDDEN, "This page is not from the running badline listen. Reload it.")
            if body is None:
                marks = {result_id: mark.model_dump() for result_id, mark in self.server.read_marks().items()}
                return "application/json", json.dumps(marks).encode()
            self.server.save_mark(body)
            return "application/json", b"{}"
        if body is not None:
            raise _Refusal(HTTPStatus.METHOD_NOT_ALLOWED, "Only marks can be posted.")
        if path in ("", REPORT_FILE):
            return "text/html; charset=utf-8", self.server.page
        return "audio/wav", self.server.clip(path)

    def _body(self) -> bytes:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            raise _Refusal(HTTPStatus.LENGTH_REQUIRED, "The request needs a Content-Length.")
        if float(length) > MAX_REQUEST_BYTES:
            raise _Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The request is too large. Shorten the note.")
        return self.rfile.read(int(length))

    def _require_own_site(self) -> None:
        """Another site can point its own name at loopback, but the browser then sends that name as Host.

        Any port will do, so that the page also works through an SSH tunnel.
        """
        host = self.headers.get("Host", "")
        origin = self.headers.get("Origin")
        if host.partition(":")[0] not in (LOOPBACK, "localhost") or origin not in (None, f"http://{host}"):
            raise _Refusal(HTTPStatus.FORBIDDEN, "Open the address that badline listen printed.")

    def _send(self, status: HTTPStatus, content_type: str, body: bytes) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": content_type, "Content-Length": str(len(body)), **SAFETY_HEADERS}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """A line for every clip would bury the address."""


class Listener:
    """Answers from the moment that it is made, on a thread of its own, until it is closed."""

    def __init__(self, run: Run, port: int) -> None:
        self._server = _Site(run, port)
        self.url = f"http://{LOOPBACK}:{self._server.server_port}/"
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True)
        self._thread.start()

    def serve_forever(self) -> None:
        """Wait until `close` is called, or Ctrl-C raises KeyboardInterrupt."""
        while self._thread.is_alive():
            self._thread.join(0.5)  # On Windows, a wait with no limit ignores Ctrl-C.

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def listen(run: str | Path, port: int = 0) -> Listener:
    """Serve the run in this folder at the listener's `url`. Port 0 takes any free one."""
    return Listener(load_run(run), port)
