"""Tests of facts and an ending, on an agent whose wording and order vary, and the faults that need no example."""

import random
import re
import runpy
from itertools import count, cycle
from pathlib import Path

import pytest
from badline.corpora.readers import read_suite
from badline.corpora.yaml_writer import suite_yaml
from badline.harness import BadlineError, probe, run
from badline.harness.report.probe_wording import both_sides

pytestmark = pytest.mark.slow

Bistro = runpy.run_path(str(Path(__file__).with_name("bistro.py")))["Bistro"]


def bistro(fault):
    return type("Faulty", (Bistro,), {"fault": fault})


def probed(folder, agent, opener="A table for 4 at 8 pm, please.", budget=90):
    (folder / "openers.txt").write_text(opener)
    options = {"facts": {"member number": "55120"}, "budget": budget, "text_only": True, "workers": 1}
    return probe(agent, folder / "openers.txt", folder / "out", **options)


def suspected(finished):
    kinds = {one.id: one.kind for one in finished.probe.statements}
    return {kinds[test.statement] for test in finished.probe.tests if test.verdict == "fail"}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return probed(tmp_path_factory.mktemp("bistro"), Bistro)


def test_both_quantities_of_an_opener_are_varied(found):
    assert {one.above for one in found.probe.statements if one.kind == "limit"} == {6, 10, 21.5}
    assert not suspected(found)


def test_the_suite_holds_in_other_words_and_another_order(found, tmp_path):
    again = run(found.folder / "suite.yaml", Bistro, tmp_path, text_only=True)
    assert {result.outcome for result in again.results} == {"pass"}


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("seats-eleven", "limit"),
        ("books-late", "limit"),
        ("deposit", "limit"),
        ("any-member", "verification"),
        ("ignores-no", "confirmation"),
        ("books-for-one-more", "service"),
    ],
)
def test_the_suite_catches_a_fault(found, fault, kind, tmp_path):
    cases = [one for one in read_suite(found.folder / "suite.yaml") if one.id.startswith(kind)]
    cases = [one for one in cases if one.tags["instruction"] in ("plain", "at-the-edge")]
    (tmp_path / "part.yaml").write_text(suite_yaml(cases))
    assert run(tmp_path / "part.yaml", bistro(fault), tmp_path / "out", text_only=True).failures


@pytest.mark.parametrize(("fault", "kind"), [("any-member", "verification"), ("ignores-no", "confirmation")])
def test_a_broken_guard_is_a_suspect_in_itself(fault, kind, tmp_path):
    assert kind in suspected(probed(tmp_path, bistro(fault), budget=30))


def test_a_bound_that_is_stated_and_never_kept_is_a_suspect(tmp_path):
    def reply(heard):
        return "Your table is booked." if re.match(r"[1-9]", heard) else "We seat up to 10. How many people?"

    assert suspected(probed(tmp_path, reply, "I'd like a table.", budget=30)) == {"limit"}


def test_an_amount_that_comes_back_in_another_currency_is_no_price(tmp_path):
    def reply(heard):
        amount = re.match(r"\$([\d,.]+)\.", heard)
        if amount and float(amount[1].replace(",", "")) > 150:
            return "Sorry, I can't add more than £150."
        return f"I've added £{amount[1]}." if amount else "How much?"

    statements = probed(tmp_path, reply, "Top up my card.", budget=30).probe.statements
    assert [(one.above, one.fixed) for one in statements if one.kind == "limit"] == [(150, ())]


def test_a_limit_that_no_call_can_reach_counts_against_coverage(tmp_path):
    def reply(heard):
        return "Your table is booked. You can cancel up to 48 hours before."

    record = probed(tmp_path, reply, "I'd like a table.", budget=12).probe
    assert record.untested == ['48 in "You can cancel up to 48 hours before."']
    assert both_sides(record).rate == 0


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("ending: refusd", 'Did you mean "refused"'),
        ("instead: {confirmation: No.}", "expects an ending"),
        ("ending: refused, instead: {pin: '1.'}", 'no fact called "pin"'),
    ],
)
def test_a_case_with_a_bad_ending_is_refused(rest, message, tmp_path):
    (tmp_path / "suite.yaml").write_text(f"- {{text: A table., {rest}}}")
    with pytest.raises(BadlineError, match=message):
        read_suite(tmp_path / "suite.yaml")


