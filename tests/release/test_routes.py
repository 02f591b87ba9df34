"""The routes of the release's two servers."""

import json
import queue
import re

import httpx
import pytest
from badline.harness import listen, load_run, serve
from websockets.sync.client import connect

pytestmark = pytest.mark.slow


def test_listen_serves_the_page_the_clips_and_the_marks(project):
    [failure] = load_run("run").failures
    mark = {"verdict": "unfair", "note": "Too loud."}
    with listen("run") as listener, httpx.Client(base_url=listener.url, trust_env=False) as client:
        page = client.get("/").raise_for_status().text
        assert client.get("/report.html").text == page
        assert client.get(failure.audio_filepath).content == (project / "run" / failure.audio_filepath).read_bytes()
        client.headers["X-Badline-Token"] = re.search(r'"token":"([^"]+)"', page)[1]
        client.post("/marks", json={"id": failure.id, "mark": mark}).raise_for_status()
        assert client.get("/marks").json()[failure.id].items() >= mark.items()


def test_serve_answers_a_media_stream_on_any_path():
    turns = queue.Queue()
    with serve(lambda heard: f"You pressed {heard}", port=0, greeting="Hello.", on_turn=turns.put) as line:
        assert re.fullmatch(r"twilio\+ws://127\.0\.0\.1:\d+", line.address)
        assert line.name
        assert line.warnings == []
        for path in ("", "/media"):
            with connect(line.address.removeprefix("twilio+") + path, proxy=None) as stream:
                stream.send(json.dumps({"event": "start", "start": {"streamSid": "MZ1", "callSid": "CA1"}}))
                events = iter(lambda: json.loads(stream.recv(timeout=60)), None)
                assert next(event for event in events if event["event"] == "media")["streamSid"] == "MZ1"
                stream.send(json.dumps({"event": "dtmf", "dtmf": {}}))
                turn = turns.get(timeout=60)
        assert (turn.call, turn.heard, turn.reply) == (2, None, None)
        assert "dtmf" in turn.fault
