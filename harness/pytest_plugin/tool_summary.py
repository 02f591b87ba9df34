"""The advice on tools that have no role, at the end of pytest's report."""

from __future__ import annotations  # Older versions of pytest do not export TerminalReporter.

from dataclasses import dataclass, field

import pytest

from ...corpora.case import Case
from ...fitness.rules import Rules
from ..records.results import Result
from ..records.safe_text import one_line
from ..records.tool_advice import tool_advice
from ..report.tool_wording import TOOLS_REMEDY, TOOLS_TITLE, tools_seen, yaml_to_paste


@dataclass(eq=False)
class _ToolSummary:
    """A pytest plugin, for the calls that were judged under one set of roles."""

    rules: Rules
    results: list[Result] = field(default_factory=list)
    cases: dict[str, Case] = field(default_factory=dict)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if advice := tool_advice(self.results, self.cases, self.rules):
            seen = [f"{label}: {text}" for label, text in tools_seen(advice, one_line).items()]
            terminalreporter.section(f"badline: {TOOLS_TITLE.lower()}", yellow=True)
            terminalreporter.line("\n".join([*seen, TOOLS_REMEDY, "", yaml_to_paste(advice)]))


def note_tools(config: pytest.Config, result: Result, case: Case, rules: Rules) -> None:
    name = f"badline-tools {rules.tool_roles}"
    if not (summary := config.pluginmanager.get_plugin(name)):
        config.pluginmanager.register(summary := _ToolSummary(rules), name)
    summary.results.append(result)
    summary.cases[case.id] = case
