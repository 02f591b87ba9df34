import librosa
import numpy as np
import pytest
import soundfile
from badline.audio.intelligibility import worst_local_snr_db
from badline.audio.levels import active_level, rms_level
from badline.audio.line import phone_line
from badline.audio.mixing import excerpt, seamless_loop
from badline.audio.recipe import Recipe
from badline.audio.render import render
from badline.audio.sound import Sound, read_sound
from badline.audio.stoi import Stoi
from badline.audio.support.errors import BadlineError
from badline.audio.surroundings import Recordings
from badline.audio.tempo_pitch import change_tempo_and_pitch
from badline.audio.voices import DEFAULT_VOICES, Voices
from badline.corpora.noise import RECORDINGS, NoiseLibrary, bundled_noises
from scipy.signal import welch

RATE = 16_000
NOISES = NoiseLibrary()


def tone(hertz, seconds=1.0, rate=RATE):
    return (0.3 * np.sin(2 * np.pi * hertz * np.arange(int(seconds * rate)) / rate)).astype(np.float32)


@pytest.fixture(scope="module")
def speech():
    return Voices().speak(DEFAULT_VOICES[0], "I would like to move some money into my savings account.")


@pytest.mark.slow
@pytest.mark.parametrize("noise", bundled_noises())
@pytest.mark.parametrize(("line", "snr_db"), [("pstn", 30), ("pstn", 5), ("pstn", -20), ("none", 10)])
def test_the_achieved_snr_is_the_requested_one_and_nothing_clips(speech, noise, line, snr_db):
    made = render(
        speech, Recipe(voice="v", noise=noise, snr_db=snr_db, line=line), Recordings(NOISES.loop(noise, 0)), 0.9
    )
    achieved = active_level(made.stems.speech) - 10 * np.log10(np.mean(made.stems.noise.samples.astype(float) ** 2))
    assert achieved == pytest.approx(snr_db, abs=0.5)
    assert made.measured_snr_db == pytest.approx(achieved, abs=0.01)
    assert np.abs(made.stems.mixture.samples).max() < 0.96
    assert made.clip.rate == {"pstn": 8000, "none": RATE}[line]


@pytest.mark.slow
def test_rumble_below_the_band_does_not_count_as_noise(speech):
    rumble = tone(30, 8) + 0.01 * np.random.default_rng(0).standard_normal(8 * RATE).astype(np.float32)
    made = render(speech, Recipe(voice="v", noise="n", snr_db=10), Recordings(rumble))
    hertz, power = welch(made.stems.noise.samples, 8000, nperseg=1024)
    assert power[hertz > 200].sum() / power.sum() > 0.9


@pytest.mark.slow
def test_noise_runs_through_the_lead_in_and_the_tail(speech):
    made = render(speech, Recipe(voice="v", noise="rain", snr_db=10), Recordings(NOISES.loop("rain", 0)))
    for edge in (made.clip.samples[:2400], made.clip.samples[-2400:]):
        assert rms_level(edge) == pytest.approx(-36, abs=4)


@pytest.mark.slow
def test_a_faint_recording_is_brought_to_the_speech_level(speech):
    made = render(Sound(speech.samples * 1e-4, RATE), Recipe(voice="v"))
    assert active_level(made.clip) == pytest.approx(-26, abs=0.3)


def test_silence_is_refused():
    with pytest.raises(BadlineError, match="no speech"):
        render(Sound(np.zeros(RATE, np.float32), RATE), Recipe(voice="v"))


@pytest.mark.parametrize(("hertz", "low", "high"), [(50, -80, -40), (100, -21, -17), (300, -1, 0.1), (1020, -0.5, 0.1),
                                                    (3400, -0.6, 0.1), (3800, -10, -7), (5000, -120, -60)])  # fmt: skip
def test_the_line_has_the_telephone_band(hertz, low, high):
    filtered = phone_line("pstn").band_filter(tone(hertz)).samples[1000:-1000]
    assert low < rms_level(filtered) - rms_level(tone(hertz)) < high


@pytest.mark.slow
def test_the_line_is_mu_law(speech):
    assert len(np.unique(render(speech, Recipe(voice="v")).clip.pcm16())) <= 256


def median_pitch(samples):
    pitch, voiced, _ = librosa.pyin(samples, fmin=100, fmax=400, sr=RATE, frame_length=1024)
    return np.median(pitch[voiced])


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["wsola", "librosa"])
@pytest.mark.parametrize(("tempo", "semitones"), [(1.3, 0), (1, 3), (1.3, 2), (0.8, -2)])
def test_tempo_and_pitch_are_independent(speech, engine, tempo, semitones):
    changed = change_tempo_and_pitch(speech.samples, tempo, semitones, engine)
    assert len(changed) == round(len(speech.samples) / tempo)
    assert 12 * np.log2(median_pitch(changed) / median_pitch(speech.samples)) == pytest.approx(semitones, abs=0.5)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["wsola", "librosa"])
