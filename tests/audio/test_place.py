"""The caller's handset, the room, a second talker and bursts."""

import numpy as np
import pytest
import soundfile
from badline.audio.effects import BURSTS, ROOMS
from badline.audio.levels import active_level, rms_level
from badline.audio.recipe import Recipe
from badline.audio.render import render
from badline.audio.rooms import SIMULATED_ROOMS
from badline.audio.sound import Sound
from badline.audio.support.errors import BadlineError
from badline.audio.voices import DEFAULT_VOICES, Voices
from badline.corpora.case import Case, Turn
from badline.corpora.kept import portable_recipe
from badline.corpora.noise import NoiseLibrary, recording_credits
from badline.fitness.fairness import LOWEST_LOCAL_SNR_DB, LOWEST_STOI
from badline.harness.calls.clip_renderer import ClipRenderer
from scipy.signal import correlate

RATE = 16_000
LIBRARY = NoiseLibrary()
VOICES = Voices()
EVERYTHING = {"noise": "cafe", "snr_db": 15, "talker_snr_db": 15, "burst": "dog", "room": "hall", "loss_percent": 5}


@pytest.fixture(scope="module")
def speech():
    return VOICES.speak(DEFAULT_VOICES[0], "I would like to move some money into my savings account.")


def make(dry, **effects):
    recipe = Recipe(voice="v", **effects)
    return render(dry, recipe, LIBRARY.recordings(recipe), 0.3)


def late_tone():
    """It sounds from 1.0 to 3.0 s of its clip, which has a lead-in of 0.4 s."""
    tone = 0.3 * np.sin(2 * np.pi * 440 * np.arange(2 * RATE) / RATE)
    return Sound(np.pad(tone, (int(0.6 * RATE), RATE)).astype(np.float32), RATE)


def sounding(sound):
    return np.flatnonzero(np.abs(sound.samples) > 0.02 * np.abs(sound.samples).max())[[0, -1]] / sound.rate


@pytest.mark.slow
def test_a_quiet_call_is_lower_at_the_same_snr(speech):
    made = make(speech, quiet_db=20, noise="cafe", snr_db=10)
    assert active_level(made.stems.speech) == pytest.approx(-46, abs=0.3)
    assert rms_level(made.stems.noise.samples) == pytest.approx(-56, abs=0.3)


@pytest.mark.slow
def test_clipping_flattens_the_peaks_and_keeps_the_level(speech):
    clips = [make(speech, clipping_db=decibels, line="none").clip for decibels in (0, 6, 18)]
    crests = [20 * np.log10(np.abs(clip.samples).max()) - rms_level(clip.samples) for clip in clips]
    assert 4 < crests[0] - crests[1] <= 6
    assert 10 < crests[0] - crests[2] <= 18
    assert [active_level(clip) for clip in clips] == pytest.approx([-26] * 3, abs=0.3)


