import json
import sys

import pytest
from badline.audio.support.errors import BadlineError
from badline.audio.voices.piper import PiperVoice


@pytest.fixture
def voice_with(monkeypatch, tmp_path):
    """A voice whose model is never reached."""
    monkeypatch.setattr("onnxruntime.InferenceSession", lambda *_, **__: None)
    monkeypatch.setenv("BADLINE_CACHE", str(tmp_path / "cache"))

    def make(espeak_voice, **changes):
        config = {"num_symbols": 1, "num_speakers": 1, "audio": {"sample_rate": 16_000}, "phoneme_id_map": {}}
        (tmp_path / "voice.onnx").write_bytes(b"")
        (tmp_path / "voice.onnx.json").write_text(json.dumps(config | {"espeak": {"voice": espeak_voice}} | changes))
        return PiperVoice(str(tmp_path / "voice.onnx"))

    return make


@pytest.mark.parametrize(
    ("espeak_voice", "stated", "language"),
    [("en-us", None, "en"), ("es-419", None, "es"), ("cmn", None, "zh"), ("nb", {"code": "no_NO"}, "no")],
)
def test_a_voice_knows_its_language(voice_with, espeak_voice, stated, language):
    assert voice_with(espeak_voice, language=stated).language == language


@pytest.mark.parametrize(
    ("phoneme_type", "extra", "module"),
    [("pinyin", "zh", "unicode_rbnf"), ("japanese", "ja", "pyopenjtalk"), ("thai", "th", "tltk")],
)
def test_a_missing_phonemiser_names_its_extra(voice_with, monkeypatch, phoneme_type, extra, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(BadlineError, match=rf'cannot speak .*{module}.* "piper-tts\[{extra}\]"'):
        voice_with(extra, phoneme_type=phoneme_type).synthesise("1")


@pytest.mark.parametrize(("espeak_voice", "phoneme_type"), [("xx-unknown", "espeak"), ("en-us", "newer")])
def test_phonemes_that_piper_cannot_make_are_a_clear_error(voice_with, espeak_voice, phoneme_type):
    with pytest.raises(BadlineError, match=r"voice\.onnx cannot speak .* Choose another voice"):
        voice_with(espeak_voice, phoneme_type=phoneme_type).synthesise("Hello")
