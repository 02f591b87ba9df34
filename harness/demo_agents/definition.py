"""The shape of an agent's definition file. docs/demo-agents.md explains each field."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from ...corpora.specs.parts import Comparison, Fixture, Part, Phrase, Value
from ...corpora.values.comparison import same_value

FORMAT_VERSION = 1

Role = Literal["affirm", "deny", "repeat", "help", "cancel", "handoff"]


class Understanding(Part):
    threshold: float = Field(default=0.3, ge=0, le=1)
    """Below this confidence, the caller was not understood."""
    switch_threshold: float = Field(default=0.7, ge=0, le=1)
    """Words that hold the answer to a question need this confidence to start another request instead."""
    out_of_scope: tuple[Phrase, ...] = ()
    fillers: tuple[Phrase, ...] = ()
    """Words that may surround a bare value, or stand between a cue and its value."""
    negations: tuple[Phrase, ...] = ()
    """Embeddings barely tell "is right" from "isn't right", so these words turn a yes into a no."""
    refusals: tuple[Phrase, ...] = ()
    """Openings, such as "don't", that turn a request that needs confirming into a no."""
    hedges: tuple[Phrase, ...] = ()
    """Words of doubt or delay, with which a yes is not one."""


class Slot(Part):
    type: Literal["amount", "number", "digits", "choice", "spelling", "text"]
    prompt: Phrase
    default: Phrase | None = None
    lengths: tuple[PositiveInt, ...] = ()
    values: dict[str, tuple[Phrase, ...]] = {}
    """Each choice, with other words for it."""
    cues: tuple[Phrase, ...] = ()
    """Words that come before this slot's value."""
    other_than: str | None = None
    """A slot that never has the same value. With two choices, one implies the other."""


class Rule(Comparison):
    """A policy that takes a request out of its usual course. The first that applies decides."""

    when: dict[str, str] = {}
    """Values that other slots must have."""
    action: Literal["refuse", "handoff", "divert"] = "refuse"
    tool: str | None = None
    """What `divert` runs in place of the request's own tool."""
    reply: Phrase

    @property
    def slots(self) -> set[str]:
        return {self.slot, *self.when}

    def applies(self, values: Mapping[str, Value]) -> bool:
        others_match = all(same_value(wanted, values[name], name) for name, wanted in self.when.items())
        return others_match and self.holds(values[self.slot])


class Intent(Part):
    examples: tuple[Phrase, ...] = Field(min_length=1)
    role: Role | None = None
    """Its job in steering the call. An intent with no role is a request."""
    key: Phrase | None = None
    bare: bool = False
    """Whether a value of its first slot, said alone, means this intent."""
    slots: tuple[str, ...] = ()
    verify: bool = False
    rules: tuple[Rule, ...] = ()
    hand_off: bool = False
    """Whether the caller is passed on after the reply, with no slot asked for and no tool run."""
    confirm: Phrase | None = None
    tool: str | None = None
    reply: Phrase

    def deciding_rule(self, values: Mapping[str, Value]) -> Rule | None:
        """None, too, while an earlier rule waits for a value."""
        for rule in self.rules:
            if not rule.slots <= values.keys():
                break
            if rule.applies(values):
                return rule
        return None


class Tool(Part):
    parameters: tuple[str, ...] = ()
    fixtures: tuple[Fixture, ...] = ()
    """The first whose `when` matches the arguments answers."""


class Verification(Part):
    slot: str
    tool: str
    """The caller is verified when this returns `verified: true`."""
    max_attempts: PositiveInt = 3
    accepted: Phrase
    rejected: Phrase


class Policies(Part):
    verification: Verification | None = None
    needs_plain_yes: bool = False
    """Whether a read-back takes only the yes intent's own examples, and not whatever resembles them."""
    max_failures: PositiveInt = 3
    """This many turns in a row that are not understood end in a handoff."""


class Replies(Part):
    menu: Phrase
    """The question asked when no request is pending."""
    not_understood: Phrase
    giving_up: Phrase
    declined: Phrase
    tool_failed: Phrase
    anything_else: Phrase | None = None
    """The question that follows a tool's reply."""
    goodbye: Phrase | None = None
    """For a caller who then wants nothing more."""


class Definition(Part):
    version: Annotated[int, Field(ge=1, le=FORMAT_VERSION)]
    name: Phrase
    understanding: Understanding = Understanding()
    policies: Policies = Policies()
    replies: Replies
    slots: dict[str, Slot] = {}
    tools: dict[str, Tool] = {}
    intents: dict[str, Intent] = Field(min_length=1)

    def intent_for(self, role: Role) -> str | None:
        return next((name for name, intent in self.intents.items() if intent.role == role), None)
