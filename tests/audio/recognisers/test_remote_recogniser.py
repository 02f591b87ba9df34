import email
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from badline.audio.recognisers.remote import RemoteRecogniser
from badline.audio.sound import Sound
from badline.audio.support.errors import BadlineError

pytestmark = pytest.mark.slow

SOUND = Sound(np.linspace(-0.5, 0.5, 800, dtype=np.float32), 8000)


class TranscriptionHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        form = email.message_from_bytes(head + self.rfile.read(int(self.headers["Content-Length"])))
        fields = {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }
        self.server.requests.append((self.path, self.headers["Authorization"], fields))
        status, body = self.server.answer(fields)
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), TranscriptionHandler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        server.answer = lambda fields: (200, {"text": " Check my balance. "})
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("path", ["", "/v1", "/v1/audio/transcriptions"])
def test_the_clip_is_uploaded_as_wav(server, monkeypatch, path):
    monkeypatch.setenv("OPENAI_API_KEY", "meant for another host")
    assert RemoteRecogniser(server.url + path, model="large").transcribe(SOUND) == "Check my balance."
    [(route, authorization, fields)] = server.requests
    assert (route, authorization) == ("/v1/audio/transcriptions", None)
    assert (fields["file"], fields["model"], fields["language"]) == (SOUND.wav_bytes(), b"large", b"en")


def test_threads_get_their_own_answers(server):
    server.answer = lambda fields: (200, {"text": str(len(fields["file"]))})
    sounds = [Sound(SOUND.samples[:length], 8000) for length in range(100, 108)]
    with ThreadPoolExecutor(4) as pool:
        heard = list(pool.map(RemoteRecogniser(server.url).transcribe, sounds))
    assert heard == [str(len(sound.wav_bytes())) for sound in sounds]


def test_a_passing_fault_is_retried_with_the_whole_clip(server):
    answers = iter([(429, {}), (503, {}), (200, {"text": "Yes."})])
    server.answer = lambda fields: next(answers)
    assert RemoteRecogniser(server.url).transcribe(SOUND) == "Yes."
    assert server.requests[-1][2]["file"] == SOUND.wav_bytes()


@pytest.mark.parametrize("status", [200, 400, 401, 429, 500])
def test_every_fault_is_the_set_ups_and_hides_the_key(server, monkeypatch, status):
    monkeypatch.setenv("ASR_KEY", "hunter2")
    server.answer = lambda fields: (status, {"error": "bad key hunter2"})
    recogniser = RemoteRecogniser(server.url + "?key=hunter2", api_key_env="ASR_KEY")
    with pytest.raises(BadlineError, match="bad key") as error:
        recogniser.transcribe(SOUND)
    assert server.requests[0][1] == "Bearer hunter2"
    assert "hunter2" not in recogniser.name + str(error.value)


def test_an_unreachable_server_is_found_before_any_work():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(BadlineError, match="cannot connect"):
            RemoteRecogniser(f"http://127.0.0.1:{not_listening.getsockname()[1]}")