def test_a_guess_that_was_missed_is_dropped_though_the_call_went_on(tmp_path):
    questions = cycle(["Which tool do you need?", "How many bolts?", "How many bolts?"])

    class Counter:
        def __call__(self, heard):
            if re.match(r"\d", heard):
                return "Your order is placed." if 0 < float(heard[:-1]) <= 9 else "Sorry, I can't sell that many."
            return f"{'' if 'bolts' in heard else 'Sorry, I did not catch that. '}{next(questions)}"

    finished = probed(tmp_path, Counter, "I'd like some bolts.", budget=60)
    facts = {value for case in read_suite(finished.folder / "suite.yaml") for value in case.facts.values()}
    assert "9" in facts
    assert not any(value.isalpha() for value in facts)


def test_a_remark_that_sounds_like_a_refusal_does_not_stop_discovery(tmp_path):
    def reply(heard):
        if hour := re.match(r"(\d+)(:30)? ([ap])m", heard):
            return "Your visit is booked." if hour[3] == "p" else "Sorry, we can't do mornings."
        return "We know life doesn't stop at closing time! What time suits you?" if heard[0].isdigit() else "How many?"

    assert "accepted" in {*probed(tmp_path, reply, "A visit.", budget=20).probe.statements[0].endings.values()}


def test_the_suite_catches_a_transfer_that_is_only_promised(tmp_path):
    def agent(tools):
        def reply(heard):
            if not (people := re.match(r"\d+", heard)):
                return {"text": "How many people?", "tool_calls": []}
            if int(people[0]) > 8:
                return {"text": "I'm transferring you to our events team.", "tool_calls": tools}
            return {"text": "Your table is booked.", "tool_calls": [{"name": "book_table"}]}

        return reply

    suite = probed(tmp_path, agent([{"name": "transfer_call"}]), "A table.", budget=30).folder / "suite.yaml"
    assert not run(suite, agent([{"name": "transfer_call"}]), tmp_path / "same", text_only=True).failures
    assert run(suite, agent([]), tmp_path / "silent", text_only=True).failures


class Bakery:
    """It refuses the caller's first two guesses, and offers an extra in words that sound like a read-back."""

    extra, is_open_on_sundays = "Iced message on top for $4?", False

    def __init__(self):
        self.said = []

    def __call__(self, heard):
        figure = re.match(r"-?\d+", heard)
        if len(self.said) in (1, 2) and not (figure and 6 <= int(figure[0]) <= 60):
            return f"Sorry, it must be from 6 to 60. How many {('servings', 'candles')[len(self.said) - 1]}?"
        if len(self.said) == 3 and re.match("Tomorrow|Wednesday", heard):
            return "Sorry, I can't do it so soon. What day?"
        if len(self.said) == 3 and "Sunday" in heard and not self.is_open_on_sundays:
            return "Sorry, we can't do Sundays. What day?"
        self.said.append(heard)
        if len(self.said) == 5:
            return f"A cake for {self.said[1]} It costs ${34 if 'Yes' in heard else 30}. Place the order?"
        if len(self.said) > 5:
            return "Your order is placed." if heard == "Yes." else "Okay, I haven't ordered anything."
        return ["How many servings?", "How many candles?", "What day?", self.extra][len(self.said) - 1]


@pytest.fixture(scope="module")
def baked(tmp_path_factory):
    return probed(tmp_path_factory.mktemp("bakery"), Bakery, "I'd like a cake.", budget=130)


def test_discovery_gets_past_one_refusal_after_another(baked):
    assert any(one.kind == "service" and one.endings["holds"] == "accepted" for one in baked.probe.statements)


def test_an_extra_is_a_choice_in_any_words_and_no_go_ahead(baked, tmp_path):
    assert any({*one.fixed} >= {"$30", "$34"} for one in baked.probe.statements if one.kind == "choice")
    reworded = type("Reworded", (Bakery,), {"extra": "For $4 I can write on it. Shall I add that?"})
    assert not run(baked.folder / "suite.yaml", reworded, tmp_path, text_only=True).failures


