"""A probe's findings in words, the same on the page, in Markdown and in the terminal."""

from collections import Counter
from collections.abc import Iterable

from ...corpora.case import Case
from ...corpora.probing.statement import SIDES, Side, Statement
from ...fitness.statistics import Share
from ..calls.callers.listening.asked import name_asked
from ..records.probe import Audit, ProbeRecord, ProbeTest, Verdict
from ..records.results import Summary
from .wording import counted

VERDICT_WORDS: dict[Verdict, str] = {"pass": "passed", "fail": "failed", "inconclusive": "inconclusive"}
PLAIN = "plain"


def statements_of(probe: ProbeRecord) -> list[Statement]:
    return [statement for statement in probe.statements if not statement.struck]


def is_boundary(statement: Statement) -> bool:
    """That the agent offers a service has no other side to look for."""
    return statement.kind != "service" or statement.otherwise is not None


def tests_of(probe: ProbeRecord, statement: Statement, side: Side) -> list[ProbeTest]:
    return [test for test in probe.tests if (test.statement, test.side) == (statement.id, side)]


def script_of(case: Case) -> list[str]:
    lines = [f"(keys {turn.keys})" if turn.keys else turn.text or "(silence)" for turn in case.turns]
    facts = {name: (value,) for name, value in case.facts.items()} | case.instead
    return [*lines, *(f"{name}: {' '.join(said) or '(hangs up)'}" for name, said in facts.items())]


def fact_for(question: str) -> str:
    """The flag that would answer it."""
    return f'--fact "{name_asked(question) or "NAME"}=VALUE"'


def verdict_counts(tests: Iterable[ProbeTest]) -> dict[Verdict, int]:
    """Only those that occur."""
    counts = Counter(test.verdict for test in tests)
    return {verdict: counts[verdict] for verdict in VERDICT_WORDS if counts[verdict]}


def verdicts_in_words(tests: Iterable[ProbeTest]) -> str:
    counts = verdict_counts(tests)
    return ", ".join(f"{count:,} {VERDICT_WORDS[verdict]}" for verdict, count in counts.items()) or "untested"


def suspects(probe: ProbeRecord) -> list[tuple[Statement, list[ProbeTest]]]:
    """The failed tests by statement, the most failed first."""
    failed = [test for test in probe.tests if test.verdict == "fail"]
    groups = [(one, [test for test in failed if test.statement == one.id]) for one in probe.statements]
    return sorted((group for group in groups if group[1]), key=lambda group: -len(group[1]))


def both_sides(probe: ProbeRecord) -> Share:
    """What was mentioned or asked and never tested counts against it, and an inconclusive test tests nothing.

    An input's other side is never sought, since longer tests pass through it.
    """
    tested = {(test.statement, test.side) for test in probe.tests if test.verdict != "inconclusive"}
    statements = [one for one in statements_of(probe) if is_boundary(one) and one.kind != "input"]
    covered = [all((one.id, side) in tested for side in SIDES) for one in statements]
    return Share.of([*covered, *[False] * (len(probe.untested) + len(probe.unanswered))])


def audited_sides(audit: Audit) -> Share:
    """The source's boundaries that are covered on both sides."""
    return Share.of(all(boundary.tests) for boundary in audit.boundaries)


def uncovered(audit: Audit) -> list[str]:
    sides = (
        (one.name, side, cases) for one in audit.boundaries for side, cases in zip(one.sides, one.tests, strict=True)
    )
    return [f"{name} ({side})" for name, side, cases in sides if not cases]


def headline(probe: ProbeRecord, summary: Summary) -> str:
    if summary.verdict == "error":
        return "The probe could not be finished."
    if not probe.tests:
        return "No test was made." if statements_of(probe) else "No boundary was found, so nothing was tested."
    failed = verdict_counts(probe.tests).get("fail", 0)
    found = counted(failed, "suspected fault") if failed else "No suspected fault"
    return f"{found} in {counted(len(probe.tests), 'test')} of {counted(len(statements_of(probe)), 'statement')}."


def tallies(probe: ProbeRecord) -> dict[str, str]:
    """By label. They hold no text of a user's or an agent's."""
    left_out = {"ungrounded": probe.ungrounded, "duplicate": probe.duplicates}
    left_out["struck out"] = len(probe.statements) - len(statements_of(probe))
    dropped = ", ".join(f"{count:,} {why}" for why, count in left_out.items() if count)
    rows = {
        "Discovery": f"{counted(probe.discovery, 'conversation')} of a budget of {probe.budget:,}, "
        f"on {counted(len(probe.requests), 'request')}"
        if probe.discovery
        else "none",
        "Statements": f"{len(statements_of(probe)):,}; {both_sides(probe)} boundaries tested on both sides"
        + (f"; left out: {dropped}" if dropped else ""),
        "Tests": verdicts_in_words(probe.tests) if probe.tests else "none",
        "Selection": f"{probe.selector}, rewarding {probe.reward}; {probe.inapplicable} attempts inapplicable",
    }
    if audit := probe.audit:
        rows["Audit"] = f"{audit.valid} tests explicitly valid; {audited_sides(audit)} boundaries covered on both sides"
    if llm := probe.llm:
        tokens = llm.prompt_tokens + llm.completion_tokens
        rows["LLM"] = f"{counted(llm.calls, 'call')}, {llm.cached:,} from the cache, {counted(tokens, 'token')}"
    return rows
