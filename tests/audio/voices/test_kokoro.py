# ruff: noqa: RUF001
import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from badline.audio.effects import ACCENTS
from badline.audio.recipe import Recipe
from badline.audio.recognisers import open_recogniser
from badline.audio.render import render
from badline.audio.support.downloads import model_file
from badline.audio.support.errors import BadlineError
from badline.audio.support.memo import Memo
from badline.audio.voices import DEFAULT_VOICES, Voices, kokoro
from badline.audio.voices.kokoro import FOLDER_VARIABLE, LANGUAGES, NAMES, REPOSITORY, KokoroVoice
from badline.audio.voices.kokoro_phonemes import MOST_PHONEMES, kokoro_phonemes, pieces
from badline.audio.voices.pronunciation import Pronunciation
from badline.corpora.kept import located_recipe, portable_recipe
from badline.harness.jobs.search_space import prepare

SENTENCE = "Could you help me with the last statement, and tell me what I have been spending?"
STYLES = np.full(kokoro.STYLES_SHAPE, 0.1, "<f4").tobytes()


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """A hub whose model says a tenth of a second of tone, between seconds of silence."""
    hub = SimpleNamespace(has_voices=True, fetched=[], loads=0, said=[])
    (tmp_path / "voice").write_bytes(STYLES)
    vocabulary = {chr(code): code for code in range(1, 0x2000)}
    (tmp_path / "other").write_text(json.dumps({"model": {"vocab": vocabulary}}))

    def fetch(_, name):
        hub.fetched.append(name)
        if name.startswith("voices/") and not hub.has_voices:
            raise BadlineError("Could not download")
        return tmp_path / ("voice" if name.startswith("voices/") else "other")

    def run(_, inputs):
        hub.said.append("".join(map(chr, inputs["input_ids"][0, 1:-1])).removesuffix(kokoro.FOLLOWER))
        return [
            np.pad(np.full(kokoro.RATE // 10, 0.5, np.float32), kokoro.RATE)[None],
            np.full(inputs["input_ids"].shape, 99),
        ]

    def load(_):
        hub.loads += 1
        return SimpleNamespace(run=run)

    monkeypatch.setattr(kokoro, "model_file", fetch)
    monkeypatch.setattr(kokoro, "repeatable_session", load)
    monkeypatch.setenv("BADLINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv(FOLDER_VARIABLE, raising=False)
    return hub


def test_voices_share_one_model_which_cached_speech_never_loads(hub, monkeypatch):
    for _ in range(2):
        for name in ("kokoro:af_heart", "kokoro:bm_george"):
            Voices().speak(name, "Hello")
        monkeypatch.setattr(kokoro, "_loaded", Memo())
    assert (hub.loads, hub.said) == (1, ["həlˈO.", "həlˈQ."])


def test_the_language_is_known_without_the_model(hub):
    assert [KokoroVoice(name).language for name in ("af_heart", "bf_emma", "ef_dora")] == ["en", "en", "es"]
    assert not hub.loads


def test_the_silence_around_speech_is_cut(hub):
    assert len(KokoroVoice("af_heart").synthesise("Hello").samples) / kokoro.RATE == pytest.approx(0.3, abs=0.001)


@pytest.mark.parametrize("text", ["", " ", "?!", "..."])
def test_no_words_are_silence(hub, text):
    assert not KokoroVoice("af_heart").synthesise(text).samples.any()


@pytest.mark.parametrize("ending", [".", ",", ""])
def test_a_long_text_is_said_whole(hub, ending):
    KokoroVoice("af_heart").synthesise(f"Please send my card to the new address{ending} " * 30)
    assert sum(piece.count("kˈɑɹd") for piece in hub.said) == 30
    assert sum(map(len, hub.said)) > 510 > max(map(len, hub.said))
    assert all(piece.endswith(ending) for piece in hub.said[:-1])


def test_a_word_longer_than_a_piece_is_split():
    assert list(map(len, pieces("a" * (MOST_PHONEMES + 1)))) == [MOST_PHONEMES, 1]


def test_a_missing_voice_file_is_reported_before_the_model_is_downloaded(hub):
    hub.has_voices = False
    with pytest.raises(BadlineError, match=f"could not download voices/af_heart.bin .* set {FOLDER_VARIABLE}"):
        KokoroVoice("af_heart")
    assert hub.fetched == ["voices/af_heart.bin"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("af_hart", 'Did you mean "af_heart"'),
        ("AF_HEART", 'Did you mean "af_heart"'),
        ("", "Choose from: af_alloy"),
        ("jf_alpha", "speaks Japanese"),
        ("af_gone.bin", "cannot read af_gone.bin"),
    ],
)
def test_a_wrong_name_is_refused_without_the_network(hub, name, message):
    with pytest.raises(BadlineError, match=message):
        KokoroVoice(name)
    assert not hub.fetched


def test_voices_come_from_a_folder_or_a_path(hub, monkeypatch, tmp_path):
    for name in ("ef_mine", "mine"):
        (tmp_path / f"{name}.bin").write_bytes(STYLES)
    by_path = KokoroVoice(str(tmp_path / "ef_mine.bin"))
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    assert (KokoroVoice("ef_mine").fingerprint, by_path.language) == (by_path.fingerprint, "es")
    for name, message in (("af_heart", "no af_heart.bin in"), ("ef_min", 'mean "ef_mine"'), ("mine", "first letter")):
        with pytest.raises(BadlineError, match=message):
            KokoroVoice(name)
    (tmp_path / "ef_mine.bin").write_bytes(STYLES[4:] + bytes(4))
    assert KokoroVoice("ef_mine").fingerprint != by_path.fingerprint
    assert not any(name.startswith("voices/") for name in hub.fetched)


@pytest.mark.parametrize(
    "content",
    [b"", b"<html>", STYLES[:-1024], STYLES + b"\n", bytes(len(STYLES)), np.random.default_rng(0).bytes(len(STYLES))],
    ids=["empty", "page", "short", "long", "zeros", "random"],
)
def test_a_damaged_voice_file_is_refused(hub, tmp_path, content):
    (tmp_path / "af_mine.bin").write_bytes(content)
    with pytest.raises(BadlineError, match=r"af_mine\.bin: this is not a Kokoro voice"):
        KokoroVoice(str(tmp_path / "af_mine.bin"))
    assert not hub.fetched


@pytest.mark.parametrize(
    ("voice", "text", "phonemes"),
    [
        ("en-us", "my choice", "mI ʧˈYs."),
        ("en-us", "a little water", "ɐ lˈɪTᵊl wˈɔTəɹ."),
        ("en-us", "now... judge", "nˈW, ʤˈʌʤ."),
        ("en-us", "Mm-hm", "mhˈm."),
        ("en", "square", "skwˈɛː."),
        ("es", "Hola ¿seis?", "ˈola, sˈAs?"),
    ],
)
def test_phonemes_are_written_as_kokoro_learnt_them(voice, text, phonemes):
    assert kokoro_phonemes(text, voice) == phonemes


@pytest.mark.parametrize("name", ["af_heart", "bm_george"])
def test_each_accent_and_mumbling_changes_what_the_model_is_given(hub, name):
    for manner in ({}, {"mumble": 0.5}, *({"accent": accent} for accent in ACCENTS)):
        Voices().speak(f"kokoro:{name}", SENTENCE, Recipe(voice=f"kokoro:{name}", **manner))
    assert len(set(hub.said)) == 2 + len(ACCENTS)


def test_mumbling_spares_key_words(hub):
    for mumble in (0, 1):
        KokoroVoice("af_heart").synthesise("Not fifteen", Pronunciation(mumble=mumble))
    assert hub.said[0] == hub.said[1]


def test_a_spanish_voice_refuses_an_accent(hub):
    with pytest.raises(BadlineError, match=r"--accent french: .* kokoro:ef_dora does not take"):
        KokoroVoice("ef_dora").synthesise("Hola", Pronunciation("french"))


def test_evolve_tries_accents_and_mumbling(hub, tmp_path):
    (tmp_path / "suite.csv").write_text("text,reply_contains\nCheck my balance,balance\n")
    (case,) = prepare({"suite": tmp_path / "suite.csv", "voice": "kokoro:af_heart"}).space.cases.values()
    assert {"accent", "mumble"} <= set(case.effects)


@pytest.mark.slow
def test_languages_do_not_mix_among_threads():
    text = "Hotel 12, taxi 7. " * 20
    jobs = [partial(kokoro_phonemes, text, voice) for _, voice in LANGUAGES.values()]
    jobs.append(partial(Voices().open(DEFAULT_VOICES[1]).phonemes, text, Pronunciation()))
    alone = [job() for job in jobs]
    assert len(set(map(str, alone))) == len(jobs)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda job: job(), jobs * 15)) == alone * 15


