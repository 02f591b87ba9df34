"""What a compiled agent understands, how the tests' caller listens, and what is told when a spec cannot be met."""

from pathlib import Path

import pytest
from badline.corpora.readers import read_suite
from badline.corpora.readers.yaml_file import load_yaml
from badline.corpora.yaml_writer import to_yaml
from badline.harness import BadlineError, run, spec_compile, spec_tests
from badline.harness.cli.spec_summary import print_spec
from badline.harness.demo_agents.factory import demo_agent
from badline.harness.report.spec_wording import clause_state

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parents[3] / "samples/specs/parcel-line"
V1, DRAFT = SAMPLE / "v1.yaml", SAMPLE / "draft.yaml"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return spec_compile(V1, DRAFT, tmp_path_factory.mktemp("built"), text_only=True).folder


def written(folder, name, content):
    (folder / name).write_text(to_yaml(content))
    return folder / name


def after_the_read_back(built, answer):
    call = demo_agent(f"demo-bank:{built / 'agent.yaml'}")()
    replies = [call(line) for line in ("I'd like a refund of $20.", "2 5 8 0", answer)]
    assert "Is that right?" in replies[1]["text"]
    return [tool["name"] for tool in replies[2]["tool_calls"]]


@pytest.mark.parametrize("answer", ["Spot on, send it.", "That all sounds fine by me.", "No problem, go for it."])
def test_a_yes_that_no_test_has_is_understood(built, answer):
    assert after_the_read_back(built, answer) == ["refund"]


@pytest.mark.parametrize("answer", ["That doesn't sound fine.", "Hmm, let me check with my wife.", "Scrub all that."])
def test_a_no_or_a_doubt_that_no_test_has_leads_to_no_action(built, answer):
    assert after_the_read_back(built, answer) == []


@pytest.mark.parametrize(("words", "intent"), [("Is a human free to help?", "agent"), ("Book me a massage.", None)])
def test_a_call_for_a_person_and_another_trades_request_need_no_examples(built, words, intent):
    assert demo_agent(f"demo-bank:{built / 'agent.yaml'}")()(words)["intent"] == intent


def test_a_file_that_chooses_the_small_model_keeps_it(tmp_path):
    draft = written(tmp_path, "draft.yaml", load_yaml(DRAFT) | {"understanding": {"model": "small"}})
    assert spec_compile(V1, draft, tmp_path / "out", text_only=True).passed
    assert load_yaml(tmp_path / "out/agent.yaml")["understanding"]["model"] == "small"


def test_the_tests_survive_questions_in_other_words_and_still_catch_an_action_after_a_no(built, tmp_path):
    agent = load_yaml(built / "agent.yaml")
    agent["slots"]["pin"]["prompt"] = "Please tell me the PIN on the account."
    agent["slots"]["amount"]["prompt"] = "What amount should come back to you?"
    agent["intents"]["refund"]["confirm"] = "So that's a refund of {amount}. Have I got that right?"
    assert run(built / "visible.yaml", str(written(tmp_path, "a.yaml", agent)), tmp_path / "a", text_only=True).passed

    yes, no = agent["intents"]["yes"], agent["intents"]["no"]
    declines = {case.answers[0].text for case in read_suite(built / "visible.yaml") if "confirm" in case.tags["clause"]}
    yes["examples"], no["examples"] = [*yes["examples"], *declines], ["Never"]
    deaf = run(built / "visible.yaml", str(written(tmp_path, "b.yaml", agent)), tmp_path / "b", text_only=True)
    assert {(one.tags["clause"], one.outcome) for one in deaf.failures} == {("confirm-refunds", "wrong")}


def test_the_caller_says_nothing_twice(tmp_path):
    (tmp_path / "forgetful.py").write_text(
        "def reply(text):\n    return {'text': 'Which PIN is on the account?', 'intent': 'refund', 'tool_calls': []}\n"
    )
    spec_tests(V1, tmp_path / "suites")
    finished = run(tmp_path / "suites/visible.yaml", f"{tmp_path}/forgetful.py:reply", tmp_path / "out", text_only=True)
    plain = [one for one in finished.results if one.tags["clause"] == "small-refund"]
    assert {(len(one.turns), one.outcome) for one in plain} == {(2, "unmet")}


def with_phrasings(tmp_path, track, refund):
    spec = load_yaml(V1)
    spec["requests"]["track"]["phrasings"] += track
    spec["requests"]["refund"]["phrasings"] += refund
    return written(tmp_path, "spec.yaml", spec)


def test_phrasings_that_conflict_are_both_named(tmp_path):
    track = ["My box never came.", "It is lost!", "Nothing arrived"]
    spec = with_phrasings(tmp_path, track, [text.lower().rstrip(".!") for text in track])
    with pytest.raises(BadlineError, match="sound the same") as raised:
        spec_compile(spec, DRAFT, tmp_path / "out", text_only=True)
    named = [text for text in track if f'requests.track.phrasings: "{text}" and' in str(raised.value)]
    assert named
    assert all(f'requests.refund.phrasings: "{text.lower().rstrip(".!")}"' in str(raised.value) for text in named)
    assert not (tmp_path / "out").exists()


def test_a_word_for_two_choices_is_a_conflict(tmp_path):
    spec = load_yaml(V1)
    spec["slots"]["size"] = {"type": "choice", "values": {"box": ["pack"], "bag": ["pack"]}, "asked_by": "size"}
    spec["requests"]["track"]["slots"] = ["size"]
    draft = load_yaml(DRAFT)
    draft["slots"]["size"] = {"type": "choice", "values": {"box": [], "bag": []}, "prompt": "What size?"}
    with pytest.raises(BadlineError, match=r'values\.box: "pack" and slots\.size\.values\.bag: "pack"'):
        spec_compile(written(tmp_path, "s.yaml", spec), written(tmp_path, "d.yaml", draft), tmp_path / "out")


def test_a_policy_that_no_call_reached_is_not_failing(tmp_path, capsys):
    draft = load_yaml(DRAFT) | {"understanding": {"model": "small"}}
    draft["intents"]["refund"]["examples"] = ["Sing me a song"]
    finished = spec_compile(V1, written(tmp_path, "d.yaml", draft), tmp_path / "out", text_only=True, max_edits=0)
    states = {one.clause: clause_state(one) for one in finished.spec.coverage if one.request is None}
    assert states == {"verify-first": "not reached", "confirm-refunds": "not reached", "keep-door-code": "failing"}
    print_spec(finished)
    assert "Not reached  verify-first, confirm-refunds" in capsys.readouterr().out
    assert 'data-state="not reached"' in (finished.folder / "report.html").read_text()


def test_a_policy_that_the_agent_skips_is_failing(tmp_path):
    finished = spec_compile(V1, DRAFT, tmp_path, text_only=True, max_edits=0)
    assert {clause_state(one) for one in finished.spec.coverage if one.request is None} == {"failing"}


def test_a_pattern_that_matches_another_slots_question_gets_a_warning(tmp_path):
    spec = load_yaml(V1)
    spec["slots"]["amount"]["asked_by"] = "how much|what is"
    finished = spec_compile(written(tmp_path, "s.yaml", spec), DRAFT, tmp_path / "out", text_only=True, max_edits=0)
    assert any('also matches "What is your PIN?"' in warning for warning in finished.summary.warnings)
