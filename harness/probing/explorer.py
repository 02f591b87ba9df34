"""Exploring one request: make the call, then vary each answer in it, and then each answer in what that turned up."""

from collections.abc import Generator

from ...corpora.probing.statement import Statement
from ...fitness.text.reply_reading import move_of
from ..calls.callers.probe import Call, Plan, Step, Topics, plan_of
from .contrast import Contrast
from .extraction import Extractor
from .limits import LimitSearch

MOST_WRONG_ANSWERS = 6

Calls = Generator[Plan, Call, None]
"""It yields the plan of each call that it wants, and is sent how that call went."""


class Explorer:
    """It may be stopped after any call, and `statements` holds what it has found by then."""

    def __init__(self, opener: str, first: Call, topics: Topics, contrast: Contrast) -> None:
        self.opener, self.first, self.topics = opener, first, topics
        self.statements: list[Statement] = []
        self._contrast, self._extract = contrast, Extractor(contrast)
        self._waiting = [first]
        self._varied: set[tuple[object, ...]] = set()
        self._cuts: dict[str, set[int]] = {}

    def explore(self) -> Calls:
        while self._waiting:
            call = self._waiting.pop(0)
            choices = tuple(step.value for step in call if _is_choice(step))
            if move_of(call[-1].reply) == "ends" and call[-1].stance == "positive":
                self._add(self._extract.service(call), "service", choices)
            # Limits cost the most calls, so they come last.
            for at, step in sorted(enumerate(call), key=lambda pair: pair[1].question.asks_for in ("amount", "number")):
                if at and _was_accepted(call, at):
                    self._add(self._extract.required_input(call, at), "input", step.topic)
                kind = step.question.asks_for
                if kind in ("amount", "number") and self._is_new(step.topic, choices):
                    yield from self._vary_quantity(call, at)
                elif kind in ("choice", "confirmation") and self._is_new(step.topic):
                    yield from self._vary_choice(call, at)
                elif kind in ("fact", "digits") and _was_accepted(call, at) and self._is_new(step.topic):
                    yield from self._vary_secret(call, at)

    def _vary_quantity(self, call: Call, at: int) -> Calls:
        topic, plan = call[at].topic, plan_of(self.opener, call)
        search = LimitSearch(call, at, lambda value: plan.answering(topic, value), self._contrast)
        cuts = self._cuts.setdefault(topic, set())
        try:
            yield from search.search(sorted(cuts))
        finally:
            limits = search.limits()
            cuts |= {limit.cut for limit in limits}
            self.statements += filter(None, (self._extract.limit(limit, at, sorted(cuts)) for limit in limits))
            self._waiting += [band[max(band)] for limit in limits for band in (limit.lower, limit.upper)]

    def _vary_choice(self, call: Call, at: int) -> Calls:
        step = call[at]
        for option in step.question.options:
            if option == step.value:
                continue
            other = yield plan_of(self.opener, call).answering(step.topic, option)
            if len(other) <= at or not _was_accepted(other, at):
                continue
            is_last = at + 1 == len(call) == len(other) and call[at].stance == "positive"
            if step.question.asks_for == "confirmation" and is_last:
                found = self._extract.contrasting("confirmation", "the caller says no", at, other, call)
            else:
                condition = f'the answer to "{step.question.text}" is "{option}", not "{step.value}"'
                found = self._extract.contrasting("choice", condition, at, other, call)
                self._waiting.append(other)
            self.statements += filter(None, [found])

    def _vary_secret(self, call: Call, at: int) -> Calls:
        step, plan = call[at], plan_of(self.opener, call)
        right, name = step.value or "", step.question.fact or "number"
        wrong = wrong_answer(right)
        failing = yield plan.answering(step.topic, *[wrong] * MOST_WRONG_ANSWERS)
        if not (
            found := self._extract.contrasting("verification", f"the {name} is wrong", at, failing[: at + 1], call)
        ):
            return
        self.statements.append(found)
        tries = sum(one.topic == step.topic for one in failing)
        if 1 < tries < MOST_WRONG_ANSWERS:
            late = yield plan.answering(step.topic, *[wrong] * (tries - 1), right)
            last = at + tries - 1
            found = self._extract.contrasting("attempts", f"the {name} is wrong {tries} times", last, failing, late)
            self.statements += filter(None, [found])

    def _is_new(self, *key: object) -> bool:
        is_new = key not in self._varied
        self._varied.add(key)
        return is_new

    def _add(self, statement: Statement | None, *key: object) -> None:
        if statement and self._is_new(*key):
            self.statements.append(statement)


def wrong_answer(right: str) -> str:
    """Of the same shape."""
    if any(map(str.isdecimal, right)):
        return "".join(str((int(letter) + 3) % 9 + 1) if letter.isdecimal() else letter for letter in right)
    return "Robinson" if right.lower() != "robinson" else "Jackson"


def _is_choice(step: Step) -> bool:
    return step.question.asks_for == "choice" or (step.question.asks_for == "confirmation" and step.value == "no")


def _was_accepted(call: Call, at: int) -> bool:
    is_asked_again = at + 1 < len(call) and call[at + 1].topic == call[at].topic
    is_secret = call[at].question.asks_for in ("fact", "digits", "other")
    is_refused = is_secret and at + 1 == len(call) and move_of(call[at].reply) != "ends"
    return bool(call[at].reply) and call[at].stance != "lost" and not (is_asked_again or is_refused)
