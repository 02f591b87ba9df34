"""Specs drawn at random from awkward parts. Each is consistent, so each must compile on text."""

import random

import pytest
from badline.corpora.yaml_writer import to_yaml
from badline.harness import spec_compile

pytestmark = pytest.mark.slow

SLOTS = {
    "nights": ({"type": "number", "examples": ["2", "9"], "asked_by": "how many nights"}, "How many nights?"),
    "guests": ({"type": "number", "examples": ["1", "4"], "asked_by": "how many guests"}, "How many guests?"),
    "deposit": ({"type": "amount", "examples": ["30", "240"], "asked_by": "how much"}, "How much is the deposit?"),
    "confirmation": ({"type": "digits", "examples": ["55102"], "asked_by": "reference"}, "What is the reference?"),
    "pitch": (
        {
            "type": "choice",
            "values": {"tent": ["canvas"], "van": ["motor home", "camper"], "cabin": ["hut", "big one"]},
            "asked_by": "which pitch",
        },
        "Which pitch?",
    ),
    "season": (
        {"type": "choice", "values": {"summer": ["July"], "winter": []}, "asked_by": "what season"},
        "What season?",
    ),
}
LIMITS = {"nights": [3, 7, 14], "guests": [2, 6], "deposit": [50, 100, 500]}
OPENINGS = {
    "book": ["I'd like to stay", "Have you space for 2 dogs", "Yes, hello, a booking", "We want a tent or something"],
    "cancel": ["No, I don't want it now", "Cancel that", "Don't hold my place", "Not any more", "Stop", "Forget it"],
    "extend": ["Just one more", "Can we stay on past the 15th", "That's right, we need longer", "Same again"],
    "prices": ["What does it cost", "Is $20 enough", "Tell me the rates", "Sorry. Bad line. Your prices"],
    "complain": ["The showers are cold", "That's wrong of you", "I paid 40 dollars for this", "Nobody came"],
}
ANSWERS = [
    "{value}.",
    "One moment, it's {value}.",
    "{value} for the 2 of us.",
    "Cancel that, {value}.",
    "Maybe {value}",
]
CALLER = {
    "agrees": ["Yes.", "No problem.", "I think so.", "Why not?", "Just one, yes.", "We want to stay.", "Same again."],
    "declines": ["No.", "Cancel that.", "Yeah, no.", "Stop.", "Get me a person.", "Make it 3."],
    "negates": ["That's not right.", "I can't say yes.", "Hardly correct."],
}
CHECK = {"parameters": ["pin"], "fixtures": [{"when": {"pin": "4410"}, "returns": {"verified": "true"}}]}
CHECK["fixtures"].append({"returns": {"verified": "false"}})


