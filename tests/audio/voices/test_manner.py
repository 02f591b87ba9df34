# ruff: noqa: RUF001
import json
import re
from itertools import combinations, pairwise
from string import ascii_uppercase
from types import SimpleNamespace

import jiwer
import numpy as np
import pytest
from badline.audio.effects import ACCENTS
from badline.audio.recipe import Recipe
from badline.audio.recognisers import open_recogniser
from badline.audio.support.cache import cache_folder
from badline.audio.support.errors import BadlineError
from badline.audio.voices import DEFAULT_VOICES, Voices, applies_to
from badline.audio.voices.hesitation import split_in_number, with_fillers, with_restart
from badline.audio.voices.pronunciation import Pronunciation
from badline.audio.voices.spoken import spoken_form
from badline.audio.voices.system import SystemVoice
from badline.fitness.text.values import contains_phrase
from badline.fitness.text.wer import word_error_rate

VOICE = DEFAULT_VOICES[1]
SENTENCE = "Could you help me with the last statement, and tell me what I have been spending?"
ACCOUNT = "My account number is 47190358."


@pytest.fixture(scope="module")
def voices():
    return Voices()


@pytest.fixture(scope="module")
def whisper():
    return open_recogniser("whisper:base")


def speak(voices, text, **manner):
    return voices.speak(VOICE, text, Recipe(voice=VOICE, **manner))


def phonemes(voices, text, accent=None, mumble=0.0):
    return " ".join(voices.open(VOICE).phonemes(text, Pronunciation(accent, mumble)))


def stand_in(folder, **changes):
    """The files of a Piper voice with three speakers. Its model is empty."""
    from piper.phoneme_ids import DEFAULT_PHONEME_ID_MAP

    config = {
        "num_symbols": 256,
        "num_speakers": 3,
        "speaker_id_map": {"ann": 0, "bob": 1, "0": 2},
        "audio": {"sample_rate": 16_000},
        "espeak": {"voice": "en-us"},
        "phoneme_id_map": DEFAULT_PHONEME_ID_MAP,
    }
    (folder / "voice.onnx").write_bytes(b"")
    (folder / "voice.onnx.json").write_text(json.dumps(config | changes))
    return f"piper:{folder / 'voice.onnx'}"


@pytest.fixture
def no_model(monkeypatch, tmp_path):
    """Speech lasts 0.1 s for speaker 0, 0.2 s for speaker 1, and so on."""
    session = SimpleNamespace(run=lambda _, inputs: [np.full(1600 * (inputs["sid"][0] + 1), 0.5, np.float32)])
    monkeypatch.setattr("onnxruntime.InferenceSession", lambda *_, **__: session)
    monkeypatch.setenv("BADLINE_CACHE", str(tmp_path / "cache"))


def test_the_cache_key_holds_only_what_changes_the_sound(no_model, tmp_path):
    name, voices = stand_in(tmp_path), Voices()
    for manner in (None, Recipe(voice=name, seed=5, tempo=1.2, restart_words=2, number_pause_ms=400)):
        voices.speak(name, "Yes.", manner)
    assert len(list(cache_folder("entries/speech").iterdir())) == 1
    manners = [{"accent": "french"}, {"accent": "german"}, {"mumble": 0.25}, {"mumble": 0.5}, {"fillers": 1}]
    manners += [{"restart_words": 1}, {"number_pause_ms": 400}, {"number_pause_ms": 800}]
    for seed in range(2):
        for manner in manners:
            voices.speak(name, ACCOUNT, Recipe(voice=name, seed=seed, **manner))
    assert len(list(cache_folder("entries/speech").iterdir())) == 1 + len(manners)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("accent", "text", "feature"),
    [
        ("french", "help", "^ˈɛlp"),
        ("french", "statement", "mˈənt"),
        ("german", "wide", "^vˈaɪt"),
        ("indian", "these", "^d"),
        ("indian", "visa", "^w"),
        ("japanese", "look", "^ɹˈʊkʊ"),
        ("scottish", "about", "uːʔ"),
        ("spanish", "state", "^ɛst"),
    ],
)
def test_an_accent_has_its_features(voices, accent, text, feature):
    assert re.search(feature, phonemes(voices, text, accent))
    assert not re.search(feature, phonemes(voices, text))


