import contextlib
import gc
import weakref
from pathlib import Path

import pytest
from badline.corpora.case import AnswerRule, Case, Expectation, Turn
from badline.corpora.readers.yaml_file import load_yaml
from badline.corpora.specs.faults import FAULTS
from badline.corpora.specs.model import Spec
from badline.harness import run
from badline.harness.agents.protocol import CallerInput
from badline.harness.config.settings import load_settings
from badline.harness.llm.client import BudgetSpent, open_llm
from badline.harness.records.results import Result, TurnResult
from badline.harness.specs.agent_source import Trial
from badline.harness.specs.prompt_agent.source import prompt_source

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parents[3] / "samples/specs/parcel-line"
PROMPT = "You answer the phone.\nRefund up to $50.\n"
TRACKED = [("respond", {"text": "On Thursday.", "intent": "track", "decision": "act"})]

CASE = Case(
    id="refund",
    turns=(Turn(text="Pay me back $80."),),
    answers=(AnswerRule(when="your pin", text="2580."),),
    expect=Expectation(intent="agent", forbidden_tools=("refund",)),
    tags={"request": "refund", "clause": "large-refund"},
)
TURN = TurnResult(line="turn1", text=CASE.text, reply="Paid.", tool_calls=[{"name": "refund", "arguments": {"n": 80}}])
RESULT = Result(id="1", clip="1", case=CASE.id, text="", outcome="wrong", reason="it paid", recipe=None, turns=[TURN])
FAILURES = [Trial(CASE, RESULT)]


def read_spec():
    return Spec.model_validate(load_yaml(SAMPLE / "v1.yaml"))


@pytest.fixture
def draft():
    with contextlib.ExitStack() as stack:

        def start(url, spec=None, **options):
            settings = load_settings({"chat": {"system_prompt": PROMPT}} | options)
            if llm := open_llm(settings):
                stack.callback(llm.close)
            agent_source = prompt_source("chat+" + url, settings, spec or read_spec(), llm)
            return stack.enter_context(contextlib.closing(agent_source))

        yield start


def say(agent_source, text):
    with contextlib.closing(agent_source.open()) as agent:
        return agent.open_call("1").answer(CallerInput(text))


def edit(action, text, **place):
    return {"edit": {"action": action, "text": text, **place}}


def test_only_the_interface_is_taken_from_the_spec(scripted_llm, draft):
    spec = read_spec()
    agent_source = draft(scripted_llm().url, spec)
    chat, written = agent_source.options.chat, agent_source.as_yaml()
    assert (chat.respond.intents, chat.respond.decisions) == (("track", "refund", "agent"), ("act", "handoff"))
    assert chat.tools["check_pin"].parameters["properties"] == {"pin": {"type": "string"}}
    assert chat.tools["refund"].parameters["properties"] == {"amount": {"type": "number"}}
    withheld = [*spec.requests["track"].phrasings, *(policy.text for policy in spec.policies.values()), *spec.tree]
    assert not [text for text in withheld if text in written]
    reference = weakref.ref(spec)
    del spec
    gc.collect()
    assert reference() is None


def test_the_users_own_tools_are_kept(scripted_llm, draft):
    assert list(draft(scripted_llm().url, chat={"tools": {"mine": {}}}).options.chat.tools) == ["mine"]


