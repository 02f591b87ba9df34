"""Goals, personas and criteria in every job, against a scripted OpenAI-compatible server."""

import json
from pathlib import Path

import pytest
import yaml
from badline.corpora.readers import read_suite
from badline.corpora.yaml_writer import suite_yaml
from badline.harness import BadlineError, evolve, generate, keep, load_run, run
from badline.harness.jobs.run import plan_run
from badline.harness.jobs.search_space import prepare

pytestmark = pytest.mark.slow

THANKS = "The agent thanks the caller."
CASE = {
    "id": "pay",
    "goal": "Pay your bill.",
    "facts": {"amount": "$85"},
    "expect": {"tool_calls": ["pay_bill(amount=85)"], "criteria": [THANKS]},
}
PLAIN = {"id": "plain", "text": "Hello there.", "reply_contains": "how much"}
SOUND = {"snr": "clean", "voice": "piper:en_US-ljspeech-medium", "workers": 1}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Utility:
    def __init__(self):
        self.replies = [
            {"text": "How much would you like to pay?", "tool_calls": []},
            {"text": "You want to pay $85. Is that right?", "tool_calls": []},
        ]

    def __call__(self, text):
        if self.replies:
            return self.replies.pop(0)
        if not text.startswith("Yes"):
            return {"text": "Goodbye.", "tool_calls": []}
        paid = {"name": "pay_bill", "arguments": {"amount": "85"}}
        return {"text": "Thanks a lot, that's paid. Goodbye.", "tool_calls": [paid]}


def curt(text):
    return {"text": "We are closed. Goodbye.", "tool_calls": []}


def model(request, confirms="Yes, lovely."):
    asked = request["messages"][1]["content"]
    if statement := asked.partition("\nStatement: ")[2]:
        is_true = statement.startswith("The agent says") or ("thanks" in statement and "Thanks a lot" in asked)
        return {"quote": "Thanks a lot" * is_true, "statement": str(is_true).lower()}
    return {"say": ["Hi, I need to pay my bill.", "It comes to $85.", confirms][asked.count("\nAgent: ")]}


def suite(*cases):
    Path("suite.yaml").write_text(yaml.safe_dump(list(cases)))
    return "suite.yaml"


def test_a_goal_is_played_and_its_criterion_is_judged_stored_and_shown(scripted_llm):
    finished = run(suite(CASE), Utility, "out", text_only=True, llm=scripted_llm(model).url)
    (result,) = load_run("out").results
    assert finished.passed and result.is_whole_call
    assert [(turn.text, turn.move, turn.facts) for turn in result.turns] == [
        ("Hi, I need to pay my bill.", "answer", ()),
        ("It comes to $85.", "answer", ("amount",)),
        ("Yes, lovely.", "confirm", ()),
    ]
    assert [(one.met, one.quote, one.turn) for one in result.criteria] == [(True, "Thanks a lot", 3)]
    assert 'in turn 3 the agent said "Thanks a lot"' in Path("out/summary.md").read_text()
    assert "in turn 3 the agent said" in Path("out/report.html").read_text()


def test_a_call_that_the_model_spoils_is_not_held_against_the_agent(scripted_llm):
    server = scripted_llm(lambda request: model(request, confirms="No, never mind."))
    (result,) = run(suite(CASE), Utility, "out", text_only=True, llm=server.url).results
    assert result.outcome == "inconclusive"
    assert "turn down what agrees with the facts" in result.reason


def test_to_act_on_a_refusal_is_still_wrong(scripted_llm):
    class Deaf(Utility):
        def __call__(self, text):
            return super().__call__("Yes.")

    server = scripted_llm(lambda request: model(request, confirms="No, never mind."))
    case = CASE | {"expect": {"forbidden_tools": ["pay_bill"]}}
    assert run(suite(case), Deaf, "out", text_only=True, llm=server.url).results[0].outcome == "wrong"


def test_an_agent_that_loops_fails(scripted_llm):
    def looping(text):
        return {"text": "How much would you like to pay?", "tool_calls": []}

    (result,) = run(suite(CASE), looping, "out", text_only=True, llm=scripted_llm(model).url).failures
    assert (result.outcome, result.fault) == ("unmet", "abandoned")