@pytest.mark.slow
def test_accents_differ_from_each_other(voices):
    said = [phonemes(voices, SENTENCE, accent) for accent in (None, *ACCENTS)]
    assert min(jiwer.cer(*pair) for pair in combinations(said, 2)) > 0.03


@pytest.mark.slow
@pytest.mark.parametrize("accent", [None, *ACCENTS])
def test_key_words_stay_distinct(voices, accent):
    numbers = [spoken_form(f"${number}").split()[0] for number in (*range(20), *range(20, 100, 10))]
    for group in (numbers, ascii_uppercase, ["yes", "no", "not", "can", "can't", "is", "isn't", "lock", "unlock"]):
        # A stress mark or a length mark alone is too little to tell two words apart.
        said = [re.sub("[ˈˌː]", "", phonemes(voices, word, accent, 1.0)) for word in group]
        assert len(set(said)) == len(group), said


@pytest.mark.slow
def test_key_words_are_found_among_words_that_espeak_joins(voices):
    text = "I do not want a lot of the money, I can't send thirteen or thirty to Patrick, P, A, T, at last"
    plain, mumbled = phonemes(voices, text).split(), phonemes(voices, text, mumble=1.0).split()
    kept = " ".join(word for word, other in zip(plain, mumbled, strict=True) if word == other)
    assert re.search("nˌ[ɒɑ].* k.*nt θ.*iːn .*θ.*i .*pˈ.*k, pˈiː, ˈeɪ, tˈiː,", kept), kept
    assert not re.search("w.*nt m|sˈɛnd|st", kept)


@pytest.mark.slow
def test_mumbling_is_graded(voices):
    levels = (0, 0.25, 0.5, 0.75, 1)
    plain = phonemes(voices, SENTENCE)
    changes = [jiwer.cer(plain, phonemes(voices, SENTENCE, mumble=level)) for level in levels]
    assert all(less < more for less, more in pairwise(changes)), changes


@pytest.mark.slow
def test_mumbling_dulls_the_sound(voices):
    def treble_db(level):
        sound = speak(voices, "Sixty six.", mumble=level)
        power = np.abs(np.fft.rfft(sound.samples)) ** 2
        hertz = np.fft.rfftfreq(len(sound.samples), 1 / sound.rate)
        return 10 * np.log10(power[hertz > 3000].sum() / power[hertz < 700].sum())

    assert treble_db(0) - treble_db(0.75) == pytest.approx(6.75, abs=1)


@pytest.mark.slow
@pytest.mark.parametrize("accent", ACCENTS)
def test_the_most_that_is_fair_can_still_be_followed(voices, whisper, accent):
    text = "I do not want a new card, I would like to pay thirteen dollars on my bill."
    sound = speak(voices, text, accent=accent, mumble=0.75)
    assert not np.array_equal(sound.samples, speak(voices, text, mumble=0.75).samples)
    heard = whisper.transcribe(sound)
    assert contains_phrase(heard, "$13") and contains_phrase(heard, "not"), heard
    assert word_error_rate(text, heard) < 0.4, heard


@pytest.mark.parametrize("count", range(1, 11))
def test_fillers_are_counted_and_stay_out_of_values(count):
    values = ["one hundred and five dollars", "Winnie the Pooh", "D, I, A, Z", "four seven one, nine zero three"]
    spoken = "Send {} to my friend {} and spell it {} for the account {}.".format(*values)
    filled = with_fillers(spoken, count)
    assert len(re.findall(r"\bu[mh],", filled)) == count
    assert all(value in filled for value in values)
    assert re.sub(r"\bu[mh], |,", "", filled) == spoken.replace(",", "")
    assert "uh, uh" not in with_fillers("Yes.", count)


