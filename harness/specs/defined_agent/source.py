"""A definition file as an agent's source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ....audio.support.errors import BadlineError
from ....corpora.readers.yaml_file import load_yaml
from ....corpora.yaml_writer import to_yaml
from ...agents.protocol import Agent
from ...agents.thread_agent import ThreadAgent
from ...demo_agents.factory import defined_agent
from ...demo_agents.loading import load_definition
from ..agent_source import Edit, Mutant, Trial
from . import examples, policies, replies, rules, values
from .demands import Demand
from .draft import Draft
from .mutations import mutations

# A call that was not understood says nothing about the rest, so understanding comes first. The threshold touches
# every request, so it comes last.
_OF_HEARING = (examples.new_intent, examples.examples, values.choice_words)
_OF_A_REQUEST = (policies.verification, policies.slots)
_OF_ITS_VALUES = (values.heard_rightly, rules.courses, policies.confirmation)
_OF_WORDS = (replies.leaks, replies.missing_phrases)


@dataclass(frozen=True)
class DefinitionSource:
    draft: Draft
    timeout: float

    def as_yaml(self) -> str:
        return to_yaml(self.draft.content)

    def open(self) -> Agent:
        return ThreadAgent(self.draft.definition.name, defined_agent(self.draft.definition), self.timeout)

    def edits(self, failures: Sequence[Trial], trials: Sequence[Trial]) -> Iterator[Edit]:
        definition = self.draft.definition
        failed, every = ([Demand(trial, definition) for trial in some] for some in (failures, trials))
        on_text = failures[0].result.recipe is None
        intent = definition.intents.get(failed[0].request)
        has_slots = intent and failed[0].values.keys() <= set(intent.slots)
        of_logic = (*(_OF_A_REQUEST if intent else ()), *(_OF_ITS_VALUES if has_slots else ()), *_OF_WORDS)
        for remedy in (*_OF_HEARING, *(of_logic if on_text else ()), examples.threshold):
            for reason, draft in remedy(self.draft, failed, every):
                if draft != self.draft and _is_valid(draft):
                    yield Edit(
                        reason, DefinitionSource(draft, self.timeout), is_deduced=remedy is not examples.threshold
                    )

    def precaution(self, trials: Sequence[Trial]) -> Edit | None:
        reason, draft = next(
            examples.every_phrasing(self.draft, [Demand(one, self.draft.definition) for one in trials])
        )
        return None if draft == self.draft else Edit(reason, DefinitionSource(draft, self.timeout))

    def mutants(self) -> Iterator[Mutant]:
        for fault, request, description, draft in mutations(self.draft):
            if draft != self.draft and _is_valid(draft):
                yield Mutant(fault, request, description, DefinitionSource(draft, self.timeout))


def definition_source(path: Path, timeout: float) -> DefinitionSource:
    if path.is_file() and isinstance(content := load_yaml(path), dict) and {"requests", "tree"} <= content.keys():
        raise BadlineError(f"--agent: {path} is a spec. Give an agent's definition, which has intents and replies.")
    load_definition(path)  # Its errors name the user's file.
    return DefinitionSource(Draft(load_yaml(path)), timeout)


def _is_valid(draft: Draft) -> bool:
    try:
        return bool(draft.definition)
    except BadlineError:
        return False
