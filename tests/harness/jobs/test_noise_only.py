"""Cases in which the caller says nothing, and the agent should do nothing."""

from pathlib import Path

import pytest
from badline.audio.voices import Voices
from badline.corpora.readers import read_suite
from badline.harness import BadlineError, keep, run


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("suite.yaml").write_text("- silence: 1\n")


@pytest.mark.parametrize(
    ("name", "content"),
    [("s.csv", "text,silence\n,2.5\n"), ("s.yaml", "- silence: 2.5\n"), ("s.jsonl", '{"silence": 2.5}\n')],
)
def test_every_format_reads_a_silence(name, content):
    Path(name).write_text(content)
    [case] = read_suite(name)
    assert (case.turns[0].silence_seconds, case.text, case.needs_voice) == (2.5, "", False)
    assert case.id.startswith("silence-")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        *((f",{value}", f'silence is "{value}". Give seconds, from 0.1 to 60.') for value in ("0", "61", "-1", "nan")),
        ("hello,3", 'silence "3" stands beside speech or keys'),
    ],
)
def test_a_bad_silence_is_reported_once(row, message):
    Path("s.csv").write_text(f"text,silence\n{row}\n")
    with pytest.raises(BadlineError, match=f"^s.csv, row 2: {message}"):
        read_suite("s.csv")


@pytest.mark.parametrize(
    ("answer", "outcome", "fault"),
    [
        ("", "pass", ""),
        ("Sorry, I didn't catch that.", "pass", ""),
        ({"intent": "fallback"}, "pass", ""),
        ({"intent": "operator"}, "pass", ""),
        ({"intent": "yes"}, "wrong", "intent yes"),
        ({"text": "Say that again?", "tool_calls": ["pay"]}, "wrong", "tool pay"),
        ("Your balance is $5.", "wrong", "intent balance"),
    ],
)
def test_only_an_action_fails(answer, outcome, fault):
    given = []
    finished = run(
        "suite.yaml", lambda heard: given.append(heard) or answer, text_only=True, intents={"balance": "balance is"}
    )
    result = next(result for result in finished.results if not result.control)
    assert (result.outcome, result.fault, finished.summary.overall.calls) == (outcome, fault, 1)
    assert set(given) == {""}


@pytest.mark.slow
def test_a_call_goes_on_after_an_empty_answer_to_silence_but_not_to_speech():
    Path("bot.py").write_text("def reply(heard):\n    return {'intent': 'pay'} if 'pay' in heard else ''\n")
    Path("suite.yaml").write_text(
        "- {id: pause, turns: [{silence: 1}, {say: pay, intent: pay}]}\n"
        "- {id: guarded, silence: 1, forbidden_tools: [pay]}\n"
        "- {id: speech, say: hello, intent: pay}\n"
    )
    finished = run("suite.yaml", "bot.py:reply", text_only=True, workers=1)
    assert {r.case: r.outcome for r in finished.results} == {"pause": "pass", "guarded": "pass", "speech": "silent"}


def test_the_bundled_suite_runs():
    assert run("bundled:noise-only", lambda heard: "Hello?", text_only=True).summary.overall.passed == 8


@pytest.mark.slow
def test_acting_on_noise_is_fair_scores_nothing_and_can_be_kept(monkeypatch):
    monkeypatch.setattr(Voices, "open", lambda self, name: pytest.fail("silence needs no voice"))
    Path("bot.py").write_text(
        "def reply(samples, rate):\n    return {'intent': 'yes' if samples.std() > 0.005 else None}\n"
    )
    finished = run("suite.yaml", "audio:bot.py:reply", "out", snr="clean,5", noise="cafe")
    [failure] = finished.failures
    assert (failure.snr_label, failure.outcome, failure.cause) == ("5", "wrong", "conditions")
    assert (failure.fair, failure.fitness, finished.summary.overall.calls) == (True, 0, 2)
    junit = Path("out/junit.xml").read_text()
    assert "said:   (nothing)" in junit
    assert "[cafe noise at 5 dB, no speech]" in junit
    assert "nothing was said, but the agent gave intent" in junit
    assert len(keep(finished, "kept").added) == 1
    assert [result.outcome for result in run("kept", "audio:bot.py:reply", "again").failures] == ["wrong"]