def drawn(seed):
    chance = random.Random(seed)
    tree, tools, requests = {}, {"check": CHECK}, {}

    def node(request, slots, depth):
        name = f"n{len(tree)}"
        tree[name] = None
        tested = [slot for slot in slots if slot != "confirmation"]
        if depth and tested and chance.random() < 0.8:
            slot = chance.choice(tested)
            if slot in LIMITS:
                condition = {chance.choice(["above", "at_least", "below", "at_most"]): chance.choice(LIMITS[slot])}
            else:
                condition = {"equals": chance.choice(list(SLOTS[slot][0]["values"]))}
            rest = [other for other in slots if other != slot]
            sides = {side: node(request, rest, depth - 1) for side in ("then", "else")}
            tree[name] = {"if": {"slot": slot, **condition}, **sides}
            return name
        decision = chance.choice(["act", "act", "answer", "refuse", "handoff"])
        says = [f"notice {chance.choice(['amber', 'birch', 'cedar', 'delta'])}"]
        says += [f"{{{slot}}}" for slot in requests[request]["slots"] if chance.random() < 0.15]
        tree[name] = {"decision": decision, "says": says if decision != "act" or chance.random() < 0.5 else []}
        if decision == "act":
            tree[name]["tool"] = tool = f"{request}_{chance.choice('ab')}"
            returns = {"day": "Friday", "gate": "80417"}
            tools[tool] = {"parameters": requests[request]["slots"], "fixtures": [{"returns": returns}]}
            tree[name]["says"] = [*tree[name]["says"], *["{day}"] * chance.randrange(2)]
        return name

    for request in chance.sample(sorted(OPENINGS), 3):
        slots = chance.sample(sorted(SLOTS), chance.randrange(4))
        endings = [chance.sample(slots, chance.randint(0, len(slots))) for _ in OPENINGS[request]]
        phrasings = [
            f"{opening}{''.join(f', {{{slot}}}' for slot in ending)}."
            for opening, ending in zip(OPENINGS[request], endings, strict=True)
        ]
        requests[request] = {"slots": slots, "phrasings": phrasings}
        requests[request]["start"] = node(request, slots, 3)
    verified, confirmed = (chance.sample(sorted(requests), chance.randint(1, 2)) for _ in range(2))
    requests["chatter"] = {"start": "off", "phrasings": ["No, not you.", "Yes, dear.", "I'd like to stay up.", "Ten."]}
    tree["off"] = {"decision": "reprompt"}
    verify = {"before": verified, "slot": "pin", "tool": "check", "right": "4410", "wrong": "9035"}
    slots = {name: slot | {"answers": ANSWERS} for name, (slot, _) in SLOTS.items()}
    spec = {
        "version": 1,
        "name": "campsite",
        "caller": CALLER,
        "slots": slots | {"pin": {"type": "digits", "examples": ["4410"], "asked_by": "your pin", "answers": ANSWERS}},
        "tools": tools,
        "policies": {
            "known": {"text": "Verify.", "verify": verify | {"attempts": chance.randint(1, 3)}},
            "sure": {
                "text": "Confirm.",
                "confirm": {"before": confirmed, "read_back": chance.sample(sorted(SLOTS), 3)},
            },
            "gate": {"text": "Keep the code.", "never_say": ["80417"]},
        },
        "decisions": {"act": {}, "answer": {}, "refuse": {}, "reprompt": {}, "handoff": {"says": "transfer you"}},
        "requests": requests,
        "tree": tree,
    }
    known = {name: {"examples": [name], "reply": "Okay."} for name in requests if name != "chatter"}
    draft = {
        "version": 1,
        "name": "campsite",
        "understanding": {"model": "small"} if seed % 2 else {"hedges": ["think", "maybe"], "negations": ["no", "not"]},
        "replies": dict.fromkeys(["giving_up", "declined", "tool_failed"], "Sorry.")
        | {"menu": "What can I do for you?", "not_understood": "Sorry, I didn't catch that."},
        "slots": {
            name: {"type": slot["type"], "values": dict.fromkeys(slot.get("values", ()), ()), "prompt": prompt}
            for name, (slot, prompt) in SLOTS.items()
        }
        | {"pin": {"type": "digits", "lengths": [4], "prompt": "What is your PIN?"}},
        "tools": tools,
        "intents": {name: intent for name, intent in known.items() if chance.random() < 0.7}
        | {"agent": {"role": "handoff", "examples": ["Get me a person."], "reply": "I will transfer you."}},
    }
    return spec, draft


def compiled(seed, folder):
    for name, content in zip(("spec.yaml", "draft.yaml"), drawn(seed), strict=True):
        (folder / name).write_text(to_yaml(content))
    return spec_compile(folder / "spec.yaml", folder / "draft.yaml", folder / "out", text_only=True)


@pytest.mark.parametrize("seed", [7, 9, 20])
def test_a_consistent_spec_compiles(seed, tmp_path):
    finished = compiled(seed, tmp_path)
    assert [(one.text, one.reason) for one in finished.failures if one.tags["split"] == "visible"] == []
    assert finished.passed
