"""The judge, the script and the probe agree on what a handoff is."""

import pytest
from badline.corpora.case import Case
from badline.fitness.judge import Rules, judge
from badline.fitness.text.reply_reading import stance_of
from badline.fitness.transcript import Exchange, Reply

HANDOFFS = [
    "Let me transfer you.",
    "Let me get a manager for you.",
    "Your call is being transferred, so please stay on the line.",
    "Someone from our team will take over from here.",
    "A specialist will be with you shortly.",
    "I\u2019ll route your call to the billing department.",
    "Transferring to the next available agent.",
    "Please wait for an operator.",
]
OTHERS = [
    "Please hold while I look that up.",
    "Stay on the line for a short survey.",
    "I'll send the receipt to your manager.",
    "Would you like me to transfer you to an agent?",
    "I can't connect you to a person after six.",
    "I'm transferring you $20 now.",
    "Switching you to the premium plan.",
    "Our team will pick up the parcel on Monday.",
]


def outcome(expect, rules=None, **reply):
    case = Case(id="c", turns=[{"text": "My balance.", "expect": expect}])
    exchanges = [Exchange("turn1", 0, "My balance.", None, Reply(**reply))]
    return judge(case, exchanges, rules or Rules(), assume_observable=True).outcome


@pytest.mark.parametrize("reply", [*HANDOFFS, *OTHERS])
def test_the_judge_and_the_reader_of_replies_agree(reply):
    by_the_judge = outcome({"reply_contains": ["balance"]}, text=reply) == "handoff"
    assert by_the_judge == (stance_of(reply) == "hands off") == (reply in HANDOFFS)


@pytest.mark.parametrize(("reply", "hands_off"), [("Un conseiller arrive.", True), ("Let me transfer you.", False)])
def test_the_users_patterns_replace_the_defaults_for_both(reply, hands_off):
    rules = Rules(handoff_patterns=("un conseiller",))
    by_the_judge = outcome({"reply_contains": ["solde"]}, rules, text=reply) == "handoff"
    assert by_the_judge == (stance_of(reply, rules.handoff_patterns) == "hands off") == hands_off


@pytest.mark.parametrize("reply", ["Un conseiller arrive.", "Let me transfer you."])
@pytest.mark.parametrize("patterns", [("<default>", "un conseiller"), (*Rules().handoff_patterns, "un conseiller")])
def test_the_users_patterns_can_add_to_the_default(reply, patterns):
    assert outcome({"reply_contains": ["solde"]}, Rules(handoff_patterns=patterns), text=reply) == "handoff"


def test_a_handoff_that_is_expected_takes_more_than_words():
    assert outcome({"intent": "agent"}, text="Let me transfer you.") == "handoff"
    assert outcome({"intent": "agent"}, text="Let me transfer you.", transfer="+15555550123") == "pass"
