"""The same suite and seed keep the release's ids and clips."""

import warnings

import pytest

from . import clips
from .surface import released

pytestmark = pytest.mark.slow

CLIPS = released("clips")
TOLERANCE_DB = 0.1  # Other CPU instructions and ONNX Runtime settings moved a level by 0.01 dB at most.


@pytest.fixture(autouse=True)
def uncached(monkeypatch):
    monkeypatch.setenv("BADLINE_CACHE_MB", "0")


@pytest.fixture(scope="module")
def rounds_the_same():
    return {name: own == CLIPS["arithmetic"][name] for name, own in clips.arithmetic().items()}


def hashes(made):
    return {name: clip["sha256"] for name, clip in made.items()}


@pytest.mark.parametrize("job", clips.JOBS)
def test_a_suite_keeps_its_ids_and_clips(job, tmp_path, rounds_the_same):
    made = clips.made(job, tmp_path)
    assert list(made) == list(CLIPS[job])
    for name, then in CLIPS[job].items():
        assert made[name]["samples"] == then["samples"]
        assert made[name]["levels_db"] == pytest.approx(then["levels_db"], abs=TOLERANCE_DB)
    if rounds_the_same["signals"] and (job in clips.RECORDED or rounds_the_same["piper"]):
        assert hashes(made) == hashes(CLIPS[job])
    elif hashes(made) != hashes(CLIPS[job]):
        warnings.warn("This machine rounds differently, so only lengths and levels were compared.", stacklevel=1)