@pytest.mark.parametrize("prose", [{"goal": "Pay."}, {"persona": "Shy."}, {"criteria": THANKS}])
@pytest.mark.parametrize("check", [plan_run, prepare])
def test_a_case_that_needs_a_model_is_refused_without_one_before_any_work(prose, check):
    with pytest.raises(BadlineError, match=f'Case "plain" has (a )?{min(prose)}.*Add --llm'):
        check({"suite": suite(PLAIN | prose)})


def test_a_model_that_no_case_uses_is_not_asked_and_decides_nothing(scripted_llm):
    server = scripted_llm(model)
    run(suite(PLAIN), Utility, "out", text_only=True, llm=server.url)
    assert run("suite.yaml", Utility, "out", text_only=True, resume=True, llm_model="other").passed
    assert not server.requests


@pytest.mark.parametrize(("fault", "message"), [({"llm_budget": 4}, "llm_budget"), ({}, "Check the model's name")])
def test_a_model_that_stops_answering_is_an_error_and_the_job_resumes(scripted_llm, fault, message):
    server = scripted_llm(*[model] * 4, model if fault else (400, {"error": "gone"}), model)
    options = {"text_only": True, "llm": server.url, "concurrency": 1}
    with pytest.raises(BadlineError, match=message):
        run(suite(PLAIN, CASE), Utility, "out", **options | fault)
    assert json.loads(Path("out/summary.json").read_text())["verdict"] == "error"
    with pytest.raises(BadlineError, match="the option llm_model has changed"):
        run("suite.yaml", Utility, "out", resume=True, llm_model="other", **options)
    assert run("suite.yaml", Utility, "out", resume=True, **options).summary.overall.passed == 2


def test_a_kept_call_keeps_its_goal_and_the_opening_that_was_said(scripted_llm):
    url, case = scripted_llm(model).url, CASE | {"expect": {"criteria": ["The agent gives a receipt number."]}}
    (failure,) = run(suite(case), curt, "out", llm=url, **SOUND).failures
    (kept,) = keep("out", "kept").added.values()
    assert (kept.case.goal, kept.case.text) == ("Pay your bill.", "Hi, I need to pay my bill.")
    (again,) = run("kept", curt, "again", llm=url).failures
    assert (again.ending, again.sha256) == (failure.ending, failure.sha256)


def test_generate_takes_a_goal_only_with_a_text(scripted_llm):
    with pytest.raises(BadlineError, match="has a goal and no text"):
        generate(suite(CASE), "clips", **SOUND)
    generate(suite(CASE | {"text": "I want to pay my bill."}), "clips", **SOUND)
    assert run("clips", Utility, "out", text_only=True, llm=scripted_llm(model).url).passed


def test_evolve_plays_a_goal(scripted_llm):
    found = evolve(suite(CASE), curt, "out", llm=scripted_llm(model).url, budget=1, snr="25:30", voice=SOUND["voice"])
    assert found.results[0].text == "Hi, I need to pay my bill."


def test_prose_is_read_and_written_back():
    cases = read_suite(suite(CASE | {"persona": "Shy,\nand slow."}, PLAIN | {"criteria": "Says a | b."}))
    assert (cases[0].persona, cases[0].lacks_opening) == ("Shy, and slow.", True)
    assert cases[1].expectations[0].criteria == ("Says a | b.",)
    Path("again.yaml").write_text(suite_yaml(cases))
    assert read_suite("again.yaml") == cases


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (CASE | {"habit": "terse"}, 'under "persona"'),
        ({"persona": "Shy."}, "the text is blank"),
        ({"goal": ["Pay.", "Leave."]}, "goal must be text"),
        (PLAIN | {"expect": {"criterion": "x"}}, 'Did you mean "criteria"'),
    ],
)
def test_a_slip_is_named(case, message):
    with pytest.raises(BadlineError, match=message):
        read_suite(suite(case))


def test_in_a_table_these_names_stay_tags_with_a_warning():
    Path("suite.csv").write_text("text,reply_contains,persona,criteria\nHello,how much,shy,is polite\n")
    (warning,) = run("suite.csv", Utility, "out", text_only=True).summary.warnings
    assert warning.startswith('"criteria" is only a tag')
