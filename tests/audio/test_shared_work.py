"""The short cuts in rendering, each against the long way."""

from itertools import product

import numpy as np
import pystoi
import pytest
from badline.audio import codecs, g711
from badline.audio import render as rendering
from badline.audio.recipe import Recipe
from badline.audio.render import render
from badline.audio.sound import Sound, read_sound
from badline.audio.stoi import RATE, Stoi
from badline.audio.support.recent import Recent
from badline.corpora.noise import RECORDINGS, NoiseLibrary
from pystoi.utils import remove_silent_frames


@pytest.fixture(scope="module")
def speech():
    return read_sound(RECORDINGS / "talker.ogg", 3)


@pytest.mark.parametrize("noise_level", [0, 0.01, 0.3])
def test_stoi_is_pystois(speech, noise_level):
    clean = speech.resampled(RATE).samples
    noisy = clean + np.random.default_rng(0).normal(0, noise_level, len(clean)).astype(np.float32)
    theirs = pystoi.stoi(*remove_silent_frames(clean, noisy, 40, 256, 128), RATE)
    assert Stoi(Sound(clean, RATE)).score(Sound(noisy, RATE)) == pytest.approx(theirs, abs=1e-9)


@pytest.mark.parametrize("length", [100, 2000])
def test_a_click_has_a_stoi(length):
    rendered = render(Sound(np.resize(np.float32([0.5, 0.5, -0.5, -0.5, 0]), length), 8000), Recipe(voice="recording"))
    assert 0 <= rendered.stoi <= 1


def test_the_g711_tables_hold_every_sample():
    pcm = np.arange(-(2**15), 2**15).astype(np.int16)
    assert np.array_equal(codecs.mu_law(pcm), g711.decode_mu_law(g711.encode_mu_law(pcm)))
    assert np.array_equal(codecs.a_law(pcm), g711.decode_a_law(g711.encode_a_law(pcm)))


@pytest.mark.slow
def test_shared_work_changes_no_clip(speech):
    library, recent = NoiseLibrary(), Recent()
    first = Recipe(voice="recording", noise="cafe", snr_db=10, room="car")
    changes = [{}, {"snr_db": -20}, {"noise": "dog"}, {"tempo": 1.2}, {"pitch_semitones": 2}, {"line": "none"}]
    changes += [{"seed": 1}, {"room": None}, {"quiet_db": 20}, {"cut_off_ms": 200}, {"loss_percent": 5}]
    for change, (dry, position) in product(
        changes, [(speech, 0), (speech, 0.5), (Sound(speech.samples[::-1].copy(), speech.rate), 0)]
    ):
        recipe = first.changed(**change)
        shared, alone = (render(dry, recipe, library.recordings(recipe), position, one) for one in (recent, None))
        assert shared.clip.wav_bytes() == alone.clip.wav_bytes()
        for measure in ("measured_snr_db", "stoi", "worst_local_snr_db", "speech_seconds"):
            assert getattr(shared, measure) == getattr(alone, measure)


def test_speech_is_stretched_once_for_every_snr(speech, monkeypatch):
    library, recent = NoiseLibrary(), Recent()
    for snr_db in (20, 10):
        recipe = Recipe(voice="recording", tempo=1.2, noise="cafe", snr_db=snr_db)
        render(speech, recipe, library.recordings(recipe), recent=recent)
        monkeypatch.setattr(rendering, "deliver", lambda *_: pytest.fail("it stretched again"))


def test_recent_work_is_bounded_and_the_least_used_goes_first():
    recent, made = Recent(most_seconds=10), []
    for key in "abacab":
        recent.get(key, 5, lambda key=key: made.append(key))
    assert made == list("abcb")
    assert [recent.get("long", 11, lambda take=take: take) for take in (1, 2)] == [1, 2]
