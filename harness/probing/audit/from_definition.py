"""A definition file as a `Source`. An intent's rules become a chain of branches."""

import re

from ....corpora.specs.parts import PLACEHOLDER
from ...demo_agents.definition import Definition, Intent, Role
from .source import Branch, Leaf, Request, Source, Verification


def source_of_definition(definition: Definition, name: str) -> Source:
    def examples(*roles: Role) -> tuple[str, ...]:
        return tuple(text for intent in definition.intents.values() if intent.role in roles for text in intent.examples)

    handoff = definition.handoff_reply
    return Source(
        name=name,
        slots=definition.slots,
        questions={name: _pattern(slot.prompt) for name, slot in definition.slots.items()},
        requests={
            name: _request(definition, name, intent, handoff)
            for name, intent in definition.intents.items()
            if intent.role in (None, "handoff", "cancel")
        },
        handoff=Leaf("handoff", "handoff", (handoff,)),
        agrees=examples("affirm"),
        declines=examples("deny"),
        declined=definition.replies.declined,
        not_requests=definition.understanding.out_of_scope + examples("affirm", "deny", "repeat", "help"),
        is_ordered=True,
        max_misses=definition.policies.max_failures,
    )


def _request(definition: Definition, name: str, intent: Intent, handoff: str) -> Request:
    def served(leaf: str, reply: str, tool: str | None) -> Leaf:
        return Leaf(leaf, "act" if tool else "answer", (reply,), tool, definition.tools[tool].fixtures if tool else ())

    nodes = [*(f"rule {number}" for number in range(1, len(intent.rules) + 1)), name]
    tree: dict[str, Branch | Leaf] = {}
    for node, following, rule in zip(nodes, nodes[1:], intent.rules, strict=False):
        leaf = f"{node} of {name}"
        tree[node] = Branch(rule.in_words, frozenset(rule.slots), rule.applies, leaf, following)
        if rule.action == "divert":
            tree[leaf] = served(leaf, rule.reply, rule.tool)
        else:
            tree[leaf] = Leaf(leaf, rule.action, (rule.reply, handoff) if rule.action == "handoff" else (rule.reply,))
    if intent.hand_off or intent.role == "handoff":
        tree[name] = Leaf(name, "handoff", tuple(dict.fromkeys((intent.reply, handoff))))
    elif intent.role == "cancel":
        tree[name] = Leaf(name, "refuse", (intent.reply,))
    else:
        tree[name] = served(name, intent.reply, intent.tool)
    verification = None
    if intent.verify and (check := definition.policies.verification):
        fixtures = definition.tools[check.tool].fixtures
        verification = Verification("verification", check.slot, fixtures, check.max_attempts, check.rejected)
    return Request(
        name=name,
        phrasings=(*intent.examples, *filter(None, [intent.key])),
        start=nodes[0],
        tree=tree,
        conditions=tuple(nodes[:-1]),
        slots=intent.slots,
        verification=verification,
        confirmation=intent.confirm and _pattern(intent.confirm),
        text=intent.confirm or "",
    )


def _pattern(template: str) -> str:
    return ".+".join(map(re.escape, PLACEHOLDER.split(template)[::2]))