@pytest.mark.slow
def test_the_model_knows_every_phoneme_of_english_in_any_accent_and_of_spanish():
    known = set(json.loads(model_file(REPOSITORY, "tokenizer.json").read_bytes())["model"]["vocab"])
    english = f"{SENTENCE} The button on Bach's beige jacket, a rare croissant, thirty young boys hear Llanelli."
    said = kokoro_phonemes("¿Año, lluvia, jamón, cielo, perro, agua, hoy, ocho, yo, cinco, enfermo?", "es")
    for accent in (None, *ACCENTS):
        said += "".join(kokoro_phonemes(english, voice, Pronunciation(accent, 0.3)) for voice in ("en-us", "en"))
    assert set(said) <= known


@pytest.mark.slow
def test_every_listed_voice_opens(kokoro_voices):
    assert set(NAMES) == {file.stem for file in kokoro_voices.glob("[!jz][fm]_*.bin")}
    assert len({KokoroVoice(name).fingerprint for name in NAMES}) == len(NAMES)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "accent", "text"),
    [
        ("af_heart", None, "I want to pay my bill"),
        ("bm_george", "indian", "Please cancel the order"),
        ("ef_dora", None, "Quiero pagar la factura"),
    ],
)
def test_whisper_hears_the_words(kokoro_voices, name, accent, text):
    voice = KokoroVoice(name)
    whisper = open_recogniser("whisper:base", language=voice.language)
    assert text.lower() in whisper.transcribe(voice.synthesise(text, Pronunciation(accent))).lower()