def test_a_cut_off_counts_from_the_onset_of_the_speech():
    assert sounding(make(late_tone(), cut_off_ms=120).clip) == pytest.approx([1.12, 3], abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize("voice", DEFAULT_VOICES)
def test_a_cut_off_that_takes_most_of_a_short_answer_is_unfair(voice):
    no = VOICES.speak(voice, "No.")
    slight, most, everything = (make(no, cut_off_ms=ms).worst_local_snr_db for ms in (40, 250, 2000))
    assert slight > 0 > LOWEST_LOCAL_SNR_DB > max(most, everything)


@pytest.mark.parametrize("name", SIMULATED_ROOMS)
def test_a_simulated_room_has_its_stated_decay_and_direct_sound(name):
    energy = LIBRARY.room(name, seed=1).astype(float) ** 2
    decay_db = 10 * np.log10(np.cumsum(energy[:0:-1])[::-1] / energy[1:].sum())
    rt60 = 2 * (np.argmax(decay_db < -35) - np.argmax(decay_db < -5)) / RATE
    room = SIMULATED_ROOMS[name]
    assert rt60 == pytest.approx(room.rt60_seconds, rel=0.1)
    assert 10 * np.log10(energy[0] / energy[1:].sum()) == pytest.approx(room.direct_to_reverberant_db, abs=0.1)


@pytest.mark.slow
@pytest.mark.parametrize("room", ROOMS)
def test_echo_adds_no_delay_and_counts_against_stoi(speech, room):
    hiss = Sound(0.1 * np.random.default_rng(0).standard_normal(RATE).astype(np.float32), RATE)
    dry, wet = (make(hiss, room=name, line="none").clip.samples for name in (None, room))
    assert len(wet) == len(dry)
    assert np.argmax(np.abs(correlate(wet, dry))) == len(dry) - 1
    assert LOWEST_STOI < make(speech, room=room).stoi < 0.97


def test_a_users_impulse_response_is_applied_from_its_direct_sound(tmp_path):
    response = np.zeros(RATE)
    response[[2000, 2000 + RATE // 4]] = 0.6, 0.9
    soundfile.write(tmp_path / "canyon.wav", response, RATE)
    assert sounding(make(late_tone(), room=str(tmp_path / "canyon.wav")).clip) == pytest.approx([1, 3.25], abs=0.01)


@pytest.mark.slow
def test_a_second_talker_is_set_by_active_level(speech):
    made = make(speech, talker_snr_db=10)
    assert active_level(made.stems.speech) - active_level(made.stems.noise) == pytest.approx(10, abs=0.3)
    assert made.measured_snr_db is None
    assert made.worst_local_snr_db < 10


@pytest.mark.parametrize("burst", BURSTS)
@pytest.mark.parametrize("at", [0, 0.25, 1])
def test_a_burst_has_its_time_and_level(burst, at):
    stems = make(late_tone(), burst=burst, burst_at=at, burst_snr_db=6).stems
    first, last = np.flatnonzero(stems.noise.samples)[[0, -1]]
    assert (first + last) / 2 / 8000 == pytest.approx(1 + 2 * at, abs=0.01)
    assert 0.245 < (last - first) / 8000 <= 0.4
    assert active_level(stems.speech) - rms_level(stems.noise.samples[first:last]) == pytest.approx(6, abs=0.3)


@pytest.mark.slow
@pytest.mark.parametrize("burst", BURSTS)
def test_a_burst_that_buries_one_word_is_unfair_though_stoi_passes_it(speech, burst):
    made = make(speech, burst=burst, burst_snr_db=-15)
    assert made.stoi > LOWEST_STOI
    assert made.worst_local_snr_db < LOWEST_LOCAL_SNR_DB < make(speech, burst=burst, burst_snr_db=6).worst_local_snr_db


def test_a_users_burst_is_the_loudest_part_of_the_file(tmp_path):
    recording = 0.001 * np.random.default_rng(0).standard_normal(3 * RATE)
    recording[RATE : RATE + 5000] *= 100
    soundfile.write(tmp_path / "door.wav", recording, RATE)
    assert rms_level(LIBRARY.burst(str(tmp_path / "door.wav"), 0.9)) == pytest.approx(-20, abs=0.5)


@pytest.mark.slow
def test_the_snr_is_of_the_steady_noise_and_the_stems_are_what_was_sent(speech):
    made = make(speech, **EVERYTHING | {"loss_percent": 0, "line": "none", "burst_snr_db": -10})
    assert made.measured_snr_db == pytest.approx(15, abs=0.2)
    assert active_level(made.stems.speech) - rms_level(made.stems.noise.samples) < 5
    assert np.array_equal(made.clip.samples, made.stems.speech.samples + made.stems.noise.samples)


@pytest.mark.slow
def test_the_seed_decides_the_bytes(speech):
    first, again, other = (make(speech, **EVERYTHING, seed=seed).clip.wav_bytes() for seed in (-1, -1, 2))
    assert first == again != other


def test_a_silent_caller_gives_the_surroundings_alone():
    case = Case(id="hush", turns=(Turn(silence_seconds=2),))
    clip = ClipRenderer().clip(case.id, "turn1", case.turns[0], Recipe(voice="v", noise="rain", snr_db=10))
    assert rms_level(clip.sound.samples) == pytest.approx(-36, abs=0.2)
    assert (clip.record.duration, clip.record.stoi, clip.record.worst_local_snr_db) == (2, None, None)
    assert not ClipRenderer().clip(case.id, "turn1", case.turns[0], Recipe(voice="v")).sound.samples.any()


@pytest.mark.parametrize("line", ["pstn", "gsm", "g722", "opus"])
def test_a_silence_shorter_than_a_burst_takes_every_effect(line):
    case = Case(id="hush", turns=(Turn(silence_seconds=0.0501),))
    clip = ClipRenderer().clip(case.id, "turn1", case.turns[0], Recipe(voice="v", line=line, **EVERYTHING))
    assert clip.record.duration == pytest.approx(0.05, abs=0.001)
    assert rms_level(clip.stems.noise.samples) < -15


def test_bad_names_and_files_are_found_before_any_work(tmp_path):
    soundfile.write(silent := str(tmp_path / "silent.wav"), np.zeros(RATE), RATE)
    soundfile.write(empty := str(tmp_path / "empty.wav"), np.zeros(0), RATE)
    for field, value, message in [
        ("room", "kichen", '--room.*Did you mean "kitchen"'),
        ("burst", "horm", '--burst.*Did you mean "horn"'),
        ("accent", "frensh", '--accent.*Did you mean "french"'),
        ("room", str(tmp_path), "path of an audio file"),
        ("room", silent, "silent.wav: .* is silent"),
        ("room", empty, "empty.wav: .* is silent"),
        ("burst", silent, "silent.wav: .* is silent"),
        ("burst", empty, "too short"),
    ]:
        with pytest.raises(BadlineError, match=message):
            ClipRenderer().check([Recipe(voice="recording", **{field: value})])


def test_bundled_recordings_are_credited_and_a_users_own_are_not():
    bundled = Recipe(voice="v", **EVERYTHING | {"room": "living-room"})
    assert set(recording_credits([bundled])) == {"cafe", "talker", "dog", "living-room"}
    own = portable_recipe(Recipe(voice="v", room="/home/me/living-room", burst="sounds/door.wav"))
    assert (own.room, own.burst) == ("own living-room", "door.wav")
    assert not recording_credits([own, Recipe(voice="v", room="car", burst="horn")])
