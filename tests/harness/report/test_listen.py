"""The server, asked directly. `http.client` sends a path as it is written, where other clients tidy it."""

import json
import re
import threading
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit

import pytest
from badline.audio.support.errors import BadlineError
from badline.harness.jobs.listen import MAX_REQUEST_BYTES, TOKEN_HEADER, listen
from badline.harness.records.marks import MARKS_FILE, Mark, read_marks

pytestmark = pytest.mark.slow

GOOD_MARK = {"id": "balance-10", "mark": {"verdict": "agent", "note": "clear to me"}}


@pytest.fixture
def listener(run):
    with listen(run.folder) as listener:
        yield listener


def ask(listener, path, body=None, headers=None):
    connection = HTTPConnection(urlsplit(listener.url).netloc)
    connection.request("GET" if body is None else "POST", path, body, headers or {})
    response = connection.getresponse()
    answer = response.status, response.read()
    connection.close()
    return answer


def token_of(listener):
    return {TOKEN_HEADER: re.findall(r'"token":"([^"]+)"', ask(listener, "/")[1].decode())[0]}


def test_it_serves_the_exact_clips_on_loopback(run, listener):
    clip = run.failures[0].clips["turn1"]
    assert urlsplit(listener.url).hostname == "127.0.0.1"
    for relative in (clip.audio_filepath, clip.clean_filepath):
        assert ask(listener, "/" + quote(relative)) == (200, (run.folder / relative).read_bytes())


def test_it_serves_nothing_but_the_clips_of_its_run(run, listener, tmp_path):
    (tmp_path / "outside.wav").write_text("private")
    paths = ["/../outside.wav", "/audio/%2e%2e/%2e%2e/outside.wav", f"/{tmp_path}/outside.wav", "/audio/", "/%00"]
    assert {ask(listener, path)[0] for path in [*paths, "/results.jsonl"]} == {404}


def test_a_link_out_of_the_run_is_not_followed(run, listener, tmp_path):
    relative = run.failures[0].clips["turn1"].audio_filepath
    (run.folder / relative).rename(tmp_path / "outside.wav")
    (run.folder / relative).symlink_to(tmp_path / "outside.wav")
    assert ask(listener, "/" + quote(relative))[0] == 404


def test_a_changed_clip_is_not_served(run, listener):
    relative = run.failures[0].clips["turn1"].audio_filepath
    (run.folder / relative).write_text("something else")
    assert ask(listener, "/" + quote(relative))[0] == 404


def test_a_stored_page_is_never_served(run, listener):
    (run.folder / "report.html").write_text("from somebody else")
    assert ask(listener, "/report.html") == ask(listener, "/")


def test_a_mark_from_its_own_page_is_saved(run, listener):
    headers = token_of(listener) | {"Origin": listener.url.rstrip("/")}
    assert ask(listener, "/marks", json.dumps(GOOD_MARK), headers)[0] == 200
    assert read_marks(run.folder / MARKS_FILE) == {"balance-10": Mark(verdict="agent", note="clear to me")}


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (GOOD_MARK, {TOKEN_HEADER: ""}, 403),
        (GOOD_MARK, {TOKEN_HEADER: "é"}, 403),
        (GOOD_MARK, {"Origin": "http://elsewhere.invalid"}, 403),
        (GOOD_MARK, {"Origin": "http://127.0.0.1"}, 403),
        (GOOD_MARK, {"Origin": "null"}, 403),
        (GOOD_MARK, {"Host": "elsewhere.invalid"}, 403),
        (GOOD_MARK | {"id": "unknown"}, {}, 404),
        (GOOD_MARK | {"mark": {"verdict": "maybe"}}, {}, 400),
        (GOOD_MARK | {"mark": {"note": "x" * 2_001}}, {}, 400),
        ([], {}, 400),
        (None, {"Content-Length": str(MAX_REQUEST_BYTES + 1)}, 413),
        (None, {"Content-Length": "-1"}, 411),
    ],
)
def test_any_other_mark_is_refused(run, listener, body, headers, status):
    content = "" if body is None else json.dumps(body)
    assert ask(listener, "/marks", content, token_of(listener) | headers)[0] == status
    assert not (run.folder / MARKS_FILE).exists()


def test_reading_needs_the_right_host_and_marks_need_the_token(listener):
    assert ask(listener, "/", headers={"Host": "127.0.0.1.elsewhere.invalid"})[0] == 403
    assert ask(listener, "/marks")[0] == 403


def test_a_port_in_use_is_named(run, listener):
    port = urlsplit(listener.url).port
    with pytest.raises(BadlineError, match=f"port {port}: .*Choose another"):
        listen(run.folder, port)


def test_damaged_marks_are_reported_before_serving(run):
    (run.folder / MARKS_FILE).write_text("{")
    with pytest.raises(BadlineError, match=r"marks\.json: this is not JSON"):
        listen(run.folder)


def test_closing_ends_serve_forever(listener):
    waiting = threading.Thread(target=listener.serve_forever)
    waiting.start()
    listener.close()
    waiting.join()
    with pytest.raises(ConnectionError):
        ask(listener, "/")
