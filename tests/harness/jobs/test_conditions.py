"""Conditions from flags, files and keywords, and how scenes and rewordings travel through a job."""

import inspect
import json
from pathlib import Path

import numpy as np
import pytest
from badline import harness
from badline.audio.effects import KNOBS
from badline.audio.sound import WORKING_RATE, Sound
from badline.audio.voices import Voices
from badline.corpora.kept import kept_files, read_kept
from badline.corpora.rewording import reworded
from badline.harness import BadlineError, generate, keep, run
from badline.harness.calls.clip_renderer import ClipRenderer
from badline.harness.calls.plan import make_plan
from badline.harness.cli import app
from badline.harness.config.settings import load_settings
from typer.main import get_command
from typer.testing import CliRunner

PROMPT = "I want to pay my bill."
AGENT = "audio:bot.py:reply"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BADLINE_CACHE_MB", "0")  # A cached clip is not spoken again.
    Path("suite.csv").write_text(f"id,text,intent\npay,{PROMPT},pay\n")
    Path("bot.py").write_text("def reply(samples, rate):\n    return {'intent': 'transfer'}\n")


@pytest.fixture
def spoken(monkeypatch):
    """The texts that a stand-in for the synthesiser was asked for. Each text has its own sound."""
    texts = []

    def speak(self, name, text, manner=None, locale=None):
        texts.append(text)
        hiss = np.random.default_rng(list(text.encode())).standard_normal(24_000)
        return Sound((0.1 * hiss * np.sin(np.arange(24_000) / 900) ** 2).astype(np.float32), WORKING_RATE)

    monkeypatch.setattr(Voices, "speak", speak)
    monkeypatch.setattr(ClipRenderer, "open_voices", lambda self, recipes: [])
    return texts


def calls(finished):
    return [result for result in finished.results if not result.control]


def test_every_knob_is_a_flag_and_a_keyword():
    for name in ("generate", "run"):
        assert KNOBS.keys() <= inspect.signature(getattr(harness, name)).parameters.keys()
        flags = {flag for parameter in get_command(app).commands[name].params for flag in parameter.opts}
        assert {f"--{option.replace('_', '-')}" for option in KNOBS} <= flags


def test_flags_are_crossed_and_a_repeated_flag_adds_to_its_list():
    arguments = ["--snr", "10", "--cut-off", "off,60", "--cut-off", "120", "--tempo", "1,1.2", "--dry-run"]
    assert "6 calls from 1 case" in CliRunner().invoke(app, ["generate", "suite.csv", *arguments]).output


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"burst_at": 0.2}, "--burst-at: this does nothing without burst. Add --burst dog"),
        ({"loss_run": 2, "scene": "home"}, "--loss-run: this does nothing without loss"),
        ({"mumble": "0.5,2"}, '--mumble: "2" cannot be used. It must be less than or equal to 1.$'),
        ({"fillers": "lots"}, '--fillers: "lots" cannot be used. It must be a whole number.$'),
        ({"room": ","}, '--room: "," cannot be used. Give at least one value.$'),
        ({"talker": "nan"}, '--talker: "nan" cannot be used'),
        ({"scene": "comuter"}, r'--scene: "comuter" cannot be used. .* Did you mean "commuter"\?$'),
    ],
)
def test_a_bad_condition_is_named_with_its_remedy(options, message):
    with pytest.raises(BadlineError, match=message):
        load_settings(options)


def test_a_detail_may_belong_to_a_scene():
    assert load_settings({"scene": "home", "burst_at": "0.1,0.9"}).burst_at == (0.1, 0.9)


def test_paths_in_a_config_file_are_relative_to_it():
    Path("team").mkdir()
    for name in ("echo.wav", "slam.wav", "many.onnx", "car", "dog"):
        Path("team", name).touch()
    Path("team/badline.yaml").write_text(
        "room: [none, car, echo.wav]\nburst: dog, slam.wav\nburst-at: 0.2\nvoice: piper:many.onnx#3\n"
    )
    settings = load_settings({"config": "team/badline.yaml"})
    assert settings.room == (None, "car", str(Path("team/echo.wav")))
    assert settings.burst == ("dog", str(Path("team/slam.wav")))
    assert settings.voice == (f"piper:{Path('team/many.onnx')}#3",)


def test_recordings_get_a_warning_about_synthetic_effects():
    Path("voice.wav").write_bytes(Sound(np.full(8_000, 0.1, np.float32), WORKING_RATE).wav_bytes())
    Path("suite.csv").write_text("text,audio\nhello,voice.wav\n")
    plan = make_plan(load_settings({"suite": "suite.csv", "snr": 10, "number_pause": "400,800"}))
    [warning] = plan.open_voices()
    assert len(plan.calls) == 1
    assert warning.startswith("--number-pause: only synthetic speech")


@pytest.mark.slow
def test_the_scene_follows_a_clip_into_runs_and_kept_folders(spoken):
    generate("suite.csv", "clips", scene="speakerphone,none", snr="30", room="off", noise="rain", quiet="off", seed=1)
    assert [result.tags for result in calls(run("clips", AGENT, "one"))] == [{"scene": "speakerphone"}]
    finished = run("suite.csv", AGENT, "two", scene="speakerphone,none", snr="clean", room="off")
    assert finished.cases["pay"].tags == {}
    keep(finished, "kept")
    replayed = calls(run("kept", AGENT, "three"))
    assert {(result.case, result.tags["scene"]) for result in replayed} == {("pay", "none"), ("pay", "speakerphone")}


@pytest.mark.slow
def test_a_rewording_is_what_is_said_in_every_job(spoken):
    made = generate("suite.csv", "clips", rewording="0,1,2", snr="clean")
    original = make_plan(load_settings({"suite": "suite.csv"})).cases["pay"]
    words = {0: PROMPT, 1: reworded(original, 1).text, 2: reworded(original, 2).text}
    assert len(set(words.values())) == 3
    assert {entry.recipe.rewording: entry.text for entry in made.entries} == words
    assert set(spoken) == set(words.values())
    assert json.loads(Path("clips/cases.jsonl").read_text())["case"]["turns"][0]["text"] == PROMPT

    source = "clips"
    for name in ("first", "second"):  # The second time round, the cases are already reworded.
        finished = run(source, AGENT, f"{name}-run")
        assert {result.recipe.rewording: result.text for result in calls(finished)} == words
        assert {result.case for result in calls(finished)} == {"pay"}
        source = keep(finished, name).folder
        assert {kept.recipe.rewording: kept.case.text for kept in map(read_kept, kept_files(source))} == words

    [as_text] = calls(run("clips", lambda heard: {"intent": "pay"}, "text", text_only=True))
    assert as_text.text == PROMPT
