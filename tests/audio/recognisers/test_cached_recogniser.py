import socket

import numpy as np
import pytest
from badline.audio.recognisers import at_full_window, cached, fast_whisper, open_recogniser
from badline.audio.recognisers.remote import RemoteRecogniser
from badline.audio.sound import Sound
from badline.audio.support.errors import BadlineError

SOUND = Sound(np.full(800, 0.25, np.float32), 8000)


@pytest.fixture(autouse=True)
def model(tmp_path, monkeypatch):
    monkeypatch.setenv("BADLINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("BADLINE_CACHE_MB", raising=False)
    (folder := tmp_path / "model").mkdir()
    (folder / "model.bin").write_text("weights")
    return folder


@pytest.fixture
def work(monkeypatch):
    """What a stand-in for Whisper has been asked to do."""
    done = []

    class Whisper:
        def __init__(self, source, window, workers, language, device):
            done.append("load")
            self.name = f"stand-in@{window}"

        def transcribe(self, sound):
            done.append("decode")
            return f"Café, by {self.name}"

        def at_full_window(self):
            return None if self.name.endswith("@30") else Whisper("", 30, 1, "en", "cpu")

    monkeypatch.setattr(fast_whisper, "FastWhisper", Whisper)
    return done


def hear(model, window=15, sound=SOUND, **options):
    return open_recogniser(f"{model}@{window}", recurring=True, **options).transcribe(sound)


def test_a_hit_loads_no_model_at_either_window(model, work):
    def job(workers):
        usual = open_recogniser(f"{model}@15", workers, recurring=True)
        exact = at_full_window(usual)
        assert at_full_window(exact) is None
        return [(one.name, one.transcribe(SOUND)) for one in (usual, exact)]

    first = job(1)
    work.clear()
    assert job(2) == first == [(f"stand-in@{window}", f"Café, by stand-in@{window}") for window in (15, 30)]
    assert not work


@pytest.mark.parametrize(
    "change",
    [
        {"window": 20},
        {"language": "de"},
        {"sound": Sound(SOUND.samples, 16_000)},
        {"sound": Sound(-SOUND.samples, 8000)},
    ],
)
def test_the_settings_and_the_samples_are_in_the_key(model, work, change):
    hear(model)
    hear(model, **change)
    assert work.count("decode") == 2


def test_the_weights_and_the_code_are_in_the_key(model, work, monkeypatch):
    hear(model)
    (model / "model.bin").write_text("better weights")
    hear(model)
    monkeypatch.setattr(cached, "DECODING_CODE", cached.DECODING_CODE[:1])
    hear(model)
    assert work.count("decode") == 3


@pytest.mark.slow
def test_live_audio_and_remote_recognisers_are_not_cached(model, work, tmp_path):
    open_recogniser(str(model)).transcribe(SOUND)
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/v1"
        assert isinstance(open_recogniser(url, recurring=True), RemoteRecogniser)
    assert not (tmp_path / "cache").exists()


def test_a_model_that_does_not_load_is_reported_on_opening_every_time(model):
    for _ in range(2):
        with pytest.raises(BadlineError, match="cannot be loaded"):
            open_recogniser(str(model), recurring=True)


def test_a_model_that_has_gone_is_reported_though_its_transcripts_remain(model, work):
    hear(model)
    (model / "model.bin").unlink()
    with pytest.raises(BadlineError, match="lacks"):
        open_recogniser(f"{model}@15", recurring=True)
