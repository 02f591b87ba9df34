"""Calls that are easy to misjudge, each from its suite file to its outcome."""

from pathlib import Path

import pytest
import yaml
from badline.fitness.transcript import FAILURES
from badline.harness import run

HARD = yaml.safe_load(Path(__file__).with_name("hard_calls.yaml").read_text(encoding="utf-8"))
CALLS = [call for call in HARD["calls"] if "tool_calls" in call["expect"]]


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hard")
    cases = [{"text": call["why"], "expect": call["expect"]} for call in CALLS]
    (folder / "suite.yaml").write_text(yaml.safe_dump({"cases": cases}), encoding="utf-8")
    replies = {call["why"]: call["reply"] for call in CALLS}
    finished = run(
        folder / "suite.yaml", lambda heard: replies[heard], folder / "out", text_only=True, **HARD["settings"]
    )
    return {result.turns[0].text: result.outcome for result in finished.results}


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call["why"])
def test_the_outcome(outcomes, call):
    assert outcomes[call["why"]] in (FAILURES if call["outcome"] == "fail" else [call["outcome"]])
