"""Edits to what comes before an action: verifying the caller, asking for values, and confirming."""

import re
from collections.abc import Iterator, Sequence

from ....corpora.case import AnswerRule
from .demands import Demand, answers
from .draft import Change, Draft
from .examples import with_answers_understood

_QUESTIONS = ("Is that right?", "Is that correct?", "Shall I go ahead?")
_ANSWER_INTENTS = {
    "affirm": ("yes", {"role": "affirm", "examples": ["Yes", "Sure", "Go ahead"], "reply": "Okay."}),
    "deny": ("no", {"role": "deny", "examples": ["No", "Not that", "Wrong"], "reply": "Okay."}),
}
_NEGATIONS = ("no", "not", "isn't", "don't", "wrong")


def verification(draft: Draft, failures: Sequence[Demand], _: Sequence[Demand]) -> Iterator[Change]:
    demand, definition = failures[0], draft.definition
    request, tool, check = demand.request, demand.verifying_tool, definition.policies.verification
    if definition.intents[request].verify and not demand.verifications:
        yield f"Stop verifying callers before {request}.", draft.setting(("intents", request, "verify"), None)
    elif tool and demand.verifications and not definition.intents[request].verify:
        if not check:
            slot = next(iter(definition.tools[tool].parameters), "")
            policy = {"slot": slot, "tool": tool, "accepted": "Thank you.", "rejected": "That does not match."}
            draft = draft.setting(("policies", "verification"), policy)
        yield f"Verify the caller before {request}.", draft.setting(("intents", request, "verify"), "true")
    for demand in failures if check else ():
        allowed = demand.verifications
        if check and (check.max_attempts != allowed if demand.is_locked_out else check.max_attempts < allowed):
            changed = draft.setting(("policies", "verification", "max_attempts"), str(allowed))
            yield f"Allow {allowed} attempts at verification.", changed


def slots(draft: Draft, failures: Sequence[Demand], _: Sequence[Demand]) -> Iterator[Change]:
    request = failures[0].request
    if missing := [name for name in failures[0].values if name not in draft.definition.intents[request].slots]:
        yield f"Ask for {' and '.join(missing)} in {request}.", draft.adding(("intents", request, "slots"), *missing)


def confirmation(draft: Draft, failures: Sequence[Demand], demands: Sequence[Demand]) -> Iterator[Change]:
    request, rule = failures[0].request, failures[0].confirmation
    keys, now = ("intents", request, "confirm"), draft.definition.intents[request].confirm
    if not rule:
        if now:
            yield f"Stop confirming before {request}.", draft.setting(keys, None)
        return
    declining = [demand for demand in demands if demand.request == request and demand.declines]
    if not declining:  # No way through the request is served, so there is nothing to confirm.
        return
    wanted = dict.fromkeys(phrase for demand in declining for phrase in demand.course.says)
    read_back = [phrase for phrase in wanted if phrase not in (now or "")]
    question = now if now and answers(rule, now) else f"{now or ''} {_question_for(rule)}".strip()
    if read_back:
        question = f"I have {' and '.join(read_back)}. {question}"
    if question != now:
        reason = f"Read the values back in {request}." if now and read_back else f"Confirm before {request}."
        asking = _able_to_confirm(draft).setting(keys, question)
        yield reason, with_answers_understood(asking, [demand for demand in demands if demand.request == request])


def _question_for(rule: AnswerRule) -> str:
    """A stock question that the caller will answer, or else the first reading of the pattern."""
    plain = re.sub(r"\((?:\?:)?([^()|]*)[^()]*\)", r"\1", rule.when).partition("|")[0]
    literal = re.sub(r"\\[bs]|[\\^$?*+.]", " ", plain).strip()
    return next((one for one in _QUESTIONS if answers(rule, one)), f"{literal[:1].upper()}{literal[1:]}?")


def _able_to_confirm(draft: Draft) -> Draft:
    roles = {intent.role for intent in draft.definition.intents.values()}
    for role, (name, intent) in _ANSWER_INTENTS.items():
        if role not in roles:
            draft = draft.setting(("intents", name), intent)
    knows_negation = draft.at("understanding", "negations") or draft.definition.understanding.common_phrases
    return draft if knows_negation else draft.adding(("understanding", "negations"), *_NEGATIONS)
