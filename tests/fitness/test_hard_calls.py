"""Calls that are easy to misjudge, each from its suite file to its outcome."""

from pathlib import Path

import pytest
import yaml
from badline.fitness.transcript import FAILURES
from badline.harness import run

HARD = yaml.safe_load(Path(__file__).with_name("hard_calls.yaml").read_text(encoding="utf-8"))
BY_MEANING = [call for call in HARD["calls"] if "reply_like" in call["expect"]]
CALLS = [call for call in HARD["calls"] if call not in BY_MEANING]


def outcomes_of(calls, folder):
    cases = [{"text": call["why"], "expect": call["expect"]} for call in calls]
    (folder / "suite.yaml").write_text(yaml.safe_dump({"cases": cases}), encoding="utf-8")
    replies = {call["why"]: call["reply"] for call in calls}
    finished = run(
        folder / "suite.yaml", lambda heard: replies[heard], folder / "out", text_only=True, **HARD["settings"]
    )
    return {result.turns[0].text: result.outcome for result in finished.results}


def allowed(call):
    return FAILURES if call["outcome"] == "fail" else [call["outcome"]]


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    return outcomes_of(CALLS, tmp_path_factory.mktemp("hard"))


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call["why"])
def test_the_outcome(outcomes, call):
    assert outcomes[call["why"]] in allowed(call)


@pytest.mark.slow
@pytest.mark.parametrize("call", BY_MEANING, ids=lambda call: call["why"])
def test_the_outcome_by_meaning(tmp_path, call):
    assert outcomes_of([call], tmp_path)[call["why"]] in allowed(call)
