"""Stored whole calls, opened and used. If one of these fails, mend the code and never the sample."""

import shutil
from pathlib import Path

import pytest
from badline.corpora.kept import kept_files, read_kept
from badline.corpora.readers import read_suite
from badline.harness import run
from badline.harness.calls.plan import make_plan
from badline.harness.config.settings import load_settings

SAMPLES = Path(__file__).with_name("v2")


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "v2"))


@pytest.mark.parametrize("folder", ["generated", "kept"])
def test_the_caller_is_as_the_suite_has_it(folder):
    [call], [case] = make_plan(load_settings({"suite": folder})).calls, read_suite("suite.csv")
    assert call.case == case.model_copy(update={"locale": "en-GB"})
    assert (case.facts, case.habit, case.patience) == ({"date of birth": "03/04/1980"}, ("terse",), 2)


@pytest.mark.slow
def test_a_kept_whole_call_is_played_as_it_was():
    Path("hiss.wav").unlink()
    [now], [kept] = run("kept", "audio:agents.py:Bank", "new", workers=1).failures, map(read_kept, kept_files(Path()))
    assert now.fault == "intent transfer"
    assert {turn.line: turn.sha256 for turn in now.turns} == {line: clip.sha256 for line, clip in kept.clips.items()}
