"""Spending a probe's conversations: first on discovery, and then on tests."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from ...audio.support.errors import BadlineError, DeadEnd
from ...corpora.case import Case, Turn
from ...corpora.probing.instructions import Instruction
from ...corpora.probing.statement import Statement
from ...corpora.probing.transform import transformed
from ...fitness.example import Example
from ...fitness.reply_meaning import likeness_to
from ...fitness.rules import Rules
from ...fitness.statistics import Share
from ..calls.callers.probe import ProbeCaller
from ..calls.clip_renderer import ClipRenderer
from ..calls.opening import rules_of
from ..calls.parallel import Progress, as_finished
from ..calls.plan import PlannedCall, rendered_call, text_calls
from ..calls.runner import Runner
from ..config.settings import Settings
from ..llm.client import Llm
from ..records.journal import Replay
from ..records.probe import ProbeRecord, ProbeTest, Verdict
from ..records.results import Result
from .discovery import Discovery
from .grounding import Sifted, sift
from .model_roles.roles import ModelRoles
from .selection import Chosen, Selection
from .writing import pinned, with_commits

DISCOVERY_SHARE = 0.55
CAUSES_SHOWN = 5
TESTS_A_ROUND = 4
"""The selector learns between rounds. It is fixed, so that the tests do not depend on the number of workers."""


class Prober:
    def __init__(
        self, runner: Runner, replay: Replay, settings: Settings, progress: Progress | None, llm: Llm | None = None
    ) -> None:
        self._runner, self._settings, self._renderer = runner, settings, ClipRenderer(locale=settings.locale)
        self._replay, self._llm = replay, llm
        self._progress = progress or (lambda done, total: None)
        budget = max(1, round(settings.budget * DISCOVERY_SHARE))
        self._roles = ModelRoles(llm, settings)
        reread = self._roles.caller.read if self._roles.caller else None
        self._rules = rules = rules_of(settings)
        self._discovery = Discovery(self._converse, settings.facts, rules, budget, settings.calls_at_once, reread)
        self._sifted = Sifted([], 0, 0)
        self._inapplicable = Share()
        self._tests: list[ProbeTest] = []
        self.cases: dict[str, Case] = {}
        self.results: dict[str, Result] = {}
        """By case."""
        self.passed: list[Case] = []
        self.suspects: list[Case] = []
        self._warnings: list[str] = []
        self._progress(0, settings.budget)

    @property
    def warnings(self) -> list[str]:
        return [*self._warnings, *self._roles.warnings]

    def discover(self, openers: Sequence[str]) -> None:
        proposed: list[Statement] = []
        try:
            self._discovery.run(openers)
            if extractor := self._roles.extractor:
                for explorer in self._discovery.explorers:
                    proposed += extractor(explorer.opener, self._discovery.calls)
        finally:
            replies = {step.reply for call in self._discovery.calls for step in call}
            self._sifted = sift([*self._discovery.statements, *proposed], replies, self._settings.facts)
        self._warnings += [f'The agent did not understand the opener "{one}"' for one in self._discovery.not_understood]
        if self._discovery.is_cut_short:
            self._warnings.append(
                f"Discovery had not finished when it used up its share of --budget {self._settings.budget}, so "
                "boundaries may be missing. Raise the budget"
            )
        if not self._sifted.kept:
            unanswered = [
                f'The caller could not answer "{one}". Give it a --fact' for one in self._discovery.unanswered
            ]
            causes = [*self._warnings, *unanswered] or ["Give --openers that ask for something the agent does"]
            raise DeadEnd("\n".join(["Discovery found nothing to test.", *causes[:CAUSES_SHOWN]]))

    def adopt(self, statements: Sequence[Statement]) -> None:
        """A user's statements are taken on trust."""
        self._sifted = Sifted(list(statements), 0, 0)

    def test(self, instructions: Mapping[str, Instruction]) -> None:
        settings, writer = self._settings, self._roles.writer
        if len(self.cases) >= settings.budget:
            raise DeadEnd(f"--budget: {settings.budget} leaves no conversation for a test. Give 50 or more.")
        usable = {
            name: one
            for name, one in instructions.items()
            if not ((one.needs_a_writer and not writer) or (one.sound and settings.text_only))
        }
        statements = [statement for statement in self._sifted.kept if not statement.struck]
        transform = writer or transformed
        selection = Selection(statements, usable, settings.selector, settings.reward, settings.seed, transform)
        self._inapplicable, tests = selection.inapplicable, selection.tests()
        while chosen := list(islice(tests, min(TESTS_A_ROUND, settings.budget - len(self.cases)))):
            calls = [replace(self._planned(one), example=_example_of(one)) for one in chosen]
            results = {one.case: one for one in as_finished(self._runner.call_once, calls, settings.calls_at_once)}
            for one in chosen:
                selection.tell(one, self._judged(one, results[one.case.id]).verdict)
            self._progress(len(self.cases), settings.budget)

    def record(self) -> ProbeRecord:
        return ProbeRecord(
            budget=self._settings.budget,
            discovery=len(self.cases) - len(self._tests),
            requests=[explorer.opener for explorer in self._discovery.explorers],
            unanswered=list(self._discovery.unanswered),
            statements=self._sifted.kept,
            ungrounded=self._sifted.ungrounded,
            duplicates=self._sifted.duplicates,
            selector=self._settings.selector,
            reward=self._settings.reward,
            inapplicable=self._inapplicable,
            tests=self._tests,
            llm=self._llm.usage if self._llm else None,
        )

    def _converse(self, name: str, caller: ProbeCaller) -> None:
        result = self._replay.answer(name, Result, lambda: self._runner.improvise(name, caller), caller.follows)
        case = Case(id=name, turns=tuple(Turn(text=turn.text) for turn in result.turns))
        self.results[name], self.cases[name] = result, case
        is_empty = not (result.turns and (result.turns[-1].reply or "").strip())
        problem = result.reason if result.failed else "the agent's reply was empty" if is_empty else None
        if problem and not any(problem in warning for warning in self._warnings):
            self._warnings.append(f'In {name}, after "{case.turns[-1].text}": {problem}')
        self._progress(len(self.cases), self._settings.budget)

    def _planned(self, chosen: Chosen) -> PlannedCall:
        if not (chosen.instruction and (sound := chosen.instruction.sound)):
            return text_calls([chosen.case])[0]
        recipe, *_ = sound.model_copy(update={"seed": self._settings.seed}).recipes(chosen.case)
        self._renderer.check([recipe])
        return rendered_call(self._renderer, chosen.case, recipe)

    def _judged(self, chosen: Chosen, result: Result) -> ProbeTest:
        if result.outcome == "error":
            raise BadlineError(result.reason)
        verdict, evidence = _in_words(result, chosen.case, self._rules)
        if judge := self._roles.judge:
            verdict, evidence = judge(chosen, result, verdict, evidence)
        if verdict == "fail":
            if not result.failed:
                result.outcome, result.reason = "unmet", evidence
            self.suspects.append(chosen.case)
        else:
            result.outcome, result.reason = verdict, evidence if verdict == "inconclusive" else ""
            result.fault, result.cause, result.failed_line, result.fitness = "", None, None, 0
        if verdict == "pass":
            case = with_commits(chosen.case, result.turns, self._settings.tool_roles)
            self.passed.append(pinned(case, result.turns[-1].reply or ""))
        self.results[chosen.case.id], self.cases[chosen.case.id] = result, chosen.case
        test = ProbeTest(
            result=result.id,
            case=chosen.case.id,
            statement=chosen.statement.id,
            instruction=chosen.name,
            changes=chosen.instruction.changes if chosen.instruction else None,
            side=chosen.draft.side,
            verdict=verdict,
            evidence=evidence,
        )
        self._tests.append(test)
        return test


def _example_of(chosen: Chosen) -> Example:
    statement, draft = chosen.statement, chosen.draft
    across = [statement.example(side)[-1].reply for side in statement.sides if side != draft.side]
    return Example(draft, bool(chosen.instruction), across if statement.kind in ("limit", "choice") else ())


def _in_words(result: Result, case: Case, rules: Rules) -> tuple[Verdict, str]:
    """The judge's verdict, with the evidence for it."""
    if result.outcome in ("inconclusive", "crash", "silent"):
        return "fail" if result.failed else "inconclusive", result.reason
    reply, expect = result.turns[-1].reply or "", case.turns[-1].expect
    if not result.failed:
        return "pass", f'It said "{reply}"'
    if not likeness_to(reply, expect, case, rules).is_like:
        return "fail", f'It said "{reply}", where a reply like "{expect.reply_like[0]}" was expected'
    return "fail", f'It said "{reply}", and {re.sub(r"^turn [0-9]+: ", "", result.reason)}'
