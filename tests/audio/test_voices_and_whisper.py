import numpy as np
import pytest
from badline.audio.recognisers import at_full_window, open_recogniser
from badline.audio.recognisers.fast_whisper import _Decode, _text_of
from badline.audio.recognisers.whisper_input import log_mel
from badline.audio.recognisers.whisper_weights import converted_folder, published_folder
from badline.audio.sound import Sound
from badline.audio.support.errors import BadlineError
from badline.audio.voices import DEFAULT_VOICES, Voices
from badline.fitness.text.values import contains_phrase
from badline.fitness.text.wer import word_error_rate

pytestmark = pytest.mark.slow

VOICE = DEFAULT_VOICES[0]


@pytest.fixture(scope="module")
def voices():
    return Voices()


@pytest.fixture(scope="module", params=["whisper:base@15", "whisper:base@fit"])
def whisper(request):
    return open_recogniser(request.param)


@pytest.mark.parametrize("voice", DEFAULT_VOICES)
def test_whisper_understands_each_default_voice(voices, whisper, voice):
    assert contains_phrase(whisper.transcribe(voices.speak(voice, "The last four digits are 4821.")), "4821")


def test_piper_repeats_itself_exactly(voices):
    first, second = (voices.open(VOICE).synthesise("Good morning.").samples for _ in range(2))
    assert np.array_equal(first, second)


@pytest.mark.parametrize("gap_seconds", [5, 19])
def test_audio_longer_than_the_window_is_transcribed_whole(voices, whisper, gap_seconds):
    gap = np.zeros(gap_seconds * 16_000, np.float32)
    texts = [
        "I would like to check my balance.",
        "Then I need to order some new checks.",
        "And please close my savings account.",
    ]
    spoken = [voices.speak(VOICE, text).samples for text in texts]
    heard = whisper.transcribe(Sound(np.concatenate([spoken[0], gap, spoken[1], gap, spoken[2]]), 16_000))
    assert word_error_rate(" ".join(texts), heard) < 0.15, heard


@pytest.mark.parametrize("folder", [published_folder, converted_folder])
def test_a_model_loads_from_a_local_folder(voices, folder):
    recogniser = open_recogniser(f"{folder('base')}@12")
    assert recogniser.name.endswith("@12")
    assert contains_phrase(recogniser.transcribe(voices.speak(VOICE, "I lost my card.")), "lost my card")


@pytest.mark.parametrize(
    ("seconds", "decodes", "windows"),
    [
        (2.5, [("Stop it. Stop.", False, -0.9)], [5]),
        (2.5, [("Stop it. stop it", False, -0.1), ("Stop it.", False, -0.1)], [5, 15]),
        (2.5, [("Go.", False, -1.1), ("No.", False, -1.5)], [5, 15]),
        (2.5, [("No no", True, -0.1), ("No no", True, -0.1), ("No.", False, -0.1)], [5, 15, 30]),
        (13, [("No.", False, -0.1)], [15]),
        (13.1, [("No.", False, -0.1)], [30]),
    ],
)
def test_a_fitted_window_gives_way_when_its_decode_looks_wrong(seconds, decodes, windows):
    recogniser, tried = open_recogniser("whisper:base@fit"), []
    assert (recogniser.name, at_full_window(recogniser).name) == ("whisper:base@fit", "whisper:base@30")

    def decode(samples, window_seconds, padded=False):
        tried.append(window_seconds)
        return _Decode(*decodes[len(tried) - 1])

    recogniser._decode = decode
    assert recogniser.transcribe(Sound(np.zeros(round(seconds * 16_000), np.float32), 16_000)) == decodes[-1][0]
    assert tried == windows


def test_the_spectrogram_is_whispers_own(voices, need):
    import importlib.util

    need(importlib.util.find_spec("whisper"), 'needs the openai-whisper extra: pip install ".[openai-whisper]"')
    import whisper

    samples = voices.speak(VOICE, "I lost my card.").samples
    theirs = whisper.log_mel_spectrogram(whisper.pad_or_trim(samples)).numpy()
    assert np.abs(log_mel(samples, 30, 80) - theirs).max() < 1e-3


def test_tokens_become_text_beyond_ascii():
    assert _text_of(["ĠCaf", "Ã©", "ĠâĤ", "¬", "5", "<|endoftext|>"]) == "Café €5"


@pytest.mark.parametrize(
    ("spec", "language", "message"),
    [
        ("whisper:bsae", "en", '"base"'),
        ("vosk", "en", "no recogniser"),
        ("whisper:base@90", "en", "5 to 30"),
        ("whisper", "xx", "xx"),
    ],
)
def test_a_bad_recogniser_is_explained(spec, language, message):
    with pytest.raises(BadlineError, match=message):
        open_recogniser(spec, language=language)


@pytest.mark.parametrize("name", ["john", "piper:john", "piper:missing.onnx"])
def test_a_bad_voice_is_explained(voices, name):
    with pytest.raises(BadlineError, match="--voice"):
        voices.open(name)