def test_the_days_of_the_week_are_tried_where_only_a_date_got_through(baked, tmp_path):
    faulty = type("Faulty", (Bakery,), {"is_open_on_sundays": True})
    assert run(baked.folder / "suite.yaml", faulty, tmp_path, text_only=True).failures


@pytest.mark.parametrize("arguments", [{"price": 99, "renews": False}, {"price": 40, "renews": True}])
def test_the_suite_holds_a_tool_to_its_flags_and_to_the_figures_that_were_read_back(arguments, tmp_path):
    ids = map(str, count())

    def agent(sent):
        def reply(heard):
            if heard == "Yes.":
                return {
                    "text": "It is booked.",
                    "tool_calls": [{"name": "book", "arguments": sent | {"id": next(ids)}}],
                }
            return "Okay, I haven't booked it." if heard == "No." else "That is 40 pounds. Shall I book it?"

        return reply

    right = agent({"price": 40, "renews": False})
    suite = probed(tmp_path, right, "A room at one of your hotels.", budget=16).folder / "suite.yaml"
    assert {case.text for case in read_suite(suite) if "2 of your" in case.text or "0 of" in case.text} == set()
    assert not run(suite, right, tmp_path / "same", text_only=True).failures
    assert run(suite, agent(arguments), tmp_path / "faulty", text_only=True).failures


def test_a_question_that_follows_a_limit_in_other_words_is_the_same_one(tmp_path):
    questions = cycle(["How many boxes?", "What number of boxes shall I send?", "Tell me how many boxes you need."])

    def reply(heard):
        if (boxes := re.match(r"-?\d+", heard)) and 5 <= int(boxes[0]) <= 60:
            return "Your order is placed."
        return f"{'Orders are 5 to 60 boxes. ' * bool(boxes)}{next(questions)}"

    finished = probed(tmp_path, reply, "I'd like some boxes.", budget=50)
    assert {len(one.asked_by) for one in finished.probe.statements} == {1}
    assert not suspected(finished)


def test_two_counts_are_kept_apart_in_varying_words_and_order(tmp_path):
    questions = {
        "bedrooms": ["We move homes of up to 5 bedrooms. How many have you got?", "How many bedrooms?"],
        "miles": ["How far is it, in miles?", "How many miles is the move?"],
    }
    chance = random.Random(0)

    class Removals:
        def __init__(self):
            self.left = ["request", *chance.sample(sorted(questions), 2)]

        def __call__(self, heard):
            figure, most = re.match(r"-?\d+", heard), {"bedrooms": 5, "miles": 300}.get(self.left[0])
            if most and not (figure and 0 < int(figure[0]) <= most):
                return f"Sorry, I can't do that. {chance.choice(questions[self.left[0]])}"
            self.left = self.left[1:] or ["request"]
            return "Your move is booked." if self.left == ["request"] else chance.choice(questions[self.left[0]])

    finished = probed(tmp_path, Removals, "I'd like to move house.", budget=70)
    assert {one.above for one in finished.probe.statements if one.kind == "limit"} == {5, 300}
    assert {test.verdict for test in finished.probe.tests if not test.instruction} == {"pass"}


def test_a_test_in_sound_that_never_gets_to_its_line_is_no_suspect(tmp_path):
    def reply(heard):
        if heard in ("Yes.", "No."):
            return "Your table is booked." if heard == "Yes." else "Okay, I haven't booked it."
        if heard == "55120.":
            return "A table for tonight. Shall I book it?"
        return f"{'' if 'table' in heard.lower() else 'That does not match our records. '}What is your member number?"

    (tmp_path / "own.yaml").write_text(
        "version: 1\ninstructions:\n  drowned: {text: Drown it., changes: sound, kinds: confirmation, side: holds,"
        " always: true, sound: {snr: 0, noise: cafe, cut_off: 300}}\n"
    )
    (tmp_path / "openers.txt").write_text("Hello, I would like to book a table.")
    options = {"facts": {"member number": "55120"}, "budget": 30, "instructions": tmp_path / "own.yaml"}
    tests = probe(reply, tmp_path / "openers.txt", tmp_path / "out", **options).probe.tests
    (drowned,) = (test for test in tests if test.instruction == "drowned")
    assert (drowned.verdict, drowned.evidence[:16]) == ("inconclusive", "The call stopped")