@pytest.mark.parametrize(("tempo", "semitones"), [(4, -12), (0.25, 12), (1.5, 0)])
@pytest.mark.parametrize("length", [5, 700, 9001])
def test_every_allowed_change_works_on_any_length(engine, tempo, semitones, length):
    changed = change_tempo_and_pitch(tone(200)[:length], tempo, semitones, engine)
    assert len(changed) == round(length / tempo)
    assert np.isfinite(changed).all()


def test_a_loop_has_no_click_and_no_dip():
    looped = excerpt(seamless_loop(tone(101.3, 0.73)), 5 * RATE, 0.5)
    assert np.abs(np.diff(looped)).max() < 1.6 * np.abs(np.diff(tone(101.3))).max()
    hiss = excerpt(seamless_loop(np.random.default_rng(0).standard_normal(RATE).astype(np.float32)), 4 * RATE, 0)
    assert np.ptp([rms_level(part) for part in hiss.reshape(-1, 1600)]) < 1.2


def test_an_excerpt_moves_past_a_gap():
    gappy = np.concatenate([np.zeros(5 * RATE, np.float32), tone(500)])
    assert rms_level(excerpt(gappy, RATE, 0.1)) > -25


@pytest.mark.slow
def test_stoi_falls_with_the_snr_even_on_a_bare_yes():
    yes = Voices().speak(DEFAULT_VOICES[0], "Yes.")
    scores = [
        render(yes, Recipe(voice="v", noise="cafe", snr_db=snr), Recordings(NOISES.loop("cafe", 0))).stoi
        for snr in (30, 0, -15)
    ]
    assert scores[0] > 0.95 > scores[1] > 0.7 > scores[2] > 0


@pytest.mark.slow
def test_the_local_snr_sees_a_burst_that_stoi_misses(speech):
    clean = render(speech, Recipe(voice="v")).stems.speech
    burst = np.zeros_like(clean.samples)
    burst[8000:10_000] = 0.4 * np.random.default_rng(0).standard_normal(2000)
    assert Stoi(clean).score(Sound(clean.samples + burst, clean.rate)) > 0.7
    assert worst_local_snr_db(clean, burst) < -12


@pytest.mark.parametrize(
    ("suffix", "rate", "channels"), [("wav", 44_100, 2), ("flac", 8000, 1), ("mp3", 48_000, 2), ("ogg", 22_050, 3)]
)
def test_recordings_are_read_at_any_rate_and_channel_count(tmp_path, suffix, rate, channels):
    soundfile.write(tmp_path / f"a.{suffix}", np.tile(tone(440, 1, rate)[:, None], channels), rate)
    sound = read_sound(tmp_path / f"a.{suffix}").resampled(RATE)
    hertz, power = welch(sound.samples, RATE, nperseg=4096)
    assert sound.seconds == pytest.approx(1, abs=0.08)
    assert hertz[power.argmax()] == pytest.approx(440, abs=5)


def test_a_folder_of_noise_gives_each_of_its_files_by_seed(tmp_path):
    for number in (1, 2, 3):
        soundfile.write(tmp_path / f"{number}.wav", tone(500, number), RATE)
    (tmp_path / "._1.wav").write_text("not audio")
    library = NoiseLibrary()
    library.check(str(tmp_path))
    assert len({len(library.loop(str(tmp_path), seed)) for seed in range(30)}) == 3


def test_unusable_noise_is_named(tmp_path):
    soundfile.write(tmp_path / "quiet.wav", np.zeros(RATE), RATE)
    (tmp_path / "text.wav").write_text("hello")
    (tmp_path / "empty").mkdir()
    problems = {"caffe": 'Did you mean "cafe"', tmp_path / "quiet.wav": "silent", tmp_path / "text.wav": "not audio"}
    for name, message in {**problems, tmp_path / "empty": "holds no audio"}.items():
        with pytest.raises(BadlineError, match=message):
            NoiseLibrary().check(str(name))


def test_every_bundled_recording_is_credited_and_small():
    credits = (RECORDINGS / "credits.csv").read_text()
    files = [path for path in RECORDINGS.iterdir() if path.suffix in (".ogg", ".flac")]
    assert all(f",{path.name}," in credits and soundfile.info(path).duration <= 60 for path in files)
    assert 0 < sum(path.stat().st_size for path in files) < 5e6