@pytest.mark.parametrize(
    ("spoken", "count", "expected"),
    [
        ("I want to pay.", 2, "I want, I want to pay."),
        ("Send fifty dollars.", 3, "Send, Send fifty dollars."),
        ("I do not agree.", 2, "I, I do not agree."),
        ("No, that isn't right.", 2, "No, that, that isn't right."),
        ("Don't do it.", 1, "Don't do it."),
        ("four seven one, nine zero three.", 2, "four seven one, nine zero three."),
        ("A, B, C", 1, "A, B, C"),
        ("Maria Lopez.", 1, "Maria Lopez."),
        ("", 1, ""),
    ],
)
def test_a_false_start_repeats_no_key_word(spoken, count, expected):
    assert with_restart(spoken, count) == expected
    assert applies_to("restart", spoken) == (expected != spoken)


@pytest.mark.slow
@pytest.mark.parametrize("manner", [{"fillers": 2}, {"restart_words": 2}])
def test_hesitations_take_time(voices, manner):
    assert speak(voices, ACCOUNT, **manner).seconds > speak(voices, ACCOUNT).seconds + 0.3


@pytest.mark.slow
def test_a_pause_of_the_length_asked_falls_inside_the_number(voices, whisper):
    sound = speak(voices, ACCOUNT, number_pause_ms=800)
    audible = np.flatnonzero(np.abs(sound.samples) > 0.002)
    assert np.diff(audible).max() / sound.rate == pytest.approx(0.8, abs=0.01)
    assert split_in_number(spoken_form(ACCOUNT))[1] == "zero three five eight."
    assert re.sub(r"\D", "", whisper.transcribe(sound)) == "47190358"


def test_only_a_digit_string_takes_a_pause():
    assert applies_to("number pause", ACCOUNT)
    assert not applies_to("number pause", "Send $125.50 to savings.")
    assert applies_to("tempo", "Yes.")


def test_the_system_voice_hesitates_but_has_no_accent(monkeypatch, tmp_path):
    import soundfile

    def record(_, text, path):
        said.append(text)
        soundfile.write(path, np.full(1600, 0.5), 16_000)
        return "stand-in"

    said, voices = [], Voices()
    monkeypatch.setenv("BADLINE_CACHE", str(tmp_path))
    monkeypatch.setattr(SystemVoice, "_speak", record)
    voices.speak("pyttsx3", "Yes.", Recipe(voice="pyttsx3", fillers=1))
    assert said[-1] == "um, Yes."
    with pytest.raises(BadlineError, match=r"--mumble 0\.5: .* pyttsx3 .* English Piper voice"):
        voices.speak("pyttsx3", "Yes.", Recipe(voice="pyttsx3", mumble=0.5))


def test_an_impossible_accent_is_explained(no_model, tmp_path):
    name = stand_in(tmp_path, espeak={"voice": "de"})
    with pytest.raises(BadlineError, match=r"--accent french: .*voice\.onnx .* English Piper voice"):
        Voices().speak(name, "Ja.", Recipe(voice=name, accent="french"))
    with pytest.raises(BadlineError, match='Did you mean "french"'):
        Voices().speak(name, "Ja.", Recipe(voice=name, accent="frensh"))


def test_a_speaker_is_chosen_by_name_or_number(no_model, tmp_path):
    name, voices = stand_in(tmp_path), Voices()
    seconds = [voices.speak(name + speaker, "Yes.").seconds for speaker in ("", "#ann", "#bob", "#1", "#2", "#0")]
    assert seconds == pytest.approx([0.1, 0.1, 0.2, 0.2, 0.3, 0.3])


@pytest.mark.parametrize("speaker", ["eve", "3", "-1", ""])
def test_an_unknown_speaker_gets_the_list(tmp_path, speaker):
    with pytest.raises(BadlineError, match="from 0 to 2, or one of: ann, bob"):
        Voices().open(f"{stand_in(tmp_path)}#{speaker}")


@pytest.mark.slow
def test_a_voice_with_one_speaker_says_so(voices):
    with pytest.raises(BadlineError, match="only one speaker"):
        voices.open(f"{VOICE}#bob")
