import contextlib
import socket
import textwrap

import pytest
from badline.harness.agents import open_agent
from badline.harness.agents.protocol import CallerInput
from badline.harness.config.agent import AgentOptions


@pytest.fixture
def connect():
    with contextlib.ExitStack() as stack:
        yield lambda spec, **options: stack.enter_context(contextlib.closing(open_agent(spec, AgentOptions(**options))))


@pytest.fixture
def converse():
    """Hold one call of these turns, and give the replies."""

    def hold_call(agent, *turns):
        call = agent.open_call("call-1")
        try:
            return [call.answer(CallerInput(turn) if isinstance(turn, str) else turn) for turn in turns]
        finally:
            call.hang_up()

    return hold_call


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a source file under an empty working directory."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, source):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(source))

    return write_file


@pytest.fixture
def closed_port():
    with socket.socket() as bound_but_not_listening:
        bound_but_not_listening.bind(("127.0.0.1", 0))
        yield bound_but_not_listening.getsockname()[1]
