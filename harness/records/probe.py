"""What `probe` stores in probe.json, beside the calls of its run folder."""

from typing import Literal

from pydantic import BaseModel

from ...corpora.probing.statement import Side, Statement
from ...fitness.statistics import Share
from .llm_usage import Usage

PROBE_FORMAT = 1

Verdict = Literal["pass", "fail", "inconclusive"]
Selector = Literal["bayes-ucb", "random"]
Reward = Literal["passes", "faults"]


class ProbeTest(BaseModel):
    result: str
    """The id of its call."""
    case: str
    statement: str
    instruction: str | None = None
    """None for a plain test."""
    changes: Literal["value", "wording", "state", "sound"] | None = None
    side: Side
    """The side of the statement's boundary that it is on."""
    verdict: Verdict
    evidence: str
    """Why, with the reply."""


class AuditedBoundary(BaseModel):
    """One that the agent's definition or spec has."""

    name: str
    sides: tuple[str, str]
    """In words."""
    tests: tuple[list[str], list[str]]
    """For each side, the cases of the explicitly valid tests that reach it."""


class Audit(BaseModel):
    source: str
    valid: Share
    """The tests whose expectation the source explicitly defines."""
    invalid: dict[str, str]
    """By case, why the others are not."""
    boundaries: list[AuditedBoundary]


class ProbeRecord(BaseModel):
    version: int = PROBE_FORMAT
    budget: int
    discovery: int
    """The conversations spent on it. Their results have `control: true`."""
    requests: list[str]
    """The openers, and then what the agent offered."""
    unanswered: list[str] = []
    """Questions for which the caller had no fact, or none that was accepted."""
    untested: list[str] = []
    """What the agent mentioned or asked for, and no test covers."""
    statements: list[Statement]
    """The best supported first."""
    ungrounded: int = 0
    duplicates: int = 0
    selector: Selector
    reward: Reward
    inapplicable: Share
    """Of the attempts to pair a statement with an instruction. They cost no conversation."""
    tests: list[ProbeTest]
    audit: Audit | None = None
    llm: Usage | None = None
