"""Codecs, packet loss and concealment."""

import numpy as np
import pytest
from badline.audio.intelligibility import worst_local_snr_db
from badline.audio.levels import rms_level
from badline.audio.line import LINES
from badline.audio.packet_loss import conceal, lost_packets, packet_count
from badline.audio.recipe import Recipe
from badline.audio.render import render
from badline.audio.sound import Sound
from badline.audio.voices import DEFAULT_VOICES, Voices
from scipy.signal import correlate

RATE = 16_000


@pytest.fixture(scope="module")
def speech():
    return Voices().speak(DEFAULT_VOICES[0], "I would like to move some money into my savings account.")


def tone(hertz, rate=RATE):
    return (0.1 * np.sin(2 * np.pi * hertz * np.arange(rate) / rate)).astype(np.float32)


def losing(first, last, count=50):
    return (np.arange(count) >= first) & (np.arange(count) <= last)


@pytest.mark.slow
@pytest.mark.parametrize(("line", "rate", "least_db", "most_db"), [("gsm", 8000, 6, 25), ("g722", RATE, 20, 50),
                                                                   ("opus", RATE, 2, 25)])  # fmt: skip
def test_a_codec_changes_the_speech_but_not_its_timing(speech, line, rate, least_db, most_db):
    made = render(speech, Recipe(voice="v", line=line))
    sent, received = made.stems.mixture.samples, made.clip.samples
    assert (made.clip.rate, len(received)) == (rate, len(sent))
    # Opus shifts the phase of low frequencies, so the delay is read from the first difference.
    assert abs(np.argmax(correlate(np.diff(received), np.diff(sent))) - (len(sent) - 2)) <= (line == "opus")
    assert least_db < rms_level(sent) - rms_level(received - sent) < most_db
    assert 0.9 < made.stoi < 1


@pytest.mark.parametrize("name", LINES)
@pytest.mark.parametrize("length", [1, 319, 320, 1001])
def test_every_line_keeps_any_length(name, length):
    line = LINES[name]
    lost = np.ones(packet_count(length, line.rate), bool)
    assert len(line.transmit(Sound(tone(440)[:length], line.rate), lost).samples) == length


@pytest.mark.parametrize(
    ("name", "hertz", "passes"),
    [("gsm", 3000, True), ("gsm", 6000, False), ("g722", 6000, True), ("g722", 7700, False), ("opus", 6000, True)],
)
def test_the_bandwidth_of_each_codec(name, hertz, passes):
    line = LINES[name]
    gain = rms_level(line.transmit(line.band_filter(tone(hertz)), np.zeros(50, bool)).samples[1000:-1000]) + 23
    assert abs(gain) < 4 if passes else gain < -35


@pytest.mark.parametrize(("percent", "run"), [(2, 1), (5, 3), (10, 5), (50, 1)])
def test_loss_has_the_rate_and_run_length_asked_for(percent, run):
    lost = lost_packets(40_000, percent, run, seed=0)
    assert 100 * lost.mean() == pytest.approx(percent, rel=0.12)
    assert lost.sum() / np.count_nonzero(np.diff(lost.astype(int), prepend=0) == 1) == pytest.approx(run, rel=0.1)


@pytest.mark.parametrize("percent", [2, 10])
def test_a_short_clip_loses_about_what_was_asked(percent):
    realised = [lost_packets(100, percent, 5, seed).sum() for seed in range(100)]
    assert max(realised) <= 1.5 * percent
    assert np.mean(realised) == pytest.approx(percent, rel=0.15)


def test_concealment_carries_the_pitch_on_then_fades_to_silence():
    sent = Sound(tone(125, 8000), 8000).pcm16()
    played = conceal(sent, losing(10, 14), 8000).astype(float)
    assert np.abs(played[1600:1680] - sent[1600:1680]).max() < 5
    assert np.abs(played[1850:1910]).max() / sent.max() == pytest.approx(0.5, abs=0.1)
    assert not played[2080:2400].any()
    assert np.array_equal(played[:1600], sent[:1600])
    assert np.array_equal(played[2440:], sent[2440:])
    assert np.abs(np.diff(played)).max() < 1.5 * np.abs(np.diff(sent)).max()


@pytest.mark.parametrize("name", LINES)
def test_every_line_conceals_a_loss_where_it_happened(name):
    line = LINES[name]
    whole, holed = (
        line.transmit(Sound(tone(220, line.rate), line.rate), lost).samples.reshape(50, -1)
        for lost in (np.zeros(50, bool), losing(20, 34))
    )
    assert np.flatnonzero((whole != holed).any(axis=1))[0] == 20
    assert rms_level(holed[20]) == pytest.approx(rms_level(whole[20]), abs=10 if name == "opus" else 4)
    assert rms_level(holed[34]) < rms_level(whole[34]) - 10


@pytest.mark.slow
def test_loss_counts_against_both_measures_and_differs_between_turns(speech):
    first, second = (render(speech, Recipe(voice="v", loss_percent=10), position=turn) for turn in (0.1, 0.2))
    assert first.stoi < 0.98
    assert first.worst_local_snr_db < 10
    assert first.clip.wav_bytes() != second.clip.wav_bytes()


def test_a_lost_word_is_far_under_the_floor_and_its_edge_or_a_pause_is_not():
    speech = Sound(np.pad(tone(300), RATE), RATE)

    def local(start, end):
        seconds = np.arange(3 * RATE) / RATE
        return worst_local_snr_db(speech, np.zeros(3 * RATE, np.float32), (seconds >= start) & (seconds < end))

    assert local(1.41, 1.59) == -60
    assert 0 < local(0.9, 1.04) < 10
    assert local(0.2, 0.8) == 60
