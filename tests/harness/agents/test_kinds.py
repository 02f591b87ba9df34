import subprocess
import sys

import pytest
from badline.audio.support.errors import BadlineError
from badline.harness.agents.protocol import CallerInput
from badline.harness.config.agent import AgentOptions
from pydantic import ValidationError


@pytest.mark.parametrize(
    ("spec", "remedy"),
    [
        ("bot.py", "bot.py:reply"),
        ("demo-bnak", 'Did you mean "demo-bank"'),
        ("htp://user:hunter2@127.0.0.1", 'Did you mean "http"'),
        ("user:hunter2@localhost:8000/turn?key=hunter2", "http://HOST/PATH"),
        ("http://user:hunter2@127.0.0.1:port/", "not a usable URL"),
        ("http://", "not a usable URL"),
        ("", "module:reply"),
    ],
)
def test_an_unknown_agent_gets_a_remedy(connect, spec, remedy):
    with pytest.raises(BadlineError, match=remedy) as error:
        connect(spec)
    assert "hunter2" not in str(error.value)


def test_a_demo_agent_opens_by_name(connect, converse):
    agent = connect("demo-menu")
    assert agent.name == "demo-menu"
    assert converse(agent, CallerInput(keys="1"))[0].text


def test_a_schema_written_in_yaml_gets_its_numbers_back():
    properties = {
        "minimum": {"type": "integer", "minimum": "1", "enum": ["1", "2"]},
        "pin": {"type": "string", "enum": ["1234"], "maxLength": "4"},
    }
    tool = {"parameters": {"properties": properties, "additionalProperties": "false"}, "result": '{"ok": true}'}
    options = AgentOptions(timeout="2.5", chat={"tools": {"pay": tool}})
    assert options.timeout == 2.5
    assert options.chat.tools["pay"].result == {"ok": True}
    assert options.chat.tools["pay"].parameters == {
        "properties": {
            "minimum": {"type": "integer", "minimum": 1, "enum": [1, 2]},
            "pin": {"type": "string", "enum": ["1234"], "maxLength": 4},
        },
        "additionalProperties": False,
    }
    assert AgentOptions.model_validate_json(options.model_dump_json()) == options


@pytest.mark.parametrize(
    "options",
    [{"timeout": "0"}, {"timeout": "nan"}, {"chat": {"api_key": "hunter2"}}, {"http": {"request": '{"a": hunter2'}}],
)
def test_bad_options_are_refused_without_showing_their_value(options):
    with pytest.raises(ValidationError) as error:
        AgentOptions(**options)
    assert "hunter2" not in str(error.value)


@pytest.mark.slow
def test_importing_the_options_loads_nothing_heavy():
    program = "import sys, badline.harness.agents; print(sorted({'numpy', 'httpx'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
