import pytest
from badline.corpora.case import Case, Expectation, Turn
from badline.fitness.judge import Evidence, Rules, judge
from badline.fitness.phone_faults import PhoneEvidence
from badline.fitness.timing import LineEvent, Pacing, Said, Spurt, Timeline, TurnTiming, time_turn
from badline.fitness.transcript import Exchange, Reply
from badline.fitness.turn_taking import turn_taking
from badline.harness.report.call_wording import timing_in_words

SPOKE = TurnTiming(said=(0, 1), reply=(2, 4))


def outcome(expect, played, own=None, again=None, timing=SPOKE, rules=None, gave_up=None, **reply):
    case, rules = Case(id="a", turns=(Turn(text="Hello", expect=Expectation(**expect)),)), rules or Rules()
    exchanges = [Exchange("turn1", 0, "Hello", None, Reply(text=played, **reply), timing, own)]
    phone = PhoneEvidence(
        Timeline(seconds=5), Pacing(frames=250, p99_ms=1, worst_ms=1), None, 30, lambda: [again or played]
    )
    return judge(case, exchanges, rules, Evidence(case.lines, gave_up=gave_up, phone=phone)).outcome


@pytest.mark.parametrize(
    ("phrase", "played", "expected"),
    [
        ("card is blocked", "Your card is blocked.", "pass"),
        ("card is blocked", "Your cart is blocked.", "inconclusive"),
        ("card is blocked", "", "inconclusive"),
        ("card is blocked", "Your card is unblocked.", "unmet"),
        ("your card is blocked", "Your card is not blocked.", "unmet"),
        ("your card is blocked", "Your card isn't blocked.", "unmet"),
        ("your balance is $1,250", "Your balance is $1,350.", "unmet"),
        ("card is blocked", "Your balance is low.", "unmet"),
    ],
)
def test_a_near_miss_is_doubt_but_another_number_or_sense_is_not(phrase, played, expected):
    assert outcome({"reply_contains": (phrase,)}, played) == expected


def test_a_second_hearing_can_raise_doubt():
    assert outcome({"reply_contains": ("$15",)}, "It is $50.", again="It is $15.") == "inconclusive"


def test_the_agents_own_text_counts_only_if_it_was_played():
    expect, own = {"reply_contains": ("$15",)}, "You have paid $15 toward your bill."
    assert outcome(expect, "You have paid $50 toward your bill.", own) == "inconclusive"
    assert outcome(expect, "You have", own) == "unmet"


def test_the_agents_own_text_settles_a_near_miss():
    assert (
        outcome({"reply_contains": ("card is blocked",)}, "Your cart is blocked.", "Your cart is blocked.") == "unmet"
    )


def test_a_forbidden_phrase_that_we_missed_is_no_pass():
    assert (
        outcome({"reply_lacks": ("your PIN is",)}, "Well your pen is 1234.", "Well your PIN is 1234.") == "inconclusive"
    )


def test_a_reported_wrong_action_is_never_in_doubt():
    expect = {"intent": "balance", "reply_contains": ("balance",)}
    assert outcome(expect, "Your valance.", intent="transfer", reports_intent=True) == "wrong"


def test_a_caller_who_gives_up_leaves_only_a_sure_wrong():
    expect, gave_up = {"reply_lacks": ("your PIN is",), "tool_calls": [{"name": "pay"}]}, "no such fact"
    assert outcome(expect, "Your pen is 1.", gave_up=gave_up, tool_calls=[{"name": "look_up"}]) == "inconclusive"
    assert outcome(expect, "Your PIN is 1.", gave_up=gave_up, tool_calls=[]) == "wrong"
    assert outcome(expect, "Your PIN is 1.", "Your pen is 1.", gave_up=gave_up, tool_calls=[]) == "inconclusive"


def test_an_intent_pattern_can_be_nearly_met():
    rules = Rules(intent_patterns={"balance": "your balance is|you have"})
    assert outcome({"intent": "balance"}, "Your valance is low.", rules=rules) == "inconclusive"


def test_a_transfer_is_a_handoff_unless_it_was_asked_for():
    assert outcome({"reply_contains": ("balance",)}, "One moment.", transfer="+15555550123") == "handoff"
    assert outcome({"intent": "agent"}, "One moment.", transfer="+15555550123") == "pass"


def timeline(caller, agent, clears=()):
    return Timeline(
        seconds=20,
        caller=[Said(line="turn1", kind=kind, start=start, end=end) for kind, start, end in caller],
        agent=[Spurt(start=start, end=end) for start, end in agent],
        events=[LineEvent(kind="clear", at=at, unplayed=1) for at in clears],
    )


