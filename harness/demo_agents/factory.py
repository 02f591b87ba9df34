"""From an `--agent` name to a maker of fresh calls."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ...audio.support.errors import BadlineError, suggest
from .call import Call
from .definition import Definition
from .loading import load_definition
from .menu import Menu, load_menu

BANK = Path(__file__).with_name("bank.yaml")
MENU = Path(__file__).with_name("menu.yaml")

TOOL_ROLES = {
    "lookup": ("verify_caller", "get_*"),
    "commit": (
        "transfer_funds",
        "pay_bill",
        "order_checks",
        "send_pin_reset",
        "freeze_account",
        "open_fraud_case",
        "block_card",
    ),
}
"""For the tools of both demo agents."""

CallFactory = Callable[[], Callable[[str], Mapping[str, Any]]]


def demo_agent(spec: str) -> CallFactory:
    """Load `demo-bank`, `demo-bank:PATH.yaml` or `demo-menu`. The factory is safe to share between threads."""
    demo = read_demo(spec)
    return defined_agent(demo) if isinstance(demo, Definition) else lambda: Call(demo.definition, demo)


def read_demo(spec: str) -> Definition | Menu:
    """It checks the name and the file, and loads no model."""
    name, colon, path = spec.partition(":")
    if name == "demo-bank":
        if colon and not path:
            raise BadlineError('"demo-bank:" names no file. Use demo-bank, or demo-bank:PATH.yaml.')
        return load_definition(Path(path).expanduser() if path else BANK)
    if spec == "demo-menu":
        return load_menu(MENU, BANK)
    if name == "demo-menu":
        raise BadlineError(f'"{spec}": demo-menu takes no file. For your own definition, use demo-bank:PATH.yaml.')
    raise BadlineError(f'No demo agent is called "{name}". {suggest(name, ["demo-bank", "demo-menu"])}')


def defined_agent(definition: Definition) -> CallFactory:
    from .interpreter import Interpreter

    interpreter = Interpreter(definition)
    return lambda: Call(definition, interpreter)
