"""What a first probe runs into: a broken agent, too small a budget, an edited file, Ctrl-C."""

import re

import pytest
from badline.harness import BadlineError, probe

pytestmark = pytest.mark.slow


def pharmacy(heard):
    if not (days := re.match(r"\d+", heard)):
        return "Thanks. How many days' supply do you need?" if "refill" in heard else "Your refill is on order."
    return "I can't dispense more than 90 days at once." if int(days[0]) > 90 else "Would you like pickup or delivery?"


def crash(heard):
    raise RuntimeError("the database is down")


@pytest.fixture
def probed(tmp_path):
    (tmp_path / "openers.txt").write_text("I need a refill.")

    def run(agent=pharmacy, out="out", **options):
        return probe(agent, tmp_path / "openers.txt", tmp_path / out, **{"budget": 60, "text_only": True, **options})

    return run


@pytest.fixture
def edited(probed, tmp_path):
    def edit(old, new):
        text = (probed(out="first").folder / "statements.yaml").read_text()
        (tmp_path / "mine.yaml").write_text(re.sub(old, new, text))
        return tmp_path / "mine.yaml"

    return edit


BROKEN = pytest.mark.parametrize(
    ("broken", "cause"), [(crash, "database is down"), (lambda _: "", "empty"), (lambda _: " ", "empty")]
)


@BROKEN
def test_a_broken_reply_is_a_warning_and_no_policy(probed, broken, cause):
    finished = probed(lambda heard: broken(heard) if heard == "400." else pharmacy(heard))
    assert [one.above for one in finished.probe.statements if one.kind == "limit"] == [90]
    assert any('"400."' in warning and cause in warning for warning in finished.summary.warnings)


@BROKEN
def test_finding_nothing_names_the_cause(probed, broken, cause):
    with pytest.raises(BadlineError, match=f"nothing to test.\n.*{cause}"):
        probed(broken)


def test_a_budget_that_is_too_small_is_named(probed):
    assert not probed(out="enough").summary.warnings
    assert "--budget 8" in probed(budget=8).summary.warnings[0]
    with pytest.raises(BadlineError, match="--budget: 1 leaves no"):
        probed(out="one", budget=1)


def test_a_corrected_limit_fails_where_the_agent_goes_on_to_its_next_question(probed, edited):
    finished = probed(statements=edited(r"above: 90\.0", "above: 60"), budget=16)
    assert "is over 60" in str(finished.probe.statements[0])
    at_edge = [test for test in finished.probe.tests if "61" in finished.cases[test.case].facts.values()]
    assert at_edge[0].verdict == "fail"
    assert "to be refused, and it was answered" in at_edge[0].evidence


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(r"( +)kind: .*", r"\g<0>\n\1struck: true", "no statement is left"), (r" +value: .*\n", "", "has no `value`")],
)
def test_statements_that_cannot_be_tested_are_refused(probed, edited, old, new, message):
    with pytest.raises(BadlineError, match=f"mine.yaml: .*{message}"):
        probed(statements=edited(old, new))


def test_an_instruction_that_needs_a_model_is_not_dropped_silently(probed, tmp_path):
    (tmp_path / "own.yaml").write_text("version: 1\ninstructions:\n  curt: {text: Be curt., changes: wording}")
    (warning,) = probed(instructions=tmp_path / "own.yaml").summary.warnings
    assert '"curt"' in warning


def test_an_interrupted_probe_says_where_its_findings_are(probed, tmp_path):
    def interrupt(done, total):
        if done > 40:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        probed(progress=interrupt)
    assert str(tmp_path / "out") in stopped.value.__notes__[0]
    assert (tmp_path / "out/suite.yaml").is_file()


def test_a_count_in_words_is_not_read_out_like_a_code(probed, edited):
    finished = probed(statements=edited(r"above: 90\.0", "above: 100"), budget=150)
    lines = {result.turns[1].text for result in finished.results if result.tags["instruction"] == "in-words"}
    assert lines and all(line.startswith("One hundred") for line in lines)


def test_the_probe_goes_by_the_users_own_words_for_a_handoff(probed):
    def agent(heard):
        return "Dr Lee has your call now. How many days was that?" if "dispense" in pharmacy(heard) else pharmacy(heard)

    (limit,) = (one for one in probed(agent, handoff_patterns=["has your call"]).probe.statements if one.above == 90)
    assert limit.behaviour.startswith("it passes the caller on")
