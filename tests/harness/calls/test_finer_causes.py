"""Whose fault a failure of speech is. Each voice is a tone, and each recogniser looks up what it hears from it."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
from badline.audio.recognisers import RECOGNISERS
from badline.audio.sound import Sound
from badline.audio.support import cache
from badline.harness import BadlineError, run
from badline.harness.calls import finer_causes
from badline.harness.report.call_wording import plain_account

HERTZ = {"a": 500, "b": 1000, "c": 1500}
RIGHT, LOST, ASTRAY = "Pay twelve bills.", "Play twelve bills.", "Close twelve bills."


class Tone:
    fingerprint, warning = "1", None

    def __init__(self, name):
        self.hertz = HERTZ[name]

    def synthesise(self, text, pronunciation=None):
        return Sound(0.3 * np.sin(2 * np.pi * self.hertz * np.arange(8000) / 8000, dtype=np.float32), 8000)


class Ear:
    def __init__(self, name, world, language):
        self.name, self.world, self.language = name, world, language

    def transcribe(self, sound):
        if self.name == self.world.stop_at:
            raise KeyboardInterrupt
        hertz = np.argmax(np.abs(np.fft.rfft(sound.samples))) / sound.seconds
        voice = min(HERTZ, key=lambda name: abs(HERTZ[name] - hertz))
        self.world.languages.append(self.language)
        return self.world.hears.get(f"{self.name} {voice}", self.world.otherwise)

    def at_full_window(self):
        return Ear("full", self.world, self.language) if self.name == "short" else None


@pytest.fixture
def world(tmp_path, monkeypatch, add_voice):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cache, "ENTRIES_FOLDER", tmp_path / "cached")
    monkeypatch.setattr(finer_causes, "DEFAULT_VOICES", tuple(f"tone:{name}" for name in HERTZ))
    add_voice("tone", Tone)
    world = SimpleNamespace(hears={}, otherwise=LOST, opened=[], given=[], languages=[], missing=None)

    def add(kind, name):
        def build(_, options):
            world.opened.append(name)
            if name == world.missing:
                raise BadlineError("It could not be downloaded.")
            return Ear(name, world, options.language)

        entry = SimpleNamespace(load=lambda: build, dist=SimpleNamespace(name="tests", version="1"))
        monkeypatch.setitem(RECOGNISERS.installed, kind, [entry])

    for kind, name in {"whisper": "short", "wav2vec2": "second", "theirs": "theirs"}.items():
        add(kind, name)

    def agent(text):
        world.given.append(text)
        understood = text.lower().startswith("pay twelve")
        return {"text": "Right.", "intent": "pay" if understood else "close" if "Close" in text else "play"}

    world.stop_at = None
    world.run = lambda **options: run(
        "suite.yaml", agent, **{"voice": "tone:a", "snr": "clean", "workers": 1, "out": "out", **options}
    )
    Path("suite.yaml").write_text(f"- {{id: pay, text: {RIGHT}, intent: pay}}")
    return world


def calls(finished):
    return [result for result in finished.results if not result.control]


@pytest.mark.parametrize(
    ("hears", "finer"),
    [
        ({"full a": RIGHT, "short b": RIGHT, "short c": RIGHT}, "window"),
        ({"short b": RIGHT, "short c": RIGHT, "second a": RIGHT}, "voice"),
        ({"second a": RIGHT}, "recogniser"),
        ({"second a": RIGHT, "short b": RIGHT}, "recogniser"),
        ({}, "any_caller"),
        ({"short b": RIGHT}, None),
        ({"full a": ASTRAY, "short b": ASTRAY, "second a": ASTRAY}, "any_caller"),
        ({"short b": ASTRAY, "short c": ASTRAY}, None),
    ],
)
def test_badline_takes_the_blame_only_when_a_control_passes(world, hears, finer):
    world.hears = hears
    (result,) = calls(world.run())
    assert (result.outcome, result.cause, result.finer_cause) == ("wrong", "speech", finer)
    assert ("second" in world.opened) == (finer not in ("window", "voice"))


@pytest.mark.parametrize(
    ("heard", "others"), [("Pay 12 bills.", RIGHT), ("Pay 12 pills.", "Pay twelve pills.")], ids=["right", "a slip"]
)
def test_an_agent_that_cannot_read_digits_is_not_excused(world, heard, others):
    world.hears, world.otherwise = {"short a": heard}, others
    (result,) = calls(world.run())
    assert (result.cause, result.finer_cause) == ("speech", None)


def test_the_agent_gets_each_transcript_once_in_the_further_controls(world):
    world.hears = {"short c": "Pay twelve pills.", "second a": "Pay twelve pills.", "second b": "Pay twelve pills."}
    finished = world.run(voice="tone:a,tone:b", repeat=2)
    assert [result.finer_cause for result in calls(finished)] == ["recogniser"] * 4
    assert sorted(world.given) == sorted([*[LOST] * (4 + 2), RIGHT, "Pay twelve pills."])
    assert len(world.given) == len(finished.results)


def test_turning_it_off_changes_nothing_else(world):
    world.hears = {"second a": "Pay twelve pills."}
    off = world.run(out="off", finer_causes=False)
    assert world.opened == ["short"]
    on = world.run()
    assert (calls(off)[0].finer_cause, on.summary.gate) == (None, off.summary.gate)
    ignored = {"finer_cause", "seconds"}
    assert calls(on)[0].model_dump(exclude=ignored) == calls(off)[0].model_dump(exclude=ignored)
    assert "cause:  speech (this recogniser alone)" in plain_account(calls(on)[0])


def test_a_recogniser_that_cannot_be_had_is_tried_once_and_left_out(world):
    world.missing = "second"
    finished = world.run(voice="tone:a,tone:b")
    assert [result.finer_cause for result in calls(finished)] == ["any_caller"] * 2
    assert world.opened.count("second") == 1
    assert sum("without a second recogniser. It could not" in warning for warning in finished.summary.warnings) == 1


def test_the_users_own_recogniser_is_never_badlines_fault(world):
    world.hears = {"second a": RIGHT}
    assert calls(world.run(asr="theirs"))[0].finer_cause == "any_caller"


def test_a_recording_has_no_voice_control(world):
    soundfile.write("a.wav", Tone("a").synthesise("").samples, 8000)
    Path("suite.yaml").write_text(f"- {{text: {RIGHT}, audio: a.wav, intent: pay}}")
    world.hears = {"short b": RIGHT, "short c": RIGHT}
    (result,) = calls(world.run(voice=None))
    assert (result.cause, result.finer_cause) == ("speech", None)


def test_a_job_stopped_in_a_further_control_takes_it_up_again(world):
    world.hears = {"second a": "Pay twelve pills."}
    world.stop_at = "second"
    with pytest.raises(KeyboardInterrupt):
        world.run()
    world.stop_at, world.given = None, []
    assert calls(world.run(resume=True))[0].finer_cause == "recogniser"
    assert world.given == ["Pay twelve pills."]


@pytest.mark.slow
def test_a_whole_call_is_played_again_with_the_other_recogniser(world):
    Path("suite.yaml").write_text(f"- {{text: {RIGHT}, intent: pay, patience: 0}}")
    world.hears = {"second a": RIGHT}
    (result,) = calls(world.run())
    assert (result.is_whole_call, result.finer_cause) == (True, "recogniser")


def test_each_case_is_heard_in_its_language_and_english_alone_has_a_second_recogniser(world):
    cases = (
        f"- {{id: {code}, text: {RIGHT}, intent: pay, language: {code}, voice: 'tone:a'}}" for code in ("de", "en")
    )
    Path("suite.yaml").write_text("\n".join(cases))
    world.hears = {"second a": RIGHT}
    assert [result.finer_cause for result in calls(world.run(voice=None))] == [None, "recogniser"]
    assert list(dict.fromkeys(world.languages)) == ["de", "en"]
