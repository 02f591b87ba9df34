"""A kept weakness, opened and used. If one of these fails, mend the code and never the sample."""

from pathlib import Path

import pytest
from badline.corpora.weakness_file import read_weakness, weakness_yaml
from badline.harness import run
from badline.harness.calls.plan import make_plan
from badline.harness.config.settings import load_settings

SAMPLES = Path(__file__).with_name("v3")
FILE = SAMPLES / "balance-0a1b2c.weakness.yaml"


def test_its_callers_and_its_limits_are_the_same_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    calls = make_plan(load_settings({"suite": FILE})).calls
    assert [call.id for call in calls] == [
        *("recorded-95cad712ac", "spoken-f6ab78c2f3", "recorded-089f619c96"),
        *("spoken-3ee0c29f0b", "recorded-80fdbe5758", "spoken-e1e9d53c43"),
    ]
    case = calls[1].case
    assert (case.weakness.subject, case.weakness.max_rate, case.weakness.max_failing) == ("balance", 0.25, 0.62)
    assert (case.expectations[0].slots, case.slot_types) == ({"account": "0471"}, {"account": "digits"})


def test_it_is_the_same_when_written_elsewhere(tmp_path):
    test = read_weakness(FILE).model_copy(update={"snr": None, "note": 'no: "x"\n# y', "line": "none"})
    (copy := tmp_path / FILE.name).write_text(weakness_yaml(test, tmp_path))
    assert read_weakness(copy) == test


def test_a_voice_file_has_the_same_callers_wherever_it_lies():
    test = read_weakness(FILE)
    voices = {"en": ("piper:a/one.onnx", "piper:a/two.onnx#3", "piper:b/one.onnx")}
    here = test.model_copy(update={"population": test.population.model_copy(update={"voices": voices})})
    there = here.relocated(lambda name: f"far/{name}")
    drawn = [[own.call(number)[1].voice for number in range(1, 60, 2)] for own in (here, there)]
    assert drawn[0] == [voice.replace("far/", "") for voice in drawn[1]] != drawn[1]
    assert {*drawn[0]} == {*voices["en"]}


@pytest.mark.slow
def test_it_is_played(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text("def reply(samples, rate): return {'intent': 'transfer', 'heard': 'My ballots.'}")
    check = run(SAMPLES, "audio:bot.py:reply", "out", callers=2, workers=1).summary.gate[0]
    assert (check.scope, check.calls, check.held) == ("weakness=balance-0a1b2c", 2, False)
