"""The same suite and seed keep the release's ids and clips."""

import pytest

from . import clips
from .surface import released

CLIPS = released("clips")
TOLERANCE_DB = 0.25


@pytest.fixture(autouse=True)
def uncached(monkeypatch):
    monkeypatch.setenv("BADLINE_CACHE_MB", "0")


@pytest.fixture(scope="module")
def piper_is_the_same():
    return clips.piper_arithmetic() == CLIPS["piper arithmetic"]


def hashes(made):
    return {name: clip["sha256"] for name, clip in made.items()}


@pytest.mark.parametrize("job", clips.RECORDED)
def test_a_recording_keeps_its_ids_and_bytes(job, tmp_path):
    assert hashes(clips.made(job, tmp_path)) == hashes(CLIPS[job])


@pytest.mark.parametrize("job", clips.SPOKEN)
def test_speech_keeps_its_ids_and_sound(job, tmp_path, piper_is_the_same):
    """Where Piper itself rounds differently, the bytes cannot match, but the length and the levels must."""
    made = clips.made(job, tmp_path)
    assert list(made) == list(CLIPS[job])
    for name, then in CLIPS[job].items():
        assert made[name]["samples"] == then["samples"]
        assert made[name]["levels_db"] == pytest.approx(then["levels_db"], abs=TOLERANCE_DB)
    if piper_is_the_same:
        assert hashes(made) == hashes(CLIPS[job])
