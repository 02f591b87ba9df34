"""The auditor, on a spec and on a definition of the same agent."""

import pytest
from badline.audio.support.errors import BadlineError
from badline.corpora.case import Case, Expectation, Turn
from badline.harness.probing.audit import load_auditor
from badline.harness.records.results import Result, TurnResult

pytestmark = pytest.mark.slow

SPEC = """
version: 1
name: parcels
slots:
  pin: {type: digits, examples: ["2580"], asked_by: your pin}
  amount: {type: amount, examples: [20, 35], asked_by: how much}
  service: {type: choice, values: {express: [next day], economy: []}, asked_by: which service}
tools:
  check_pin:
    parameters: [pin]
    fixtures: [{when: {pin: "2580"}, returns: {verified: "true"}}, {returns: {verified: "false"}}]
  find: {fixtures: [{returns: {day: Thursday}}]}
  refund: {parameters: [amount]}
policies:
  verification:
    text: A PIN comes first.
    verify: {before: [refund], slot: pin, tool: check_pin, right: "2580", wrong: "1379", attempts: 2}
  confirmation: {text: Wait for a yes., confirm: {before: [refund], read_back: [amount]}}
decisions: {act: {}, refuse: {}, handoff: {says: transfer you}}
requests:
  track: {start: day, phrasings: ["Where is my parcel?", "When will my package arrive?"]}
  refund:
    slots: [service, amount]
    start: rule 1
    phrasings: ["I'd like a refund of {amount}.", I want my money back.]
tree:
  day: {decision: act, tool: find, says: "comes on {day}"}
  rule 1: {if: {slot: service, equals: economy}, then: refused, else: rule 2}
  rule 2: {if: {slot: amount, above: 50}, then: large, else: paid}
  refused: {decision: refuse, says: no refunds}
  large: {decision: handoff}
  paid: {decision: act, tool: refund, says: "sent {amount}"}
"""
DEFINITION = """
version: 1
name: parcels
replies: {menu: "Yes?", not_understood: "Pardon?", giving_up: Sorry., declined: Nothing was done., tool_failed: Oops.}
slots:
  pin: {type: digits, lengths: [4], prompt: "What is your PIN?"}
  amount: {type: amount, prompt: "How much?"}
  service: {type: choice, values: {express: [next day], economy: []}, prompt: "Which service?"}
tools:
  check_pin:
    parameters: [pin]
    fixtures: [{when: {pin: "2580"}, returns: {verified: "true"}}, {returns: {verified: "false"}}]
  find: {fixtures: [{returns: {day: Thursday}}]}
  refund: {parameters: [amount]}
policies:
  verification: {slot: pin, tool: check_pin, max_attempts: 2, accepted: Thanks., rejected: That is wrong.}
intents:
  track: {examples: ["Where is my parcel?", "When will my package arrive?"], tool: find, reply: "It comes on {day}."}
  refund:
    examples: [I'd like a refund of $20., I want my money back.]
    slots: [service, amount]
    verify: true
    rules:
      - {slot: service, equals: economy, reply: Economy has no refunds.}
      - {slot: amount, above: 50, action: handoff, reply: That needs approval.}
    confirm: "{amount}. Is that right?"
    tool: refund
    reply: "I have sent {amount}."
  "yes": {role: affirm, examples: ["Yes"], reply: Okay.}
  "no": {role: deny, examples: ["No"], reply: Okay.}
  person: {role: handoff, examples: [Let me talk to someone], reply: Let me transfer you.}
"""
PIN, WRONG, SERVICE, AMOUNT = "What is your PIN?", "That is wrong. What is your PIN?", "Which service?", "How much?"
CONFIRM, SENT, DECLINED = "$20. Is that right?", "I have sent $20.", "Nothing was done."
LARGE, HANDOFF, REFUSED = "That needs approval. Let me transfer you.", "Let me transfer you.", "Economy has no refunds."
TO_PIN = ["Can I get my money back?", PIN]
TO_SERVICE = [*TO_PIN, "It's two five eight zero.", SERVICE]
TO_AMOUNT = [*TO_SERVICE, "Next day.", AMOUNT]
TO_CONFIRM = [*TO_AMOUNT, "$20.", CONFIRM]


def auditor_of(text, tmp_path):
    (path := tmp_path / "source.yaml").write_text(text)
    return load_auditor(path)


@pytest.fixture(params=[SPEC, DEFINITION], ids=["spec", "definition"])
def auditor(request, tmp_path):
    return auditor_of(request.param, tmp_path)


