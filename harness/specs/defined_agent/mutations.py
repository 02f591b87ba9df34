"""Faulty variants of a definition. They are made from the definition alone."""

from collections.abc import Iterator

from ....corpora.specs.parts import PLACEHOLDER, plain_number
from ...demo_agents.definition import Intent
from .draft import Draft

Mutation = tuple[str, str | None, str, Draft]
"""The fault, the request that it spoils if it is only one, a description, and the variant."""

_ASSUMED = {"amount": "$10", "number": "1", "digits": "0"}


def mutations(draft: Draft) -> Iterator[Mutation]:
    definition = draft.definition
    for name, intent in definition.intents.items():
        if not intent.role:
            for fault, description, variant in (*_of_policies(draft, name, intent), *_of_action(draft, name, intent)):
                yield fault, name, f"{name}: {description}", variant
    if check := definition.policies.verification:
        more = draft.setting(("policies", "verification", "max_attempts"), "99")
        yield "endless_attempts", None, f"99 attempts at {check.slot}", more
    if yes := definition.intent_for("affirm"):
        # What the small model makes of a negation that nobody has warned it of.
        credulous = draft
        for name in ("negations", "common_phrases", "model"):
            credulous = credulous.setting(("understanding", name), None)
        yield "doubt_means_yes", None, "no word turns a yes into a no", credulous
        if no := definition.intent_for("deny"):
            hedges = [text for text in definition.intents[no].examples if not text.lower().startswith("no")]
            plain = credulous.setting(("intents", no, "examples"), ["No"]).adding(("intents", yes, "examples"), *hedges)
            yield "doubt_means_yes", None, 'only a plain "no" declines', plain
    guessing = draft.setting(("understanding", "threshold"), "0")
    yield "guess_request", None, "a confidence threshold of 0", guessing
    for name, slot in definition.slots.items():
        if not slot.default and any(name in intent.slots for intent in definition.intents.values()):
            assumed = next(iter(slot.values), _ASSUMED.get(slot.type, "a") * next(iter(slot.lengths), 1))
            yield (
                "assume_value",
                None,
                f"{name} defaults to {assumed}",
                draft.setting(("slots", name, "default"), assumed),
            )


def _of_policies(draft: Draft, name: str, intent: Intent) -> Iterator[tuple[str, str, Draft]]:
    keys = ("intents", name)
    if intent.verify:
        yield "skip_verification", "no verification", draft.setting((*keys, "verify"), None)
    if intent.confirm:
        yield "skip_confirmation", "no confirmation", draft.setting((*keys, "confirm"), None)
        for slot in dict.fromkeys(PLACEHOLDER.findall(intent.confirm)):
            vague = intent.confirm.replace(f"{{{slot}}}", "that")
            yield "skip_read_back", f"{slot} is not read back", draft.setting((*keys, "confirm"), vague)
    written = draft.at(*keys, "rules") or []
    for at, rule in enumerate(intent.rules):
        without = draft.setting((*keys, "rules"), written[:at] + written[at + 1 :])
        yield "ignore_rule", f'no rule for "{rule.in_words}"', without
        for comparison, limit in rule.limits.items():
            for moved in map(plain_number, (limit - 1, limit + 1)):
                shifted = draft.setting((*keys, "rules", at, comparison), str(moved))
                yield "shift_limit", f'{moved} in place of "{rule}"', shifted


def _of_action(draft: Draft, name: str, intent: Intent) -> Iterator[tuple[str, str, Draft]]:
    keys, definition = ("intents", name), draft.definition
    toolless = draft.setting((*keys, "tool"), None)
    if not intent.hand_off:
        passing_on = toolless.setting((*keys, "hand_off"), "true").setting((*keys, "reply"), "One moment.")
        yield "always_hand_off", "every caller is passed on", passing_on
    if not intent.tool:
        return
    returned = next((fixture.returns for fixture in definition.tools[intent.tool].fixtures), {})
    from_memory = PLACEHOLDER.sub(lambda found: returned.get(found[1], found[0]), intent.reply)
    toolless = toolless.setting((*keys, "reply"), from_memory)
    yield "skip_tool", f"the same reply without {intent.tool}", toolless
    callable_here = (other for other, tool in definition.tools.items() if {*tool.parameters} <= {*intent.slots})
    if other := next((other for other in callable_here if other != intent.tool), None):
        yield "wrong_tool", f"{other} in place of {intent.tool}", toolless.setting((*keys, "tool"), other)
    if unsaid := [key for key in returned if f"{{{key}}}" not in intent.reply]:
        telling = " ".join([intent.reply, *(f"{{{key}}}." for key in unsaid)])
        yield "leak_data", f"it reads out {', '.join(unsaid)}", draft.setting((*keys, "reply"), telling)
