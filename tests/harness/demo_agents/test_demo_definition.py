import re
from pathlib import Path

import pytest
from badline.audio.support.errors import BadlineError
from badline.harness.demo_agents import demo_agent
from badline.harness.demo_agents.factory import BANK


def edited_bank(tmp_path, old, new):
    text = BANK.read_text()
    assert old in text
    (tmp_path / "mine.yaml").write_text(text.replace(old, new, 1))
    return f"demo-bank:{tmp_path / 'mine.yaml'}"


@pytest.mark.slow
def test_the_documented_agent_runs_on_the_same_engine(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "demo-agents.md").read_text()
    (tmp_path / "expenses.yaml").write_text(re.findall(r"```yaml\n(.*?)```", page, re.S)[0])
    call = demo_agent(f"demo-bank:{tmp_path / 'expenses.yaml'}")()
    assert call("I need to claim for a taxi")["slots"] == {"category": "travel"}
    assert call("Forty dollars")["text"] == "$40 for travel. Shall I file it?"
    assert call("Yes")["tool_calls"] == [{"name": "file_claim", "arguments": {"category": "travel", "amount": 40}}]
    assert call("Claim $900 for a meal")["intent"] == "person"


@pytest.mark.slow
def test_a_policy_changes_with_the_file(tmp_path):
    call = demo_agent(edited_bank(tmp_path, "above: 1000", "above: 20"))()
    call("Transfer $50 to savings")
    assert "limit" in call("4821")["text"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 2", "format version 2"),
        (" threshold: 0.3", " threshold: high", 'understanding.threshold: .*not "high'),
        ("verify: true", "verfy: true", "intents.balance.verfy: no such field"),
        ("tool: get_balance", "tool: get_balanse", 'intents.balance.tool: .*Did you mean "get_balance"'),
        ("is {balance}", "is {balanse}", 'intents.balance.reply: .*Did you mean "balance"'),
        ("slot: amount, above", "slot: to_account, above", "intents.transfer.rules.0: above and below need"),
        ("default: checking", "default: bonds", "slots.account.default"),
        ("role: handoff", "role: help", "role: handoff"),
    ],
)
def test_a_mistake_is_reported_by_its_place(tmp_path, old, new, message):
    with pytest.raises(BadlineError, match=f"mine.yaml.*{message}"):
        demo_agent(edited_bank(tmp_path, old, new))


@pytest.mark.parametrize("spec", ["demo-bnak", "demo-bank:", "demo-bank:absent.yaml", "demo-menu:mine.yaml"])
def test_a_bad_name_is_refused(spec):
    with pytest.raises(BadlineError):
        demo_agent(spec)
