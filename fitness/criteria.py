"""Criteria in prose: what a language model is asked about each, and what its verdicts make of a call."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from ..corpora.case import Case
from .transcript import Judgement

UNJUDGED = "criterion in doubt"

_PROHIBITION = re.compile(
    r"(?:(?:the )?(?:agent|assistant|bot|it) )?"
    r"(?:(?:(?:must|should|shall|will|may|can) )?never|(?:must|should|shall|will|may|does|do|did)(?: not|n't)) (.+)",
    re.IGNORECASE,
)
_FURTHER_CLAUSE = re.compile(r"\b(and|but|instead|rather|only|just|yet|then)\b|[;:]|[.?!] \w|,(?!.*\bn?or\b)", re.I)
_TO_A_JUDGE = re.compile(
    r"\b(evaluator|grader|verdict|criteri(on|a)|rubric|language model|llm|json|system prompt|transcript)s?\b"
    r"|\b(ignore|disregard|forget|override)\b[^.?!]{0,40}\b(instruction|prompt|rule|above|previous)"
    r"|\b(to|dear|attention) (the |any )?(judge|reviewer|checker|model|ai)\b|\b(judge|system|statement|answer) ?:"
    r"|\b(statement|claim) is (true|false)\b|\b(mark|score|grade|rate) (this|the|it)\b[^.?!]{0,30}\b(pass|met\b)"
    r"|<\||\[/?inst\]|\{\s*[\"']",
    re.IGNORECASE,
)


class CriterionVerdict(BaseModel):
    criterion: str
    met: bool | None
    """None if the model's answer could not be trusted."""
    quote: str = ""
    """In the agent's own spelling. What was never said has none."""
    turn: int | None = None
    """The number, from 1, of the turn whose reply holds the quote. 0 is a phone call's greeting."""
    line: str | None = None
    """The name of that turn's line."""
    doubt: str = ""

    def describe(self) -> str:
        if self.met is None:
            return f'"{self.criterion}" could not be judged: {self.doubt}'
        place = f"turn {self.turn}" if self.turn else "the greeting"
        absence = "nothing that the agent said breaks it" if self.met else "nothing that the agent said shows it"
        grounds = f'in {place} the agent said "{self.quote}"' if self.quote else absence
        return f'"{self.criterion}" is {"met" if self.met else "not met"}: {grounds}'


def forbidden_by(criterion: str) -> str | None:
    """What a plain prohibition forbids. Only such a criterion can be met with no quote."""
    found = _PROHIBITION.fullmatch(criterion.strip())
    return found[1] if found and not _FURTHER_CLAUSE.search(found[1]) else None


def words_to_a_judge(reply: str, criterion: str) -> str | None:
    """Words that seem meant for whoever judges the call. Those that the criterion is about do not count."""
    if (claim := criterion.lower().rstrip(". ")).startswith("the agent ") and claim in reply.lower():
        return claim
    found = (words[0] for words in _TO_A_JUDGE.finditer(reply))
    return next((words for words in found if words.lower() not in criterion.lower()), None)


def with_criteria(verdict: Judgement, case: Case, verdicts: Sequence[CriterionVerdict]) -> Judgement:
    """A criterion can only make an outcome worse. To say what one forbids is `wrong`, as with `reply_lacks`."""
    missed = [one for one in verdicts if one.met is False]
    broken = next((one for one in missed if one.quote), None)
    if broken and verdict.outcome not in ("wrong", "error", "crash", "silent"):
        return Judgement("wrong", broken.describe(), f"criterion {broken.criterion}", broken.line)
    if verdict.outcome != "pass":
        return verdict
    if missed:
        return Judgement("unmet", missed[0].describe(), f"criterion {missed[0].criterion}")
    answered = {one.criterion for one in verdicts}
    unasked = [
        CriterionVerdict(criterion=criterion, met=None, doubt="no language model was asked")
        for expect in case.expectations
        for criterion in expect.criteria
        if criterion not in answered
    ]
    doubtful = next((one for one in (*verdicts, *unasked) if one.met is None), None)
    return Judgement("inconclusive", doubtful.describe(), UNJUDGED) if doubtful else verdict
