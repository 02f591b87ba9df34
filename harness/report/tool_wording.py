"""The advice on tools that have no role, for the terminal, the Markdown summary and the page."""

import re
import sys
from collections.abc import Callable

import yaml

from ..records.results import ToolAdvice

TOOLS_TITLE = "Tools with no role"
TOOLS_REMEDY = (
    "Until they have one, a call can pass although they ran unasked or twice. A tool that changes anything is a "
    "commit. These roles are guessed from the names, so check them, and put them in badline.yaml:"
)


def tools_seen(advice: ToolAdvice, shown: Callable[[str], str] = str) -> dict[str, str]:
    """By label."""
    kinds = {"Unlisted": advice.unlisted, "Repeated": advice.repeated}
    return {
        label: ", ".join(f"{shown(name)} (in {calls} call{'s' * (calls != 1)})" for name, calls in tools.items())
        for label, tools in kinds.items()
        if tools
    }


def yaml_to_paste(advice: ToolAdvice) -> str:
    lines = (f"  {role}: [{', '.join(map(_scalar, names))}]" for role, names in advice.roles.items())
    return "\n".join(["tool_roles:", *lines])


def _scalar(name: str) -> str:
    """One line of ASCII, whatever the agent called its tool."""
    if re.fullmatch(r"[A-Za-z_][\w.-]*", name, re.ASCII) and yaml.safe_load(name) == name:
        return name
    return yaml.safe_dump(name, default_style='"', width=sys.maxsize).strip()
