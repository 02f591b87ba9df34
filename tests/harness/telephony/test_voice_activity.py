import numpy as np
from badline.harness.telephony.voice_activity import VoiceActivityDetector


def spurts_in(*stretches):
    """Each stretch is seconds of noise at a level in dBov."""
    random, detector = np.random.default_rng(0), VoiceActivityDetector()
    samples = np.concatenate([random.normal(0, 32768 * 10 ** (level / 20), round(8000 * s)) for s, level in stretches])
    for number, frame in enumerate(samples.astype(np.int16).reshape(-1, 160)):
        detector.feed(frame, number * 0.02)
    return [(round(spurt.start, 1), round(spurt.end, 1), spurt.stopped_dead) for spurt in detector.spurts]


def test_speech_is_found_over_an_agents_own_background():
    assert spurts_in((1, -42), (1, -22), (1, -42)) == [(1, 2, True)]


def test_a_short_pause_and_a_click_change_nothing():
    assert spurts_in((1, -90), (0.5, -22), (0.3, -90), (0.5, -22), (1, -90), (0.02, -10), (1, -90)) == [(1, 2.3, True)]


def test_speech_that_fades_was_not_stopped():
    assert spurts_in((1, -90), (1, -22), (0.1, -40), (1, -90)) == [(1, 2.1, False)]


def test_comfort_noise_that_starts_late_does_not_stop_dead():
    assert [stopped_dead for _, _, stopped_dead in spurts_in((0.5, -200), (6, -45))] == [False]