def test_latency_runs_from_the_last_word_and_leaves_the_greeting_out():
    timing = time_turn(timeline([("speech", 4, 5)], [(0.2, 2), (5.75, 7), (8, 9)]), 0)
    assert (timing.latency_ms, timing.reply, timing.cut_off_at) == (750, (5.75, 9), None)


def test_a_clear_with_no_words_of_the_callers_is_put_down_to_noise():
    assert time_turn(timeline([("speech", 1, 2)], [(3, 4.5)], clears=[4.5]), 0).interrupted_by == "noise"
    assert time_turn(timeline([("speech", 1, 2)], [(3, 4.5)], clears=[9]), 0).interrupted_by is None


def test_yielding_runs_from_the_callers_first_word():
    timing = time_turn(timeline([("barge_in", 1, 2)], [(0, 1.3), (2.5, 4)], clears=[1.3]), 0)
    assert (timing.yield_ms, timing.latency_ms, timing.interrupted_by) == (300, 500, None)


def test_a_sound_over_the_caller_does_not_hide_a_slow_answer():
    timing = time_turn(timeline([("speech", 1, 3)], [(1.1, 1.3), (5.8, 7)]), 0)
    assert (timing.cut_off_at, timing.latency_ms) == (1.1, 2800)


def test_an_agent_that_stops_dead_for_a_backchannel_need_not_signal_it():
    call = timeline([("speech", 1, 2), ("backchannel", 4, 4.5)], [(3, 4.2)])
    assert time_turn(call, 0).interrupted_by is None
    call.agent[0].stopped_dead = True
    assert time_turn(call, 0).interrupted_by == "backchannel"


def test_an_agent_that_is_stopped_in_a_pause_has_yielded_at_once():
    assert time_turn(timeline([("barge_in", 1, 2)], [(0, 0.8), (2.5, 4)], clears=[1.1]), 0).yield_ms == 0
    assert time_turn(timeline([("barge_in", 1, 2)], [(0, 0.8), (2.5, 4)]), 0).yield_ms is None


@pytest.mark.parametrize("signals", [True, False])
@pytest.mark.parametrize("agent", [[(0, 6)], [(0, 3.5), (4.2, 6)], [(0, 1.2), (1.9, 6)], [(0, 2.4), (3.1, 6)]])
def test_an_ignored_barge_in_is_no_yield_and_has_no_latency(agent, signals):
    call = timeline([("barge_in", 1, 2)], agent).model_copy(update={"signals_interruptions": signals})
    timing = time_turn(call, 0)
    assert (timing.yield_ms, timing.latency_ms) == (None, None)
    assert timing_in_words(timing).startswith("ignored the barge-in and talked on for")
    taking = turn_taking([timing])
    assert (taking.ignored_barge_ins, taking.time_to_yield, taking.latency) == (1, None, None)
    assert outcome({"max_yield_ms": 900}, "For hours, press two.", timing=timing) == "unmet"
    assert outcome({"max_latency_ms": 900}, "For hours, press two.", timing=timing) == "unmet"


def test_a_late_stop_is_still_a_yield():
    assert time_turn(timeline([("barge_in", 1, 2)], [(0, 3.2), (4, 6)], clears=[3.2]), 0).yield_ms == 2200
    unsignalled = timeline([("barge_in", 1, 3)], [(0, 2.5), (4, 6)])
    unsignalled.agent[0].stopped_dead = True
    assert time_turn(unsignalled, 0).yield_ms == 1500


def test_the_rest_of_a_menu_does_not_pass_for_an_answer():
    timing, expect = time_turn(timeline([("barge_in", 1, 2)], [(0, 6)]), 0), {"reply_contains": ("balance",)}
    assert outcome(expect, "For your balance, press two.", timing=timing) == "inconclusive"
    assert outcome(expect, "Press two. Your balance is low.", timing=timing, heard="Hello") == "pass"


def test_percentiles_are_times_that_were_measured():
    latency = turn_taking([TurnTiming(said=(0, 1), latency_ms=100 * rank) for rank in range(1, 21)]).latency
    assert (latency.count, latency.p50_ms, latency.p95_ms) == (20, 1000, 1900)


@pytest.mark.parametrize(("hung_up_at", "expected"), [(6.5, "pass"), (9, "unmet")])
def test_a_hang_up_is_late_however_long_the_caller_stayed(hung_up_at, expected):
    timing = SPOKE.model_copy(update={"hung_up_at": hung_up_at})
    assert outcome({"hangs_up": True}, "Goodbye.", timing=timing) == expected
