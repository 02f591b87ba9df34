"""What a spec job stores in spec.json, beside the calls of its run folder."""

from typing import Literal

from pydantic import BaseModel

from ...fitness.statistics import Share
from .llm_usage import Usage

SPEC_RECORD_FORMAT = 1

Metric = Literal["VPR", "HPR", "MS", "SURS"]
Stage = Literal["before", "after text", "after"]
MutantState = Literal["killed", "survived", "not activated", "errored"]


class Figure(BaseModel):
    metric: Metric
    stage: Stage = "after"
    """Of the agent as it was given, once the text tests were mended, or at the end."""
    text: Share
    noise: Share | None = None
    """None with --text-only."""


class EditRecord(BaseModel):
    group: str
    """The failures that it was meant to mend, in words."""
    failures: int
    reason: str
    diff: str
    verdict: Literal["kept", "harmful", "no help"]
    fixed: int
    broke: list[str] = []
    """The ids of the cases that passed before it and failed with it."""


class Compilation(BaseModel):
    stopped: Literal["green", "budget", "stuck", "interrupted"]
    """Every visible test passes; the edits or the LLM's calls ran out; no edit is left; or the job was stopped."""
    edits: list[EditRecord]


class ClauseCoverage(BaseModel):
    """A leaf of the tree as one request reaches it, or a policy."""

    clause: str
    request: str | None = None
    """None for a policy."""
    conditions: list[str] = []
    """The way to the leaf, such as `amount is above 1000` and `not: category is meals`."""
    decision: str | None = None
    text: str = ""
    visible: Share
    """On text, as is `hidden`."""
    hidden: Share
    noise: Share | None = None
    """Visible and hidden tests together."""
    unreached: int = 0
    """A policy's tests that failed on text before it applied. The shares leave such calls out."""


class MutantRecord(BaseModel):
    id: str
    fault: str
    description: str
    diff: str
    state: MutantState
    """On text."""
    killed_in_noise: bool | None = None
    """None with --text-only, and for a mutant that is not in the score."""
    evidence: str = ""
    """What the probe said and how the mutant misbehaved, or the error."""
    killed_by: str | None = None
    """The id of a visible test that the original passes and the mutant fails."""
    missing_test: str | None = None
    """For a survivor: the probe that brings it out, as a suite in YAML."""


class Regression(BaseModel):
    old_spec: str
    changed: int
    """The old tests that the new spec answers otherwise, and so are not in SURS."""
    broken: list[str]
    """The ids of the invariant tests that passed on text before the compile, and fail after it."""


class SpecRecord(BaseModel):
    version: int = SPEC_RECORD_FORMAT
    job: Literal["compile", "mutate", "regress"]
    spec: str
    sound: str | None
    """The conditions in words, such as `snr 10`. None with --text-only."""
    figures: list[Figure]
    coverage: list[ClauseCoverage]
    compilation: Compilation | None = None
    mutants: list[MutantRecord] | None = None
    regression: Regression | None = None
    llm: Usage | None = None

    def figure(self, metric: Metric, stage: Stage = "after") -> Figure | None:
        return next((one for one in self.figures if (one.metric, one.stage) == (metric, stage)), None)
