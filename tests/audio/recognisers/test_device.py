"""The choice of a GPU, against stand-ins for the runtimes."""

import sys
from types import SimpleNamespace

import ctranslate2
import numpy as np
import pytest
from badline.audio.recognisers import at_full_window, open_recogniser, reference_whisper
from badline.audio.sound import Sound
from badline.audio.support.errors import BadlineError
from badline.harness.config.settings import load_settings
from badline.harness.jobs import doctor as health
from badline.harness.serving.server import serve

SOUND = Sound(np.full(800, 0.25, np.float32), 8000)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Both runtimes see its `gpus`. Each model answers with the device that it is on, or raises its `fault`."""
    machine = SimpleNamespace(gpus=1, fault=None, model=f"{tmp_path / 'model'}@15")
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "model.bin").write_text("weights")

    class Fast:
        is_multilingual, n_mels = False, 80

        def __init__(self, folder, device, **_):
            self.device = device

        def generate(self, *_, **__):
            if machine.fault:
                raise machine.fault
            return [SimpleNamespace(sequences=[[self.device]], scores=[0], no_speech_prob=0)]

    class Reference:
        def to(self, device):
            if machine.fault:
                raise machine.fault
            self.device = device

        def transcribe(self, *_, **__):
            return {"text": self.device}

    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: machine.gpus)
    monkeypatch.setattr(ctranslate2.models, "Whisper", Fast)
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(cuda=SimpleNamespace(is_available=lambda: machine.gpus)))
    monkeypatch.setattr(reference_whisper, "load_reference_model", lambda _: Reference())
    return machine


@pytest.fixture(params=["CTranslate2", "PyTorch"])
def spec(request, machine):
    return machine.model if request.param == "CTranslate2" else "openai-whisper:base"


@pytest.mark.parametrize(
    ("wanted", "gpus", "used"), [("cpu", 1, "cpu"), ("cuda", 1, "cuda"), ("auto", 1, "cuda"), ("auto", 0, "cpu")]
)
def test_the_model_runs_where_its_name_says(machine, spec, wanted, gpus, used):
    machine.gpus = gpus
    recogniser = open_recogniser(spec, device=wanted)
    for one in filter(None, (recogniser, at_full_window(recogniser))):
        assert one.transcribe(SOUND) == used
        assert one.name.endswith(" on cuda") == (used == "cuda")


def test_a_missing_gpu_is_explained(machine, spec):
    machine.gpus = 0
    with pytest.raises(BadlineError, match=r"--device cuda: \w+ finds no NVIDIA GPU.*--device auto"):
        open_recogniser(spec, device="cuda")


def test_a_gpu_that_does_not_work_is_explained_on_opening(machine, spec):
    machine.fault = RuntimeError("Library libcublas.so.12 is not found")
    with pytest.raises(BadlineError, match=r"libcublas.*--device cpu"):
        open_recogniser(spec, device="auto")


def test_a_missing_pytorch_is_not_blamed_on_the_gpu(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(BadlineError, match="openai-whisper is not installed"):
        open_recogniser("openai-whisper:base", device="cuda")


def test_the_device_that_was_chosen_is_in_the_cache_key(machine, tmp_path, monkeypatch):
    monkeypatch.setenv("BADLINE_CACHE", str(tmp_path / "cache"))
    for machine.gpus, used in ((1, "cuda"), (0, "cpu"), (1, "cuda")):
        assert open_recogniser(machine.model, recurring=True, device="auto").transcribe(SOUND) == used


@pytest.mark.slow
def test_serve_and_doctor_pass_it_on(machine):
    machine.gpus = 0
    with pytest.raises(BadlineError, match="no NVIDIA GPU"):
        serve("demo-menu", port=0, device="cuda")
    with pytest.raises(BadlineError, match="no NVIDIA GPU"):
        health._round_trip(load_settings({"device": "cuda"}))
