import shutil
import subprocess

import pytest
from badline.audio.recognisers import at_full_window, fast_whisper, in_language, open_recogniser
from badline.audio.sound import Sound, read_sound
from badline.audio.support import cache
from badline.audio.support.errors import BadlineError

pytestmark = pytest.mark.slow

TAMIL = "வணக்கம், என் கணக்கில் எவ்வளவு பணம் இருக்கிறது என்று சொல்லுங்கள்."


@pytest.fixture
def tamil(need, tmp_path) -> Sound:
    need(shutil.which("espeak-ng"), "espeak-ng is not installed")
    subprocess.run(["espeak-ng", "-v", "ta", "-w", tmp_path / "said.wav", TAMIL], check=True)
    return read_sound(tmp_path / "said.wav")


def is_tamil(text):
    return any("\u0b80" <= letter <= "\u0bff" for letter in text)


def test_one_model_hears_each_language_and_caches_them_apart(tamil, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "ENTRIES_FOLDER", tmp_path / "cached")
    loads, load = [], fast_whisper.converted_folder
    monkeypatch.setattr(fast_whisper, "converted_folder", lambda name: loads.append(name) or load(name))
    english = open_recogniser("whisper:base", recurring=True)
    other = in_language(english, "ta")

    assert not is_tamil(english.transcribe(tamil))
    heard = other.transcribe(tamil)
    assert is_tamil(heard)
    assert heard.rstrip(".").endswith(TAMIL[-5:-1]), "the last word is not cut off"
    assert (english.name, other.name, at_full_window(other)) == ("whisper:base@fit", "whisper:base@30", None)
    assert in_language(english, "en") is english
    assert loads == ["base"]
    with pytest.raises(BadlineError, match='no language "xx"'):
        in_language(english, "xx")


def test_speech_that_overfills_the_decoder_is_heard_in_halves(tamil, monkeypatch):
    monkeypatch.setattr(fast_whisper, "MOST_TOKENS", 40)
    heard = open_recogniser("whisper:base@10", language="ta").transcribe(tamil)
    assert "ங்க" in heard[-10:]
