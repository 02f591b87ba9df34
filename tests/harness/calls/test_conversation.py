"""A caller who makes up its words, turn by turn. tests/harness/telephony/test_live_line.py has it on the phone."""

import itertools
from types import SimpleNamespace

import pytest
import yaml
from badline.corpora.case import Line
from badline.corpora.clips import verified_bytes
from badline.fitness.transcript import Utterance
from badline.harness import generate, keep, run
from badline.harness.calls import callers

pytestmark = pytest.mark.usefixtures("parrot")
IN_NOISE = {"snr": 30, "noise": "rain"}


@pytest.fixture
def suite(tmp_path):
    case = {"say": "Hello there.", "reply_contains": "thank you", "reply_lacks": "your PIN"}
    (tmp_path / "suite.yaml").write_text(yaml.safe_dump([case]))
    return tmp_path / "suite.yaml"


def asks_for(*words, then="Thank you."):
    upcoming = itertools.cycle(words)
    return lambda heard: then if any(word in heard.lower() for word in words) else f"Please say {next(upcoming)}."


def calls(finished):
    return [result for result in finished.results if not result.control]


@pytest.mark.slow
def test_its_words_are_spoken_recognised_and_stored(suite, tmp_path):
    finished = run(suite, asks_for("banana", "window"), tmp_path / "run", repeat=2, concurrency=1, **IN_NOISE)
    assert finished.passed
    for result, word in zip(calls(finished), ("banana", "window"), strict=True):
        turn, clip = result.turns[1], result.clips["turn2"]
        assert (turn.text, word in turn.heard.lower(), turn.sha256) == (f"My word is {word}.", True, clip.sha256)
        assert clip.measured_snr_db == pytest.approx(30, abs=1)
        assert verified_bytes(finished.folder, clip.audio_filepath, clip.sha256)


@pytest.mark.slow
def test_an_agent_that_listens_gets_their_sound(suite, tmp_path):
    (tmp_path / "bot.py").write_text(
        "class Bot:\n    said = 0\n\n    def __call__(self, samples, rate):\n        self.said += 1\n"
        "        return 'Say banana.' if self.said == 1 else f'Thank you for {len(samples) / rate:.2f}'\n"
    )
    (result,) = calls(run(suite, f"audio:{tmp_path}/bot.py:Bot", tmp_path / "run", **IN_NOISE))
    assert result.outcome == "pass"
    assert float(result.turns[1].reply.split()[-1]) == pytest.approx(result.clips["turn2"].duration, abs=0.01)


@pytest.mark.slow
def test_generated_and_kept_clips_are_played_beside_its_new_words(suite, tmp_path):
    (entry,) = generate(suite, out=tmp_path / "clips", **IN_NOISE).entries
    (failure,) = run(tmp_path / "clips", asks_for("banana", then="Your PIN is 1."), tmp_path / "run").failures
    assert (failure.outcome, failure.cause, failure.sha256) == ("wrong", "logic", entry.sha256)
    assert failure.clips["turn2"].clean_sha256 not in (None, failure.clips["turn2"].sha256)
    assert keep(tmp_path / "run", tmp_path / "kept").added
    (replayed,) = calls(run(tmp_path / "kept", asks_for("banana"), tmp_path / "again"))
    assert replayed.outcome == "pass"
    assert [turn.sha256 for turn in replayed.turns] == [turn.sha256 for turn in failure.turns]


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("Which shoe size?", "inconclusive"),
        ("Thank you. Which shoe size?", "inconclusive"),
        ("Your PIN is 1?", "wrong"),
    ],
)
def test_giving_up_is_inconclusive_and_hides_nothing_wrong(suite, tmp_path, reply, outcome):
    (result,) = calls(run(suite, asks_for("banana", then=reply), tmp_path / "run", text_only=True))
    assert (result.outcome, reply in result.reason) == (outcome, outcome == "inconclusive")
    assert result.judged == (outcome == "wrong")


def saying(monkeypatch, *lines):
    def kind(case, recipe, rules):
        steps = iter([*(Utterance(name, 0, Line(text=text)) for name, text in lines), callers.protocol.HangUp()])
        return SimpleNamespace(next_line=lambda heard: next(steps))

    monkeypatch.setattr(callers, "KINDS", [kind])


def test_fairness_goes_by_what_was_said(suite, tmp_path, monkeypatch):
    saying(monkeypatch, ("turn1", " "))
    (result,) = calls(run(suite, lambda heard: "Thank you.", tmp_path / "run", text_only=True))
    assert result.unfair_reasons == ["the prompt is blank"]


def test_one_name_cannot_stand_for_two_lines(suite, tmp_path, monkeypatch):
    saying(monkeypatch, ("answer", "Yes."), ("answer", "No."))
    with pytest.raises(ValueError, match="two different lines"):
        run(suite, lambda heard: "Thank you.", tmp_path / "run", text_only=True)