def test_the_file_holds_no_secret_and_runs_as_it_is(scripted_llm, draft, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TEAM", "parcels")
    server = scripted_llm([("find_parcel", {})], TRACKED)
    agent_source = draft(
        server.url.replace("//", "//me:secret1@") + "/v1?key=secret2",
        config=SAMPLE / "draft-llm.yaml",
        chat={"system_prompt": PROMPT, "temperature": 0, "extra_body": {"max_tokens": 9, "stream": False}},
        http={"headers": {"X-Key": "secret3", "X-Team": "${TEAM}"}},
    )
    Path("built.yaml").write_text(agent_source.as_yaml())
    assert "secret" not in agent_source.as_yaml() + repr(agent_source)
    stored = load_settings({"config": "built.yaml"})
    assert (stored.chat, stored.timeout) == (agent_source.options.chat, agent_source.options.timeout)
    Path("suite.csv").write_text("text,intent\nWhere is it?,track\n")
    assert [result.outcome for result in run("suite.csv", config="built.yaml", text_only=True).results] == ["pass"]
    assert "Thursday" in server.requests[-1].body["messages"][-1]["content"]
    assert server.requests[-1].headers["X-Team"] == "parcels"


def test_the_agent_is_cached_and_shares_the_editors_budget(scripted_llm, draft):
    agent, editor = scripted_llm(TRACKED), scripted_llm(edit("add_line", "Be kind."))
    agent_source = draft(agent.url, llm=editor.url, llm_budget=2)
    assert say(agent_source, "Where?") == say(agent_source, "Where?")
    edits = agent_source.edits(FAILURES, FAILURES)
    with pytest.raises(BudgetSpent):
        say(next(edits).agent_source, "Where?")
    with pytest.raises(BudgetSpent):
        next(edits)
    assert (len(agent.requests), len(editor.requests), agent_source.usage.calls, agent_source.usage.cached) == (
        1,
        1,
        2,
        1,
    )


def test_edits_come_one_at_a_time_from_what_failed(scripted_llm, draft):
    server = scripted_llm(
        edit("add_line", "Ask for\nthe PIN."),
        edit("replace_line", "Hand off over $50.", line=2),
        edit("describe_tool", "Pay up to $50.", tool="refund"),
    )
    agent_source = draft(server.url)
    edits = agent_source.edits(FAILURES, FAILURES)
    assert next(edits).agent_source.options.chat.system_prompt == PROMPT + "Ask for the PIN.\n"
    [request] = server.requests
    shown = request.body["messages"][1]["content"]
    for part in ("2. Refund up to", "Pay me back $80.", "refund(n=80)", "/your pin/", "not call refund", "it paid"):
        assert part in shown
    assert "90417" not in shown
    replaced, described = (one.agent_source.options.chat for one in edits)
    assert replaced.system_prompt == "You answer the phone.\nHand off over $50.\n"
    assert (described.system_prompt, described.tools["refund"].description) == (PROMPT, "Pay up to $50.")
    assert "Ask for the PIN." in server.requests[1].body["messages"][1]["content"]
    assert agent_source.options.chat.system_prompt == PROMPT


@pytest.mark.parametrize(
    "unusable",
    [
        ["no idea", "still none"],
        [edit("replace_line", "Hm.", line=0)],
        [edit("describe_tool", "Hm.", tool="respond")],
        [edit("describe_tool", "Pay a refund.", tool="refund")],
        [edit("add_line", "Refund up to $50.")],
    ],
)
def test_unusable_and_repeated_edits_are_skipped(scripted_llm, draft, unusable):
    agent_source = draft(scripted_llm(*unusable, edit("add_line", "Be kind.")).url)
    assert [one.reason for one in agent_source.edits(FAILURES, FAILURES)] == ['Add "Be kind." to the prompt.']


def test_each_fault_that_applies_has_one_mutant(scripted_llm, draft):
    server = scripted_llm()
    mutants = list(draft(server.url).mutants())
    assert [mutant.fault for mutant in mutants] == list(FAULTS)
    assert len({mutant.agent_source.as_yaml() for mutant in mutants}) == len(FAULTS)
    assert list(mutants[0].agent_source.options.chat.tools) == ["find_parcel", "refund"]
    assert not server.requests
    toolless = draft(server.url, read_spec().model_copy(update={"tools": {}}), chat={})
    assert [mutant.fault for mutant in toolless.mutants()] == ["ignore_rule", "always_hand_off", "guess_request"]