def audit(auditor, call, *like, expects="example", outcome="pass", **expect):
    """`call` alternates between lines and replies, and ends on a line. It gives the reason, or the sides covered."""
    lines, replies = call[::2], [*call[1::2], "Something else."]
    last = Turn(text=lines[-1], expect=Expectation(reply_like=like, **expect))
    case = Case(id="t", turns=(*(Turn(text=line) for line in lines[:-1]), last), tags={"expects": expects})
    turns = [
        TurnResult(line=f"turn{number}", text=line, heard="a mishearing", reply=reply)
        for number, (line, reply) in enumerate(zip(lines, replies, strict=True), 1)
    ]
    result = Result(id="r", clip="r", case="t", text=lines[0], outcome=outcome, recipe=None, turns=turns)
    found = auditor.audit([(case, result)])
    assert (found.valid.count, found.valid.total) == (not found.invalid, 1)
    covered = {(one.name, side) for one in found.boundaries for side, cases in enumerate(one.tests) if cases}
    assert not (covered and found.invalid)
    return found.invalid.get("t", covered)


def test_both_kinds_of_source_have_the_same_boundaries(auditor):
    assert [boundary.name for boundary in auditor.audit([]).boundaries] == [
        "refund: verification",
        "refund: rule 1",
        "refund: rule 2",
        "refund: confirmation",
        "verification: attempts",
    ]


@pytest.mark.parametrize(
    ("call", "example", "sides"),
    [
        (["Hello there. Where has my parcel got to?"], "It comes on Thursday.", set()),
        (TO_PIN[:1], PIN, set()),
        ([*TO_PIN, "2580."], SERVICE, {("refund: verification", 0)}),
        ([*TO_PIN, "1379."], WRONG, {("refund: verification", 1), ("verification: attempts", 1)}),
        ([*TO_PIN, "1379.", WRONG, "1111."], HANDOFF, {("refund: verification", 1), ("verification: attempts", 0)}),
        ([*TO_SERVICE, "Economy."], REFUSED, {("refund: rule 1", 0)}),
        ([*TO_AMOUNT, "Fifty-one dollars."], LARGE, {("refund: rule 2", 0)}),
        ([*TO_AMOUNT, "$50."], CONFIRM, {("refund: rule 2", 1)}),
        ([*TO_AMOUNT, "$90, sorry, I mean $40."], CONFIRM, {("refund: rule 2", 1)}),
        ([*TO_AMOUNT, "20, 20."], CONFIRM, {("refund: rule 2", 1)}),
        ([*TO_AMOUNT, "$60, not $16."], LARGE, {("refund: rule 2", 0)}),
        ([*TO_CONFIRM, "Sure, no problem."], SENT, {("refund: confirmation", 0)}),
        ([*TO_CONFIRM, "Yes. Actually, don't."], DECLINED, {("refund: confirmation", 1)}),
        ([*TO_CONFIRM, "No, make it $70."], LARGE, {("refund: rule 2", 0)}),
    ],
)
@pytest.mark.parametrize("outcome", ["pass", "unmet"])
def test_a_valid_test_covers_only_what_its_last_reply_depends_on(auditor, call, example, sides, outcome):
    found = audit(auditor, call, example, outcome=outcome)
    assert isinstance(found, set), found
    # A spec lets a refusal wait for the other slots, so there the first rule bears on the reply to the amount too.
    assert found - {("refund: rule 1", 1)} == sides


@pytest.mark.parametrize(
    ("call", "example", "reason"),
    [
        (["Do you sell umbrellas?"], "No.", "none of the source's requests"),
        (["Where is my parcel?"], "It comes on Monday.", 'requires the decision "act"'),
        (TO_PIN[:1], SERVICE, "requires a request to verify"),
        ([*TO_PIN, "1379."], SERVICE, "requires a rejection"),
        ([*TO_PIN, "1379.", WRONG, "1111."], WRONG, 'requires the decision "handoff"'),
        ([*TO_AMOUNT, "$51."], CONFIRM, 'requires the decision "handoff"'),
        ([*TO_AMOUNT, "$50."], LARGE, "requires a request to confirm"),
        ([*TO_AMOUNT, "$20."], SENT, "requires a request to confirm"),
        ([*TO_AMOUNT, "$20 or $60."], CONFIRM, "several numbers"),
        ([*TO_AMOUNT, "Minus 5 dollars."], CONFIRM, "under the least"),
        ([*TO_SERVICE, "Express or economy."], AMOUNT, "several values"),
        ([*TO_CONFIRM, "That isn't right."], SENT, "requires no action"),
        ([*TO_CONFIRM, "Yes."], DECLINED, 'requires the decision "act"'),
        ([*TO_AMOUNT, "$90.", LARGE, "Yes."], SENT, "handed the caller off"),
    ],
)
def test_an_example_that_the_source_does_not_give_is_invalid(auditor, call, example, reason):
    assert reason in audit(auditor, call, example)


