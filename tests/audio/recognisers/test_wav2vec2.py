import numpy as np
import pytest
from badline.audio.recognisers import check_recogniser, in_language, open_recogniser
from badline.audio.recognisers.wav2vec2 import FILES, with_figures
from badline.audio.sound import Sound
from badline.audio.support.errors import BadlineError
from badline.audio.voices import Voices
from badline.fitness.text.wer import word_error_rate


@pytest.mark.parametrize(
    ("spelled", "written"),
    [
        ("my account is four seven one one two", "my account is 47112"),
        ("send fifty dollars and five cents to one of them", "send $50.05 to one of them"),
        ("a twelve ounce latte", "a 12 ounce latte"),
        ("on friday the third of may", "on friday may 3"),
        ("at six forty five p m", "at 6:45 pm"),
        ("at half past six", "at 6:30"),
        ("the twenty first", "the 21st"),
        ("may i wait a second at noon", "may i wait a second at noon"),
    ],
)
def test_numbers_are_written_in_figures_and_cost_no_word_errors(spelled, written):
    assert with_figures(spelled) == written
    assert word_error_rate(spelled, written) == 0


def test_another_language_is_refused_before_any_download():
    with pytest.raises(BadlineError, match='only English, and not "es"'):
        open_recogniser("wav2vec2:no/such-model", language="es")


def test_a_wrong_model_is_named(tmp_path):
    with pytest.raises(BadlineError, match='no wav2vec2 model called "large"'):
        check_recogniser("wav2vec2:large")
    with pytest.raises(BadlineError, match=r"lacks config\.json"):
        check_recogniser(f"wav2vec2:{tmp_path}")
    for file in FILES:
        (tmp_path / file).write_text('{"do_normalize": true, "feat_extract_norm": "layer"}')
    with pytest.raises(BadlineError, match=r"cannot be loaded \(its feat_extract_norm is layer\)"):
        open_recogniser(f"wav2vec2:{tmp_path}")


@pytest.mark.slow
def test_it_hears_real_speech_and_nothing_in_silence():
    recogniser = open_recogniser("wav2vec2")
    speech = Voices().speak("piper:en_US-kristin-medium", "Please send twenty five dollars to my brother.")
    assert recogniser.transcribe(speech) == "please send $25 to my brother"
    assert [recogniser.transcribe(Sound(np.zeros(size, np.float32), 8000)) for size in (0, 10, 8000)] == [""] * 3
    with pytest.raises(BadlineError, match='not "es"'):
        in_language(recogniser, "es")
