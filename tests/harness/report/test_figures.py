"""The rates, curves and words of the summary."""

import pytest
from badline.corpora.case import AnswerRule, Case, Expectation, Turn
from badline.fitness.gate import GateCheck
from badline.harness.records.results import TurnResult
from badline.harness.report import write_report
from badline.harness.report.breakdowns import Confusion, breakdowns, confusions
from badline.harness.report.call_wording import percent
from badline.harness.report.finding import main_finding
from badline.harness.report.snr_curves import snr_plots


def limit(scope, value):
    return GateCheck(measure="min_pass_rate", scope=scope, limit=value, value=0, calls=1, held=False)


def counts(breakdown):
    return [(label, rate.passed, rate.calls) for label, rate in breakdown.rows]


def test_each_noise_has_its_own_crossing_and_the_clean_calls_of_its_own_cases(builder):
    for case, noise, fails_from_db in (("a", "cafe", 5), ("b", "street", 10)):
        for snr_db in (None, 20, 10, 5):
            builder.call(case, "wrong" if snr_db and snr_db <= fails_from_db else "pass", snr_db, noise=noise)
    plots = snr_plots(builder.results, [limit("all", 0.9)])
    crossings = [(curve.noise, curve.first_under_gate.level.label) for curve in plots.by_noise]
    assert crossings == [("street", "10"), ("cafe", "5")]
    assert [point.rate.rate for point in plots.overall.points] == [0, 0.5, 1, 1]
    assert plots.by_noise[0].points[-1].rate.calls == 1
    assert plots.noises_differ_in_prompts
    assert not plots.overall.different_prompts


def test_a_gate_on_one_snr_replaces_the_general_one_there(builder):
    builder.call("a", "pass", 10)
    builder.call("a", "wrong", 5)
    assert snr_plots(builder.results, [limit("all", 1), limit("snr=5", 0)]).overall.first_under_gate is None


def test_the_axis_is_to_scale(builder):
    for snr_db in (0, 5, 20):
        builder.call("a", "pass", snr_db)
    assert [point.position for point in snr_plots(builder.results, []).overall.points] == [0, 0.25, 1]


def test_many_snrs_are_pooled_into_bands(builder):
    for step in range(10):
        builder.call("a", "pass", step + 0.5)
    points = snr_plots(builder.results, []).overall.points
    assert [(point.level.snr_db, point.rate.calls) for point in points] == [(0, 5), (5, 5)]


def test_a_breakdown_says_when_it_compares_different_prompts(builder):
    for case, voice in (("a", "john"), ("b", "cori")):
        builder.call(case, "pass", voice=voice, tags={"team": "cards"})
        builder.call(case, "pass" if case == "a" else "wrong", voice=voice, tempo=1.2)
    voice, effect = breakdowns(builder.results, builder.cases)
    assert (counts(voice), voice.different_prompts) == ([("cori", 1, 2), ("john", 2, 2)], True)
    assert (counts(effect), effect.different_prompts) == ([("no tempo effect", 2, 2), ("tempo 1.2x", 1, 2)], False)


def test_confusions_count_calls_and_allow_for_answers(builder):
    turns = (Turn(text="hello"), Turn(text="pay", expect=Expectation(intent="pay")))
    builder.cases["talk"] = Case(id="talk", turns=turns, answers=(AnswerRule(when="sure", text="yes"),))
    for intents in (("greet", "ask", "pay"), ("pay", "loan", None)):
        lines = zip(("turn1", "turn2", "answer1"), intents, strict=True)
        builder.call("talk", "wrong", turns=[TurnResult(line=line, text="", intent=intent) for line, intent in lines])
    builder.call("other", "reprompt")
    assert confusions(builder.results, builder.cases) == [Confusion("pay", "loan", calls=1, of=2)]


@pytest.mark.parametrize(
    ("outcomes", "headline"),
    [
        (["pass", "pass"], "The agent passed all 2 calls."),
        (["pass", "wrong"], "The agent did the wrong thing on 1 of 2 calls."),
        (["pass", "crash"], "The agent failed 1 of 2 calls, but took no wrong action."),
        (["wrong", "handoff"], "The agent failed 2 of 2 calls, and did the wrong thing on 1."),
    ],
)
def test_the_headline(builder, outcomes, headline):
    for number, outcome in enumerate(outcomes):
        builder.call(f"case{number}", outcome)
    assert main_finding(builder.finish().summary, builder.results, None).headline == headline


def test_controls_and_unjudged_calls_stay_out_of_the_rates(builder):
    builder.call("a", "pass", 10)
    builder.call("a", "wrong", 10, control=True)
    builder.call("b", "inconclusive", 10)
    page = write_report(builder.finish()).read_text(encoding="utf-8")
    assert "The agent passed its one call." in page
    assert "10 dB, 100%: 1 of 1 call in 1 case" in page


def test_rounding_never_hides_a_failure_or_a_pass():
    assert [percent(share) for share in (0, 0.0001, 0.5, 0.9999, 1)] == ["0%", "0.1%", "50%", "99.9%", "100%"]
