"""A script that calls the release's commands, or its pytest plugin, keeps working. Additions are free."""

import pytest

from .surface import commands, released

COMMANDS = released("commands")


def accepts(then, now):
    return now["takes"] == then["takes"] and now["repeats"] >= then["repeats"] and now["required"] <= then["required"]


@pytest.fixture(scope="module")
def installed():
    return commands()


@pytest.mark.parametrize("words", COMMANDS)
def test_a_command_keeps_its_flags_and_arguments(words, installed):
    then, now = COMMANDS[words], installed[words]
    assert not then["flags"].keys() - now["flags"].keys()
    assert not [flag for flag, old in then["flags"].items() if not accepts(old, now["flags"][flag])]
    assert not [flag for flag, new in now["flags"].items() if new["required"] and flag not in then["flags"]]
    count = len(then["arguments"])
    assert all(accepts(old, new) for old, new in zip(then["arguments"], now["arguments"][:count], strict=True))
    assert not any(new["required"] for new in now["arguments"][count:])


@pytest.mark.parametrize("name", ["agent", "asr", "config", "out", "text_only"])
def test_the_plugin_keeps_its_flags(name, pytestconfig):
    assert not pytestconfig.getoption(f"--badline-{name.replace('_', '-')}")  # An unknown one raises.


@pytest.mark.parametrize("name", ["agent", "asr", "config", "out", "suites"])
def test_the_plugin_keeps_its_ini_keys(name, pytestconfig):
    assert not pytestconfig.getini(f"badline_{name}")  # An unknown one raises.


def test_the_plugin_keeps_its_marker(pytestconfig):
    assert any(line.startswith("badline:") for line in pytestconfig.getini("markers"))