@pytest.mark.slow
def test_speech_is_repeatable_among_threads(kokoro_voices):
    def say(name):
        return KokoroVoice(name).synthesise("No").samples.tobytes()

    with ThreadPoolExecutor(3) as pool:
        first, other, again = pool.map(say, ("af_heart", "am_adam", "af_heart"))
    assert first == again != other


def test_a_kept_clip_finds_a_voice_file_in_its_own_folder(tmp_path):
    kept = SimpleNamespace(recipe=portable_recipe(Recipe(voice="kokoro:/home/ann/af_mine.bin")), recordings={})
    (tmp_path / "af_mine.bin").touch()
    assert located_recipe(kept, tmp_path).voice == f"kokoro:{tmp_path / 'af_mine.bin'}"


@pytest.mark.slow
@pytest.mark.parametrize(("voice", "word"), [("bm_george", "help"), ("af_river", "stop"), ("am_onyx", "yes")])
def test_a_word_that_is_said_alone_gains_no_vowel_and_loses_the_words_that_follow_it(kokoro_voices, voice, word):
    said = Voices().speak(f"kokoro:{voice}", word)
    assert said.seconds < 1
    clip = render(said, Recipe(voice=voice)).clip
    assert open_recogniser("whisper:base").transcribe(clip).lower().strip(".!? ") == word
