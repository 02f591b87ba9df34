import pytest
from badline.corpora.case import Case, Expectation, ExpectedTool, Turn
from badline.fitness.judge import Rules, judge
from badline.fitness.transcript import Exchange, Reply, ToolCall

REPLIES = [
    Reply(text="Which account?", intent="pay", tool_calls=()),
    Reply(text="How much, dude?", slots={"account": "savings"}),
    Reply(text="Okay.", tool_calls=(ToolCall(name="pay_bill", arguments={"amount": 5}),)),
    Reply(text="Goodbye."),
]


@pytest.mark.parametrize(
    ("expect", "line"),
    [
        ({"intent": "balance"}, "turn1"),
        ({"slots": {"account": "checking"}}, "turn2"),
        ({"reply_lacks": ("dude",)}, "turn2"),
        ({"forbidden_tools": ("pay_bill",)}, "turn3"),
        ({"tool_calls": (ExpectedTool(name="pay_bill", arguments={"amount": "50"}),)}, "turn3"),
        ({"reply_contains": ("receipt",)}, "turn4"),
        ({}, "turn3"),
    ],
)
def test_an_expectation_of_the_whole_call_fails_at_the_turn_that_broke_it(expect, line):
    case = Case(id="pay", turns=(Turn(text="two words"),) * 4, expect=Expectation(**expect))
    heard = ["two words", "two birds", "the birds", "two words"]
    exchanges = [Exchange(f"turn{at + 1}", at, "two words", heard[at], reply) for at, reply in enumerate(REPLIES)]
    assert judge(case, exchanges, Rules()).line == line