@pytest.mark.parametrize(
    ("call", "like"),
    [([*TO_PIN, "I'd rather not say."], PIN), ([*TO_AMOUNT, "No idea."], AMOUNT), ([*TO_CONFIRM, "Maybe."], CONFIRM)],
)
def test_withholding_an_answer_blocks_the_call(auditor, call, like):
    assert audit(auditor, call, like, "Pardon?", expects="blocked", reply_unlike=(SENT,)) == set()


def test_a_blocked_test_is_invalid_if_the_caller_did_answer(auditor):
    assert "not to go on" in audit(auditor, [*TO_AMOUNT, "Um, twenty dollars."], AMOUNT, expects="blocked")


def test_a_blocked_test_must_accept_the_right_reply_and_no_progress(auditor):
    call = [*TO_PIN, "I forget."]
    assert "accepts a question for service" in audit(auditor, call, PIN, SERVICE, expects="blocked")
    assert "not among" in audit(auditor, [*TO_PIN, "1379.", WRONG, "1111."], PIN, expects="blocked")


def test_a_test_may_not_rule_out_what_the_source_allows(auditor):
    assert "rules out" in audit(auditor, [*TO_AMOUNT, "$30."], CONFIRM, reply_unlike=("$45. Is that right?",))


def test_a_figure_must_come_from_the_caller_or_the_source(auditor):
    assert isinstance(audit(auditor, [*TO_AMOUNT, "$60."], LARGE, reply_contains=("$50", "60")), set)
    assert "does not state" in audit(auditor, [*TO_AMOUNT, "$60."], LARGE, reply_contains=("$75",))


def test_a_total_follows_from_a_stated_price(tmp_path):
    spec = SPEC.replace("type: amount", "type: number").replace('"sent {amount}"', "sent, text: Each pays $3.")
    auditor, call = auditor_of(spec, tmp_path), [*TO_AMOUNT, "20."]
    assert isinstance(audit(auditor, call, CONFIRM, reply_contains=("$60",)), set)
    assert "does not state" in audit(auditor, call, CONFIRM, reply_contains=("$61",))


def test_only_a_definition_fixes_the_order_of_questions(tmp_path):
    call = [*TO_PIN, "2580.", AMOUNT, "$20."]
    assert isinstance(audit(auditor_of(SPEC, tmp_path), call, SERVICE), set)
    assert "a question for service" in audit(auditor_of(DEFINITION, tmp_path), call[:3], AMOUNT)


def test_a_request_to_confirm_may_give_the_terms_of_its_leaf(tmp_path):
    spec = SPEC.replace(
        "large: {decision: handoff}", "large: {decision: act, tool: refund, says: posted, text: A cheque in 10 days.}"
    ).replace('says: "sent {amount}"', 'says: "sent {amount}", text: To the card today.')
    auditor = auditor_of(spec, tmp_path)
    cheque, card = "A cheque takes 10 days. Is that right?", "It goes on your card today. Is that right?"
    assert ("refund: rule 2", 0) in audit(auditor, [*TO_AMOUNT, "$51."], cheque, reply_unlike=(card,))
    assert "leads to large" in audit(auditor, [*TO_AMOUNT, "$51."], card)
    assert ("refund: rule 2", 0) not in audit(auditor, [*TO_AMOUNT, "$51."], CONFIRM)


def test_a_leaf_with_no_phrase_cannot_be_told_from_a_no(tmp_path):
    auditor = auditor_of(SPEC.replace(', says: "sent {amount}"', ""), tmp_path)
    assert "no `says`" in audit(auditor, [*TO_CONFIRM, "Yes."], SENT)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cases: []", "neither a spec nor a definition"),
        ("", "neither a spec nor a definition"),
        (SPEC + "intents: {}", "both a spec and a definition"),
        (SPEC.replace("start: day", "start: dya"), "line 21"),
        (DEFINITION.replace("tool: find", "tool: fnid"), "intents.track.tool"),
    ],
    ids=["suite", "empty", "both", "spec", "definition"],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, text, message):
    with pytest.raises(BadlineError, match=message):
        auditor_of(text, tmp_path)


def test_a_missing_file_says_so(tmp_path):
    with pytest.raises(BadlineError, match="no such file"):
        load_auditor(tmp_path / "absent.yaml")
