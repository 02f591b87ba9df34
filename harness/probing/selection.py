"""Choosing the next test: every statement plainly, each untested side, the usual faults, and then by bandit."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

import numpy as np

from ...corpora.case import Case
from ...corpora.probing.instructions import Instruction
from ...corpora.probing.statement import SIDES, Side, Statement
from ...corpora.probing.transform import Draft, Inapplicable, is_at_the_edge, plain, transformed
from ...fitness.bandit import BayesUcb, RandomArms
from ...fitness.statistics import Share
from ..llm.embeddings import shared_embedder
from ..records.probe import Reward, Selector, Verdict
from .writing import case_of

TRIES_AT_A_SIDE = 3
ENOUGH_FAILURES = 2
"""Where the reward is a pass, an instruction that has failed so often would only show its fault again."""
ONE_IN = 3
"""So many of the transformed tests seek faults, even where the reward is a pass."""


@dataclass(frozen=True)
class Chosen:
    statement: Statement
    draft: Draft
    case: Case
    name: str | None = None
    instruction: Instruction | None = None


class Selection:
    def __init__(
        self,
        statements: Sequence[Statement],
        instructions: Mapping[str, Instruction],
        selector: Selector,
        reward: Reward,
        seed: int,
        transform: Callable[[Statement, Side, Instruction], Draft] = transformed,
    ) -> None:
        self._transform = transform
        self._statements, self._instructions, self._reward = statements, instructions, reward
        chance = random.Random(seed)
        arms = BayesUcb if selector == "bayes-ucb" else RandomArms
        self._arms = {"pass": arms(chance), "fail": arms(chance)}
        vectors = shared_embedder()([f"{one.request} When {one.condition}, {one.behaviour}." for one in statements])
        self._closeness = np.clip(vectors @ vectors.T, 0, 1) ** 4
        self._uses = np.zeros(len(statements))
        self._tests = Counter[tuple[str, Side]]()
        self._settled: set[tuple[str, Side]] = set()
        self._tried: set[tuple[str, Side, str]] = set()
        self._written: set[str] = set()
        self._failures = Counter[str]()
        self._inconclusive = Counter[tuple[str, Side]]()
        self.inapplicable = Share()

    def tests(self) -> Iterator[Chosen]:
        """Tell each one's verdict before asking for many more."""
        for statement in self._statements:
            for side in statement.sides[: 1 if statement.kind == "input" else 2]:
                with suppress(Inapplicable):
                    draft = plain(statement, side)
                    yield self._noted(Chosen(statement, draft, case_of(statement, draft)))
        for _ in range(TRIES_AT_A_SIDE):
            for statement in self._statements:
                for side in reversed(statement.sides):
                    if (statement.id, side) not in self._settled and (chosen := self._reaching(statement, side)):
                        yield chosen
        usual = [name for name, one in self._instructions.items() if one.always]
        for name, statement, side in product(usual, self._statements, SIDES):
            is_open = side in statement.sides and self._inconclusive[name, side] < ENOUGH_FAILURES
            if is_open and (chosen := self._paired(statement, [side], {name: self._instructions[name]})):
                yield chosen
        exhausted = np.zeros(len(self._statements), bool)
        while not exhausted.all():
            # The statement least like those that have been tested. Boundaries get twice the share of the rest.
            familiarity = (
                self._closeness @ self._uses / [2 - (one.kind in ("input", "service")) for one in self._statements]
            )
            at = int(np.where(exhausted, np.inf, familiarity).argmin())
            statement = self._statements[at]
            sides = sorted(statement.sides, key=lambda side: self._tests[statement.id, side])
            if chosen := self._paired(statement, sides, self._instructions):
                yield chosen
            else:
                exhausted[at] = True

    def tell(self, chosen: Chosen, verdict: Verdict) -> None:
        if chosen.name:
            self._failures[chosen.name] += verdict == "fail"
            self._inconclusive[chosen.name, chosen.draft.side] += verdict == "inconclusive"
            for sought, arms in self._arms.items():
                arms.tell(chosen.name, verdict == sought)
        # A limit is not pinned down by values far from it, and nothing is by a call that may have been misheard.
        is_sharp = chosen.statement.kind != "limit" or is_at_the_edge(chosen.statement, chosen.draft)
        if verdict != "inconclusive" and is_sharp and not (chosen.instruction and chosen.instruction.sound):
            self._settled.add((chosen.statement.id, chosen.draft.side))

    def _reaching(self, statement: Statement, side: Side) -> Chosen | None:
        fitting = {
            name: one
            for name, one in self._instructions.items()
            if one.expect == "example" and not one.sound
            if statement.kind != "limit" or (one.value == "edge" and not one.say)
        }
        if statement.kind == "input":  # Its other side is the first half of the next statement's example.
            return None
        return self._paired(statement, [side], fitting)

    def _paired(
        self, statement: Statement, sides: Sequence[Side], instructions: Mapping[str, Instruction]
    ) -> Chosen | None:
        while True:
            open_sides: dict[str, list[Side]] = {
                name: [
                    side for side in sides if one.side in (None, side) and (statement.id, side, name) not in self._tried
                ]
                for name, one in instructions.items()
                if statement.kind in one.kinds and (self._reward == "faults" or self._failures[name] < ENOUGH_FAILURES)
            }
            if not (arms := [name for name, left in open_sides.items() if left]):
                return None
            seeks_faults = self._reward == "faults" or len(self._written) % ONE_IN == 0
            name = self._arms["fail" if seeks_faults else "pass"].choose(arms)
            side, instruction = open_sides[name][0], instructions[name]
            self._tried.add((statement.id, side, name))
            self.inapplicable.total += 1
            try:
                draft = self._transform(statement, side, instruction)
                case = case_of(statement, draft, name, instruction)
            except Inapplicable:
                self.inapplicable.count += 1
                for own in self._arms.values():
                    own.tell(name, False)
                continue
            if case.id not in self._written:
                return self._noted(Chosen(statement, draft, case, name, instruction))

    def _noted(self, chosen: Chosen) -> Chosen:
        self._written.add(chosen.case.id)
        self._uses[self._statements.index(chosen.statement)] += 1
        self._tests[chosen.statement.id, chosen.draft.side] += 1
        return chosen
